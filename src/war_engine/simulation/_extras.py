"""What is installed."""

import warnings
from functools import cache
from importlib import import_module


def require(module: str, extra: str, user: str) -> None:
    """Import a module, or raise an `ImportError` that names the extra which brings it."""
    try:
        import_module(module)
    except ImportError as error:
        raise ImportError(
            f"{user} needs the '{extra}' extra ({error}): "
            f'run pip install ".[{extra}]" in a clone of war-engine',
            name=module,
        ) from error


@cache
def is_compiled() -> bool:
    """Return whether games run on the compiled kernel: Numba imports, and is not turned off.

    If Numba is installed but does not import, the first call gives a `RuntimeWarning`.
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
