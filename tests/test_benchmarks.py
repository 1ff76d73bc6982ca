"""That the runner works, and that its cases still suit keypeg. Mypy checks what they call."""

import shlex
import sys

import click
import pytest
from click.testing import CliRunner

from benchmarks.__main__ import chosen_cases, main
from benchmarks.cases import BenchmarkError, Command
from keypeg.cli.main import keypeg


def test_every_case_has_its_own_name_and_only_options_that_exist():
    cases = chosen_cases([], long=True)
    assert len({case.name for case in cases}) == len(cases) > 100
    for case in (case for case in cases if isinstance(case, Command)):
        command, arguments = keypeg, shlex.split(case.arguments)
        if arguments and not arguments[0].startswith("-"):
            command = command.get_command(click.Context(command), arguments.pop(0))
        command.make_parser(click.Context(command)).parse_args(arguments)


def test_a_peer_gets_a_ratio(monkeypatch):
    monkeypatch.setattr("benchmarks.heuristic.CASES", [Command("version", "--version")])
    done = CliRunner().invoke(main, ["--runs", "1", "--peer", "version=sleep 0.1"])
    header, row = done.output.splitlines()
    name, wall, _, _, _, peer, ratio = row.split()
    assert (name, header.split()[-1]) == ("version", "faster")
    assert float(ratio.removesuffix("x")) == pytest.approx(float(peer) / float(wall), abs=0.1)


@pytest.mark.parametrize(("target", "status"), [(100, 0), (0.01, 1)])
def test_a_release_gets_a_ratio_that_must_meet_the_target(target, status, monkeypatch):
    case = Command("version", "--version", most_of_release=target)
    monkeypatch.setattr("benchmarks.heuristic.CASES", [case])
    done = CliRunner().invoke(main, ["version", "--runs", "1", "--release", sys.executable])
    assert float(done.output.splitlines()[1].split()[4]) > 0
    assert (done.exit_code, "missed its target" in done.output) == (status, bool(status))


def test_a_wrong_answer_has_no_time():
    with pytest.raises(BenchmarkError, match="score is"):
        Command("score", "score 1234 1234 --json", expect={"score": [0, 0]}).measure()
