"""Every example in the README and the manual runs, and prints what the page says."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from sybil import Document
from sybil.parsers.myst import CodeBlockParser, PythonCodeBlockParser

import war_engine
import war_engine.live
import war_engine.simulation
from war_engine import PRESETS
from war_engine.cli import main
from war_engine.simulation import simulate

from support import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/reference/*.md")]


def run_pycon(example):
    page = example.document
    test = doctest.DocTestParser().get_doctest(example.parsed, {}, "", page.path, example.line)
    test.globs, report = page.namespace, []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    runner.run(test, out=report.append, clear_globs=False)
    return "".join(report)


def pages_with_examples():
    for page in PAGES:
        text = page.read_text("utf-8")
        if re.search("```(python|pycon|console)", text):
            marks = [pytest.mark.dask] if "from distributed import" in text else []
            yield pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_the_examples_of_a_page(page, tmp_path, monkeypatch, capsys):
    def run_console(example):
        for call in re.split(r"^\$ ", example.parsed, flags=re.MULTILINE)[1:]:
            command, _, shown = call.partition("\n")
            program, *words = shlex.split(command)
            if program == "cat":  # A page shows a file to have it written.
                Path(*words).write_text(shown, "utf-8")
            else:
                capsys.readouterr()
                assert (program, main(words)) == ("war", 0)
                assert capsys.readouterr().out.split() == shown.split()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    parsers = [
        PythonCodeBlockParser(),
        CodeBlockParser("pycon", run_pycon),
        CodeBlockParser("console", run_console),
    ]
    examples = list(Document.parse(str(page), *parsers).examples())
    assert len(examples) == len(re.findall("```(python|pycon|console)", page.read_text("utf-8")))
    for example in examples:
        example.evaluate()


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_the_table_of_presets_has_the_measured_lengths(name):
    summary = simulate(100_000, rules=PRESETS[name])
    lengths = f"{summary.mean_rounds:,.0f} | {summary.quantile(0.5):,} | {summary.quantile(0.99):,}"
    page = (ROOT / "docs/variants.md").read_text("utf-8")
    assert re.search(rf"^\| `{name}` .* \| {lengths} \|$", page, re.MULTILINE)


def test_the_reference_lists_every_public_name():
    listed = set(
        re.findall(r"(?:::|  ) (\w+)", (ROOT / "docs/reference/api.md").read_text("utf-8"))
    )
    assert {*war_engine.__all__, *war_engine.live.__all__, *war_engine.simulation.__all__} <= listed


@pytest.mark.slow
def test_the_manual_builds_with_no_warning_and_its_api_page_has_links_and_plain_signatures(
    tmp_path,
):
    build = [sys.executable, "-m", "sphinx", "-q", "-W", "--keep-going", ROOT / "docs", tmp_path]
    subprocess.run(build, check=True)
    page = (tmp_path / "reference/api.html").read_text("utf-8")
    words = re.sub("<[^>]*>", "", page)
    assert not re.search(r"SupportsIndex|STANDARD_RULES|attr_dict|Reshuffled \|", words)
    assert re.search(r'A finished game raises <a [^>]*href="#war_engine.GameOverError"', page)


def as_a_program(page):
    """Return a page's Python, with each prompt's code on its own line of the page."""
    lines, language = [], None
    for line in page.read_text("utf-8").splitlines():
        if line.startswith("```"):
            language, line = line[3:], ""
        if language == "pycon":
            lines.append(line[4:] if line.startswith((">>> ", "... ")) else "")
        else:
            lines.append(line if language == "python" else "")
    return "\n".join(lines)


@pytest.mark.slow
def test_the_examples_are_well_typed(tmp_path):
    for page in PAGES:
        (tmp_path / f"page_{page.stem.replace('-', '_')}.py").write_text(
            as_a_program(page), "utf-8"
        )
    mypy = [sys.executable, "-m", "mypy", "--strict", "--ignore-missing-imports", "."]
    mypy += ["--untyped-calls-exclude=distributed"]  # Dask has no types for its constructors.
    done = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith("Success"), done.stdout
