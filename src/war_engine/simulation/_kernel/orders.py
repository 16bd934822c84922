"""Stepping through the orders of a deck, as `simulation/_orders.py` numbers them."""

from typing import Any

from numpy import uint64

from war_engine.simulation._kernel.jit import inlined


@inlined
def next_order(deck: Any, start: int, last: int, mirrored: bool) -> None:
    """Step the cards from `start` to `last` to their next order. The first follows the last."""
    while True:
        _step(deck, start, last)
        pair = start
        while mirrored and pair < last and deck[uint64(pair)] == deck[uint64(pair + 1)]:
            pair += 2
        if not mirrored or pair >= last or deck[uint64(pair)] < deck[uint64(pair + 1)]:
            return
        # All orders that begin so are mirrors. This is the first of them, so go to the last.
        _reverse(deck, pair + 2, last)


@inlined
def _step(deck: Any, start: int, last: int) -> None:
    tail = last  # The tail is the longest falling run at the end, which has no later order.
    while tail > start and deck[uint64(tail - 1)] >= deck[uint64(tail)]:
        tail -= 1
    if tail > start:
        higher = last
        while deck[uint64(higher)] <= deck[uint64(tail - 1)]:
            higher -= 1
        deck[tail - 1], deck[higher] = deck[higher], deck[tail - 1]
    _reverse(deck, tail, last)


@inlined
def _reverse(deck: Any, first: int, last: int) -> None:
    while first < last:
        deck[first], deck[last] = deck[last], deck[first]
        first, last = first + 1, last - 1
