"""The README's test command gets past collection where POSIX is missing, as on Windows."""

import subprocess
import sys

import pytest

from support import ROOT

WITHOUT_POSIX = """
import signal, sys, pytest
for name in "ALRM CONT HUP KILL PIPE QUIT STOP TSTP USR1 WINCH".split():
    vars(signal).pop(f"SIG{name}", None)
sys.modules.update(dict.fromkeys(["fcntl", "pty", "resource", "termios", "tty"]))
sys.exit(pytest.main(["--collect-only", "-qq", "-p", "no:cacheprovider"]))
"""


@pytest.mark.slow
def test_the_tests_can_be_collected_without_posix():
    command = [sys.executable, "-c", WITHOUT_POSIX]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
