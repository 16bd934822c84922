"""`simulate`, `Summary`, `records` and `odds`."""

import json
import math
import pickle
import statistics
from collections import Counter

import attrs
import numpy as np
import pandas
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from war_engine import (
    MAX_SEED,
    PRESETS,
    Ending,
    InvalidRulesError,
    InvalidStateError,
    Rules,
    dumps,
    finish,
    new_game,
)
from war_engine.simulation import (
    Odds,
    Summary,
    odds,
    record_batches,
    records,
    simulate,
)
from war_engine.testing import rules, seeds, states

from support import after, game, without_the_kernel

pytestmark = pytest.mark.usefixtures("kernel")

LOOPING = PRESETS["codingame"]


def test_a_summary_holds_the_totals_of_its_games():
    summary = simulate(150, rules=LOOPING, first_seed=1000)
    ends = [finish(new_game(seed, rules=LOOPING)) for seed in range(1000, 1150)]
    ended = [end for end in ends if end.outcome.ending is not Ending.CYCLE]
    lengths = [end.rounds for end in ended]
    assert 0 < len(ended) < 150
    assert (summary.rules, summary.first_seed, summary.games) == (LOOPING, 1000, 150)
    assert summary.wins == tuple(sum(end.outcome.winner == s for end in ends) for s in (0, 1))
    assert +Counter(summary.endings) == Counter(end.outcome.ending for end in ends)
    assert list(summary.endings) == ["all_cards", "most_cards", "tie", "cycle", "round_limit"]
    assert (summary.endings.get(Ending.STOPPED), sum(summary.endings.values())) == (None, 150)
    assert list(summary.histogram.items()) == sorted(Counter(lengths).items())
    assert summary.total_rounds == sum(lengths)
    assert summary.total_wars == sum(end.wars for end in ended)
    assert summary.mean_rounds == statistics.mean(lengths)
    assert summary.mean_wars == statistics.mean(end.wars for end in ended)
    assert summary.stderr_rounds == pytest.approx(statistics.stdev(lengths) / len(ended) ** 0.5)
    assert summary.quantile(0.5) == statistics.median_low(lengths)
    assert summary.longest_seed == max(ended, key=lambda end: end.rounds).seed
    assert summary.shortest_seed == min(ended, key=lambda end: end.rounds).seed


@given(rules(), seeds(), st.integers(1, 20), st.integers(1, 20))
def test_a_summary_is_the_same_however_it_was_made(rules, seed, head, tail):
    seed = min(seed, MAX_SEED - head - tail + 1)
    whole = simulate(head + tail, rules=rules, first_seed=seed)
    first = simulate(head, rules=rules, first_seed=seed, workers=1)
    assert first + simulate(tail, rules=rules, first_seed=seed + head, workers=3) == whole
    rows = records(head + tail, rules=rules, first_seed=seed)
    assert Summary.from_records(rows, rules=rules) == whole
    with without_the_kernel():
        assert simulate(head + tail, rules=rules, first_seed=seed) == whole


def test_a_summary_is_a_value():
    summary = simulate(50)
    twin = pickle.loads(pickle.dumps(summary))
    assert (twin, hash(twin)) == (summary, hash(summary))
    assert {type(number) for item in summary.histogram.items() for number in item} == {int}
    with pytest.raises(TypeError):
        summary.histogram[1] = 1


def test_only_neighbours_with_the_same_rules_can_be_joined():
    with pytest.raises(ValueError, match="must start at seed 5, right after the first, not at 6"):
        simulate(5) + simulate(5, first_seed=6)
    with pytest.raises(ValueError, match="different rules"):
        simulate(5) + simulate(5, first_seed=5, rules=LOOPING)
    with pytest.raises(TypeError):
        simulate(5) + 1


def test_a_quantile_is_the_least_length_with_that_share_at_or_below_it():
    summary = attrs.evolve(simulate(1), histogram={30: 90, 10: 7, 20: 3})
    shares = [0, 0.07, 0.071, np.float64(0.1), 0.11, 1]
    assert list(map(summary.quantile, shares)) == [10, 10, 20, 20, 30, 30]
    for share in (-0.1, 50, math.nan):
        with pytest.raises(ValueError, match="share from 0 to 1"):
            summary.quantile(share)


@pytest.mark.parametrize("name", ["standard", "bicycle"])
def test_where_the_rules_shuffle_a_game_that_is_cut_off_counts_with_the_rounds_that_it_lasted(name):
    house = attrs.evolve(PRESETS[name], max_rounds=300)
    rows, summary = records(200, rules=house), simulate(200, rules=house)
    assert summary.histogram == Counter(rows["rounds"].tolist())
    assert (summary.total_wars, summary.quantile(0.9)) == (rows["wars"].sum(), 300)
    assert summary.cut_off == sum(rows["ending"] == "round_limit") > 20
    assert summary.longest_seed == rows["rounds"].argmax()


