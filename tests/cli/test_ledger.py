"""The command ledger, and the audit of a checkpoint that it reports."""

import json
import shutil

import pytest

import keypeg
from keypeg.core.rules import STANDARD
from keypeg.engine.control import Control
from keypeg.engine.exact.ledger import plan
from keypeg.engine.exact.ledger.audit import Verdict, check_lines, summarize
from keypeg.engine.exact.ledger.checkpoint import answer_line, read_ledger
from keypeg.ui.reports.ledgers import verdict_line
from tests.scripting import attempt
from tests.support import sweep

FIVE = STANDARD.vary(colors=5)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    path = tmp_path_factory.mktemp("ledger") / "4x5.ledger"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plan, "LARGEST_WHOLE", 130)
        keypeg.solve(FIVE, "optimal", checkpoint=path)
    return path


def test_the_summary_of_a_finished_proof_has_its_total_and_tree(finished, tmp_path):
    done = attempt("ledger", finished, "--tree", tmp_path / "tree.json")
    assert "Total       2463 guesses, proved least" in done.stdout
    assert "A projection, not a measurement" in done.stdout
    assert keypeg.verify(tmp_path / "tree.json").tree == keypeg.solve(FIVE, "optimal").tree


def test_an_unfinished_proof_has_true_bounds_and_a_tree_that_reaches_the_upper(finished):
    ledger = read_ledger(finished)
    true = {
        bounds.opening: keypeg.solve(FIVE, "optimal", opening=bounds.opening).total
        for bounds in summarize(ledger).openings
    }
    numbers, trees = list(ledger.answers), 0
    for count in range(0, len(numbers), len(numbers) // 12):
        summary = summarize(
            ledger._replace(answers={n: ledger.answers[n] for n in numbers[:count]})
        )
        assert not summary.is_finished
        assert summary.lower <= 2463 <= (summary.upper or 2463)
        for opening, lower, upper, _ in summary.openings:
            assert lower <= true[opening] <= (upper or true[opening])
        if summary.tree:
            assert keypeg.verify(summary.tree, FIVE).total == summary.upper
            trees += 1
    assert trees > 5
    assert summary.seconds_left > 0


def test_a_forced_opening_is_listed_with_its_total(finished, tmp_path):
    path = shutil.copy(finished, tmp_path)
    total = keypeg.solve(FIVE, "optimal", opening="5554", checkpoint=path).total
    summary = json.loads(attempt("ledger", path, "--json").stdout)
    bounds = {o["opening"]: (o["lower_bound"], o["upper_bound"]) for o in summary["openings"]}
    assert bounds["5554"] == (total, total)
    assert (summary["finished"], summary["upper_bound"]) == (True, 2463)


def test_the_projection_spreads_the_work_but_not_the_longest_chain(finished):
    ledger = read_ledger(finished)
    answers = {n: answer._replace(seconds=1.0) for n, answer in ledger.answers.items()}
    summary = summarize(ledger._replace(answers=answers))
    assert 3 <= summary.longest_chain < 10
    assert summary.projected_seconds(1) == summary.seconds == len(answers)
    assert summary.projected_seconds(8) > max(len(answers) / 8, summary.projected_seconds(512))
    assert summary.projected_seconds(512) > summary.longest_chain


@pytest.mark.parametrize("step", sweep([7, 1], 1))
def test_every_line_holds_alone(finished, step):
    ledger = read_ledger(finished)
    numbers = list(ledger.answers)[::step]
    verdicts = check_lines(ledger, numbers, None, Control())
    assert [verdict.objection for verdict in verdicts] == [None] * len(numbers)


def test_a_seed_picks_the_same_sample(finished):
    def sample(seed):
        done = attempt("ledger", finished, "--sample", 5, "--seed", seed, "--json")
        return [json.loads(line)["line"] for line in done.stdout.splitlines()]

    first = sample(1)
    assert len(set(first)) == 5
    assert first == sample(1) != sample(2)


def test_a_line_of_many_guesses_is_named_by_its_first():
    verdict = Verdict(7, "1123=0,1 2445 2455 4425 4456 >= 1100", None, 0.5)
    assert verdict_line(verdict) == "Line 7: 1123=0,1 2445 and 3 more >= 1100 holds (0.5 s)"


FORGERIES = {
    "a bound too high": (lambda a: not a.is_exact, lambda a: a._replace(total=a.total * 2)),
    "a total too low": (
        lambda a: a.is_exact and not a.subject.beam,
        lambda a: a._replace(total=a.total - 1, tree=()),
    ),
    "a total too high": (
        lambda a: a.is_exact and not a.subject.beam,
        lambda a: a._replace(total=a.total + 1, tree=()),
    ),
    "a beam's total": (lambda a: a.subject.beam, lambda a: a._replace(total=a.total - 1)),
    "a short tree": (lambda a: len(a.tree) > 1, lambda a: a._replace(tree=a.tree[:-1])),
}


@pytest.mark.parametrize(("suits", "forge"), FORGERIES.values(), ids=FORGERIES)
def test_a_wrong_line_is_caught(finished, tmp_path, suits, forge):
    number, answer = next(each for each in read_ledger(finished).answers.items() if suits(each[1]))
    lines = finished.read_text().splitlines(keepends=True)
    lines[number - 1] = answer_line(forge(answer))
    (tmp_path / "forged").write_text("".join(lines))
    done = attempt("ledger", tmp_path / "forged", "--line", number)
    assert done.returncode == 1
    assert done.stdout.startswith(f"Line {number}: ")
    assert "is wrong" in done.stdout


def test_bad_requests_are_named(finished):
    causes = {
        "holds no answer": [finished, "--line", 1],
        "would overwrite": [finished, "--tree", finished],
        "No such file": ["missing"],
        "not a checkpoint": [__file__],
    }
    for cause, arguments in causes.items():
        done = attempt("ledger", *arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr
