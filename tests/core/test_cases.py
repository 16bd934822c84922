"""Games with known results: our own worked cases, and deals that other people published."""

import json
from itertools import permutations
from pathlib import Path

import pytest

from war_engine import PRESETS, Card, Ending, Rules, finish, from_hands, new_game, parse_cards

from support import ROOT, after

# Model-labelled: computed from the written rules, independently of this engine.
WORKED = [
    case
    for name in ("worked.json", "house_rules.json")
    for case in json.loads(Path(__file__).with_name(name).read_text())
]

# These are other people's work, so they are read from beside the checkout and never copied in.
PUBLISHED_FILE = ROOT.parent / "shared" / "cases" / "published.json"
PUBLISHED = json.loads(PUBLISHED_FILE.read_text()) if PUBLISHED_FILE.exists() else []
needs_published = pytest.mark.skipif(
    not PUBLISHED, reason="the published deals are not distributed with this project"
)


def run(case):
    rules, seed = Rules(**case["rules"]), case.get("seed", 0)
    if "hands" in case:
        state = from_hands(case["hands"], seed=seed, rules=rules)
    else:
        state = new_game(seed, rules=rules)
    return after(case["steps"], state) if "steps" in case else finish(state)


def check(case):
    state, expected = run(case), dict(case["expect"])
    found = {
        "ending": state.outcome and state.outcome.ending,
        "winner": state.outcome and state.outcome.winner,
        "period": state.outcome and state.outcome.period,
        "rounds": state.rounds,
        "wars": state.wars,
        "battles": state.rounds + state.wars,
        "at_war": list(state.at_war),
        "piles": [hand.draw + hand.captured for hand in state.hands],
    }
    if "piles" in expected:
        expected["piles"] = list(map(parse_cards, expected["piles"]))
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["name"])
def test_worked_case(case):
    check(case)


@needs_published
@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["name"])
def test_published_deal(case):
    check(case)


@needs_published
def test_spiveys_deal_loops_every_31920_rounds():
    (case,) = (case for case in PUBLISHED if case["name"] == "spivey52")
    assert run(case).outcome.period == 31_920


# The loops are OEIS A400411; the longest games are from github.com/OrygnsCode/endless-games-of-war.
@pytest.mark.search
@pytest.mark.slow
@pytest.mark.parametrize(
    ("cards", "loops", "longest"),
    [
        (2, 0, 1),
        (3, 0, 3),
        (4, 0, 6),
        (5, 30, 8),
        (6, 0, 15),
        (7, 2_304, 15),
        (8, 0, 26),
        pytest.param(9, 218_680, 28, marks=pytest.mark.exhaustive),
        pytest.param(10, 395_940, 49, marks=pytest.mark.exhaustive),
    ],
)
def test_every_deal_of_numbered_cards(cards, loops, longest):
    rules, half = Rules(winnings="under_deck"), (cards + 1) // 2
    deals = permutations(map(Card, range(1, cards + 1)))
    ends = (finish(from_hands([deal[:half], deal[half:]], rules=rules)) for deal in deals)
    lengths = [None if end.outcome.ending is Ending.CYCLE else end.rounds for end in ends]
    assert (lengths.count(None), max(filter(None, lengths))) == (loops, longest)


def orders(counts):
    """Yield each distinct order of a deck that holds `counts[card]` of each card."""
    if not any(counts.values()):
        yield ()
    for card, count in counts.items():
        if count:
            yield from ((card, *rest) for rest in orders(counts | {card: count - 1}))


@pytest.mark.search
@pytest.mark.slow
def test_every_deal_of_open_bataille_with_three_ranks():
    # The counts are from github.com/OrygnsCode/endless-games-of-war.
    rules = PRESETS["open_bataille"]
    endings = [
        finish(from_hands([deal[:6], deal[6:]], rules=rules)).outcome.ending
        for deal in orders({Card(1): 4, Card(2): 4, Card(3): 4})
    ]
    assert [endings.count(name) for name in ("cycle", "tie", "all_cards")] == [720, 772, 33_158]
