"""The simulator on machines where something is missing, off, full or damaged."""

import os
import subprocess

import pytest

from war_engine import new_game
from war_engine.simulation import odds, records, simulate

from support import WAR, python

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
        "print(repr(simulate(30)), odds(new_game(7), games=30)); records(1)"
    )
    assert done.stdout == f"{simulate(30)!r} {odds(new_game(7), games=30)}\n"
    assert "Warning" not in done.stderr
    assert "A record of each game needs the 'sim' extra: run pip install " in done.stderr


@pytest.mark.parametrize(
    "fault", ["ImportError('needs NumPy 2.3')", "OSError('needs NumPy 2.3')", "import_of_llvmlite"]
)
def test_a_numba_that_does_not_import_is_told_once_with_the_cause(tmp_path, fault):
    missing = "ModuleNotFoundError('needs NumPy 2.3', name='llvmlite')"
    (tmp_path / "numba.py").write_text(f"import_of_llvmlite = {missing}\nraise {fault}")
    code = f"from war_engine.simulation import simulate\n{LARGE_JOB * 2}print(repr(simulate(30)))"
    done = python(code, PYTHONPATH=tmp_path, PYTHONWARNINGS="always")
    assert done.stdout == f"{simulate(30)!r}\n"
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
        "print(is_compiled(), repr(simulate(30)), odds(new_game(7), games=30), records(30))"
    )
    done = python(code, NUMBA_DISABLE_JIT="1")
    assert done.stdout == f"False {simulate(30)!r} {odds(new_game(7), games=30)} {records(30)}\n"
