"""Lower bounds that follow from the sizes of a guess's parts alone.

If k guesses can find at most `capacities[k]` secrets, the rest of a part needs one more. Adding up
these excesses for k = 0, 1, 2 and so on gives the size bound of the part. The sums stop at each
level too, because those shorter sums bound the set's subsets (see `raise_size_bounds`).
"""

from typing import Any

import numpy as np

from keypeg.engine.exact.branch_and_bound.frames import SUM_LEVELS, Frame, Workspace
from keypeg.engine.exact.tables.replies import WIN
from keypeg.engine.exact.tables.score_table import ScoreTable
from keypeg.engine.kernels.jit import kernel
from keypeg.engine.kernels.vectors import LANES, load, maximum, minimum, splat, store

FULL_WORD = 0xFFFF


@kernel(inline=True)
def clear_sums(workspace: Workspace) -> None:
    for level in range(SUM_LEVELS):
        store(workspace.least_sums, level * LANES, splat(np.uint16(FULL_WORD)))


@kernel(inline=True)
def sum_size_bounds(table: ScoreTable, workspace: Workspace, size: int) -> Any:
    """Sum the size bounds of the parts in `workspace.sizes`, for each of 64 guesses.

    A sum that overflows 16 bits only gets smaller, so it is still a true lower bound.
    """
    sums, level = splat(np.uint16(0)), 0
    while level < SUM_LEVELS or table.capacities[level] < size:
        capacity = table.capacities[level]
        for part in range(WIN + 1, workspace.part_count if capacity < size else 0):
            sums += maximum(load(workspace.sizes, part * LANES), capacity) - capacity
        if level < SUM_LEVELS:
            least = load(workspace.least_sums, level * LANES)
            store(workspace.least_sums, level * LANES, minimum(least, sums))
        level += 1
    sums = minimum(sums, FULL_WORD - 1)
    store(workspace.sums, 0, sums)
    return sums


@kernel(inline=True)
def raise_size_bounds(workspace: Workspace, frame: Frame) -> None:
    """Raise the bounds of the set and its subsets, once every guess has been summed.

    A sum up to `level` charges no secret more than `level + 2` guesses, the first one included. So
    leaving a secret out lowers the least sum by no more than that.
    """
    for level in range(1, SUM_LEVELS):
        least = FULL_WORD
        for lane in range(LANES):
            least = min(least, workspace.least_sums[level, lane])
        for left_out in range(frame.size):
            size, lower = frame.size - left_out, frame.size + least - (level + 2) * left_out
            frame.size_bounds[size] = max(frame.size_bounds[size], lower)
    frame.lower = max(frame.lower, frame.size_bounds[frame.size])
