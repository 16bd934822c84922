"""A summary or a census as a table for people, and as JSON."""

import math
from typing import Any

from war_engine import Ending, to_json
from war_engine.cli._options import flags_for
from war_engine.cli._text import counted
from war_engine.simulation import Census, Summary

_ENDINGS = {
    Ending.ALL_CARDS: "all cards won",
    Ending.MOST_CARDS: "most cards won",
    Ending.TIE: "tie",
    Ending.CYCLE: "endless loop",
    Ending.ROUND_LIMIT: "round limit",
}
_QUANTILES = {"shortest": 0, "median": 0.5, "90% end by": 0.9, "99% end by": 0.99, "longest": 1}


def summary_table(summary: Summary) -> str:
    """Return the statistics as lines of text."""
    games, flags = summary.games, flags_for(summary.rules)
    seeds = f"seeds {summary.first_seed} to {summary.first_seed + games - 1}"
    lines = [f"{counted(games, 'game')}, {seeds}, {flags or 'standard rules'}", "", "Wins"]
    for seat, wins in enumerate(summary.wins, 1):
        share = wins / games
        error = math.sqrt(share * (1 - share) / games)
        lines.append(_row(f"Player {seat}", f"{wins:,}", f"{share:8.3%} +/- {error:.3%}"))
    lines += _shares("Endings", {_ENDINGS[e]: n for e, n in summary.endings.items() if n}, games)
    timed = sum(summary.histogram.values())
    if not timed:
        return "\n".join([*lines, "", "No game ended, so there are no lengths."])
    lines += ["", "Rounds" if timed == games else f"Rounds, in the {timed:,} that ended"]
    error_of_mean = f"+/- {summary.stderr_rounds:.2f}" if timed > 1 else ""
    lines.append(_row("mean", f"{summary.mean_rounds:,.2f}", error_of_mean))
    lines += [_row(name, f"{summary.quantile(q):,}") for name, q in _QUANTILES.items()]
    lines += ["", "Wars", _row("mean", f"{summary.mean_wars:,.2f}"), ""]
    lines.append("+/- is one standard error. To watch the longest game:")
    lines.append(f"  war play --seed {summary.longest_seed} {flags}".rstrip())
    return "\n".join(lines)


def census_table(census: Census) -> str:
    """Return the counts as lines of text, ending with the longest game's deal file."""
    deals, loops = census.deals, census.periods.items()
    lines = [f"{counted(deals, 'deal')}, {flags_for(census.rules)}"]
    lines += _shares("Wins", {f"Player {n}": won for n, won in enumerate(census.wins, 1)}, deals)
    lines += _shares("Endings", {_ENDINGS[e]: n for e, n in census.endings.items() if n}, deals)
    lines += _shares("Loops", {counted(period, "round"): n for period, n in loops}, deals)
    if census.longest is None:
        return "\n".join([*lines, "", "No game ended, so there are no lengths."])
    mean = sum(rounds * n for rounds, n in census.histogram.items()) / sum(
        census.histogram.values()
    )
    lines += ["", "Rounds, in the games that end", _row("mean", f"{mean:,.2f}")]
    lines += [_row("longest", f"{max(census.histogram):,}"), "", "A longest game, as a deal file:"]
    for number, hand in enumerate(census.longest.hands, 1):
        lines.append(f"  Player {number}: {' '.join(map(str, hand.draw))}")
    return "\n".join(lines)


def census_json(census: Census) -> dict[str, Any]:
    """Return the counts under the names that `Census` has, with the longest game as its hands."""
    data = {"rules": to_json(census.rules), "deals": census.deals, "wins": census.wins}
    data |= {name: dict(getattr(census, name)) for name in ("endings", "histogram", "periods")}
    longest = census.longest and [list(map(str, hand.draw)) for hand in census.longest.hands]
    return data | {"longest": longest}


def _shares(title: str, counts: dict[str, int], total: int) -> list[str]:
    rows = [_row(label, f"{count:,}", f"{count / total:8.3%}") for label, count in counts.items()]
    return ["", title, *rows] if rows else []


def _row(label: str, value: str, note: str = "") -> str:
    return f"  {label:<15}{value:>14}  {note}".rstrip()


def summary_json(summary: Summary) -> dict[str, Any]:
    """Return the statistics under the names that `Summary` has. Seeds are strings."""
    data: dict[str, Any] = {"rules": to_json(summary.rules)}
    for name in ("first_seed", "longest_seed", "shortest_seed"):
        seed = getattr(summary, name)
        data[name] = None if seed is None else str(seed)
    for name in ("games", "wins", "total_rounds", "total_wars"):
        data[name] = getattr(summary, name)
    for name in ("mean_rounds", "mean_wars", "stderr_rounds"):
        mean = getattr(summary, name)
        data[name] = None if math.isnan(mean) else mean
    data["median_rounds"] = summary.quantile(0.5) if summary.histogram else None
    for name in ("endings", "games_by_aces", "wins_by_aces", "histogram"):
        data[name] = dict(getattr(summary, name))
    return data
