import random

import pytest

import keypeg
from keypeg.coach.reviews.graded_row import label_for
from keypeg.coach.reviews.grader import Grader
from keypeg.coach.reviews.retry import retry
from keypeg.coach.reviews.review import review
from keypeg.core.errors import IllegalError, NoAnswerError, TooLargeError
from keypeg.core.presets import PRESETS, STANDARD
from keypeg.core.scores import Row
from keypeg.engine.control import Control
from keypeg.engine.position import Position
from tests.coach.games import LARGEST, least_total, plain_cost, random_game, reviewed
from tests.support import fitting_codes, random_rows, random_rules

ORIGINAL = PRESETS["original"]
KNUTHS_GAME = "1122=10 1344=01 3526=12 1462=11 3632=40"


def won_game(rng, rules, count):
    secret, rows = random_game(rng, rules, count)
    return [*rows, Row(secret, rules.feedback_rule.win)]


def check_proved_rows(graded):
    """Hold cost and luck against values that are worked out apart from the review."""
    rules, rows = graded.rules, [(row.guess, row.score) for row in graded.rows]

    def needed(played, guess=None):
        value = keypeg.position_value(rows[:played], rules, guess=guess)
        return value.total / value.secrets

    proved = [(played, row) for played, row in enumerate(graded.rows) if row.proved]
    assert proved
    for played, row in proved:
        with_guess = needed(played, row.guess)
        assert row.cost == pytest.approx(with_guess - needed(played))
        assert row.luck == pytest.approx(with_guess - 1 - needed(played + 1))


def test_knuths_game():
    graded = reviewed(KNUTHS_GAME)
    assert graded.par == 5625 / 1296
    assert [row.cost for row in graded.rows] == [77 / 1296, 5 / 256, 3 / 44, 0, 0]
    assert [round(row.luck, 4) for row in graded.rows] == [-0.1081, -0.1545, -0.25, 0, 0]
    assert [row.possible_after for row in graded.rows] == [256, 44, 7, 1, 1]
    assert (graded.won, graded.proved, graded.costliest) == (True, True, 3)
    assert graded.summary[1] == "The choices added 0.15 guesses to par, and bad luck added 0.51."


@pytest.mark.parametrize("seed", range(30))
def test_against_a_search_with_no_pruning(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, 40)
    rows = random_rows(rng, rules, 3)
    graded = review(rules, rows)
    assert graded.proved
    for played, row in enumerate(graded.rows):
        codes = tuple(fitting_codes(rules, rows[:played]))
        assert row.possible_before == len(codes)
        assert row.cost == pytest.approx(plain_cost(rules, codes, row.guess))
        assert plain_cost(rules, codes, row.best) == 0
        left = tuple(fitting_codes(rules, rows[: played + 1]))
        expected = least_total(rules, codes) / len(codes) + row.cost - 1
        assert row.luck == pytest.approx(expected - least_total(rules, left) / len(left))
    codes = tuple(fitting_codes(rules, rows))
    assert graded.to_go == pytest.approx(least_total(rules, codes) / len(codes))


@pytest.mark.parametrize(
    ("preset", "total"), [("standard", 20471), ("original", 5625), ("bulls", 26274), ("zx", 3575)]
)
def test_book_boards_are_exact_after_any_opening(preset, total):
    rules = PRESETS[preset]
    graded = review(rules, won_game(random.Random(2), rules, 4))
    assert (graded.proved, graded.par, graded.to_go) == (True, total / rules.secret_count, 0)
    check_proved_rows(graded)
    estimate = Grader(rules, Control())._estimated_evaluation(Position(rules, ()))
    assert estimate.guesses == pytest.approx(graded.par, rel=0.05)


@pytest.mark.parametrize("rules", [STANDARD.vary(pegs=6, colors=7), STANDARD.vary(pegs=7)])
def test_larger_boards_are_estimated_until_few_codes_are_left(rules):
    graded = review(rules, won_game(random.Random(1), rules, 6))
    assert not graded.rows[0].proved
    assert "estimates" in graded.summary[-1]
    assert all(0 <= row.cost <= 1 for row in graded.rows)
    if rules.guess_count < 200_000:  # or an exact value is slow, or refused
        check_proved_rows(graded)


def test_estimates_tell_good_guesses_and_lucky_scores_from_bad():
    def first_row(row):
        return reviewed(row, STANDARD.vary(pegs=6, colors=6)).rows[0]

    costs = [first_row(f"{guess}=50").cost for guess in ("111111", "111122", "112233")]
    assert costs[0] > costs[1] > costs[2]
    lucks = [first_row(f"112233={score}").luck for score in ("50", "31", "12")]
    assert lucks[0] > lucks[1] > 0 > lucks[2]


def test_luck_comes_out_even_over_all_the_scores_of_a_guess():
    rows = [reviewed(f"1112={a}{b}").rows[0] for a, b in ORIGINAL.possible_scores("1112")]
    assert sum(row.luck * row.possible_after for row in rows) == pytest.approx(0, abs=1e-6)


def test_rows_that_tell_nothing_are_wasted():
    graded = reviewed("1122=10 1122=10 1344=01 3526=12 1462=11 6666=10 3632=40 3632=40")
    wasted = [n for n, row in enumerate(graded.rows, 1) if row.label == "wasted"]
    assert wasted == [2, 6, 8]
    assert {graded.rows[n - 1].luck for n in wasted} == {0}
    assert "broken in 7 guesses, and 1 more came after" in graded.summary[0]
    check_proved_rows(graded)


def test_an_unfinished_game():
    graded = reviewed("1122=10 1344=01 3526=12 1462=11")
    assert (graded.won, graded.to_go) == (False, 1)
    assert "not broken" in graded.summary[0]
    assert reviewed("").costliest is None


def test_refusals():
    with pytest.raises(NoAnswerError):
        reviewed("1111=00 1111=40")
    with pytest.raises(TooLargeError):
        reviewed("", LARGEST)


def test_labels():
    labels = [label_for(cost) for cost in (0, 0.001, 0.099, 0.1, 0.3, 0.99, 1)]
    assert labels == ["best", "good", "good", "loose", "mistake", "mistake", "wasted"]


def test_a_retry():
    graded = reviewed(KNUTHS_GAME)
    better = retry(graded, 3, graded.rows[2].best)
    assert (better.cost, better.label) == (0, "best")
    assert "0.07 guesses better than 3526" in better.sentences[1]
    assert retry(graded, 3, "3526").cost == 3 / 44
    assert retry(graded, 3, "1 1 2 2").label == "wasted"
    with pytest.raises(IllegalError):
        retry(graded, 6, "1234")
