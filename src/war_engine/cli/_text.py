"""Small things that every command says or reads."""

import argparse
import locale
import sys
import unicodedata
from contextlib import suppress

from war_engine._checks import typed_number


class CommandError(Exception):
    """Something that the user can mend, to be told in one line."""


def printable(text: str) -> str:
    """Replace whatever could steer a terminal, or reorder or break a line."""
    return "".join(map(_printable_character, text))


def _printable_character(char: str) -> str:
    if char.isprintable():
        return char
    is_a_space = unicodedata.category(char) == "Zs"
    return " " if is_a_space else "?"


def warn(message: str) -> None:
    """Write a line to stderr."""
    with suppress(OSError):  # The terminal itself may be gone.
        print(f"war: {printable(message)}", file=sys.stderr)


def has_unicode() -> bool:
    """Return whether the terminal can be trusted with suits and box lines."""
    # In the C locale Python writes UTF-8 regardless, so ask the locale as well.
    local = "utf-8" if sys.platform == "win32" else locale.getencoding()
    return all(name.lower().startswith("utf") for name in (sys.stdout.encoding or "", local))


def counted(count: int, noun: str) -> str:
    """Return "1 war" or "29 wars"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def number_argument(text: str) -> int:
    """Read an argument such as 1000000, 1,000,000, 1_000_000 or 1e6."""
    if (number := typed_number(text)) is not None:
        return number
    raise argparse.ArgumentTypeError(f"expected a whole number from 0 up, not {text[:40]!r}")
