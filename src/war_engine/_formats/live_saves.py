"""Live saves: the save of a state, with one more key for what only the table knows."""

from typing import Any, NamedTuple

from war_engine._errors import InvalidStateError
from war_engine._formats import readers as read
from war_engine._formats.decode import check_last, read_showdown
from war_engine._formats.encode import encode
from war_engine._formats.saves import open_save, parse_save, write_save
from war_engine._model.state import GameState
from war_engine._model.view import Showdown

FORMAT = 2


class LivePart(NamedTuple):
    """The key `live`, but for its format."""

    battle: int
    first_battle: int = 1  # The first since the last restart.
    flipped: tuple[int, ...] = ()
    leaving: tuple[int, ...] = ()
    last: Showdown | None = None


def fresh(state: GameState) -> LivePart:
    """Return that part for a table at which nothing has happened yet."""
    return LivePart(battle=state.rounds + state.wars + 1)


def write_live_save(state: GameState, part: LivePart) -> str:
    """Return a live save, or a plain one if that says it all."""
    if part == fresh(state):
        return write_save(state)
    live = {"format": FORMAT, **part._asdict()}
    live["last"] = encode(part.last)
    return write_save(state, live=live)


def open_live_save(text: str | bytes) -> tuple[GameState, LivePart]:
    """Read a live save or a plain one. Whether its flips fit the game is left to the table."""
    data = parse_save(text)
    given = read.read_at("save.live", _read_part, data.pop("live")) if "live" in data else {}
    state = open_save(data)
    usual = fresh(state)
    part = usual._replace(**given)
    check_last(part.last, state.rules.players, "save.live.last")
    # Until its first restart, a table counts battles as its game does. After one, it cannot have
    # seen more battles than the game has had.
    is_renumbered = part.first_battle == 1 and part.battle != usual.battle
    battles_since_restart = part.battle - part.first_battle
    if is_renumbered or not 0 <= battles_since_restart < usual.battle:
        raise InvalidStateError("save.live.battle and first_battle do not fit the game's count")
    return state, part


def _read_part(data: object) -> dict[str, Any]:
    found = _format(data)  # First, since a later format may have other keys.
    if found not in _READERS:
        raise read.unknown_format(found, FORMAT)
    return _READERS[found](data)


def _keys(**readers: read.Reader[Any]) -> read.Reader[dict[str, Any]]:
    readers |= {"format": read.anything, "flipped": read.seats, "leaving": read.seats}
    return read.object_of(lambda format, **others: others, readers)


_format: read.Reader[int] = read.object_of(
    lambda format: format, {"format": read.count}, if_unknown=None
)
_battle = read.number(1, 10**13)  # So that JavaScript does not round the version.
_READERS = {
    1: _keys(),
    2: _keys(battle=_battle, first_battle=_battle, last=read.optional(read_showdown)),
}
