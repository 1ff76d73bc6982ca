"""The state of one thread's search: a workspace, and a frame for each set on the current path.

These are NumPy records rather than classes, because a kernel passes a record as one pointer.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import PEGS
from keypeg.core.symbols import COLORS
from keypeg.engine.exact.kernel.blocks import PLANES_SHAPE
from keypeg.engine.exact.kernel.rankings import Rankings, new_rankings
from keypeg.engine.exact.kernel.score_table import MOST_PLAIN_PEGS, ScoreTable
from keypeg.engine.exact.kernel.traits import MOST_DEMANDS
from keypeg.engine.jit.lanes import LANES, lazy_zeros
from keypeg.engine.limits import MAX_BEAM_WIDTH, MAX_GUESSES, MAX_SCORES, MAX_SECRETS, NO_LIMIT

Part: TypeAlias = Any
Frame: TypeAlias = Any
Workspace: TypeAlias = Any

MOST_PEGS, MOST_COLORS = PEGS[-1], COLORS[-1]
MOST_SYMMETRIES = 128
SUM_LEVELS = 5
MOST_IN_PLANES = 1024
# With fewer legal guesses than this in the average block that has any, gathering them is quicker.
FEWEST_LEFT_IN_PLACE = 8

# The stages of a frame. ENTERING looks the set up. LISTING lists the guesses to try. CHOOSING takes
# the next of them and bounds its parts, or leaves the frame. SEARCHING searches those parts.
ENTERING, LISTING, CHOOSING, SEARCHING = range(4)


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


_PART = _record(
    start=np.int64,
    size=np.int64,
    row_count=np.int64,
    lower=np.int64,
    key=(np.int64, 2),
    swept=np.int64,  # how many blocks of the frame's ranking have been swept
    savings=np.int64,  # the most that any guess swept so far saves
    exact=np.bool_,
    has_key=np.bool_,
    is_swept=np.bool_,  # whether `lower` is as high as a sweep can raise it
)
_FRAME = _record(
    stage=np.int64,
    size=np.int64,
    row_count=np.int64,  # the size, plus the decoys or demands that follow the secrets in `members`
    guesses_left=np.int64,
    key=(np.int64, 2),
    lower=np.int64,  # a proved lower bound on the set's total
    exact=np.bool_,  # whether `lower` is the total itself
    bound=np.int64,  # the cutoff: only a total below this is of interest
    best=np.int64,  # the guess whose total is `bound`, or -1
    by_tie_rule=np.bool_,  # the total is known; find the guess that the tie rule picks
    work_before=np.int64,
    slot=np.int64,  # the ranking of this set, or of the nearest set above it that has one
    option_count=np.int64,
    tried=np.int64,
    # The guess being tried. Parts of one or two secrets have known totals, so they count in `total`
    # but are not listed in `parts`.
    guess=np.int64,
    total=np.int64,  # the set's size plus the lower bounds of all the parts
    part_count=np.int64,
    part=np.int64,
    round=np.int64,
    parts=(_PART, MAX_SCORES),  # largest first
    size_bounds=(np.int32, MAX_SECRETS + 1),  # by size, a lower bound for any subset
    members=(np.uint16, MAX_SECRETS + MOST_DEMANDS),
    grouped=(np.uint16, MAX_SECRETS + MAX_SCORES * MOST_DEMANDS),  # the rows of the listed parts
    has_planes=np.bool_,  # whether `planes` holds the members
    planes=(np.uint8, (MOST_IN_PLANES // LANES, *PLANES_SHAPE)),
)
_WORKSPACE = _record(
    thread=np.int64,
    depth=np.int64,
    work=np.int64,
    # Scratch space for partitioning a set. An unlisted part is its size * 256 + its reply.
    unlisted_count=np.int64,
    unlisted=(np.int64, MAX_SCORES),
    replies=(np.uint8, MAX_SECRETS + LANES),
    # Scratch space for listing the guesses to try.
    part_count=np.int64,
    sizes=(np.uint16, (MAX_SCORES, LANES)),
    sums=(np.uint16, LANES),
    least_sums=(np.uint16, (SUM_LEVELS, LANES)),
    cutoff=np.int64,  # the highest estimate that is still of interest
    beam_size=np.int64,
    beam=(np.int64, MAX_BEAM_WIDTH),
    # A block that is not in the score table. `first_rows` counts up from 0.
    block=(np.uint8, (MAX_SECRETS, LANES)),
    first_rows=(np.uint16, MAX_SECRETS),
    # Scratch space for hard play. Guesses that are left in place wait in `legal`, and are counted
    # by the block. The others wait in `pending`.
    is_in_place=np.bool_,
    next_pending=np.int64,
    pending_count=np.int64,
    legal=(np.uint64, MAX_GUESSES // LANES),
    pending=(np.int32, FEWEST_LEFT_IN_PLACE * MAX_GUESSES // LANES),
    chosen_lanes=np.uint64,  # a bit for each of the chosen guesses that is to be looked at
    chosen=(np.int64, LANES),
    # Scratch space for anagrams. A bucket has a bit for each of the frame's members.
    codes=(np.int32, LANES),
    buckets=(np.uint64, (MOST_PLAIN_PEGS + 1, MOST_IN_PLANES // LANES)),
    bucket_sizes=(np.int64, MOST_PLAIN_PEGS + 1),
    # Scratch space for symmetries. `order` and `names` hold the current transformation: place `p`
    # of a code's image comes from place `order[p]`, and colour `c` becomes `names[c]`.
    color_counts=(np.int32, (MOST_PEGS, MOST_COLORS)),
    signatures=(np.uint32, MOST_COLORS),
    order=(np.uint8, MOST_PEGS),
    names=(np.uint8, MOST_COLORS),
    # For each colour, a bit mask of the colours that it can swap with.
    swappable=(np.int64, MOST_COLORS),
    symmetry_count=np.int64,
    symmetry_orders=(np.int64, MOST_SYMMETRIES),
    symmetry_names=(np.uint8, (MOST_SYMMETRIES, MOST_COLORS)),
)


class Stack(NamedTuple):
    # An array of one, because Numba takes twenty times as long to pass a bare record from Python.
    workspaces: NDArray[np.void]
    frames: NDArray[np.void]
    options: NDArray[np.int64]  # [depth, rank]
    rankings: Rankings

    @property
    def workspace(self) -> Workspace:
        return self.workspaces[0]


def new_stack(table: ScoreTable, thread: int) -> Stack:
    # Every guess that the search picks shrinks the set; only a forced opening may not.
    depth = min(len(table.secrets), NO_LIMIT) + 1
    workspaces = lazy_zeros((1,), _WORKSPACE)
    workspaces["thread"] = thread
    workspaces["first_rows"][0, : len(table.secrets)] = np.arange(len(table.secrets))
    options = np.empty((depth, len(table.guesses)), np.int64)
    return Stack(workspaces, lazy_zeros((depth,), _FRAME), options, new_rankings(table))
