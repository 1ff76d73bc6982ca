"""That the runner works. What it measures is not judged here."""

import sys

import pytest
from click.testing import CliRunner

from benchmarks.__main__ import main
from benchmarks.cases import BenchmarkError, Command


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
