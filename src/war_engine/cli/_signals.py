"""Signals that ask the command to stop. The first interrupts it; none interrupts a save."""

import os
import signal
from collections.abc import Callable
from typing import NoReturn

INTERRUPTED = 130

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_armed = True


def catch_stops() -> None:
    """Treat each of those signals as Ctrl-C, unless the parent process chose to ignore it."""
    for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)


def _interrupt(*_: object) -> None:
    global _armed
    if _armed:
        _armed = False  # A closed terminal sends several, and the rest must not spoil the cleanup.
        raise KeyboardInterrupt


def run_then(work: Callable[[], object], cleanup: Callable[[], object]) -> None:
    """Do the work, and then, however it ends, the cleanup with no interruption."""
    global _armed
    try:
        try:
            work()
        finally:  # A signal that gets in before this line disarms the handler just as well.
            was_armed, _armed = _armed, False
    finally:
        cleanup()
    _armed = was_armed


def exit_on_stop() -> None:
    """From now on there is nothing to lose, so let any of those signals end the process."""

    def leave(*_: object) -> NoReturn:
        os._exit(INTERRUPTED)

    for number in signal.valid_signals():
        if signal.getsignal(number) is _interrupt:
            signal.signal(number, leave)
