"""The simulator in a process that forks, is interrupted or is ending."""

import signal

import pytest

from war_engine import new_game
from war_engine.simulation import odds, simulate

from support import posix_only, python

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]

PRELUDE = """
import logging, multiprocessing, os, signal, sys, threading, time
from war_engine import new_game
from war_engine.simulation import census, odds, simulate

def on_compiling(job):
    from numba.core import event
    jobs = [job]
    class Listener(event.Listener):
        def on_start(self, _):
            if jobs: jobs.pop()()
        def on_end(self, _): pass
    event.register("numba:compile", Listener())
"""


@pytest.mark.parametrize("games", [20, 20_000])
def test_odds_work_in_a_thread_that_outlives_the_main_one(games):
    expected = f"{odds(new_game(7), games=games)}\n"
    done = python(f"""{PRELUDE}
def late():
    threading.main_thread().join()
    print(odds(new_game(7), games={games}))
threading.Thread(target=late).start()""")
    assert (done.stdout, done.stderr) == (expected, "")


def test_games_are_played_where_no_thread_can_start():
    done = python(f"""{PRELUDE}
def refuse(self): raise RuntimeError("can't create new thread at interpreter shutdown")
threading.Thread.start = refuse
print(repr(simulate(20)))""")
    assert (done.stdout, done.stderr) == (f"{simulate(20)!r}\n", "")


@posix_only
@pytest.mark.parametrize(
    "module", ["numba", "war_engine.simulation._kernel.games", "numba.np.arraymath"]
)
def test_a_process_that_is_forked_while_the_kernel_loads_can_use_it(module):
    done = python(
        f"""{PRELUDE}
from concurrent.futures import ProcessPoolExecutor
threading.Thread(target=simulate, args=[50_000]).start()
while {module!r} not in sys.modules: time.sleep(0.001)
os.register_at_fork(after_in_child=lambda: signal.alarm(60))
with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
    print(repr(simulate(50_000, executor=pool)))""",
        PYTHONWARNINGS="ignore::DeprecationWarning",
    )
    assert (done.stdout, done.stderr) == (f"{simulate(50_000)!r}\n", "")


@posix_only
@pytest.mark.parametrize(("handler", "status"), [("raise", -signal.SIGINT), ("pass", 0)])
def test_ctrl_c_does_not_wait_for_the_kernel_to_compile(tmp_path, handler, status):
    done = python(
        f"""{PRELUDE}
signal.signal(signal.SIGINT, signal.default_int_handler)
def ctrl_c_and_take_very_long():
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(40)
    os._exit(9)
on_compiling(ctrl_c_and_take_very_long)
try: simulate(10**6)
except KeyboardInterrupt: {handler}""",
        NUMBA_CACHE_DIR=tmp_path,
    )
    assert (done.returncode, [*tmp_path.glob("war-engine/*")]) == (status, [])


def test_small_jobs_never_wait_for_the_compiler_and_the_program_ends_without_it(tmp_path):
    done = python(
        f"""{PRELUDE}
import subprocess; del subprocess.Popen.__init__, os.fork
compiling = threading.Event()
on_compiling(lambda: (compiling.set(), time.sleep(100), os._exit(9)))
while not compiling.is_set(): found = {{odds(new_game(7), games=100)}}
print(*found | {{odds(new_game(7), games=100) for _ in range(12)}})""",
        NUMBA_CACHE_DIR=tmp_path,
    )
    assert (done.returncode, done.stdout, done.stderr) == (
        0,
        f"{odds(new_game(7), games=100)}\n",
        "",
    )


@posix_only
def test_from_an_empty_cache_a_large_job_says_once_that_it_waits_and_a_fork_survives_ctrl_c(
    tmp_path,
):
    code = f"""{PRELUDE}
signal.signal(signal.SIGINT, signal.default_int_handler)
compiling = threading.Event()
on_compiling(compiling.set)
job = threading.Thread(target=simulate, args=[50_000], kwargs={{"workers": 4}})
job.start()
if compiling.wait(60):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    if not (child := os.fork()):
        signal.alarm(60)
        print(simulate(10**6).wins, flush=True)
        os._exit(0)
    print(os.waitpid(child, 0)[1], simulate(10**6).wins, odds(new_game(7)))"""
    cold = python(code, NUMBA_CACHE_DIR=tmp_path, PYTHONWARNINGS="ignore::DeprecationWarning")
    wins = simulate(10**6).wins
    assert cold.stdout == f"{wins}\n0 {wins} {odds(new_game(7))}\n"
    assert (cold.stderr.startswith("compiling the kernel"), cold.stderr.count("\n")) == (True, 1)
    warm = python(f"{PRELUDE}print(simulate(10**6).wins)", NUMBA_CACHE_DIR=tmp_path)
    assert (warm.stdout, warm.stderr) == (f"{wins}\n", "")


def test_a_program_does_not_end_while_its_thread_is_inside_llvm(tmp_path):
    # Ending destroys LLVM's own data, and a thread that is still using it aborts the process.
    done = python(
        f"""import atexit; atexit.register(lambda: print("inside" if entered else "outside"))
{PRELUDE}
from numba.core import event
entered = []
class Listener(event.Listener):
    def on_start(self, _): entered.append(time.monotonic())
    def on_end(self, _): entered.pop()
    def notify(self, news):
        if threading.current_thread() is not threading.main_thread(): super().notify(news)
def is_deep_in_llvm(): return any(time.monotonic() - since > 0.1 for since in [*entered])
event.register("numba:llvm_lock", Listener())
for _ in range(15): odds(new_game(7), games=100)
while not is_deep_in_llvm(): time.sleep(0.01)""",
        NUMBA_CACHE_DIR=tmp_path,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "outside\n", "")
