"""The limits, and the checks on arguments that the public functions share."""

import operator
import re
import reprlib
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

Choice = TypeVar("Choice", bound=StrEnum)
MakeError = Callable[[str], Exception]

MAX_CARDS = 1024
"""The most cards in one game."""

MAX_PLAYERS = 8
"""The most players in one game."""

MAX_SEED = 2**64 - 1
"""The largest seed."""

MAX_TEXT_BYTES = 2**20
"""The size of the largest save, deal file or string of cards: 1 MiB."""


def quote(value: object) -> str:
    """Return a repr that is short and printable, whatever the user passed."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def check_number(
    value: Any, name: str, low: int, high: int, error: MakeError, *, secret: bool = False
) -> int:
    """Return `value` as a plain int from `low` to `high`, or raise `error` about `name`."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is not None and low <= number <= high:
        return int(number)
    if not secret:
        fault = f"not {quote(value)}"
    elif number is None:  # Errors end up in logs, and a refused secret is often nearly right.
        fault = f"not of type {type(value).__name__}"
    else:
        fault = f"but this one is too {'large' if number > high else 'small'}"
    raise error(f"{name} must be a whole number from {low:,} to {high:,}, {fault}")


def typed_number(text: str) -> int | None:
    """Read a whole number as people type it: 1000000, 1,000,000, 1_000_000 or 1e6."""
    if re.fullmatch(r"[0-9]{1,600}|[0-9]{1,3}([,_][0-9]{3}){1,99}", text):
        return int(text.replace(",", ""))
    power = re.fullmatch(r"([0-9]{1,9})[eE]([0-9]{1,2})", text)
    return int(power[1]) * 10 ** int(power[2]) if power else None


def check_choice(value: object, name: str, choices: type[Choice], error: MakeError) -> Choice:
    """Return `value` as a member of `choices`, or raise `error` about `name`."""
    if isinstance(value, str) and value in tuple(choices):
        return choices(value)
    raise error(f"{name} must be one of {', '.join(choices)}; not {quote(value)}")


def check_size(text: str | bytes | bytearray, name: str, error: MakeError) -> None:
    """Raise `error` if the text is over the size limit."""
    head = text[: MAX_TEXT_BYTES + 1]
    if len(head.encode(errors="replace") if isinstance(head, str) else head) > MAX_TEXT_BYTES:
        raise error(f"{name} is over the limit of {MAX_TEXT_BYTES >> 20} MiB")
