"""Saves: a whole game as JSON text, and back."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from war_engine._checks import MAX_CARDS, MAX_SEED, check_choice, check_number, check_size, quote
from war_engine._errors import InvalidCardError, InvalidRulesError, InvalidStateError
from war_engine._formats.audit import audit
from war_engine._formats.encode import encode
from war_engine._model.cards import JOKER_RANK, Card
from war_engine._model.rules import Rules
from war_engine._model.state import Ending, GameState, Hand, Outcome, Position, check_state

T = TypeVar("T")
Reader = Callable[[Any, str], T]  # Takes a JSON value, and its path for error messages.

FORMAT = 1
_MAX_NESTING = 20
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')


def dumps(state: GameState) -> str:
    """Save a game, at any step, as JSON text. A save is **secret**: it holds the deal."""
    check_state(state)
    checkpoint = state._checkpoint
    return json.dumps(
        {
            "format": FORMAT,
            "rules": encode(state.rules),
            "seed": str(state.seed),  # JavaScript would round a 64-bit number.
            "hands": encode(state.hands),
            "aside": encode(state.aside),
            "at_war": state.at_war,
            "depth": state.depth,
            "rounds": state.rounds,
            "wars": state.wars,
            "outcome": encode(state.outcome),
            "generator": str(state._generator),
            "checkpoint": checkpoint and [list(pile) for pile in checkpoint],
        },
        separators=(",", ":"),
    )


def loads(text: str | bytes) -> GameState:
    """Open a save. Whatever is wrong with it raises `InvalidStateError`, saying where and why.

    >>> from war_engine import new_game
    >>> loads(dumps(new_game(7))) == new_game(7)
    True
    """
    data = _parse(text)
    if not isinstance(data, dict) or "format" not in data:
        raise InvalidStateError('this is not a save: it is no JSON object with a "format"')
    if (found := _count(data.pop("format"), "save.format")) != FORMAT:
        raise InvalidStateError(
            f"save.format is {found}, but this release reads format {FORMAT}"
            + ("; a later format needs a newer war-engine" if found > FORMAT else "")
        )
    fields = _object(
        data,
        "save",
        rules=_rules,
        seed=_word,
        hands=_list_of(_hand),
        aside=_pile,
        at_war=_list_of(_count),
        depth=_count,
        rounds=_count,
        wars=_count,
        outcome=_optional(_outcome),
        generator=_word,
        checkpoint=_optional(_position),
    )
    state = GameState(**fields)
    audit(state, "save")
    return state


def _parse(text: object) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise InvalidStateError(f"a save is str or bytes, not {quote(type(text).__name__)}")
    check_size(text, "the save", InvalidStateError)
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        text = text.strip().strip("\ufeff").strip()
        _check_nesting(text)
        return json.loads(text, object_pairs_hook=_unique_keys, parse_float=_number)
    except ValueError as error:
        raise InvalidStateError(f"the save is cut short or damaged: {error}") from None


def _check_nesting(text: str) -> None:
    # The JSON parser recurses, so a deep enough text could overflow the stack.
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _MAX_NESTING:
            raise ValueError(f"it is nested too deeply at character {token.start()}")


def _number(text: str) -> float:
    # Languages whose numbers are all floats write 3 back as 3.0.
    number = float(text)
    return int(number) if number.is_integer() else number


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the key {quote(key)} appears twice")
        data[key] = value
    return data


def _object(data: object, path: str, /, **readers: Reader[Any]) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise InvalidStateError(f"{path} must be an object, not {quote(data)}")
    if missing := readers.keys() - data.keys():
        raise InvalidStateError(f"{path}.{min(missing)} is missing")
    if unknown := data.keys() - readers.keys():
        raise InvalidStateError(f"{path} has the unknown key {quote(min(unknown))}")
    return {key: read(data[key], f"{path}.{key}") for key, read in readers.items()}


def _list_of(read: Reader[T]) -> Reader[tuple[T, ...]]:
    def read_list(data: object, path: str) -> tuple[T, ...]:
        if not isinstance(data, list):
            raise InvalidStateError(f"{path} must be a list, not {quote(data)}")
        if len(data) > MAX_CARDS:
            raise InvalidStateError(f"{path} is over the limit of 1,024 items")
        return tuple(read(item, f"{path}[{index}]") for index, item in enumerate(data))

    return read_list


def _optional(read: Reader[T]) -> Reader[T | None]:
    return lambda data, path: None if data is None else read(data, path)


def _anything(data: object, path: str) -> object:
    return data


def _count(data: object, path: str) -> int:
    return check_number(data, path, 0, 2**53 - 1, InvalidStateError)


def _rank(data: object, path: str) -> int:
    return check_number(data, path, 0, JOKER_RANK, InvalidStateError)


def _word(data: object, path: str) -> int:
    if isinstance(data, str) and re.fullmatch("[0-9]{1,20}", data) and int(data) <= MAX_SEED:
        return int(data)
    # The value is a secret, and errors end up in logs and replies.
    raise InvalidStateError(f"{path} must be a string of digits, from 0 to {MAX_SEED}")


def _card(data: Any, path: str) -> Card:
    try:
        return Card.parse(data)
    except InvalidCardError as error:
        raise InvalidStateError(f"{path}: {error}") from None


_pile = _list_of(_card)


def _position(data: object, path: str) -> Position:
    return tuple(map(bytes, _list_of(_list_of(_rank))(data, path)))


def _hand(data: object, path: str) -> Hand:
    return Hand(
        **_object(data, path, draw=_pile, captured=_pile, played=_pile, face_up=_list_of(_count))
    )


def _rules(data: object, path: str) -> Rules:
    readers = dict.fromkeys(attrs.fields_dict(Rules), _anything) | {"deck": _pile}
    try:
        return Rules(**_object(data, path, **readers))
    except InvalidRulesError as error:
        raise InvalidStateError(f"{path}: {error}") from None


def _ending(data: object, path: str) -> Ending:
    return check_choice(data, path, Ending, InvalidStateError)


def _outcome(data: object, path: str) -> Outcome:
    number = _optional(_count)
    fields = _object(data, path, ending=_ending, winner=number, period=number, has_winner=_anything)
    if fields.pop("has_winner") is not (fields["winner"] is not None):
        raise InvalidStateError(f"{path}.has_winner must say whether there is a winner")
    return Outcome(**fields)
