"""Who is out, and how a game ends: one pass, the round limit and loops."""

from war_engine import (
    Eliminated,
    Ending,
    Outcome,
    finish,
    step,
)

from support import events_of, game

LEADER_WINS = {"at_limit": "most_cards", "max_rounds": 1}


def test_a_seat_is_eliminated_once_and_not_while_its_war_goes_on():
    state = game("2", "9 3 4", "9 5 2", face_down=0)
    assert not any(isinstance(event, Eliminated) for event in step(state).events)
    assert [event.seat for event in events_of(Eliminated, state)].count(0) == 1


def test_nobody_is_eliminated_in_a_tie_or_a_one_pass_game():
    assert events_of(Eliminated, game("5", "5", "2")) == []
    assert events_of(Eliminated, game("5", "6 7", "2 3", winnings="keep")) == []


def test_a_one_pass_game_with_equal_captures_is_a_tie():
    assert finish(game("9 1", "2 8", winnings="keep")).outcome == Outcome(Ending.TIE)


def test_the_round_limit_waits_for_the_round_to_end_and_yields_to_a_win():
    state = finish(game("5 9 1", "5 2 1", face_down=0, max_rounds=1))
    assert (state.outcome, state.wars, state.leader) == (Outcome(Ending.ROUND_LIMIT), 1, 0)
    assert finish(game("9", "2", max_rounds=1)).outcome.ending is Ending.ALL_CARDS


def test_a_loop_found_in_the_last_round_is_a_cycle():
    state = finish(game("1 3", "2", winnings="under_deck", pickup="winner_last", max_rounds=4))
    assert state.outcome == Outcome(Ending.CYCLE, period=2)


def test_a_loop_is_in_the_ranks_whatever_the_suits_do():
    rules = {"winnings": "under_deck", "pickup": "winner_last"}
    assert finish(game("2S 4H", "3C", **rules)).outcome == finish(game("2 4", "3", **rules)).outcome


def test_a_game_with_a_limit_finishes_its_war_and_yields_to_an_outright_win():
    assert finish(game("5 2 1", "5 9 1", face_down=0, **LEADER_WINS)).outcome == Outcome(
        "most_cards", 1
    )
    assert finish(game("9", "2", **LEADER_WINS)).outcome == Outcome(Ending.ALL_CARDS, 0)


def test_a_one_pass_game_at_its_limit_goes_by_the_cards_captured():
    assert finish(game("9 1", "2 " * 9, winnings="keep", **LEADER_WINS)).outcome.winner == 0
    assert finish(game("9 1", "2 " * 9, **LEADER_WINS)).outcome.winner == 1


def test_a_stalemate_in_the_last_round_of_a_game_with_a_limit_is_still_a_tie():
    assert finish(game("5", "5 9 9", short_war="stalemate", **LEADER_WINS)).outcome == Outcome(
        "tie"
    )
