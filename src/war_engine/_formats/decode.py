"""Views, snapshots and events from JSON data: the inverses of `to_json`."""

from typing import Any, TypeVar, get_args

import attrs

from war_engine._checks import MAX_CARDS, MAX_PLAYERS, quote
from war_engine._errors import InvalidStateError
from war_engine._formats import readers as read
from war_engine._formats.encode import EVENT_TYPES
from war_engine._model.events import Captured, Comparison, Event, Reason, WarDeclared
from war_engine._model.rules import STANDARD_RULES
from war_engine._model.standings import Standing
from war_engine._model.view import SeatView, Showdown, Snapshot, View
from war_engine._play.apply import apply
from war_engine._play.showdown import follows_from_the_cards

T = TypeVar("T")


def view_from_json(data: object) -> View:
    """Turn what `to_json` made of a view, after `json.loads`, back into that view.

    Keys that this release does not know are passed over. Anything wrong raises
    `InvalidStateError` with its path.
    """
    return read.read_at("view", read_view, data)


def snapshot_from_json(data: object) -> Snapshot:
    """Turn what `to_json` made of a snapshot back into that snapshot, as `view_from_json` does."""
    return read.read_at("snapshot", read_snapshot, data)


def events_from_json(data: object) -> tuple[Event, ...]:
    """Turn what `to_json` made of events back into those events, as `view_from_json` does.

    >>> events_from_json([{"type": "revealed", "seat": 0, "card": "AS", "colour": "black"}])
    (Revealed(seat=0, card=Card.parse('AS')),)
    """
    return read.read_at("events", read.list_of(read_event, limit=None), data)


def read_view(data: object) -> View:
    """Read a view whose parts fit together."""
    view = _view(data)
    if not 2 <= len(view.seats) <= MAX_PLAYERS:
        raise InvalidStateError(f".seats must hold 2 to {MAX_PLAYERS} seats")
    for number, seat in enumerate(view.seats):
        if seat.total != seat.draw + seat.captured:
            raise InvalidStateError(f".seats[{number}].total must be draw plus captured")
    _check_seats(view, "at_war", *view.at_war)
    _check_seats(view, "leader", view.leader)
    _check_seats(view, "outcome.winner", view.outcome.winner if view.outcome else None)
    return view


def read_showdown(data: object) -> Showdown:
    """Read a showdown whose events can follow its view."""
    showdown = _showdown(data)
    view, events = showdown.view, showdown.events
    has_verdict = events and isinstance(events[0], WarDeclared | Captured)
    if not (has_verdict and all(map(follows_from_the_cards, events))):
        raise InvalidStateError(".events must be one battle's, from its verdict on")
    try:
        for event in events:
            view = apply(view, event, STANDARD_RULES)  # Rules only tell it who leads.
    except InvalidStateError as error:
        raise InvalidStateError(f".events: {error}") from None
    return showdown


def check_last(last: Showdown | None, players: int, path: str) -> None:
    """Refuse a showdown from a table of another size."""
    if last and len(last.view.seats) != players:
        raise InvalidStateError(f"{path}.view.seats must hold {players} seats")


def read_snapshot(data: object) -> Snapshot:
    """Read a snapshot whose parts fit together."""
    snapshot = _snapshot(data)
    if len(snapshot.view.seats) != snapshot.rules.players:
        raise InvalidStateError(f".view.seats must hold {snapshot.rules.players} seats")
    _check_seats(snapshot.view, "to_flip", *snapshot.to_flip)
    _check_seats(snapshot.view, "leaving", *snapshot.leaving)
    check_last(snapshot.last, snapshot.rules.players, ".last")
    return snapshot


def _check_seats(view: View, path: str, *seats: int | None) -> None:
    if any(seat is not None and seat >= len(view.seats) for seat in seats):
        raise InvalidStateError(f".{path} names a seat that does not exist")


def read_event(data: object) -> Event:
    """Read an event of any type."""
    event: Event = _EVENTS[_type(data)](data)
    return event


def _boolean(data: object) -> bool:
    if not isinstance(data, bool):
        raise InvalidStateError(f" must be true or false, not {quote(data)}")
    return data


def _tied(data: object) -> tuple[int, ...]:
    if not (seats := read.seats(data)):
        raise InvalidStateError(" must name the seats that tied")
    return seats


def _reader(kind: type[T], **readers: read.Reader[Any]) -> read.Reader[T]:
    """Return a reader of an attrs class. A field with a default came later, so may be missing."""
    fields = attrs.fields_dict(kind)  # type: ignore[arg-type]
    by_name, later = {}, []
    for name, field in fields.items():
        by_name[name] = readers.get(name) or _BY_NAME[name]
        if field.default is not attrs.NOTHING:
            later.append(name)
    return read.object_of(kind, by_name, may_lack=tuple(later), if_unknown=None)


_cards = read.number(0, MAX_CARDS)
read_outcome = read.outcome(read.seat, if_unknown=None)
# A field's name means the same in every class, unless `_reader` is told otherwise.
_BY_NAME: dict[str, read.Reader[Any]] = {
    **dict.fromkeys(("draw", "captured", "total", "from_draw", "from_captured"), _cards),
    **dict.fromkeys(("fighters", "at_war", "to_flip", "leaving"), read.seats),
    "tied": _tied,
    **dict.fromkeys(("depth", "rounds", "wars", "version"), read.count),
    "battle": read.ordinal,
    "count": read.number(1, MAX_CARDS),
    "seat": read.seat,
    "leader": read.optional(read.seat),
    "card": read.card,
    "played": read.list_of(read.optional(read.card)),
    "stacks": read.list_of(read.pile),
    "pile": read.one_of("draw", "captured"),
    "reason": read.one_of(*get_args(Reason)),
    **dict.fromkeys(("resigned", "discarded"), _boolean),
    "outcome": read_outcome,
}
_seat_view = _reader(SeatView)
_view = _reader(View, seats=read.list_of(_seat_view), outcome=read.optional(read_outcome))
read_standing = _reader(Standing, place=read.number(1, MAX_PLAYERS), cards=_cards)
_showdown = _reader(Showdown, view=read_view, events=read.list_of(read_event))
_snapshot = _reader(
    Snapshot, rules=read.rules(if_unknown=None), view=read_view, last=read.optional(read_showdown)
)
_EVENTS: dict[str, read.Reader[Any]] = {name: _reader(kind) for kind, name in EVENT_TYPES.items()}
_EVENTS["war_declared"] = _reader(
    WarDeclared, depth=read.ordinal, reason=read.one_of(*get_args(Comparison))
)
_type = read.object_of(lambda type: type, {"type": read.one_of(*_EVENTS)}, if_unknown=None)
