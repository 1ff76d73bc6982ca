"""keypeg as it reaches a user: installed, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from keypeg.ui.web.static_files import STATIC_PATH
from tests.ui.web.client import Client, crawl
from tests.ui.web.server_process import Server

pytestmark = [pytest.mark.sweep, pytest.mark.skipif(not shutil.which("git"), reason="needs git")]


def check(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def project(request, tmp_path):
    """A git repository holding what a release is built from."""
    copy, root = tmp_path / "project", request.config.rootpath
    shutil.copytree(root / "src", copy / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(root / name, copy)
    git = ("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.com")
    check(*git, "init")
    check(*git, "add", ".")
    check(*git, "-c", "commit.gpgsign=false", "commit", "-m", "Release")
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_keypeg_plays(project, tmp_path, source):
    uv, venv = find_uv_bin(), tmp_path / "venv"
    package = f"git+{project.as_uri()}"
    if source == "wheel":
        check(uv, "build", "--wheel", "--out-dir", tmp_path, project)
        [package] = tmp_path.glob("*.whl")
    check(uv, "venv", "--python", sys.executable, venv)
    check(uv, "pip", "install", "--python", venv, package)
    shutil.rmtree(project)

    def keypeg(*arguments, typed):
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return check(venv / "bin" / "keypeg", *arguments, input=typed, cwd=tmp_path, env=env)

    assert "in 2 guesses" in keypeg("break", "--secret", "1234", typed="1122\n1234\n")
    assert "I broke your code" in keypeg("make", typed="40\n")
    assert "Screen 1 of 3" in keypeg("rules", "board", typed="")
    words = ("--preset", "words")
    assert "in 2 guesses" in keypeg("break", *words, "--secret", "plant", typed="soare\nplant\n")
    assert "(proved best" in keypeg("hint", *words, "crane=--GG-", typed="")
    assert "Kevin Atkinson" in next(venv.glob("lib/*/site-packages/keypeg/**/NOTICE")).read_text()
    assert list(venv.glob("lib/*/site-packages/keypeg/py.typed"))
    assert list(venv.glob("lib/*/site-packages/keypeg/ui/tui/**/*.tcss"))
    no_warm_up = {"NUMBA_CACHE_DIR": os.devnull}  # it would outlive the test
    with Server(tmp_path / "home", env=no_warm_up, command=[venv / "bin" / "keypeg"]) as server:
        pages = crawl(Client(server), "/")
    assert {pages[path].status for path in ("/", "/play/break", f"{STATIC_PATH}/main.js")} == {200}
    assert 404 not in {page.status for page in pages.values()}
