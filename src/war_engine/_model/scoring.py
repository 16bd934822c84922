"""What cards are worth."""

from collections.abc import Callable

from war_engine._model.cards import Rank
from war_engine._model.choices import Contest, Ranking

_ARITHMETIC: dict[Contest, Callable[[int, int], int]] = {
    Contest.SUM: lambda a, b: a + b,
    Contest.DIFFERENCE: lambda a, b: abs(a - b),
    Contest.PRODUCT: lambda a, b: a * b,
}


def value_of(rank: int, ranking: Ranking) -> int:
    """Return the value of a card of this rank."""
    return 1 if rank == Rank.ACE and ranking is Ranking.ACE_LOW else int(rank)


def score_of(values: list[int], contest: Contest) -> int:
    """Return the score of a fighter whose face-up cards, oldest first, have these values."""
    if contest is Contest.CARD or len(values) == 1:
        return values[-1]
    return _ARITHMETIC[contest](*values[-2:])


def war_length_of(value: int) -> int:
    """Return how long a war is if a tied card of this value sets its length."""
    return 11 if value == Rank.ACE else min(max(value, 1), 10)
