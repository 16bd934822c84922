"""A job of many games, and the choice between the engine and the kernel.

The two give the same results. The kernel is hundreds of times faster, but takes a second to load,
and many to compile. So every job begins on the engine, and counts its work. One that proves large
waits for the kernel. Small ones never wait: once they have added up, a thread loads the kernel
while they play on. From the moment that it is there, it plays everything.
"""

import os
import threading
from collections.abc import Iterable
from concurrent.futures import CancelledError

from war_engine._play.battle import fight
from war_engine._play.board import Board
from war_engine.simulation._columns import COLUMNS, Columns, row_of
from war_engine.simulation._numba import (
    has_loaded,
    is_compiled,
    log,
    make_way,
    start_loading,
    wait_until_loaded,
)

# Work is counted in battles, and not in seconds, so that a busy machine makes no job look large.
# The engine fights about 250,000 in a second.
_SAMPLE = 8_000  # How much a job plays before it is judged.
_LARGE = 500_000  # A job is large if it would be more work than this.
_PATIENCE = 250_000  # For small jobs, together.
_SETTING_UP, _CARDS_DEALT_A_BATTLE = 10, 8  # The work of a game before its first battle.
_STRETCH = 500  # Between two looks at the count, within one game.
_LONG_GAME = 4000  # A game that passes this round is taken to last until its limit.

_work_of_all_jobs = 0
_announcing = threading.Lock()


class Job:
    """What the tasks of one run share. A task in another process has a copy."""

    def __init__(self, games: int) -> None:
        self.games = games
        self.stop = bytearray(1)  # Set if nobody waits any more. The kernel reads it too.
        # Dask gives equal calls one key, so without this, stopping one run would cancel another.
        self._name = os.urandom(16)
        self._games_begun = self._work = 0
        self._has_announced = False

    def play_on_engine(self, boards: Iterable[Board]) -> Columns | None:
        """Play some of the games to their end, or return None if the kernel is to play them."""
        if _kernel_is_there():
            return None
        rows = []
        for board in boards:
            self._games_begun += 1
            self._count(_SETTING_UP + len(board.book.to_shuffle) // _CARDS_DEALT_A_BATTLE)
            while board.outcome is None:
                if self.stop[0]:
                    raise CancelledError
                self._count(_play_a_stretch(board))
                self._send_for_the_kernel_if_due(board)
                if _kernel_is_there():
                    return None
                make_way()
            rows.append(row_of(board))
        return dict(zip(COLUMNS, zip(*rows, strict=True), strict=True))

    def _count(self, work: int) -> None:
        global _work_of_all_jobs
        self._work += work
        _work_of_all_jobs += work

    def _send_for_the_kernel_if_due(self, board: Board) -> None:
        expected = self._work * self.games // self._games_begun
        if board.outcome is None and board.rounds - board.start.rounds > _LONG_GAME:
            expected += board.book.max_rounds - board.rounds
        if self._work > _SAMPLE and expected > _LARGE:
            wait_until_loaded(self.stop, on_compiling=self._announce)
        elif _work_of_all_jobs - self._work > _PATIENCE:
            start_loading()

    def _announce(self) -> None:
        with _announcing:  # Several of the job's threads may be waiting.
            is_first, self._has_announced = not self._has_announced, True
        if is_first:
            log.warning("compiling the kernel of war-engine, which takes a while the first time")


def _kernel_is_there() -> bool:
    return has_loaded() and is_compiled()


def _play_a_stretch(board: Board) -> int:
    """Fight until the game ends or it is time to look up, and return how many battles that was."""
    battles = 0
    while board.outcome is None and battles < _STRETCH:
        fight(board)
        battles += 1
    return battles
