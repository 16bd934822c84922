"""Whether Numba is there, and works."""

import warnings
from functools import cache
from importlib import import_module
from importlib.util import find_spec


@cache
def has_numba() -> bool:
    """Return whether Numba is installed, without importing it."""
    return find_spec("numba") is not None


@cache
def is_compiled() -> bool:
    """Return whether large jobs run on the compiled kernel: Numba imports, and is not turned off.

    This imports Numba. If it is installed but does not import, the first call gives a
    `RuntimeWarning`.
    """
    try:
        return not import_module("numba").config.DISABLE_JIT
    except Exception as error:  # A library that does not fit its surroundings can raise anything.
        if not (isinstance(error, ModuleNotFoundError) and error.name == "numba"):
            warnings.warn(
                f"Numba is installed but does not import ({type(error).__name__}: {error}), "
                "so games are played in Python, hundreds of times more slowly",
                RuntimeWarning,
                stacklevel=2,
            )
        return False
