"""What holds for every command: help, exit statuses, streams and imports."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

import keypeg
from keypeg.cli.main import keypeg as group
from tests.support import KEYPEG, run

HEAVY = {"numpy", "numba", "rich", "textual", "ortools", "starlette", "uvicorn", "jinja2", "segno"}


def imported(*arguments, typed=""):
    report = run(*arguments, typed=typed, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    return set(re.findall(r"\| +(\w+)", report))


def test_version():
    assert run("--version").stdout == f"keypeg {keypeg.__version__}\n"


@pytest.mark.parametrize("name", group.list_commands(None))
def test_every_command_shows_an_example(name):
    assert re.search(rf"Examples?:\n +keypeg {name}", run(name, "--help").stdout)


@pytest.mark.parametrize(
    "arguments",
    [[], ["--help"], ["break"], ["match"], ["daily"], ["resume"], ["score", "1234", "1122"]],
)
def test_nothing_heavy_is_imported_before_the_first_prompt(arguments):
    modules = imported(*arguments)
    assert "keypeg" in modules
    assert not modules & HEAVY


def test_the_computer_plays_from_the_book_with_nothing_heavy():
    assert not imported("make", typed="10\n01\n") & HEAVY


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("break --preset bulls --secret 1123", "may not repeat"),
        ("break --preset bulls --secret 12", "2 pegs"),
        ("break --preset zx --repeats", "never be won"),
        ("break --pegs 13", "1 to 12"),
        ("break --evil --secret 1234", "--evil"),
        ("break --game KAAAA-AAAAA-AAA", "typing error"),
        ("break --texts missing.txt", "No such file"),
        ("match --rounds 0", "1 to 99"),
        ("rules chess", "no topic"),
        ("review", "no finished game"),
        ("review --number 99999999999999999999", "no game"),
        ("hint pyproject.toml", "--file"),
        ("hint RRGB=10 --plain", "--symbols"),
        ("--preset zx daily", "no option --preset"),
        ("dance", "No such command"),
    ],
)
def test_bad_usage_is_status_2_with_the_cause(arguments, cause):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_rows_piped_in_without_the_option_get_a_notice():
    assert "--file -" in run("hint", typed="1122=10\n").stderr
    assert run("hint").stderr == ""


def test_options_before_the_command_count():
    assert run("--plain", "--preset", "zx", "score", "123", "321").stdout == "31\n"
    halves = ("--pegs", 9, "--no-repeats", "score", "--colors", 9, "123456789", "123456798")
    assert run(*halves).stdout == "72\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_output_that_cannot_be_written_is_an_error():
    with Path("/dev/full").open("w") as full:
        env = {**os.environ, "PYTHONUNBUFFERED": ""}
        done = subprocess.run(
            [*KEYPEG, "history", "--csv"], stdout=full, stderr=subprocess.PIPE, env=env
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_a_closed_pipe_is_a_quiet_exit():
    command = [*KEYPEG, "puzzle", "--json", "--count", "100000", "--colors", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert "answer" in json.loads(process.stdout.readline())
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("arguments", ["--help", "--version", "solve --help", "break"])
def test_a_pipe_that_was_closed_from_the_start_is_a_quiet_exit(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [*KEYPEG, *arguments.split()]
        done = subprocess.run(command, input=b"", stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_bytes_that_are_not_text_are_refused_like_any_bad_guess():
    done = subprocess.run([*KEYPEG, "break"], input=b"\xff\xfe\x00\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"not a symbol" in done.stdout


def test_the_shell_completes_commands_and_choices():
    def completions(words):
        env = {"_KEYPEG_COMPLETE": "bash_complete", "COMP_WORDS": words}
        return run(env=env | {"COMP_CWORD": str(words.count(" "))}).stdout.split()

    assert completions("keypeg re") == ["plain,resume", "plain,review"]
    assert completions("keypeg break --preset z") == ["plain,zx"]
    for words in ("verify", "solve --tree", "solve --checkpoint", "hint --file", "rules --texts"):
        assert completions(f"keypeg {words} tr") == ["file,tr"]
