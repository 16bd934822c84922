"""What the requests of one app share, and who may do what."""

import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from war_engine import Event, GameOverError
from war_engine.live import MoveError
from war_engine.server._game import Game
from war_engine.server._messages import ConflictError, Moved, fields_of
from war_engine.server._news import News
from war_engine.server._storage import Storage

Events = tuple[Event, ...]


class Host:
    """One app's games and streams."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.news = News()
        self.drawing = ThreadPoolExecutor(1)  # For QR codes, which would hold up the event loop.

    async def make(self, game: str, move: Callable[[Game], Events]) -> Moved:
        """Make a move and commit it, and only then tell everyone."""

        def attempt(stored: Game) -> Events:
            try:
                return move(stored)
            except MoveError as error:
                raise ConflictError(str(error), error.code, stored) from None
            except GameOverError:
                raise ConflictError("the game is over", "game_over", stored) from None

        stored, events = await self.storage.change(game, attempt)
        moved = Moved(**fields_of(stored), events=events)
        self.news.tell(game, moved.model_dump_json(exclude={"events"}))
        return moved


def host_of(request: Request) -> Host:
    """Return the host of the app that a request came to."""
    host: Host = request.app.state.host
    return host


async def _key_of(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    # The page has a header of its own, since a proxy that asks for a password needs the usual one.
    if key := request.headers.get("X-War-Key"):
        return key
    if bearer is None:
        raise HTTPException(401, "this needs a key", {"WWW-Authenticate": "Bearer"})
    return bearer.credentials


Key = Annotated[str, Depends(_key_of)]


def seat_of(key: str, game: Game) -> int | None:
    """Return the seat that a key is for, or None for the host's. Refuse any other key."""
    if secrets.compare_digest(key.encode(), game.host_key.encode()):
        return None
    for seat in game.seats:
        if secrets.compare_digest(key.encode(), game.seat_key(seat).encode()):
            return seat
    raise HTTPException(403, "this key is not one of this game's")


def check_is_host(key: str, game: Game) -> None:
    """Refuse any key but the host's."""
    if seat_of(key, game) is not None:
        raise HTTPException(403, "this key is for one seat, and only the host may do that")


def check_may_move_for(seat: int, key: str, game: Game) -> None:
    """Refuse any key but that seat's or the host's, and a seat that does not exist."""
    if seat_of(key, game) not in (None, seat):
        raise HTTPException(403, "this key is for one seat, and cannot move for another")
    if seat not in game.seats:
        raise HTTPException(400, f"seat must be a whole number from 0 to {game.seats[-1]}")
