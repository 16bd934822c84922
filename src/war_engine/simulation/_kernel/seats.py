"""Sets of seats, as bit masks."""

from typing import Any

import numpy as np

from war_engine._checks import MAX_PLAYERS
from war_engine.simulation._kernel.arena import Arena
from war_engine.simulation._kernel.jit import inlined

# The lowest seat of every set. Numba has no public way to count trailing zeros.
_FIRST = np.array([0] + [(m & -m).bit_length() - 1 for m in range(1, 1 << MAX_PLAYERS)], np.uint8)


@inlined
def first(seats: int) -> Any:
    """Return the lowest of the seats."""
    return np.int64(_FIRST[np.uint64(seats)])


@inlined
def rest(seats: int) -> int:
    """Return the seats without the lowest: none, unless there are several."""
    return seats & (seats - 1)


@inlined
def cards_left(arena: Arena, seat: int) -> Any:
    """Return how many cards a seat can still lay."""
    return (arena.end[seat] if arena.reshuffle else arena.split[seat]) - arena.top[seat]
