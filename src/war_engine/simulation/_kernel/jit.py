"""The ways in which kernel functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba.extending import overload, register_jitable

from war_engine.simulation import _numba

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so it needs no reference counts (`_nrt`). With them, every call
# that passes an array would update one.
OPTIONS: dict[str, Any] = {"_nrt": False, "nogil": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """Compile a function that only the kernel calls, and so needs no wrapper for Python."""
    return register_jitable(**OPTIONS)(function)


def inlined(function: Function) -> Function:
    """Compile a function into each of its callers, where constant arguments fold away."""
    return register_jitable(forceinline=True, **OPTIONS)(function)


def announce() -> None:
    """Do nothing. When a caller is compiled, and not when it comes from the cache, note that."""


@overload(announce)
def _while_compiling() -> Callable[[], None]:
    _numba.note_compiling()
    return lambda: None
