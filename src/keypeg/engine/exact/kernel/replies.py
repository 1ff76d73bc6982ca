"""Numbering the scores for the search, and filling a table with them.

In the table a score is a small number, its *reply*. The search counts one part for each reply, so
the fewer there are, the quicker it is. Their number also limits how many secrets a few guesses can
find, which gives the first bounds on a total.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore
from keypeg.engine.codes import Codes
from keypeg.engine.control import Control
from keypeg.engine.jit.lanes import LANES, aligned_zeros
from keypeg.engine.limits import MAX_SCORES, MAX_SECRETS, NO_LIMIT
from keypeg.engine.scorers import ScoreIndexes, Scorer, blocks_of, scorer_for

ReplyTable: TypeAlias = NDArray[np.uint8]

WIN = 0
# If over this share of the scores occur, leaving the others without a number would gain little.
_SHARE_OF_SCORES = 0.75


class Replies(NamedTuple):
    """How many replies some rules have, and what that implies for any strategy."""

    reply_count: int
    branching: int  # the most parts that a guess can leave unsolved
    capacities: list[int]  # capacities[k] is the most secrets that k guesses can find


def reply_table(
    rules: Rules, secrets: Codes, guesses: Codes, control: Control
) -> tuple[ReplyTable, Replies]:
    """Return the table by secret and guess, its rows padded with copies of the last guess."""
    # With an odd number of cache lines in a row, a column is spread over all the cache's sets.
    width = (-(-len(guesses) // LANES) | 1) * LANES
    table, scorer = aligned_zeros((len(secrets), width), np.uint8), scorer_for(rules)
    blocks = control.checking(scorer.table_blocks(secrets, guesses))
    if rules.is_classic:
        numbers = classic_numbers(rules)
        numbering = bytes.maketrans(bytes(map(scorer.index, numbers)), bytes(numbers.values()))
        _fill(table, blocks, numbering)
        replies = classic_replies(rules)
    elif len(scorer.scores) <= MAX_SCORES:
        first = next(blocks)
        met = np.count_nonzero(np.bincount(first.ravel()))
        fill = _fill_by_index if met > _SHARE_OF_SCORES * len(scorer.scores) else _fill_as_met
        replies = _any_replies(fill(table, chain([first], blocks), scorer))
    else:
        replies = _any_replies(_fill_by_guess(table, scorer, secrets, guesses, control))
    table[:, len(guesses) :] = table[:, len(guesses) - 1, None]
    return table, replies


@lru_cache
def classic_replies(rules: Rules) -> Replies:
    win = rules.feedback_rule.win
    # A guess that cannot win may make more parts than any that can, so every kind is considered.
    kinds = {(win in scores, len(scores - {win})) for scores in _scores_by_kind(rules)}
    return _replies(max(classic_numbers(rules).values()) + 1, kinds)


def _any_replies(reply_count: int) -> Replies:
    """Assume that one guess might get every reply, which is safe under any rules."""
    return _replies(reply_count, {(True, reply_count - 1)})


def _replies(reply_count: int, kinds: set[tuple[bool, int]]) -> Replies:
    """A kind of guess is whether it can win, and how many parts it can leave unsolved."""
    capacities = [0]
    while len(capacities) <= NO_LIMIT:
        most = max(wins + parts * capacities[-1] for wins, parts in kinds)
        capacities.append(min(MAX_SECRETS, most))
    return Replies(reply_count, max(parts for _, parts in kinds), capacities)


@lru_cache
def classic_numbers(rules: Rules) -> dict[AnyScore, int]:
    """Number the scores. Two have the same number if no guess can get both, as they never meet."""
    win, score_sets = rules.feedback_rule.win, _scores_by_kind(rules)
    numbers = {win: WIN}
    for score in sorted(set().union(*score_sets) - {win}, reverse=True):
        taken = {numbers.get(other) for scores in score_sets if score in scores for other in scores}
        numbers[score] = next(number for number in count(WIN + 1) if number not in taken)
    return numbers


@lru_cache
def _scores_by_kind(rules: Rules) -> list[set[AnyScore]]:
    """List the scores that each kind of guess can get under classic rules.

    They depend only on how the guess repeats its symbols, so one guess of each kind is enough:
    1111, 1112, 1122, 1123 and 1234 for four pegs.
    """
    most_copies = 1 if rules.guess_repeats == "refuse" else rules.pegs
    guesses = (
        "".join(map(str.__mul__, rules.symbols, copies))
        for copies in _integer_partitions(rules.pegs, most_copies)
        if len(copies) <= rules.colors
    )
    return [set(rules.possible_scores(guess)) for guess in guesses]


def _integer_partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Yield every way to write the total as a sum, largest term first: 3, 2 + 1, 1 + 1 + 1."""
    if total == 0:
        yield ()
    for first in range(1, min(total, largest) + 1):
        yield from ((first, *rest) for rest in _integer_partitions(total - first, first))


def _fill(table: ReplyTable, blocks: Iterable[ScoreIndexes], numbering: bytes | bytearray) -> None:
    start = 0
    for block in blocks:
        rows = np.frombuffer(block.tobytes().translate(numbering), np.uint8).reshape(block.shape)
        table[start : start + len(rows), : block.shape[1]] = rows
        start += len(rows)


def _fill_by_index(table: ReplyTable, blocks: Iterable[ScoreIndexes], scorer: Scorer) -> int:
    """Give every score a number, which is the quickest way, and return how many there are."""
    start, win = 0, _win_index(scorer)
    for block in blocks:
        rows = table[start : start + len(block), : block.shape[1]]
        np.add(block, (block < win).view(np.uint8), out=rows)
        rows *= (block != win).view(np.uint8)  # `WIN` is 0
        start += len(block)
    return len(scorer.scores)


def _fill_as_met(table: ReplyTable, blocks: Iterable[ScoreIndexes], scorer: Scorer) -> int:
    """Number the scores in the order in which they turn up, and return how many there are."""
    met, numbering = bytearray([_win_index(scorer)]), bytearray([WIN] * 256)

    def meeting(block: ScoreIndexes) -> ScoreIndexes:
        for index in sorted(set(block.tobytes().translate(None, met))):
            numbering[index] = len(met)
            met.append(index)
        return block

    _fill(table, map(meeting, blocks), numbering)
    return len(met)


def _fill_by_guess(
    table: ReplyTable, scorer: Scorer, secrets: Codes, guesses: Codes, control: Control
) -> int:
    """Number each guess's scores apart, since a guess gets few of the scores that the rules have.

    Return the most numbers that a guess needs.
    """
    start, most = 0, 1
    for some in control.checking(blocks_of(guesses, len(secrets))):
        indexes = np.concatenate([*scorer.table_blocks(secrets, some)]).T.astype(np.int64)
        keys = np.where(indexes == _win_index(scorer), 0, indexes + 1)
        order = np.argsort(keys)
        ranks = np.cumsum(np.diff(np.take_along_axis(keys, order, 1), prepend=0) > 0, axis=1)
        most = max(most, int(ranks.max()) + 1)
        if most > MAX_SCORES:
            raise TooLargeError(
                f"This is too large for an exact search: a guess can get more than {MAX_SCORES} "
                "different scores. Try another strategy."
            )
        np.put_along_axis(table[:, start : start + len(some)].T, order, ranks, 1)
        start += len(some)
    return most


def _win_index(scorer: Scorer) -> int:
    return scorer.index(scorer.rules.feedback_rule.win)
