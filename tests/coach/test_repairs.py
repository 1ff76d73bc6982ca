import random
from collections import Counter
from dataclasses import replace
from itertools import product
from operator import sub

import pytest

from keypeg.coach.repairs import Repair, diagnose
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.scores import Score
from keypeg.reading.rows import parse_rows
from tests.coach.games import LARGEST, fits, random_game, under_every_feedback, with_lies
from tests.support import fitting_codes, random_rules, sweep

ORIGINAL = PRESETS["original"]
BETWEEN = STANDARD.vary(pegs=8, colors=10)


def diagnosed(rows, rules=ORIGINAL):
    return diagnose(rules, parse_rows(rules, rows.split()))


def test_rows_that_rule_out_every_colour():
    found = diagnosed("1122=00 3344=00 5566=00")
    assert (len(found.repairs), found.suspects, found.fewest_wrong) == (18, (1, 2, 3), 1)


def test_a_row_that_cannot_be_the_only_wrong_one():
    found = diagnosed("1122=10 1344=01 3526=12 1462=30")
    assert (len(found.repairs), found.suspects) == (10, (2, 3, 4))
    assert "it is in row 2, 3 or 4" in found.sentences[1]


def test_two_rows_that_clash_are_named_once():
    found = diagnosed("grate=--Y-- lathe=YGY-G", PRESETS["words"])
    assert found.sentences == ("Rows 1 and 2 disagree about E, so a score must be wrong.",)


@pytest.mark.parametrize("rows", ["1111=00 1111=40", "1111=40 1111=00"])
def test_a_false_win(rows):
    assert {(r.score, r.possible) for r in diagnosed(rows).repairs} == {((0, 0), 625), ((4, 0), 1)}


def test_zx_changes_are_measured_as_zx_writes_them():
    found = diagnosed("123=31 123=30 456=00", PRESETS["zx"])
    assert found.repairs[:2] == (Repair(2, Score(1, 2), 3), Repair(1, Score(0, 3), 2))


@pytest.mark.parametrize(
    ("rules", "rows", "others"),
    [
        (ORIGINAL, "1122=00 3344=00 5566=00", [("exact", False)]),
        (ORIGINAL, "6355=03 1144=02 2224=01", [("each", False)]),
        (ORIGINAL, "6226=03 2466=02 2355=01", [("pegs", True), ("exact", True), ("common", False)]),
        (ORIGINAL.vary(feedback="exact"), "1122=4 2211=4", []),
        (ORIGINAL.vary(feedback="exact"), "1123=3 2311=3", [("common", False)]),
        (ORIGINAL.vary(feedback="common"), "1122=0 1111=1", [("exact", False)]),
        (Rules(2, "123", False, feedback="common"), "11=1 22=0 33=0", []),
        (Rules(2, "123", False, feedback="common"), "22=0 33=0", [("common", False)]),
    ],
)
def test_other_ways_of_scoring_are_named_without_an_option(rules, rows, others):
    found = diagnosed(rows, rules)
    assert [other[:2] for other in found.other_scorings] == others
    assert "--" not in " ".join(found.sentences)


@under_every_feedback(35, quick=5)
def test_against_trying_every_code(feedback, seed):
    rng = random.Random(f"{feedback} {seed}")
    rules = replace(random_rules(rng, 130), feedback=feedback)
    rows = with_lies(rng, rules, random_game(rng, rules, rng.choice([2, 4, 12]))[1], seed % 7)
    wrong = {
        code: [
            (number, true)
            for number, (guess, score) in enumerate(rows, 1)
            if (true := rules.score(code, guess)) != score
        ]
        for code in rules.secret_space
    }
    fewest = min(map(len, wrong.values()))
    found = diagnose(rules, rows)
    if not fewest:
        assert found is None
        return
    nearest = Counter(each for broken in wrong.values() if len(broken) == fewest for each in broken)
    assert (found.fewest_wrong, found.complete) == (fewest, True)
    assert set(found.suspects) == {number for number, _ in nearest}
    assert {(r.row, r.score): r.possible for r in found.repairs} == (nearest if fewest == 1 else {})
    numbers = rules.feedback_rule.numbers
    order = [
        (sum(map(abs, map(sub, numbers(r.score), numbers(rows[r.row - 1].score)))), -r.possible)
        for r in found.repairs
    ]
    assert order == sorted(order)
    for other in found.other_scorings:
        changed = replace(rules, feedback=other.feedback)
        assert fitting_codes(changed.vary(repeats=True) if other.repeats else changed, other.rows)


@pytest.mark.parametrize(
    ("count", "rules"),
    sweep(product([18, 1000], [BETWEEN, LARGEST, LARGEST.vary(repeats=False)]), quick=3),
)
def test_one_wrong_score_is_found_on_larger_boards(rules, count):
    rng = random.Random(count)
    _, truth = random_game(rng, rules, count)
    rows = with_lies(rng, rules, truth, 1)
    (number,) = (n for n in range(1, count + 1) if rows[n - 1] != truth[n - 1])
    assert (number, truth[number - 1].score) in [r[:2] for r in repairs_of(rules, rows)]


def repairs_of(rules, rows):
    return [(r.row, r.score, r.possible) for r in diagnose(rules, rows).repairs]


def test_a_rare_explanation_is_not_crowded_out_of_a_sample():
    found = diagnosed("AAAAAAAAAAAA=0,0 AAAAAAAAAAAA=12,0", LARGEST)
    assert found.repairs == (Repair(2, Score(0, 0), None), Repair(1, Score(12, 0), None))
    assert not found.complete


@pytest.mark.parametrize("rules", [BETWEEN, LARGEST])
def test_several_wrong_scores_on_larger_boards(rules):
    rng = random.Random(4)
    found = diagnose(rules, with_lies(rng, rules, random_game(rng, rules, 30)[1], 3))
    assert (found.fewest_wrong, len(found.suspects), found.repairs) == (3, 3, ())


@pytest.mark.parametrize("count", sweep([25, 100], quick=1))
def test_nonsense_on_the_largest_board_gets_a_true_lower_bound(count):
    rng = random.Random(5)
    secret, truth = random_game(rng, LARGEST, count)
    rows = with_lies(rng, LARGEST, truth, count * 3 // 5)
    found = diagnose(LARGEST, rows)
    assert 2 <= found.fewest_wrong <= count - fits(LARGEST, secret, rows)
    assert not found.complete
    assert "too large to find out" in found.sentences[-1]
