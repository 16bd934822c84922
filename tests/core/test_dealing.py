"""Starting a game: seeds, given hands, and the cards that are left over."""

import itertools

import attrs
import pytest

from war_engine import (
    JOKER,
    MAX_SEED,
    PRESETS,
    STANDARD_DECK,
    InvalidCardError,
    InvalidStateError,
    Rules,
    dumps,
    finish,
    from_hands,
    loads,
    new_game,
    parse_cards,
)

from support import game, piles, text


class Integer:
    """An integer that is no int, like NumPy's."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_cards_that_cannot_be_dealt_evenly_stay_aside_for_the_whole_game():
    start = new_game(7, rules=Rules(players=5))
    assert [len(hand.draw) for hand in start.hands] == [10] * 5
    assert len(start.aside) == 2
    assert finish(start).aside == start.aside


@pytest.mark.parametrize("players", range(2, 9))
def test_razboi_takes_the_lowest_cards_out_of_an_uneven_deal(players):
    state = new_game(7, rules=attrs.evolve(PRESETS["razboi"], players=players))
    assert state.aside == STANDARD_DECK[: 52 % players]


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


def test_a_seed_is_any_integer_of_64_bits():
    assert new_game(Integer(7)) == new_game(7)
    assert (new_game(MAX_SEED).seed, from_hands(["2", "3"], seed=MAX_SEED).seed) == (2**64 - 1,) * 2


def test_given_hands_get_an_unguessable_seed_too():
    assert len({from_hands(["2", "3"]).seed for _ in range(64)}) == 64


def test_without_a_seed_one_of_64_bits_is_drawn_and_kept():
    games = [new_game() for _ in range(64)]
    assert len({state.seed for state in games}) == 64
    assert max(state.seed for state in games) >= 2**63
    assert games[0] == new_game(games[0].seed)


def test_given_hands_can_have_an_unguessable_seed_too():
    seeds = {from_hands(["2", "3"], seed=None).seed for _ in range(64)}
    assert len(seeds) == 64
    assert max(seeds) >= 2**63


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        *[(-1, "but this one is too small"), (2**64, "but this one is too large")],
        *[(7.0, "not of type float"), ("7", "not of type str"), (True, "not of type bool")],
    ],
)
def test_a_bad_seed_is_refused_and_not_echoed(seed, cause):
    for start in (new_game, lambda seed: from_hands(["2", "3"], seed=seed)):
        with pytest.raises(InvalidStateError) as caught:
            start(seed)
        assert str(caught.value) == f"seed must be a whole number from 0 to {MAX_SEED:,}, {cause}"


def test_hands_replace_the_players_and_the_deck():
    state = from_hands(["AS 2C", ["KH"], iter(parse_cards("3 4"))], rules=Rules(face_down=1))
    assert state.rules == Rules(players=3, deck="AS 2C KH 3 4", face_down=1)
    assert (piles(state), state.aside) == (["AS 2C", "KH", "3 4"], ())
    assert len(from_hands(["2 " * 128] * 8).rules.deck) == 1024


@pytest.mark.parametrize(
    ("hands", "error", "message"),
    [
        ("AS KH", InvalidStateError, "hands must be a list with a hand per player.* not 'AS KH'"),
        ({"AS", "KH"}, InvalidStateError, "hands must be a list"),
        ({"Ada": "AS", "Ben": "KH"}, InvalidStateError, "hands must be a list"),
        (None, InvalidStateError, "hands must be a list"),
        (["AS"], InvalidStateError, "at least 2 hands, not 1"),
        (itertools.repeat("AS"), InvalidStateError, "^the hands are over the limit of 8 players$"),
        (["2 " * 1024, "3"], InvalidStateError, "^the hands are over the limit of 1,024 cards$"),
        (["AS", " "], InvalidStateError, r"hands\[1\] is empty"),
        (["AS", JOKER], InvalidStateError, r"hands\[1\] must be a string or a sequence .*JOKER"),
        (["AS", b"KH"], InvalidStateError, r"hands\[1\] must be a string or a sequence"),
        (["AS", "KH 1H"], InvalidCardError, r"hands\[1\]: line 1: '1H' is ambiguous"),
    ],
)
def test_bad_hands_are_refused(hands, error, message):
    with pytest.raises(error, match=message):
        from_hands(hands)
