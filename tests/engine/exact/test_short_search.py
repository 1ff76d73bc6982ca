"""The search of small positions, against the one with no pruning and against the compiled one."""

import math
import subprocess
import sys
from collections import defaultdict
from random import Random

import pytest

from keypeg import NoAnswerError, Rules
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.core.scores import Row
from keypeg.core.tree import Value
from keypeg.engine import values
from keypeg.engine.caches import clear_caches
from keypeg.engine.codes import decode
from keypeg.engine.control import StoppedError
from keypeg.engine.exact import short_search as short
from keypeg.engine.exact.inspection import inspected_value
from keypeg.engine.exact.short_search import Best, short_search
from keypeg.engine.jit.patience import Patience
from keypeg.engine.limits import INFINITE, MOVE_BUDGET, NO_LIMIT
from keypeg.engine.position import Position
from keypeg.engine.scorers import legal_guesses
from keypeg.engine.values import by_new_search, searched_value
from keypeg.reading.rows import parse_rows
from tests import plain_rules as plain
from tests.engine.exact.reference import Reference, small_position
from tests.support import sweep

NO_ANSWER = Best(INFINITE, None)
BOARDS = {
    "standard": STANDARD,
    "hard-with-decoys": STANDARD.vary(hard=True, repeats=False),
    "wordle-hard": PRESETS["beginner"].vary(wordle_hard=True),
    "zx": PRESETS["zx"],
    "common": Rules(3, "12345", feedback="common"),
    "holes": PRESETS["original"].vary(holes="guess"),
    "words": PRESETS["words"],
    "bulls": PRESETS["bulls"],
    "bagels": PRESETS["bagels"],
    "super": PRESETS["super"],
    "hard": STANDARD.vary(hard=True),
    "exact": Rules(3, "12345", feedback="exact"),
    "words-hard": PRESETS["words"].vary(wordle_hard=True),
}
COLD_HINTS = """
import sys, keypeg
rows = ["1122=10", "1344=01"]
hints = [
    keypeg.hint(rows),
    keypeg.hint([*rows, "3526=12"], strategy="optimal"),
    keypeg.hint([*rows, "3526=02"], strategy="knuth"),
    keypeg.hint([*rows, "3526=02"], keypeg.Rules(guesses=5)),
    keypeg.hint(["1122=10", "1344=11"], keypeg.Rules(hard=True)),
    keypeg.hint(["jumpy=-----", "whoso=---Y-", "diner=---Y-"], "words"),
]
print(*(hint.method for hint in hints if hint.steps), "numba" in sys.modules)
"""


def position_of(rules, text):
    return Position(rules, parse_rows(rules, text.split()))


def any_legal_guess(rng, position):
    return rng.choice(decode(position.rules, legal_guesses(position.rules, position.rows)))


def assert_as_compiled(rng, position):
    for left in (NO_LIMIT, rng.randint(0, 2), 3, 4):
        for guess in (None, any_legal_guess(rng, position)):
            try:
                value = by_new_search(position, guess, left, None)
                expected = Best(value.total, value.guess)
            except NoAnswerError:
                expected = NO_ANSWER
            assert short_search(position, guess, left) == expected


@pytest.mark.parametrize("seed", sweep(range(100, 160), 10))
def test_against_the_search_with_no_pruning(seed):
    rng = Random(seed)
    rules, rows, codes = small_position(rng, 20)
    reference, position = Reference(rules), Position(rules, rows)
    for left in (math.inf, rng.randint(1, 4)):
        best = reference.best_guess(codes, left)
        for guess in (None, rng.choice(reference.guesses)):
            total = reference.total_after(codes, guess or best, left)
            expected = NO_ANSWER if total == math.inf else Best(total, guess or best)
            assert short_search(position, guess, min(left, NO_LIMIT)) == expected


