"""Signals that ask the command to stop. Each interrupts it, but none interrupts a save."""

import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

INTERRUPTED = 130

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_saving = _interrupted = False


def catch_stops() -> None:
    """Treat each of those signals as Ctrl-C, unless the parent process chose to ignore it."""
    for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)


def _interrupt(*_: object) -> None:
    global _interrupted
    # A closed terminal sends several. While the first is being obeyed, the rest add nothing.
    if not (_saving or isinstance(sys.exception(), KeyboardInterrupt)):
        _interrupted = True
        raise KeyboardInterrupt


def stop_if_interrupted() -> None:
    """Raise again an interrupt that was swallowed, as the import of compiled code can do."""
    if _interrupted:
        raise KeyboardInterrupt


def run_then(work: Callable[[], object], save: Callable[[], object]) -> None:
    """Do the work, and then, however it ends, save with no interruption."""
    global _saving
    try:
        try:
            work()
        finally:  # A signal that gets in before this line is being obeyed, which is as good.
            _saving = True
    finally:
        save()
        _saving = False


def exit_on_stop() -> None:
    """From now on there is nothing to lose, so let any of those signals end the process."""

    def leave(*_: object) -> NoReturn:
        os._exit(INTERRUPTED)

    for number in signal.valid_signals():
        if signal.getsignal(number) is _interrupt:
            signal.signal(number, leave)
