"""The optional extras, and how to get one that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

# The hint names these and not war-engine, which is not on PyPI. So it works after any install.
_SIM = '"numba>=0.61" "numpy>=1.26" "tqdm>=4.66"'
_PACKAGES = {
    "sim": _SIM,
    "plot": f'{_SIM} "matplotlib>=3.8"',
    "pydantic": '"pydantic>=2.7"',
    "server": '"pydantic>=2.7" "fastapi>=0.169" segno uvicorn',
    "testing": '"hypothesis>=6.100"',
}


def install_hint(extra: str) -> str:
    """Name an extra, and give the command that installs what it brings."""
    return f"the '{extra}' extra: run pip install {_PACKAGES[extra]}"


@contextmanager
def needing(extra: str, user: str) -> Iterator[None]:
    """Turn a failed import into one that says which extra is missing."""
    try:
        yield
    except ImportError as error:
        kind = ModuleNotFoundError if isinstance(error, ModuleNotFoundError) else ImportError
        raise kind(f"{error}. {user} needs {install_hint(extra)}", name=error.name) from error
