"""Small readers that turn parsed JSON into values, and combine into larger ones.

A reader's error begins where its path would end, as in " must be a list". Each container adds its
own step to the front on the way out, so no path is built unless something is wrong.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from war_engine._checks import MAX_CARDS, MAX_PLAYERS, check_number, quote
from war_engine._errors import InvalidCardError, InvalidRulesError, InvalidStateError
from war_engine._formats.forms import rules_from_json, whole
from war_engine._model.cards import BY_SPELLING, Card, Pile
from war_engine._model.options import OPTIONS
from war_engine._model.rules import Rules
from war_engine._model.state import Ending, Outcome

T = TypeVar("T")
Reader = Callable[[Any], T]


def read_at(path: str, read: Reader[T], data: Any) -> T:
    """Read data whose errors are to begin with `path`."""
    try:
        return read(data)
    except InvalidStateError as error:
        raise InvalidStateError(f"{path}{error}") from None


def object_of(
    make: Callable[..., T],
    readers: Mapping[str, Reader[Any]],
    *,
    may_lack: tuple[str, ...] = (),
    if_unknown: str | None = "",
) -> Reader[T]:
    """Return a reader that calls `make` with an object's keys.

    An unknown key is refused, and `if_unknown` ends that message. With `None` it is passed over.
    """
    required = readers.keys() - may_lack

    def read_object(data: object) -> T:
        if not isinstance(data, dict):
            raise InvalidStateError(f" must be an object, not {quote(data)}")
        if data.keys() != readers.keys():
            if missing := required - data.keys():
                raise InvalidStateError(f".{min(missing)} is missing")
            if if_unknown is not None and (unknown := data.keys() - readers.keys()):
                raise InvalidStateError(f" has the unknown key {quote(min(unknown))}{if_unknown}")
        fields = {}
        try:
            for key, read in readers.items():
                if key in data:
                    fields[key] = read(data[key])
        except InvalidStateError as error:
            raise InvalidStateError(f".{key}{error}") from None
        return make(**fields)

    return read_object


def list_of(read: Reader[T], limit: int | None = MAX_CARDS) -> Reader[tuple[T, ...]]:
    """Return a reader of lists."""

    def read_list(data: object) -> tuple[T, ...]:
        if not isinstance(data, list):
            raise InvalidStateError(f" must be a list, not {quote(data)}")
        if limit and len(data) > limit:
            raise InvalidStateError(f" is over the limit of {limit:,} items")
        items: list[T] = []
        try:
            for item in data:
                items.append(read(item))
        except InvalidStateError as error:
            raise InvalidStateError(f"[{len(items)}]{error}") from None
        return tuple(items)

    return read_list


def optional(read: Reader[T]) -> Reader[T | None]:
    """Return a reader that also takes null."""
    return lambda data: None if data is None else read(data)


def number(low: int, high: int) -> Reader[int]:
    """Return a reader of whole numbers in a range."""

    def read_number(data: object) -> int:
        if type(data) is int and low <= data <= high:
            return data
        return check_number(whole(data), "", low, high, InvalidStateError)

    return read_number


MAX_COUNT = 2**53 - 1  # JavaScript would round a larger number.
count, ordinal = number(0, MAX_COUNT), number(1, MAX_COUNT)
seat = number(0, MAX_PLAYERS - 1)
_seat_list = list_of(seat)


def seats(data: object) -> tuple[int, ...]:
    """Read a list of different seats."""
    found = _seat_list(data)
    if len({*found}) < len(found):
        raise InvalidStateError(" must not name a seat twice")
    return found


def one_of(*choices: str) -> Reader[str]:
    """Return a reader of one of these strings."""

    def read_choice(data: object) -> str:
        if isinstance(data, str) and data in choices:
            return data
        raise InvalidStateError(f" must be one of {', '.join(choices)}; not {quote(data)}")

    return read_choice


def anything(data: object) -> object:
    """Leave the checking to whatever is made of the data."""
    return data


def card(data: Any) -> Card:
    """Read a card in any spelling."""
    if isinstance(data, str) and data in BY_SPELLING:  # As we write it, which is quicker.
        return BY_SPELLING[data]
    try:
        return Card.parse(data)
    except InvalidCardError as error:
        raise InvalidStateError(f": {error}") from None


def pile(data: Any) -> Pile:
    """Read a list of cards, quickly if they are spelt as we spell them."""
    if type(data) is list and len(data) <= MAX_CARDS:
        try:
            return tuple([BY_SPELLING[spelling] for spelling in data])
        except (KeyError, TypeError):
            pass
    return list_of(card)(data)


def _outcome(has_winner: object, **fields: Any) -> Outcome:
    if has_winner is not (fields["winner"] is not None):
        raise InvalidStateError(".has_winner must say whether there is a winner")
    return Outcome(**fields)


def outcome(winner: Reader[int], if_unknown: str | None) -> Reader[Outcome]:
    """Return a reader of outcomes."""
    readers: dict[str, Reader[Any]] = {
        "ending": one_of(*Ending),
        "winner": optional(winner),
        "period": optional(ordinal),
        "has_winner": anything,
    }
    return object_of(_outcome, readers, if_unknown=if_unknown)


def _rules(**options: Any) -> Rules:
    try:
        return rules_from_json(options)
    except InvalidRulesError as error:
        raise InvalidStateError(f": {error}") from None


def rules(if_unknown: str | None) -> Reader[Rules]:
    """Return a reader of rules that are part of something larger."""
    readers = dict.fromkeys(OPTIONS, anything)
    return object_of(_rules, readers, may_lack=tuple(OPTIONS), if_unknown=if_unknown)


def unknown_format(found: int, newest: int, path: str = "") -> InvalidStateError:
    """Return the error for a format that this release does not read."""
    newer = "; a later format needs a newer war-engine" if found > newest else ""
    return InvalidStateError(
        f"{path}.format is {found}, but this release reads formats 1 to {newest}{newer}"
    )
