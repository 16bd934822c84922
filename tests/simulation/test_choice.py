"""Small jobs stay on the engine, and large ones go to the kernel. Each test is a new process."""

import subprocess
import sys

import pytest

from war_engine import new_game
from war_engine.simulation import odds, simulate

from support import ENDLESS_DECK

pytestmark = pytest.mark.usefixtures("kernel")

PRELUDE = """
import attrs, os, sys, threading
from concurrent.futures import ThreadPoolExecutor
from war_engine import *
from war_engine.simulation import *
"""


def printed(code):
    """Return what the code prints, and whether it imported Numba."""
    program = f"{PRELUDE}{code}\nprint('numba' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=200
    )
    assert done.stderr == ""
    *lines, imported = done.stdout.splitlines()
    return lines, imported == "True"


def test_small_jobs_do_not_import_numba():
    assert printed(
        "print(repr(simulate(20))); simulate(20, executor=ThreadPoolExecutor(2)); records(5)\n"
        "odds(from_hands(['5 2 K', '5 3 4']), games=500)\n"
        "census(Rules(deck='1 1 2 2 3 3', winnings='under_deck'))\n"
    ) == ([repr(simulate(20))], False)


@pytest.mark.parametrize("how", ["workers=1", "workers=8", "executor=ThreadPoolExecutor(2)"])
def test_a_large_job_moves_to_the_kernel_and_loses_no_game(how):
    code = (
        f"done = []; print([simulate(50_000, progress=done.append, {how})], done == sorted(done))"
    )
    assert printed(code) == ([f"[{simulate(50_000)!r}] True"], True)


def test_many_small_jobs_bring_the_kernel_and_their_result_stays_the_same():
    code = (
        "found = set()\n"
        "fights = [True]\n"
        "def note(frame, *_): frame.f_code.co_name == 'fight' and fights.append(1)\n"
        "threading.settrace(note)\n"
        "while fights:\n"
        "    fights.clear(); found.add(odds(new_game(7), games=10))\n"
        "print(*found | {odds(new_game(7), games=10)})"
    )
    assert printed(code) == ([str(odds(new_game(7), games=10))], True)


def test_one_very_long_game_does_not_keep_a_job_on_the_engine():
    rules = (
        f"attrs.evolve(PRESETS['codingame'], players=4, deck='{ENDLESS_DECK}', max_rounds=10**7)"
    )
    assert printed(f"print(simulate(1, rules={rules}).endings['round_limit'])") == (["1"], True)
