"""Move ordering: the guesses to try on a set, and the order in which to try them.

A guess is left out only if it tells nothing, if the sizes of its parts show that it cannot get
below the frame's bound, or if a symmetry maps it to a lower guess. A table with `beam_widths` also
drops guesses that merely look poor, so its results are not proofs. The order changes how soon the
total is found, but never the total.

If k guesses can find at most `capacities[k]` secrets, the rest of a part needs one more. Adding up
these excesses for k = 0, 1, 2 and so on gives the *size bound* of the part. The sums are kept at
each level too, because those shorter sums bound the set's subsets (see `_raise_size_bounds`).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.exact.kernel.anagrams import (
    count_anagram_parts,
    evenest_size_bounds,
    fill_buckets,
    most_savings,
    spread_members,
    store_savings,
)
from keypeg.engine.exact.kernel.blocks import (
    Blocks,
    block_count,
    count_parts,
    count_savings,
    counting_work,
    savings_from_sizes,
    table_blocks,
)
from keypeg.engine.exact.kernel.canonical import find_symmetries, has_lower_image, have_lower_images
from keypeg.engine.exact.kernel.frames import MOST_IN_PLANES, SUM_LEVELS, Frame, Workspace
from keypeg.engine.exact.kernel.legal_guesses import (
    choose_guesses,
    chosen_block,
    note_savings,
    start_legal_guesses,
)
from keypeg.engine.exact.kernel.rankings import (
    MOST_SAVINGS,
    NO_RANKING,
    Rankings,
    blocks_saving,
    has_blocks,
    has_room,
    ranked_blocks,
    savings_slot,
    start_ranking,
)
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import ScoreTable
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import (
    bits,
    first_lanes,
    load,
    lowest_bit,
    maximum,
    minimum,
    splat,
    store,
)
from keypeg.engine.limits import MAX_GUESSES, MAX_SECRETS

# An option is a guess to try, packed into one integer so that options sort by priority. From the
# top it holds the priority, 16 bits of the size bounds of the guess's parts, and the guess.
Options = NDArray[np.int64]
_BOUND_SHIFT = MAX_GUESSES.bit_length() - 1
_PRIORITY_SHIFT = _BOUND_SHIFT + 16
_FULL_WORD = 0xFFFF

# In a smaller set only the most promising options are sorted. The rest are then nearly always
# refuted, which is quickest in the order of the score table.
_SMALLEST_FULLY_SORTED, _MOST_PROMISING = 300, 16
# With fewer options than this, finding the set's symmetries costs more than trying them all.
_FEWEST_TO_FIND_SYMMETRIES = 8
# In a smaller set, counting a block's parts is quicker than showing that it can be skipped.
_SMALLEST_TO_SKIP_BLOCKS = 32
# In a set with fewer secrets than this for each reply, a ranking rules out more than anagrams do.
_FEWEST_PER_REPLY_FOR_ANAGRAMS = 4


def _typical_totals() -> NDArray[np.int32]:
    """Estimate the total of a set of each size, in 256ths of a guess.

    The curve is such that splitting a set always lowers the sum. So a guess that tells nothing has
    the highest estimate, and can be recognised by it.
    """
    sizes = np.arange(MAX_SECRETS + 1)
    totals = np.maximum(sizes * (1 + 0.47 * np.log(np.maximum(sizes, 1))), 2.15 * sizes - 1.3)
    return np.array(np.rint(256 * totals), np.int32)


_TYPICAL_TOTALS = _typical_totals()


@kernel(inline=True)
def guess_of(option: int) -> int:
    return option & MAX_GUESSES - 1


@kernel(inline=True)
def parts_bound_of(option: int) -> int:
    return (option & (1 << _PRIORITY_SHIFT) - 1) >> _BOUND_SHIFT


@kernel(inline=True)
def start_options(workspace: Workspace, frame: Frame) -> None:
    """Prepare for one of the three ways to list a set's options, which follow."""
    frame.option_count = workspace.beam_size = workspace.symmetry_count = 0
    frame.has_planes, workspace.cutoff = False, _TYPICAL_TOTALS[frame.size] - 1
    for level in range(SUM_LEVELS):
        store(workspace.least_sums, level * LANES, splat(np.uint16(_FULL_WORD)))


