"""Judging at once the guesses that hold the same pegs in different orders.

Such *anagrams* have the same number of pegs in common with a secret, and differ only in how many of
those are misplaced. So they all sort a set into the same *buckets*, by the pegs in common, and none
does better than to split each bucket evenly among its replies. In a set of a few hundred, that
alone rules out most guesses. The score table is not read at all.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.exact.kernel.blocks import (
    Blocks,
    count_parts,
    exact_pegs,
    pegs_in_common,
    spread,
)
from keypeg.engine.exact.kernel.frames import Frame, Workspace
from keypeg.engine.exact.kernel.score_table import ScoreTable
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import (
    bit_count,
    bits,
    first_lanes,
    load,
    lowest_bit,
    minimum,
    splat,
    store,
)

AnagramBlock: TypeAlias = Any


@kernel(inline=True)
def spread_members(table: ScoreTable, workspace: Workspace, frame: Frame) -> None:
    """Fill the frame's planes with its members."""
    for first in range(0, frame.size, LANES):
        for lane in range(LANES):
            workspace.codes[lane] = frame.members[min(first + lane, frame.size - 1)]
        spread(table.secrets, table.colors, workspace.codes[:], frame.planes[first // LANES])
    frame.has_planes = True


@kernel(inline=True)
def fill_buckets(
    table: ScoreTable, workspace: Workspace, frame: Frame, anagrams: AnagramBlock
) -> None:
    """Sort the frame's members into the buckets of these anagrams."""
    bucket_count = table.guesses.shape[1] + 1
    workspace.bucket_sizes.fill(0)
    for word in range(_word_count(frame)):
        in_common = pegs_in_common(table, frame.planes[word], anagrams.guesses[0])
        in_use = first_lanes(frame.size - word * LANES)
        for common in range(bucket_count):
            members = workspace.buckets[common, word] = bits(in_common == common) & in_use
            workspace.bucket_sizes[common] += bit_count(members)
    workspace.work += 30 + frame.size // 4


@kernel(inline=True)
def _word_count(frame: Frame) -> Any:
    return (frame.size + LANES - 1) // LANES


@kernel(inline=True)
def evenest_size_bounds(table: ScoreTable, workspace: Workspace) -> int:
    """Sum the size bounds of the parts, if every bucket were split as evenly as can be.

    No anagram has a lower sum, because each further secret adds no less to a size bound.
    """
    pegs, total = table.guesses.shape[1], 0
    for common in range(pegs + 1):
        size, part_count = workspace.bucket_sizes[common], common + 1
        if common == pegs:  # one secret may be won, and one peg alone cannot be misplaced
            size, part_count = max(size - 1, 0), pegs - 1
        smaller = np.uint32(size) // np.uint32(part_count)
        larger_count = size - smaller * part_count
        total += (part_count - larger_count) * table.size_bounds[smaller]
        total += larger_count * table.size_bounds[smaller + np.uint32(larger_count > 0)]
    return total


@kernel(inline=True)
def count_anagram_parts(
    table: ScoreTable, workspace: Workspace, frame: Frame, anagrams: AnagramBlock
) -> None:
    """Do for the anagrams what `count_parts` does for a block.

    The bucket with every peg in common comes first, so that the first part is the secret won.
    """
    pegs, workspace.part_count = table.guesses.shape[1], 0
    for common in range(pegs, -1, -1):
        rows = workspace.first_rows[: _score_bucket(table, workspace, frame, anagrams, common)]
        if len(rows) or common == pegs:
            blocks = Blocks(workspace.block[:], rows, 0, 0, LANES, common + 1)
            sizes = workspace.sizes[workspace.part_count :]
            workspace.part_count += count_parts(blocks, np.int64(0), sizes)
    workspace.work += 200 + 3 * frame.size


@kernel(inline=True)
def most_savings(
    table: ScoreTable, workspace: Workspace, frame: Frame, anagrams: AnagramBlock
) -> Any:
    """Return for each anagram a number that its savings cannot exceed.

    Only the members with all their pegs in common, or all but one, are scored. They are few, and
    give the rare replies. Each other bucket is taken to give as many replies as it could.
    """
    pegs, one, savings = table.guesses.shape[1], splat(np.uint8(1)), splat(np.uint8(0))
    for common in range(pegs - 1):
        savings += min(workspace.bucket_sizes[common], common + 1)
    for common in range(pegs - 1, pegs + 1):
        seen = splat(np.uint8(0))
        for row in range(_score_bucket(table, workspace, frame, anagrams, common)):
            seen |= one << load(workspace.block, row * LANES)
        savings += bit_count(seen) + (seen & int(common == pegs))
        workspace.work += 30 + 3 * workspace.bucket_sizes[common]
    return minimum(savings, table.branching + 2)


@kernel(inline=True)
def _score_bucket(
    table: ScoreTable, workspace: Workspace, frame: Frame, anagrams: AnagramBlock, common: int
) -> int:
    """Fill a row of the workspace's block with each member's misplaced pegs. Return how many."""
    row = 0
    for word in range(_word_count(frame)):
        members = workspace.buckets[common, word]
        while members:
            member = frame.members[np.uint64(word * LANES + lowest_bit(members))]
            members &= members - np.uint64(1)
            exact = exact_pegs(table, anagrams.pegs[:], table.winning_guess[member])
            store(workspace.block, row * LANES, splat(np.uint8(common)) - exact)
            row += 1
    return row


@kernel(inline=True)
def store_savings(
    workspace: Workspace, anagrams: AnagramBlock, lanes: Any, savings: NDArray[np.uint8]
) -> None:
    """Put each anagram's savings in its guess's place."""
    store(workspace.replies, 0, lanes)
    for lane in range(np.uint64(anagrams.count)):
        savings[np.uint32(anagrams.guesses[lane])] = workspace.replies[lane]
