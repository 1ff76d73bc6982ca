import math
from random import Random

import pytest

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.symbols import default_symbols
from keypeg.engine.control import SolveRequest
from keypeg.engine.exact.kernel.replies import (
    WIN,
    classic_numbers,
    classic_replies,
)
from keypeg.engine.exact.proof import solve_optimal
from keypeg.engine.values import position_value
from tests.engine.exact.kernel.stepping import table_of
from tests.engine.exact.reference import Reference

SMALL_BOARDS = [
    Rules(pegs, default_symbols(colors), guess_repeats is None, guess_repeats or "allow")
    for pegs in range(1, 5)
    for colors in range(2, 6)
    for guess_repeats in (None, "allow", "blank", "refuse")
    if guess_repeats is None or pegs <= min(colors, 3) or pegs == colors
    if colors**pegs < 300
]


def random_words(rng, count, length, letters):
    words = set()
    while len(words) < count:
        words.add("".join(rng.choices(letters, k=length)))
    return rng.sample(sorted(words), count)


@pytest.mark.parametrize("rules", SMALL_BOARDS, ids=str)
def test_replies_against_every_guess_and_secret(rules):
    numbers, branching = classic_numbers(rules), classic_replies(rules).branching
    win, secrets = rules.feedback_rule.win, list(rules.secret_space)
    given = [{rules.score(code, guess) for code in secrets} for guess in rules.guess_space]
    assert branching == max(len(scores - {win}) for scores in given)
    assert all(len({numbers[score] for score in scores}) == len(scores) for scores in given)
    assert [score for score, number in numbers.items() if number == WIN] == [win]


def test_four_pegs_find_one_secret_and_thirteen_parts_with_each_guess():
    assert classic_replies(PRESETS["standard"]).capacities[:5] == [0, 1, 14, 183, 2380]


def test_a_guess_that_cannot_win_may_reach_more_secrets():
    """On 6 of 6, 123456 never scores five exact pegs, and 112345 can."""
    assert classic_replies(Rules(6, "123456", False, "refuse")).capacities[:4] == [0, 1, 6, 31]
    assert classic_replies(Rules(6, "123456", False, "allow")).capacities[:4] == [0, 1, 6, 36]


@pytest.mark.parametrize("length", [6, 12])
def test_marks_with_more_scores_than_a_byte_can_number(length):
    words = [word.ljust(length, "a") for word in random_words(Random(length), 40, 4, "abc")]
    rules = Rules().vary(codes=words[:18], extra_guesses=words[18:], feedback="marks")
    reference, codes = Reference(rules), tuple(rules.secret_space)
    value = position_value(rules, [])
    assert value.total == reference.total(codes, math.inf)
    assert value.guess == reference.best_guess(codes)


def test_a_guess_with_too_many_scores_is_refused():
    rules = Rules().vary(codes=random_words(Random(1), 400, 12, "abcd"), feedback="marks")
    assert position_value(rules, []) is None
    with pytest.raises(TooLargeError, match="more than 248 different scores"):
        solve_optimal(rules, SolveRequest())


@pytest.mark.parametrize(
    "rules", [*SMALL_BOARDS[::3], Rules(2, default_symbols(11)), Rules(12, "12")], ids=str
)
def test_the_table_holds_the_plain_scores(rules):
    rng, table = Random(1), table_of(rules).scores
    secrets, guesses = list(enumerate(rules.secret_space)), list(enumerate(rules.guess_space))
    for _ in range(500):
        (row, secret), (column, guess) = rng.choice(secrets), rng.choice(guesses)
        assert table[row, column] == classic_numbers(rules)[rules.score(secret, guess)]
