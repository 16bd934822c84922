"""Borrowing the terminal, and giving it back. This module needs POSIX."""

import os
import select
import signal
import sys
import termios
import tty
from contextlib import suppress
from typing import Any

# The second screen, no cursor, and no wrapping of a line that is too long.
_ENTER, _LEAVE = b"\x1b[?1049h\x1b[?25l\x1b[?7l", b"\x1b[?7h\x1b[?25h\x1b[?1049l"


class Console:
    """The whole screen and single keys, for as long as a `with` block lasts."""

    def __init__(self) -> None:
        self._shell_mode = termios.tcgetattr(sys.stdin)
        self._our_mode: list[Any] | None = None  # None while the shell has the terminal.
        self._frame = ""

    def __enter__(self) -> "Console":
        self._on_suspend = signal.getsignal(signal.SIGTSTP)
        if self._on_suspend is signal.SIG_DFL:
            signal.signal(signal.SIGTSTP, self._suspend)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGTSTP, self._on_suspend)
        self._give_back()

    def show(self, lines: list[str]) -> None:
        """Draw a frame, if it is new."""
        frame = "\x1b[H" + "\x1b[K\r\n".join(lines) + "\x1b[J"
        with suppress(termios.error):  # The terminal is gone, which the next key will tell.
            # Also after a stop that we could not catch, when a shell has reset the mode.
            if termios.tcgetattr(sys.stdin) != self._our_mode:
                self._take()
        if frame != self._frame:
            self._frame = frame
            print(frame, end="", flush=True)

    def _take(self) -> None:
        tty.setcbreak(sys.stdin, termios.TCSANOW)  # In the background, this waits for `fg`.
        self._our_mode, self._frame = termios.tcgetattr(sys.stdin), ""
        os.write(sys.stdout.fileno(), _ENTER)

    def _give_back(self) -> None:
        if self._our_mode is not None:
            self._our_mode = None
            with suppress(OSError, termios.error):
                os.write(sys.stdout.fileno(), _LEAVE)  # A signal handler may not use `print`.
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, self._shell_mode)

    def _suspend(self, *_: object) -> None:
        """Stop for Ctrl-Z. After `fg`, the next frame takes the terminal again."""
        self._give_back()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._suspend)


def next_key(timeout: float) -> str | None:
    """Return the next key, or None if there is none in time."""
    if not select.select([sys.stdin], [], [], timeout)[0]:
        return None
    key = os.read(sys.stdin.fileno(), 1)
    if key == b"\x1b":  # Drop the rest of a special key, whose letters are no commands.
        while select.select([sys.stdin], [], [], 0)[0]:
            byte = os.read(sys.stdin.fileno(), 1)
            is_its_last = byte >= b"@" and byte not in b"[O"  # Those two only begin one.
            if not byte or is_its_last:
                break
    return key.decode("latin-1").lower()
