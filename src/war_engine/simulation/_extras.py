"""What is installed."""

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
    """Return whether games run on the compiled kernel: Numba is installed, and not turned off."""
    try:
        return not import_module("numba").config.DISABLE_JIT
    except ImportError:
        return False
