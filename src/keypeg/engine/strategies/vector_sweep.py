"""The heuristics' fast path: the cheapest guesses against a set, found 64 guesses at a time.

The guesses are laid out in *groups* that hold the same colours in different orders. A candidate has
the same number of pegs in common (exact plus misplaced) with every guess of a group. So that number
is worked out once for the group, and only the exact pegs for each guess.

*Bucket* k holds the candidates with k pegs in common. A guess can split it only by exact pegs, into
at most k + 1 parts. So the sizes of the buckets alone bound the cost of every guess in the group.

There are three filters, each slower than the last. None drops a guess that could be among the best:

1. A whole group is dropped if its lower bound is too high.
2. A block of 64 guesses splits one bucket after another, until all cost too much.
3. What survives is scored one candidate at a time, for its exact cost.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.engine.codes import NO_COLOR, Codes, scored_guesses
from keypeg.engine.control import Control
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.threads import run_one, stop_array
from keypeg.engine.jit.vectors import (
    bit_count,
    bits,
    convert,
    count_where,
    is_set,
    load,
    lowest_bit,
    maximum,
    minimum,
    reinterpret,
    splat,
    store,
)
from keypeg.engine.strategies.part_costs import (
    BY_COUNT,
    BY_ENTROPY,
    BY_LARGEST,
    BY_SQUARES,
    LOG_SCALE,
    CostRule,
)

_MAX_BOUNDED_SIZE = 4095
_PLACES_AT_ONCE = 6
_BYTE_MAX = 255

# The leaders are the best guesses so far, each stored as its cost and its rank. The rank breaks
# ties: it is the guess's number, plus NOT_CANDIDATE if the guess is not a candidate.
COST, RANK = 0, 1
NOT_CANDIDATE = 1 << 32
_INFINITE_COST = 1 << 62


class Costs(NamedTuple):
    kind: int  # the rule's `kernel`
    unit: float  # what an exact cost of 1 is in an estimate
    by_size: NDArray[np.int64]
    lower_bounds: NDArray[np.int64]  # [k, n]: the least that n codes can cost in up to k + 1 parts


def make_costs(rule: CostRule, pegs: int, most_candidates: int) -> Costs:
    assert rule.kernel is not None
    by_size = rule.by_size(np.arange(most_candidates + 2))
    unit = 1 / LOG_SCALE if rule.kernel == BY_ENTROPY else 1.0
    return Costs(rule.kernel, unit, by_size, _even_splits(rule.kernel, by_size, pegs))


def _even_splits(kind: int, by_size: NDArray[np.int64], pegs: int) -> NDArray[np.int64]:
    """Every cost is convex in the size, so the most even split is the cheapest."""
    # Bucket k has up to k + 1 parts, but the last has one fewer: if every peg is in common, it is
    # impossible for exactly one to be misplaced.
    parts = np.minimum(np.arange(1, pegs + 2), pegs)[:, None]
    size, larger = np.divmod(np.arange(min(len(by_size) - 1, _MAX_BOUNDED_SIZE + 1)), parts)
    if kind == BY_LARGEST:
        return np.asarray(by_size[size + (larger > 0)])
    return np.asarray(larger * by_size[size + 1] + (parts - larger) * by_size[size])


class Groups(NamedTuple):
    """A guess's number is its row in `codes`. Groups are in the order of their lowest guesses."""

    codes: Codes  # lowest first
    scored: Codes  # the same, blanked where the rules say so
    copies: NDArray[np.uint8]  # by group and colour
    colors: NDArray[np.int64]  # by group, one bit a colour
    starts: NDArray[np.int64]  # group g has the blocks from starts[g] up to starts[g + 1]
    blocks: NDArray[np.uint8]  # by block, place and lane: 64 guesses of one group, lowest first
    numbers: NDArray[np.int32]  # by block and lane; -1 in a lane that is left over


