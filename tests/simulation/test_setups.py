"""The simulator on machines where something is missing, off, full or damaged."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from war_engine import new_game
from war_engine.simulation import odds, records, simulate


def python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


def test_without_the_extra_results_are_the_same_and_no_thread_starts():
    done = python(
        "import sys, threading; sys.modules.update(numba=None, numpy=None)\n"
        "del threading.Thread.start\n"
        "from war_engine import new_game; from war_engine.simulation import *\n"
        "print(simulate(30), odds(new_game(7), games=30)); records(1)"
    )
    assert done.stdout == f"{simulate(30)} {odds(new_game(7), games=30)}\n"
    assert "ImportError: a record of each game needs the 'sim' extra" in done.stderr


@pytest.mark.slow
def test_the_kernel_works_where_no_cache_can_be_written():
    done = python(
        "from numba.core import caching; caching.CacheImpl._locator_classes = []\n"
        "from war_engine.simulation._kernel import games, jit\n"
        "print(games.play_seeds.stats.cache_path, jit.entry(games.next_word.py_func)(1))"
    )
    assert done.stdout.startswith("None ("), done.stderr


@pytest.mark.slow
def test_with_numba_turned_off_results_are_the_same(tmp_path):
    code = (
        "from war_engine import new_game; from war_engine.simulation import *\n"
        "print(is_compiled(), simulate(30), odds(new_game(7), games=30), records(30))"
    )
    done = python(code, NUMBA_DISABLE_JIT="1")
    assert done.stdout == f"False {simulate(30)} {odds(new_game(7), games=30)} {records(30)}\n"


# One small function of the kernel stands in for the whole, which takes ten seconds to compile.
WORD = (
    "from war_engine.simulation._kernel import cards, jit; import numpy\n"
    "word = jit.entry(cards.next_word.py_func)\n"
    "print(hex(word(numpy.uint64(7))[0]), len(word.stats.cache_hits))"
)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_damaged_cache_file_is_replaced(tmp_path, suffix, share):
    python(WORD, NUMBA_CACHE_DIR=tmp_path)
    (path,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(path, int(share * path.stat().st_size))
    runs = [python(WORD, NUMBA_CACHE_DIR=tmp_path) for _ in range(2)]
    assert [(run.stdout, run.stderr) for run in runs] == [
        ("0x63cbe1e459320dd7 0\n", ""),
        ("0x63cbe1e459320dd7 1\n", ""),
    ]


@pytest.mark.slow
def test_a_full_disk_only_costs_the_cache(tmp_path):
    done = python(
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        "from war_engine.simulation import simulate; print(simulate(30))",
        NUMBA_CACHE_DIR=tmp_path,
        PYTHONDONTWRITEBYTECODE="1",
    )
    assert (done.stdout, done.stderr) == (f"{simulate(30)}\n", "")
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_cache_is_kept_outside_the_package(tmp_path):
    code = (
        "from war_engine.simulation._kernel import games; print(games.play_seeds.stats.cache_path)"
    )
    done = python(code, NUMBA_CACHE_DIR="", HOME=tmp_path, XDG_CACHE_HOME=tmp_path)
    assert Path(done.stdout.strip()).is_relative_to(tmp_path)
