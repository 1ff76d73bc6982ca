import math
from random import Random

import pytest

import keypeg
from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.core.tree import Value
from keypeg.engine import values
from keypeg.engine.caches import clear_caches
from keypeg.engine.exact import search
from keypeg.engine.exact.wins import most_wins
from keypeg.engine.jit.patience import Patience
from keypeg.engine.limits import MOVE_BUDGET
from keypeg.engine.position import Position
from keypeg.engine.values import position_value, value_in
from keypeg.reading.rows import parse_rows
from tests import boards
from tests.boards import played_rows
from tests.engine.exact.reference import Reference, small_position
from tests.support import sweep

ORIGINAL, SUPER = PRESETS["original"], PRESETS["super"]

every_board = pytest.mark.parametrize("rules", boards.BOARDS.values(), ids=boards.BOARDS)


def rows_of(rules, text):
    return [*parse_rows(rules, text.split())]


def outcome(rules, rows, guess, left):
    try:
        return position_value(rules, rows, guess=guess, guesses_left=left)
    except keypeg.NoAnswerError as error:
        return str(error)


@pytest.mark.parametrize("seed", sweep(range(60), 15))
def test_positions_and_guesses_against_the_plain_search(seed):
    rng = Random(seed)
    rules, rows, codes = small_position(rng, 20)
    reference, left = Reference(rules), rng.choice([None, None, 2, 3, 4])
    best = reference.best_guess(codes, left or math.inf)
    for guess in (None, *rng.choices(list(rules.guess_space), k=3)):
        total = reference.total_after(codes, guess or best, left or math.inf)
        if total == math.inf:
            with pytest.raises(NoAnswerError, match="No strategy is sure"):
                position_value(rules, rows, guess=guess, guesses_left=left)
        else:
            value = position_value(rules, rows, guess=guess, guesses_left=left)
            assert value == Value(total, len(codes), guess or best)


def test_the_costs_of_knuths_game():
    rows = rows_of(ORIGINAL, "1122=10 1344=01 3526=12 1462=11")
    costs = [
        position_value(ORIGINAL, rows[:turn], guess=row.guess).total
        - position_value(ORIGINAL, rows[:turn]).total
        for turn, row in enumerate(rows)
    ]
    assert costs == [77, 5, 3, 0]


def test_two_colours_ruled_out_of_standard_leave_the_original_board():
    assert position_value(STANDARD, rows_of(STANDARD, "7777=00 8888=00")) == (
        Value(5625, 1296, "1123")
    )


def test_a_small_position_of_a_large_board():
    value = value_in(Position(SUPER, rows_of(SUPER, "11223=30 11456=20")), None, MOVE_BUDGET)
    assert 50 < value.secrets < value.total / 2


def test_a_budgeted_answer_does_not_depend_on_earlier_questions():
    rows = rows_of(STANDARD, "1111=00 2345=02")
    assert value_in(Position(STANDARD, rows), None, 5_000_000) is None
    assert position_value(STANDARD, rows) == value_in(Position(STANDARD, rows), None, MOVE_BUDGET)
    assert value_in(Position(STANDARD, rows), None, 5_000_000) is None


@pytest.mark.parametrize("rules", [SUPER.vary(pegs=6), STANDARD.vary(pegs=12, colors=16)], ids=str)
def test_a_position_too_large_has_no_value(rules):
    assert position_value(rules, []) is None
    assert most_wins(Position(rules, []), 3) is None


def test_rows_that_no_code_fits():
    with pytest.raises(NoAnswerError, match="No code fits"):
        position_value(ORIGINAL, rows_of(ORIGINAL, "1122=00 3344=00 5566=00"))


@every_board
def test_the_kept_search_answers_as_a_new_one_does(rules, monkeypatch):
    monkeypatch.setattr(Patience, "lasts", lambda _: False)
    rng, questions = Random(1), []
    for _ in range(12):
        rows = played_rows(rng, rules, rng.randint(0, 3))
        guess = rng.choice([None, rng.choice(boards.legal_guesses(rules, rows))])
        questions.append((rules, rows, guess, rng.choice([None, None, 1, 2, 3, 4])))
    kept = [outcome(*question) for question in questions]
    monkeypatch.setattr(values, "has_kept_search", lambda _: False)
    assert [outcome(*question) for question in questions] == kept


def test_the_table_of_a_whole_board_is_built_only_after_many_questions(monkeypatch):
    monkeypatch.setattr(Patience, "lasts", lambda _: False)
    clear_caches()
    built, build = [], search.KeptSearch.__init__
    monkeypatch.setattr(
        search.KeptSearch, "__init__", lambda *given: built.append(1) or build(*given)
    )
    keypeg.review(["1122=10", "1344=01", "3526=12"])
    assert not built
    rng = Random(1)
    for _ in range(30):
        position_value(STANDARD, played_rows(rng, STANDARD, 3))
    assert len(built) == 1
