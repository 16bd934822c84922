"""SplitMix64 (Steele, Lea and Flood) and the shuffle built on it.

Python does not promise that `random.shuffle` stays the same between versions, and a seed must
name one game for ever. The generator is one integer, so it also fits inside a frozen state.
"""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB


def next_word(generator: int) -> tuple[int, int]:
    """Return a random 64-bit word, and the generator after it."""
    generator = (generator + GAMMA) & MASK
    z = (generator ^ generator >> 30) * MIX_1 & MASK
    z = (z ^ z >> 27) * MIX_2 & MASK
    return z ^ z >> 31, generator


def seeded(seed: int) -> int:
    """Return the generator with which the game of this seed starts."""
    return next_word(seed)[0]


def shuffle(items: Iterable[T], generator: int) -> tuple[tuple[T, ...], int]:
    """Return the items shuffled, and the generator after it."""
    pile = list(items)
    # Fisher-Yates, two swaps to a word. A half left over swaps item 0 with itself.
    for i in range(len(pile) - 1, 0, -2):
        word, generator = next_word(generator)
        j = (word >> 32) * (i + 1) >> 32
        pile[i], pile[j] = pile[j], pile[i]
        j = (word & 0xFFFFFFFF) * i >> 32
        pile[i - 1], pile[j] = pile[j], pile[i - 1]
    return tuple(pile), generator
