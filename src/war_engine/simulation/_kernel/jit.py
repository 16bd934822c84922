"""The ways in which kernel functions are compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from war_engine._play import shuffle
from war_engine.simulation import _columns

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so it needs no reference counts (`_nrt`), which are slow.
_OPTIONS: dict[str, Any] = {"_nrt": False, "nogil": True, "error_model": "numpy"}
_HELPER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}

_SOURCES = [
    *sorted(Path(__file__).parent.glob("*.py")),
    Path(shuffle.__file__),
    Path(_columns.__file__),
]
_STAMP = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES if path.is_file()))


def compiled(function: Function) -> Function:
    """Compile a function that only the kernel calls."""
    return cast(Function, numba.njit(**_HELPER)(function))


def inlined(function: Function) -> Function:
    """Compile a function into each of its callers, where constant arguments fold away."""
    return cast(Function, numba.njit(forceinline=True, **_HELPER)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk if possible."""
    # Numba's cache goes by name, and notices neither a change to a helper in another file
    # nor that bounds checks were turned on.
    function.__qualname__ += f"_{_STAMP:x}_{vars(numba.config)['BOUNDSCHECK']}"
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # No cache folder is writable.
        return cast(Function, numba.njit(**_OPTIONS)(function))
