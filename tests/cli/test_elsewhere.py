"""The commands hint and review, for a game whose lists are not ours."""

import json

import pytest

from tests.scripting import attempt

SECRETS = "plant grant chant slant scant giant brand blank"
TO_MEANT = "blank=--GG- chant=--GGG grant=--GGG giant=--GGG"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "secrets").write_text(SECRETS)
    (tmp_path / "more").write_text("meant leant")

    def run(command, typed="", more=True):
        lists = ["--codes", tmp_path / "secrets", *["--extra-guesses", tmp_path / "more"] * more]
        return attempt(*command.split(), "--feedback", "marks", *lists, typed=typed)

    return run


def test_legal_words_are_the_candidates_once_no_secret_fits(run):
    done = run(f"hint {TO_MEANT} --json")
    data = json.loads(done.stdout)
    assert (done.returncode, data["codes"], data["guess"]) == (0, ["meant"], "meant")
    assert data["notices"] == [done.stderr.strip()]
    assert "only" not in run(f"hint {TO_MEANT}").stdout.partition("What the rows")[0].lower()


@pytest.mark.parametrize(
    ("rows", "typed"),
    [
        ("train=Y-GYY", ""),
        ("TRAIN Y-GYY", ""),
        ("--file -", "T R A I N\nY - G Y Y"),
        ("--file -", "Wordle 900 3/6\ntrain 🟨⬛🟩🟨🟨"),
        ("--file -", "train\n\n🟨⬛🟩🟨🟨"),
        ("--file -", "guess,score\ntrain,Y-GYY"),
        ("--file -", '[{"guess": "train", "score": "Y-GYY"}]'),
    ],
)
def test_a_played_word_that_the_list_lacks_is_taken_with_a_notice(run, rows, typed):
    done = run(f"hint {rows} --json", typed, more=False)
    assert json.loads(done.stdout)["codes"] == ["giant"]
    assert "train is not in the list" in done.stderr


@pytest.mark.parametrize("command", ["hint", "review"])
def test_a_played_word_may_have_letters_that_the_list_lacks(run, command):
    done = run(f"{command} jiffy=-G---")
    assert (done.returncode, "giant" in done.stdout) == (0, command == "hint")
    assert "jiffy is not in the list" in done.stderr


@pytest.mark.parametrize("command", ["hint", "review"])
def test_no_score_is_called_wrong_when_no_word_fits(run, command):
    done = run(f"{command} plant=----- grant=----- brand=-----")
    said = " ".join((done.stdout + done.stderr).split())
    assert done.returncode == 1
    assert "The answer may be missing from the list, or a score may be wrong." in said
    assert "must be wrong" not in said
    assert "rows are wrong." not in said.partition("For example")[0]


def test_rarer_words_are_named_beside_the_last_secret(run):
    rows = "chant=--GGG grant=--GGG slant=-YGGG"
    assert json.loads(run(f"hint {rows} --json").stdout)["codes"] == ["leant"]
    rows = "chant=--GGG grant=--GGG scant=--GGG"
    data, said = json.loads(run(f"hint {rows} --json").stdout), run(f"hint {rows}").stdout
    assert (data["codes"], {*data["rarer"]}) == (["plant"], {"meant", "leant"})
    assert "Rarer words fit too: meant and leant." in said
    assert "only" not in said.lower()


def test_a_word_of_another_length_is_still_refused(run):
    assert "has 6 letters" in run("hint planet=--GGG").stderr


@pytest.mark.parametrize(
    ("given", "typed"),
    [
        ("1122 1344 3632", ""),
        ("1122=10 1344 3632=40", ""),
        ("--file -", "1122\n1344\n3632\n"),
        ("--file - 3632", "1 1 2 2\n1 3 4 4  # the second\n"),
    ],
)
def test_a_secret_gives_the_scores(given, typed):
    original = ("review", "--preset", "original", "--json")
    scored = attempt(*original, "1122=10", "1344=01", "3632=40").stdout
    assert attempt(*original, "--secret", "3632", *given.split(), typed=typed).stdout == scored


def test_guesses_that_look_like_scores_are_guesses():
    done = attempt("review", "--pegs", "2", "--secret", "12", "34", "11", "12", "--json")
    assert [row["guess"] for row in json.loads(done.stdout)["rows"]] == ["34", "11", "12"]


@pytest.mark.parametrize(
    ("given", "refusal"),
    [
        ("3632 1122 1344=02", "Row 2: the secret 3632 gives 1344 a score of 01, not 02."),
        ("3632 1122 1349", "Row 2: '9' is not a symbol"),
        ("363 1122", "'363' has 3 pegs. A secret is"),
        ("3632", "Give the guesses"),
        ("3632 --games -", "--games cannot go with"),
    ],
)
def test_what_does_not_go_with_the_secret_is_refused(given, refusal):
    done = attempt("review", "--preset", "original", "--secret", *given.split())
    assert (done.returncode, refusal in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("answer", ["meant", "quant"])
def test_a_game_is_reviewed_though_its_answer_is_no_secret(run, answer):
    done = run(f"review --secret {answer} blank grant {answer} --json")
    data = json.loads(done.stdout)
    assert data["won"]
    assert data["rows"][-1]["possible_after"] == 1
    assert data["rules"]["codes"] == sorted(SECRETS.split())
    assert f"{answer} is not among the usual answers" in done.stderr


@pytest.mark.parametrize("word", ["crane", "guano", "cyper"])
def test_after_a_win_the_hint_says_so_whether_or_not_the_word_is_listed(word):
    said = attempt("hint", "--preset", "words", f"{word}=GGGGG").stdout
    assert f"Row 1 has already found the word: it is {word}." in said
    assert "only word" not in said


@pytest.mark.parametrize(
    ("secret", "guess", "marks"), [("guano", "crane", "--GG-"), ("CYPER", "quezo", "--Y--")]
)
def test_words_that_the_list_lacks_are_scored(secret, guess, marks):
    assert attempt("score", "--preset", "words", secret, guess).stdout == f"{marks}\n"


def test_rows_of_words_on_a_board_of_pegs_name_the_preset():
    assert "use --preset words," in attempt("hint", "crane=--GG-").stderr
    assert "use --preset words," in attempt("hint", "--feedback", "common", "crane=2").stderr
    assert "--preset words" not in attempt("hint", "12345=10").stderr


def test_a_count_out_of_the_pegs_names_the_rule_that_reads_it():
    assert "--feedback exact" in attempt("hint", "1122=2/4").stderr
    assert "--feedback exact" in attempt("hint", "1122=one right", "1122=two right").stderr


def test_the_words_of_a_shared_grid_may_be_the_arguments(tmp_path):
    (shared := tmp_path / "shared.txt").write_text("Wordle 1,234 X/6\n\n⬛⬛🟩🟩⬛\n⬛⬛🟨🟨⬛\n")
    said = attempt("hint", "--preset", "words", "--file", str(shared), "crane", "float")
    assert "Read as: crane=--GG- float=--YY-" in said.stderr


def test_a_word_that_the_board_spells_is_refused_for_its_own_fault():
    board = ("--pegs", "5", "--symbols", "ABCDEF", "--no-repeats", "--guess-repeats", "refuse")
    assert "ADDED repeats D" in attempt("hint", *board, "ADDED=10").stderr
    assert "--feedback marks" in attempt("hint", *board, "FACED=GGYY-").stderr
    assert "--preset words" in attempt("hint", *board, "crane=GGYY-").stderr
