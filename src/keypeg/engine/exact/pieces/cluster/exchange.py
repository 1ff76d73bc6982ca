"""Passing the costliest entries of one worker's transposition table to the others.

Different pieces meet the same sets, which threads solve once because they share a table. An entry
holds on any worker of the same proof, and one that is lost on the way only costs time.
"""

import threading
import time
from collections import deque

import numpy as np

from keypeg.engine.control import Control
from keypeg.engine.exact.tables.transpositions import (
    Entries,
    TranspositionTable,
    costliest_entries,
    merge_entries,
)
from keypeg.engine.kernels.jit import run_one

_MOST_ENTRIES = 200_000
_LARGEST_SHARE_OF_TIME = 0.03
_MOST_BATCHES_WAITING = 16


class Exchange:
    def __init__(self, transpositions: TranspositionTable) -> None:
        self._transpositions = transpositions
        self._inbox: deque[bytes] = deque(maxlen=_MOST_BATCHES_WAITING)
        self._passed_on = np.zeros(0, np.int64)  # the first word of each entry that others have
        self._lock = threading.Lock()
        self._due = 0.0

    def receive(self, batch: bytes) -> None:
        """Keep another worker's entries for `absorb`. This returns at once."""
        self._inbox.append(batch)

    def absorb(self) -> None:
        with self._lock:
            while self._inbox:
                self._merge(np.frombuffer(self._inbox.popleft(), "<i8").reshape(-1, 2))

    def news(self) -> bytes:
        """Return the costly entries that are new, or none if the table was scanned too recently."""
        with self._lock:
            began, cpu_before = time.monotonic(), time.thread_time()
            if began < self._due:
                return b""
            entries = costliest_entries(self._transpositions, _MOST_ENTRIES)
            is_new = np.isin(entries[:, 0], self._passed_on, assume_unique=True, invert=True)
            self._passed_on = entries[:, 0].copy()
            self._due = began + (time.thread_time() - cpu_before) / _LARGEST_SHARE_OF_TIME
            return entries[is_new].astype("<i8").tobytes()

    def _merge(self, entries: Entries) -> None:
        run_one(lambda: merge_entries(self._transpositions, entries), Control())
        self._passed_on = np.union1d(self._passed_on, entries[:, 0])
