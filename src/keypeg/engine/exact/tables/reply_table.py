"""Working out the reply of every secret to every guess, as one byte each."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.engine.codes import Codes
from keypeg.engine.control import Control
from keypeg.engine.exact.tables.replies import (
    WIN,
    Replies,
    any_replies,
    classic_numbers,
    classic_replies,
)
from keypeg.engine.kernels.vectors import LANES, aligned_zeros
from keypeg.engine.limits import MAX_SCORES
from keypeg.engine.scorers import ScoreIndexes, Scorer, scorer_for
from keypeg.engine.scorers.base import blocks_of

ReplyTable = NDArray[np.uint8]

# If over this share of the scores occur, leaving the others without a number would gain little.
_MOST = 0.75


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
        meets_most = np.count_nonzero(np.bincount(first.ravel())) > _MOST * len(scorer.scores)
        fill = _fill_by_index if meets_most else _fill_as_met
        replies = any_replies(fill(table, chain([first], blocks), scorer))
    else:
        replies = any_replies(_fill_by_guess(table, scorer, secrets, guesses, control))
    table[:, len(guesses) :] = table[:, len(guesses) - 1, None]
    return table, replies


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
