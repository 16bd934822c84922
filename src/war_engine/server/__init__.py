"""War on several phones: a FastAPI app and its page. It needs the `server` extra.

Like any other host, it uses the public API alone and holds no rule of War. A move is loaded, made
and committed in one transaction (`_storage.py`), answered (`_routes.py`), and then told to every
open stream (`_news.py`). The page draws the words and pictures of `_screens.py`.
"""

from importlib import import_module

from war_engine._extras import needing

with needing("server", "The server"):
    for _package in ("pydantic", "fastapi", "segno", "uvicorn"):
        import_module(_package)

from war_engine.server._app import create_app

__all__ = ["create_app"]
