"""Sweeping the parts of all the openings, hundreds of parts at a time.

A list has no symmetry, so every one of its openings must be refuted, and for most of them a sweep
of the larger parts is enough (see `part_bounds`). One sweep judges 64 guesses at once on one set.
A joint sweep turns that round, and judges one guess at once on 512 sets, which each have a bit of a
vector. The bounds go into the transposition table, where the search finds them.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.canonical import plain_key
from keypeg.engine.exact.kernel.part_bounds import is_worth_sweeping
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import Members, ScoreTable
from keypeg.engine.exact.kernel.transpositions import Key, TranspositionTable, probe, record
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES, lazy_zeros
from keypeg.engine.jit.references import by_reference
from keypeg.engine.jit.threads import run_each
from keypeg.engine.jit.vectors import count_where, load, maximum, splat, store
from keypeg.engine.limits import MAX_SCORES, MAX_SECRETS
from keypeg.engine.resources import search_threads

Batch: TypeAlias = Any

# Set number `bit * LANES + lane` has that bit of that lane.
_BITS = 8
_MOST_SETS = _BITS * LANES
# A smaller set is quicker to sweep alone, and seldom needs it.
_SMALLEST_SWEPT = 32
# With fewer replies, a sweep of one set is quick anyway.
_FEWEST_REPLIES = 32
# One guess alone would keep waiting for the vector that it has just stored. This divides
# `LANES`, so the padding of the table's rows covers the last few.
_GUESSES_AT_ONCE = 32
# About that of a sweep of the set alone, so that the search does not soon drop the entry.
_EFFORT = 20

_BATCH = np.dtype(
    [
        ("holders", (np.uint8, (MAX_SECRETS, LANES))),  # for each secret, the sets that hold it
        ("givers", (np.uint8, (_GUESSES_AT_ONCE, MAX_SCORES, LANES))),  # the sets with each reply
        ("savings", (np.uint8, _MOST_SETS)),
        ("most_savings", (np.uint8, _MOST_SETS)),
        ("sizes", (np.int64, _MOST_SETS)),
        ("keys", (np.int64, (_MOST_SETS, 2))),
        ("set_count", np.int64),
        ("smallest", np.int64),
        ("guesses_left", np.int64),
        # Scratch space for partitioning the secrets.
        ("replies", (np.uint8, MAX_SECRETS)),
        ("part_sizes", (np.int64, MAX_SCORES)),
        ("members", (np.uint16, MAX_SECRETS)),
    ],
    align=True,
)


def suits_joint_sweeps(table: ScoreTable) -> bool:
    """Symmetry leaves few openings, and in hard play each part has guesses of its own."""
    return not (table.is_symmetric or table.is_hard) and table.reply_count >= _FEWEST_REPLIES


def sweep_openings(
    table: ScoreTable,
    transpositions: TranspositionTable,
    guesses_left: int,
    jobs: int | None,
    control: Control,
) -> None:
    """Each thread takes a run of openings, since neighbours share many of their parts."""
    openings, threads = len(table.guesses), search_threads(jobs)
    starts = [openings * thread // threads for thread in range(threads + 1)]
    reached = starts[:-1]

    def sweep(thread: int) -> None:
        batch = lazy_zeros((1,), _BATCH)
        batch["guesses_left"], batch["smallest"] = guesses_left - 1, _SMALLEST_SWEPT
        while (first := reached[thread]) < (end := starts[thread + 1]):
            control.check()
            reached[thread] = _sweep_batch(table, transpositions, batch, first, end)

    def tick() -> None:
        task.done = sum(reached) - sum(starts[:-1])

    with control.doing("weighing the openings", openings) as task:
        run_each(sweep, range(threads), threads, control, tick)


@kernel(outermost=True)
def _sweep_batch(
    whole_table: ScoreTable,
    transpositions: TranspositionTable,
    batches: NDArray[np.void],
    first: int,
    end: int,
) -> int:
    """Sweep as many parts as a batch holds, and return the first opening that is not done."""
    table, batch, opening = by_reference(whole_table), batches[0], first
    batch.set_count = 0
    batch.holders[: len(table.secrets)].fill(0)
    while opening < end and _add_parts(table, transpositions, batch, opening):
        opening += 1
    batch.most_savings.fill(0)
    for guess in range(0, len(table.guesses), _GUESSES_AT_ONCE):
        _collect_replies(table, batch, guess)
        for turn in range(_GUESSES_AT_ONCE):
            _count_savings(table, batch, batch.givers[turn])
    for at in range(batch.set_count):
        key, lower = (batch.keys[at, 0], batch.keys[at, 1]), 3 * batch.sizes[at]
        record(transpositions, key, lower - batch.most_savings[at], False, _EFFORT)
    return opening


@kernel(inline=True)
def _add_parts(
    table: ScoreTable, transpositions: TranspositionTable, batch: Batch, opening: int
) -> bool:
    """Add the opening's parts that have not been met, and return whether there was room."""
    batch.part_sizes.fill(0)
    for row in range(len(table.secrets)):
        batch.replies[row] = table.scores[row, opening]
        batch.part_sizes[batch.replies[row]] += 1
    for reply in range(WIN + 1, table.reply_count):
        size = batch.part_sizes[reply]
        if size < batch.smallest or not is_worth_sweeping(table, size):
            continue
        count = 0
        for row in range(np.uint64(len(table.secrets))):
            batch.members[np.uint64(count)] = row
            count += batch.replies[row] == reply
        key = plain_key(batch.members[:size], batch.guesses_left)
        if probe(transpositions, key)[0] or _is_in(batch, key):
            continue
        if batch.set_count == _MOST_SETS:
            return False
        _add(batch, batch.members[:size], key)
    return True


@kernel(inline=True)
def _add(batch: Batch, members: Members, key: Key) -> None:
    at = batch.set_count
    batch.set_count, batch.sizes[at] = at + 1, len(members)
    batch.keys[at, 0], batch.keys[at, 1] = key
    for member in members:
        batch.holders[member, at % LANES] |= 1 << at // LANES


@kernel(inline=True)
def _is_in(batch: Batch, key: Key) -> bool:
    at = 0
    while at < batch.set_count and batch.keys[at, 0] != key[0]:
        at += 1
    return bool(at < batch.set_count)


@kernel(inline=True)
def _collect_replies(table: ScoreTable, batch: Batch, first: int) -> None:
    """Find the sets that give each reply to each of the next few guesses."""
    givers, scores = batch.givers, table.scores
    for row in range(np.uint64(len(table.secrets))):
        sets = load(batch.holders, row * LANES)
        for turn in range(_GUESSES_AT_ONCE):
            at = (turn * MAX_SCORES + scores[row, np.uint64(first + turn)]) * LANES
            store(givers, at, load(givers, at) | sets)


@kernel(inline=True)
def _count_savings(table: ScoreTable, batch: Batch, givers: NDArray[np.uint8]) -> None:
    """Count what one guess saves on each set, as `count_savings` does, and keep the most."""
    for bit in range(_BITS):
        store(batch.savings, bit * LANES, load(givers, WIN * LANES) >> bit & 1)
    for reply in range(table.reply_count):
        sets = load(givers, reply * LANES)
        store(givers, reply * LANES, splat(np.uint8(0)))
        for bit in range(_BITS):
            savings = count_where(load(batch.savings, bit * LANES), sets & 1 << bit != 0)
            store(batch.savings, bit * LANES, savings)
    for at in range(0, _MOST_SETS, LANES):
        store(
            batch.most_savings, at, maximum(load(batch.most_savings, at), load(batch.savings, at))
        )