@pytest.mark.parametrize("seed", sweep(range(1, 25), 10))
def test_against_brute_force_and_the_compiled_search_under_mixtures_of_rules(seed):
    rng = Random(seed)
    rules = plain.random_rules(rng)
    rows, _ = plain.random_rows(rng, rules, rng.randint(0, 1))
    position = Position(rules, parse_rows(rules, rows))
    least = plain.BruteForce(rules).total(tuple(position.codes()), plain.legal(rules, rows))
    assert short_search(position, None, NO_LIMIT).total == least
    assert_as_compiled(rng, position)


@pytest.mark.parametrize(("board", "seed"), sweep([(b, s) for s in range(4) for b in BOARDS], 6))
def test_against_the_compiled_search_on_boards_that_people_play(board, seed):
    rng, position = Random(seed), Position(BOARDS[board], ())
    while not 15 <= position.count <= 60:
        if position.count < 15:
            position = Position(position.rules, ())
        guess, secret = any_legal_guess(rng, position), position.random_code(rng)
        position = position.after(Row(guess, position.rules.score(secret, guess)))
    assert_as_compiled(rng, position)


@pytest.mark.parametrize("hard", ["hard", "wordle_hard"])
def test_hard_play_binds_the_later_guesses_too(hard):
    free = Rules(2, "1234567", feedback="marks", repeats=False)
    position = Position(free.vary(**{hard: True}), ())
    assert_as_compiled(Random(0), position)
    totals = [short_search(at, None, NO_LIMIT).total for at in (Position(free, ()), position)]
    assert totals[0] < totals[1]


def test_a_first_guess_needs_only_its_parts_to_be_small():
    position = position_of(PRESETS["original"], "1111=10")
    assert position.count > short.MOST_CODES
    assert short_search(position, None, NO_LIMIT) is None
    total = by_new_search(position, "1234", NO_LIMIT, None).total
    assert short_search(position, "1234", NO_LIMIT) == Best(total, "1234")


def test_a_look_at_the_candidates_serves_a_board_too_large_to_list():
    position = position_of(Rules(7, "12345678"), "1111112=60 1111113=60")
    assert inspected_value(position, None) is None
    assert inspected_value(position, "4561111") is None
    position = position.after(*parse_rows(position.rules, ["4561111=32"]))
    assert inspected_value(position, None) == Value(6, 3, "1111114")
    assert inspected_value(position, "4455222") == Value(7, 3, "4455222")
    assert inspected_value(position, None, 2) is None


def test_a_search_that_gives_up_leaves_the_answer_to_the_other(plain_or_compiled, monkeypatch):
    position = position_of(STANDARD, "1122=10 1344=01 3526=02")
    expected = by_new_search(position, None, NO_LIMIT, None)
    clear_caches()
    assert by_new_search(position, None, NO_LIMIT, budget=1) is None
    assert searched_value(position, None, None, budget=1) == expected
    monkeypatch.setattr(short, "_MOST_WORK", 1)
    assert short_search(position, None, NO_LIMIT) is None
    assert searched_value(position, None, None, MOVE_BUDGET) == expected


def test_one_form_of_the_compiled_search_does_not_send_small_positions_to_another(monkeypatch):
    monkeypatch.setattr(values, "_PATIENCE", defaultdict(Patience))
    by_new_search(Position(Rules(3, "1234"), ()), None, NO_LIMIT, None)
    monkeypatch.setattr(values, "by_new_search", lambda *_: Value(0, 0, "compiled"))
    clear_caches()
    hard, free = (position_of(Rules(hard=hard), "1122=10 1344=11") for hard in (True, False))
    assert searched_value(hard, None, None, MOVE_BUDGET).guess != "compiled"
    assert searched_value(free, None, None, MOVE_BUDGET).guess == "compiled"


def test_it_can_be_stopped():
    position = position_of(STANDARD, "1122=10 1344=01")
    assert position.count == 200
    position.control.stop()
    with pytest.raises(StoppedError):
        short_search(position, None, NO_LIMIT)


def test_hints_on_small_positions_load_no_numba():
    printed = subprocess.check_output([sys.executable, "-c", COLD_HINTS], text=True)
    assert printed == "search search knuth most-wins search search False\n"
