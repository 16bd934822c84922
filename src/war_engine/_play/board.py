"""The board: the private, mutable copy of a state on which battles are fought.

`step` thaws a state, fights once and freezes it again. `finish` fights to the end in between,
and so builds no state or event that nobody would see.
"""

from collections.abc import Sequence

from war_engine._model.events import Event
from war_engine._model.rulebook import rulebook_of
from war_engine._model.state import GameState, Hand, vouch_for


class Seat:
    """A `Hand` that can change. Its piles stay tuples, so thawing copies no cards."""

    __slots__ = ("captured", "cards_left", "draw", "face_up", "number", "played")

    def __init__(self, number: int, hand: Hand, reshuffle: bool) -> None:
        self.number = number
        self.draw = hand.draw
        self.captured = hand.captured
        self.played = hand.played
        self.face_up = hand.face_up
        # The cards that the seat can still lay.
        self.cards_left = len(hand.draw) + len(hand.captured) if reshuffle else len(hand.draw)


class Board:
    """A `GameState` that can change. With `events=None`, no event is recorded."""

    called: Sequence[Seat] = ()  # Those called to the latest war on this board, for `retrace`.

    def __init__(self, state: GameState, events: list[Event] | None) -> None:
        self.start = state
        self.events = events
        self.book = book = rulebook_of(state.rules)
        self.seats: list[Seat] = []
        # The seats that are still in the game, or were when this round began.
        self.playing: list[Seat] = []
        for number, hand in enumerate(state.hands):
            seat = Seat(number, hand, book.reshuffle)
            self.seats.append(seat)
            if seat.cards_left or seat.played:
                self.playing.append(seat)
        self.aside = state.aside
        self.resigned = state.resigned
        self.at_war = state.at_war
        # What each fighter lays in a full war. A state says so only if a tied card set it.
        self.need = (state.need or 0) if book.card_sets_need else book.fixed_need
        self.depth = state.depth
        self.rounds = state.rounds
        self.wars = state.wars
        self.outcome = state.outcome
        self.generator = state._generator
        self.checkpoint = state._checkpoint

    def freeze(self) -> GameState:
        """Return the board as an immutable state. It must have been thawed from a valid one."""
        state = GameState(
            self.start.rules,
            self.start.seed,
            tuple([Hand(s.draw, s.captured, s.played, s.face_up) for s in self.seats]),
            self.aside,
            self.at_war,
            self.depth,
            self.rounds,
            self.wars,
            self.outcome,
            self.generator,
            self.checkpoint,
            self.resigned,
            self.need if self.at_war and self.book.card_sets_need else None,
        )
        vouch_for(state, True)
        return state
