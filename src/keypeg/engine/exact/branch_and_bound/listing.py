"""Listing the guesses to try on a set.

A guess is left out only if it tells nothing, if the sizes of its parts show that it cannot get
below the frame's bound, or if a symmetry maps it to a lower guess. A table with `beam_widths` also
drops guesses that merely look poor, so its results are not proofs.
"""

from typing import Any

import numpy as np

from keypeg.engine.exact.branch_and_bound.anagrams import (
    count_anagram_parts,
    evenest_size_bounds,
    fill_buckets,
    most_savings,
    spread_members,
    store_savings,
)
from keypeg.engine.exact.branch_and_bound.frames import MOST_IN_PLANES, Frame, Workspace
from keypeg.engine.exact.branch_and_bound.hard_play import choose_guesses, gather_block
from keypeg.engine.exact.branch_and_bound.ordering import (
    Options,
    add_option,
    end_options,
    estimate_total,
    start_options,
)
from keypeg.engine.exact.branch_and_bound.size_bounds import (
    FULL_WORD,
    clear_sums,
    raise_size_bounds,
    sum_size_bounds,
)
from keypeg.engine.exact.branch_and_bound.symmetry import (
    find_symmetries,
    has_lower_image,
    have_lower_images,
)
from keypeg.engine.exact.tables.blocks import (
    Blocks,
    block_count,
    count_parts,
    count_savings,
    counting_work,
    savings_from_sizes,
    table_blocks,
)
from keypeg.engine.exact.tables.rankings import (
    NO_RANKING,
    Rankings,
    blocks_saving,
    has_blocks,
    has_room,
    ranked_blocks,
    start_ranking,
)
from keypeg.engine.exact.tables.score_table import ScoreTable
from keypeg.engine.kernels.jit import kernel
from keypeg.engine.kernels.vectors import LANES, bits, first_lanes, lowest_bit, store

# With fewer options than this, finding the set's symmetries costs more than trying them all.
_FEWEST_TO_FIND_SYMMETRIES = 8
# In a smaller set, counting a block's parts is quicker than showing that it can be skipped.
_SMALLEST_TO_SKIP_BLOCKS = 32
# In a set with fewer secrets than this for each reply, a ranking rules out more than anagrams do.
_FEWEST_PER_REPLY_FOR_ANAGRAMS = 4


@kernel(inline=True)
def list_options(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame, options: Options
) -> None:
    start_options(workspace, frame)
    clear_sums(workspace)
    workspace.symmetry_count, frame.has_planes = 0, False
    # A guess that saves less than this cannot get below the bound.
    savings = 3 * frame.size - frame.bound + 1
    if table.is_hard:
        _list_legal_guesses(table, workspace, frame, options)
    elif _suits_anagrams(table, frame):
        _list_by_anagrams(table, workspace, rankings, frame, options)
    elif _is_ranking_enough(table, rankings, frame, savings):
        _list_from_ranking(table, workspace, rankings, frame, options, savings)
    else:
        _list_from_table(table, workspace, rankings, frame, options)
    end_options(workspace, frame, options)


@kernel(inline=True)
def _is_ranking_enough(table: ScoreTable, rankings: Rankings, frame: Frame, savings: int) -> bool:
    if frame.slot == NO_RANKING or savings <= 1 or table.beam_widths[frame.size]:
        return False
    ranking = rankings.headers[frame.slot]
    if has_blocks(table, rankings, frame.slot, blocks_saving(table, ranking, savings)):
        return True
    # Counting the parts of a block costs about as much as two sweeps of it.
    ranking.credit += 2 * frame.size * block_count(table)
    return False


@kernel(inner=True)
def _list_from_ranking(
    table: ScoreTable,
    workspace: Workspace,
    rankings: Rankings,
    frame: Frame,
    options: Options,
    savings: int,
) -> None:
    """Look only at the guesses that save so much on the ranked set, of which this is a subset."""
    ranking, members = rankings.headers[frame.slot], frame.members[: frame.size]
    blocks = ranked_blocks(table, rankings, frame.slot, members)
    for block in range(ranking.member_blocks, blocks_saving(table, ranking, savings)):
        workspace.work += counting_work(blocks) // 3
        if not bits(count_savings(blocks, block) >= savings):
            continue
        in_use = ranking.ends[1] - block * LANES
        lanes = _promising_lanes(table, workspace, frame, blocks, block, in_use)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - np.uint64(1)
            if frame.option_count == _FEWEST_TO_FIND_SYMMETRIES and workspace.symmetry_count == 0:
                find_symmetries(table, workspace, members)
            guess = np.int64(rankings.guesses[frame.slot, block * LANES + lane])
            _consider(table, workspace, frame, options, guess, lane)


@kernel(inline=True)
def _suits_anagrams(table: ScoreTable, frame: Frame) -> bool:
    if not len(table.anagrams) or table.beam_widths[frame.size]:
        return False
    return bool(_FEWEST_PER_REPLY_FOR_ANAGRAMS * table.reply_count <= frame.size <= MOST_IN_PLANES)


