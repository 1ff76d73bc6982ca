"""Sweeps and rankings, against a search with no pruning and against plain counts.

A wrong bound seldom changes a total, so the search is paused to look at its bounds.
"""

from random import Random

import numba
import numpy as np

from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.frames import SEARCHING
from keypeg.engine.exact.kernel.rankings import (
    NO_RANKING,
    has_blocks,
    has_perfect_guess,
    new_rankings,
    ranked_blocks,
    start_ranking,
)
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.search import ExactSearch, Question
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.limits import NO_LIMIT
from tests.engine.exact.kernel.stepping import narrowed, on_every_board, savings_of, steps, table_of


@numba.njit
def unpruned_total(scores, members, totals):
    """Try every guess on the set whose bits are `members`. `scores` is [guess, member]."""
    if members not in totals:
        listed = [member for member in range(scores.shape[1]) if members >> member & 1]
        least, parts = 1000, np.zeros(scores.max() + 1, np.int64)
        for replies in scores:
            parts[:] = 0
            for member in listed:
                parts[replies[member]] |= 1 << member
            total = len(listed)
            for part in parts[WIN + 1 :]:
                if part:
                    total += 1000 if part == members else unpruned_total(scores, part, totals)
            least = min(least, total)
        totals[members] = least
    return totals[members]


def parts_of(frame):
    for part in frame["parts"][: frame["part_count"]]:
        yield part, frame["grouped"][part["start"] : part["start"] + part["size"]]


@kernel(outermost=True)
def splits_perfectly(table, rankings, members, subset):
    slot = np.int64(0)
    start_ranking(table, rankings, slot, members)
    rankings.headers[slot].credit = 1 << 30
    has_blocks(table, rankings, slot, rankings.headers[slot].member_blocks)
    return has_perfect_guess(rankings, slot, ranked_blocks(table, rankings, slot, subset).rows)


@on_every_board
def test_no_bound_exceeds_the_total_of_a_search_with_no_pruning(rules):
    table, rng = table_of(rules), Random(1)
    members = narrowed(table, rng, 15)
    scores = np.unique(table.scores[members].T, axis=0)
    totals = numba.typed.Dict.empty(numba.int64, numba.int64)
    bit_of = {member: 1 << at for at, member in enumerate(members)}

    def total_of(subset):
        return unpruned_total(scores, sum(map(bit_of.get, subset)), totals)

    total = total_of(members)
    for bound in (total - 1, total, total + 1, total + 9):
        search = ExactSearch(rules, table, Control())
        question = Question(members, NO_LIMIT, None, bound)
        for frame in steps(search, question):
            if frame["stage"] == SEARCHING:
                for part, subset in parts_of(frame):
                    assert part["lower"] <= total_of(subset)
                    assert part["lower"] == total_of(subset) or not part["exact"]
        assert min(bound, total) <= search.total(question, 1) <= total


@on_every_board
def test_a_sweep_of_a_ranking_finds_the_most_that_any_guess_saves(rules):
    table, ranked_sweeps = table_of(rules), 0
    for most in (30, 60, 120, 240):
        search = ExactSearch(rules, table, Control())
        question = Question(narrowed(table, Random(most), most), NO_LIMIT)
        for _, frame in zip(range(400), steps(search, question), strict=False):
            if frame["stage"] != SEARCHING or frame["part"] != frame["part_count"]:
                continue
            for part, subset in parts_of(frame):
                if part["has_key"]:  # the transposition table may have known more
                    continue
                swept = 3 * part["size"] - savings_of(table, subset).max()
                expected = max(swept, frame["size_bounds"][part["size"]])
                assert part["lower"] == expected if part["is_swept"] else part["lower"] <= expected
                is_perfect = part["savings"] > part["size"]
                ranked_sweeps += frame["slot"] != NO_RANKING and (part["swept"] > 0 or is_perfect)
    assert ranked_sweeps > 20


@on_every_board
def test_a_ranking_tells_which_subsets_a_member_splits_into_single_secrets(rules):
    table, rng, found = table_of(rules), Random(3), set()
    members, rankings = narrowed(table, rng, 120), new_rankings(table)
    for _ in range(200):
        subset = np.array(rng.sample(list(members), rng.randint(3, 9)), np.uint16)
        is_perfect = savings_of(table, subset).max() > len(subset)
        assert splits_perfectly(table, rankings, members, subset) == is_perfect
        found.add(is_perfect)
    assert found == {True, False}
