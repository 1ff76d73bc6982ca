"""The parts that a guess leaves, and lower bounds on their totals that need no search.

A guess wins at most one secret, and the next guess wins at most one in each part. Every other
secret needs three guesses or more. So a set of n secrets has a total of at least 3n - s, where s is
the most that any guess saves (see `count_savings`). A *sweep* goes through the guesses to find s.

A guess is refuted as soon as its parts' bounds add up to enough. So the bounds are raised in
rounds, each of which may go four times as far down the ranking as the one before.

In hard play each part has legal guesses of its own, and a sweep goes through only those.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from keypeg.engine.exact.kernel.blocks import (
    Blocks,
    block_count,
    count_savings,
    counting_work,
    replies_to,
    table_blocks,
)
from keypeg.engine.exact.kernel.canonical import set_key
from keypeg.engine.exact.kernel.frames import Frame, Part, Workspace
from keypeg.engine.exact.kernel.legal_guesses import (
    choose_guesses,
    chosen_block,
    start_legal_guesses,
    start_own_guesses,
)
from keypeg.engine.exact.kernel.rankings import (
    MOST_SAVINGS,
    NO_RANKING,
    Ranking,
    Rankings,
    blocks_saving,
    has_blocks,
    has_perfect_guess,
    ranked_blocks,
    savings_slot,
)
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import Members, ScoreTable
from keypeg.engine.exact.kernel.transpositions import TranspositionTable, probe, record
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import bit_count, bits, first_lanes, load, lowest_bit, splat, store
from keypeg.engine.limits import INFINITE

_NO_REPLY = 0xFF
_EVERY_LANE = ~np.uint64(0)
_FIRST_BLOCKS = 4
# A key costs more than the sweeps of the first two rounds. The last round has no limit.
_LOOKUP_ROUND, _LAST_ROUND = 2, 4
# In hard play a part is swept all at once, which for a small part costs less than its key.
_SMALLEST_LOOKED_UP_FIRST = 24
# With more secrets per part than this, some guess nearly always makes the most parts possible, so
# a sweep would not improve on the size bound.
_MOST_PER_PART_TO_SWEEP = 4
# The effort recorded for a sweep, which is less than that of any search. A plain 1 would make
# Numba compile `record` again for that literal.
_SWEEP_EFFORT: Any = np.int64(1)


@kernel(inline=True)
def split(table: ScoreTable, workspace: Workspace, frame: Frame) -> None:
    """Count the parts that the frame's guess leaves, and add up their size bounds.

    Most guesses are refuted by their largest parts, so a part's members are gathered only when
    `_list_next_part` comes to it. Unsigned indexes spare Numba its check for negative ones.
    """
    replies, size, guess = workspace.replies, frame.size, np.uint64(frame.guess)
    if frame.has_planes:
        for start in range(0, size, LANES):
            store(replies, start, replies_to(table, frame.planes[start // LANES], guess))
    else:
        for at in range(_scored_rows(table, frame)):
            replies[at] = table.scores[frame.members[at], guess]
    store(replies, _scored_rows(table, frame), splat(np.uint8(_NO_REPLY)))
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
def _scored_rows(table: ScoreTable, frame: Frame) -> Any:
    """Decoys get replies as secrets do, and demands get none."""
    return frame.size if table.has_demands else frame.row_count


@kernel(inline=True)
def bound_parts(
    table: ScoreTable,
    transpositions: TranspositionTable,
    workspace: Workspace,
    rankings: Rankings,
    frame: Frame,
    sweep: Callable[..., None],
) -> None:
    """Raise the bounds of the current guess's parts, until it is refuted or they rise no more.

    `sweep` is `sweep_guesses`, or in hard play `sweep_legal_guesses`.
    """
    for round_ in range(_LAST_ROUND + 1):
        for at in range(frame.part_count + workspace.unlisted_count):
            if frame.total >= frame.bound:
                return
            if round_ == 0:
                _list_next_part(table, workspace, frame)
            part = frame.parts[at]
            if round_ == _LOOKUP_ROUND and not part.is_swept:
                _look_up(table, transpositions, workspace, frame, part)
            if part.is_swept or not is_worth_sweeping(table, part.size):
                continue
            sweep(table, workspace, rankings, frame, part, round_)
            if part.is_swept and part.has_key:
                key = part.key[0], part.key[1]
                record(transpositions, key, part.lower, part.exact, _SWEEP_EFFORT)


@kernel(inline=True)
def is_worth_sweeping(table: ScoreTable, size: int) -> bool:
    return size <= _MOST_PER_PART_TO_SWEEP * table.branching


@kernel(inline=True)
def _list_next_part(table: ScoreTable, workspace: Workspace, frame: Frame) -> None:
    """Add to `frame.parts` the largest part that is not there yet."""
    size, reply = _take_largest(workspace)
    part, before = frame.parts[frame.part_count], frame.parts[max(frame.part_count - 1, 0)]
    end = part.start = before.start + before.row_count if frame.part_count else 0
    part.size, part.lower = size, frame.size_bounds[size]
    part.swept = part.savings = 0
    part.exact = part.has_key = part.is_swept = False
    frame.part_count += 1
    for start in range(0, _scored_rows(table, frame), LANES):
        lanes = bits(load(workspace.replies, start) == reply)
        while lanes:
            frame.grouped[np.uint64(end)] = frame.members[np.uint64(start + lowest_bit(lanes))]
            lanes &= lanes - np.uint64(1)
            end += 1
    if table.has_demands:  # add the traits that the guess shares with the part's secrets
        block, lane = frame.guess // LANES, np.uint64(frame.guess % LANES)
        for trait in table.traits[frame.grouped[part.start]]:
            frame.grouped[end] = len(table.secrets) + trait
            end += np.int64(table.holders[trait, block] >> lane & np.uint64(1))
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
def _look_up(
    table: ScoreTable,
    transpositions: TranspositionTable,
    workspace: Workspace,
    frame: Frame,
    part: Part,
) -> None:
    """Only finished sweeps and searches are recorded, so a part that is found needs no sweep."""
    rows = frame.grouped[part.start : part.start + part.row_count]
    key = set_key(table, workspace, rows, frame.guesses_left - 1)
    known, part.exact = probe(transpositions, key)
    part.key[0], part.key[1] = key
    part.has_key, part.is_swept = True, known > 0
    raise_bound(frame, part, known)


@kernel(inline=True)
def sweep_guesses(
    table: ScoreTable,
    workspace: Workspace,
    rankings: Rankings,
    frame: Frame,
    part: Part,
    round_: int,
) -> None:
    """Sweep the ranking as far as this round allows, and in the last round the whole table."""
    members = frame.grouped[part.start : part.start + part.size]
    if frame.slot != NO_RANKING:
        _sweep_ranking(table, workspace, rankings, frame, part, members, round_)
    if round_ == _LAST_ROUND and not part.is_swept and frame.total < frame.bound:
        _sweep_table(table, workspace, rankings, frame, part, members)


@kernel(inline=True)
def _sweep_ranking(
    table: ScoreTable,
    workspace: Workspace,
    rankings: Rankings,
    frame: Frame,
    part: Part,
    members: Members,
    round_: int,
) -> None:
    """Raise the bound one at a time, by showing that no guess saves enough to reach it."""
    ranking = rankings.headers[frame.slot]
    allowed = ranking.member_blocks + (_FIRST_BLOCKS << 2 * round_)
    if _blocks_to_raise(table, ranking, part) > allowed and round_ < _LAST_ROUND:
        return
    blocks = ranked_blocks(table, rankings, frame.slot, members)
    while frame.total < frame.bound and not part.is_swept:
        end = _blocks_to_raise(table, ranking, part)
        is_allowed = end <= allowed or round_ == _LAST_ROUND
        if not (is_allowed and has_blocks(table, rankings, frame.slot, end)):
            return
        if part.lower < 2 * part.size:
            workspace.work += 20 + 4 * part.size
            if has_perfect_guess(rankings, frame.slot, blocks.rows):
                part.savings = part.size + 1
        else:
            first = max(part.swept, ranking.member_blocks)
            part.swept = _sweep(workspace, part, blocks, first, end, _EVERY_LANE)
        _conclude(frame, part, min(part.lower + 1, 3 * part.size - part.savings))


@kernel(inline=True)
def _blocks_to_raise(table: ScoreTable, ranking: Ranking, part: Part) -> Any:
    """Return how many blocks hold every guess that might reach the part's bound."""
    if part.lower < 2 * part.size:  # only a guess that can win does that
        return ranking.member_blocks
    return blocks_saving(table, ranking, 3 * part.size - part.lower)


