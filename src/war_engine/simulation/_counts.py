"""Counts by length or by ending, as values that cannot change."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from war_engine._model.state import Ending
from war_engine.simulation._columns import ENDINGS

Key = TypeVar("Key", int, Ending)


class Counts(Mapping[Key, int]):
    """A mapping that, like every value in the library, cannot change and can be hashed."""

    def __init__(self, counts: Mapping[Key, int]) -> None:
        self._counts: dict[Key, int] = dict(counts)

    def __getitem__(self, key: Key) -> int:
        # No game is ever stopped here, but a loop over all of `Ending` should still work.
        return 0 if key == Ending.STOPPED and Ending.TIE in self else self._counts[key]

    def __contains__(self, key: object) -> bool:
        return key in self._counts

    def __iter__(self) -> Iterator[Key]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __hash__(self) -> int:
        return hash(frozenset(self._counts.items()))

    def __repr__(self) -> str:
        return repr(self._counts)

    def items(self) -> Any:
        return self._counts.items()  # Much faster than the inherited one.


def rising(counts: Mapping[int, int]) -> Mapping[int, int]:
    """Freeze counts, with their keys in rising order."""
    return Counts(dict(sorted(counts.items())))


def by_ending(counts: Mapping[Ending, int]) -> Mapping[Ending, int]:
    """Freeze counts, with a key for every ending that play can reach."""
    return Counts({ending: counts.get(ending, 0) for ending in ENDINGS})


def join(a: Mapping[Key, int], b: Mapping[Key, int]) -> Counter[Key]:
    """Add two sets of counts."""
    total = Counter(dict(a.items()))
    total.update(dict(b.items()))
    return total
