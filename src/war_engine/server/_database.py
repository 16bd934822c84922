"""The file of games: whether it is ours, who may read it, and its layouts."""

import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

from war_engine.server._game import new_key

LAYOUT = 1
# Each column's name, its type, and whether it is the primary key.
_COLUMNS_OF_LAYOUT_0 = [("id", "TEXT", 1), ("save", "TEXT", 0)]
_COLUMNS = [*_COLUMNS_OF_LAYOUT_0, ("details", "TEXT", 0)]
_LOCK_SECONDS = 30  # How long to wait for another program's lock.


def path_of(database: str | os.PathLike[str] | None) -> Path:
    """Return the file that was asked for, or the default one."""
    if database is None:
        database = os.environ.get("WAR_DATABASE", "games.sqlite")
    return Path(database).resolve()


def connect(path: Path) -> sqlite3.Connection:
    """Open a file that exists. Transactions are left to the caller."""
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=rw",
        uri=True,
        timeout=_LOCK_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    # No write-ahead log: it is faster, but then a copy of this one file could lack moves.
    connection.execute("PRAGMA synchronous = FULL")
    return connection


def claim(path: Path) -> None:
    """Make the file if it is missing, refuse it if it is not ours, and make it private."""
    if not path.exists():
        path.touch(0o600)
    with closing(connect(path)) as connection:
        _columns_of(connection)
    # It holds every deal and every key, and so does a journal that was copied with it.
    for ending in ("", "-journal", "-wal", "-shm"):
        file = path.with_name(path.name + ending)
        if file.exists():
            file.chmod(file.stat().st_mode & stat.S_IRWXU)


def upgrade(connection: sqlite3.Connection) -> None:
    """Bring an empty or an old database to the present layout, all at once or not at all."""
    if _columns_of(connection) == _COLUMNS:
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        columns = _columns_of(connection)  # Again, since another server may have been quicker.
        if not columns:
            connection.execute("CREATE TABLE games (id TEXT PRIMARY KEY, save TEXT, details TEXT)")
        elif columns == _COLUMNS_OF_LAYOUT_0:  # Release 0.4.0 had no keys.
            connection.create_function("new_key", 0, new_key)
            connection.execute("ALTER TABLE games ADD details TEXT")
            connection.execute("UPDATE games SET details = json_object('host_key', new_key())")
        connection.execute(f"PRAGMA user_version = {LAYOUT}")


def _columns_of(connection: sqlite3.Connection) -> list[tuple[str, str, int]]:
    """Return the columns of our table, or none if the database is empty. Refuse any other.

    They tell the layout better than `user_version` does, which a dump loses.
    """
    if connection.execute("PRAGMA user_version").fetchone()[0] > LAYOUT:
        raise sqlite3.DatabaseError("it is from a later release, or from another program")
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        return []
    query = "SELECT name, type, pk FROM pragma_table_info('games')"
    columns = connection.execute(query).fetchall()
    if columns not in (_COLUMNS, _COLUMNS_OF_LAYOUT_0):
        raise sqlite3.DatabaseError("it is another program's: it has no table of our games")
    return columns
