"""Scoring 64 codes at once from their pegs, which is quicker than fetching 64 scattered scores.

The codes are spread over *planes*, with one code in each lane. There is a plane for each place,
which holds the colours there, and then one for each colour, which holds its numbers of copies.
This serves only a table that `has_plain_pegs`.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.symbols import COLORS
from keypeg.engine.exact.tables.plain_pegs import MOST_PLAIN_PEGS
from keypeg.engine.exact.tables.score_table import ScoreTable
from keypeg.engine.kernels.jit import kernel
from keypeg.engine.kernels.vectors import LANES, count_where, load, minimum, splat, store

Planes: TypeAlias = NDArray[np.uint8]
PLANES_SHAPE = (MOST_PLAIN_PEGS + COLORS[-1], LANES)


@kernel(inner=True)
def spread(
    codes: NDArray[np.uint8], colors: int, chosen: NDArray[np.int32], planes: Planes
) -> None:
    """Fill the planes with the first 64 of the chosen codes."""
    pegs = codes.shape[1]
    for place in range(pegs):
        for lane in range(np.uint64(LANES)):
            planes[place, lane] = codes[np.uint32(chosen[lane]), place]
    for color in range(colors):
        copies = splat(np.uint8(0))
        for place in range(pegs):
            copies = count_where(copies, load(planes, place * LANES) == color)
        store(planes, (pegs + color) * LANES, copies)


@kernel(inline=True)
def exact_pegs(table: ScoreTable, planes: Planes, guess: Any) -> Any:
    """Count the places where the guess and each code agree. This reads only the places' planes."""
    exact = splat(np.uint8(0))
    for place in range(table.guesses.shape[1]):
        color = table.guesses[np.uint32(guess), place]
        exact = count_where(exact, load(planes, place * LANES) == color)
    return exact


@kernel(inline=True)
def pegs_in_common(table: ScoreTable, planes: Planes, guess: Any) -> Any:
    """Count the exact and the misplaced pegs together."""
    pegs, common = table.guesses.shape[1], splat(np.uint8(0))
    for place in range(pegs):
        copies = load(planes, (pegs + table.guesses[np.uint32(guess), place]) * LANES)
        common = count_where(common, copies > table.earlier_copies[np.uint32(guess), place])
    return common


@kernel(inline=True)
def replies_to(table: ScoreTable, planes: Planes, guess: Any) -> Any:
    """Score one guess against each code. Either may be thought of as the secret.

    Of the replies, only `WIN` is sure to have the number that it has in the score table.
    """
    common, last = pegs_in_common(table, planes, guess), table.reply_count - 1
    rank = (common * (common + 1) >> 1) + exact_pegs(table, planes, guess)
    # The score that ranks just below a win cannot happen, so the win takes its rank.
    return splat(np.uint8(last)) - minimum(rank, last)
