"""The edges of at_limit, war_length, contest and leftovers. house_rules.json has plain cases."""

import pytest

from war_engine import (
    Card,
    Ending,
    Outcome,
    PlacedFaceDown,
    Reshuffled,
    Revealed,
    Rules,
    dumps,
    finish,
    loads,
    new_game,
    step,
    view,
)

from support import after, game, piles, text

TIMED = {"at_limit": "most_cards", "max_rounds": 1}
BY_CARD = {"war_length": "card_value"}


def test_a_timed_game_finishes_its_war_and_yields_to_an_outright_win():
    assert finish(game("5 2 1", "5 9 1", face_down=0, **TIMED)).outcome == Outcome("most_cards", 1)
    assert finish(game("9", "2", **TIMED)).outcome == Outcome(Ending.ALL_CARDS, 0)


def test_a_timed_one_pass_game_goes_by_the_cards_captured():
    assert finish(game("9 1", "2 " * 9, winnings="keep", **TIMED)).outcome.winner == 0
    assert finish(game("9 1", "2 " * 9, **TIMED)).outcome.winner == 1


def test_a_stalemate_in_the_last_round_of_a_timed_game_is_still_a_tie():
    assert finish(game("5", "5 9 9", short_war="stalemate", **TIMED)).outcome == Outcome("tie")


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


def test_high_first_still_sorts_single_cards():
    assert piles(finish(game("5 6", "9 1", contest="sum", pickup="high_first")))[0] == "9 6 5 1"


def test_dealt_leftovers_go_to_the_first_seats_of_the_same_shuffle():
    dealt, usual = (new_game(7, rules=Rules(players=5, leftovers=x)) for x in ("dealt", "aside"))
    assert ([len(hand.draw) for hand in dealt.hands], dealt.aside) == ([11, 11, 10, 10, 10], ())
    assert (dealt.hands[0].draw[-1], dealt.hands[1].draw[-1]) == usual.aside


@pytest.mark.parametrize("ranking", ["ace_high", "ace_low", "lowest_wins"])
def test_the_lowest_leftovers_are_the_first_of_the_sorted_deck(ranking):
    state = new_game(7, rules=Rules(players=5, leftovers="lowest", ranking=ranking))
    assert (text(state.aside), loads(dumps(state))) == ("2C 2D", state)


@pytest.mark.parametrize("leftovers", ["dealt", "lowest"])
def test_leftovers_change_neither_an_even_deal_nor_given_hands(leftovers):
    assert new_game(7, rules=Rules(leftovers=leftovers)).hands == new_game(7).hands
    assert piles(game("2 3", "4", leftovers=leftovers)) == ["2 3", "4"]
