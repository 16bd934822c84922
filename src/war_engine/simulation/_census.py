"""Every deal of a small deck."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from decimal import Decimal
from functools import partial
from itertools import compress, groupby
from math import factorial, prod
from typing import Any, SupportsIndex

import attrs

from war_engine._errors import InvalidRulesError
from war_engine._formats.encode import encode, to_json
from war_engine._model.cards import Pile, spell
from war_engine._model.rulebook import rulebook_of
from war_engine._model.rules import Rules, check_rules
from war_engine._model.state import Ending, GameState
from war_engine._play.deal import deal
from war_engine._play.endings import period_at
from war_engine._play.shuffle import seeded
from war_engine.simulation._columns import ENDINGS, play_on_engine
from war_engine.simulation._counts import by_ending, join, rising
from war_engine.simulation._extras import is_compiled
from war_engine.simulation._lengths import Lengths
from war_engine.simulation._summary import Summary
from war_engine.simulation._tasks import check_workers, run_tasks
from war_engine.simulation._totals import totals

MAX_DEALS = 10**12
"""The most deals that `census` plays."""


@attrs.frozen(kw_only=True)
class Census(Lengths):
    """The totals over every deal. Each is equally likely, so a count over `deals` is exact."""

    rules: Rules
    """The rules of the games."""
    deals: int
    """How many deals there are."""
    wins: tuple[int, ...]
    """The deals won by each seat."""
    endings: Mapping[Ending, int] = attrs.field(converter=by_ending)
    """The deals that end in each of the five ways."""
    histogram: Mapping[int, int] = attrs.field(converter=rising, repr=False)
    """The deals of each length in rounds, without those that loop or reach the round limit."""
    periods: Mapping[int, int] = attrs.field(converter=rising)
    """The deals that loop, by the length of their loop."""
    longest: GameState | None
    """The start of a longest game that ends, if any does: of several, the first order of ranks."""

    def as_dict(self) -> dict[str, Any]:
        """Return what `war census --json` prints, as data for `json.dumps`."""
        data = {"rules": to_json(self.rules), "deals": self.deals, "wins": list(self.wins)}
        data |= {name: encode(getattr(self, name)) for name in ("endings", "histogram", "periods")}
        return data | {"longest": self.longest and [spell(h.draw) for h in self.longest.hands]}


def census(
    rules: Rules,
    *,
    workers: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Census:
    """Play every distinct order of the deck's ranks, dealt as `new_game` would deal that order.

    The other arguments are those of `simulate`. Rules that shuffle after the deal, and a deck with
    more than `MAX_DEALS` deals, raise `InvalidRulesError`.

    >>> census(Rules(deck="1 2 3 4 5", winnings="under_deck", leftovers="dealt")).periods
    {6: 30}
    """
    deals = count_deals(rules)
    if rulebook_of(rules).shuffles:
        field = "winnings" if rulebook_of(rules).reshuffle else "pickup"
        raise InvalidRulesError(
            f"a census needs rules under which the deal decides the game, but {field} "
            f"'{getattr(rules, field)}' shuffles after the deal",
            field=field,
        )
    if deals > MAX_DEALS:
        count = f"{deals:,}" if deals < 10**70 else f"about {Decimal(deals):.2e}"
        raise InvalidRulesError(
            f"this deck has {count} deals, which is over the limit of {MAX_DEALS:,}", field="deck"
        )
    total: Summary | None = None
    periods: Mapping[int, int] = {}
    with closing(
        run_tasks(partial(_task, rules), deals, check_workers(workers), executor)
    ) as parts:
        for part, loops in parts:
            total, periods = part if total is None else total + part, join(periods, loops)
            if progress is not None:
                progress(total.games)
    assert total is not None
    return Census(
        rules=rules,
        deals=total.games,
        wins=total.wins,
        endings=total.endings,
        histogram=total.histogram,
        periods=periods,
        longest=None if total.longest_seed is None else _start(rules, total.longest_seed),
    )


def count_deals(rules: Rules) -> int:
    """Return how many deals `census` has to play.

    Under `leftovers="lowest"`, the cards that are never shuffled do not count.

    >>> count_deals(Rules(deck="1 2 3 " * 4))
    34650
    """
    check_rules(rules)
    cards = rulebook_of(rules).to_shuffle
    return factorial(len(cards)) // prod(map(factorial, Counter(c.rank for c in cards).values()))


def _task(rules: Rules, first: int, games: int, stop: bytearray) -> tuple[Summary, Counter[int]]:
    """Sum up some deals. Their numbers stand in for seeds, so that summaries can be joined."""
    cycle = ENDINGS.index(Ending.CYCLE)
    if is_compiled():
        from war_engine.simulation._kernel.calls import ordered_games

        columns = ordered_games(rules, _order(rules, first), games, stop)
        noticed = columns["rounds"][columns["ending"] == cycle].tolist()
    else:
        columns = play_on_engine(_start(rules, first + game) for game in range(games))
        noticed = compress(columns["rounds"], (ending == cycle for ending in columns["ending"]))
    summary = Summary(rules=rules, **totals(columns, rules.players, first))
    return summary, Counter(map(period_at, noticed))


def _start(rules: Rules, number: int) -> GameState:
    return deal(rules, _order(rules, number), seeded(0), seed=0)


def _order(rules: Rules, number: int) -> Pile:
    """Return the order of the cards that has this place, from 0, in a dictionary of all orders."""
    cards, orders = rulebook_of(rules).to_shuffle, count_deals(rules)
    by_rank = [list(same) for _, same in groupby(cards, lambda card: card.rank)]
    order = []
    for remaining in range(len(cards), 0, -1):
        for same in by_rank:
            beginning_so = orders * len(same) // remaining
            if number < beginning_so:
                break
            number -= beginning_so
        order.append(same.pop(0))
        orders = beginning_so
    return tuple(order)
