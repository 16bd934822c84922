"""The strategies must reach the rare moments, or the properties prove little."""

from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from war_engine import (
    JOKER,
    MAX_SEED,
    Ending,
    PlacedFaceDown,
    Rules,
    WarDeclared,
    play,
    step,
)
from war_engine.testing import cards, new_games, rules, seeds, states

from support import ENUM_OPTIONS, sample, standard_rules

pytestmark = [pytest.mark.search, pytest.mark.slow]


def test_states_reach_every_rare_moment_at_least_once_in_a_hundred():
    seen = Counter()
    for state in sample(states(), 1_000):
        seen[state.outcome.ending if state.outcome else min(state.depth, 3)] += 1
        events = () if state.outcome else step(state).events
        seen.update({type(event).__name__ for event in events})
        seen["discard"] += any(getattr(event, "discarded", False) for event in events)
        laid = [event.count for event in events if isinstance(event, PlacedFaceDown)]
        seen["short war"] += any(count < state.rules.face_down for count in laid)
    for moment in (
        *set(Ending) - {Ending.STOPPED},
        0,
        1,
        2,
        3,
        "short war",
        "discard",
        "Reshuffled",
        "Eliminated",
        "GameOver",
    ):
        assert seen[moment] >= 10, (moment, seen)
    assert seen["Forfeited"]
    assert not seen[Ending.STOPPED]  # Frontends that never call `stop` need not handle it.


def test_small_games_by_the_standard_rules_reach_triple_wars_and_ties():
    starts = sample(new_games(standard_rules), 200)
    games = [[event for _, events in play(start) for event in events] for start in starts]
    triple = [any(isinstance(e, WarDeclared) and e.depth >= 3 for e in game) for game in games]
    assert sum(triple) >= 5
    assert sum(game[-1].outcome.ending is Ending.TIE for game in games) >= 5
    assert sum(len({len(hand.draw) for hand in start.hands}) > 1 for start in starts) >= 20


def test_rules_take_every_value_of_every_option():
    sampled = sample(rules(), 400)
    values = {value for found in sampled for value in attrs.astuple(found, recurse=False)}
    assert values >= {member for option in ENUM_OPTIONS for member in option}
    assert {found.players for found in sampled} == set(range(2, 9))


def test_cards_and_seeds_reach_their_edges():
    found = sample(cards(), 400)
    assert JOKER in found
    assert len({card.suit for card in found}) == 5
    assert {0, MAX_SEED} <= set(sample(seeds(), 400))


@given(states(st.just(Rules(face_down=2))))
@settings(max_examples=15)
def test_states_keep_to_the_given_rules(state):
    assert state.rules == Rules(face_down=2)
