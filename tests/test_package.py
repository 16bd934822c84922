"""The package as a user gets it: installed outside the checkout, and seen by a type checker."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from urllib.request import urlopen

import pytest

from war_engine import OPTIONS, PRESETS

from support import ROOT, WORD

pytestmark = pytest.mark.install

RESULT = (
    "Player 1 wins with 52 cards. Nobody else has a card left. It took 484 rounds with 29 wars.\n"
)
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
    # This builds the sdist, and then the wheel from it, so a file that the sdist lacks is missed.
    output(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def from_wheel(wheel):
    return install(wheel, wheel.parent)


def from_the_manual(pattern):
    """Return the line that the README and the tutorial both give, for this checkout."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is no git checkout")
    pages = [(ROOT / page).read_text("utf-8") for page in ("README.md", "docs/tutorial.md")]
    (line,) = {re.search(pattern, page, re.MULTILINE)[0] for page in pages}
    revision = output("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    # Any extra shows that extras work, and this one is the quickest to install.
    line = line.replace("[sim]", "[testing]")
    address = ROOT.as_uri().replace("///", "//localhost/", 1)  # Older pips insist on a host.
    return line.replace("ADDRESS", address).replace("REVISION", revision)


def plays_with_its_extra(scripts, cwd):
    output(scripts / "python", "-c", "import war_engine.testing", cwd=cwd)
    return output(scripts / "war", "play", "--seed", "7", "--quiet", cwd=cwd) == RESULT


def test_the_readmes_first_command_plays_seed_7_in_a_fresh_clone(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is no git checkout")
    output("git", "clone", "--quiet", ROOT, tmp_path, cwd=tmp_path)
    command = re.search("```sh\n(.*)\n```", (ROOT / "README.md").read_text("utf-8"))[1]
    assert output("sh", "-c", command, cwd=tmp_path).endswith(RESULT)


def test_the_manuals_pip_line_installs_it_from_git(tmp_path):
    _, _, requirement = shlex.split(from_the_manual(r"^pip install .*git\+.*"))
    assert plays_with_its_extra(install(requirement, tmp_path), tmp_path)


def test_the_manuals_pyproject_line_makes_it_a_dependency(tmp_path):
    (project := tmp_path / "mine").mkdir()
    (project / "mine.py").touch()
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
        "[tool.hatch.metadata]\nallow-direct-references = true\n"
        f'[project]\nname = "mine"\nversion = "1"\n{from_the_manual("^dependencies = .*")}'
    )
    assert plays_with_its_extra(install(project, tmp_path), tmp_path)


def test_the_command_in_the_message_for_a_missing_extra_mends_it(wheel, tmp_path):
    python, code = install(wheel, tmp_path) / "python", "import war_engine.testing"
    error = subprocess.run([python, "-c", code], capture_output=True, text=True).stderr
    words = shlex.split(error.splitlines()[-1].partition("extra: run pip ")[2])
    output(*PIP, "--python", python, *words, cwd=tmp_path)
    assert output(python, "-c", code, cwd=tmp_path) == ""


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ("sim", "from war_engine.simulation import records; records(1)"),
        ("plot", "from war_engine.simulation import plot, simulate; plot(simulate(1))"),
        ("pydantic", "import war_engine.pydantic"),
        ("server", "import war_engine.server"),
        ("testing", "import war_engine.testing"),
    ],
)
def test_that_message_names_just_what_the_extra_brings(from_wheel, extra, code):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    wanted = []
    for each in extras[extra]:
        other_extra = re.fullmatch(r"war-engine\[(\w+)\]", each)
        wanted += extras[other_extra[1]] if other_extra else [each]
    error = subprocess.run([from_wheel / "python", "-c", code], capture_output=True, text=True)
    assert shlex.split(error.stderr.splitlines()[-1].partition("run pip install")[2]) == wanted


def test_that_message_also_follows_a_librarys_own_import_error(from_wheel, tmp_path):
    (tmp_path / "pydantic.py").write_text(
        "class Old(ImportError):\n    def __init__(self): super().__init__('too old')\nraise Old"
    )
    command = [from_wheel / "python", "-c", "import war_engine.pydantic"]
    error = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert error.splitlines()[-1].startswith("ImportError: too old. war_engine.pydantic needs")


