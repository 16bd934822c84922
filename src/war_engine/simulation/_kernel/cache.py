"""Keeping the compiled kernel on disk.

Numba's own cache has no checksum, and machine code with one wrong byte gives wrong figures. So
Numba only ever sees a scratch folder. What it writes there is packed into one file with a checksum,
and unpacked for a later process only if it is intact.

A checksum does not stop someone who means harm, so a folder that others can change is not used.
"""

import os
import pickle
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numba

from war_engine._play import shuffle
from war_engine.simulation import _columns

_CONFIG: Any = numba.config
_HERE = Path(__file__).parent
# This is part of the checksum, since Numba notices no change to a helper in another file.
_SOURCES = [*sorted(_HERE.glob("*.py")), Path(shuffle.__file__), Path(_columns.__file__)]
_STAMP = b"".join(path.read_bytes() for path in _SOURCES if path.is_file())
# Each installation has files of its own. Numba does not notice bounds checks either.
_OWNER = zlib.crc32(ascii((_HERE, sys.version, _CONFIG.BOUNDSCHECK)).encode())
_ABANDONED_SECONDS = 3600  # No compilation needs its scratch folder for this long.


def load(function: Callable[..., Any], types: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Return the function compiled for these types. Trouble with the disk only costs time."""
    kernel: Any = numba.njit(**options)(function)
    with suppress(OSError, RuntimeError):  # The second means no home, or no folder for Numba.
        path = _private_folder() / f"{function.__name__}-{_OWNER:x}"
        _clear_abandoned_scratch(path.parent)
        with TemporaryDirectory(dir=path.parent) as scratch:
            cached = _caching_in(scratch, function, options)
            folder = Path(cached.stats.cache_path)
            if folder.is_relative_to(scratch):  # A user's settings may send it elsewhere.
                if not _unpack(path, folder):
                    shutil.rmtree(scratch)  # Or Ctrl-C would leave it. Numba makes it again.
                kernel = cached
                kernel.compile(types)
                if kernel.stats.cache_misses:
                    _pack(folder, path)
    kernel.compile(types)  # Unless that is done.
    return kernel


def _caching_in(scratch: str, function: Callable[..., Any], options: dict[str, Any]) -> Any:
    usual, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, scratch
    try:
        return numba.njit(cache=True, **options)(function)
    finally:
        _CONFIG.CACHE_DIR = usual


def _private_folder() -> Path:
    """Return the cache's folder, made if need be. Raise `PermissionError` if it is not safe."""
    base = _CONFIG.CACHE_DIR or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(base, "war-engine").resolve()
    for parent in reversed(folder.parents):
        if not parent.exists():
            parent.mkdir(0o700, exist_ok=True)
        if _lets_others_swap_its_content(parent):
            raise PermissionError(parent)
    folder.mkdir(0o700, exist_ok=True)
    if not _is_ours_alone(folder):
        raise PermissionError(folder)
    return folder


def _is_ours_alone(path: Path) -> bool:
    if sys.platform == "win32":  # It has no such owners and modes.
        return True
    status = path.stat()
    others_may_write = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return status.st_uid == os.geteuid() and not others_may_write


def _lets_others_swap_its_content(parent: Path) -> bool:
    if sys.platform == "win32":
        return False
    status = parent.stat()
    if status.st_uid not in (os.geteuid(), 0):
        return True
    if status.st_mode & stat.S_ISVTX:  # As in /tmp, nobody can move what is another's.
        return False
    # Many systems give each user a group of their own, and let it write everywhere in their home.
    is_open_to_a_group = status.st_mode & stat.S_IWGRP and status.st_gid != os.getegid()
    return bool(is_open_to_a_group or status.st_mode & stat.S_IWOTH)


def _clear_abandoned_scratch(folder: Path) -> None:
    """Delete what processes left when they were killed."""
    for scratch in folder.glob("tmp*"):
        with suppress(OSError):  # Another process may be clearing it too.
            if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(scratch)


def _checksum(path: Path, data: bytes) -> bytes:
    return sha256(_STAMP + path.name.encode() + data).digest()


def _pack(folder: Path, path: Path) -> None:
    data = pickle.dumps({file.name: file.read_bytes() for file in folder.iterdir()})
    draft = folder / path.name
    draft.touch(0o600)
    draft.write_bytes(_checksum(path, data) + data)
    draft.replace(path)


def _unpack(path: Path, folder: Path) -> bool:
    if not (path.exists() and _is_ours_alone(path)):
        return False
    packed, length = path.read_bytes(), sha256().digest_size
    checksum, data = packed[:length], packed[length:]
    if checksum != _checksum(path, data):
        return False
    for name, content in pickle.loads(data).items():
        (folder / name).write_bytes(content)
    return True
