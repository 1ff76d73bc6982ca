"""The transposition table, which stores each set's total or a lower bound on it.

Both depend only on the set and the guesses left, not on the rows that led there. So an entry holds
wherever the set turns up, and losing one only costs time. Threads share the table without locks: an
entry is two words stored as `(a ^ b, b)`, so one that is half written matches no key.

An entry's "effort" is the logarithm of the work that it took, and decides what is worth keeping.

Sets are told apart by 96 bits of a hash, and not code by code. If it behaves like a random one, ten
billion look-ups confuse two sets with a chance below 1 in 10^10.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import aligned_zeros
from keypeg.engine.limits import INFINITE

# [bucket, slot, word]. Word `a` is half of the key. Word `b` is, from the top: 32 more bits of
# the key, 9 bits of effort, whether the total is exact, and 22 bits of total. Checkpoints of
# format 1 hold such entries, so this layout must not change.
TranspositionTable: TypeAlias = NDArray[np.int64]
Entries: TypeAlias = NDArray[np.int64]
Key: TypeAlias = tuple[int, int]

_SLOTS = 4
_ENTRIES_AT_ONCE = 1 << 16
_BUCKET_BYTES = _SLOTS * 16
_EXACT = INFINITE + 1
_EFFORT_SHIFT = _EXACT.bit_length()
_MAX_EFFORT = (1 << (32 - _EFFORT_SHIFT)) - 1


def new_transposition_table(wanted_bytes: int) -> TranspositionTable:
    """Return an empty table whose size is the largest power of two within that many bytes."""
    buckets = 1 << (wanted_bytes // _BUCKET_BYTES // 2).bit_length()
    return aligned_zeros((buckets, _SLOTS, 2), np.int64)  # each bucket is one cache line


def costliest_entries(transpositions: TranspositionTable, most: int) -> Entries:
    """Copy the entries that took the most effort, up to roughly `most` of them."""
    entries = transpositions.reshape(-1, 2)
    batches = np.array_split(entries, 1 + len(entries) // _ENTRIES_AT_ONCE)
    # Keys are spread evenly, so one batch is a fair sample.
    sample = np.sort(_efforts(batches[0]))[::-1]
    room = most // len(batches)
    dropped = sample[room] if room < len(sample) else 0
    return np.concatenate([batch[_efforts(batch) > dropped] for batch in batches])


def _efforts(entries: Entries) -> NDArray[np.int64]:
    """Return each entry's effort, which is 0 for an empty slot."""
    return entries[:, 1] >> _EFFORT_SHIFT & _MAX_EFFORT


def restore_entries(transpositions: TranspositionTable, entries: Entries) -> None:
    """Put entries into an empty table of any size."""
    buckets = (entries[:, 0] ^ entries[:, 1]) & (len(transpositions) - 1)
    order = np.argsort(buckets)
    buckets, entries = buckets[order], entries[order]
    slots = np.arange(len(entries)) - np.searchsorted(buckets, buckets)
    transpositions[buckets, slots % _SLOTS] = entries


@kernel(inline=True)
def probe(transpositions: TranspositionTable, key: Key) -> tuple[int, bool]:
    """Return the stored lower bound (0 if there is none), and whether it is the exact total."""
    bucket = key[0] & (len(transpositions) - 1)
    for slot in range(_SLOTS):
        word = transpositions[bucket, slot, 1]
        if transpositions[bucket, slot, 0] ^ word == key[0] and word >> 32 == key[1] >> 32:
            return word & INFINITE, word & _EXACT != 0
    return 0, False


@kernel(inner=True)
def record(
    transpositions: TranspositionTable, key: Key, total: int, exact: bool, effort: int
) -> None:
    """Store a result, unless a better one is there. A full bucket drops its cheapest entry."""
    bucket = key[0] & (len(transpositions) - 1)
    chosen, least = 0, _MAX_EFFORT + 1
    for slot in range(_SLOTS):
        word = transpositions[bucket, slot, 1]
        spent = word >> _EFFORT_SHIFT & _MAX_EFFORT
        if transpositions[bucket, slot, 0] ^ word == key[0] and word >> 32 == key[1] >> 32:
            if word & _EXACT or word & INFINITE > total:
                return
            chosen, effort = slot, max(effort, spent)
            break
        if spent < least:
            chosen, least = slot, spent
    word = key[1] >> 32 << 32 | effort << _EFFORT_SHIFT | exact * _EXACT | total
    transpositions[bucket, chosen, 0] = key[0] ^ word
    transpositions[bucket, chosen, 1] = word


@kernel(outermost=True)
def merge_entries(transpositions: TranspositionTable, entries: Entries) -> None:
    """Record the entries of another table, which may have another size."""
    for at in range(len(entries)):
        word = entries[at, 1]
        key, effort = (entries[at, 0] ^ word, word), word >> _EFFORT_SHIFT & _MAX_EFFORT
        record(transpositions, key, word & INFINITE, word & _EXACT != 0, effort)
