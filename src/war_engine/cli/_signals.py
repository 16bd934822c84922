"""Signals that ask the command to stop. Each interrupts it, but none interrupts a save."""

import signal
import sys
from collections.abc import Callable

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_stopped_by, _saving = 0, False


def run_until_stopped(command: Callable[[], object], tidy_up: Callable[[], object]) -> None:
    """Treat each signal as Ctrl-C, and die of it afterwards, since only that ends a shell loop."""
    known = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays ignored.
    stops = [stop for stop in known if signal.getsignal(stop) is not signal.SIG_IGN]

    def leave() -> None:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)
        tidy_up()
        if _stopped_by:
            signal.raise_signal(_stopped_by)

    for stop in stops:
        signal.signal(stop, _interrupt)
    run_then(command, leave)


def _interrupt(stop: int, _: object) -> None:
    global _stopped_by
    _stopped_by = _stopped_by or stop
    # A closed terminal sends several. While the first is being obeyed, the rest add nothing.
    if not (_saving or isinstance(sys.exception(), KeyboardInterrupt)):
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
