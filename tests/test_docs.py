"""The manual is true: its examples run, its links lead somewhere, and nothing is missing."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import keypeg
from benchmarks.__main__ import main as bench
from keypeg.cli.main import keypeg as cli
from tests.support import KEYPEG, run

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NAMED_FILE = re.compile(r"as\s`([\w.]+)`:\n\n```\w+\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    return [body for kind, body in FENCED.findall(PAGES[page]) if kind == language]


def prose(page):
    return FENCED.sub("", PAGES[page])


def section(page, heading):
    return PAGES[page].split(f"\n## {heading}\n")[1].split("\n## ")[0]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each link within the project, as a path from its root and an anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield os.path.normpath(Path(page).parent / path) if path else page, anchor


PYTHON_PAGES = [page for page in PAGES if blocks(page, "pycon")]
SHELL_BLOCKS = [(page, block) for page in PAGES for block in blocks(page, "console")]


@pytest.mark.parametrize("page", PYTHON_PAGES)
def test_the_python_examples_run(page, tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(ROOT / page), False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0
    assert not home.exists()


@pytest.mark.sweep
def test_the_python_examples_pass_strict_mypy(tmp_path):
    scripts = [tmp_path / f"{Path(page).stem}_examples.py" for page in PYTHON_PAGES]
    for page, script in zip(PYTHON_PAGES, scripts, strict=True):
        examples = doctest.DocTestParser().get_examples(PAGES[page])
        script.write_text("".join(example.source for example in examples), "utf-8")
    # Run from the root, it shares the settings and the cache of `make lint`.
    command = [sys.executable, "-m", "mypy", "--strict", *scripts]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("page", "block"), SHELL_BLOCKS, ids=[block.split("\n")[0][2:] for _, block in SHELL_BLOCKS]
)
def test_a_shell_example_prints_what_is_shown(page, block, tmp_path):
    """The commands of one block share a folder, so that one may read what another wrote."""
    for name, text in NAMED_FILE.findall(PAGES[page]):
        (tmp_path / name).write_text(text, "utf-8")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        check_prints(*example.split("\n", 1), tmp_path)


def check_prints(command, shown, folder):
    script = f'keypeg() {{ {shlex.join(KEYPEG)} "$@"; }}; {command}'
    done = subprocess.run(
        ["sh", "-c", script], cwd=folder, input="", capture_output=True, encoding="utf-8"
    )
    # Notices and progress depend on the machine, so of standard error only errors count.
    errors = re.findall(r"^keypeg: .*\n", done.stderr, re.MULTILINE)
    printed = done.stdout + "".join(errors)
    pattern = ".*".join(
        map(re.escape, re.split(r"^\.\.\.\n|(?<= )\.\.\.", shown, flags=re.MULTILINE))
    )
    assert re.fullmatch(pattern, printed, re.DOTALL), done.stdout + done.stderr


def test_the_sample_rows_mean_what_is_said():
    (sample,) = blocks("docs/rules.md", "text")
    for line in sample.splitlines():
        assert keypeg.hint(line, "original").rows == (("1122", (1, 0)),), line


@pytest.mark.parametrize(
    ("label", "feedback", "score"),
    [
        ("Two exact|The same", "pegs", (2, 1)),
        ("No pegs", "pegs", (0, 0)),
        ("Under `exact`", "exact", (1, 0)),
        ("Under `marks`", "marks", "G-Y-"),
    ],
)
def test_the_sample_scores_mean_what_is_said(label, feedback, score):
    cells = re.findall(rf"^\| (?:{label})[^|]*\|(.*)", PAGES["docs/rules.md"], re.MULTILINE)
    forms = re.findall(r"`([^`]+)`", "".join(cells))
    game = keypeg.Game(keypeg.Rules().vary(feedback=feedback))
    assert {game.play("1234", form).rows[0].score for form in forms} == {score}


def test_the_sample_tree_is_valid():
    (sample,) = blocks("docs/formats.md", "json")
    assert run("verify", "-", typed=sample).returncode == 0


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        assert (ROOT / path).exists(), path
        assert not anchor or anchor in anchors(path), f"{path}#{anchor}"


def test_the_readme_links_to_every_page():
    assert PAGES.keys() - {path for path, _ in links("README.md")} == {"README.md"}


def test_the_manual_stays_short():
    assert sum(len(text.split()) for text in PAGES.values()) < 17_800


def test_every_public_name_has_a_heading():
    headings = re.findall(r"^## (.*)", prose("docs/library.md"), re.MULTILINE)
    assert sorted(", ".join(headings).split(", ")) == sorted(keypeg.__all__)


def test_every_command_and_option_is_in_the_manual():
    documented = set(re.findall(r"--[a-z][a-z-]*", "".join(PAGES.values())))
    listed = re.findall(r"`(\w+)", PAGES["docs/commands.md"].split("\n| Option")[0])
    context = click.Context(cli)
    for name in cli.list_commands(context):
        assert name in listed
        for parameter in cli.get_command(context, name).params:
            options = {option for option in parameter.opts if option.startswith("--")}
            assert options <= documented, name


def test_each_timing_is_that_of_a_benchmark_case():
    cases = CliRunner().invoke(bench, ["--list"]).output.split()
    timed = re.findall(r"^\| `([\w-]+)`", section("docs/optima.md", "Timings"), re.MULTILINE)
    assert timed
    assert set(timed) <= set(cases)


def test_the_citation_gives_this_version_and_the_totals_of_the_manual():
    citation = (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"\nversion: {keypeg.__version__}\n" in citation
    totals = re.findall(r"\d{4,}", citation)
    assert totals
    for total in totals:
        assert re.search(rf"\| {total} \|.*†", PAGES["docs/optima.md"]), total
