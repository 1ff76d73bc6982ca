"""Going through the legal guesses of a set in hard play, a block at a time.

They follow from the set's rows (see `Members`). Where guesses must fit, they are the rows' own.
Under demands, they are those that hold every demanded trait. Scattered guesses are gathered into a
block. Where they lie close, the blocks of the score table serve, with the other lanes masked.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.exact.kernel.blocks import Blocks, block_count, savings_from_sizes
from keypeg.engine.exact.kernel.canonical import has_lower_image
from keypeg.engine.exact.kernel.frames import FEWEST_LEFT_IN_PLACE, Workspace
from keypeg.engine.exact.kernel.score_table import Members, ScoreTable
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import bit_count, bits, first_lanes, load, lowest_bit, splat, store


@kernel(inner=True)
def start_legal_guesses(
    table: ScoreTable,
    workspace: Workspace,
    rows: Members,
    size: Any,
    savings: NDArray[np.uint8],
    least: Any,
) -> None:
    """Prepare to go through the legal guesses of a set, whose first `size` rows are secrets.

    Under demands, a guess is left out if its `savings` are below `least`.
    """
    if not table.has_demands:
        start_own_guesses(table, workspace, rows)
        return
    legal, end = workspace.legal, block_count(table)
    for block in range(np.uint64(end)):
        legal[block] = bits(load(savings, block * LANES) >= least)
    legal[end - 1] &= first_lanes(len(table.guesses) - (end - 1) * LANES)
    for demand in rows[size:]:
        holders = table.holders[demand - len(table.secrets)]
        for block in range(np.uint64(end)):
            legal[block] &= holders[block]
    guesses = blocks = 0
    for block in range(np.uint64(end)):
        guesses += bit_count(legal[block])
        blocks += legal[block] != 0
    workspace.work += end * (8 + len(rows) - size) // 8
    workspace.is_in_place = guesses >= FEWEST_LEFT_IN_PLACE * blocks
    workspace.next_pending, workspace.pending_count = 0, end
    if not workspace.is_in_place:
        count = 0
        for block in range(end):
            lanes = legal[block]
            while lanes:
                workspace.pending[count] = block * LANES + lowest_bit(lanes)
                lanes &= lanes - np.uint64(1)
                count += 1
        workspace.pending_count = count


@kernel(inline=True)
def start_own_guesses(table: ScoreTable, workspace: Workspace, rows: Members) -> None:
    """Prepare to go through the guesses that have the codes of these rows."""
    workspace.is_in_place, workspace.next_pending, workspace.pending_count = False, 0, len(rows)
    for at in range(len(rows)):
        workspace.pending[at] = table.winning_guess[rows[at]]


@kernel(inner=True)
def choose_guesses(table: ScoreTable, workspace: Workspace) -> bool:
    """Put the next block's guesses in `workspace.chosen`, and return whether there are any.

    Guesses with a lower image are not gathered.
    """
    at, count, lanes = workspace.next_pending, 0, np.uint64(0)
    if workspace.is_in_place:
        while at < workspace.pending_count and not lanes:
            lanes = workspace.legal[at]
            at += 1
        for lane in range(LANES):
            workspace.chosen[lane] = (at - 1) * LANES + lane
    else:
        while at < workspace.pending_count and count < LANES:
            workspace.chosen[count] = workspace.pending[at]
            count += not has_lower_image(table, workspace, workspace.chosen[count])
            at += 1
        lanes = first_lanes(count)
    workspace.next_pending, workspace.chosen_lanes = at, lanes
    return bool(lanes)


@kernel(inline=True)
def note_savings(workspace: Workspace, savings: NDArray[np.uint8]) -> None:
    """Store what the chosen guesses save, once their parts have been counted."""
    store(workspace.replies, 0, savings_from_sizes(workspace.sizes, workspace.part_count))
    lanes = workspace.chosen_lanes
    while lanes:
        savings[workspace.chosen[lowest_bit(lanes)]] = workspace.replies[lowest_bit(lanes)]
        lanes &= lanes - np.uint64(1)


@kernel(inner=True)
def chosen_block(table: ScoreTable, workspace: Workspace, members: Members) -> Blocks:
    """The members' scores for the chosen guesses. Spare lanes of a copy repeat the first guess."""
    block, chosen = workspace.block[: len(members)], workspace.chosen
    if workspace.is_in_place:
        return Blocks(
            table.scores, members, chosen[0], LANES, table.scores.shape[1], table.reply_count
        )
    count = bit_count(workspace.chosen_lanes)
    for row in range(len(members)):
        scores = table.scores[members[row]]
        store(block, row * LANES, splat(scores[chosen[0]]))
        for lane in range(1, count):
            block[row, lane] = scores[chosen[lane]]
    workspace.work += len(members) * (count + 4)
    return Blocks(block, workspace.first_rows[: len(members)], 0, 0, LANES, table.reply_count)
