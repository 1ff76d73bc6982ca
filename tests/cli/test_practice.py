"""The commands that teach and give practice."""

import re

import pytest

from tests.scripting import assert_holds, attempt, call, each_recorded, json_lines


@each_recorded("puzzles")
def test_a_seed_gives_the_same_puzzles(case, expected):
    assert_holds(json_lines(call(f"puzzle --json {case}")), expected)


@pytest.mark.parametrize("way", ["--json", "--plain"])
def test_a_board_with_too_few_puzzles_gives_them_all_and_then_says_so(way):
    done = attempt(*f"puzzle {way} --pegs 1 --colors 2 --count 5".split(), typed="resign\n" * 9)
    assert done.returncode == 1
    assert "only 2 puzzles" in done.stderr
    assert len(re.findall(r'"answer"|The code was', done.stdout)) == 2


def test_a_sheet_says_its_seed_which_gives_it_again_and_its_puzzles_as_json(tmp_path):
    path = tmp_path / "class.html"
    done = attempt("puzzle", "--sheet", path)
    assert (done.returncode, done.stdout) == (0, "")
    [seed] = re.findall(r"--seed \d+", done.stderr)
    sheet = path.read_text("utf-8")
    assert call(f"puzzle --sheet - {seed}").strip() == sheet.strip()
    made = json_lines(call(f"puzzle --json --count 8 {seed}"))
    pegs = "".join(re.findall(r'class="peg \w+">(.)', sheet.partition("Puzzle 1")[2]))
    guesses = [row["guess"] for puzzle in made for row in puzzle["rows"]]
    assert pegs.startswith("".join([*guesses, *(puzzle["answer"] for puzzle in made)]))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("a.html --json", "--sheet or --json"),
        ("a.html --count 101", "from 1 to 100"),
        ("a.html --pegs 9", "too large"),
        ("a.html --pegs 1 --colors 2", "only 2 puzzles"),
        ("a.pdf", "FILE.html"),
        ("nowhere/a.html", "Cannot write the sheet"),
        (".", "Cannot write the sheet"),
    ],
)
def test_a_sheet_that_is_refused_leaves_no_file(arguments, reason, tmp_path, monkeypatch):
    (folder := tmp_path / "sheets").mkdir()
    monkeypatch.chdir(folder)
    done = attempt("puzzle", "--sheet", *arguments.split())
    assert done.returncode
    assert reason in done.stderr
    assert not [*folder.iterdir()]


@pytest.mark.parametrize(
    "topic", ["", "idea", "board", "program", "codebreaker", "codemaker", "zx", "modes", "coach"]
)
def test_rules_has_each_topic(topic):
    assert call(f"rules {topic}").strip()
