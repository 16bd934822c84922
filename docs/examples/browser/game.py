"""The page's Python half. It keeps nothing: the page holds the save and sends it back."""

import json
from collections.abc import Callable
from typing import Any

import attrs

import war_engine as war
from war_engine.simulation import odds


def handle(request: str) -> str:
    """Answer the page. Only JSON text crosses over, since `None` and `null` do not map."""
    name, *arguments = json.loads(request)
    try:
        return json.dumps({"value": CALLS[name](*arguments)})
    except ValueError as error:
        return json.dumps({"error": str(error)})


def _frame(state: war.GameState, events: tuple[war.Event, ...] = ()) -> dict[str, Any]:
    return {
        "save": war.dumps(state),
        "seed": str(state.seed),
        "rules": war.explain(state.rules),
        "view": war.to_json(war.view(state)),
        "events": [war.to_json(event) | {"text": war.describe(event)} for event in events],
        "result": state.outcome and war.describe(war.GameOver(state.outcome)),
    }


def _number(text: str, name: str) -> int:
    if not (text.isdecimal() and len(text) < 30):
        raise ValueError(f"{name} must be a whole number, not {text[:30]!r}")
    return int(text)


def _start(seed: str | None, preset: str, players: str) -> dict[str, Any]:
    if preset not in war.PRESETS:
        raise ValueError(f"there are no rules called {preset[:30]!r}")
    rules = attrs.evolve(war.PRESETS[preset], players=_number(players, "players"))
    return _frame(war.new_game(None if seed is None else _number(seed, "seed"), rules=rules))


CALLS: dict[str, Callable[..., object]] = {
    "choices": lambda: {"rules": [*war.PRESETS], "players": [*range(2, war.MAX_PLAYERS + 1)]},
    "start": _start,
    "resume": lambda save: _frame(war.loads(save)),
    "step": lambda save: _frame(*war.step(war.loads(save))),
    "finish": lambda save: _frame(war.finish(war.loads(save))),
    "odds": lambda save, games, seed: odds(war.loads(save), games=games, seed=seed).wins,
}