@kernel(inner=True)
def _list_by_anagrams(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame, options: Options
) -> None:
    """Count parts only where the buckets may be even enough. This also raises the set's bound."""
    savings, least = rankings.savings[frame.slot + 1], FULL_WORD
    savings.fill(0)
    spread_members(table, workspace, frame)
    find_symmetries(table, workspace, frame.members[: frame.size])
    for anagrams in table.anagrams:
        fill_buckets(table, workspace, frame, anagrams)
        evenest = evenest_size_bounds(table, workspace)
        if frame.size + evenest >= frame.bound:
            least = min(least, evenest)
            continue
        count_anagram_parts(table, workspace, frame, anagrams)
        lanes = _lanes_below_bound(table, workspace, frame, anagrams.count)
        for lane in range(LANES):
            least = min(least, workspace.sums[lane])
        saved = savings_from_sizes(workspace.sizes, workspace.part_count)
        store_savings(workspace, anagrams, saved, savings)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - np.uint64(1)
            _consider(table, workspace, frame, options, np.int64(anagrams.guesses[lane]), lane)
    frame.lower = max(frame.lower, frame.size + least)
    if frame.option_count and has_room(rankings, frame.slot + 1, frame.size):
        _rank_by_anagrams(table, workspace, rankings, frame)


@kernel(inner=True)
def _rank_by_anagrams(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame
) -> None:
    """Give the set a ranking, in which a guess whose parts were not counted may rank too high."""
    frame.slot += 1
    savings, most = rankings.savings[frame.slot], 0
    for anagrams in table.anagrams:
        if savings[anagrams.guesses[0]] == 0:
            fill_buckets(table, workspace, frame, anagrams)
            saved = most_savings(table, workspace, frame, anagrams)
            store_savings(workspace, anagrams, saved, savings)
    for guess in range(np.uint64(len(savings))):
        most = max(most, savings[guess])
    for size in range(frame.size + 1):
        frame.size_bounds[size] = max(frame.size_bounds[size], 3 * size - most)
    start_ranking(table, rankings, frame.slot, frame.members[: frame.size])


@kernel(inner=True)
def _list_from_table(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame, options: Options
) -> None:
    """Look at every guess. This also gives the set a ranking, and raises its size bounds."""
    members, savings = frame.members[: frame.size], rankings.savings[frame.slot + 1]
    blocks = table_blocks(table, members)
    find_symmetries(table, workspace, members)
    for block in range(block_count(table)):
        first = block * LANES
        if frame.size >= _SMALLEST_TO_SKIP_BLOCKS and have_lower_images(table, workspace, first):
            savings[first] = 0
            continue
        lanes = _promising_lanes(table, workspace, frame, blocks, block, len(table.guesses) - first)
        store(savings, first, savings_from_sizes(workspace.sizes, workspace.part_count))
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - np.uint64(1)
            _consider(table, workspace, frame, options, first + lane, lane)
    raise_size_bounds(workspace, frame)
    if frame.option_count and has_room(rankings, frame.slot + 1, frame.size):
        frame.slot += 1
        start_ranking(table, rankings, frame.slot, members)


@kernel(inner=True)
def _list_legal_guesses(
    table: ScoreTable, workspace: Workspace, frame: Frame, options: Options
) -> None:
    """Look at every guess of hard play. This also raises the set's size bounds."""
    members, at = frame.members[: frame.size], np.int64(0)
    if frame.size >= _FEWEST_TO_FIND_SYMMETRIES:
        find_symmetries(table, workspace, members)
    while at < frame.row_count:
        at = choose_guesses(table, workspace, frame.members[: frame.row_count], at)
        if workspace.chosen_count == 0:
            break
        blocks = gather_block(table, workspace, members)
        lanes = _promising_lanes(
            table, workspace, frame, blocks, np.int64(0), workspace.chosen_count
        )
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - np.uint64(1)
            _consider(table, workspace, frame, options, workspace.chosen[lane], lane)
    raise_size_bounds(workspace, frame)


@kernel(inner=True)
def _promising_lanes(
    table: ScoreTable, workspace: Workspace, frame: Frame, blocks: Blocks, block: Any, in_use: int
) -> Any:
    """Count a block's parts. Return a bit for each lane in use that may get below the bound."""
    workspace.part_count = count_parts(blocks, block, workspace.sizes)
    workspace.work += counting_work(blocks)
    return _lanes_below_bound(table, workspace, frame, in_use)


@kernel(inline=True)
def _lanes_below_bound(table: ScoreTable, workspace: Workspace, frame: Frame, in_use: int) -> Any:
    limit = FULL_WORD if table.beam_widths[frame.size] else frame.bound - frame.size
    sums = sum_size_bounds(table, workspace, frame.size)
    return bits(sums < min(limit, FULL_WORD)) & first_lanes(in_use)


@kernel(inline=True)
def _consider(
    table: ScoreTable, workspace: Workspace, frame: Frame, options: Options, guess: Any, lane: int
) -> None:
    workspace.work += 30
    estimate = estimate_total(workspace.sizes, workspace.part_count, lane)
    if estimate <= workspace.cutoff and not has_lower_image(table, workspace, guess):
        add_option(table, workspace, frame, options, guess, estimate, workspace.sums[lane])
