"""War over HTTP. Saves stay in SQLite; clients get snapshots and events, and nothing else."""

import argparse
import asyncio
import json
import secrets
import socket
import sqlite3
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any, TypeVar

import attrs
import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import war_engine as war
from war_engine.live import LiveGame, LiveTransition, MoveError
from war_engine.pydantic import Event, Rules, Snapshot, View

T = TypeVar("T")

MAX_BODY = 10_000


class Shown(BaseModel):
    """A snapshot of the table. A client keeps the one with the highest version."""

    rules: Rules
    view: View
    battle: int
    to_flip: tuple[int, ...]
    leaving: tuple[int, ...]
    version: int


class Dealt(Shown):
    """A new game. Whoever knows its id can move in it."""

    id: str


class Stepped(Shown):
    """What a move revealed, and the table after it."""

    events: tuple[Event, ...]


class Refusal(BaseModel):
    """Why a request was refused."""

    error: str


class Conflict(Refusal):
    """Why a move does not fit the table, and the table as it is."""

    code: str
    snapshot: Snapshot


class OutOfTurnError(Exception):
    """Carries a `Conflict` out of a transaction."""


app = FastAPI(title="War", version=war.__version__, responses={"4XX": {"model": Refusal}})

# One thread takes requests in the order of their coming. SQLite's own lock keeps no queue: those
# who wait for it poll, so a request can be overtaken again and again.
clerk = ThreadPoolExecutor(1)


