"""A state that was edited is played only if it is still a valid game."""

import copy
import pickle
import re
from collections import Counter
from functools import partial

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from war_engine import (
    JOKER,
    OPTIONS,
    PRESETS,
    Hand,
    InvalidRulesError,
    InvalidStateError,
    Outcome,
    Rules,
    dumps,
    finish,
    loads,
    new_game,
    play,
    resign,
    step,
    stop,
)
from war_engine.live import LiveGame
from war_engine.simulation import odds, plot_game
from war_engine.testing import rules, states

from support import after, game, history

FRESH = game("9 5 2 7", "3 5 6 8")
MID_WAR = after(2, FRESH)
FIXED = game("9 5 2 7", "3 5 6 8", winnings="under_deck")
USES = [step, play, finish, partial(resign, seat=0), stop, LiveGame, dumps, plot_game, odds]


def with_hand(state, **piles):
    return attrs.evolve(state, hands=(attrs.evolve(state.hands[0], **piles), *state.hands[1:]))


def with_rules(state, **options):
    return attrs.evolve(state, rules=attrs.evolve(state.rules, **options))


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (with_rules(after(10, new_game(7)), winnings="under_deck"), "captured must be empty"),
        (with_rules(MID_WAR, war_length="card_value"), "state.need must be the length"),
        (attrs.evolve(new_game(7), rules=PRESETS["codingame"]), "to notice a loop"),
        (attrs.evolve(new_game(7), rules=PRESETS["jokers"]), "hold 0 of JOKER"),
        (with_hand(FRESH, draw=(JOKER,) * 3), "state.hands and aside hold 0 of 2"),
        (with_hand(FRESH, draw=("9", "5", "2", "7")), "draw must be a tuple of Card"),
        (with_hand(FRESH, draw=[*FRESH.hands[0].draw]), "draw must be a tuple of Card"),
        (with_hand(MID_WAR, face_up=(False,)), "face_up must be a tuple of int"),
        (attrs.evolve(MID_WAR, at_war=(0, 20)), "state.at_war must be two or more seats"),
        (attrs.evolve(MID_WAR, at_war=(0, 1.0)), "state.at_war must be a tuple of int"),
        (attrs.evolve(FRESH, seed=-1), "state.seed must be a whole number"),
        (attrs.evolve(FRESH, generator=2**64), "state.generator must be a whole number"),
        (attrs.evolve(FRESH, rounds=0.5), "state.rounds must be a whole number"),
        (attrs.evolve(FRESH, rules="pagat"), "state.rules must be a Rules"),
        (attrs.evolve(FRESH, hands=None), "state.hands must be a tuple of Hand"),
        (attrs.evolve(FIXED, checkpoint=[b"", b""]), "checkpoint must be a tuple of bytes"),
        (attrs.evolve(FRESH, outcome=Outcome("all_cards", 0)), "state.rounds must be from 1"),
        (attrs.evolve(new_game(7), outcome=Outcome("all_cards", 5)), "state.rounds must be from 1"),
        (attrs.evolve(finish(FRESH), outcome=Outcome("all_cards", 5)), "outcome does not fit"),
        (attrs.evolve(FRESH, outcome=""), "state.outcome must be an Outcome"),
        (
            attrs.evolve(finish(game("2", "9")), outcome=Outcome("all_cards", True)),
            "state.winner must be a whole number",
        ),
        (attrs.evolve(FIXED, outcome=Outcome("cycle", period=2.0)), "state.period must be a whole"),
        (attrs.evolve(MID_WAR, need=4.0), "state.need must be a whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_function_takes_a_state_that_is_no_valid_game(state, cause):
    for use in USES:
        for edited in (state, pickle.loads(pickle.dumps(state))):
            with pytest.raises(InvalidStateError, match=f"was edited.*{cause}") as caught:
                use(edited)
            assert "new_game(seed, rules=...)" in str(caught.value)


def test_a_valid_edit_plays_on():
    state = with_rules(after(4, new_game(7)), face_down=1)
    assert after(2, state) == after(6, new_game(7, rules=Rules(face_down=1)))
    assert loads(dumps(state)) == state


def test_an_edited_or_unpickled_state_is_audited_once():
    looks = []

    class Watched(tuple):
        def __iter__(self):
            looks.append(self)
            return super().__iter__()

    edited = attrs.evolve(FRESH, aside=Watched())  # Only an audit reads the cards that are aside.
    for state in (edited, copy.copy(edited)):  # A copy is made as a pickle is.
        step(state)
        assert looks
        looks.clear()
        assert (history(state)[-1].outcome, looks) == (finish(state).outcome, [])


@pytest.mark.search
def test_a_change_of_any_option_is_refused_or_leaves_a_game_that_can_always_be_saved():
    verdicts = Counter()

    @given(states(), rules(), st.sampled_from([*OPTIONS]))
    @settings(max_examples=settings().max_examples * 2)
    def check(state, other, option):
        try:
            game = history(with_rules(state, **{option: getattr(other, option)}))
        except (InvalidRulesError, InvalidStateError):
            verdicts["refused"] += 1
        else:
            verdicts["played"] += 1
            assert [loads(dumps(each)) for each in game] == game

    check()
    assert min(verdicts["played"], verdicts["refused"]) >= 15


def test_odds_refuse_a_state_that_was_edited_into_no_game():
    state = game("4S 5S", "2S 3S")
    jokers = attrs.evolve(state, hands=(Hand((JOKER,) * 3), state.hands[1]))
    with pytest.raises(InvalidStateError, match=r"hold 0 of 4S, but .* use from_hands"):
        odds(jokers)
    with pytest.raises(InvalidStateError, match=r"state\.at_war must be"):
        odds(attrs.evolve(after(5, new_game(7)), at_war=(0, 20)))


@pytest.mark.parametrize("name", ["open_bataille", "codingame"])
def test_an_edit_of_a_game_that_can_loop_is_refused_in_the_users_terms(name):
    start = new_game(7, rules=PRESETS[name])
    swapped = attrs.evolve(start, hands=start.hands[::-1])
    for edited in (swapped, with_rules(start, pickup="random")):
        with pytest.raises(InvalidStateError, match=r"was edited.*loop.*from_hands") as caught:
            finish(edited)
        assert not re.search("checkpoint|power of two|null", str(caught.value))
