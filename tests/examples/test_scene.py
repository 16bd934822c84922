"""What the browser example's Python half tells the page, under every preset and player count."""

import json
import runpy

import pytest

from war_engine import PRESETS, loads

from pages import faults_of_a_battle, seed_of_an_early_war
from support import ROOT

FOLDER = ROOT / "docs/examples/browser"


@pytest.fixture(scope="module")
def ask():
    """Make a request as the page does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        handle = runpy.run_path(FOLDER / "game.py")["handle"]
    return lambda *request: json.loads(handle(json.dumps(request)))["value"]


def as_seen(frame):
    seats = {
        f"Player {number}": {
            "ranks": [card["rank"] for card in seat["deciding"]],
            "score": seat["score"],
            "total": f"{seat['count']} ",
            "badge": seat["badge"],
            "dim": bool({"outside", "out"} & {*seat["looks"]}),
        }
        for number, seat in enumerate(frame["seats"], 1)
    }
    return {"seats": seats, "story": " ".join(event["text"] for event in frame["events"])}


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("name", PRESETS)
def test_each_battle_shows_its_deciding_cards_and_its_reason(ask, name, players):
    frame = ask("start", str(seed_of_an_early_war(name, players)), name, str(players))
    for _ in range(12):
        if (before := loads(frame["save"])).outcome is None:
            frame = ask("step", frame["save"])
            assert list(faults_of_a_battle(as_seen(frame), before)) == []


def test_a_stalemate_says_why(ask):
    frame = ask("finish", ask("start", "56", "codingame", "4")["save"])
    assert "tie, whoever leads" in as_seen(frame)["story"]


def test_the_winner_of_a_one_pass_game_shows_the_highest_score(ask):
    seats = ask("finish", ask("start", "111", "life_and_death", "3")["save"])["seats"]
    *_, second, first = sorted(seats, key=lambda seat: seat["count"])
    assert (first["badge"], first["unit"], first["count"] > second["count"]) == (
        "Wins",
        "won",
        True,
    )