def transact(job: Callable[[sqlite3.Connection], T]) -> T:
    """Lock before reading, or a second server could step the same save and a battle be lost."""
    with closing(sqlite3.connect(app.state.database, timeout=30)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        return job(database)


async def in_turn(job: Callable[[sqlite3.Connection], T]) -> T:
    """Wait for the database, first come first served."""
    return await asyncio.wrap_future(clerk.submit(transact, job))


def load(database: sqlite3.Connection, game: str) -> LiveGame:
    """Open a game's save."""
    row = database.execute("SELECT save FROM games WHERE id = ?", [game]).fetchone()
    if row is None:
        raise HTTPException(404, "there is no such game")
    return LiveGame.loads(row[0])


def store(database: sqlite3.Connection, game: str, live: LiveGame) -> None:
    """Keep a game's save."""
    database.execute("REPLACE INTO games VALUES (?, ?)", [game, live.dumps()])


def shown(live: LiveGame) -> dict[str, Any]:
    """Return the fields of `Shown`."""
    return attrs.asdict(live.snapshot, recurse=False)


async def read_body(request: Request) -> bytes:
    """Read a body by hand, to limit its size."""
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise HTTPException(413, f"the body is over {MAX_BODY:,} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the body is cut short") from None
    return body


def as_object(body: bytes) -> dict[str, Any]:
    """Parse a JSON object."""
    try:
        data = json.loads(body or "{}")
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    if not isinstance(data, dict):
        raise HTTPException(400, "the body must be a JSON object")
    return data


def requested_rules(options: dict[str, Any]) -> war.Rules:
    """Read a body such as {"preset": "pagat", "players": 3}. Any option of Rules may be given."""
    preset = options.pop("preset", "standard")
    if preset not in list(war.PRESETS):
        raise HTTPException(400, f"preset must be one of {', '.join(war.PRESETS)}")
    # There is no option for the seed: whoever chose it would know every card.
    try:
        return war.rules_from_json(options, base=war.PRESETS[preset])
    except war.InvalidRulesError as error:
        raise HTTPException(400, str(error)) from None


def requested_seat(body: dict[str, Any], live: LiveGame) -> int:
    """Read a body such as {"seat": 0}."""
    seat, seats = body.get("seat", -1), range(len(live.view.seats))
    if isinstance(seat, bool) or seat not in seats:
        raise HTTPException(400, f"seat must be a whole number from 0 to {seats[-1]}")
    return seats.index(seat)


def requested_battle(body: dict[str, Any]) -> int | None:
    """Read a body such as {"battle": 5}."""
    match battle := body.get("battle"):
        case None:
            return None
        case int() | float() if battle % 1 == 0 and not isinstance(battle, bool):
            return int(battle)
    raise HTTPException(400, "battle must be a whole number")


def described(schema: dict[str, Any]) -> dict[str, Any]:
    """Describe a body for OpenAPI."""
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


RULES = TypeAdapter(Rules).json_schema()
RULES |= {"title": "NewGame", "description": "A preset, and any options to change in it."}
for option in RULES["properties"].values():
    del option["default"]  # A generated client would send it, and so overrule the preset.
RULES["properties"]["preset"] = {"enum": list(war.PRESETS), "description": "By default, standard."}
NUMBER = {"type": "integer"}
SEAT = {"type": "object", "properties": {"seat": NUMBER}, "required": ["seat"]}
TAP = SEAT | {"properties": {"seat": NUMBER, "battle": NUMBER}}
BATTLE = {"type": "object", "properties": {"battle": NUMBER}}
CONFLICT: dict[int | str, dict[str, Any]] = {409: {"model": Conflict}}


@app.post("/games", status_code=201, openapi_extra=described(RULES))
async def create(request: Request) -> Dealt:
    """Deal a game."""
    rules = requested_rules(as_object(await read_body(request)))
    game, live = secrets.token_urlsafe(12), LiveGame(war.new_game(rules=rules))
    await in_turn(lambda database: store(database, game, live))
    return Dealt(id=game, **shown(live))


@app.head("/games/{game}", include_in_schema=False)
@app.get("/games/{game}")
async def show(game: str) -> Shown:
    """Send what a spectator sees."""
    live = await in_turn(lambda database: load(database, game))
    return Shown(**shown(live))


async def make_move(game: str, move: Callable[[LiveGame], LiveTransition]) -> Stepped:
    """Load, move and save, with no other request in between."""

    def job(database: sqlite3.Connection) -> Stepped:
        live = load(database, game)
        if not live.to_flip:
            over = Conflict(error="the game is over", code="game_over", snapshot=live.snapshot)
            raise OutOfTurnError(over)
        try:
            live, events = move(live)
        except MoveError as error:
            conflict = Conflict(error=str(error), code=error.code, snapshot=live.snapshot)
            raise OutOfTurnError(conflict) from None
        store(database, game, live)
        return Stepped(events=events, **shown(live))

    return await in_turn(job)


@app.post("/games/{game}/steps", responses=CONFLICT, openapi_extra=described(BATTLE))
async def step(game: str, request: Request) -> Stepped:
    """Play one battle, by flipping for every seat that it waits for."""
    body = await read_body(request)
    try:
        battle = requested_battle(as_object(body))
    except HTTPException:
        if b"battle" in body:
            raise
        battle = None  # A client that names no battle may send any body.
    return await make_move(game, lambda live: live.flip_all(battle=battle))


@app.post("/games/{game}/flips", responses=CONFLICT, openapi_extra=described(TAP))
async def flip(game: str, request: Request) -> Stepped:
    """Flip one seat's cards."""
    body = as_object(await read_body(request))
    battle = requested_battle(body)
    return await make_move(game, lambda live: live.flip(requested_seat(body, live), battle=battle))


@app.post("/games/{game}/resignations", responses=CONFLICT, openapi_extra=described(SEAT))
async def resign(game: str, request: Request) -> Stepped:
    """Let one seat leave."""
    body = as_object(await read_body(request))
    return await make_move(game, lambda live: live.resign(requested_seat(body, live)))


@app.exception_handler(HTTPException)
async def refuse(request: Request, error: HTTPException) -> JSONResponse:
    """Send the reason for a refusal."""
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


@app.exception_handler(OutOfTurnError)
async def catch_up(request: Request, error: OutOfTurnError) -> JSONResponse:
    """Send the table with the refusal, so that the client need not ask again."""
    return JSONResponse(error.args[0].model_dump(mode="json"), 409)


def listen(port: int) -> socket.socket:
    """Open a socket on loopback."""
    listener = socket.create_server(("127.0.0.1", port))
    # Connections inherit this. Without it, on a kept connection, the body of each reply waits until
    # the client has acknowledged its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--database", default="games.sqlite")
    arguments = parser.parse_args()
    app.state.database = arguments.database
    create_table = "CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, save TEXT)"
    try:
        transact(lambda database: database.execute(create_table))
        listener = listen(arguments.port)
    except (OSError, sqlite3.Error) as problem:
        sys.exit(f"Cannot start: {problem}")
    print(f"Listening on http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
