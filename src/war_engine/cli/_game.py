"""A game as the command holds it: the latest state, the names, and how to put it in words."""

from typing import assert_never

import attrs

from war_engine import Ending, Event, GameState, Rules, View, standings, step, view
from war_engine.cli._text import counted


@attrs.define
class Game:
    """The one mutable thing, so that whatever stops the game finds its latest state to save."""

    state: GameState
    names: list[str]
    title: str
    last_step: int | None
    """Where `--steps` stops the game, in steps since the deal."""

    @property
    def goes_on(self) -> bool:
        """Whether there is a battle left to play."""
        return self.state.outcome is None and self.state.rounds + self.state.wars != self.last_step

    def step(self) -> tuple[Event, ...]:
        """Play one battle."""
        self.state, events = step(self.state)
        return events

    def result(self) -> str:
        """Say who won, or where the game stands."""
        outcome = self.state.outcome
        length = f"{counted(self.state.rounds, 'round')} with {counted(self.state.wars, 'war')}"
        if outcome is None:
            first, second, *_ = standings(view(self.state), self.state.rules)
            leader = "nobody" if second.place == 1 else self.names[first.seat]
            return f"Stopped after {length}: {leader} leads."
        winner = "Nobody" if outcome.winner is None else self.names[outcome.winner]
        match outcome.ending:
            case Ending.ALL_CARDS | Ending.MOST_CARDS:
                return f"{winner} wins in {length}."
            case Ending.TIE:
                return f"The game is a tie after {length}."
            case Ending.CYCLE:
                loop = counted(outcome.period or 0, "round")
                return f"Nobody wins: after {length}, the game repeats itself every {loop}."
            case Ending.ROUND_LIMIT:
                return f"Nobody wins: the limit is reached after {length}."
            case Ending.STOPPED:
                return f"{winner} wins: the game was stopped after {length}."
            case _:
                assert_never(outcome.ending)


def cards_by_seat(seen: View, rules: Rules) -> list[int]:
    """Return the cards that count for each seat."""
    return [each.cards for each in sorted(standings(seen, rules), key=lambda each: each.seat)]
