"""What cards are worth."""

from war_engine._model.cards import Rank
from war_engine._model.options import Ranking


def value_of(rank: int, ranking: Ranking) -> int:
    """Return the value of a card of this rank."""
    return 1 if rank == Rank.ACE and ranking is Ranking.ACE_LOW else int(rank)
