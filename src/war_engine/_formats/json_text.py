"""Parsing JSON text that a stranger may have written."""

import json
import re
from collections import Counter
from typing import Any

from war_engine._checks import quote

_MAX_NESTING = 20
_SAFE_BRACKETS = 100  # More than any save has, and too few to overflow any stack.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')


def parse_json(text: str | bytes | bytearray) -> Any:
    """Return the data, or raise `ValueError`."""
    if isinstance(text, str):
        text = _trim(text)  # `json.loads` refuses a string with a byte-order mark.
    return json.loads(text, cls=_Decoder)


class _Decoder(json.JSONDecoder):
    """Gets the text after `json.loads` has decoded any bytes."""

    def __init__(self) -> None:
        super().__init__(object_pairs_hook=_unique_keys, parse_float=_whole_if_possible)

    def decode(self, s: str, *_: Any) -> Any:
        if s.count("[") + s.count("{") > _SAFE_BRACKETS:
            _check_nesting(_trim(s))
        return super().decode(_trim(s))


def _trim(text: str) -> str:
    return text.strip().strip("\ufeff").strip()


def _check_nesting(text: str) -> None:
    # The JSON parser recurses, and under Pyodide an overflow of the stack is fatal.
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _MAX_NESTING:
            raise ValueError(f"it is nested too deeply at character {token.start()}")


def _whole_if_possible(text: str) -> float:
    # Languages whose numbers are all floats write 3 back as 3.0.
    number = float(text)
    return int(number) if number.is_integer() else number


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {quote(key)} appears twice")
    return data
