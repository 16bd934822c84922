"""Small things that every command says or reads."""

import argparse
import locale
import re
import sys
import unicodedata
from contextlib import suppress


class CommandError(Exception):
    """Something that the user can mend, to be told in one line."""


def printable(text: str) -> str:
    """Replace whatever could steer a terminal, or reorder or break a line."""
    return "".join(
        char if char.isprintable() else " " if unicodedata.category(char) == "Zs" else "?"
        for char in text
    )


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
    return f"{count:,} {noun}" + "s" * (count != 1)


def number_argument(text: str) -> int:
    """Read an argument such as 1000000, 1,000,000, 1_000_000 or 1e6."""
    if re.fullmatch(r"[0-9]{1,30}|[0-9]{1,3}([,_][0-9]{3}){1,9}", text):
        return int(text.replace(",", ""))
    if power := re.fullmatch(r"([0-9]{1,9})e([0-9]{1,2})", text):
        return int(power[1]) * int(10 ** int(power[2]))
    raise argparse.ArgumentTypeError(f"expected a whole number from 0 up, not {text[:40]!r}")
