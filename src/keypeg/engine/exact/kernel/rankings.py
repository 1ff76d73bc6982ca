"""A set's guesses in order of their savings, so that sweeps of its subsets can stop early.

A guess saves no more on a subset than on the set. So a search for a guess that saves at least `s`
on a subset need only look at those that save at least `s` on the set, which are often one in a
hundred. A ranking keeps the set's scores for them side by side, where they fit in the cache.

Copying a block costs as much as many sweeps of it, so blocks are copied only when they are wanted,
and only as fast as sweeps of the whole score table would have cost the same.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.exact.kernel.blocks import (
    PLANES_SHAPE,
    Blocks,
    block_count,
    count_savings,
    replies_to,
    spread,
    table_blocks,
)
from keypeg.engine.exact.kernel.score_table import Members, ScoreTable
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES, lazy_zeros
from keypeg.engine.jit.vectors import bit_count, bits, load, lowest_bit, store
from keypeg.engine.limits import MAX_SCORES, MAX_SECRETS

Ranking: TypeAlias = Any

# A frame's `slot` when neither it nor any frame above it has a ranking.
NO_RANKING = -1
_MOST_MEMBERS = 2048
_SLOTS = 5
_MOST_BYTES = 16 << 20
MOST_SAVINGS = 255
_SWEEPS_PER_COPY = 10

_RANKING = np.dtype(
    [
        ("size", np.int64),
        ("savings", np.int64),  # every guess that saves at least this has been put in order
        ("member_blocks", np.int64),  # the first blocks hold the guesses that win the members
        ("copied", np.int64),  # how many blocks hold scores
        ("credit", np.int64),  # what may be spent on copying, in sweeps of one row of a block
        ("ends", (np.int64, MOST_SAVINGS + 2)),  # the rank at which guesses save less than this
        ("members", (np.uint16, _MOST_MEMBERS)),
        ("rows", (np.uint16, MAX_SECRETS)),  # for each member, its row in a block
        ("subset", (np.uint16, _MOST_MEMBERS)),  # the rows of the subset that is being swept
        ("planes", (np.uint8, PLANES_SHAPE)),  # the guesses of the block that is being filled
        ("trial", np.int64),  # how many guesses `has_perfect_guess` has tried
        ("last_met", (np.int64, MAX_SCORES)),  # for each reply, the last trial that gave it
    ],
    align=True,
)


class Rankings(NamedTuple):
    """The rankings of the sets on the search's current path. Each has a slot, outermost first."""

    headers: NDArray[np.void]
    savings: NDArray[np.uint8]  # [slot, guess]
    guesses: NDArray[np.int32]  # [slot, rank]
    scores: NDArray[np.uint8]  # [slot, block * member * lane]


