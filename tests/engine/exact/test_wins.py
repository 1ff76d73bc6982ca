from random import Random

import pytest

from keypeg.core.rules import STANDARD
from keypeg.engine.exact.wins import most_wins
from keypeg.engine.position import Position
from keypeg.reading.rows import parse_rows
from tests.engine.exact.reference import Reference, small_position
from tests.support import sweep


def rows_of(rules, text):
    return [*parse_rows(rules, text.split())]


@pytest.mark.parametrize("seed", sweep(range(30), 10))
def test_most_wins_against_the_plain_search(seed, plain_or_compiled):
    rng = Random(seed)
    rules, rows, codes = small_position(rng, 30)
    reference, left = Reference(rules), rng.randint(1, 3)
    guess = most_wins(Position(rules, rows), left)
    assert reference.wins_after(codes, guess, left) == reference.wins(codes, left)


def test_most_wins_gives_its_best_so_far_when_the_budget_ends():
    rows = rows_of(STANDARD, "1234=01")
    assert most_wins(Position(STANDARD, rows), 4, budget=60_000_000) in STANDARD.guess_space
    assert most_wins(Position(STANDARD, rows), 4, budget=1000) is None
