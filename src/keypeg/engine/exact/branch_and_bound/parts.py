"""The parts that a frame's current guess leaves."""

import numpy as np

from keypeg.engine.exact.branch_and_bound.frames import Frame, Part, Workspace
from keypeg.engine.exact.limits import INFINITE
from keypeg.engine.exact.tables.peg_scoring import replies_to
from keypeg.engine.exact.tables.replies import WIN
from keypeg.engine.exact.tables.score_table import ScoreTable
from keypeg.engine.kernels.jit import kernel
from keypeg.engine.kernels.vectors import (
    LANES,
    bit_count,
    bits,
    first_lanes,
    load,
    lowest_bit,
    splat,
    store,
)

_NO_REPLY = 0xFF


@kernel(inline=True)
def split(table: ScoreTable, workspace: Workspace, frame: Frame) -> None:
    """Count the parts that the frame's guess leaves, and add up their size bounds.

    Most guesses are refuted by their largest parts, so a part's members are gathered only when
    `list_next_part` comes to it. Unsigned indexes spare Numba its check for negative ones.
    """
    replies, size, guess = workspace.replies, frame.size, np.uint64(frame.guess)
    if frame.has_planes:
        for start in range(0, size, LANES):
            store(replies, start, replies_to(table, frame.planes[start // LANES], guess))
    else:
        for at in range(frame.row_count):
            replies[at] = table.scores[frame.members[at], guess]
    store(replies, frame.row_count, splat(np.uint8(_NO_REPLY)))
    whole_blocks = size // LANES * LANES
    last_lanes = first_lanes(size % LANES)
    total, unlisted, capacity = size, 0, table.capacities[frame.guesses_left - 1]
    for reply in range(WIN + 1, table.reply_count):
        count = bit_count(bits(load(replies, whole_blocks) == reply) & last_lanes)
        for start in range(0, whole_blocks, LANES):
            count += bit_count(bits(load(replies, start) == reply))
        total += INFINITE if count > capacity else frame.size_bounds[np.uint64(count)]
        workspace.unlisted[np.uint64(unlisted)] = count << 8 | reply
        unlisted += count > 2
    frame.total, frame.part_count, workspace.unlisted_count = total, 0, unlisted
    workspace.work += 60 + size


@kernel(inline=True)
def list_next_part(workspace: Workspace, frame: Frame) -> None:
    """Add to `frame.parts` the largest part that is not there yet."""
    size, reply = _take_largest(workspace)
    part, before = frame.parts[frame.part_count], frame.parts[max(frame.part_count - 1, 0)]
    end = part.start = before.start + before.row_count if frame.part_count else 0
    part.size, part.lower = size, frame.size_bounds[size]
    part.swept = part.savings = 0
    part.exact = part.has_key = part.is_swept = False
    frame.part_count += 1
    for start in range(0, frame.row_count, LANES):
        lanes = bits(load(workspace.replies, start) == reply)
        while lanes:
            frame.grouped[np.uint64(end)] = frame.members[np.uint64(start + lowest_bit(lanes))]
            lanes &= lanes - np.uint64(1)
            end += 1
    part.row_count = end - part.start
    workspace.work += 30 + size


@kernel(inline=True)
def _take_largest(workspace: Workspace) -> tuple[int, int]:
    """Remove the largest of the unlisted parts, and return its size and its reply."""
    unlisted, largest = workspace.unlisted, 0
    for at in range(workspace.unlisted_count):
        largest = max(largest, unlisted[at] << 8 | at)
    workspace.unlisted_count -= 1
    unlisted[largest & 0xFF] = unlisted[workspace.unlisted_count]
    return largest >> 16, largest >> 8 & 0xFF


@kernel(inline=True)
def raise_bound(frame: Frame, part: Part, lower: int) -> None:
    """Store a part's new lower bound if it is higher, and update the guess's total to match."""
    if lower > part.lower:
        frame.total += lower - part.lower
        part.lower = lower
