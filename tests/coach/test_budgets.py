"""Which searches a review starts."""

from random import Random

import pytest

from keypeg import PRESETS, Rules
from keypeg.coach import budgets
from keypeg.coach.review import review
from keypeg.core.scores import Row
from keypeg.engine.caches import clear_caches
from keypeg.engine.limits import MOVE_BUDGET
from keypeg.engine.position import Position

WORDS = PRESETS["words"]


@pytest.fixture
def searches(monkeypatch):
    """The size and budget of each search that is started. One of over 150 codes fails."""
    started, value_in = [], budgets.value_in

    def spy(position, guess, budget):
        if position.estimate <= 150:
            return value_in(position, guess, budget)
        started.append((position.estimate, budget))
        return None

    clear_caches()
    monkeypatch.setattr(budgets, "value_in", spy)
    yield started
    clear_caches()


def listed(count, feedback="marks"):
    return Rules(codes=Random(1).sample(WORDS.codes, count), feedback=feedback)


@pytest.mark.parametrize(
    ("count", "feedback", "is_tried"),
    [(1500, "marks", True), (2170, "pegs", False), (600, "pegs", True), (600, "exact", False)],
)
def test_a_list_is_searched_only_if_its_par_seems_within_reach(searches, count, feedback, is_tried):
    budgets.Budgets().value(Position(listed(count, feedback), ()))
    assert bool(searches) == is_tried


@pytest.mark.parametrize(("opening", "is_tried"), [("stray", True), ("edify", False)])
def test_an_opening_off_the_book_is_judged_by_its_parts(searches, opening, is_tried):
    budgets.Budgets().value(Position(WORDS, ()), opening)
    assert bool(searches) == is_tried


def test_a_list_that_a_game_widens_is_not_solved_again(searches):
    rules = listed(400)
    secret = rules.codes[0]
    guesses = ["salet", "courd", "nymph", secret]
    review(rules, [Row(guess, WORDS.score(secret, guess)) for guess in guesses])
    assert len({*searches}) == 1
    assert len(searches) <= 2  # the spy remembers nothing


def test_after_a_failure_only_a_much_smaller_position_is_searched(searches):
    rules, game = Rules(3, "123456789", feedback="exact"), budgets.Budgets()
    for guesses in ([], ["112"], ["112", "121", "211"]):
        game.value(Position(rules, [Row(guess, rules.score("999", guess)) for guess in guesses]))
    assert [size for size, _ in searches] == [729, 512]
    assert searches[0][1] > searches[1][1] == MOVE_BUDGET


def test_a_list_with_a_book_does_not_count_as_solved(searches):
    graded = review(WORDS, [Row("jiffy", WORDS.score("scaly", "jiffy"))])
    assert (graded.par_proved, graded.rows[0].proved) == (True, False)
