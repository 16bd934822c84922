"""From the bytes of a deal file to its lines, and from a line to its cells."""

import csv
import re
from typing import NamedTuple

from war_engine.cli._deal.hands import refuse
from war_engine.cli._deal.words import is_name, trimmed

_SEPARATORS = "\t;,"  # Where a line has several, the first of these parts its columns.

# The end of a line on Windows, or on an old Mac.
_OTHER_LINE_END = re.compile(r"\r\n?")
# A byte that is not UTF-8, once decoded; or a NUL, which is every other byte of UTF-16.
_BAD_BYTE = re.compile("[\0\udc80-\udcff]")
# The line with which Excel names its separator: sep=;
_EXCELS_FIRST_LINE = re.compile(r'"?sep=(?P<separator>.)"?[,; \t]*(?=\n)')
# A cell in quotes, in which a quote is doubled: "Ada ""A"", Jr"
_QUOTED = re.compile(r'(?:"[^"]*")+')
_QUOTED_OR_HASH = re.compile(f"{_QUOTED.pattern}|#")
# What a spreadsheet leaves of a formula that failed: #N/A or #REF!
_ERROR_CELL = re.compile(
    r'#(N/A|N/D|NV|NAME\?|(REF|VALUE|DIV/0|NULL|NUM|SPILL|CALC|ERROR)!)(?![^\s,;"])'
)
# The same in other languages, which we know only by its shape and as a later cell: ;#WERT!
_FOREIGN_ERROR_CELL = re.compile(r'(?<=[,;"])#[¡¿]?[A-Z/0]+[!?]')
# Anything but what a row of empty cells is made of: "","",
_CONTENT = re.compile(r'[^\s,;"\ufeff]')


class Line(NamedTuple):
    """A line that holds something."""

    number: int
    text: str


def text_of(data: bytes) -> str:
    """Return a file's text with no comments. Every line keeps its number."""
    text = _OTHER_LINE_END.sub("\n", data.decode("utf-8-sig", errors="surrogateescape"))
    if bad := _BAD_BYTE.search(text):
        raise ValueError(f"line {line_at(bad)} is not UTF-8; save it as UTF-8")
    if hint := _EXCELS_FIRST_LINE.match(text):
        text = text[hint.end() :]
        if hint["separator"] not in _SEPARATORS:
            text = text.replace(hint["separator"], "\t")
    lines = enumerate(text.split("\n"), 1)
    return "\n".join(_without_comment(number, line) for number, line in lines)


def _without_comment(number: int, line: str) -> str:
    if "#" not in line:
        return line
    for found in _QUOTED_OR_HASH.finditer(line):
        before, mark, _ = found[0].partition("#")
        # A spreadsheet quotes a comment that has a comma, but "Ben #2" in quotes is a name.
        if not mark or is_name(trimmed(before)):
            continue
        start = found.start() + len(before)
        if error := _ERROR_CELL.match(line, start) or _FOREIGN_ERROR_CELL.match(line, start):
            refuse(number, f"{error[0][:20]!r} is a spreadsheet's error")
        return line[:start]
    return line


def lines_of(text: str) -> list[Line]:
    """Return the lines that hold more than empty cells."""
    lines = enumerate(text.split("\n"), 1)
    return [Line(number, line) for number, line in lines if _CONTENT.search(line)]


def line_at(found: re.Match[str]) -> int:
    """Return the number of the line on which a match begins."""
    return found.string.count("\n", 0, found.start()) + 1


def separator_of(line: Line) -> str | None:
    """Return what parts the cells of a line, or None if only spaces do."""
    unquoted = _QUOTED.sub("", line.text)
    return next((mark for mark in _SEPARATORS if mark in unquoted), None)


def first_separator(line: Line) -> str | None:
    """Return what ends a line's first cell. People who type "Ada,5S;2S" mix their separators."""
    unquoted = _QUOTED.sub("cell", line.text).lstrip(f" {_SEPARATORS}")
    return next((mark for mark in unquoted if mark in _SEPARATORS), None)


def cells_of(line: Line, separator: str | None) -> list[str]:
    """Split a line into its cells, without their quotes."""
    if separator is None:
        return line.text.split()
    text = line.text
    if text.count('"') % 2:  # A quote that is never closed would swallow the cells after it.
        text = text.replace('"', "")
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        refuse(line.number, str(error))
