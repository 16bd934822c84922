"""The order in which the table is picked up."""

import pytest

from war_engine import (
    Eliminated,
    Ending,
    Forfeited,
    Outcome,
    Revealed,
    Rules,
    finish,
    new_game,
    step,
)

from support import events_of, game, piles, text


def test_the_game_goes_on_when_two_of_four_players_run_out():
    state, events = step(game("2", "3", "9 4", "5 6"))
    assert state.outcome is None
    assert events[-2:] == (Eliminated(0), Eliminated(1))
    assert [event.seat for event in step(state).events if isinstance(event, Revealed)] == [2, 3]


def test_a_lone_bystander_takes_the_table_when_the_tied_players_run_out():
    assert finish(game("9", "9", "2 3")).outcome == Outcome(Ending.ALL_CARDS, 2)


def test_equally_short_players_both_forfeit_and_the_game_is_a_tie():
    state = finish(game("5 1", "5 2", short_war="forfeit"))
    assert state.outcome == Outcome(Ending.TIE)
    assert [text(hand.played) for hand in state.hands] == ["5 1", "5 2"]


def test_a_player_with_nothing_to_give_up_has_no_forfeit_event():
    assert events_of(Forfeited, game("5", "5 2", short_war="forfeit")) == []


@pytest.mark.parametrize(
    ("pickup", "order"),
    [
        ("winner_first", "9 4 8 2 9 1 3"),
        ("winner_last", "2 9 1 3 9 4 8"),
        ("seat_order", "9 1 3 9 4 8 2"),
        ("newest_first", "8 2 3 4 1 9 9"),
        ("high_first", "9 9 8 4 3 2 1"),
    ],
)
def test_pickup_goes_round_the_table_from_the_taker(pickup, order):
    assert piles(finish(game("9 1 3", "9 4 8", "2", face_down=1, pickup=pickup)))[1] == order


def test_high_first_follows_the_ranking():
    state = finish(game("AS", "3H", "2C", pickup="high_first", ranking="ace_low"))
    assert piles(state)[1] == "3H 2C AS"


@pytest.mark.parametrize(
    ("pickup", "order"),
    [
        ("winner_first", "9 2 9 4 5 8 3"),
        ("winner_last", "2 9 9 5 4 3 8"),
        ("seat_order", "9 9 2 5 4 3 8"),
        ("high_first", "9 9 2 5 4 8 3"),
    ],
)
def test_each_layer_goes_round_the_table_in_the_pickup_order(pickup, order):
    start = game("9 5 3", "9 4 8", "2", face_down=1, pickup=pickup, pickup_by="layer")
    assert piles(finish(start))[1] == order


@pytest.mark.parametrize("pickup", ["newest_first", "random"])
def test_layers_play_no_part_if_the_table_is_picked_up_newest_first_or_shuffled(pickup):
    ends = [
        finish(new_game(7, rules=Rules(pickup=pickup, pickup_by=by))) for by in ("stack", "layer")
    ]
    assert ends[0].hands == ends[1].hands


def test_high_first_still_sorts_single_cards():
    assert piles(finish(game("5 6", "9 1", contest="sum", pickup="high_first")))[0] == "9 6 5 1"
