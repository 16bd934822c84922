"""Who fights a war, and what happens to those who are short of cards."""

from war_engine import (
    PRESETS,
    Ending,
    Forfeited,
    Outcome,
    PlacedFaceDown,
    Revealed,
    WarDeclared,
    describe,
    finish,
    from_hands,
    step,
)

from support import after, events_of, game, piles, text


def pagat(*hands):
    return from_hands(hands, seed=0, rules=PRESETS["pagat"])


def test_a_short_war_matches_the_shortest_fighter_and_ignores_bystanders():
    state = after(1, game("9 1 1 5 1", "9 1 1 4", "2 1"))
    assert [e.count for e in step(state).events if isinstance(e, PlacedFaceDown)] == [2, 2]


def test_a_standing_card_is_not_revealed_again_and_can_tie_again():
    state = after(1, game("5", "5 5 4", short_war="last_card_stands", face_down=0))
    state, events = step(state)
    assert [type(event) for event in events] == [Revealed, WarDeclared]
    assert step(state).state.outcome.winner == 0


def test_standing_cards_tie_the_game_when_nobody_has_more():
    assert finish(game("5", "5", short_war="last_card_stands")).outcome == Outcome(Ending.TIE)


def test_exactly_enough_cards_is_not_short():
    for rule in ("forfeit", "stalemate"):
        assert after(1, game("5 1 2", "5 3 4 6", short_war=rule, face_down=1)).at_war == (0, 1)


def test_a_forfeit_gives_up_the_draw_pile_then_the_captured_pile_unshuffled():
    state, events = step(after(1, game("9 5 1", "2 5 3 3 3 3", short_war="forfeit")))
    assert events[2:4] == (WarDeclared((0, 1), (), 1), Forfeited(0, 1, 2))
    assert piles(state) == ["", "3 3 3 3 5 5 1 9 2"]


def test_a_forfeit_in_a_one_pass_game_keeps_the_captured_pile():
    state = game("9 5 1", "2 5 3 3 3 3", short_war="forfeit", winnings="keep")
    assert events_of(Forfeited, state) == [Forfeited(0, from_draw=1, from_captured=0)]
    assert text(finish(state).hands[0].captured) == "9 2"


def test_a_stalemate_ties_however_far_one_side_leads():
    state = finish(game("5", "5 9 9 9 9 9 9", short_war="stalemate"))
    assert (state.outcome, state.leader) == (Outcome(Ending.TIE), 1)


def test_a_stalemate_in_a_one_pass_game_goes_to_whoever_captured_most():
    state = finish(game("9 5 1", "2 5 1 1 1 1 1", short_war="stalemate", winnings="keep"))
    assert state.outcome == Outcome(Ending.MOST_CARDS, 0)


def test_everyone_means_those_in_the_battle_and_not_those_who_forfeited():
    state = game("9 5 1", "9 5 2", "3", face_down=0, war_party="everyone", short_war="forfeit")
    assert [event.fighters for event in events_of(WarDeclared, state)][:2] == [(0, 1), (0, 1)]


def test_a_last_card_that_lost_the_opening_battle_is_not_called_to_the_war():
    start = pagat("KS 2S 3S 9S", "KH 2H 4H 9H", "5D")
    assert after(1, start).at_war == (0, 1)
    assert [describe(event) for event in step(after(1, start)).events[-2:]] == [
        "Player 2 takes 7 cards.",
        "Player 3 is out of cards.",
    ]
    assert after(2, pagat("K 2 3 9", "K 2 3 8", "5", "2 2 2 2")).at_war == (0, 1, 3)


def test_a_last_card_that_tied_or_was_laid_in_the_war_fights_on():
    assert after(1, pagat("K", "K 2 3", "5", "4 4")).at_war == (0, 1, 3)
    assert after(2, pagat("K 2 9 1", "K 2 9 1", "5 3")).at_war == (0, 1, 2)


def test_under_stalemate_a_seat_that_lost_its_last_card_still_stalls_a_war_of_everyone():
    start = game("K 1", "K 2", "5", face_down=0, war_party="everyone", short_war="stalemate")
    assert after(1, start).outcome == Outcome("tie")
