"""Published statistics, reproduced with pinned seeds."""

import math

import pytest

from war_engine import PRESETS, STANDARD_DECK, Card, Rules
from war_engine.simulation import simulate

pytestmark = pytest.mark.slow


# Louis Paternault, jouets.ababsurdo.fr, 1,000,000 games each.
@pytest.mark.parametrize(
    ("deck", "mean", "median"),
    [
        (STANDARD_DECK, 441.4, 334),
        (PRESETS["bataille"].deck, 126.5, 96),
        ([Card(rank) for rank in range(6)] * 6, 118.9, 90),
    ],
    ids=["52 cards", "32 cards", "six of six ranks"],
)
def test_paternaults_game_lengths(deck, mean, median):
    rules = Rules(
        deck=deck, face_down=1, winnings="under_deck", pickup="random", short_war="forfeit"
    )
    summary = simulate(1_000_000, rules=rules)
    combined_error = math.sqrt(2) * summary.stderr_rounds  # He played as many games.
    assert abs(summary.mean_rounds - mean) <= 4 * combined_error
    assert abs(summary.quantile(0.5) - median) <= 2


def test_glesicas_share_of_short_games():
    # github.com/glesica/war, 100,000 games.
    summary = simulate(1_000_000, rules=Rules(winnings="under_deck", pickup="random"))
    share = sum(count for rounds, count in summary.histogram.items() if rounds < 100) / 1_000_000
    combined_error = math.sqrt(share * (1 - share) * (1 / 100_000 + 1 / 1_000_000))
    assert abs(share - 0.2047) <= 4 * combined_error