def test_games_that_never_end_have_no_lengths():
    summary = simulate(5, rules=attrs.evolve(LOOPING, max_rounds=1))
    assert (summary.histogram, summary.longest_seed, summary.total_wars) == ({}, None, 0)
    assert (summary.cut_off, summary.endings["round_limit"]) == (0, 5)
    assert all(map(math.isnan, (summary.mean_rounds, summary.mean_wars, summary.stderr_rounds)))
    with pytest.raises(ValueError, match="no game has a length"):
        summary.quantile(0.5)


@pytest.mark.parametrize("function", [simulate, records, record_batches])
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"games": 0}, ValueError, "games must be a whole number from 1"),
        ({"games": 1e3}, ValueError, "games must be .* not 1000.0"),
        ({"first_seed": -1}, ValueError, "first_seed must be"),
        ({"first_seed": MAX_SEED}, ValueError, "2 games from seed .* pass the last seed"),
        ({"workers": 0}, ValueError, "workers must be"),
        ({"rules": "pagat"}, InvalidRulesError, "rules must be a Rules"),
    ],
)
def test_bad_arguments_are_refused(function, arguments, error, message):
    with pytest.raises(error, match=message):
        function(**{"games": 2} | arguments)


def test_numpy_integers_serve_as_seeds_and_counts():
    seed = records(np.int32(1), first_seed=np.uint64(MAX_SEED))["seed"][0]
    assert new_game(seed).seed == MAX_SEED


def test_records_suit_pandas_and_agree_on_aces():
    frame, summary = pandas.DataFrame(records(3000)), simulate(3000)
    assert list(frame) == ["seed", "winner", "ending", "rounds", "wars", "aces", "rank_sum"]
    assert frame.groupby("aces").size().to_dict() == summary.games_by_aces
    assert frame[frame.winner == 0].groupby("aces").size().to_dict() == summary.wins_by_aces
    assert Summary.from_records(frame, rules=Rules()) == summary
    with pytest.raises(ValueError, match="consecutive seeds"):
        Summary.from_records(frame[frame.aces == 2], rules=Rules())
    with pytest.raises(ValueError, match="ending must be one of all_cards, "):
        Summary.from_records(frame.assign(ending="won"), rules=Rules())


def test_odds_match_a_position_that_can_be_worked_out():
    # One round decides: of the three cards that may come up, one wins, one ties and one loses.
    found = odds(game("2 5 9", "5", winnings="keep", short_war="stalemate"), games=30_000)
    assert [*found.wins, found.no_winner] == pytest.approx([1 / 3] * 3, abs=4 * found.stderr)
    assert found.stderr == pytest.approx(math.sqrt(2 / 9 / 30_000), rel=0.02)


def test_odds_can_keep_the_order_of_the_draw_piles():
    state = game("5S 2S KS", "5H 3H 4H")
    assert odds(state, keep_order=True) == Odds((1, 0), 0, 0)
    assert 0.9 < odds(state).wins[0] < 0.94
    assert odds(new_game(9, rules=LOOPING), keep_order=True) == Odds((0, 0), 1, 0)


def test_odds_that_keep_the_order_still_draw_later_shuffles_afresh():
    state = game("", "5", captured=["2 9", ""], max_rounds=1)
    assert odds(state, keep_order=True).wins == pytest.approx((0.5, 0), abs=0.02)


def test_odds_of_a_finished_game_are_its_result():
    assert odds(finish(game("2", "9"))) == Odds((0, 1), 0, 0)
    assert odds(finish(game("9", "9"))) == Odds((0, 0), 1, 0)


def is_valid(state):
    try:
        return bool(dumps(state))
    except InvalidStateError:
        return False


@pytest.mark.slow
@given(states(), st.randoms(use_true_random=False))
def test_odds_know_nothing_of_the_order_or_the_seed(state, chance):
    def mixed(pile):
        return tuple(chance.sample(pile, len(pile)))

    hands = [attrs.evolve(h, draw=mixed(h.draw), captured=mixed(h.captured)) for h in state.hands]
    other = attrs.evolve(state, hands=tuple(hands), seed=1, generator=2)
    # To stay a valid game, one that lay as at its checkpoint takes the checkpoint along.
    position = [[card.rank for card in hand.draw] for hand in state.hands]
    if json.loads(dumps(state))["checkpoint"] == position:
        checkpoint = tuple(bytes(card.rank for card in hand.draw) for hand in hands)
        other = attrs.evolve(other, checkpoint=checkpoint)
    assume(is_valid(other))  # The new order may by chance be the checkpoint's, which is a loop.
    assert odds(other, games=30) == odds(state, games=30)


def test_odds_take_a_seed_and_refuse_bad_arguments():
    state = after(5, new_game(7))
    assert odds(state, seed=1) == odds(state, seed=1) != odds(state, seed=2)
    with pytest.raises(ValueError, match="games must be"):
        odds(state, games=0)


def test_each_seat_has_its_share_of_all_games_and_a_standard_error():
    summary = attrs.evolve(simulate(100, rules=Rules(players=3)), wins=(50, 10, 0))
    assert summary.win_shares == (0.5, 0.1, 0.0)
    assert summary.stderr_wins == pytest.approx((0.05, 0.03, 0.0))
