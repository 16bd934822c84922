"""The errors, and the checks that every door into the library shares."""

import operator
import reprlib
from enum import StrEnum
from typing import SupportsIndex, TypeVar

Choice = TypeVar("Choice", bound=StrEnum)

MAX_CARDS = 1024
"""The most cards in one game."""

MAX_PLAYERS = 8
"""The most players in one game."""

MAX_SEED = 2**64 - 1
"""The largest seed."""

MAX_TEXT_BYTES = 2**20
"""The size of the largest save, deal file or text of cards: 1 MiB."""


class WarError(Exception):
    """The base of the library's own errors."""


class GameOverError(WarError):
    """A finished game was stepped."""


class InvalidCardError(WarError, ValueError):
    """A card does not exist, or a text does not spell cards."""


class InvalidRulesError(WarError, ValueError):
    """No game can be played by these rules."""


class InvalidStateError(WarError, ValueError):
    """Hands, a seed or a save do not make a game."""


def quote(value: object) -> str:
    """Return a repr that is short and printable, whatever the user passed."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def whole_number(value: object, name: str, low: int, high: int, error: type[Exception]) -> int:
    """Return `value` as a plain int from `low` to `high`, or raise `error` about `name`."""
    try:
        number = operator.index(value) if isinstance(value, SupportsIndex) else None
    except TypeError:  # A NumPy array has the method, yet is no number.
        number = None
    if number is None or isinstance(value, bool) or not low <= number <= high:
        raise error(f"{name} must be a whole number from {low:,} to {high:,}, not {quote(value)}")
    return int(number)


def one_of(value: object, name: str, choices: type[Choice], error: type[Exception]) -> Choice:
    """Return `value` as a member of `choices`, or raise `error` about `name`."""
    if isinstance(value, str) and value in tuple(choices):
        return choices(value)
    raise error(f"{name} must be one of {', '.join(choices)}; not {quote(value)}")


def check_size(text: str | bytes | bytearray, name: str, error: type[Exception]) -> None:
    """Raise `error` if the text is over the size limit."""
    head = text[: MAX_TEXT_BYTES + 1]
    if len(head.encode(errors="replace") if isinstance(head, str) else head) > MAX_TEXT_BYTES:
        raise error(f"{name} is over the limit of 1 MiB")
