"""The example that lengthens a game, and the long games as the manual gives them."""

import json
import runpy
import subprocess
import sys
from itertools import pairwise

import pytest

from war_engine import PRESETS, finish, from_hands, new_game

from support import ROOT, text

SCRIPT = ROOT / "docs/examples/record/lengthen.py"
RULES = PRESETS["open_bataille"]
LONG_GAMES = json.loads((ROOT / "tests/core/long_games.json").read_text())


def lengthen(*arguments):
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True)


def test_undoing_a_round_gives_the_position_before_it():
    example = runpy.run_path(SCRIPT)
    game = list(example["positions"](from_hands(LONG_GAMES[0]["hands"], rules=RULES)))
    assert len(game) == LONG_GAMES[0]["rounds"]
    assert all(before in example["predecessors"](now) for before, now in pairwise(game))


def test_it_prints_a_longer_game_as_a_deal_file():
    start = new_game(0, rules=RULES)
    done = lengthen(*[text(hand.draw) for hand in start.hands], "--seconds", "2")
    comment, *hands = done.stdout.splitlines()
    longer = from_hands(hands, rules=RULES)
    assert comment == f"# {finish(longer).rounds} rounds of open_bataille"
    assert finish(longer).rounds > finish(start).rounds
    assert [len(hand.draw) for hand in longer.hands] == [26, 26]
    assert [card.rank for card in longer.rules.deck] == [card.rank for card in RULES.deck]


@pytest.mark.parametrize(
    ("hands", "message"), [(["1S", "2"], "'1S' is ambiguous"), (["1 2", "3"], "equally large")]
)
def test_bad_hands_get_a_message(hands, message):
    done = lengthen(*hands)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_the_manual_gives_each_long_game_and_the_longest_as_a_file():
    page = (ROOT / "docs/long-games.md").read_text("utf-8")
    for case in LONG_GAMES:
        row = "| {cards} | {rounds:,} | {published_rounds:,} | {grown_from} |".format(**case)
        assert row in page
    assert all(hand in page for hand in LONG_GAMES[-1]["hands"])
