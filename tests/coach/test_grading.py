import random
from collections import Counter
from dataclasses import replace
from math import factorial, prod
from statistics import fmean

import pytest

import keypeg
from keypeg.coach.graded_row import label_for
from keypeg.coach.grading import Grader
from keypeg.coach.retries import retry
from keypeg.coach.review import review
from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.scores import Row
from keypeg.engine.position import Position
from tests.coach.games import (
    KNUTHS_GAME,
    RHYMES,
    least_total,
    most_to_try_in_full,
    plain_cost,
    random_game,
    reviewed,
    under_every_feedback,
)
from tests.support import fitting_codes, random_rows, random_rules, sweep

ORIGINAL = PRESETS["original"]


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


@under_every_feedback(10, quick=2)
def test_against_a_search_with_no_pruning(feedback, seed):
    rng = random.Random(f"{feedback} {seed}")
    rules = replace(random_rules(rng, most_to_try_in_full(feedback)), feedback=feedback)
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
    ("preset", "total"),
    sweep([("original", 5625), ("zx", 3575), ("standard", 20471), ("bulls", 26274)], quick=2),
)
def test_book_boards_are_exact_after_any_opening(preset, total):
    rules = PRESETS[preset]
    graded = review(rules, won_game(random.Random(2), rules, 4))
    assert (graded.proved, graded.par, graded.to_go) == (True, total / rules.secret_count, 0)
    check_proved_rows(graded)
    estimate = Grader(Position(rules, ()))._estimated_evaluation(Position(rules, ()))
    assert estimate.guesses == pytest.approx(graded.par, rel=0.05)


@pytest.mark.parametrize(
    "rules", sweep([Rules(6, "123456"), Rules(6, "1234567"), Rules(7)], quick=1)
)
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


@pytest.mark.parametrize("rules", [Rules(2), Rules(3, "1234"), Rules(3, "12345", False, "refuse")])
def test_where_scores_ignore_places_an_estimate_allows_for_trying_each_order(rules):
    jotto = rules.vary(feedback="common")
    grader, exact = Grader(Position(jotto, ())), review(jotto, [])
    assert exact.par_proved
    estimate = grader._estimated_evaluation(Position(jotto, ()))
    assert estimate.guesses == pytest.approx(exact.par, rel=0.07)


def test_anagrams_that_are_too_many_to_search_take_half_as_many_tries():
    graded = reviewed("12345=5", Rules(5, "12345", False, "refuse", feedback="common"))
    assert (graded.par, graded.to_go) == pytest.approx((60.5, 60))


@pytest.mark.parametrize("rules", sweep([Rules(5), Rules(7)], quick=1))
def test_par_on_a_large_board_is_mostly_the_trying_of_orders(rules):
    rng = random.Random(1)
    codes = [rules.secret_space.draw(rng) for _ in range(3000)]
    orders = [factorial(len(c)) / prod(map(factorial, Counter(c).values())) for c in codes]
    par = review(rules.vary(feedback="common"), []).par
    assert par == pytest.approx(fmean(orders) / 2 + rules.pegs, rel=0.1)


@pytest.mark.parametrize("rules", [ORIGINAL, Rules(7)])
def test_a_contradiction_is_refused_wherever_it_stands(rules):
    ones, twos = "1" * rules.pegs, "2" * rules.pegs
    for rows in (f"{ones}=00 {ones}=10 {twos}=00", f"{ones}={rules.pegs}0 {twos}=10"):
        with pytest.raises(NoAnswerError, match="No code fits"):
            reviewed(rows, rules)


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


def test_labels():
    labels = [label_for(cost) for cost in (0, 0.001, 0.099, 0.1, 0.3, 0.99, 1)]
    assert labels == ["best", "good", "good", "loose", "mistake", "mistake", "mistake"]


def test_in_hard_play_a_wasted_guess_also_pays_for_the_guesses_that_it_forbids():
    graded = reviewed("zzzzz=----- bills=-GGGG", RHYMES)
    check_proved_rows(graded)
    assert [(row.label, row.cost) for row in graded.rows] == [("wasted", 2.75), ("best", 0)]
    assert retry(graded, 2, "gills").label == "best"
    assert retry(reviewed("bills=-GGGG", RHYMES), 1, "zzzzz").cost == 2.75
