"""Which cards win: rankings, upsets, and scores of two cards."""

from fractions import Fraction
from itertools import combinations_with_replacement

import pytest

from war_engine import (
    Captured,
    Card,
    InvalidCardError,
    PlacedFaceDown,
    Ranking,
    Reshuffled,
    Revealed,
    Rules,
    SeatView,
    WarDeclared,
    finish,
    step,
    view,
)

from support import after, events_of, game


def test_a_low_ace_ties_with_a_numbered_one():
    assert after(1, game("AS 2", "1 3", ranking="ace_low")).at_war == (0, 1)


def test_the_underdog_only_wins_when_the_favourite_is_best():
    assert finish(game("6H", "KS", upset=(6, 14))).outcome.winner == 1
    assert finish(game("6H", "AS", "JOKER", upset=(6, 14))).outcome.winner == 2
    assert finish(game("7H", "AS", upset=(6, 14))).outcome.winner == 1


def test_two_underdogs_go_to_war_over_the_favourite():
    assert after(1, game("6H 2", "AS 3", "6C 4", upset=(6, 14))).at_war == (0, 2)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (game("9", "2"), "best"),
        (game("5 9", "5 2"), "best"),
        (game("6", "5", upset=(6, 14)), "best"),
        (game("6", "14", upset=(6, 14)), "upset"),
        (game("5 6", "5 14", upset=(6, 14)), "upset"),
        (game("5", "5 2"), "unopposed"),
        (game("9", "9", "2 3"), "unopposed"),
        (game("6 2", "6", "14", upset=(6, 14)), "unopposed"),
    ],
)
def test_a_capture_says_why(state, reason):
    assert events_of(Captured, state)[0].reason == reason


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Captured(0, (), "draw"), Captured(0, (), "draw", "upset")),
        (WarDeclared((0, 1), (0, 1), 1), WarDeclared((0, 1), (0, 1), 1, "upset")),
        (SeatView(0, 0, 0, ()), SeatView(0, 0, 0, (), resigned=True)),
    ],
)
def test_an_upset_and_a_resignation_take_part_in_equality(one, other):
    assert (one != other, len({one, other})) == (True, 2)


def test_a_score_is_the_value_of_the_last_face_up_card():
    assert [Rules(ranking=ranking).score("AS") for ranking in Ranking] == [14, 1, 14]
    assert Rules().score(Card(9), None, "JOKER", None) == 255
    assert type(Rules().score("KD")) is int
    with pytest.raises(InvalidCardError, match="at least one face-up card"):
        Rules().score(None)


def test_millionths_order_every_two_fractions_exactly():
    house, scores = Rules(contest="fraction"), {}
    cards = [*map(Card, range(256))]
    for low, high in combinations_with_replacement(cards, 2):
        exact, score = Fraction(low.rank, high.rank or 1), house.score(high, low)
        assert scores.setdefault(exact, score) == score
    assert [scores[exact] for exact in sorted(scores)] == sorted({*scores.values()})
    assert (house.score("2", "3"), house.score("9")) == (666_666, 0)


@pytest.mark.parametrize(
    ("contest", "score"), [("card", 13), ("sum", 14), ("difference", 12), ("product", 13)]
)
def test_a_score_is_of_the_last_two_cards_or_of_a_lone_one(contest, score):
    rules = Rules(contest=contest, ranking="ace_low")
    assert rules.score("AS", "KH") == rules.score("9C", None, "AS", "KH") == score
    assert rules.score("5D") == 5


def test_both_scoring_cards_are_revealed_and_the_rest_lie_face_down():
    state, events = step(after(1, game("2 3 7 4 5 9", "4 1 7 5 4 9", contest="sum", face_down=1)))
    assert events[:3] == (PlacedFaceDown(0, 1), Revealed(0, Card(4)), Revealed(0, Card(5)))
    assert view(state).seats[0].played == (Card(2), Card(3), None, Card(4), Card(5))


def test_a_short_war_of_two_cards_has_none_face_down():
    events = step(after(1, game("2 3 4 5", "4 1 5 6 7", contest="sum"))).events
    assert [type(event) for event in events[:4]] == [Revealed] * 4


def test_standing_cards_score_together_again():
    state = game("4 5", "6 3 2 2", contest="sum", short_war="last_card_stands", face_down=0)
    assert finish(state).outcome.winner == 0


def test_the_captured_pile_is_shuffled_in_for_the_second_card_of_an_opening():
    events = step(game("9", "2 3", captured=["8", ""], contest="sum")).events
    assert events[:3] == (Reshuffled(0, 1), Revealed(0, Card(9)), Revealed(0, Card(8)))
