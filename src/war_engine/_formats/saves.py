"""Saves: a whole game as JSON text, and back."""

import json
import re
from functools import lru_cache
from typing import Any

from war_engine._checks import MAX_SEED, check_size, quote
from war_engine._errors import InvalidStateError
from war_engine._formats import readers as read
from war_engine._formats.encode import encode
from war_engine._model.cards import JOKER_RANK, spell
from war_engine._model.rules import Rules
from war_engine._model.state import GameState, Hand, vouch_for
from war_engine._play.audit import audit, check_valid

FORMAT = 2
# More than any save has. The JSON parser recurses, and under Pyodide an overflow is fatal.
_MAX_BRACKETS = 200
_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def dumps(state: GameState) -> str:
    """Save a game, at any step, as a string of JSON. A save is **secret**: it holds the deal.

    Whatever it returns opens with `loads`. A state that was edited into no valid game raises
    `InvalidStateError`.
    """
    return write_save(state)


def write_save(state: GameState, **more: object) -> str:
    """Return the save of a state, with any more keys at its end."""
    check_valid(state)
    checkpoint = state._checkpoint
    return _COMPACT.encode(
        {
            "format": FORMAT,
            "rules": encode(state.rules),
            "seed": str(state.seed),  # JavaScript would round a 64-bit number.
            "hands": [
                {
                    "draw": spell(hand.draw),
                    "captured": spell(hand.captured),
                    "played": spell(hand.played),
                    "face_up": hand.face_up,
                }
                for hand in state.hands
            ],
            "aside": spell(state.aside),
            "at_war": state.at_war,
            "depth": state.depth,
            "rounds": state.rounds,
            "wars": state.wars,
            "outcome": encode(state.outcome),
            "generator": str(state._generator),
            "checkpoint": None if checkpoint is None else [list(pile) for pile in checkpoint],
            "resigned": state.resigned,
            "need": state.need,
            **more,
        }
    )


def loads(text: str | bytes) -> GameState:
    """Open a save. Whatever is wrong with it raises `InvalidStateError`, saying where and why.

    >>> from war_engine import new_game
    >>> loads(dumps(new_game(7))) == new_game(7)
    True
    """
    data = parse_save(text)
    if "live" in data:
        raise InvalidStateError("this is a live save: open it with war_engine.live.LiveGame.loads")
    return open_save(data)


def parse_save(text: str | bytes) -> dict[str, Any]:
    """Return the JSON object of a save, plain or live."""
    if not isinstance(text, str | bytes | bytearray):
        raise InvalidStateError(f"a save is str or bytes, not {quote(type(text).__name__)}")
    check_size(text, "the save", InvalidStateError)
    brackets = ("[", "{") if isinstance(text, str) else (b"[", b"{")
    if sum(map(text.count, brackets)) > _MAX_BRACKETS:  # type: ignore[arg-type]
        raise InvalidStateError(
            f"this is not a save: with over {_MAX_BRACKETS} brackets, it may be nested too deeply"
        )
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except ValueError as error:
        raise InvalidStateError(f"the save is cut short or damaged: {error}") from None
    if not isinstance(data, dict) or "format" not in data:
        raise InvalidStateError('this is not a save: it is no JSON object with a "format"')
    return data


def open_save(data: dict[str, Any]) -> GameState:
    """Return the state in the JSON object of a plain save."""
    found = read.read_at("save.format", read.count, data.pop("format"))
    if found not in (1, FORMAT):
        raise read.unknown_format(found, FORMAT, "save")
    state = read.read_at("save", _state, data)
    read.read_at("save", audit, state)
    vouch_for(state, True)
    return state


def _digits(data: object) -> int:
    if isinstance(data, str) and re.fullmatch("[0-9]{1,20}", data) and int(data) <= MAX_SEED:
        return int(data)
    # The value is a secret, and errors end up in logs and replies.
    raise InvalidStateError(f" must be a string of digits, from 0 to {MAX_SEED}")


def _rules(data: object) -> Rules:
    return _rules_from(_COMPACT.encode(data))


@lru_cache(maxsize=32)  # A host opens the same few rules again and again.
def _rules_from(text: str) -> Rules:
    read_rules = read.rules(if_unknown="; a later option needs a newer war-engine")
    return read_rules(json.loads(text))


_counts = read.list_of(read.count)
_ranks = read.list_of(read.number(0, JOKER_RANK))
_hand = read.object_of(
    Hand, {"draw": read.pile, "captured": read.pile, "played": read.pile, "face_up": _counts}
)
_state = read.object_of(
    GameState,
    {
        "rules": _rules,
        "seed": _digits,
        "hands": read.list_of(_hand),
        "aside": read.pile,
        "at_war": _counts,
        "depth": read.count,
        "rounds": read.count,
        "wars": read.count,
        "outcome": read.optional(read.outcome(read.count, if_unknown="")),
        "generator": _digits,
        "checkpoint": read.optional(read.list_of(lambda data: bytes(_ranks(data)))),
        "resigned": _counts,
        "need": read.optional(read.count),
    },
    may_lack=("resigned", "need"),
)
