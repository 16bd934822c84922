"""Serving the page's files, and rescuing a link to it that was damaged on its way."""

import re
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath

import attrs
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

_FOLDER = files("war_engine.server") / "page"
# Our own table, since some systems call a script plain text, and then no browser runs it.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
# What should follow a link's #. A chat app may turn that into %23, or lose it.
_FRAGMENT = re.compile(r"game=[\w=&.-]+", re.ASCII)


@attrs.frozen
class _File:
    content: bytes
    media_type: str

    async def send(self, request: Request) -> Response:
        # A browser may keep the file, but must ask each time whether an upgrade has changed it.
        tag = f'"{sha256(self.content).hexdigest()[:32]}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        if tag in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        return Response(self.content, headers=headers, media_type=self.media_type)


def add_files(app: FastAPI) -> None:
    """Give each of the page's files a route."""
    for source in _FOLDER.iterdir():
        if media_type := _MEDIA_TYPES.get(PurePath(source.name).suffix):
            file = _File(source.read_bytes(), media_type)
            app.add_route(f"/{source.name}", file.send, include_in_schema=False)
            if source.name == "index.html":
                app.add_route("/", file.send, include_in_schema=False)


def answer_a_damaged_link(request: Request) -> Response | None:
    """Answer a person whose link leads to nothing. Return None if this may be a program."""
    if request.method != "GET":
        return None
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    if fragment := _FRAGMENT.search(path):
        # A relative address is right under any prefix, even one that only a proxy knows.
        front_page = "./" + "../" * (path.count("/") - 1)
        return RedirectResponse(f"{front_page}#{fragment[0]}", 303)
    if "text/html" in request.headers.get("Accept", ""):
        return HTMLResponse((_FOLDER / "damaged.html").read_bytes(), 404)
    return None
