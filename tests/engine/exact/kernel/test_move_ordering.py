"""The list of guesses to try. A wrongly dropped guess seldom changes a total."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from keypeg.core.rules import Rules
from keypeg.engine.codes import decode, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.branch_and_bound import advance, new_claims
from keypeg.engine.exact.kernel.frames import CHOOSING, LISTING, new_stack
from keypeg.engine.exact.kernel.move_ordering import guess_of
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import (
    all_rows,
    build_table,
    guess_name,
)
from keypeg.engine.exact.kernel.transpositions import new_transposition_table
from keypeg.engine.exact.search import ExactSearch, Question, start_stack
from keypeg.engine.limits import NO_LIMIT
from keypeg.engine.scorers import fitting
from keypeg.engine.symmetry import useful_guesses
from tests.engine.exact.kernel.stepping import narrowed, on_every_board, steps, table_of
from tests.support import random_rows, random_rules, sweep


def listed_guesses(rules, secrets):
    """What the search's listing step keeps when no bound rules anything out."""
    table = build_table(rules, secrets, useful_guesses(rules, secrets), Control())
    stack = start_stack(table, new_stack(table, 0), Question(all_rows(table), NO_LIMIT))
    frame = stack.frames[0]
    frame["stage"] = LISTING
    advance(table, new_transposition_table(64), new_claims(1), stack, 1)
    options = stack.options[0, : frame["option_count"]]
    return [guess_name(rules, table, guess_of.py_func(option)) for option in options]


def guess_bounds(table, members):
    """Return each guess's size bound, with the sizes of its parts."""
    counts = [Counter(column.tolist()) for column in table.scores[members].T]
    sizes = [sorted(size for reply, size in each.items() if reply != WIN) for each in counts]
    return [(len(members) + table.size_bounds[each].sum(), tuple(each)) for each in sizes]


@pytest.mark.parametrize("seed", sweep(range(40), 10))
def test_the_lowest_guess_of_every_kind_of_split_is_kept(seed):
    rng = Random(seed)
    rules = random_rules(rng, 400)
    secrets = fitting(rules, secret_array(rules), random_rows(rng, rules, rng.randint(0, 2)))
    codes, lowest = decode(rules, secrets), {}
    for guess in rules.guess_space:
        sizes = Counter(rules.score(code, guess) for code in codes)
        if len(sizes) > 1 or rules.feedback_rule.win in sizes:
            lowest.setdefault(frozenset(sizes.items()), guess)
    assert set(lowest.values()) <= set(listed_guesses(rules, secrets))


@pytest.mark.parametrize(
    ("rules", "openings"),
    [
        (Rules(4, "123456"), "1111 1112 1122 1123 1234"),
        (Rules(4, "123456", False, "refuse"), "1234"),
        (Rules(3, "12345", False, "blank"), "111 112 121 122 123"),
    ],
)
def test_a_whole_board_needs_only_a_few_openings(rules, openings):
    assert sorted(listed_guesses(rules, secret_array(rules))) == openings.split()


def test_guesses_that_may_not_repeat_need_several_absent_colours():
    rules = Rules(3, "123456", False, "refuse")
    assert "145" in listed_guesses(rules, secret_array(Rules(3, "123", False, "refuse")))


@on_every_board
def test_every_kind_of_guess_that_may_beat_the_bound_is_listed(rules):
    table, seen = table_of(rules), set()
    search = ExactSearch(rules, table, Control())
    stack = start_stack(table, new_stack(table, 0), Question(search.all_rows, NO_LIMIT))
    claims = new_claims(1)
    while len(seen) < 25:
        until = stack.workspace["work"] + 1
        if advance(table, search.transpositions, claims, stack, until):
            break
        depth = stack.workspace["depth"]
        frame, members = stack.frames[depth], stack.frames[depth]["members"]
        members = members[: frame["size"]]
        is_new = frame["stage"] == CHOOSING and frame["tried"] == 0 and frame["option_count"]
        if is_new and members.tobytes() not in seen:
            seen.add(members.tobytes())
            bounds = guess_bounds(table, members)
            listed = map(guess_of.py_func, stack.options[depth, : frame["option_count"]])
            wanted = {kind for lower, kind in bounds if lower < frame["bound"]} - {(len(members),)}
            assert {bounds[guess][1] for guess in listed} == wanted
    assert len(seen) > 5


@on_every_board
def test_the_raised_size_bounds_hold_for_the_easiest_subsets(rules):
    """For one guess, the easiest subset of each size takes its members evenly from the parts."""
    table = table_of(rules)
    members = narrowed(table, Random(2), 80)
    search = ExactSearch(rules, table, Control())
    frame = next(f for f in steps(search, Question(members, NO_LIMIT)) if f["stage"] == CHOOSING)
    least = np.full(len(members), 10**6)
    for _, sizes in set(guess_bounds(table, members)):
        costs = [cost for size in sizes for cost in np.diff(table.size_bounds[: size + 1])]
        costs += [0] * (len(members) - len(costs))
        least = np.minimum(least, np.cumsum(np.sort(costs) + 1))
    raised = frame["size_bounds"][1 : len(members) + 1]
    assert (raised <= least).all()
    assert raised[-1] == least[-1]
