"""The size of every part that each guess makes of a set, for the search for most wins."""

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.exact.kernel.blocks import block_count, count_parts, table_blocks
from keypeg.engine.exact.kernel.score_table import Members, ScoreTable
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import load, store
from keypeg.engine.limits import MAX_SCORES


def part_sizes(table: ScoreTable, members: Members) -> NDArray[np.uint16]:
    """By reply and guess."""
    sizes = np.zeros((table.reply_count, table.scores.shape[1]), np.uint16)
    _fill_part_sizes(table, members, np.zeros((MAX_SCORES, LANES), np.uint16), sizes)
    return sizes[:, : len(table.guesses)]


@kernel(outermost=True)
def _fill_part_sizes(
    table: ScoreTable, members: Members, scratch: NDArray[np.uint16], sizes: NDArray[np.uint16]
) -> None:
    for block in range(block_count(table)):
        for part in range(count_parts(table_blocks(table, members), block, scratch)):
            store(sizes, part * sizes.shape[1] + block * LANES, load(scratch, part * LANES))
