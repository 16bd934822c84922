"""The game at a terminal: keys in, frames out."""

import os
import select
import shutil
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from war_engine import GameState, view
from war_engine.cli._game import Game
from war_engine.cli._screen import Scene, Screen, scene_after
from war_engine.cli._text import has_unicode

_UNDO_STEPS = 10_000
_BATTLE_SECONDS, _WAR_SECONDS = 0.35, 1.0  # When running on.
_REDRAW_SECONDS = 0.25  # When waiting, in case the window was resized.


def is_interactive() -> bool:
    """Return whether a person is at a terminal that can show the table."""
    return (
        sys.platform != "win32"
        and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        and os.environ.get("TERM") != "dumb"
    )


def play(game: Game) -> None:
    """Let the user step, run and undo until they quit."""
    screen = Screen(game, colour=not os.environ.get("NO_COLOR"), unicode=has_unicode())
    scene = Scene.at_rest(view(game.state))
    past: deque[tuple[GameState, Scene]] = deque(maxlen=_UNDO_STEPS)
    running, shown = False, ""

    def advance() -> Scene:
        past.append((game.state, scene))
        events = game.step()
        return scene_after(scene.view, events, view(game.state))

    with _full_screen():
        while True:
            running = running and game.goes_on
            frame = "\x1b[K\r\n".join(screen.draw(scene, running, shutil.get_terminal_size()))
            if frame != shown:
                print(f"\x1b[H{frame}\x1b[J", end="", flush=True)
                shown = frame
            pause = _WAR_SECONDS if scene.is_war else _BATTLE_SECONDS
            match _key(pause if running else _REDRAW_SECONDS):
                case "q" | "\x04" | "":  # The last two are Ctrl-D and a closed terminal.
                    return
                case None if running:
                    scene = advance()
                case "\n" | "\r" | " " | "r" if running:
                    running = False
                case "\n" | "\r" | " " if game.goes_on:
                    scene = advance()
                case "r":
                    running = True
                case "f":
                    while game.goes_on:
                        scene = advance()
                case "u" if past:
                    running = False
                    game.state, scene = past.pop()


def _key(timeout: float) -> str | None:
    """Return the next key, or None if there is none in time."""
    if not select.select([sys.stdin], [], [], timeout)[0]:
        return None
    key = os.read(sys.stdin.fileno(), 1)
    if key == b"\x1b":  # Drop the rest of a special key, whose letters are no commands.
        while select.select([sys.stdin], [], [], 0)[0]:
            byte = os.read(sys.stdin.fileno(), 1)
            if not byte or (byte >= b"@" and byte not in b"[O"):
                break
    return key.decode("latin-1").lower()


@contextmanager
def _full_screen() -> Iterator[None]:
    """Take over the terminal, and give it back as it was."""
    import termios
    import tty

    settings = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        # The second screen, no cursor, and no wrapping of a line that is too long.
        print("\x1b[?1049h\x1b[?25l\x1b[?7l", end="")
        yield
    finally:
        print("\x1b[?7h\x1b[?25h\x1b[?1049l", end="", flush=True)
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, settings)
