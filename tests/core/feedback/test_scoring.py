import json
import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import keypeg
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.symbols import default_symbols
from tests.support import random_rules

ZX = PRESETS["zx"]


@st.composite
def boards_with_two_codes(draw):
    rules = Rules(draw(st.integers(1, 12)), default_symbols(draw(st.integers(2, 16))))
    code = st.text(rules.symbols, min_size=rules.pegs, max_size=rules.pegs)
    return rules, draw(code), draw(code)


@pytest.mark.parametrize(
    ("secret", "guess", "score"),
    [("1234", "1122", (1, 1)), ("1234", "1111", (1, 0)), ("0123", "0132", (2, 2))],
)
def test_each_peg_is_matched_at_most_once(secret, guess, score):
    assert Rules(symbols="0123456789").score(secret, guess) == score


@given(boards_with_two_codes())
def test_scoring_is_pairing_off_exact_pegs_and_then_colours(case):
    rules, secret, guess = case
    unpaired = [(s, g) for s, g in zip(secret, guess, strict=True) if s != g]
    shared = Counter(s for s, _ in unpaired) & Counter(g for _, g in unpaired)
    assert rules.score(secret, guess) == (rules.pegs - len(unpaired), shared.total())


@given(boards_with_two_codes(), st.randoms(use_true_random=False))
def test_a_score_survives_exchange_renaming_and_reordering(case, rng):
    rules, secret, guess = case
    renaming = str.maketrans(rules.symbols, "".join(rng.sample(rules.symbols, rules.colors)))
    order = rng.sample(range(rules.pegs), rules.pegs)
    moved = ["".join(code[p] for p in order).translate(renaming) for code in (guess, secret)]
    assert rules.score(*moved) == rules.score(secret, guess)


@given(boards_with_two_codes())
def test_every_score_that_occurs_is_called_possible(case):
    rules, secret, guess = case
    assert rules.score(secret, guess) in rules.possible_scores(guess)


@pytest.mark.parametrize("seed", range(40))
def test_possible_scores_are_exactly_those_that_occur(seed):
    rng = Random(seed)
    rules = random_rules(rng, 1000)
    for guess in rng.choices(list(rules.guess_space), k=5):
        occurring = {rules.score(secret, guess) for secret in rules.secret_space}
        assert rules.possible_scores(guess) == sorted(occurring)


@pytest.mark.parametrize(
    ("guess", "shown", "written"),
    [
        ("111", "--1", "10"),
        ("121", "-21", "21"),
        ("113", "-13", "21"),
        ("223", "-23", "22"),
        ("321", "321", "31"),
        ("123", "123", "33"),
    ],
)
def test_zx_blanks_all_but_the_last_copy(guess, shown, written):
    assert ZX.as_scored(guess) == shown
    assert ZX.feedback_rule.write(ZX.score("123", guess)) == written


def zx81_hints(secret, guess):
    """What the ZX81 program's checking routine does, step for step."""
    first, second, third = guess
    if first in (second, third):
        first = None
    if second == third:
        second = None
    right_number = right_place = 0
    for place, digit in enumerate((first, second, third)):
        if digit is not None:
            right_place += digit == secret[place]
            right_number += digit in secret
    return right_number, right_place


@pytest.mark.sweep
def test_zx_scores_every_pair_as_the_zx81_does():
    ordinary = ZX.vary(guess_repeats="allow")
    pairs = differing = 0
    for guess in ZX.guess_space:
        for secret in ZX.secret_space:
            score = ZX.score(secret, guess)
            assert (sum(score), score.exact) == zx81_hints(secret, guess)
            pairs += 1
            differing += len(set(guess)) < 3 and score != ordinary.score(secret, guess)
    assert (pairs, differing) == (720_000, 20_880)


@pytest.mark.parametrize(
    ("feedback", "written", "in_json"),
    [
        ("pegs", "11", [1, 1]),
        ("exact", "1", [1, 0]),
        ("each", "12", [1, 2]),
        ("marks", "G-Y-", "G-Y-"),
        ("common", "2", [0, 2]),
    ],
)
def test_what_1123_gives_to_1411(feedback, written, in_json):
    rules = Rules().vary(feedback=feedback)
    score = keypeg.score("1123", "1411", rules)
    assert rules.feedback_rule.write(score) == written
    assert json.loads(json.dumps(score)) == in_json


@pytest.mark.parametrize("preset", ["bulls", "bagels", "zx", "words"])
def test_a_score_is_explained_in_the_nouns_of_its_board(preset):
    feedback = PRESETS[preset].feedback_rule
    impossible = feedback.why_impossible(keypeg.Score(feedback.pegs - 1, 1)) or ""
    said = " ".join([feedback.explanation, feedback.caution, impossible])
    assert not re.search(r"colour|(?<![Kk]ey )peg|{", said)
