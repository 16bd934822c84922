"""Views and events: enough to animate a game, and nothing that is secret."""

import json
import re

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from war_engine import (
    Captured,
    Card,
    Eliminated,
    Hand,
    Rank,
    Revealed,
    Rules,
    SeatView,
    View,
    WarDeclared,
    dumps,
    from_hands,
    new_game,
    play,
    step,
    to_json,
    view,
)
from war_engine.testing import new_games, states

from support import after, game, schema, validator


def test_changing_the_json_of_rules_changes_no_later_json():
    house = Rules(upset="6,A")
    data, before = to_json(house), json.dumps(to_json(house))
    data["deck"].clear(), data["upset"].clear(), data.clear()
    assert json.dumps(to_json(house)) == before


def test_a_view_in_mid_war():
    state = after(3, game("9 5 2 7 4", "3 5 6 7 8 8", face_down=1))
    played = (Card(5), None, Card(7))
    assert view(state) == View(
        seats=(SeatView(1, 2, 3, played), SeatView(2, 0, 2, played)),
        at_war=(0, 1),
        depth=2,
        rounds=2,
        wars=1,
        leader=0,
        outcome=None,
    )


@given(states(), st.randoms(use_true_random=False))
def test_reordering_the_unseen_cards_changes_no_view_and_no_repr(state, chance):
    unseen = [*state.aside]
    for hand in state.hands:
        unseen += hand.draw + hand.captured
        unseen += [card for i, card in enumerate(hand.played) if i not in hand.face_up]
    chance.shuffle(unseen)

    def redeal(pile, shown=()):
        return tuple(card if i in shown else unseen.pop() for i, card in enumerate(pile))

    hands = tuple(
        Hand(redeal(h.draw), redeal(h.captured), redeal(h.played, h.face_up), h.face_up)
        for h in state.hands
    )
    other = attrs.evolve(state, hands=hands, aside=redeal(state.aside), seed=1, generator=2)
    assert view(other) == view(state)
    assert (repr(other), repr(other.hands)) == (repr(state), repr(state.hands))


@given(new_games(), st.integers(10**15, 2**64 - 1))
def test_nothing_public_holds_the_seed_or_a_hidden_card(start, seed):
    # With a suit on every card, no card can be mistaken for a count.
    hands = [
        [Card(2 + card.rank % 13, card.suit or "clubs") for card in h.draw] for h in start.hands
    ]
    start = from_hands(hands, seed=seed, rules=start.rules)
    for state, events in play(start):
        public = f"{state!r} {view(state)!r} {events!r} {to_json(view(state))} {to_json(events)}"
        assert not re.search("[0-9]{10}", public)
        shown = {str(hand.played[i]) for hand in state.hands for i in hand.face_up}
        for event in events:
            if isinstance(event, Captured):
                shown |= {str(card) for stack in event.stacks for card in stack}
        if any(isinstance(event, WarDeclared) and event.discarded for event in events):
            shown |= {str(event.card) for event in events if isinstance(event, Revealed)}
        assert set(re.findall("'([0-9JQKA]+[CDHS])'", public)) == shown


def test_the_pickup_order_stays_hidden():
    def events(seed):
        return step(game("9 1", "2 1", "3 1", pickup="random", seed=seed)).events

    assert all(events(seed) == events(0) for seed in range(20))


def test_to_json_refuses_whatever_holds_the_deal():
    state = new_game(7)
    for secret in (state, step(state), state.hands[0], state.hands, [state], state.hands[0].draw):
        with pytest.raises(TypeError, match=r"send to_json\(view\(state\)\)"):
            to_json(secret)


def test_the_json_keys_are_the_attribute_names():
    state, events = step(game("5S", "5H 2H 3H 4H 6H"))
    outcome = {"ending": "all_cards", "winner": 1, "period": None, "has_winner": True}
    assert to_json(state.outcome) == outcome
    assert to_json(events[0]) == {"type": "revealed", "seat": 0, "card": "5S"}
    assert to_json(events[2:]) == [
        {
            "type": "war_declared",
            "tied": [0, 1],
            "fighters": [],
            "depth": 1,
            "reason": "best",
            "discarded": False,
        },
        {
            "type": "captured",
            "seat": 1,
            "stacks": [["5S"], ["5H"]],
            "pile": "captured",
            "reason": "unopposed",
        },
        {"type": "eliminated", "seat": 0, "resigned": False},
        {"type": "game_over", "outcome": outcome},
    ]


def test_a_seat_may_be_any_kind_of_integer():
    assert json.dumps(to_json(Eliminated(Rank.TWO))["seat"]) == "2"


def test_the_schemas_refuse_what_does_not_belong():
    state, events = step(new_game(7))
    assert not validator("view").is_valid(to_json(view(state)) | {"seed": "7"})
    assert not validator("save").is_valid(json.loads(dumps(state)) | {"seed": 7})
    assert not validator("events").is_valid([to_json(events[0]) | {"card": "1S"}])
    assert not validator("events").is_valid([to_json(events[0]) | {"type": "captured"}])


def test_what_the_schemas_share_is_the_same_in_each():
    shared = {}
    for name in ("save", "live", "snapshot", "view", "events", "rules"):
        for key, definition in validator(name).schema["$defs"].items():
            assert shared.setdefault(key, definition) == definition
    assert shared["rules"].items() <= schema("rules").items()


@pytest.mark.parametrize(("seats", "fits"), [(1, False), (2, True), (8, True), (9, False)])
def test_the_schema_of_a_view_takes_two_to_eight_seats(seats, fits):
    data = to_json(view(new_game(7)))
    assert validator("view").is_valid(data | {"seats": data["seats"][:1] * seats}) == fits


def test_the_work_of_a_view_grows_in_step_with_the_length_of_a_war():
    comparisons = []

    class Counted(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            comparisons.append(other)
            return int(self) == other

    state = after(499, game("9 " * 500, "9 " * 500, face_down=0))
    hands = [attrs.evolve(hand, face_up=tuple(map(Counted, hand.face_up))) for hand in state.hands]
    assert view(attrs.evolve(state, hands=tuple(hands))) == view(state)
    assert len(comparisons) <= 1000
