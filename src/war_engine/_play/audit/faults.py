"""What the checks share."""

from war_engine._errors import InvalidStateError
from war_engine._model.state import Ending, GameState


def fault(field: str, rule: str) -> InvalidStateError:
    """Return the error for a field. The caller puts "save" or "state" before its message."""
    return InvalidStateError(f".{field} {rule}")


def is_rising_below(numbers: tuple[int, ...], limit: int) -> bool:
    """Return whether these are different places among `limit`, in rising order."""
    return list(numbers) == sorted(set(numbers)) and all(0 <= n < limit for n in numbers)


def is_stopped(state: GameState) -> bool:
    """Return whether the host ended the game, and not its rules."""
    return state.outcome is not None and state.outcome.ending is Ending.STOPPED
