import os
import select
import signal
import struct
import subprocess
import time
from typing import NamedTuple

import pyte
import pytest

from war_engine.cli import main

from support import WAR


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def war(capsys):
    """Run the command in this process."""
    return lambda *words: Result(main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture
def refused(war):
    """Run a command that must fail with one line and status 2, and return that line."""

    def run(*words):
        status, out, err = war(*words)
        assert (status, out) == (2, "")
        assert err.startswith("war: ")
        assert err.removesuffix("\n").isprintable()
        return err

    return run


class Terminal:
    """The command on a real pseudo-terminal, and a model of the screen that it draws on."""

    def __init__(self, words, size=(80, 24), program=WAR, **variables):
        self.fcntl, self.termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.resize(*size)
        self.settings = self.termios.tcgetattr(self.slave)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "LINES", "COLUMNS")
        }
        self.process = subprocess.Popen(
            [*program, *words],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=inherited | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | variables,
            start_new_session=True,
            preexec_fn=self._take_control,
        )

    def _take_control(self):
        self.fcntl.ioctl(0, self.termios.TIOCSCTTY, 0)
        for number in (
            signal.SIGINT,
            signal.SIGHUP,
            signal.SIGQUIT,
            signal.SIGTSTP,
        ):  # A test runner may be ignoring them.
            signal.signal(number, signal.SIG_DFL)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        size = struct.pack("HHHH", lines, columns, 0, 0)
        self.fcntl.ioctl(self.master, self.termios.TIOCSWINSZ, size)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self):
        while select.select([self.master], [], [], 0.03)[0]:
            data = os.read(self.master, 65536)
            self.raw += data
            self.stream.feed(data)

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.read()

    def press(self, keys, expecting):
        os.write(self.master, keys.encode())
        self.wait_until(lambda: expecting in self.text)
        return self.text

    def exit_status(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    @property
    def is_as_it_was(self):
        same_mode = self.termios.tcgetattr(self.slave) == self.settings
        second_screen = self.raw.count(b"?1049h") != self.raw.count(b"?1049l")
        return same_mode and not second_screen and not self.screen.cursor.hidden


@pytest.fixture
def terminal():
    started = []

    def start(*words, **options):
        started.append(Terminal(words, **options))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()
        os.close(each.master)
        os.close(each.slave)
