"""Public values as JSON-ready data."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, get_args, overload

import attrs

from war_engine._checks import quote
from war_engine._model.cards import Card
from war_engine._model.events import Event
from war_engine._model.rules import Rules
from war_engine._model.state import Outcome
from war_engine._model.view import View

_EVENT_TYPES = {
    kind: re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower() for kind in get_args(Event)
}


@overload
def to_json(value: View | Event | Outcome | Rules) -> dict[str, Any]: ...
@overload
def to_json(value: Sequence[Event]) -> list[dict[str, Any]]: ...
def to_json(value: object) -> Any:
    """Turn a view, an event, a tuple of events, an outcome or rules into data for `json.dumps`.

    Anything else raises `TypeError`, above all a `GameState`, so nobody sends the deal by mistake.

    >>> from war_engine import Revealed
    >>> to_json(Revealed(0, Card.parse("AS")))
    {'type': 'revealed', 'seat': 0, 'card': 'AS'}
    """
    match value:
        case [*events] if all(isinstance(event, Event) for event in events):
            return encode(tuple(events))
        case _ if isinstance(value, View | Event | Outcome | Rules):
            return encode(value)
    raise TypeError(
        f"to_json takes a view, events, an outcome or rules, not {quote(type(value).__name__)}. "
        "A GameState holds the deal: send to_json(view(state)), or keep dumps(state) as a secret."
    )


def encode(value: Any) -> Any:
    """Turn a value into JSON-ready data, secret or not."""
    if isinstance(value, Card | StrEnum):
        return str(value)
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if not attrs.has(type(value)):
        return value
    data = {name: encode(item) for name, item in attrs.asdict(value, recurse=False).items()}
    if isinstance(value, Outcome):
        return data | {"has_winner": value.has_winner}
    if isinstance(value, Event):
        return {"type": _EVENT_TYPES[type(value)]} | data
    return data
