"""Views and events from JSON data: the inverses of `to_json`."""

from typing import Any, TypeVar, get_args

import attrs

from war_engine._checks import MAX_CARDS, MAX_PLAYERS, quote
from war_engine._errors import InvalidStateError
from war_engine._formats import readers as read
from war_engine._formats.encode import EVENT_TYPES
from war_engine._model.events import Comparison, Event, Reason, WarDeclared
from war_engine._model.view import SeatView, View

T = TypeVar("T")


def view_from_json(data: object) -> View:
    """Turn what `to_json` made of a view, after `json.loads`, back into that view.

    Keys that this release does not know are passed over. Anything wrong raises
    `InvalidStateError` with its path.
    """
    view = read.read_at("view", _view, data)
    if not 2 <= len(view.seats) <= MAX_PLAYERS:
        raise InvalidStateError(f"view.seats must hold 2 to {MAX_PLAYERS} seats")
    for number, seat in enumerate(view.seats):
        if seat.total != seat.draw + seat.captured:
            raise InvalidStateError(f"view.seats[{number}].total must be draw plus captured")
    winner = view.outcome.winner if view.outcome else None
    highest = {
        "at_war": max(view.at_war, default=0),
        "leader": view.leader,
        "outcome.winner": winner,
    }
    for path, seat_number in highest.items():
        if (seat_number or 0) >= len(view.seats):
            raise InvalidStateError(f"view.{path} names a seat that does not exist")
    return view


def events_from_json(data: object) -> tuple[Event, ...]:
    """Turn what `to_json` made of events back into those events, as `view_from_json` does.

    >>> events_from_json([{"type": "revealed", "seat": 0, "card": "AS", "colour": "black"}])
    (Revealed(seat=0, card=Card.parse('AS')),)
    """
    return read.read_at("events", read.list_of(_event, limit=None), data)


def _event(data: object) -> Event:
    event: Event = _EVENTS[_type(data)](data)
    return event


def _boolean(data: object) -> bool:
    if not isinstance(data, bool):
        raise InvalidStateError(f" must be true or false, not {quote(data)}")
    return data


def _tied(data: object) -> tuple[int, ...]:
    if not (seats := _seats(data)):
        raise InvalidStateError(" must name the seats that tied")
    return seats


def _reader(kind: type[T], **readers: read.Reader[Any]) -> read.Reader[T]:
    """Return a reader of an attrs class. A field with a default came later, so may be missing."""
    fields = attrs.fields_dict(kind)  # type: ignore[arg-type]
    later = tuple(name for name, field in fields.items() if field.default is not attrs.NOTHING)
    by_name = {name: readers.get(name) or _BY_NAME[name] for name in fields}
    return read.object_of(kind, by_name, may_lack=later, if_unknown=None)


_seat, _cards = read.number(0, MAX_PLAYERS - 1), read.number(0, MAX_CARDS)
_seats = read.list_of(_seat)
_outcome = read.outcome(_seat, if_unknown=None)
_BY_NAME: dict[str, read.Reader[Any]] = {
    **dict.fromkeys(("draw", "captured", "total", "from_draw", "from_captured"), _cards),
    **dict.fromkeys(("fighters", "at_war"), _seats),
    "tied": _tied,
    **dict.fromkeys(("depth", "rounds", "wars"), read.count),
    "count": read.number(1, MAX_CARDS),
    "seat": _seat,
    "leader": read.optional(_seat),
    "card": read.card,
    "played": read.list_of(read.optional(read.card)),
    "stacks": read.list_of(read.pile),
    "pile": read.one_of("draw", "captured"),
    "reason": read.one_of(*get_args(Reason)),
    "resigned": _boolean,
    "outcome": _outcome,
}
_view = _reader(View, seats=read.list_of(_reader(SeatView)), outcome=read.optional(_outcome))
_EVENTS: dict[str, read.Reader[Any]] = {name: _reader(kind) for kind, name in EVENT_TYPES.items()}
_EVENTS["war_declared"] = _reader(WarDeclared, reason=read.one_of(*get_args(Comparison)))
_type = read.object_of(lambda type: type, {"type": read.one_of(*_EVENTS)}, if_unknown=None)
