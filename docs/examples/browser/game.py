"""The page's Python half. It keeps nothing: the page holds the save and sends it back."""

import json
from collections.abc import Callable
from typing import Any

import attrs

import war_engine as war
from war_engine.simulation import odds

Frame = dict[str, Any]  # All that the page shows of one moment.


def handle(request: str) -> str:
    """Answer the page. Only JSON text crosses over, since `None` and `null` do not map."""
    name, *arguments = json.loads(request)
    try:
        return json.dumps({"value": CALLS[name](*arguments)})
    except (ValueError, war.WarError) as error:
        return json.dumps({"error": str(error)})


def _frame(state: war.GameState) -> Frame:
    return {
        "save": war.dumps(state),
        "rules": war.explain(state.rules),
        "onePass": state.rules.winnings is war.Winnings.KEEP,
        "aside": len(state.aside),
        "view": war.to_json(war.view(state)),
        "events": [],
        "result": state.outcome and war.describe(war.GameOver(state.outcome)),
    }


def _battle(before: war.GameState) -> Frame:
    """Play a battle, and add the table as it lies before anyone takes it."""
    state, events = war.step(before)
    rules, table = state.rules, war.view(before)
    for event in events:
        if isinstance(event, war.Captured):
            break
        table = war.apply(table, event, rules)
    told = [war.to_json(event) | {"text": war.describe(event)} for event in events]
    _, on_battles, _, on_short_wars, *_ = war.explain(rules)
    if any(isinstance(event, war.Captured) and event.reason == "upset" for event in events):
        told.append({"text": on_battles.split(". ")[-1]})
    if state.outcome and any(seat.played and seat.total for seat in war.view(state).seats):
        told.append({"text": on_short_wars})  # A war ended the game with cards still in hand.
    scored = rules.contest is not war.Contest.CARD
    return _frame(state) | {
        "before": war.dumps(before),
        "table": war.to_json(table),
        "scores": [rules.score(*s.played) if scored and s.played else None for s in table.seats],
        "events": told,
    }


def _finish(save: str) -> Frame:
    before = war.loads(save)
    end = war.finish(before)
    if end.outcome and end.outcome.ending in ("cycle", "round_limit"):
        return _frame(end)
    for state, _ in war.play(before):  # Once more, slowly, to tell the battle that decides it.
        before = before if state.outcome else state
    return _battle(before)


def _number(text: str, name: str) -> int:
    if not (text.isdecimal() and len(text) < 30):
        raise ValueError(f"{name} must be a whole number, not {text[:30]!r}")
    return int(text)


def _start(seed: str | None, preset: str, players: str) -> Frame:
    if preset not in war.PRESETS:
        raise ValueError(f"there are no rules called {preset[:30]!r}")
    rules = attrs.evolve(war.PRESETS[preset], players=_number(players, "players"))
    state = war.new_game(None if seed is None else _number(seed, "seed"), rules=rules)
    return _frame(state) | {"link": f"?seed={state.seed}&rules={preset}&players={rules.players}"}


def _odds(save: str, games: int, seed: int) -> list[float]:
    chances = odds(war.loads(save), games=games, seed=seed)
    return [*chances.wins, chances.no_winner]


CALLS: dict[str, Callable[..., object]] = {
    "choices": lambda: {"rules": [*war.PRESETS], "players": [*range(2, war.MAX_PLAYERS + 1)]},
    "start": _start,
    "resume": lambda save: _frame(war.loads(save)),
    "step": lambda save: _battle(war.loads(save)),
    "finish": _finish,
    "odds": _odds,
}
