"""The command as a process: exit statuses, streams, progress and Ctrl-C."""

import json
import os
import subprocess
from contextlib import closing
from pathlib import Path

import pexpect
import pytest

import keypeg
from tests.scripting import (
    announced,
    attempt,
    games,
)
from tests.support import (
    KEYPEG,
    on_a_terminal,
    run,
    sweep,
    wait_until_reading,
    without_signs_of_life,
)
from tests.ui.tui.terminal import Terminal

FAILING_TREE = json.dumps(
    {
        "format": 1,
        "rules": keypeg.Rules(1, "AB").to_json(),
        "tree": {"guess": "A", "replies": {}},
    }
)
# The command, its input, its status, and the streams on which it prints.
RUNS = [
    ("score 1234 1122", "", 0, "out"),
    ("challenge 1234", "", 0, "out"),
    ("challenge", "", 0, "out err"),
    ("--help", "", 0, "out"),
    ("", "quit\n", 0, "out"),
    ("break", "", 0, "out"),
    ("break --secret 1234 --guesses 1", "not a code\n1111\nn\n", 0, "out"),
    ("resume", "", 0, "out"),
    ("stats", "", 0, "out"),
    ("history", "", 0, "out"),
    ("hint --preset original 1111=00 1111=10", "", 1, "out"),
    ("review --preset original 1111=00 1112=30", "", 1, "err"),
    ("solve --pegs 2 --colors 3 --strategy optimal --guesses 1", "", 1, "err"),
    ("verify -", FAILING_TREE, 1, "err"),
    ("verify -", "not a tree", 2, "err"),
    ("no-such-command", "", 2, "err"),
    ("break --no-such-option", "", 2, "err"),
    ("score 1234", "", 2, "err"),
    ("score 1234 1129 --json", "", 2, "err"),
    ("break --pegs 0", "", 2, "err"),
    ("break --game KW85G-CCCK9-RXQ", "", 2, "err"),
    ("hint --file no-such-file", "", 2, "err"),
    ("review --number 1", "", 2, "err"),
    ("solve --pegs 12 --colors 16", "", 2, "err"),
]


def said(errors):
    return without_signs_of_life(errors.decode())


@pytest.mark.parametrize(("command", "typed", "status", "streams"), RUNS, ids=[r[0] for r in RUNS])
def test_a_run_keeps_its_status_and_its_streams(command, typed, status, streams):
    done = attempt(*command.split(), typed=typed)
    assert done.returncode == status
    assert (bool(done.stdout), bool(done.stderr)) == ("out" in streams, "err" in streams)


@pytest.mark.parametrize("status", [0, 1, 2])
def test_the_process_exits_with_the_status(status):
    command, typed = next(each[:2] for each in reversed(RUNS) if each[2] == status)
    assert run(*command.split(), typed=typed).returncode == status


def test_a_notice_stays_out_of_the_json():
    done = attempt(
        "hint", "--preset", "original", "--json", "--file", "-", typed="My game\n1122=10\n"
    )
    assert json.loads(done.stdout)["possible"] == 256
    assert done.stderr


def test_ctrl_c_gives_status_130_and_keeps_the_game():
    child = on_a_terminal("break", "--plain", "--preset", "original", "--secret", "1234")
    child.expect("1> ")
    child.sendline("1122")
    child.expect("2> ")
    wait_until_reading(child)
    child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130
    assert games()[0]["rows"] == "1122=11"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_output_that_cannot_be_written_is_an_error():
    with Path("/dev/full").open("w") as full:
        env = {**os.environ, "PYTHONUNBUFFERED": ""}
        done = subprocess.run(
            [*KEYPEG, "history", "--csv"], stdout=full, stderr=subprocess.PIPE, env=env
        )
    assert (done.returncode, len(said(done.stderr).splitlines())) == (2, 1)


def test_a_closed_pipe_is_a_quiet_exit():
    command = [*KEYPEG, "puzzle", "--json", "--count", "100000", "--colors", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert "answer" in json.loads(process.stdout.readline())
        process.stdout.close()
        assert (said(process.stderr.read()), process.wait()) == ("", 0)


@pytest.mark.parametrize("arguments", sweep(["--help", "break", "--version", "solve --help"], 2))
def test_a_pipe_that_was_closed_from_the_start_is_a_quiet_exit(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [*KEYPEG, *arguments.split()]
        done = subprocess.run(command, input=b"", stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, said(done.stderr)) == (0, "")


def test_bytes_that_are_not_text_are_refused_like_any_bad_guess():
    done = subprocess.run([*KEYPEG, "break"], input=b"\xff\xfe\x00\n", capture_output=True)
    assert (done.returncode, said(done.stderr)) == (0, "")
    assert b"not a symbol" in done.stdout


def test_numba_cache_dir_keeps_the_compiled_solver_out_of_the_home(home):
    assert announced(run("make", "--preset", "original", "--strategy", "knuth").stdout)
    assert not (home / "kernels").exists()


def test_a_terminal_gets_a_bar_that_ctrl_c_clears():
    child = on_a_terminal("solve", "--pegs", 10, "--colors", 4, "--jobs", 1)
    child.expect(r"\rknuth [█░]+ \d+%")
    child.sendintr()
    child.expect(r"\r +\r")
    child.expect(pexpect.EOF)
    assert child.wait() == 130


@pytest.mark.sweep
@pytest.mark.parametrize("command", ["make --plain", "hint --json"])
def test_a_long_search_shows_its_progress_in_lines(command):
    arguments = (*command.split(), "--strategy", "optimal", "--colors", 10)
    with closing(on_a_terminal(*arguments, env={"KEYPEG_PLAIN": "1"})) as child:
        assert child.expect(r"\d+%, best so far \d+, lower bound \d+") == 0


@pytest.mark.sweep
def test_a_long_search_shows_its_progress_on_the_full_screen():
    with Terminal("make", "--strategy", "optimal", "--colors", "10") as terminal:
        terminal.wait_for("best so far")
