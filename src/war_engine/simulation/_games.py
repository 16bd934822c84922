"""Playing a range of seeds."""

from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex

from war_engine._cards import Rank
from war_engine._deal import new_game
from war_engine._engine import finish
from war_engine._errors import MAX_SEED, quote, whole_number
from war_engine._rules import STANDARD_RULES, Rules, check_rules
from war_engine._state import Ending
from war_engine.simulation._extras import is_compiled, require
from war_engine.simulation._summary import Summary
from war_engine.simulation._tasks import check_workers, run_tasks

if TYPE_CHECKING:
    from numpy.typing import NDArray


def simulate(
    games: SupportsIndex,
    *,
    rules: Rules = STANDARD_RULES,
    first_seed: SupportsIndex = 0,
    workers: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Summary:
    """Play `new_game(first_seed + i, rules=rules)` for each `i` below `games`, in flat memory.

    `workers` is a number of threads, all usable cores by default. With an `executor` it is the
    number of tasks to keep in flight there; the executor is never shut down, and a task that fails
    raises here. `progress` is called, in this thread, with the games done so far.

    >>> simulate(1, first_seed=7).histogram
    {484: 1}
    """
    games, first_seed = _check_seeds(games, first_seed, rules)
    if not (executor is None or hasattr(executor, "submit")):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {quote(executor)}")
    task = partial(_summary_task, rules, first_seed)
    total = None
    with closing(run_tasks(task, games, check_workers(workers), executor)) as parts:
        for part in parts:
            total = part if total is None else total + part
            if progress is not None:
                progress(total.games)
    assert total is not None
    return total


def records(
    games: SupportsIndex,
    *,
    rules: Rules = STANDARD_RULES,
    first_seed: SupportsIndex = 0,
    workers: SupportsIndex | None = None,
) -> dict[str, "NDArray[Any]"]:
    """Play the games of `simulate`, and return NumPy columns with a row for each.

    The columns suit `pandas.DataFrame`: `seed`, `winner` (-1 for none), `ending` (its string
    value), `rounds`, `wars`, and seat 0's starting `aces` and `rank_sum`. Needs the `sim` extra.
    """
    batches = list(record_batches(games, rules=rules, first_seed=first_seed, workers=workers))
    import numpy as np

    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def record_batches(
    games: SupportsIndex,
    *,
    rules: Rules = STANDARD_RULES,
    first_seed: SupportsIndex = 0,
    workers: SupportsIndex | None = None,
) -> Generator[dict[str, "NDArray[Any]"], None, None]:
    """Yield the rows of `records` in order, a batch at a time, for more games than memory holds.

    The batches vary in size. Close the generator to stop early.
    """
    games, first_seed = _check_seeds(games, first_seed, rules)
    require("numba", "sim", "a record of each game")
    return run_tasks(partial(_records_task, rules, first_seed), games, check_workers(workers))


def _check_seeds(games: object, first_seed: object, rules: Rules) -> tuple[int, int]:
    check_rules(rules)
    games = whole_number(games, "games", 1, MAX_SEED + 1, ValueError)
    first_seed = whole_number(first_seed, "first_seed", 0, MAX_SEED, ValueError)
    if first_seed + games - 1 > MAX_SEED:
        raise ValueError(f"{games:,} games from seed {first_seed} pass the last seed, {MAX_SEED}")
    return games, first_seed


def _records_task(
    rules: Rules, first_seed: int, first: int, games: int, stop: bytearray
) -> dict[str, "NDArray[Any]"]:
    from war_engine.simulation._columns import play_records

    return play_records(rules, first_seed + first, games, stop)


def _summary_task(
    rules: Rules, first_seed: int, first: int, games: int, stop: bytearray
) -> Summary:
    first_seed += first
    if not is_compiled():
        return _summary_by_engine(rules, range(first_seed, first_seed + games))
    from war_engine.simulation._columns import play_columns, summarize

    return summarize(play_columns(rules, first_seed, games, stop), rules, first_seed)


def _summary_by_engine(rules: Rules, seeds: range) -> Summary:
    results = []
    lengths: dict[int, int] = {}  # By seed.
    total_wars = 0
    for seed in seeds:
        start = new_game(seed, rules=rules)
        end = finish(start)
        assert end.outcome is not None
        aces = sum(card.rank == Rank.ACE for card in start.hands[0].draw)
        results.append((end.outcome.ending, end.outcome.winner, aces))
        if end.outcome.ending not in (Ending.CYCLE, Ending.ROUND_LIMIT):
            lengths[seed] = end.rounds
            total_wars += end.wars
    endings, winners, dealt = zip(*results, strict=True)
    won = Counter(aces for _, winner, aces in results if winner == 0)
    return Summary(
        rules=rules,
        first_seed=seeds[0],
        games=len(seeds),
        wins=tuple(map(winners.count, range(rules.players))),
        endings=Counter(endings),
        histogram=Counter(lengths.values()),
        total_wars=total_wars,
        longest_seed=max(lengths, key=lengths.__getitem__, default=None),
        shortest_seed=min(lengths, key=lengths.__getitem__, default=None),
        games_by_aces=Counter(dealt),
        wins_by_aces={aces: won[aces] for aces in dealt},
    )