@kernel(inner=True)
def _sweep_table(
    table: ScoreTable,
    workspace: Workspace,
    rankings: Rankings,
    frame: Frame,
    part: Part,
    members: Members,
) -> None:
    swept = _sweep(
        workspace, part, table_blocks(table, members), np.int64(0), block_count(table), _EVERY_LANE
    )
    _conclude(frame, part, 3 * part.size - part.savings)
    if frame.slot != NO_RANKING:
        rankings.headers[frame.slot].credit += swept * part.size


@kernel(inner=True)
def sweep_legal_guesses(
    table: ScoreTable,
    workspace: Workspace,
    rankings: Rankings,
    frame: Frame,
    part: Part,
    round_: int,
) -> None:
    """Demands leave many guesses, so the first sweep under them takes only those that can win.

    The second leaves out those that save too little on the whole set, and so on any part of it.
    """
    has_demands = table.has_demands
    unswept = 0  # no guess that is left out saves more
    is_dearer_than_key = round_ > 0 if has_demands else part.size >= _SMALLEST_LOOKED_UP_FIRST
    if is_dearer_than_key and round_ < _LOOKUP_ROUND:
        return
    rows = frame.grouped[part.start : part.start + part.row_count]
    members = rows[: part.size]
    if has_demands and round_ == 0:
        start_own_guesses(table, workspace, members)
        unswept = part.size
    else:
        if has_demands and workspace.depth < len(rankings.headers):
            unswept = _too_little_to_matter(frame, part)
        savings = rankings.savings[savings_slot(rankings, workspace.depth)]
        start_legal_guesses(table, workspace, rows, part.size, savings, unswept + 1)
    workspace.symmetry_count = 0
    while part.savings < 3 * part.size - part.lower and choose_guesses(table, workspace):
        blocks = chosen_block(table, workspace, members)
        _sweep(workspace, part, blocks, np.int64(0), np.int64(1), workspace.chosen_lanes)
    _conclude(frame, part, 3 * part.size - max(part.savings, unswept))
    # Demands make traps, in which most parts fail in this way.
    if has_demands and part.lower > part.size * (frame.guesses_left - 1):
        raise_bound(frame, part, INFINITE)
        part.is_swept = part.exact = True


