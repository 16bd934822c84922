"""Games as columns of numbers, a row for each game: what the kernel and the engine both give."""

from collections.abc import Iterable
from typing import Any

from war_engine._model.cards import Rank
from war_engine._model.state import Ending, GameState
from war_engine._play.step import finish

Columns = dict[str, Any]  # NumPy arrays from the kernel, or tuples from the engine.

COLUMNS = ("winner", "ending", "rounds", "wars", "aces", "rank_sum")
NOBODY = -1

# The endings that play alone can reach. The column `ending` holds indexes into this.
ENDINGS = (Ending.ALL_CARDS, Ending.MOST_CARDS, Ending.TIE, Ending.CYCLE, Ending.ROUND_LIMIT)
HAS_LENGTH = tuple(ending not in (Ending.CYCLE, Ending.ROUND_LIMIT) for ending in ENDINGS)


def play_on_engine(starts: Iterable[GameState]) -> Columns:
    """Play games without the kernel."""
    return dict(zip(COLUMNS, zip(*map(_row, starts), strict=True), strict=True))


def _row(start: GameState) -> tuple[int, ...]:
    end, ranks = finish(start), [card.rank for card in start.hands[0].draw]
    assert end.outcome is not None
    winner = NOBODY if end.outcome.winner is None else end.outcome.winner
    ending = ENDINGS.index(end.outcome.ending)
    return winner, ending, end.rounds, end.wars, ranks.count(Rank.ACE), sum(ranks)
