"""Games as NumPy columns, from the compiled kernel. This needs the `sim` extra."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from war_engine._rules import Rules
from war_engine._state import Ending, GameState
from war_engine.simulation._kernel.games import COLUMNS, play_seeds, play_trials
from war_engine.simulation._kernel.table import CYCLE, new_table, table_of
from war_engine.simulation._summary import Summary

Columns = dict[str, NDArray[Any]]

_ENDINGS = np.array([ending.value for ending in Ending])


def play_columns(rules: Rules, first_seed: int, games: int, stop: bytearray) -> Columns:
    """Play games. Their endings come as indexes into `Ending`."""
    columns = np.zeros((len(COLUMNS), games), np.int64)
    play_seeds(new_table(rules), np.uint64(first_seed), columns, np.frombuffer(stop, np.uint8))
    return dict(zip(COLUMNS, columns, strict=True))


def play_records(rules: Rules, first_seed: int, games: int, stop: bytearray) -> Columns:
    """Play games, and return them as users get them."""
    columns = play_columns(rules, first_seed, games, stop)
    seeds = np.uint64(first_seed) + np.arange(games, dtype=np.uint64)
    return {"seed": seeds} | columns | {"ending": _ENDINGS[columns["ending"]]}


def count_wins(state: GameState, seed: int, games: int, stop: bytearray) -> list[int]:
    """Play on from a state in trial after trial, and count the wins of each seat."""
    winners = np.zeros(games, np.int64)
    flag = np.frombuffer(stop, np.uint8)
    play_trials(new_table(state.rules), table_of(state), np.uint64(seed), winners, flag)
    return _wins(winners, state.rules)


def summarize(columns: Columns, rules: Rules, first_seed: int) -> Summary:
    """Sum up the result of `play_columns`."""
    winner, ending, aces = columns["winner"], columns["ending"], columns["aces"]
    timed = np.flatnonzero(ending < CYCLE)
    rounds = columns["rounds"][timed]
    lengths, counts = np.unique(rounds.astype(np.int32), return_counts=True)
    by_aces = np.bincount(2 * aces + (winner == 0), minlength=2 * aces.max() + 2).reshape(-1, 2)
    dealt = [(n, lost, won) for n, (lost, won) in enumerate(by_aces.tolist()) if lost or won]
    return Summary(
        rules=rules,
        first_seed=first_seed,
        games=len(winner),
        wins=tuple(_wins(winner, rules)),
        endings=dict(zip(Ending, np.bincount(ending).tolist(), strict=False)),
        histogram=dict(zip(lengths.tolist(), counts.tolist(), strict=True)),
        total_wars=int(columns["wars"][timed].sum()),
        longest_seed=first_seed + int(timed[rounds.argmax()]) if len(timed) else None,
        shortest_seed=first_seed + int(timed[rounds.argmin()]) if len(timed) else None,
        games_by_aces={n: lost + won for n, lost, won in dealt},
        wins_by_aces={n: won for n, _, won in dealt},
    )


def summarize_records(records: Mapping[str, Any], rules: Rules) -> Summary:
    """Sum up the result of `play_records`."""
    seeds = np.asarray(records["seed"], np.uint64)
    if not len(seeds) or np.any(np.diff(seeds) != 1):
        raise ValueError("the records must be one or more games with consecutive seeds")
    columns = {name: np.asarray(records[name]) for name in COLUMNS}
    columns["ending"] = (columns["ending"][:, None] == _ENDINGS).argmax(axis=1)
    return summarize(columns, rules, int(seeds[0]))


def _wins(winners: NDArray[np.int64], rules: Rules) -> list[int]:
    return [int(np.count_nonzero(winners == seat)) for seat in range(rules.players)]