@kernel(inline=True)
def _too_little_to_matter(frame: Frame, part: Part) -> Any:
    """Savings that have been matched, that leave the guess refuted, or that leave no time."""
    refuting = 3 * part.size - part.lower - (frame.bound - frame.total)
    too_slow = part.size - 1 if frame.guesses_left == 3 else 0
    return min(max(part.savings, refuting, too_slow), MOST_SAVINGS - 1)


@kernel(inline=True)
def _sweep(
    workspace: Workspace, part: Part, blocks: Blocks, first: Any, end: Any, lanes: Any
) -> Any:
    """Raise `part.savings` to the most in these blocks, but stop if it reaches the part's bound.

    Return the first block that was not swept.
    """
    block, most, enough = first, part.savings, 3 * part.size - part.lower
    while block < end and most < enough:
        savings = count_savings(blocks, block)
        while bits(savings > most) & lanes:
            most += 1
        block += 1
    part.savings = most
    workspace.work += 20 + (block - first) * counting_work(blocks) // 3
    return block


@kernel(inline=True)
def _conclude(frame: Frame, part: Part, lower: int) -> None:
    """Store the bound. The sweep is over if some guess saves so much that it can rise no more.

    A bound of 2n or less then comes from a guess that leaves only single secrets and at most one
    pair. Playing that guess reaches the bound, so the bound is exact if the pair has time.
    """
    raise_bound(frame, part, lower)
    part.is_swept = 3 * part.size - part.savings <= part.lower
    part.exact = part.is_swept and part.lower < 2 * part.size + (frame.guesses_left > 3)


@kernel(inline=True)
def raise_bound(frame: Frame, part: Part, lower: int) -> None:
    """Store a part's new lower bound if it is higher, and update the guess's total to match."""
    if lower > part.lower:
        frame.total += lower - part.lower
        part.lower = lower
