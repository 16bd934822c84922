"""Reading, moving and shuffling cards.

Every index is cast to unsigned. Numba would otherwise test each for being negative.
"""

from typing import Any

from numpy import int64, uint64

from war_engine._play.shuffle import GAMMA, MIX_1, MIX_2
from war_engine.simulation._kernel.arena import Arena
from war_engine.simulation._kernel.jit import inlined

Word = Any  # An unsigned 64-bit integer.


@inlined
def get(arena: Arena, index: int) -> Any:
    """Return the card at an index."""
    return int64(arena.cards[uint64(index)])


@inlined
def put(arena: Arena, index: int, card: int) -> None:
    """Store the low byte of `card` at an index."""
    arena.cards[uint64(index)] = card


@inlined
def copy(source: Any, start: int, count: int, target: Any, at: int) -> None:
    """Copy cards, eight at a time. Up to eight cards past their new end are overwritten."""
    done = 0
    while True:
        eight = uint64(0)  # The compiler turns each loop into one instruction.
        for byte in range(8):
            eight |= uint64(source[uint64(start + done + byte)]) << uint64(8 * byte)
        for byte in range(8):
            target[uint64(at + done + byte)] = eight >> uint64(8 * byte)
        done += 8
        if done >= count:
            return


@inlined
def next_word(generator: Word) -> tuple[Word, Word]:
    """Return a random word, and the generator after it."""
    generator += uint64(GAMMA)
    z = (generator ^ generator >> uint64(30)) * uint64(MIX_1)
    z = (z ^ z >> uint64(27)) * uint64(MIX_2)
    return z ^ z >> uint64(31), generator


@inlined
def shuffle(arena: Arena, start: int, end: int, generator: Word) -> Word:
    """Shuffle the cards from `start` up to `end`, and return the generator after it."""
    count = end - start
    while count > 1:
        word, generator = next_word(generator)
        _swap(arena, start, count, word >> uint64(32))
        _swap(arena, start, count - 1, word & uint64(0xFFFFFFFF))
        count -= 2
    return generator


@inlined
def _swap(arena: Arena, start: int, count: int, half: Word) -> None:
    last = start + count - 1
    other: Any = start + int64(half * uint64(count) >> uint64(32))
    card = get(arena, last)
    put(arena, last, get(arena, other))
    put(arena, other, card)
