"""Scores worked out from pegs, and guesses judged by their anagrams, against the score table."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from keypeg.core.rules import Rules
from keypeg.engine.codes import guess_array, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.blocks import PLANES_SHAPE, replies_to, spread
from keypeg.engine.exact.kernel.branch_and_bound import advance, new_claims
from keypeg.engine.exact.kernel.frames import LISTING, new_stack
from keypeg.engine.exact.kernel.move_ordering import guess_of
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import build_table
from keypeg.engine.exact.search import ExactSearch, Question, start_stack
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import store
from keypeg.engine.limits import NO_LIMIT
from tests.engine.exact.kernel.stepping import narrowed, savings_of, table_of
from tests.support import sweep

BOARDS = {
    "5x6": Rules(5, "123456"),
    "6x4": Rules(6, "1234"),
    "5x8": Rules(5, "12345678"),
}
on_every_board = pytest.mark.parametrize("board", sweep(BOARDS, 1))


@cache
def sampled_table(board):
    """Return a table of 600 secrets that give the same score to 11223, or to 112233."""
    rules = BOARDS[board]
    secrets, opening = secret_array(rules), np.arange(rules.pegs) // 2
    alike = np.flatnonzero((secrets == opening).sum(axis=1) == 1)
    chosen = secrets[sorted(Random(1).sample(list(alike), 600))]
    return build_table(rules, chosen, guess_array(rules), Control())


def part_sizes(table, members):
    """Return [guess, part], smallest part first."""
    scores = table.scores[members, : len(table.guesses)]
    replies = range(WIN + 1, table.reply_count)
    return np.sort([(scores == reply).sum(axis=0) for reply in replies], axis=0).T


def listed(rules, table, members, bound):
    """Return a stack on which the set's guesses have just been listed."""
    stack = start_stack(table, new_stack(table, 0), Question(members, NO_LIMIT, None, bound))
    stack.frames[0]["stage"] = LISTING
    search = ExactSearch(rules, table, Control())
    advance(table, search.transpositions, new_claims(1), stack, 1)
    assert stack.frames[0]["has_planes"]
    return stack


@kernel(outermost=True)
def work_out_replies(table, secrets, planes, replies):
    spread(table.secrets, table.colors, secrets, planes)
    for guess in range(len(replies)):
        store(replies, guess * LANES, replies_to(table, planes, guess))


@pytest.mark.parametrize("rules", [Rules(2, "123456789"), Rules(4, "123456"), Rules(6, "1234")])
def test_each_worked_out_reply_stands_for_one_reply_of_the_table(rules):
    table = table_of(rules)
    secrets = np.array(Random(1).sample(range(len(table.secrets)), LANES), np.int32)
    replies = np.zeros((len(table.guesses), LANES), np.uint8)
    work_out_replies(table, secrets, np.zeros(PLANES_SHAPE, np.uint8), replies)
    stored = table.scores[secrets, : len(table.guesses)].T
    pairs = dict(np.unique([stored.ravel(), replies.ravel()], axis=1).T.tolist())
    assert table.has_plain_pegs
    assert (np.array([pairs[reply] for reply in sorted(pairs)])[stored] == replies).all()
    assert sorted(pairs.values()) == list(range(table.reply_count))
    assert pairs[WIN] == WIN


@pytest.mark.parametrize(
    "rules",
    [
        Rules(4, "123456", hard=True),
        Rules(4, "12345678", False, "blank"),
        Rules(4, "123456", feedback="marks"),
        Rules(4, "123456", feedback="exact"),
        Rules(4, "12345", False, "refuse"),
    ],
)
def test_scores_are_not_worked_out_under_other_rules(rules):
    assert not table_of(rules).has_plain_pegs


@on_every_board
def test_every_guess_is_in_one_block_with_its_anagrams(board):
    table = sampled_table(board)
    in_use = np.concatenate([block["guesses"][: block["count"]] for block in table.anagrams])
    assert sorted(in_use) == list(range(len(table.guesses)))
    pegs = np.sort(table.guesses[table.anagrams["guesses"]], axis=2)
    assert (pegs == pegs[:, :1]).all()


@on_every_board
@pytest.mark.parametrize("size", [112, 128, 191, 300])
def test_the_listing_drops_only_what_cannot_beat_the_bound_and_its_bounds_are_true(board, size):
    table = sampled_table(board)
    members = narrowed(table, Random(size), size)
    if len(members) < size:
        members = np.array(sorted(Random(size).sample(range(600), size)), np.uint16)
    sizes, savings = part_sizes(table, members), savings_of(table, members)[: len(table.guesses)]
    lower_bounds = size + table.size_bounds[sizes].sum(axis=1)
    least = lower_bounds.min()
    for bound in (least - 3, least, least + 1, least + 4, least + 15):
        stack = listed(BOARDS[board], table, members, bound)
        frame = stack.frames[0]
        options = guess_of.py_func(stack.options[0, : frame["option_count"]])
        assert set(map(tuple, sizes[options])) == set(map(tuple, sizes[lower_bounds < bound]))
        assert min(bound, least) <= frame["lower"] <= least
        if len(options):
            assert (stack.rankings.savings[0, : len(savings)] >= savings).all()
            raised = frame["size_bounds"][: size + 1]
            allowed = np.maximum(
                3 * np.arange(size + 1) - savings.max(), table.size_bounds[: size + 1]
            )
            assert (raised <= allowed).all()


def test_a_guess_that_splits_every_bucket_evenly_is_kept_at_the_tightest_bound():
    rules, by_score = BOARDS["5x8"], defaultdict(list)
    for index, secret in enumerate(product(rules.symbols, repeat=rules.pegs)):
        by_score[rules.score("".join(secret), "12345")].append(index)
    (winner,) = by_score.pop(rules.score("12345", "12345"))
    even = {index for alike in by_score.values() for index in Random(1).sample(alike, 10)}
    chosen = np.array(sorted({winner, *even, *range(256)}))
    table = build_table(rules, secret_array(rules)[chosen], guess_array(rules), Control())
    members = np.flatnonzero(np.isin(chosen, [winner, *even])).astype(np.uint16)
    lower_bound = len(members) + len(by_score) * table.size_bounds[10]
    stack = listed(rules, table, members, lower_bound + 1)
    assert winner in guess_of.py_func(stack.options[0, : stack.frames[0]["option_count"]])


@on_every_board
def test_totals_are_those_of_a_search_that_reads_the_score_table(board):
    table = sampled_table(board)
    stored = table._replace(anagrams=table.anagrams[:0], has_plain_pegs=False)
    for size in (110, 150):
        members = np.array(sorted(Random(size).sample(range(600), size)), np.uint16)
        question = Question(members, NO_LIMIT)
        ours, theirs = (ExactSearch(BOARDS[board], each, Control()) for each in (table, stored))
        assert ours.best(question) == theirs.best(question)
