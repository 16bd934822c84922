"""War over HTTP. Saves stay in SQLite; clients get views and events, and nothing else."""

import argparse
import json
import secrets
import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import attrs
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

import war_engine as war

MAX_BODY = 10_000


@contextmanager
def transaction(path: str) -> Iterator[sqlite3.Connection]:
    """Lock before reading, or two requests could step the same save and one battle be lost."""
    with closing(sqlite3.connect(path, timeout=30)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        yield database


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
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise HTTPException(413, f"the body is over {MAX_BODY:,} bytes")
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


async def create(request: Request) -> JSONResponse:
    """Deal a game."""
    game, state = secrets.token_urlsafe(12), war.new_game(rules=await requested_rules(request))

    def keep() -> None:
        with transaction(request.app.state.database) as database:
            store(database, game, state)

    await run_in_threadpool(keep)
    return JSONResponse({"id": game, "view": war.to_json(war.view(state))}, 201)


def show(request: Request) -> JSONResponse:
    """Send what a spectator sees."""
    with transaction(request.app.state.database) as database:
        state = load(database, request.path_params["game"])
    return JSONResponse({"view": war.to_json(war.view(state))})


def step(request: Request) -> JSONResponse:
    """Play one battle."""
    with transaction(request.app.state.database) as database:
        try:
            state, events = war.step(load(database, request.path_params["game"]))
        except war.GameOverError:
            raise HTTPException(409, "the game is over") from None
        store(database, request.path_params["game"], state)
    return JSONResponse({"events": war.to_json(events), "view": war.to_json(war.view(state))})


def refuse(request: Request, error: Exception) -> JSONResponse:
    """Send the reason for a refusal."""
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


app = Starlette(
    routes=[
        Route("/games", create, methods=["POST"]),
        Route("/games/{game}", show),
        Route("/games/{game}/steps", step, methods=["POST"]),
    ],
    exception_handlers={HTTPException: refuse},
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--database", default="games.sqlite")
    arguments = parser.parse_args()
    app.state.database = arguments.database
    try:
        with transaction(arguments.database) as connection:
            connection.execute("CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, save TEXT)")
        listener = socket.create_server(("127.0.0.1", arguments.port))
    except (OSError, sqlite3.Error) as problem:
        sys.exit(f"Cannot start: {problem}")
    print(f"Listening on http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
