"""The ways in which kernel functions are compiled."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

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
    dispatcher: Any = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # No cache folder is writable.
        dispatcher._cache = _Cache(function)  # What `cache=True` does, with our class.
    return cast(Function, dispatcher)


class _Folders(caching.CompileResultCacheImpl):
    # Beside the source only as a last resort: files there would outlive `pip uninstall`, and
    # leave an empty package that can still be imported.
    _locator_classes = sorted(
        caching.CacheImpl._locator_classes, key=lambda locator: "InTree" in locator.__name__
    )


_FunctionCache: Any = caching.FunctionCache  # It has no annotations.


class _Cache(_FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that its failures only cost a compilation."""

    _impl_class = _Folders

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # The disk is full, or a damaged index could not be replaced.
            super().save_overload(sig, data)
