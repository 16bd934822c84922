"""Pictures of a summary. They need the `plot` extra."""

import math
from typing import TYPE_CHECKING

from war_engine._formats.describe import count_of
from war_engine.simulation._extras import require
from war_engine.simulation._summary import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BLUE, _RED, _GREY = "#3b76af", "#c0392b", "#555555"
_BARS = 70


def plot(summary: Summary) -> "Figure":
    """Draw `plot_lengths` and `plot_aces` side by side, in a new pyplot figure."""
    figure = _new_figure(width=11)
    lengths, aces = figure.subplots(1, 2, width_ratios=(3, 2))
    plot_lengths(summary, lengths)
    plot_aces(summary, aces)
    return figure


def plot_lengths(summary: Summary, axes: "Axes | None" = None) -> "Axes":
    """Draw how long the games last, on the given Matplotlib axes or on new ones."""
    timed = sum(summary.histogram.values())
    title = f"Length of {count_of(timed, 'game')}"
    if timed < summary.games:
        title += f" ({summary.games - timed:,} more did not end)"
    axes = _prepare(axes, title, "Rounds", "Share of games")
    if not timed:
        return axes
    shown = summary.quantile(0.999)
    # An even width, or bars would alternate: many rules favour an odd or an even length.
    width = 2 * math.ceil(shown / _BARS / 2) if shown > _BARS else 1
    shares = [0.0] * (shown // width + 1)
    for rounds, count in summary.histogram.items():
        if rounds // width < len(shares):
            shares[rounds // width] += count / timed
    axes.bar(
        [width * i - 0.5 for i in range(len(shares))], shares, width, align="edge", color=_BLUE
    )
    median, mean = summary.quantile(0.5), summary.mean_rounds
    axes.axvline(median, color=_RED, label=f"median {median:,}")
    axes.axvline(mean, color=_GREY, linestyle="--", label=f"mean {mean:,.1f}")
    axes.plot([], [], " ", label=f"longest {summary.quantile(1):,}")
    axes.legend(frameon=False)
    axes.set_xlabel("Rounds" if width == 1 else f"Rounds ({width:,} to a bar)")
    axes.set_xlim(left=0)
    return axes


def plot_aces(summary: Summary, axes: "Axes | None" = None) -> "Axes":
    """Draw how often Player 1 wins with each number of starting aces, with standard errors."""
    axes = _prepare(axes, "What aces are worth", "Aces dealt to Player 1", "Games won by Player 1")
    aces, games = zip(*summary.games_by_aces.items(), strict=True)
    rates = [summary.wins_by_aces[n] / count for n, count in zip(aces, games, strict=True)]
    errors = [math.sqrt(p * (1 - p) / count) for p, count in zip(rates, games, strict=True)]
    bars = axes.bar(aces, rates, yerr=errors, color=_BLUE, ecolor=_GREY)
    if len(aces) < 10:
        axes.bar_label(bars, [f"{rate:.0%}" for rate in rates], padding=2)
        axes.set_xticks(aces)
    axes.set_ylim(0, 1.08)
    return axes


def _new_figure(width: float) -> "Figure":
    require("matplotlib", "plot", "a plot")
    from matplotlib import pyplot

    return pyplot.figure(figsize=(width, 4), layout="constrained")


def _prepare(axes: "Axes | None", title: str, x: str, y: str) -> "Axes":
    axes = axes or _new_figure(width=6.5).subplots()
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    axes.set(title=title, xlabel=x, ylabel=y)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    return axes
