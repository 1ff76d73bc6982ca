"""The commands solve and verify."""

import csv
import json
import resource
import shutil
import signal
import subprocess

import pytest

import keypeg
from tests.scripting import (
    SAMPLES,
    assert_holds,
    attempt,
    call,
    each_recorded,
    imported_by,
    json_lines,
    recorded,
    sample,
)
from tests.support import KEYPEG, sweep, without_signs_of_life

LONG_BOARD = ["--pegs", "10", "--colors", "4"]
TREE_OPTIONS = "--pegs 3 --colors 4 --strategy knuth --guesses 5"
CHECKPOINT_OPTIONS = "--pegs 4 --colors 5 --strategy optimal --jobs 1"

REFUSALS = [
    ("--pegs 12", "too large"),
    ("--pegs 2-12", "On 7 of 12345678: This board is too large"),
    ("--pegs 4-2", "A range goes upwards"),
    ("--pegs x", "'x' is not an integer"),
    ("--pegs 10 --colors 4 --tree no/such/folder/tree.json", "Cannot write"),
    ("--pegs 10 --colors 4 --tree .", "Cannot write"),
    ("--pegs 10 --colors 4 --strategy knuth --strategy optimal", "optimal strategy"),
    ("--preset bulls --opening 1122", "may not repeat"),
    ("--jobs 0", "jobs"),
    ("--csv --json", "--csv cannot go with"),
    ("--checkpoint file", "only for"),
    ("--memory 1G", "only for"),
    ("--scheduler address", "only for"),
    ("--objective worst --strategy knuth", "only for --strategy optimal"),
    ("--objective worst --checkpoint file", "one guess limit"),
    ("--strategy optimal --memory lots", "not a size"),
    ("--strategy optimal --memory 0", "megabytes of memory"),
    ("--strategy optimal --scheduler address --jobs 2", "Leave out jobs"),
    ("--strategy optimal --checkpoint a --tree ./a", "overwrite"),
    ("--strategy optimal --checkpoint file --pegs 2-3", "one board"),
    ("--tree tree.svg", "writes no .svg files"),
    ("--tree tree.json --pegs 2-3", "give no range"),
    ("--tree - --opening 1122 --opening 1234", "--opening only once"),
    ("--tree - --strategy knuth --strategy simple", "--strategy only once"),
]


def table(arguments):
    done = attempt("solve", *arguments.split(), "--csv")
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(done.stdout.splitlines()))


@each_recorded("solutions")
def test_solve_prints_one_object_for_each_strategy(case, expected):
    assert_holds(json_lines(call(f"solve --json {case}")), expected)


def test_knuth_is_the_default():
    lines = [" ".join(line.split()) for line in call("solve --preset original").splitlines()]
    assert {"Total 5801 guesses", "Average 4.4761", "Worst case 5", "5 694 " + "█" * 40} <= {*lines}


@pytest.mark.parametrize(
    ("options", "claim"),
    [
        ("", "no strategy has a lower total"),
        ("--opening 11", "no strategy with this opening has a lower total"),
        ("--guesses 3", "no strategy that always finishes in 3 has a lower total"),
        ("--objective worst", "no strategy has a lower worst case"),
    ],
)
def test_a_proof_says_what_it_proves(options, claim):
    assert claim in call(f"solve --pegs 2 --colors 3 --strategy optimal {options}")


def test_the_losses_follow_one_strategy_or_each_of_a_table():
    command = "solve --pegs 3 --colors 4 --losses --strategy simple"
    assert "against perfect play, which totals 206" in call(command)
    _, simple, optimal = call(f"{command} --strategy optimal").split(", opening with")
    assert "which totals 206" in simple
    assert "It loses nothing" in optimal


def test_several_strategies_make_a_table_or_one_object_a_line():
    arguments = ["solve", "--preset", "zx", "--strategy", "simple", "--strategy", "ENTROPY"]
    rows = [line.split() for line in attempt(*arguments).stdout.splitlines()]
    assert [row[:3] for row in rows[-2:]] == [["simple", "012", "3792"], ["entropy", "012", "3616"]]
    done = attempt(*arguments, "--json", "--guesses", 6)
    simple, entropy = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, simple["total"], entropy["secrets"]) == (0, 3792, 720)
    assert entropy["overrun"] == entropy["distribution"][6] > 0


def test_several_openings_are_compared():
    done = attempt("solve", "--preset", "original", "--opening", "1122", "--opening", "1234")
    rows = [line.split()[:2] for line in done.stdout.splitlines()[-2:]]
    assert rows == [["knuth", "1122"], ["knuth", "1234"]]


def test_ranges_give_the_published_optima():
    rows = table("--pegs 2-3 --colors 2,4..5 --strategy optimal")
    totals = {f"{row['pegs']}x{row['colors']}": int(row["total"]) for row in rows}
    assert totals == {"2x2": 8, "2x4": 45, "2x5": 81, "3x2": 18, "3x4": 206, "3x5": 451}


def test_all_openings_are_one_of_each_shape():
    rows = table("--preset original --strategy optimal --opening all")
    assert [row["opening"] for row in rows] == ["1111", "1112", "1122", "1123", "1234"]
    assert min(int(row["total"]) for row in rows) == 5625


def test_the_column_of_colours_leaves_out_the_hole():
    rows = table("--pegs 2 --colors 2-3 --holes guess --strategy simple")
    assert [row["colors"] for row in rows] == ["2", "3"]


