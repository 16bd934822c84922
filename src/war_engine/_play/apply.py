"""Moving a view forward, an event at a time."""

from typing import assert_never

from war_engine._checks import quote
from war_engine._errors import InvalidStateError
from war_engine._model.cards import Card
from war_engine._model.events import (
    Captured,
    Eliminated,
    Event,
    Forfeited,
    GameOver,
    PlacedFaceDown,
    Reshuffled,
    Revealed,
    WarDeclared,
)
from war_engine._model.rulebook import rulebook_of
from war_engine._model.rules import Rules, check_rules
from war_engine._model.state import cards_counted, sole_most
from war_engine._model.view import SeatView, View


def apply(view: View, event: Event, rules: Rules) -> View:
    """Return the view after one event. A transition's events lead to the view of its state.

    In between, piles and table always add up. `View.rounds` rises with a round's first card, and
    `View.wars` when a war's cards are compared.

    It raises `InvalidStateError` for an event after the game's end, a seat that does not exist,
    more cards than a pile holds, a capture whose stacks differ in size from those on the table, and
    a seat that is out of cards while it holds some. An event carries no number, so any other repeat
    or gap goes unnoticed. On an unreliable link, animate the events and trust the `live.Snapshot`.

    >>> from war_engine import new_game, step, view
    >>> state = new_game(7)
    >>> apply(view(state), step(state).events[0], state.rules).seats[0].played
    (Card.parse('7D'),)
    """
    check_rules(rules)
    if not (isinstance(view, View) and isinstance(event, Event)):
        kinds = f"{quote(type(view).__name__)} and {quote(type(event).__name__)}"
        raise TypeError(f"expected a View and one event, not {kinds}")
    _require(view.outcome is None, event, "the game is over")
    for seat in _seats_named(event):
        _require(0 <= seat < len(view.seats), event, "there is no such seat")
    return _follow(view, event, rulebook_of(rules).keep)


def _seats_named(event: Event) -> tuple[int, ...]:
    match event:
        case WarDeclared(tied, fighters):
            return *tied, *fighters
        case GameOver(outcome):
            return () if outcome.winner is None else (outcome.winner,)
    return (event.seat,)


def _follow(view: View, event: Event, keep: bool) -> View:
    # The view is built once, at the end, since a live table comes here for every card.
    seats, outcome = [*view.seats], None
    at_war, depth, rounds = view.at_war, view.depth, view.rounds
    match event:
        case Revealed(seat, card):
            if not any(other.played for other in seats):  # It opens a round.
                rounds += 1
            seats[seat] = _moved(seats[seat], event, draw=-1, laid=(card,))
        case Reshuffled(seat, count):
            seats[seat] = _moved(seats[seat], event, draw=count, captured=-count)
        case PlacedFaceDown(seat, count):
            seats[seat] = _moved(seats[seat], event, draw=-count, laid=(None,) * count)
        case WarDeclared(discarded=True):
            seats, at_war, depth = _cleared(seats), (), 0
        case WarDeclared():
            at_war, depth = event.fighters, event.depth
        case Forfeited(seat, draw, captured):
            given_up = (None,) * (draw + captured)
            seats[seat] = _moved(seats[seat], event, -draw, -captured, given_up)
        case Captured(seat, stacks, pile):
            sizes = [len(other.played) for other in seats]
            _require(sizes == list(map(len, stacks)), event, "other cards are on the table")
            seats, at_war, depth = _cleared(seats), (), 0
            gains = (sum(sizes), 0) if pile == "draw" else (0, sum(sizes))
            seats[seat] = _moved(seats[seat], event, *gains)
        case Eliminated(seat, resigned):
            _require(resigned or not seats[seat].total, event, "the seat holds cards")
            seats[seat] = SeatView(0, 0, 0, seats[seat].played, resigned)
        case GameOver():
            outcome, depth = event.outcome, 0
        case _:
            assert_never(event)
    wars = view.wars
    if view.at_war and isinstance(event, WarDeclared | Captured):  # A war's cards are compared.
        wars += 1
    counts = [cards_counted(each.draw, each.captured, len(each.played), keep) for each in seats]
    leader = sole_most(counts)
    return View(tuple(seats), at_war, depth, rounds, wars, leader, outcome)


def _cleared(seats: list[SeatView]) -> list[SeatView]:
    return [SeatView(seat.draw, seat.captured, seat.total, (), seat.resigned) for seat in seats]


def _moved(
    seat: SeatView, event: Event, draw: int, captured: int = 0, laid: tuple[Card | None, ...] = ()
) -> SeatView:
    draw, captured = seat.draw + draw, seat.captured + captured
    _require(draw >= 0 and captured >= 0, event, "a pile is too small")
    return SeatView(draw, captured, draw + captured, seat.played + laid, seat.resigned)


def _require(condition: bool, event: Event, cause: str) -> None:
    if not condition:
        raise InvalidStateError(
            f"{type(event).__name__} cannot follow this view, since {cause}; "
            "an event may be missing or repeated"
        )
