"""The simulator on machines where something is missing, off, full or damaged."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import war_engine
from war_engine import new_game
from war_engine.simulation import odds, records, simulate

from support import WAR


def python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


# A job that is seen to be large, and then given up.
LARGE_JOB = (
    "try: simulate(10**9, workers=4, progress=lambda done: 1 / (done < 200))\n"
    "except ZeroDivisionError: pass\n"
)


def test_without_the_extra_results_are_the_same_and_no_thread_starts():
    done = python(
        "import sys, threading; sys.modules.update(numba=None, numpy=None)\n"
        "del threading.Thread.start\n"
        "from war_engine import new_game; from war_engine.simulation import *\n"
        "print(simulate(30), odds(new_game(7), games=30)); records(1)"
    )
    assert done.stdout == f"{simulate(30)} {odds(new_game(7), games=30)}\n"
    assert "Warning" not in done.stderr
    assert "A record of each game needs the 'sim' extra: run pip install " in done.stderr


@pytest.mark.parametrize(
    "fault", ["ImportError('needs NumPy 2.3')", "OSError('needs NumPy 2.3')", "import_of_llvmlite"]
)
def test_a_numba_that_does_not_import_is_told_once_with_the_cause(tmp_path, fault):
    missing = "ModuleNotFoundError('needs NumPy 2.3', name='llvmlite')"
    (tmp_path / "numba.py").write_text(f"import_of_llvmlite = {missing}\nraise {fault}")
    code = f"from war_engine.simulation import simulate\n{LARGE_JOB * 2}print(simulate(30))"
    done = python(code, PYTHONPATH=tmp_path, PYTHONWARNINGS="always")
    assert done.stdout == f"{simulate(30)}\n"
    assert done.stderr.count("RuntimeWarning: Numba is installed but does not import") == 1
    command = [*WAR, "simulate", "1e9"]
    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=variables) as process:
        line = process.stderr.readline()
        process.kill()
    assert line.startswith("war: Numba is installed but does not import")
    assert "needs NumPy 2.3" in line
    assert "needs NumPy 2.3" in done.stderr


@pytest.mark.slow
def test_with_numba_turned_off_results_are_the_same(tmp_path):
    code = (
        "from war_engine import new_game; from war_engine.simulation import *\n"
        "print(is_compiled(), simulate(30), odds(new_game(7), games=30), records(30))"
    )
    done = python(code, NUMBA_DISABLE_JIT="1")
    assert done.stdout == f"False {simulate(30)} {odds(new_game(7), games=30)} {records(30)}\n"


# One small function of the kernel stands in for the whole, which is slow to compile.
WORD = (
    "from war_engine.simulation._kernel import cards, jit; import numpy\n"
    "word = jit.entry(cards.next_word.py_func)\n"
    "print(*{hex(word(numpy.uint64(7))[0]) for _ in range(2)})"
)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_cache_file_that_cannot_be_read_is_replaced(tmp_path, suffix, share):
    python(WORD, NUMBA_CACHE_DIR=tmp_path)
    (path,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(path, int(share * path.stat().st_size))
    runs = [python(WORD, NUMBA_CACHE_DIR=tmp_path) for _ in range(2)]
    assert [(run.stdout, run.stderr) for run in runs] == [("0x63cbe1e459320dd7\n", "")] * 2
    assert "data loaded" in python(WORD, NUMBA_CACHE_DIR=tmp_path, NUMBA_DEBUG_CACHE="1").stdout


@pytest.mark.slow
def test_the_kernel_works_where_no_cache_can_be_written(tmp_path):
    # A file lies where each folder would be, since permissions do not stop root.
    package = Path(war_engine.__file__).parent
    shutil.copytree(package, tmp_path / "war_engine", ignore=shutil.ignore_patterns("__pycache__"))
    (blocked := tmp_path / "war_engine/simulation/_kernel/__pycache__").touch()
    folders = dict.fromkeys(["NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME"], blocked)
    done = python(WORD, PYTHONPATH=tmp_path, NUMBA_DEBUG_CACHE="1", **folders)
    assert (done.stdout, done.stderr) == ("0x63cbe1e459320dd7\n", "")


@pytest.mark.slow
def test_a_full_disk_only_costs_the_cache(tmp_path):
    pytest.importorskip("resource")
    done = python(
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n{WORD}",
        NUMBA_CACHE_DIR=tmp_path,
        PYTHONDONTWRITEBYTECODE="1",
    )
    assert (done.stdout, done.stderr) == ("0x63cbe1e459320dd7\n", "")
    assert not list(tmp_path.rglob("*.nbc"))
