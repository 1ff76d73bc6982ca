"""Counting the parts that 64 guesses make of a set, all at once.

A *block* is 64 columns of scores, with a row for each member of the set. It lies either in the
score table, in a ranking, or in the workspace. There are two ways to count. Comparing every
member's reply with each possible reply suits a large set. Comparing the members' replies in pairs
suits a set that is small beside the number of replies, as most are under a mark for each place.

If the table `has_plain_pegs`, scores can also be worked out from the pegs, which is quicker than
fetching 64 scattered ones. The codes are then spread over *planes*, with one code in each lane. A
plane for each place holds the colours there, and one for each colour holds its numbers of copies.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.symbols import COLORS
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import MOST_PLAIN_PEGS, Members, ScoreTable
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import (
    bit_count,
    convert,
    count_where,
    load,
    minimum,
    prefetch,
    splat,
    store,
)
from keypeg.engine.limits import MAX_SCORES

# Each reply seen is marked by one bit of a byte, because AVX2 has no quick way to shift 16-bit
# lanes. The eighth bit collects the replies that belong to other passes.
_REPLIES_AT_ONCE = 7
_FULL_BYTE = 0xFF

Planes: TypeAlias = NDArray[np.uint8]
PLANES_SHAPE = (MOST_PLAIN_PEGS + COLORS[-1], LANES)


class Blocks(NamedTuple):
    """Where a set's scores lie. Offsets and steps count bytes from the start of `scores`."""

    scores: NDArray[np.uint8]
    rows: Members
    start: int
    block_step: int
    row_step: int
    reply_count: int


@kernel(inline=True)
def table_blocks(table: ScoreTable, members: Members) -> Blocks:
    return Blocks(table.scores, members, 0, LANES, table.scores.shape[1], table.reply_count)


@kernel(inline=True)
def block_count(table: ScoreTable) -> int:
    return (len(table.guesses) + LANES - 1) // LANES


@kernel(inner=True)
def count_savings(blocks: Blocks, block: int) -> Any:
    """For each of 64 guesses, count the guesses that it can save against three for every secret.

    One secret in each part may be found second, which saves one. A secret that the guess itself
    wins saves two.
    """
    start = blocks.start + block * blocks.block_step
    if 2 * len(blocks.rows) < blocks.reply_count:
        return _savings_in_pairs(blocks, start)
    return _savings_by_reply(blocks, start)


@kernel(inline=True)
def _savings_in_pairs(blocks: Blocks, start: int) -> Any:
    """Count the members whose reply no earlier one has. Four share each load of an earlier one.

    A member's flag is 1 until a difference is 0. Past the end, the last member repeats.
    """
    rows, last = blocks.rows, len(blocks.rows) - 1
    one, firsts = splat(np.uint8(1)), splat(np.uint8(0))
    least = one  # `WIN` is the lowest reply
    for at in range(0, len(rows), 4):
        a = _replies(blocks, start, rows[at])
        b = _replies(blocks, start, rows[min(at + 1, last)])
        c = _replies(blocks, start, rows[min(at + 2, last)])
        d = _replies(blocks, start, rows[min(at + 3, last)])
        new_a, new_b = one, minimum(one, a - b)
        new_c = minimum(one, minimum(a - c, b - c))
        new_d = minimum(minimum(one, a - d), minimum(b - d, c - d))
        for row in rows[:at]:
            other = _replies(blocks, start, row)
            new_a, new_b = minimum(new_a, a - other), minimum(new_b, b - other)
            new_c, new_d = minimum(new_c, c - other), minimum(new_d, d - other)
        firsts += new_a + new_b + new_c + new_d
        least = minimum(least, minimum(minimum(a, b), minimum(c, d)))
    return count_where(firsts, least == WIN)


@kernel(inline=True)
def _replies(blocks: Blocks, start: int, row: Any) -> Any:
    return load(blocks.scores, start + row * blocks.row_step)


@kernel(inline=True)
def _matches(blocks: Blocks, start: int, replies: Any, rows: Members) -> Any:
    """Count the rows that hold the same replies."""
    matches = splat(np.uint8(0))
    for row in rows:
        matches = count_where(matches, _replies(blocks, start, row) == replies)
    return matches