@kernel(inline=True)
def list_guesses(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame, options: Options
) -> None:
    """List the options from the ranking of a set above if that is enough, or else from all."""
    # A guess that saves less than this cannot get below the bound.
    savings = 3 * frame.size - frame.bound + 1
    if _is_ranking_enough(table, rankings, frame, savings):
        _list_from_ranking(table, workspace, rankings, frame, options, savings)
    else:
        _list_from_table(table, workspace, rankings, frame, options)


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
    _raise_size_bounds(workspace, frame)
    if frame.option_count and has_room(rankings, frame.slot + 1, frame.size):
        frame.slot += 1
        start_ranking(table, rankings, frame.slot, members)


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
def list_with_anagrams(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame, options: Options
) -> None:
    """Do as `list_guesses` does, but go by the anagrams in a set whose size suits them."""
    fewest = _FEWEST_PER_REPLY_FOR_ANAGRAMS * table.reply_count
    if fewest <= frame.size <= MOST_IN_PLANES and not table.beam_widths[frame.size]:
        _list_by_anagrams(table, workspace, rankings, frame, options)
    else:
        list_guesses(table, workspace, rankings, frame, options)


@kernel(inner=True)
def _list_by_anagrams(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame, options: Options
) -> None:
    """Count parts only where the buckets may be even enough. This also raises the set's bound."""
    savings, least = rankings.savings[frame.slot + 1], _FULL_WORD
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
def list_legal_guesses(
    table: ScoreTable, workspace: Workspace, rankings: Rankings, frame: Frame, options: Options
) -> None:
    """Look at every guess of hard play. This also raises the set's size bounds."""
    members, rows = frame.members[: frame.size], frame.members[: frame.row_count]
    if frame.size >= _FEWEST_TO_FIND_SYMMETRIES:
        find_symmetries(table, workspace, rows)
    savings = rankings.savings[savings_slot(rankings, workspace.depth)]
    if table.has_demands:
        savings.fill(MOST_SAVINGS)  # a symmetry may leave a guess uncounted
    start_legal_guesses(table, workspace, rows, frame.size, savings, np.int64(0))
    while choose_guesses(table, workspace):
        blocks = chosen_block(table, workspace, members)
        lanes = _promising_lanes(table, workspace, frame, blocks, np.int64(0), np.int64(LANES))
        lanes &= workspace.chosen_lanes
        if table.has_demands:
            note_savings(workspace, savings)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - np.uint64(1)
            _consider(table, workspace, frame, options, workspace.chosen[lane], lane)
    _raise_size_bounds(workspace, frame)


@kernel(inner=True)
def _promising_lanes(
    table: ScoreTable, workspace: Workspace, frame: Frame, blocks: Blocks, block: Any, in_use: Any
) -> Any:
    """Count a block's parts. Return a bit for each lane in use that may get below the bound."""
    workspace.part_count = count_parts(blocks, block, workspace.sizes)
    workspace.work += counting_work(blocks)
    return _lanes_below_bound(table, workspace, frame, in_use)


@kernel(inline=True)
def _lanes_below_bound(table: ScoreTable, workspace: Workspace, frame: Frame, in_use: int) -> Any:
    limit = _FULL_WORD if table.beam_widths[frame.size] else frame.bound - frame.size
    sums = _sum_size_bounds(table, workspace, frame.size)
    return bits(sums < min(limit, _FULL_WORD)) & first_lanes(in_use)


@kernel(inline=True)
def _sum_size_bounds(table: ScoreTable, workspace: Workspace, size: int) -> Any:
    """Sum the size bounds of the parts in `workspace.sizes`, for each of 64 guesses.

    A sum that overflows 16 bits only gets smaller, so it is still a true lower bound.
    """
    sums, level = splat(np.uint16(0)), 0
    while level < SUM_LEVELS or table.capacities[level] < size:
        capacity = table.capacities[level]
        if capacity < size:
            for part in range(WIN + 1, workspace.part_count):
                sums += maximum(load(workspace.sizes, part * LANES), capacity) - capacity
        if level < SUM_LEVELS:
            least = load(workspace.least_sums, level * LANES)
            store(workspace.least_sums, level * LANES, minimum(least, sums))
        level += 1
    sums = minimum(sums, _FULL_WORD - 1)
    store(workspace.sums, 0, sums)
    return sums


@kernel(inline=True)
def _raise_size_bounds(workspace: Workspace, frame: Frame) -> None:
    """Raise the bounds of the set and its subsets, once every guess has been summed.

    A sum up to `level` charges no secret more than `level + 2` guesses, the first one included. So
    leaving a secret out lowers the least sum by no more than that.
    """
    for level in range(1, SUM_LEVELS):
        least = _FULL_WORD
        for lane in range(LANES):
            least = min(least, workspace.least_sums[level, lane])
        for left_out in range(frame.size):
            size, lower = frame.size - left_out, frame.size + least - (level + 2) * left_out
            frame.size_bounds[size] = max(frame.size_bounds[size], lower)
    frame.lower = max(frame.lower, frame.size_bounds[frame.size])


