"""The totals of many games."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any

import attrs

from war_engine._checks import quote
from war_engine._model.rules import Rules
from war_engine._model.state import Ending
from war_engine.simulation._columns import COLUMNS, ENDINGS
from war_engine.simulation._counts import by_ending, join, rising
from war_engine.simulation._totals import totals


@attrs.frozen(kw_only=True)
class Summary:
    """The totals of the games `new_game(first_seed + i, rules=rules)`, for `i` below `games`.

    Everything about lengths leaves out games that end as `Ending.CYCLE` or `Ending.ROUND_LIMIT`,
    whose rounds mean nothing. Only exact integers are kept, so a summary is the same however the
    work was split.
    `a + b` joins two summaries of the same rules if `b`'s seeds follow `a`'s.
    """

    rules: Rules
    """The rules of the games."""
    first_seed: int
    """The seed of the first game."""
    games: int
    """How many games were played."""
    wins: tuple[int, ...]
    """The games won by each seat."""
    endings: Mapping[Ending, int] = attrs.field(converter=by_ending)
    """The games that ended in each of the five ways."""
    histogram: Mapping[int, int] = attrs.field(converter=rising, repr=False)
    """The games of each length in rounds, shortest first."""
    total_wars: int
    """The wars in all games that have a length."""
    longest_seed: int | None
    """The lowest seed among the longest games; `None` if no game has a length."""
    shortest_seed: int | None
    """The lowest seed among the shortest games; `None` if no game has a length."""
    games_by_aces: Mapping[int, int] = attrs.field(converter=rising, repr=False)
    """The games in which seat 0 was dealt each number of aces."""
    wins_by_aces: Mapping[int, int] = attrs.field(converter=rising, repr=False)
    """How many of those seat 0 won. The keys are those of `games_by_aces`."""

    @classmethod
    def from_records(cls, records: Mapping[str, Any], *, rules: Rules) -> "Summary":
        """Sum up what `records` or `record_batches` gave for these rules, in its order."""
        import numpy as np

        seeds = np.asarray(records["seed"], np.uint64)
        if not len(seeds) or np.any(np.diff(seeds) != 1):
            raise ValueError("the records must be one or more games with consecutive seeds")
        columns = {name: np.asarray(records[name]) for name in COLUMNS}
        matches = columns["ending"][:, None] == np.array([ending.value for ending in ENDINGS])
        if not matches.any(axis=1).all():
            raise ValueError(f"each record's ending must be one of {', '.join(ENDINGS)}")
        columns["ending"] = matches.argmax(axis=1)
        return cls(rules=rules, **totals(columns, rules.players, int(seeds[0])))

    @property
    def total_rounds(self) -> int:
        """The rounds in all games that have a length."""
        return sum(rounds * count for rounds, count in self.histogram.items())

    @property
    def mean_rounds(self) -> float:
        """The mean length; NaN if no game has one."""
        return self._mean(self.total_rounds)

    @property
    def mean_wars(self) -> float:
        """The mean number of wars; NaN if no game has a length."""
        return self._mean(self.total_wars)

    @property
    def stderr_rounds(self) -> float:
        """The standard error of `mean_rounds`; NaN if fewer than two games have a length."""
        n = sum(self.histogram.values())
        squares = sum(rounds**2 * count for rounds, count in self.histogram.items())
        spread = n * squares - self.total_rounds**2
        return math.sqrt(spread / (n * n * (n - 1))) if n > 1 else math.nan

    def quantile(self, q: float) -> int:
        """Return the least length with a share `q` of the games at or below it.

        0.5 gives the median. If no game has a length, it raises `ValueError`.
        """
        if not 0 <= q <= 1:
            raise ValueError(f"q must be a share from 0 to 1, not {quote(q)}")
        if not self.histogram:
            raise ValueError("no game has a length: all looped or reached the round limit")
        at_or_below = list(accumulate(self.histogram.values()))
        # As a decimal, since the float 0.07 is a little more than 7 in 100.
        wanted = Fraction(str(q)) * at_or_below[-1]
        return list(self.histogram)[bisect_left(at_or_below, wanted)]

    def _mean(self, total: int) -> float:
        return total / sum(self.histogram.values()) if self.histogram else math.nan

    def __add__(self, other: "Summary") -> "Summary":
        if not isinstance(other, Summary):
            return NotImplemented
        if other.rules != self.rules:
            raise ValueError("summaries of different rules cannot be joined")
        if other.first_seed != self.first_seed + self.games:
            raise ValueError(
                f"the second summary must start at seed {self.first_seed + self.games}, "
                f"right after the first, not at {other.first_seed}"
            )
        # Among equals, min and max give the first, which has the lower seeds.
        timed = [summary for summary in (self, other) if summary.histogram] or [self]
        return Summary(
            rules=self.rules,
            first_seed=self.first_seed,
            games=self.games + other.games,
            wins=tuple(a + b for a, b in zip(self.wins, other.wins, strict=True)),
            endings=join(self.endings, other.endings),
            histogram=join(self.histogram, other.histogram),
            total_wars=self.total_wars + other.total_wars,
            longest_seed=max(timed, key=lambda s: max(s.histogram, default=0)).longest_seed,
            shortest_seed=min(timed, key=lambda s: min(s.histogram, default=0)).shortest_seed,
            games_by_aces=join(self.games_by_aces, other.games_by_aces),
            wins_by_aces=join(self.wins_by_aces, other.wins_by_aces),
        )
