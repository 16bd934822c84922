"""What a summary and a census both work out from their histogram."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from war_engine._checks import quote


class Lengths:
    """The statistics of the games that have a length."""

    __slots__ = ()
    histogram: Mapping[int, int]

    @property
    def total_rounds(self) -> int:
        """The rounds in all games that have a length."""
        return sum(rounds * count for rounds, count in self.histogram.items())

    @property
    def mean_rounds(self) -> float:
        """The mean length; NaN if no game has one."""
        return self._mean(self.total_rounds)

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

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}  # Jupyter would show the repr.

    def _mean(self, total: int) -> float:
        return total / sum(self.histogram.values()) if self.histogram else math.nan
