"""A live table, at which each player flips their own cards.

War has no decisions, so a battle is played with `step` before anyone flips, and its events are
held back: a flip only lets some of them out. That is why the order of flips cannot change a game,
and why this module needs no rule of War, and nothing but the public API.

>>> from war_engine import describe, new_game
>>> game, events = LiveGame(new_game(7)).flip(1)
>>> describe(events[0]), game.to_flip
('Player 2 turns up the king of spades.', (0,))
"""

import json
import operator
from typing import Any, NamedTuple, SupportsIndex

import attrs

import war_engine as war
from war_engine import Event, GameOverError, GameState, InvalidStateError, Transition, View

__all__ = ["LiveGame", "LiveTransition"]

_FORMAT = 1
_LAYING = (war.Reshuffled, war.PlacedFaceDown, war.Revealed)


class LiveTransition(NamedTuple):
    """The result of a move at a live table."""

    game: "LiveGame"
    """The table afterwards."""
    events: tuple[Event, ...]
    """What everyone may now learn. With `apply`, these lead from the old view to the new."""


@attrs.frozen(init=False)
class LiveGame:
    """A game in which a battle waits until each seat has flipped. It is as **secret** as a state.

    A move returns the next table, and leaves this one as it is. A move that is not allowed raises
    `InvalidStateError`, and any move in a finished game `GameOverError`.
    """

    state: GameState = attrs.field(repr=False)
    """The game before the battle that is being flipped. It moves on with the last flip."""
    view: View = attrs.field(eq=False)
    """What everyone may see now, with the cards flipped so far."""
    to_flip: tuple[int, ...]
    """The seats that the battle waits for, in rising order. Empty only if the game is over."""
    leaving: tuple[int, ...]
    """The seats that resigned during this round, in the order in which they did."""
    _battle: Transition = attrs.field(eq=False, repr=False)  # Played already, and held back.

    def __init__(self, state: GameState) -> None:
        seen = war.view(state)
        battle = Transition(state, ()) if state.outcome else war.step(state)
        self.__attrs_init__(state, seen, _seats_that_lay(battle), (), battle)

    def flip(self, seat: SupportsIndex) -> LiveTransition:
        """Lay and turn up the cards of a seat in `to_flip`. The last flip decides the battle."""
        number = self._check_seat(seat, "seat")
        if number not in self.to_flip:
            cause = "has flipped already" if number in self._flipped() else "has no card to flip"
            raise InvalidStateError(f"seat {number} {cause}; to_flip is {self.to_flip}")
        game, events = self._release(number)
        return game._flip_for_leavers(events)

    def resign(self, seat: SupportsIndex) -> LiveTransition:
        """Let a player leave: at once if the table is empty, or else when the round is over.

        Until then the seat is `leaving`, and its cards are turned for it. If the round puts it out
        or ends the game, that result stands, and the seat does not count as resigned.
        """
        number = self._check_seat(seat, "seat")
        if number in self.leaving + self.state.resigned:
            raise InvalidStateError(f"seat {number} has resigned already")
        if not _is_in(self.view, number):
            raise InvalidStateError(f"seat {number} is already out of the game")
        if self._is_in_a_round():
            return self._with(self.view, self.to_flip, (*self.leaving, number))._flip_for_leavers()
        state, events = war.resign(self.state, number)
        return LiveTransition(LiveGame(state), events)

    def stop(self, winner: SupportsIndex | None = None) -> LiveTransition:
        """Play out a round that has begun, and end the game as `war_engine.stop` does.

        If that round ends the game, its result stands. A seat that resigned cannot be `winner`.
        """
        self._check_goes_on()
        if winner is not None:
            winner = self._check_seat(winner, "winner")
            if winner in self.leaving + self.state.resigned:
                raise InvalidStateError(f"seat {winner} has resigned, so it cannot win")
        game, events = self, list[Event]()
        while game.to_flip and game._is_in_a_round():
            game, more = game._release(game.to_flip[0])
            events += more
        if game.to_flip:
            state, more = war.stop(game.state, winner=winner)
            game, events = LiveGame(state), [*events, *more]
        return LiveTransition(game, tuple(events))

    def dumps(self) -> str:
        """Save the table at any moment, as a **secret** string of JSON.

        While nobody has flipped and nobody is leaving, it is the plain save of `state`.
        """
        save, flipped = war.dumps(self.state), self._flipped()
        if not (flipped or self.leaving):
            return save
        live = {"format": _FORMAT, "flipped": flipped, "leaving": self.leaving}
        return json.dumps(json.loads(save) | {"live": live}, separators=(",", ":"))

    @staticmethod
    def loads(text: str | bytes) -> "LiveGame":
        """Open a live save or a plain one. Whatever is wrong with it raises `InvalidStateError`."""
        state, flipped, leaving = _read_save(text)
        game = LiveGame(state)
        try:  # Making the moves again holds a save to the same checks as the players.
            for seat in flipped:
                game = game.flip(seat).game
            for seat in leaving:
                game = game.resign(seat).game
        except war.WarError as error:
            raise InvalidStateError(f"save.live does not fit the game: {error}") from None
        if (game.state, game._flipped(), game.leaving) != (state, flipped, leaving):
            raise InvalidStateError(
                "save.live does not fit the game: flipped must rise and leave a seat to flip, "
                "and a seat can be leaving only during a round, with its cards turned"
            )
        return game

    def _release(self, seat: int) -> LiveTransition:
        """Let out a seat's cards and, if they are the last, all that follows them."""
        events = [e for e in self._battle.events if isinstance(e, _LAYING) and e.seat == seat]
        if waiting := tuple([other for other in self.to_flip if other != seat]):
            seen = self.view
            for event in events:
                seen = war.apply(seen, event, self.state.rules)
            return LiveTransition(self._with(seen, waiting, self.leaving), tuple(events))
        state = self._battle.state
        rest: list[Event] = [e for e in self._battle.events if not isinstance(e, _LAYING)]
        for leaver in self.leaving:
            if not (state.at_war or state.outcome) and _is_in(war.view(state), leaver):
                state, more = war.resign(state, leaver)
                rest += more
        game = LiveGame(state)
        if state.at_war:
            game = game._with(game.view, game.to_flip, self.leaving)
        return LiveTransition(game, (*events, *rest))

    def _flip_for_leavers(self, events: tuple[Event, ...] = ()) -> LiveTransition:
        game = self
        while due := [seat for seat in game.to_flip if seat in game.leaving]:
            game, more = game._release(due[0])
            events += more
        return LiveTransition(game, events)

    def _with(self, view: View, to_flip: tuple[int, ...], leaving: tuple[int, ...]) -> "LiveGame":
        """Return the same battle at another moment."""
        game = object.__new__(LiveGame)
        game.__attrs_init__(self.state, view, to_flip, leaving, self._battle)
        return game

    def _flipped(self) -> tuple[int, ...]:
        return tuple(seat for seat in _seats_that_lay(self._battle) if seat not in self.to_flip)

    def _is_in_a_round(self) -> bool:
        return any(seat.played for seat in self.view.seats)

    def _check_goes_on(self) -> None:
        if not self.to_flip:
            raise GameOverError("the game is over; move only while to_flip is not empty")

    def _check_seat(self, seat: SupportsIndex, name: str) -> int:
        self._check_goes_on()
        seats = range(len(self.view.seats))
        is_whole = hasattr(seat, "__index__") and not isinstance(seat, bool)
        if not (is_whole and operator.index(seat) in seats):
            raise InvalidStateError(f"{name} must be a whole number from 0 to {seats[-1]}")
        return int(operator.index(seat))


