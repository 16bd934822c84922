"""The status and the JSON of each way in which a request can be refused."""

import sqlite3
from functools import partial

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from war_engine import InvalidRulesError
from war_engine.server._messages import ConflictError
from war_engine.server._news import TooManyStreamsError
from war_engine.server._page import answer_a_damaged_link
from war_engine.server._storage import DamagedGameError, FullError, NoSuchGameError

_STATUSES = {InvalidRulesError: 400, NoSuchGameError: 404, DamagedGameError: 500, FullError: 507}


def add_handlers(app: FastAPI) -> None:
    """Have an app answer every refusal with its reason under `error`."""
    for kind, status in _STATUSES.items():
        app.exception_handler(kind)(partial(_plainly, status))
    app.exception_handler(HTTPException)(_http)
    app.exception_handler(RequestValidationError)(_bad_body)
    app.exception_handler(ConflictError)(_conflict)
    app.exception_handler(TooManyStreamsError)(_too_many_streams)
    app.exception_handler(sqlite3.Error)(_database_failure)


async def _plainly(status: int, request: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, status)


async def _http(request: Request, error: HTTPException) -> Response:
    if error.status_code == 404 and (answer := answer_a_damaged_link(request)):
        return answer
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


async def _bad_body(request: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):
        return JSONResponse({"error": "a body needs Content-Type: application/json"}, 400)
    faults = []
    for fault in error.errors():
        if fault["type"] == "json_invalid":  # As FastAPI says of JSON that is nested too deeply.
            return JSONResponse(
                {"error": f"There was an error parsing the body: {fault['msg']}"}, 400
            )
        place = ".".join(map(str, fault["loc"]))
        faults.append(f"{place}: {fault['msg'].removeprefix('Value error, ')}")
    return JSONResponse({"error": "; ".join(faults)}, 400)


async def _conflict(request: Request, error: ConflictError) -> Response:
    return JSONResponse(error.reply.model_dump(mode="json"), 409)


async def _too_many_streams(request: Request, error: TooManyStreamsError) -> Response:
    # A connection that was kept alive would hold one of the files that are short.
    return JSONResponse({"error": str(error)}, 503, {"Connection": "close"})


async def _database_failure(request: Request, error: sqlite3.Error) -> Response:
    return JSONResponse({"error": f"the database failed: {error}"}, 503)
