"""The ways in which kernel functions are compiled."""

import logging
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload

from war_engine._play import shuffle
from war_engine.simulation import _columns

Function = TypeVar("Function", bound=Callable[..., Any])

# `_nrt` is Numba's one undocumented option here. The kernel allocates nothing, so it needs no
# reference counts, and with them every call that passes an array would update one.
_OPTIONS: dict[str, Any] = {"_nrt": False, "nogil": True, "error_model": "numpy"}

_SOURCES = [
    *sorted(Path(__file__).parent.glob("*.py")),
    Path(shuffle.__file__),
    Path(_columns.__file__),
]
_STAMP = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES if path.is_file()))


def compiled(function: Function) -> Function:
    """Compile a function that only the kernel calls."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a function into each of its callers, where constant arguments fold away."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def announce() -> None:
    """Do nothing. When a caller is compiled, and not when it comes from the cache, log that."""


@overload(announce)
def _while_compiling() -> Callable[[], None]:
    logging.getLogger("war_engine").info("compiling the kernel, which takes a while the first time")
    return lambda: None


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk if possible."""
    # Numba's cache goes by name. It notices neither a change to a helper in another file, nor
    # that bounds checks were turned on.
    function.__qualname__ += f"_{_STAMP:x}"
    plain, with_cache = compiled(function), numba.njit(cache=True, **_OPTIONS)
    if vars(numba.config)["BOUNDSCHECK"]:
        return plain
    try:
        kernel: Callable[..., Any] = with_cache(function)
    except RuntimeError:  # No cache folder can be written.
        return plain

    def call(*arguments: Any) -> Any:
        nonlocal kernel
        try:
            return kernel(*arguments)
        except (
            Exception
        ):  # Kernel code raises nothing, so the cache is unreadable or the disk full.
            kernel = plain
            with suppress(Exception):  # This empties the cache, for the next process to fill.
                with_cache(function).recompile()
        return plain(*arguments)

    return cast(Function, call)
