"""Playing a round again from what a spectator sees, to learn what the engine knew.

A showdown does not say how long its war was meant to be, or who was called to it. But those
depend only on face-up cards and on the sizes of piles, which are public. So we put the table's
cards back on the piles, with blanks for all that is hidden, and let the engine fight the round
once more. No rule is worked out a second time, and no request pays for facts that it never asks.
"""

import attrs

from war_engine._model.cards import Card
from war_engine._model.events import Captured, Event, Forfeited, PlacedFaceDown, Revealed
from war_engine._model.rules import Rules
from war_engine._model.state import GameState, Hand
from war_engine._model.view import SeatView, Showdown
from war_engine._play.battle import fight
from war_engine._play.board import Board

_BLANK = Card(0)


@attrs.frozen(kw_only=True)
class Retraced:
    """What the engine knew in the last battle of a table."""

    owed: int  # The cards that each fighter had to lay, if it had that many.
    had: dict[int, int]  # By fighter: its cards left before the battle.
    laid: dict[int, int]  # By fighter: the cards that it laid in the battle.
    called: tuple[int, ...]  # If the battle is a tie: the seats called to the next war.
    need: int  # And the cards that each owes in that war.

    def left(self, seat: int) -> int:
        """Return the cards that a fighter had left for that war."""
        return self.had[seat] - self.laid[seat]


def retrace(table: Showdown, rules: Rules) -> Retraced | None:
    """Fight the round on the table again. Return None if these rules would not have laid it so.

    That happens if a war was saved under a rule that has been corrected since, or if the rules were
    edited in the middle of one.
    """
    events: list[Event] = []
    board = Board(_before_the_round(table, rules), events)
    if not board.playing:
        return None
    stacks: list[tuple[Card | None, ...]] = [() for _ in board.seats]
    while True:
        events.clear()
        owed = board.need if board.at_war else board.book.face_up
        fighters = board.at_war or [seat.number for seat in board.playing]
        had = {seat: board.seats[seat].cards_left for seat in fighters}
        fight(board)
        laid = dict.fromkeys(fighters, 0)
        for event in events:
            match event:
                case Revealed(seat, card):
                    stacks[seat] += (card,)
                    laid[seat] += 1
                case PlacedFaceDown(seat, count):
                    stacks[seat] += (None,) * count
                    laid[seat] += count
                case Forfeited(seat, from_draw, from_captured):
                    stacks[seat] += (None,) * (from_draw + from_captured)
        if tuple(stacks) == table.stacks:
            break
        if not board.at_war:
            return None
    if table.events and (tuple(fighters) != table.fighters or not _has(events, table.events[0])):
        return None
    called = tuple(seat.number for seat in board.called)
    return Retraced(owed=owed, had=had, laid=laid, called=called, need=board.need)


def _has(events: list[Event], verdict: Event) -> bool:
    if isinstance(verdict, Captured):  # Ours has blanks in its stacks.
        return any(isinstance(e, Captured) and e.seat == verdict.seat for e in events)
    return verdict in events


def _before_the_round(table: Showdown, rules: Rules) -> GameState:
    return GameState(
        rules=rules,
        seed=0,
        hands=tuple(map(_with_the_stack_put_back, table.view.seats)),
        aside=(),
        at_war=(),
        depth=0,
        rounds=0,
        wars=0,
        outcome=None,
        generator=0,
        checkpoint=None,
    )


def _with_the_stack_put_back(seat: SeatView) -> Hand:
    stack = tuple(card or _BLANK for card in seat.played)
    return Hand(draw=stack + (_BLANK,) * seat.draw, captured=(_BLANK,) * seat.captured)
