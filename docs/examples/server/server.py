"""War over HTTP. Saves stay in SQLite; clients get views and events, and nothing else."""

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
from war_engine.pydantic import Event, Rules, View

T = TypeVar("T")

MAX_BODY = 10_000


class Shown(BaseModel):
    """What a spectator sees."""

    view: View


class Dealt(Shown):
    """A new game. Whoever knows its id can step it."""

    id: str


class Stepped(Shown):
    """One battle, and the table after it."""

    events: tuple[Event, ...]


class Refusal(BaseModel):
    """Why a request was refused."""

    error: str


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


def load(database: sqlite3.Connection, game: str) -> war.GameState:
    """Open a game's save."""
    row = database.execute("SELECT save FROM games WHERE id = ?", [game]).fetchone()
    if row is None:
        raise HTTPException(404, "there is no such game")
    return war.loads(row[0])


def store(database: sqlite3.Connection, game: str, state: war.GameState) -> None:
    """Keep a game's save."""
    database.execute("REPLACE INTO games VALUES (?, ?)", [game, war.dumps(state)])


async def requested_rules(request: Request) -> war.Rules:
    """Read a body such as {"preset": "pagat", "players": 3}. Any option of Rules may be given."""
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise HTTPException(413, f"the body is over {MAX_BODY:,} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the body is cut short") from None
    try:
        options = json.loads(body or "{}")
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    if not isinstance(options, dict):
        raise HTTPException(400, "the body must be a JSON object")
    preset = options.pop("preset", "standard")
    if preset not in list(war.PRESETS):
        raise HTTPException(400, f"preset must be one of {', '.join(war.PRESETS)}")
    # There is no option for the seed: whoever chose it would know every card.
    if unknown := options.keys() - attrs.fields_dict(war.Rules):
        raise HTTPException(400, f"there is no option {min(unknown)!r}")
    try:
        return attrs.evolve(war.PRESETS[preset], **options)
    except war.InvalidRulesError as error:
        raise HTTPException(400, str(error)) from None


def described_body() -> dict[str, Any]:
    """Describe that body for OpenAPI. It is read by hand to limit its size and to take a preset."""
    schema = TypeAdapter(Rules).json_schema()
    schema["description"] = "A preset, and any options to change in it."
    schema["properties"]["preset"] = {"enum": list(war.PRESETS), "default": "standard"}
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}


@app.post("/games", status_code=201, openapi_extra=described_body())
async def create(request: Request) -> Dealt:
    """Deal a game."""
    game, state = secrets.token_urlsafe(12), war.new_game(rules=await requested_rules(request))
    await in_turn(lambda database: store(database, game, state))
    return Dealt(id=game, view=war.view(state))


@app.head("/games/{game}", include_in_schema=False)
@app.get("/games/{game}")
async def show(game: str) -> Shown:
    """Send what a spectator sees."""
    return Shown(view=war.view(await in_turn(lambda database: load(database, game))))


@app.post("/games/{game}/steps")
async def step(game: str) -> Stepped:
    """Play one battle."""

    def battle(database: sqlite3.Connection) -> Stepped:
        state = load(database, game)
        if state.outcome is not None:
            raise HTTPException(409, "the game is over")
        state, events = war.step(state)
        store(database, game, state)
        return Stepped(events=events, view=war.view(state))

    return await in_turn(battle)


@app.exception_handler(HTTPException)
async def refuse(request: Request, error: HTTPException) -> JSONResponse:
    """Send the reason for a refusal."""
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--database", default="games.sqlite")
    arguments = parser.parse_args()
    app.state.database = arguments.database
    create_table = "CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, save TEXT)"
    try:
        transact(lambda database: database.execute(create_table))
        listener = socket.create_server(("127.0.0.1", arguments.port))
    except (OSError, sqlite3.Error) as problem:
        sys.exit(f"Cannot start: {problem}")
    print(f"Listening on http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
