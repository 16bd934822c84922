"""Whole games as text, so that a change of behaviour shows as a diff.

A seed names one game in every release. So only a change of wording may alter these files; after
one, write them again with `python tests/core/test_golden.py`.
"""

from pathlib import Path

import attrs
import pytest

from war_engine import PRESETS, Rules, describe, new_game, play

FOLDER = Path(__file__).with_name("golden")
GAMES = {
    "standard-seed-1": (1, Rules()),
    "standard-seed-0": (0, Rules()),
    "drunkard-seed-3": (3, PRESETS["drunkard"]),
    "life-and-death-seed-2": (2, PRESETS["life_and_death"]),
    "pagat-four-players-seed-5": (5, attrs.evolve(PRESETS["pagat"], players=4, max_rounds=40)),
}


def playthrough(seed, rules):
    state = new_game(seed, rules=rules)
    lines = [f"Dealt: {' '.join(map(str, hand.draw))}" for hand in state.hands]
    for now, events in play(state):
        sizes = " ".join(f"{len(hand.draw)}+{len(hand.captured)}" for hand in now.hands)
        lines.append(f"{now.rounds}: {' '.join(map(describe, events))} [{sizes}]")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", GAMES)
def test_the_game_is_unchanged(name):
    assert playthrough(*GAMES[name]) == (FOLDER / f"{name}.txt").read_text()


if __name__ == "__main__":
    for name, game in GAMES.items():
        (FOLDER / f"{name}.txt").write_text(playthrough(*game))
