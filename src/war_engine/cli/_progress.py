"""What the commands that play many games share."""

import argparse
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from war_engine.cli._signals import stop_if_interrupted
from war_engine.cli._text import has_unicode, number_argument, warn


def add_workers_flag(parser: argparse.ArgumentParser) -> None:
    """Add `--workers`."""
    add = parser.add_argument
    add("--workers", type=number_argument, metavar="N", help="threads; all cores by default")


def install_hint(extra: str) -> str:
    """Say how to get an extra."""
    return f'run pip install ".[{extra}]" in a clone of war-engine'


def _import_numba() -> None:
    """Import Numba, or say why the games will be slow."""
    from war_engine.simulation import is_compiled

    if not find_spec("numba"):
        warn(f"this runs far faster with the 'sim' extra: {install_hint('sim')}")
    with warnings.catch_warnings(record=True) as caught:
        is_compiled()
    stop_if_interrupted()
    for warning in caught:
        warn(str(warning.message))


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], object]]:
    """Give a function to call with the games done. At a terminal, it draws a bar."""
    _import_numba()
    if not (sys.stderr.isatty() and find_spec("tqdm")):
        yield lambda done: None
        return
    from tqdm import tqdm

    style: dict[str, Any] = {"unit": " games", "unit_scale": True, "ascii": not has_unicode()}
    with tqdm(desc="Starting (a first run compiles)", total=games, leave=False, **style) as bar:

        def show(done: int) -> None:
            bar.set_description_str("", refresh=False)
            bar.update(done - bar.n)

        yield show