@kernel(inline=True)
def _consider(
    table: ScoreTable, workspace: Workspace, frame: Frame, options: Options, guess: Any, lane: int
) -> None:
    """Make the guess an option, unless its estimate is too high or it has a lower image."""
    workspace.work += 30
    estimate = _estimate_total(workspace.sizes, workspace.part_count, lane)
    if estimate <= workspace.cutoff and not has_lower_image(table, workspace, guess):
        _add_option(table, workspace, frame, options, guess, estimate, workspace.sums[lane])


@kernel(inline=True)
def _estimate_total(sizes: NDArray[np.uint16], part_count: int, lane: int) -> int:
    estimate = 0
    for part in range(WIN + 1, part_count):
        estimate += _TYPICAL_TOTALS[sizes[part, lane]]
    return estimate


@kernel(inline=True)
def _add_option(
    table: ScoreTable,
    workspace: Workspace,
    frame: Frame,
    options: Options,
    guess: int,
    estimate: int,
    parts_bound: Any,
) -> None:
    options[frame.option_count] = (
        estimate << _PRIORITY_SHIFT | np.int64(parts_bound) << _BOUND_SHIFT | guess
    )
    frame.option_count += 1
    if table.beam_widths[frame.size]:
        _update_beam(workspace, table.beam_widths[frame.size], estimate)


@kernel(inner=True)
def _update_beam(workspace: Workspace, width: int, estimate: int) -> None:
    """Keep the `width` lowest distinct estimates, and lower the cutoff for further guesses.

    Guesses with equal estimates are kept or dropped together. Otherwise two sets with the same
    canonical form, which share a key, could get different totals.
    """
    beam = workspace.beam
    for rank in range(workspace.beam_size):
        if estimate == beam[rank]:
            return
        if estimate < beam[rank]:
            beam[rank], estimate = estimate, beam[rank]
    if workspace.beam_size < width:
        beam[workspace.beam_size] = estimate
        workspace.beam_size += 1
    if workspace.beam_size == width:
        workspace.cutoff = beam[width - 1]


@kernel(inline=True)
def _drop_options_outside_beam(workspace: Workspace, frame: Frame, options: Options) -> None:
    listed, frame.option_count = frame.option_count, 0
    for at in range(listed):
        options[frame.option_count] = options[at]
        frame.option_count += options[at] >> _PRIORITY_SHIFT <= workspace.cutoff


@kernel(inner=True)
def sort_options(table: ScoreTable, workspace: Workspace, frame: Frame, options: Options) -> None:
    """Put the options in the order in which they are to be tried."""
    _drop_options_outside_beam(workspace, frame, options)
    if frame.by_tie_rule:
        _rank_for_ties(table, frame, options)
    count = frame.option_count
    # Under demands the most promising guesses often lead into a trap, and leave no bound to beat.
    if frame.size < _SMALLEST_FULLY_SORTED and not (frame.by_tie_rule or table.has_demands):
        _bring_forward(options, count)
        return
    # Shell's sort needs no memory, and is far quicker to compile than Numba's own.
    gap = count
    while gap > 1:
        gap = gap * 3 // 8 | 1
        for end in range(gap, count):
            _insert(options, options[end], end, gap)
        workspace.work += 8 * count


@kernel(inline=True)
def _rank_for_ties(table: ScoreTable, frame: Frame, options: Options) -> None:
    """Set the priorities by the tie rule: a guess that can win comes first, then the lowest."""
    for at in range(frame.option_count):
        guess, member = guess_of(options[at]), 0
        while member < frame.size and table.winning_guess[frame.members[member]] != guess:
            member += 1
        options[at] = (member == frame.size) << _PRIORITY_SHIFT | guess


@kernel(inline=True)
def _bring_forward(options: Options, count: int) -> None:
    """Sort the most promising options to the front, and leave the rest in any order."""
    for end in range(1, count):
        option, last = options[end], min(end, _MOST_PROMISING) - 1
        if option < options[last]:
            options[end] = options[last]
            _insert(options, option, last, np.int64(1))


@kernel(inline=True)
def _insert(options: Options, option: int, free: int, gap: Any) -> None:
    """Put an option in order among those before the free place, looking at every `gap`-th one."""
    while free >= gap and options[free - gap] > option:
        options[free] = options[free - gap]
        free -= gap
    options[free] = option
