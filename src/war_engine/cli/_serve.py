"""`war serve`. The server is imported late, so that the other commands load none of it."""

import argparse
from importlib import import_module
from pathlib import Path

from war_engine import explain_result
from war_engine.cli._text import CommandError, number_argument, printable

HELP = "serve the game on several phones"

_THIS_COMPUTER = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("--host", default=_THIS_COMPUTER, help="the address to listen on; 0.0.0.0 lets phones in")
    add("--port", type=number_argument, default=8000, metavar="N", help="0 takes any free port")
    add("--database", type=Path, metavar="FILE", help="by default WAR_DATABASE, or games.sqlite")
    add("--list", action="store_true", help="print each stored game with its host's link, and stop")


def run(arguments: argparse.Namespace) -> None:
    """Serve, or list the stored games."""
    import sqlite3

    try:
        import_module("war_engine.server")
    except ImportError as error:
        raise CommandError(str(error)) from None
    from war_engine.server._database import path_of

    database = path_of(arguments.database)
    try:
        if arguments.list:
            _list_games(database, arguments.host, arguments.port)
        else:
            _serve(database, arguments.host, arguments.port)
    except sqlite3.Error as error:
        raise CommandError(f"cannot use {database}: {error}") from None


def _serve(database: Path, host: str, port: int) -> None:
    from war_engine.server import _process, create_app

    # The port comes first, so that a start that fails leaves the database as it was.
    try:
        listener = _process.listen(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(f"cannot listen on {host}:{port}: {error}") from None
    with listener:
        app = create_app(database)
        app.state.host.storage.upgrade()
        host, port = listener.getsockname()
        where = "this computer" if host == _THIS_COMPUTER else "a phone"
        print(f"On {where}, open {_process.address_of(host, port)}", flush=True)
        _process.serve(app, listener)


def _list_games(database: Path, host: str, port: int) -> None:
    from war_engine.server._process import address_of
    from war_engine.server._storage import DamagedGameError, Storage
    from war_engine.server._words import progress

    if not database.exists():
        raise CommandError(f"cannot list the games: there is no file {database}")
    address, storage = address_of(host, port), Storage(database)
    storage.upgrade()  # A game of release 0.4.0 has no key until then.
    ids = storage.ids()
    if not ids:
        print("No game is stored.")
    for game_id in ids:
        try:
            game = storage.read(game_id)
        except DamagedGameError as error:
            print(printable(f"{game_id}: {error}"))
            continue
        names = game.seat_names()
        standing = explain_result(game.live.view, game.live.state.rules, names)[0]
        print(printable(", ".join(names)))
        print(printable(f"  {progress(game)}. {standing}"))
        print(printable(f"  {address}#game={game.id}&key={game.host_key}"))
