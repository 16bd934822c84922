"""Adding games up into the counts of a `Summary`, with NumPy or without."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from war_engine._model.read_only import ReadOnly
from war_engine._model.rules import Rules
from war_engine._model.state import Ending
from war_engine.simulation._columns import ENDINGS, Columns, endings_with_a_length

T = TypeVar("T")
EndingValue = Literal["all_cards", "most_cards", "tie", "cycle", "round_limit", "stopped"]


class EndingCounts(ReadOnly[Ending, int]):
    """Counts by ending. An ending equals its string, and this tells a type checker so."""

    if TYPE_CHECKING:

        def __getitem__(self, ending: Ending | EndingValue, /) -> int: ...

        @overload  # type: ignore[override]
        def get(self, ending: Ending | EndingValue, /) -> int | None: ...
        @overload
        def get(self, ending: Ending | EndingValue, default: T, /) -> int | T: ...
        def get(self, ending: Any, default: Any = None, /) -> Any: ...


def rising(counts: Mapping[int, int]) -> Mapping[int, int]:
    """Freeze counts, with their keys in rising order."""
    return ReadOnly(sorted(counts.items()))


def by_ending(counts: Mapping[Ending, int]) -> EndingCounts:
    """Freeze counts, with a key for every ending that play can reach."""
    return EndingCounts({ending: counts.get(ending, 0) for ending in ENDINGS})


def join(a: Mapping[Any, int], b: Mapping[Any, int]) -> Counter[Any]:
    """Add two sets of counts. Unlike `+`, this keeps those that are 0."""
    total = Counter(a)
    total.update(b)
    return total


def totals(columns: Columns, rules: Rules, first_seed: int) -> dict[str, Any]:
    """Return the fields of the games' summary."""
    add_up = _in_python if isinstance(columns["winner"], tuple) else _in_numpy
    given = {"rules": rules, "first_seed": first_seed, "games": len(columns["winner"])}
    return given | add_up(columns, rules, first_seed)


def _in_python(columns: Columns, rules: Rules, first_seed: int) -> dict[str, Any]:
    seats, has_length = range(rules.players), endings_with_a_length(rules)
    winner, ending, aces = columns["winner"], columns["ending"], columns["aces"]
    lengths = {row: n for row, n in enumerate(columns["rounds"]) if has_length[ending[row]]}
    won = Counter(dealt for dealt, seat in zip(aces, winner, strict=True) if seat == 0)
    return {
        "wins": tuple(map(winner.count, seats)),
        "endings": Counter(ENDINGS[index] for index in ending),
        "histogram": Counter(lengths.values()),
        "total_wars": sum(columns["wars"][row] for row in lengths),
        "longest_seed": first_seed + max(lengths, key=lengths.__getitem__) if lengths else None,
        "shortest_seed": first_seed + min(lengths, key=lengths.__getitem__) if lengths else None,
        "games_by_aces": Counter(aces),
        "wins_by_aces": {dealt: won[dealt] for dealt in aces},
    }


def _in_numpy(columns: Columns, rules: Rules, first_seed: int) -> dict[str, Any]:
    import numpy as np

    winner, ending, aces = columns["winner"], columns["ending"], columns["aces"]
    with_a_length = np.flatnonzero(np.take(endings_with_a_length(rules), ending))  # Their rows.
    rounds = columns["rounds"][with_a_length]
    lengths, counts = np.unique(rounds.astype(np.int32), return_counts=True)
    longest_seed = shortest_seed = None
    if len(rounds):
        longest_seed = first_seed + int(with_a_length[rounds.argmax()])
        shortest_seed = first_seed + int(with_a_length[rounds.argmin()])
    # One pass counts both: each number of aces has a slot for seat 0's losses and one for its wins.
    slots = 2 * aces + (winner == 0)
    by_aces = np.bincount(slots, minlength=2 * aces.max() + 2).reshape(-1, 2)
    dealt = [(n, lost, won) for n, (lost, won) in enumerate(by_aces.tolist()) if lost or won]
    return {
        "wins": tuple(int(np.count_nonzero(winner == seat)) for seat in range(rules.players)),
        "endings": dict(zip(ENDINGS, np.bincount(ending).tolist(), strict=False)),
        "histogram": dict(zip(lengths.tolist(), counts.tolist(), strict=True)),
        "total_wars": int(columns["wars"][with_a_length].sum()),
        "longest_seed": longest_seed,
        "shortest_seed": shortest_seed,
        "games_by_aces": {n: lost + won for n, lost, won in dealt},
        "wins_by_aces": {n: won for n, _, won in dealt},
    }