def new_rankings(table: ScoreTable) -> Rankings:
    members, width = min(len(table.secrets), _MOST_MEMBERS), table.scores.shape[1]
    ranks = width + (members // LANES + 1) * LANES
    return Rankings(
        np.zeros(_SLOTS, _RANKING),
        # The extra row takes the savings of a set for which no slot is left.
        np.zeros((_SLOTS + 1, width), np.uint8),
        np.empty((_SLOTS, ranks), np.int32),
        lazy_zeros((_SLOTS, min(members * ranks, _MOST_BYTES)), np.uint8),
    )


@kernel(inline=True)
def has_room(rankings: Rankings, slot: int, size: int) -> bool:
    return slot < len(rankings.headers) and size <= _MOST_MEMBERS


@kernel(inline=True)
def savings_slot(rankings: Rankings, depth: int) -> int:
    """Hard play ranks no guesses, but keeps their savings on each set of the path that has room."""
    return min(depth, len(rankings.headers))


@kernel(inner=True)
def start_ranking(table: ScoreTable, rankings: Rankings, slot: int, members: Members) -> None:
    """Begin to rank the guesses of a set, whose savings have been stored in the slot.

    A block whose first guess has savings of 0 was skipped, and is counted here. A symmetry of the
    set need not be one of its subsets, so the ranking needs every guess.
    """
    ranking, savings = rankings.headers[slot], rankings.savings[slot]
    ranking.size, ranking.savings, ranking.copied = len(members), _beyond_any_savings(table), 0
    ranking.credit = len(members) * block_count(table)
    ranking.member_blocks = (len(members) + LANES - 1) // LANES
    for row in range(len(members)):
        ranking.members[row] = members[row]
        ranking.rows[members[row]] = row
    for rank in range(ranking.member_blocks * LANES):
        rankings.guesses[slot, rank] = table.winning_guess[members[min(rank, len(members) - 1)]]
    for block in range(block_count(table)):
        if savings[block * LANES] == 0:
            store(savings, block * LANES, count_savings(table_blocks(table, members), block))
    for guess in range(len(table.guesses), len(savings)):
        savings[guess] = 0
    for least in range(1, ranking.savings + 1):
        count = ranking.member_blocks * LANES
        for start in range(0, len(savings), LANES):
            count += bit_count(bits(load(savings, start) >= least))
        ranking.ends[least] = count


@kernel(inline=True)
def _beyond_any_savings(table: ScoreTable) -> int:
    return table.branching + 3


@kernel(inline=True)
def blocks_saving(table: ScoreTable, ranking: Ranking, savings: int) -> Any:
    """Return how many of the first blocks hold all the guesses that save at least so much."""
    return (ranking.ends[min(max(savings, 1), _beyond_any_savings(table))] + LANES - 1) // LANES


@kernel(inline=True)
def ranked_blocks(table: ScoreTable, rankings: Rankings, slot: int, members: Members) -> Blocks:
    """Return the scores of a subset of the ranked set. They are valid until the next call."""
    ranking = rankings.headers[slot]
    for at in range(len(members)):
        ranking.subset[at] = ranking.rows[members[at]]
    return Blocks(
        rankings.scores,
        ranking.subset[: len(members)],
        slot * rankings.scores.shape[1],
        ranking.size * LANES,
        LANES,
        table.reply_count,
    )


@kernel(inline=True)
def has_blocks(table: ScoreTable, rankings: Rankings, slot: int, wanted: int) -> bool:
    """Return whether the first blocks hold scores, after copying them if that can be afforded."""
    ranking = rankings.headers[slot]
    if wanted <= ranking.copied:
        return True
    cost = (wanted - ranking.copied) * ranking.size * _SWEEPS_PER_COPY
    if cost > ranking.credit or wanted * ranking.size * LANES > rankings.scores.shape[1]:
        return False
    ranking.credit -= cost
    _put_in_order(rankings, slot, wanted * LANES)
    if table.has_plain_pegs:
        _work_out_scores(table, rankings, slot, wanted)
    else:
        _copy_scores(table.scores, rankings, slot, wanted)
    return True


@kernel(inner=True)
def has_perfect_guess(rankings: Rankings, slot: int, rows: Members) -> bool:
    """Return whether a guess that wins one of these rows gives each of them a different reply.

    Most give some reply twice within a few rows, so this is quicker than a sweep of their blocks.
    """
    ranking, scores, lanes = rankings.headers[slot], rankings.scores[slot], np.uint64(LANES)
    for won in rows:
        column = won // lanes * np.uint64(ranking.size) * lanes + won % lanes
        trial = ranking.trial = ranking.trial + 1
        for row in rows:
            reply = scores[column + row * lanes]
            if ranking.last_met[reply] == trial:
                break
            ranking.last_met[reply] = trial
        else:
            return True
    return False


@kernel(inner=True)
def _put_in_order(rankings: Rankings, slot: int, wanted: int) -> None:
    """Rank at least so many guesses. If there are too few, the first fills the last block."""
    ranking = rankings.headers[slot]
    savings, guesses = rankings.savings[slot], rankings.guesses[slot]
    count = ranking.ends[ranking.savings]
    while count < wanted and ranking.savings > 1:
        ranking.savings -= 1
        for start in range(0, len(savings), LANES):
            lanes = bits(load(savings, start) == ranking.savings)
            while lanes:
                guesses[count] = start + lowest_bit(lanes)
                lanes &= lanes - np.uint64(1)
                count += 1
    for rank in range(count, wanted):
        guesses[rank] = guesses[0]


@kernel(inner=True)
def _copy_scores(scores: NDArray[np.uint8], rankings: Rankings, slot: int, wanted: int) -> None:
    ranking, guesses, copy = rankings.headers[slot], rankings.guesses[slot], rankings.scores[slot]
    for row in range(ranking.size):
        source = scores[ranking.members[row]]
        for block in range(ranking.copied, wanted):
            start, first = np.uint64((block * ranking.size + row) * LANES), np.uint64(block * LANES)
            for lane in range(np.uint64(LANES)):
                copy[start + lane] = source[np.uint32(guesses[first + lane])]
    ranking.copied = wanted


@kernel(inner=True)
def _work_out_scores(table: ScoreTable, rankings: Rankings, slot: int, wanted: int) -> None:
    ranking = rankings.headers[slot]
    planes = ranking.planes[:]
    for block in range(ranking.copied, wanted):
        spread(table.guesses, table.colors, rankings.guesses[slot, block * LANES :], planes)
        for row in range(ranking.size):
            replies = replies_to(
                table, planes, np.uint64(table.winning_guess[ranking.members[row]])
            )
            store(rankings.scores[slot], (block * ranking.size + row) * LANES, replies)
    ranking.copied = wanted
