"""What the commands that play many games share."""

import argparse
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from war_engine._extras import install_hint
from war_engine.cli._text import has_unicode, number_argument, warn


def add_workers_flag(parser: argparse.ArgumentParser) -> None:
    """Add `--workers`."""
    add = parser.add_argument
    add("--workers", type=number_argument, metavar="N", help="threads; all cores by default")


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], object]]:
    """Give a function to call with the games done. At a terminal, it draws a bar."""
    if not find_spec("numba"):
        warn(f"this runs far faster with {install_hint('sim')}")
    if not (sys.stderr.isatty() and find_spec("tqdm")):
        with _telling(warn):
            yield lambda done: None
        return
    from tqdm import tqdm

    style: dict[str, Any] = {"unit": " games", "unit_scale": True, "ascii": not has_unicode()}
    with tqdm(total=games, leave=False, **style) as bar:

        def tell(news: str) -> None:
            with bar.external_write_mode(sys.stderr):
                warn(news)

        with _telling(tell):
            yield lambda done: bar.update(done - bar.n)


@contextmanager
def _telling(tell: Callable[[str], None]) -> Iterator[None]:
    """Pass on the simulator's warnings as single lines, and at a terminal its news as well."""
    import logging  # Imported late, so that the other commands start quickly.

    class News(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell(record.getMessage())

    log, news = logging.getLogger("war_engine"), News()
    level = log.level
    if sys.stderr.isatty():
        log.setLevel(logging.INFO)
        log.addHandler(news)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: tell(str(message))
            yield
    finally:
        log.removeHandler(news)
        log.setLevel(level)
