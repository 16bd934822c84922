"""What the page asks for besides the API: words and pictures, so that it needs no rule of War."""

import asyncio
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Body, Request
from pydantic import Field

import war_engine as war
from war_engine.server import _words
from war_engine.server._host import Key, host_of, seat_of
from war_engine.server._messages import Table, fields_of

Link = Annotated[str, Field(max_length=300)]
Links = Annotated[list[Link], Body(max_length=war.MAX_PLAYERS + 1)]  # One more, for watching.

router = APIRouter(include_in_schema=False)


@router.get("/presets")
async def presets() -> dict[str, str]:
    """Send a line about each preset."""
    return dict(war.PRESET_DESCRIPTIONS)


@router.post("/games/{game}/visits")
async def visit(request: Request, game: str, key: Key, links: Links) -> dict[str, Any]:
    """Say whose key this is, and draw links. They come in a body, since no log may hold a key."""
    host = host_of(request)
    seat = seat_of(key, await host.storage.load(game))
    codes = [await asyncio.wrap_future(host.drawing.submit(_qr_code, link)) for link in links]
    return {"seat": seat, "codes": codes}


def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(scale=4, light="#fff")


@router.get("/games/{game}/screen")
async def screen(request: Request, game: str) -> dict[str, Any]:
    """Send the table with its pictures and its words."""
    stored = await host_of(request).storage.load(game)
    table = Table(**fields_of(stored))
    names, rules = table.names, table.rules
    return {
        **table.model_dump(mode="json"),
        "picture": war.to_svg(table.view, names, rules=rules, narrow=True),
        "last_picture": table.last and war.to_svg(table.last, names, rules=rules, narrow=True),
        "progress": _words.progress(stored),
        "result": war.explain_result(table.view, rules, names),
        "story": _words.last_battle(stored),
        "departures": _words.departures(stored),
        "previous_result": _words.previous_result(stored),
        "introduction": _words.introduction(rules),
        "explained": war.explain(rules),
    }