def _seats_that_lay(battle: Transition) -> tuple[int, ...]:
    return tuple(sorted({event.seat for event in battle.events if isinstance(event, _LAYING)}))


def _is_in(view: View, seat: int) -> bool:
    return bool(view.seats[seat].total or view.seats[seat].played)


def _read_save(text: str | bytes) -> tuple[GameState, tuple[int, ...], tuple[int, ...]]:
    """Return a save's state, the seats that have flipped, and those that are leaving."""
    try:
        return war.loads(text), (), ()
    except InvalidStateError as error:
        # `loads` says this only of JSON that is within its limits, and so is safe to parse.
        if not str(error).startswith("this is a live save"):
            raise
    try:  # As bytes, since only there does `json.loads` pass over a byte-order mark.
        data = json.loads(text.encode() if isinstance(text, str) else text)
    except ValueError as error:
        raise InvalidStateError(f"the save is damaged: {error}") from None
    live = data.pop("live")
    if not isinstance(live, dict) or live.get("format") != _FORMAT or live["format"] is True:
        raise InvalidStateError(
            f"save.live must be an object of format {_FORMAT}; "
            "a later format needs a newer war-engine"
        )
    if live.keys() != {"format", "flipped", "leaving"}:
        raise InvalidStateError("save.live must have the keys format, flipped and leaving alone")
    state = war.loads(json.dumps(data))
    return state, _read_seats(live, "flipped"), _read_seats(live, "leaving")


def _read_seats(live: dict[str, Any], key: str) -> tuple[int, ...]:
    seats, possible = live[key], range(war.MAX_PLAYERS)
    # 1.0 is in the range, as it should be: some languages have only floats.
    if not isinstance(seats, list) or any(isinstance(n, bool) or n not in possible for n in seats):
        raise InvalidStateError(f"save.live.{key} must be a list of seats")
    return tuple(map(int, seats))