def group_guesses(rules: Rules, guesses: Codes) -> Groups:
    """The guesses must be in order, lowest first."""
    codes = np.array(guesses, order="C")
    scored = scored_guesses(rules, codes)
    # Four bits a colour hold its copies. NumPy shifts the bit for NO_COLOR out of the word.
    tallies = np.uint64(1) << np.arange(0, 4 * NO_COLOR + 1, 4, dtype=np.uint64)
    keys = np.zeros(len(codes), np.uint64)
    for place in scored.T:
        keys += tallies[place]
    by_key = np.argsort(keys, kind="stable")
    firsts = run_starts(keys[by_key])
    sizes = np.diff(firsts, append=len(codes))

    order = np.argsort(by_key[firsts])
    starts = np.concatenate(([0], np.cumsum(-(-sizes[order] // LANES))))
    first_slots = starts[np.argsort(order)] * LANES
    numbers = np.full(starts[-1] * LANES, -1, np.int32)
    numbers[np.arange(len(codes)) + np.repeat(first_slots - firsts, sizes)] = by_key

    lanes = padded(scored, NO_COLOR).take(numbers, axis=0)
    lanes[numbers < 0] = NO_COLOR
    blocks = np.ascontiguousarray(lanes.reshape(-1, LANES, lanes.shape[1]).transpose(0, 2, 1))
    lowest = scored[by_key[firsts[order]]]
    copies = (lowest[:, :, None] == np.arange(rules.colors)).sum(axis=1, dtype=np.uint8)
    colors = (copies > 0) @ (1 << np.arange(rules.colors))
    return Groups(codes, scored, copies, colors, starts, blocks, numbers.reshape(-1, LANES))


def padded(codes: Codes, filler: int = 0) -> Codes:
    """The codes with 6 or 12 places, so that one compiled loop serves every number of pegs."""
    pegs = codes.shape[1]
    wide = np.full((len(codes), pegs + -pegs % _PLACES_AT_ONCE), filler, np.uint8)
    wide[:, :pegs] = codes
    return wide


def run_starts(values: NDArray[np.integer]) -> NDArray[np.int64]:
    """Where each run of equal values begins."""
    is_new = np.ones(len(values), bool)
    is_new[1:] = values[1:] != values[:-1]
    return np.flatnonzero(is_new)


class Scratch(NamedTuple):
    """One thread's working memory."""

    copies: NDArray[np.uint8]  # by colour and candidate
    common: NDArray[np.uint8]  # by candidate
    members: NDArray[np.uint32]  # the candidates, bucket after bucket
    sizes: NDArray[np.int64]  # by bucket
    ends: NDArray[np.int64]  # by bucket: where it ends in `members`
    lower_bounds: NDArray[np.int64]  # by bucket
    order: NDArray[np.int64]  # the buckets that a guess can split, in the order to try them
    parts: NDArray[np.int64]  # by packed score
    estimates: NDArray[np.float32]  # by lane


def make_scratch(rules: Rules, most_candidates: int) -> Scratch:
    room = most_candidates + LANES
    buckets = rules.pegs + 1
    return Scratch(
        copies=np.zeros((rules.colors, room), np.uint8),
        common=np.zeros(room, np.uint8),
        members=np.zeros(room, np.uint32),
        sizes=np.zeros(buckets, np.int64),
        ends=np.zeros(buckets, np.int64),
        lower_bounds=np.zeros(buckets, np.int64),
        order=np.zeros(buckets, np.int64),
        parts=np.zeros(buckets**2, np.int64),
        estimates=np.zeros(LANES, np.float32),
    )


def rank_by_kernel(
    rules: Rules, candidates: Codes, guesses: Codes, cost: CostRule, count: int, control: Control
) -> Codes:
    """The `count` cheapest of the guesses, which must be distinct and lowest first."""
    groups = group_guesses(rules, guesses)
    leaders = np.zeros((min(count, len(groups.codes)), 2), np.int64)
    run_one(
        lambda: sweep(
            padded(candidates),
            groups,
            np.arange(len(groups.colors)),
            make_costs(cost, rules.pegs, len(candidates)),
            -_INFINITE_COST,
            leaders,
            make_scratch(rules, len(candidates)),
            stop_array(control),
        ),
        control,
    )
    return groups.codes.take(leaders[:, RANK] % NOT_CANDIDATE, axis=0)


@kernel()
def sweep(
    candidates: Codes,
    groups: Groups,
    chosen_groups: NDArray[np.int64],
    costs: Costs,
    unbeatable: int,
    leaders: NDArray[np.int64],
    scratch: Scratch,
    stop: NDArray[np.uint8],
) -> None:
    """Fill `leaders` with the best guesses, best first. The candidates must be `padded`.

    `unbeatable` is a cost that no guess is below and no candidate reaches.
    """
    for row in range(len(leaders)):
        leaders[row, COST] = leaders[row, RANK] = _INFINITE_COST
    last = leaders[len(leaders) - 1]
    _count_copies(candidates, groups.codes.shape[1], scratch.copies)
    for group in chosen_groups:
        lowest_rank = groups.numbers[groups.starts[group], 0] + NOT_CANDIDATE
        if is_set(stop) or (last[COST] == unbeatable and lowest_rank > last[RANK]):
            return
        lower_bound = _measure_buckets(len(candidates), groups.copies[group], costs, scratch)
        # A group can contain a candidate only if some candidate has all its pegs in common with it.
        rank_penalty = 0 if scratch.sizes[len(scratch.sizes) - 1] else NOT_CANDIDATE
        splittable = -1
        for block in range(groups.starts[group], groups.starts[group + 1]):
            limit = _highest_cost_to_beat(last, groups.numbers[block, 0] + rank_penalty)
            if lower_bound > limit or is_set(stop):
                break
            if splittable < 0:
                splittable = _fill_buckets(len(candidates), costs, scratch)
            guesses = groups.blocks[block]
            lanes, shared = _filter_block(
                candidates, guesses, costs, splittable, lower_bound, limit, scratch
            )
            if lanes:
                _score_survivors(
                    candidates, groups, block, lanes, costs, lower_bound, shared, leaders, scratch
                )


@kernel(inline=True)
def _count_copies(candidates: Codes, pegs: int, copies: NDArray[np.uint8]) -> None:
    """Count the copies of each colour in each candidate."""
    for color in range(len(copies)):
        for start in range(0, len(candidates), LANES):
            store(copies[color], start, splat(np.uint8(0)))
    for index in range(len(candidates)):
        for place in range(pegs):
            copies[candidates[index, place], index] += 1


@kernel(inline=True)
def _measure_buckets(count: int, copies: NDArray[np.uint8], costs: Costs, scratch: Scratch) -> int:
    """Find each candidate's bucket and each bucket's size, and return the group's lower bound."""
    for start in range(0, count, LANES):
        common = splat(np.uint8(0))
        for color in range(len(copies)):
            common += minimum(load(scratch.copies[color], start), copies[color])
        store(scratch.common, start, common)
    lower_bound, rest = 0, count
    for bucket in range(len(scratch.sizes) - 1, -1, -1):
        size = 0
        for start in range(0, count, LANES):
            size += bit_count(bits(load(scratch.common, start) == bucket))
        size = min(size, rest)  # the lanes past the last candidate land in bucket 0
        rest -= size
        scratch.sizes[bucket] = size
        scratch.lower_bounds[bucket] = costs.lower_bounds[bucket, min(size, _MAX_BOUNDED_SIZE)]
        lower_bound = _combined(costs.kind, lower_bound, scratch.lower_bounds[bucket])
    return lower_bound


@kernel(inline=True)
def _combined(kind: int, cost: int, more: int) -> int:
    return max(cost, more) if kind == BY_LARGEST else cost + more


@kernel(inline=True)
def _fill_buckets(count: int, costs: Costs, scratch: Scratch) -> int:
    """Sort the candidates into buckets, and those by size. Return how many can be split."""
    sizes, order = scratch.sizes, scratch.order
    # Try first the buckets that expose a poor guess soonest. For most costs those are the large
    # ones. For most-parts they are the small ones, where a guess is likely to miss some scores.
    sign = -1 if costs.kind == BY_COUNT else 1
    start = splittable = 0
    for bucket in range(len(sizes)):
        scratch.ends[bucket] = start
        start += sizes[bucket]
        if bucket > 0 and sizes[bucket] > 1:
            slot = splittable
            while slot > 0 and sign * sizes[order[slot - 1]] < sign * sizes[bucket]:
                order[slot] = order[slot - 1]
                slot -= 1
            order[slot] = bucket
            splittable += 1
    for index in range(count):
        bucket = scratch.common[index]
        scratch.members[np.uint64(scratch.ends[bucket])] = index
        scratch.ends[bucket] += 1
    return splittable


@kernel(inline=True)
def _filter_block(
    candidates: Codes,
    guesses: NDArray[np.uint8],
    costs: Costs,
    splittable: int,
    lower_bound: int,
    limit: int,
    scratch: Scratch,
) -> tuple[Any, int]:
    """Return a bit mask of the guesses that may cost at most `limit`, and a cost that all share.

    If any bit is set, `scratch.estimates` holds what each guess costs on top of the shared cost.
    """
    estimates = splat(np.float32(0))
    lanes = ~np.uint64(0)
    # The least that the buckets still to come add.
    rest = 0 if costs.kind == BY_LARGEST else lower_bound
    for turn in range(splittable):
        bucket = scratch.order[turn]
        end = scratch.ends[bucket]
        members = scratch.members[end - scratch.sizes[bucket] : end]
        for exact in range(0, bucket + 1, 5):  # five counters fit in AVX2's registers
            a, b, c, d, e = _part_sizes(candidates, members, guesses, exact)
            estimates = with_part(costs.kind, estimates, a)
            estimates = with_part(costs.kind, estimates, b)
            estimates = with_part(costs.kind, estimates, c)
            estimates = with_part(costs.kind, estimates, d)
            estimates = with_part(costs.kind, estimates, e)
        if costs.kind != BY_LARGEST:
            rest -= scratch.lower_bounds[bucket]
        lanes = bits(estimates <= estimate_limit(costs.unit, limit - rest))
        if not lanes:
            return lanes, rest
    store(scratch.estimates, 0, estimates)
    return lanes, rest


@kernel(inline=True)
def _part_sizes(
    candidates: Codes, members: NDArray[np.uint32], guesses: NDArray[np.uint8], exact: int
) -> Any:
    """For each guess, count the members that give it `exact`, `exact` + 1, ... + 4 exact pegs."""
    a = b = c = d = e = splat(np.float32(0))
    for start in range(0, len(members), _BYTE_MAX):
        p = q = r = s = t = splat(np.uint8(0))
        for member in members[start : start + _BYTE_MAX]:
            found = _exact_pegs(candidates[member], guesses, splat(np.uint8(-exact)))
            p = count_where(p, found == 0)
            q = count_where(q, found == 1)
            r = count_where(r, found == 2)
            s = count_where(s, found == 3)
            t = count_where(t, found == 4)
        a += convert(p, np.float32)
        b += convert(q, np.float32)
        c += convert(r, np.float32)
        d += convert(s, np.float32)
        e += convert(t, np.float32)
    return a, b, c, d, e


@kernel(inline=True)
def _exact_pegs(code: Codes, guesses: NDArray[np.uint8], counts: Any) -> Any:
    """The counts, plus the exact pegs that one code gives to each guess of a block."""
    for place in range(_PLACES_AT_ONCE):
        counts = count_where(counts, load(guesses, place * LANES) == code[place])
    if len(code) > _PLACES_AT_ONCE:
        for place in range(_PLACES_AT_ONCE, 2 * _PLACES_AT_ONCE):
            counts = count_where(counts, load(guesses, place * LANES) == code[place])
    return counts


@kernel(inline=True)
def with_part(kind: int, estimates: Any, sizes: Any) -> Any:
    """Estimated costs of 64 guesses, given one more part of each. All are vectors of floats.

    An estimate is never above the exact cost, rounding aside (see `estimate_limit`).
    """
    if kind == BY_LARGEST:
        return maximum(estimates, sizes)
    if kind == BY_COUNT:
        return estimates - minimum(sizes, 1)
    if kind == BY_SQUARES:
        return estimates + sizes * sizes
    return estimates + sizes * _log2_from_below(sizes)


@kernel(inline=True)
def _log2_from_below(values: Any) -> Any:
    """Exact at powers of two, and less than 0.01 too low between them."""
    words = reinterpret(values, np.uint32)
    linear = convert(words, np.float32) * 2.0**-23 - 127  # a float's bits are nearly its logarithm
    x = reinterpret(words & 0x007FFFFF | 0x3F800000, np.float32) - 1  # the mantissa's fraction
    return linear + (x - x * x) * (x * -0.153 + 0.4)  # a cubic just under log2(1 + x) - x


@kernel(inline=True)
def estimate_limit(unit: float, cost: int) -> np.float32:
    """The highest estimate that a guess of at most this exact cost can have."""
    scaled = cost * unit
    if scaled > 256:  # below this, an estimate is exact or too low by more than rounding adds
        return np.float32(scaled * 1.0001)
    # The limit is rounded down, so that a guess that only ties is filtered out.
    nearest = np.float32(scaled)
    return nearest if nearest <= scaled else nearest * np.float32(1 - 2.0**-24)


@kernel(inline=True)
def _score_survivors(
    candidates: Codes,
    groups: Groups,
    block: int,
    lanes: Any,
    costs: Costs,
    lower_bound: int,
    shared: int,
    leaders: NDArray[np.int64],
    scratch: Scratch,
) -> None:
    """Work out the exact cost of each guess that passed the filter and can still be a leader."""
    possible = _candidate_lanes(candidates, groups.blocks[block], scratch)
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - np.uint64(1)
        number = groups.numbers[block, lane]
        if number < 0:
            return
        rank = number + (0 if possible >> np.uint64(lane) & np.uint64(1) else NOT_CANDIDATE)
        limit = _highest_cost_to_beat(leaders[len(leaders) - 1], rank)
        if lower_bound > limit:
            continue
        if scratch.estimates[lane] <= estimate_limit(costs.unit, limit - shared):
            cost = _exact_cost(candidates, groups.scored[number], costs, scratch)
            _insert_leader(leaders, cost, rank)


@kernel(inline=True)
def _candidate_lanes(candidates: Codes, guesses: NDArray[np.uint8], scratch: Scratch) -> Any:
    """One bit for each guess that is a candidate."""
    pegs = len(scratch.sizes) - 1
    lanes = np.uint64(0)
    for member in scratch.members[len(candidates) - scratch.sizes[pegs] : len(candidates)]:
        lanes |= bits(_exact_pegs(candidates[member], guesses, splat(np.uint8(0))) == pegs)
    return lanes


@kernel(inline=True)
def _exact_cost(candidates: Codes, guess: Codes, costs: Costs, scratch: Scratch) -> int:
    for score in range(len(scratch.parts)):
        scratch.parts[score] = 0
    for index in range(len(candidates)):
        exact = 0
        for place in range(len(guess)):
            exact += candidates[index, place] == guess[place]
        scratch.parts[exact * len(guess) + scratch.common[index]] += 1
    cost = 0
    for size in scratch.parts:
        cost = _combined(costs.kind, cost, costs.by_size[size])
    return cost


@kernel(inline=True)
def _highest_cost_to_beat(leader: NDArray[np.int64], rank: int) -> Any:
    """The highest cost at which a guess of this rank comes before the leader."""
    return leader[COST] - (rank > leader[RANK])


@kernel(inline=True)
def _insert_leader(leaders: NDArray[np.int64], cost: int, rank: int) -> None:
    for row in range(len(leaders)):
        if cost <= _highest_cost_to_beat(leaders[row], rank):
            cost, leaders[row, COST] = leaders[row, COST], cost
            rank, leaders[row, RANK] = leaders[row, RANK], rank