@kernel(inline=True)
def _savings_by_reply(blocks: Blocks, start: int) -> Any:
    one, savings = splat(np.uint8(1)), splat(np.uint8(0))
    for first in range(0, blocks.reply_count, _REPLIES_AT_ONCE):
        seen = splat(np.uint8(0))
        for row in blocks.rows:
            at = start + row * blocks.row_step
            scores = load(blocks.scores, at)
            prefetch(blocks.scores, at + blocks.block_step)
            # The replies of other passes all land on the top bit.
            seen |= one << minimum(scores - first, _REPLIES_AT_ONCE)
        savings += bit_count(seen & (1 << _REPLIES_AT_ONCE) - 1)
        if first == 0:
            savings += seen >> WIN & 1
    return savings


@kernel(inline=True)
def savings_from_sizes(sizes: NDArray[np.uint16], part_count: int) -> Any:
    """Return what `count_savings` would, from the result of `count_parts`."""
    savings = load(sizes, WIN * LANES)
    for part in range(part_count):
        savings += minimum(load(sizes, part * LANES), 1)
    return convert(savings, np.uint8)


@kernel(inner=True)
def count_parts(blocks: Blocks, block: Any, sizes: NDArray[np.uint16]) -> int:
    """Fill `sizes[part, lane]` with the part sizes of 64 guesses, and return the number of parts.

    Part `WIN` is the secret that the guess wins. The others come in any order, and may be empty.
    """
    start = blocks.start + block * blocks.block_step
    if len(blocks.rows) < blocks.reply_count - 1:
        _count_in_pairs(blocks, start, sizes)
        return len(blocks.rows) + 1
    _count_by_reply(blocks, start, sizes)
    return blocks.reply_count


@kernel(inline=True)
def _count_in_pairs(blocks: Blocks, start: int, sizes: NDArray[np.uint16]) -> None:
    """The first member of each part stands for it."""
    wins = splat(np.uint8(0))
    for at in range(len(blocks.rows)):
        replies = _replies(blocks, start, blocks.rows[at])
        wins = count_where(wins, replies == WIN)
        is_first = (_matches(blocks, start, replies, blocks.rows[:at]) == 0) & (replies != WIN)
        size = _matches(blocks, start, replies, blocks.rows[at:])
        size &= convert(is_first, np.uint8) * _FULL_BYTE
        store(sizes, (at + 1) * LANES, convert(size, np.uint16))
    store(sizes, WIN * LANES, convert(wins, np.uint16))


@kernel(inline=True)
def _count_by_reply(blocks: Blocks, start: int, sizes: NDArray[np.uint16]) -> None:
    """Each pass counts four replies in byte counters, which are flushed before they overflow."""
    for reply in range(0, blocks.reply_count, 4):
        for counted in range(0, len(blocks.rows), _FULL_BYTE):
            a = b = c = d = splat(np.uint8(0))
            for row in blocks.rows[counted : counted + _FULL_BYTE]:
                at = start + row * blocks.row_step
                scores = load(blocks.scores, at)
                # There are too many rows for the processor to foresee the next blocks by itself.
                prefetch(blocks.scores, at + 2 * blocks.block_step)
                a = count_where(a, scores == reply)
                b = count_where(b, scores == reply + 1)
                c = count_where(c, scores == reply + 2)
                d = count_where(d, scores == reply + 3)
            _flush(a, sizes, reply, counted)
            _flush(b, sizes, reply + 1, counted)
            _flush(c, sizes, reply + 2, counted)
            _flush(d, sizes, reply + 3, counted)


@kernel(inline=True)
def _flush(counts: Any, sizes: NDArray[np.uint16], reply: int, counted_before: int) -> None:
    wide = convert(counts, np.uint16)
    store(sizes, reply * LANES, wide + load(sizes, reply * LANES) if counted_before else wide)


@kernel(inline=True)
def counting_work(blocks: Blocks) -> int:
    """Return the work of one `count_parts`, which is about three times that of `count_savings`."""
    size = len(blocks.rows)
    return (size + 8) * min(blocks.reply_count, size + 8) // 3


def part_sizes(table: ScoreTable, members: Members) -> NDArray[np.uint16]:
    """The sizes of the parts that every guess makes of a set, by part and guess."""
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