def test_a_board_that_cannot_exist_is_left_out():
    done = attempt("solve", "--pegs", "2-3", "--colors", "2-3", "--no-repeats", "--json")
    assert [json.loads(line)["secrets"] for line in done.stdout.splitlines()] == [2, 6, 6]
    assert "A board is left out" in done.stderr


def test_the_least_worst_case_comes_before_the_least_total():
    (row,) = table("--preset original --objective worst")
    assert (row["strategy"], row["worst"], row["total"]) == ("optimal", "5", "5626")
    assert "Overrun" not in attempt("solve", "--pegs", "2", "--objective", "worst").stdout
    with pytest.raises(keypeg.NoAnswerError):
        keypeg.solve("original", "optimal", objective="worst", guesses=4)
    with pytest.raises(keypeg.KeypegError, match="Only optimal"):
        keypeg.solve("original", "knuth", objective="worst")


def test_an_opening_keeps_its_leading_zero_and_is_read_back():
    assert [row["opening"] for row in table("--preset zx --opening 012 --opening 123")] == [
        "[012]",
        "123",
    ]
    assert table("--preset zx --opening [012]")[0]["opening"] == "[012]"


@pytest.mark.parametrize(
    ("arguments", "cause"), [*REFUSALS, ("--opening all --tree t.json", "--opening only once")]
)
def test_a_refusal_names_its_cause(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = attempt("solve", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_refusals_come_before_the_engine_is_loaded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "numpy" not in imported_by(*(f"solve {arguments}" for arguments, _ in REFUSALS))


def test_a_tree_is_written_as_it_was(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_holds(
        json.loads(call(f"solve {TREE_OPTIONS} --tree -")), json.loads(sample("tree.json"))
    )
    call(f"solve {TREE_OPTIONS} --tree tree.json")
    keypeg.solve(keypeg.Rules(3, "1234"), guesses=5).save("saved.json")
    for name in ("tree.json", "saved.json"):
        assert_holds(json.loads((tmp_path / name).read_text()), json.loads(sample("tree.json")))
    call(f"solve {TREE_OPTIONS} --tree tree.txt")
    assert (tmp_path / "tree.txt").read_text() == sample("tree.txt")


def test_a_checkpoint_is_taken_up_and_gives_the_same_total_and_tree(tmp_path):
    checkpoint, tree = tmp_path / "search.checkpoint", tmp_path / "tree.json"
    shutil.copyfile(SAMPLES / "4x5.checkpoint", checkpoint)
    files = ("--checkpoint", checkpoint, "--tree", tree)
    done = attempt("solve", *CHECKPOINT_OPTIONS.split(), "--json", *files)
    assert done.returncode == 0
    assert done.stderr, "A search that goes on from a checkpoint says so."
    assert_holds(json.loads(done.stdout), {"total": 2463, "proved": True})
    assert_holds(json.loads(tree.read_text()), json.loads(sample("4x5-optimal.json")))


@pytest.mark.parametrize(
    ("option", "room"),
    sweep([("--checkpoint", 1000), ("--tree", 1000), ("--checkpoint", 0), ("--tree", 0)], 2),
)
def test_on_a_full_disk_the_result_is_printed_and_the_write_is_named(tmp_path, option, room):
    arguments = ["solve", "--strategy", "optimal", "--colors", "4", "--json"]
    keypeg.solve(keypeg.Rules(3, "1234"), "optimal")  # so that the kernels are in the cache
    done = subprocess.run(
        [*KEYPEG, *arguments, option, tmp_path / "file"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, json.loads(done.stdout)["total"]) == (2, 905)
    assert done.stderr.splitlines()[-1].startswith("keypeg: Cannot write the ")
    assert str(tmp_path / "file") in done.stderr


def test_ctrl_c_leaves_the_old_tree_file_alone(tmp_path):
    tree = tmp_path / "tree.json"
    tree.write_text("old")
    command = [*KEYPEG, "solve", *LONG_BOARD, "--jobs", "1", "--tree", tree]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert any(line.startswith("knuth: ") for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert without_signs_of_life(process.stderr.read()).strip() == ""
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(tree, "old")]


def test_a_written_tree_verifies_to_the_same_figures(tmp_path):
    tree = tmp_path / "tree.json"
    arguments = ["--symbols", "RGBY", "--opening", "r r g b", "--tree", tree, "--json"]
    solved = json.loads(attempt("solve", *arguments).stdout)
    assert solved["opening"] == "RRGB"
    assert json.loads(attempt("verify", tree, "--json").stdout) == {**solved, "strategy": "tree"}


def test_a_stored_tree_is_verified_with_the_same_figures(monkeypatch):
    monkeypatch.chdir(SAMPLES)
    assert_holds(json.loads(call("verify tree.json --json")), recorded("verified"))


def test_verify_says_no_with_status_1_and_cannot_read_with_2(tmp_path):
    tree = attempt("solve", "--preset", "original", "--guesses", 4, "--tree", "-").stdout
    failed = attempt("verify", "-", typed=tree)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "fails on the secret 1" in failed.stderr
    assert (
        attempt("verify", "-", typed=tree.replace('"guesses": 4', '"guesses": 5')).returncode == 0
    )
    assert attempt("verify", "-", typed=tree[:-20]).returncode == 2
    assert attempt("verify", tmp_path / "missing.json").returncode == 2
