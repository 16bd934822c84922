"""Whether Numba is there and works, and loading the kernel on a thread of its own."""

import atexit
import logging  # Before our hooks, so that a fork waits for the kernel before it locks the loggers.
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec

log = logging.getLogger("war_engine")

_CALLS = "war_engine.simulation._kernel.calls"
_WAKE_SECONDS = 0.05  # How often a job that waits looks up.
# While the kernel loads, the engine rests for this part of each period. See `make_way`.
_PERIOD, _REST = 0.02, 0.008

_loading = threading.Lock()  # Held while the kernel is imported, loaded or compiled.
_loader: threading.Thread | None = None
_has_loaded = False
_is_compiling = False
_is_exiting = False


@cache
def has_numba() -> bool:
    """Return whether Numba is installed, without importing it."""
    return find_spec("numba") is not None


@cache
def is_compiled() -> bool:
    """Return whether large jobs run on the compiled kernel: Numba imports, and is not turned off.

    This imports Numba. If it is installed but does not import, the first call gives a
    `RuntimeWarning`.
    """
    with _loading:
        return _import_kernel()


@cache  # Several threads may be waiting to ask.
def _import_kernel() -> bool:
    try:
        if import_module("numba").config.DISABLE_JIT:
            return False
    except Exception as error:  # A library that does not fit its surroundings can raise anything.
        if not (isinstance(error, ModuleNotFoundError) and error.name == "numba"):
            warnings.warn(
                f"Numba is installed but does not import ({type(error).__name__}: {error}), "
                "so games are played in Python, hundreds of times more slowly",
                RuntimeWarning,
                stacklevel=3,
            )
        return False
    import_module(_CALLS)
    return True


def has_loaded() -> bool:
    """Return whether loading is over, so that neither `is_compiled` nor the kernel would wait."""
    return _has_loaded


def start_loading() -> None:
    """Have a thread load the kernel, unless one does already. It never holds up the exit."""
    global _loader
    if _has_loaded or _is_loading() or not has_numba():
        return
    _loader = threading.Thread(target=_load, name="war-engine kernel", daemon=True)
    with suppress(RuntimeError):  # Some Pythons start no thread once the main one has ended.
        _loader.start()


def wait_until_loaded(stop: bytearray, on_compiling: Callable[[], None]) -> None:
    """Wait for the kernel, or until `stop[0]` is set. If it must be compiled, say so meanwhile."""
    start_loading()
    while _is_loading():
        if stop[0]:
            raise CancelledError
        if _is_exiting:  # The thread has been stopped, so the engine must do.
            return
        if _is_compiling:
            on_compiling()
        time.sleep(_WAKE_SECONDS)
    if not _has_loaded:  # No thread could start.
        _load()


def make_way() -> None:
    """Let the kernel's thread get on, if it is loading.

    It gives up the interpreter for each of its thousands of calls into LLVM, and a busy engine
    would keep it waiting for 5 ms each time. Going by the clock makes all threads rest together.
    """
    if _is_loading():
        time.sleep(max(0, _REST - time.monotonic() % _PERIOD))


def note_compiling() -> None:
    """Note that the kernel is not in the cache."""
    global _is_compiling
    _is_compiling = True


def _is_loading() -> bool:
    return _loader is not None and _loader.is_alive()


def _load() -> None:
    global _has_loaded
    try:
        if is_compiled():
            with _loading:
                import_module(_CALLS).kernel()
    finally:  # After a failure, the next call of the kernel fails in the same way, for its caller.
        _has_loaded = True


@atexit.register
def _keep_the_thread_out_of_llvm() -> None:
    """A process that ends destroys LLVM's data, and crashes if a thread is still using it.

    Every call into LLVM holds one lock, which has no public name. We take it and keep it.
    """
    global _is_exiting
    binding = sys.modules.get("llvmlite.binding.ffi")
    if _is_loading() and binding and hasattr(binding, "lib"):
        _is_exiting = True
        binding.lib._lock.__enter__()


def _wait_before_a_fork() -> None:
    """Wait even through Ctrl-C, since Python would ignore that here, and fork all the same."""
    while True:
        with suppress(KeyboardInterrupt), _loading:
            return


# A child would inherit the locks of Python's imports and of Numba, but not the thread that releases
# them. So a fork waits, and then holds the lock. Hooks run last first, before a fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release
    )
    os.register_at_fork(before=_wait_before_a_fork)
