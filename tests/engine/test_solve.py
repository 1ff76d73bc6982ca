import subprocess
import sys
import threading

import pytest

import keypeg
from keypeg.core.errors import IllegalError, MalformedError, NoAnswerError, TooLargeError
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.tree import Node
from keypeg.engine.control import Control, StoppedError
from keypeg.engine.solve import solve

ORIGINAL, SUPER = PRESETS["original"], PRESETS["super"]


def test_a_limit_counts_the_overrun_and_changes_nothing_else():
    solution = solve(ORIGINAL, "knuth", limit=4)
    assert (solution.total, solution.overrun) == (5801, 694)
    assert solve(ORIGINAL.vary(guesses=2), "knuth").overrun == 0


def test_progress_rises_to_the_number_of_secrets():
    seen = []
    solve(SUPER, "knuth", control=Control(on_progress=seen.append))
    assert seen == sorted(seen)
    assert seen[-1][:2] == (32768, 32768)


def test_another_thread_can_stop_it():
    control = Control(on_progress=lambda _: threading.Thread(target=control.stop).start())
    with pytest.raises(StoppedError):
        solve(Rules(6, "12345678"), "knuth", control=control)


@pytest.mark.parametrize(
    ("rules", "options", "error", "cause"),
    [
        (Rules(7), {}, TooLargeError, "2,097,152 secrets"),
        (Rules(8, repeats=False), {}, TooLargeError, "16,777,216 legal guesses"),
        (Rules(6), {"strategy": "optimal"}, TooLargeError, "optimal"),
        (STANDARD, {"strategy": "random"}, MalformedError, "knuth"),
        (STANDARD, {"jobs": 0}, IllegalError, "jobs"),
        (STANDARD, {"limit": 0}, IllegalError, "guesses"),
        (STANDARD, {"checkpoint": "file"}, IllegalError, "checkpoint"),
    ],
)
def test_refusals(rules, options, error, cause):
    with pytest.raises(error, match=cause):
        solve(rules, **{"strategy": "knuth", **options})


def test_verify_holds_a_tree_to_hard_play():
    rules = Rules(1, "123")
    absent = keypeg.Score(0, 0)
    tree = Node("1", {absent: Node("1", {absent: Node("2", {absent: Node("3")})})})
    assert keypeg.verify(tree, rules).total == 8
    with pytest.raises(NoAnswerError, match="not hard play"):
        keypeg.verify(tree, rules.vary(hard=True))


RECORDED = """
import keypeg, sys
print(keypeg.solve(keypeg.Rules(5, "HGFEDCBA"), "optimal", guesses=7, progress=True))
print("numpy" in sys.modules)
"""


def test_a_recorded_proof_stands_in_for_a_search_of_hours():
    done = subprocess.run([sys.executable, "-c", RECORDED], capture_output=True, text=True)
    assert done.stdout.endswith("HHGFE, total 178292, average 5.4410, worst 7, proved>\nFalse\n")
    assert done.stderr.count("recorded proof") == 1


@pytest.fixture
def notices_of_a_search(monkeypatch):
    """What a solve says, if it searches. Each search fails at once."""

    def search(*_):
        raise NoAnswerError("No strategy.")

    def notices(rules, **options):
        said = []
        with pytest.raises(NoAnswerError):
            solve(rules, "optimal", control=Control(on_notice=said.append), **options)
        return said

    monkeypatch.setattr("keypeg.engine.exact.proof.solve_optimal", search)
    return notices


@pytest.mark.parametrize(
    "options",
    [
        {"checkpoint": "no such ledger"},
        {"cluster": "unused"},
        {"limit": 6, "objective": "worst"},
        {"opening": "12344"},
    ],
)
def test_a_search_of_hours_says_so_once(notices_of_a_search, options):
    [notice] = notices_of_a_search(SUPER, **options)
    assert "hours" in notice


def test_a_shorter_search_is_run_though_it_has_a_book(notices_of_a_search):
    assert notices_of_a_search(STANDARD) == []
