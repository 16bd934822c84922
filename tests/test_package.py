"""The package as a user gets it: installed outside the checkout, and seen by a type checker."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from support import ROOT

pytestmark = pytest.mark.install

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def output(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    """Install into a new environment that holds nothing else, and return its scripts folder."""
    output(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    scripts = folder / "venv" / "bin"
    output(*PIP, "--python", scripts / "python", "install", requirement, cwd=folder)
    return scripts


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    output(*PIP, "wheel", "--no-deps", ROOT, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def from_wheel(wheel):
    return install(wheel, wheel.parent)


@pytest.fixture
def from_git(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is no git checkout")
    return install(f"git+{ROOT.as_uri()}", tmp_path)


def test_the_wheel_is_pure_and_ships_types_and_schemas(wheel):
    schemas = {f"war_engine/schemas/{name}.schema.json" for name in ("save", "view", "events")}
    with zipfile.ZipFile(wheel) as archive:
        assert {"war_engine/py.typed", *schemas} <= set(archive.namelist())
    assert wheel.name.endswith("-py3-none-any.whl")


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_installed_with_attrs_alone_it_plays_a_game(source, request, tmp_path):
    scripts = request.getfixturevalue(source)
    told = output(scripts / "war", "play", "--seed", "7", "--quiet", cwd=tmp_path)
    assert told == "Player 1 wins in 484 rounds with 29 wars.\n"
    installed = scripts.parent.glob("lib/*/site-packages/*.dist-info")
    assert sorted(path.name.split("-")[0] for path in installed) == ["attrs", "war_engine"]


def test_a_users_strict_type_checker_sees_exact_types(from_wheel, tmp_path):
    program = shutil.copy(ROOT / "tests" / "typed_user.py", tmp_path)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", from_wheel / "python"]
    assert output(*mypy, program, cwd=tmp_path).startswith("Success")