def test_serve_says_what_to_install_and_then_serves_its_page_from_the_wheel(wheel, tmp_path):
    scripts = install(wheel, tmp_path)
    refused = subprocess.run(
        [scripts / "war", "serve"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    words = shlex.split(refused.stderr.partition("'server' extra: run pip ")[2])
    output(*PIP, "--python", scripts / "python", *words, cwd=tmp_path)
    command = [scripts / "war", "serve", "--port=0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            for file in (ROOT / "src/war_engine/server/page").iterdir():
                assert urlopen(address + file.name).read() == file.read_bytes()
            game = json.load(urlopen(f"{address}games", data=b""))
        finally:
            server.kill()
    assert game["host_key"] in output(scripts / "war", "serve", "--list", cwd=tmp_path)


def test_uninstalling_after_a_compilation_leaves_nothing(wheel, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    python = install(wheel, tmp_path) / "python"
    borrow_numba = f"import sys; sys.path.append({sysconfig.get_path('platlib')!r})\n"
    output(python, "-c", borrow_numba + WORD, cwd=tmp_path)
    output(*PIP, "--python", python, "uninstall", "--yes", "war-engine", cwd=tmp_path)
    assert [*tmp_path.glob("venv/lib/*/site-packages/war_engine*")] == []


def test_the_wheel_is_pure_and_ships_types_and_schemas(wheel):
    schemas = {
        f"war_engine/schemas/{name}.schema.json"
        for name in ("save", "live", "view", "snapshot", "events", "rules", "standings")
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {"war_engine/py.typed", *schemas} <= set(archive.namelist())
    assert wheel.name.endswith("-py3-none-any.whl")


def test_installed_with_attrs_alone_it_plays_a_game(from_wheel, tmp_path):
    assert output(from_wheel / "war", "play", "--seed", "7", "--quiet", cwd=tmp_path) == RESULT
    installed = from_wheel.parent.glob("lib/*/site-packages/*.dist-info")
    assert sorted(path.name.split("-")[0] for path in installed) == ["attrs", "war_engine"]


FILL_IN_THE_FORM = """
from html.parser import HTMLParser

class Browser(HTMLParser):
    texts = {}
    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.name = given.get("name") or getattr(self, "name", None)
        if tag == "input" or "selected" in given:
            self.texts[self.name] = given["value"]

for rules in war.PRESETS.values():
    Browser().feed(form(rules))
    same = war.rules_from_form(Browser.texts) == rules
    print(same, list(Browser.texts) == list(war.to_json(rules)))
"""


def test_the_manuals_settings_form_names_no_option_and_works_from_the_wheel(from_wheel, tmp_path):
    section = (ROOT / "docs/recipes.md").read_text("utf-8").partition("## A settings form")[2]
    recipe = section.partition("```python")[2].partition("```")[0]
    assert not [name for name in OPTIONS if name in recipe]
    program = f"import war_engine as war\n{recipe}{FILL_IN_THE_FORM}"
    assert output(from_wheel / "python", "-c", program, cwd=tmp_path) == "True True\n" * len(
        PRESETS
    )


def test_a_users_strict_type_checker_sees_exact_types(from_wheel, tmp_path):
    program = shutil.copy(ROOT / "tests" / "typed_user.py", tmp_path)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", from_wheel / "python"]
    assert output(*mypy, program, cwd=tmp_path).startswith("Success")


def test_a_users_type_checker_sees_what_the_plots_return(tmp_path):
    (tmp_path / "plots.py").write_text(
        "from typing import assert_type\n"
        "from matplotlib.axes import Axes\n"
        "from war_engine import new_game, simulation as sim\n"
        "assert_type(sim.plot_game(new_game()), Axes)\n"
        "assert_type(sim.plot_lengths({'standard': sim.simulate(9)}), Axes)\n"
    )
    found = output(sys.executable, "-m", "mypy", "--strict", "plots.py", cwd=tmp_path)
    assert found.startswith("Success")


def test_the_typescript_made_from_the_schemas_is_pleasant(tmp_path):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    packages = ["json-schema-to-typescript@15", "typescript@5"]
    output("npm", "install", "--silent", "--prefix", tmp_path, *packages, cwd=tmp_path)
    tools = tmp_path / "node_modules" / ".bin"
    output(tools / "json2ts", "-i", ROOT / "src/war_engine/schemas", "-o", "types", cwd=tmp_path)
    assert "  seats: SeatView[];\n" in (tmp_path / "types/view.schema.d.ts").read_text()
    assert "  hands: Hand[];\n" in (tmp_path / "types/save.schema.d.ts").read_text()
    shutil.copy(ROOT / "tests" / "typed_user.ts", tmp_path)
    assert (
        output(
            tools / "tsc",
            "--strict",
            "--noEmit",
            "--target",
            "es2020",
            "--moduleResolution",
            "node",
            "typed_user.ts",
            cwd=tmp_path,
        )
        == ""
    )
