"""Wars whose length is set by the card that tied."""

import pytest

from war_engine import (
    Ending,
    Outcome,
    PlacedFaceDown,
    dumps,
    finish,
    loads,
    step,
)

from support import after, game

BY_CARD = {"war_length": "card_value"}


@pytest.mark.parametrize(
    ("card", "ranking", "need"),
    [
        *[("0", "ace_high", 1), ("7S", "ace_high", 7), ("JS", "ace_high", 10)],
        *[("JOKER", "ace_high", 10), ("AS", "ace_high", 11), ("AS", "ace_low", 1)],
        *[("AS", "lowest_wins", 11), ("3S", "lowest_wins", 3)],
    ],
)
def test_the_tied_card_sets_the_length_whatever_face_down_says(card, ranking, need):
    state = after(1, game(*[f"{card} {'2 ' * 30}"] * 2, ranking=ranking, face_down=20, **BY_CARD))
    assert state.need == need
    assert len(step(state).state.hands[0].played) == 1 + need


def test_tied_underdogs_set_the_length_and_not_the_favourite():
    assert after(1, game("AS 2", "6H 2", "6C 2", upset=(6, 14), **BY_CARD)).need == 6


def test_bystanders_fight_a_war_of_the_length_that_others_set_also_from_a_save():
    state = after(1, game("3", "3", "2 1 1 9 5", "1 1 1 8 5", **BY_CARD))
    assert (state.at_war, state.need) == ((2, 3), 3)
    state, events = step(loads(dumps(state)))
    assert (events[0], state.need) == (PlacedFaceDown(2, 2), None)


def test_short_war_applies_to_the_length_that_the_card_set():
    assert after(1, game("2 1 1", "2 1 3", short_war="stalemate", **BY_CARD)).at_war == (0, 1)
    state = finish(game("9 1 1 1 1 1", "9 1 1 1 1 3", short_war="stalemate", **BY_CARD))
    assert loads(dumps(state)).outcome == Outcome(Ending.TIE)
