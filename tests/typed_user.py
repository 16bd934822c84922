"""A user's program for mypy --strict, which also fails if an error marked below goes away."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, assert_never, assert_type

import attrs

import war_engine as war
from war_engine.simulation import Summary, odds, simulate


def exact_types() -> None:
    rules = war.Rules(players=3, short_war="forfeit", pickup=war.Pickup.RANDOM, deck=["AS", "2"])
    assert_type(rules.short_war, war.ShortWar)
    assert_type(rules.deck, tuple[war.Card, ...])
    assert_type(attrs.evolve(war.PRESETS["pagat"], winnings="keep", upset=(6, 14)), war.Rules)
    state, events = war.step(war.new_game(7, rules=rules))
    assert_type(state.outcome, war.Outcome | None)
    assert_type(events, tuple[war.Event, ...])
    assert_type(war.play(state), Iterator[war.Transition])
    assert_type(war.view(state).seats[0].played, tuple[war.Card | None, ...])
    assert_type(war.to_json(war.view(state)), dict[str, Any])
    assert_type(war.to_json(events), list[dict[str, Any]])
    assert_type(simulate(5) + simulate(5, first_seed=5), Summary)
    assert_type(simulate(5).endings, Mapping[war.Ending, int])
    assert_type(odds(state).wins, tuple[float, ...])


def mistakes(state: war.GameState) -> None:
    war.Rules(short_war="forfiet")  # type: ignore[arg-type]
    war.Rules(players=2.5)  # type: ignore[arg-type]
    attrs.evolve(state.rules, winnings="kept")  # type: ignore[arg-type]
    war.step(war.step(state))  # type: ignore[arg-type]
    war.to_json(state)  # type: ignore[call-overload]
    state.rounds = 0  # type: ignore[misc]


def every_event(event: war.Event) -> None:
    match event:
        case war.Reshuffled() | war.PlacedFaceDown() | war.Forfeited() | war.Eliminated():
            assert_type(event.seat, int)
        case war.Revealed(_, card):
            assert_type(card, war.Card)
        case war.Captured(pile=pile):
            assert_type(pile, Literal["draw", "captured"])
        case war.WarDeclared() | war.GameOver():
            pass
        case _:
            assert_never(event)


def a_missed_event(event: war.Event) -> None:
    if not isinstance(event, war.GameOver):
        assert_never(event)  # type: ignore[arg-type]
