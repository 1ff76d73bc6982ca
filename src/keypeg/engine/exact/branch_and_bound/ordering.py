"""Move ordering: the list of guesses to try on a set, and the order in which to try them.

The order changes how soon the total is found, but never the total.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.exact.branch_and_bound.frames import Frame, Workspace
from keypeg.engine.exact.limits import MAX_GUESSES, MAX_SECRETS
from keypeg.engine.exact.tables.replies import WIN
from keypeg.engine.exact.tables.score_table import ScoreTable
from keypeg.engine.kernels.jit import kernel

# An option is a guess to try, packed into one integer so that options sort by priority. From the
# top it holds the priority, 16 bits of the size bounds of the guess's parts, and the guess.
Options = NDArray[np.int64]
_BOUND_SHIFT = MAX_GUESSES.bit_length() - 1
_PRIORITY_SHIFT = _BOUND_SHIFT + 16

# In a smaller set only the most promising options are sorted. The rest are then nearly always
# refuted, which is quickest in the order of the score table.
_SMALLEST_FULLY_SORTED, _MOST_PROMISING = 300, 16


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
def estimate_total(sizes: NDArray[np.uint16], part_count: int, lane: int) -> int:
    estimate = 0
    for part in range(WIN + 1, part_count):
        estimate += _TYPICAL_TOTALS[sizes[part, lane]]
    return estimate


@kernel(inline=True)
def start_options(workspace: Workspace, frame: Frame) -> None:
    frame.option_count = workspace.beam_size = 0
    workspace.cutoff = _TYPICAL_TOTALS[frame.size] - 1


@kernel(inline=True)
def add_option(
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


@kernel(inline=True)
def end_options(workspace: Workspace, frame: Frame, options: Options) -> None:
    """Drop the options that later ones have pushed out of the beam."""
    listed, frame.option_count = frame.option_count, 0
    for at in range(listed):
        options[frame.option_count] = options[at]
        frame.option_count += options[at] >> _PRIORITY_SHIFT <= workspace.cutoff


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


@kernel(inner=True)
def sort_options(table: ScoreTable, workspace: Workspace, frame: Frame, options: Options) -> None:
    if frame.by_tie_rule:
        _rank_for_ties(table, frame, options)
    count = frame.option_count
    if frame.size < _SMALLEST_FULLY_SORTED and not frame.by_tie_rule:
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
