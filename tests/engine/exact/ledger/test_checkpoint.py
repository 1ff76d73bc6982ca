import base64
import json
import resource
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import keypeg
from keypeg.core.errors import KeypegError
from keypeg.core.rules import Rules
from keypeg.engine.codes import guess_array, secret_array
from keypeg.engine.control import Control, SolveRequest, StoppedError
from keypeg.engine.exact import search as exact_search
from keypeg.engine.exact.kernel.score_table import build_table
from keypeg.engine.exact.kernel.transpositions import costliest_entries
from keypeg.engine.exact.ledger import checkpoint, plan
from keypeg.engine.exact.ledger.audit import check_lines, summarize
from keypeg.engine.exact.ledger.checkpoint import read_ledger
from keypeg.engine.exact.ledger.piece_solver import PieceSolver
from keypeg.engine.exact.proof import solve_optimal
from tests.support import KEYPEG, run

SMALL, MEDIUM = Rules(3, "123"), Rules(3, "12345")
FORMAT_1 = Path(__file__).parents[3] / "samples" / "4x5.checkpoint"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.checkpoint"


@pytest.fixture(scope="module")
def small_ledger(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "ledger"
    solve_optimal(SMALL, SolveRequest(checkpoint=path))
    return path.read_bytes()


@pytest.fixture
def asked(monkeypatch):
    """The pieces that are answered from now on."""
    pieces, answer = [], PieceSolver.answer

    def recording(solver, piece, *more):
        pieces.append(piece)
        return answer(solver, piece, *more)

    monkeypatch.setattr(PieceSolver, "answer", recording)
    return pieces


def test_a_stopped_search_goes_on_without_asking_anything_twice(path, asked):
    control = Control()
    control.on_progress = lambda _: len(asked) > 15 and control.stop()
    with pytest.raises(StoppedError):
        solve_optimal(MEDIUM, SolveRequest(jobs=1, checkpoint=path, control=control))
    answered = set(asked[:-1])
    asked.clear()
    tree = solve_optimal(MEDIUM, SolveRequest(jobs=1, checkpoint=path))
    assert tree == solve_optimal(MEDIUM, SolveRequest())
    assert asked
    assert not answered & set(asked)


def test_ctrl_c_says_where_the_proof_is_saved(path):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        keypeg.solve(MEDIUM, "optimal", checkpoint=path, progress=interrupt)
    assert f"saved in {path}.\nRun the same solve again" in stop.value.__notes__[0]


def test_a_finished_ledger_gives_its_tree_with_no_search(path, asked):
    tree = solve_optimal(MEDIUM, SolveRequest(checkpoint=path))
    asked.clear()
    assert solve_optimal(MEDIUM, SolveRequest(checkpoint=path)) == tree
    assert asked == []


def test_a_killed_process_leaves_a_checkpoint_that_works(path):
    arguments = ["solve", "--strategy", "optimal", "--colors", "6", "--checkpoint", str(path)]
    with subprocess.Popen([*KEYPEG, *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (path.exists() and b">=" in path.read_bytes()):
            time.sleep(0.01)
        process.kill()
    before = read_ledger(path)
    assert not summarize(before).is_finished, "The search ended before the kill."
    done = run(*arguments, "--json")
    assert "Going on from the checkpoint" in done.stderr
    assert json.loads(done.stdout)["total"] == 5625
    estimates = {answer for answer in before.answers.values() if answer.subject.beam}
    assert estimates < set(read_ledger(path).answers.values())


@pytest.mark.parametrize("symbols", ["123", "äöü"])
def test_a_ledger_that_is_cut_off_anywhere_in_its_last_line_loses_only_that_line(path, symbols):
    rules = SMALL.vary(symbols=symbols)
    tree = solve_optimal(rules, SolveRequest(checkpoint=path))
    whole, lines = path.read_bytes(), len(read_ledger(path).answers)
    for cut in range(2, len(whole.splitlines()[-1]) + 2):
        path.write_bytes(whole[:-cut])
        assert len(read_ledger(path).answers) == lines - 1
    path.write_bytes(whole[: len(whole) // 2] + bytes(100))
    assert solve_optimal(rules, SolveRequest(checkpoint=path)) == tree
    assert summarize(read_ledger(path)).is_finished


def test_a_ledger_that_an_editor_has_saved_reads_the_same(path, small_ledger):
    path.write_bytes(small_ledger)
    ledger, text = read_ledger(path), path.read_text()
    for encoding in ("utf-8-sig", "utf-16"):
        path.write_text(text.replace("\n", " \r\n") + "\r\n", encoding)
        assert read_ledger(path) == ledger


def test_a_ledger_serves_a_board_with_other_symbols(path, small_ledger, asked):
    path.write_bytes(small_ledger)
    rules = SMALL.vary(symbols="RGB")
    assert solve_optimal(rules, SolveRequest(checkpoint=path)) == solve_optimal(
        rules, SolveRequest()
    )
    assert asked == []
    assert solve_optimal(rules, SolveRequest("BGR", checkpoint=path)).guess == "BGR"


def test_guesses_with_one_bound_share_a_line_and_each_is_checked(path, monkeypatch):
    monkeypatch.setattr(plan, "LARGEST_WHOLE", 12)
    solve_optimal(MEDIUM, SolveRequest(checkpoint=path))
    ledger = read_ledger(path)
    assert summarize(ledger).is_finished
    number, shared = next(each for each in ledger.answers.items() if each[1].other_guesses)
    assert next(check_lines(ledger, [number], None, Control())).objection is None
    best = next(each for each in ledger.answers.values() if each.is_exact and each.subject.guess)
    useless = best.subject._replace(guess=best.subject.row.guess)
    false = shared._replace(subject=useless, total=best.total + 1, other_guesses=best.tree[:1])
    verdict = next(check_lines(ledger._replace(answers={2: false}), [2], None, Control()))
    assert verdict.objection.endswith(f"{best.tree[0]} = {best.total}")


def test_superseded_lines_are_merged_and_their_time_is_kept(path, monkeypatch):
    monkeypatch.setattr(plan, "LARGEST_WHOLE", 20)
    monkeypatch.setattr(checkpoint, "_MOST_SUPERSEDED_LINES", 3)
    add, seconds, spare_lines = checkpoint.Checkpoint.add, [], []

    def watching(saver, answer):
        add(saver, answer._replace(seconds=1.0))
        seconds.append(1.0)
        answers = read_ledger(path).separate_answers()
        spare_lines.append(len(answers) - len({each.subject for each in answers}))

    monkeypatch.setattr(checkpoint.Checkpoint, "add", watching)
    solve_optimal(MEDIUM, SolveRequest(checkpoint=path))
    answers = read_ledger(path).separate_answers()
    assert max(spare_lines) == 3
    assert len({each.subject for each in answers}) == len(answers) < len(seconds)
    assert sum(each.seconds for each in answers) == sum(seconds)


def test_the_entries_of_format_1_are_used_and_kept(path, monkeypatch):
    entries = base64.b64decode(json.loads(FORMAT_1.read_text())["entries"])
    shutil.copyfile(FORMAT_1, path)
    answer, tables = PieceSolver.answer, []

    def watching(solver, *more):
        if not tables:
            tables.append(costliest_entries(solver.transpositions, 1 << 20))
        return answer(solver, *more)

    monkeypatch.setattr(PieceSolver, "answer", watching)
    solve_optimal(Rules(4, "12345"), SolveRequest(jobs=1, checkpoint=path))
    assert len(tables[0]) == len(entries) // 16 > 0
    assert read_ledger(path).entries == entries


@pytest.fixture
def limit_file_size():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    yield lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size or before[0], before[1]))
    resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_checkpoint_catches_up_when_the_disk_has_room_again(path, limit_file_size):
    solve_optimal(SMALL, SolveRequest())
    notices, failures = [], []
    control = Control(on_notice=lambda notice: (limit_file_size(None), notices.append(notice)))
    limit_file_size(1000)
    solve_optimal(
        MEDIUM, SolveRequest(checkpoint=path, control=control, on_write_failure=failures.append)
    )
    assert ["Cannot write the checkpoint" in notice for notice in notices] == [True]
    assert failures == []
    assert summarize(read_ledger(path)).is_finished


def test_the_library_warns_of_a_full_disk_and_gives_the_result(path, limit_file_size):
    solve_optimal(SMALL, SolveRequest())
    limit_file_size(100)
    with pytest.warns(RuntimeWarning, match="Cannot write the checkpoint"):
        total = keypeg.solve(SMALL, "optimal", checkpoint=path).total
    limit_file_size(None)
    assert total == 73


def test_one_checkpoint_serves_every_opening(path):
    trees = [
        solve_optimal(MEDIUM, SolveRequest(opening=o, checkpoint=path))
        for o in ("111", None, "111")
    ]
    assert trees[1] == solve_optimal(MEDIUM, SolveRequest())
    assert trees[0] == trees[2] == solve_optimal(MEDIUM, SolveRequest(opening="111"))


def _changed(**changes):
    def change(data):
        first, rest = data.split(b"\n", 1)
        return json.dumps(json.loads(first) | changes).encode() + b"\n" + rest

    return change


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: data[:100], "damaged"),
        (lambda data: data.replace(b"<= ", b"<= 1", 1), "line 2 is damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: bytes(range(256)), "not a checkpoint"),
        (lambda data: b"[" * 100_000, "not a checkpoint"),
        (lambda data: b'{"format": 1, "tree": {}}', "not a checkpoint"),
        (_changed(entries="A" * 22 + "=="), "damaged"),
        (_changed(format=checkpoint.FORMAT + 1), "another version"),
    ],
)
def test_a_damaged_checkpoint_is_refused_and_left_alone(path, small_ledger, damage, reason):
    path.write_bytes(damaged := damage(small_ledger))
    with pytest.raises(KeypegError, match=reason):
        solve_optimal(SMALL, SolveRequest(checkpoint=path))
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(("rules", "limit"), [(MEDIUM, None), (SMALL, 5)], ids=["board", "limit"])
def test_a_checkpoint_of_other_rules_is_refused_and_left_alone(path, small_ledger, rules, limit):
    path.write_bytes(small_ledger)
    with pytest.raises(KeypegError, match="other rules"):
        solve_optimal(rules, SolveRequest(limit=limit, checkpoint=path))
    assert path.read_bytes() == small_ledger


@pytest.mark.parametrize(("name", "reason"), [(".", "not a file"), ("no/such", "Cannot write")])
def test_a_bad_path_fails_before_any_search(tmp_path, asked, name, reason):
    with pytest.raises(KeypegError, match=reason):
        solve_optimal(SMALL, SolveRequest(checkpoint=tmp_path / name))
    assert asked == []


def test_keys_do_not_change_within_a_format():
    """If this fails, the entries of a format 1 checkpoint would be misread."""
    rules = Rules(4, "123")
    table = build_table(rules, secret_array(rules), guess_array(rules), Control())
    search = exact_search.ExactSearch(rules, table, Control())
    search.total(exact_search.Question(search.all_rows[3:9], 4), 1)
    keys = np.bitwise_xor.reduce(costliest_entries(search.transpositions, 100_000), axis=1)
    assert set(keys.tolist()) == {8436718201298708159}
