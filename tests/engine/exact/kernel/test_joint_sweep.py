"""Joint sweeps, against plain counts and against a search with no pruning."""

import math
from random import Random

import pytest

from keypeg.core.rules import Rules
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel import joint_sweep
from keypeg.engine.exact.kernel.score_table import unsolved_parts
from keypeg.engine.exact.search import ExactSearch, Question, start_stack
from keypeg.engine.limits import NO_LIMIT
from tests.engine.exact.kernel.stepping import savings_of, table_of
from tests.engine.exact.reference import Reference
from tests.engine.exact.test_proof import random_words
from tests.support import sweep


def search_of_words(seed, secrets, others, letters):
    words = random_words(Random(seed), secrets + others, 4, letters)
    rules = Rules().vary(codes=words[:secrets], extra_guesses=words[secrets:], feedback="marks")
    return ExactSearch(rules, table_of(rules), Control())


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_part_gets_the_bound_of_a_plain_count(jobs, monkeypatch):
    monkeypatch.setattr(joint_sweep, "_SMALLEST_SWEPT", 8)
    search = search_of_words(0, 250, 21, "abcdefghij")
    table, bounds = search.table, {}
    joint_sweep.sweep_openings(table, search.transpositions, 6, jobs, Control())
    for opening in range(len(table.guesses)):
        for part in unsolved_parts(table, search.all_rows, opening):
            if len(part) >= 8 and part.tobytes() not in bounds:
                # A bound of 1 is answered with what is known, and starts no search.
                stack = start_stack(table, search._stack, Question(part, 5, bound=1))
                known, _ = search._answer(stack)
                assert known == 3 * len(part) - savings_of(table, part).max()
                bounds[part.tobytes()] = known
    assert len(bounds) > 3 * joint_sweep._MOST_SETS


@pytest.mark.parametrize("seed", sweep(range(8), 1))
@pytest.mark.parametrize("left", [3, math.inf])
def test_a_proof_that_starts_with_one_agrees_with_a_search_with_no_pruning(seed, left, monkeypatch):
    monkeypatch.setattr(joint_sweep, "_SMALLEST_SWEPT", 3)
    monkeypatch.setattr(joint_sweep, "_FEWEST_REPLIES", 0)
    search, tasks = search_of_words(seed, 22, 9, "abcdefghijklmn"), set()
    search.control.on_check = lambda: tasks.update(task.name for task in search.control.tasks)
    total = search._total_between_bounds(search.question(min(left, NO_LIMIT)), 2)
    assert total == Reference(search.rules).total(tuple(search.rules.secret_space), left)
    assert "weighing the openings" in tasks
