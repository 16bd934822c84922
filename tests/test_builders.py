"""Rules and cards that msgspec and cattrs build from data are checked like any others."""

import attrs
import cattrs
import msgspec
import pytest
from hypothesis import given

from war_engine import Card, InvalidCardError, InvalidRulesError, Rank, Rules, finish, new_game
from war_engine.testing import rules

STANDARD = msgspec.to_builtins(Rules())


def from_json(data, kind):
    return msgspec.json.decode(msgspec.json.encode(data), type=kind)


builders = pytest.mark.parametrize("build", [msgspec.convert, from_json, cattrs.structure])


def root_of(error):
    """Both libraries wrap our error in one of their own."""
    while inner := getattr(error, "exceptions", [error.__cause__])[0]:
        error = inner
    return error


@builders
@given(found=rules())
def test_rules_come_back(build, found):
    assert build(msgspec.to_builtins(found), Rules) == found


@builders
def test_a_deck_in_another_order_gives_the_same_game(build):
    built = build(STANDARD | {"deck": STANDARD["deck"][::-1]}, Rules)
    assert (built, finish(new_game(7, rules=built)).rounds) == (Rules(), 484)


@builders
def test_what_is_left_out_takes_its_default(build):
    assert build({"players": 3}, Rules) == Rules(players=3)
    assert build({"rank": 37}, Card) == Card(37)


@builders
def test_a_rank_with_a_suit_becomes_a_rank(build):
    assert build({"rank": 13, "suit": "spades"}, Card).rank is Rank.KING


@builders
@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"players": 26}, "players"),
        ({"deck": []}, "deck"),
        ({"deck": STANDARD["deck"] * 20}, "deck"),
        ({"face_down": -1}, "face_down"),
        ({"upset": [6, 6]}, "upset"),
        ({"upset": [6, 999]}, "upset"),
        ({"max_rounds": 0}, "max_rounds"),
        ({"contest": "sum", "upset": [6, 14]}, "contest"),
    ],
    ids=range(8),
)
def test_rules_that_cannot_be_played_are_refused(build, changes, field):
    with pytest.raises((msgspec.ValidationError, cattrs.BaseValidationError, ValueError)) as caught:
        build(STANDARD | changes, Rules)
    assert (type(root_of(caught.value)), root_of(caught.value).field) == (InvalidRulesError, field)


@builders
@pytest.mark.parametrize("card", [{"rank": 999, "suit": None}, {"rank": 37, "suit": "spades"}])
def test_a_card_that_does_not_exist_is_refused(build, card):
    for data, kind in ((card, Card), (STANDARD | {"deck": [card] * 2}, Rules)):
        with pytest.raises((msgspec.ValidationError, cattrs.BaseValidationError, ValueError)) as e:
            build(data, kind)
        assert type(root_of(e.value)) is InvalidCardError


def test_turning_off_the_validators_of_attrs_turns_off_no_check():
    with attrs.validators.disabled(), pytest.raises(InvalidRulesError):
        Rules(players=26)
