"""Answering the pieces of a proof. A process has one solver, which all its threads share.

Different pieces meet the same sets, which the threads solve once because they share a transposition
table. On a cluster, an `Exchange` passes the costliest entries of each table to the others.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeAlias

import numpy as np

from keypeg.core.scores import Row
from keypeg.engine.codes import encode, guess_array, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.score_table import (
    Members,
    ScoreTable,
    all_rows,
    build_table,
    guess_column,
)
from keypeg.engine.exact.kernel.transpositions import (
    Entries,
    TranspositionTable,
    costliest_entries,
    merge_entries,
    new_transposition_table,
    restore_entries,
)
from keypeg.engine.exact.ledger.pieces import SMALLEST_LISTED, Answer, Piece, Setup
from keypeg.engine.exact.search import ExactSearch, Question, beam_search, best_guesses
from keypeg.engine.jit.threads import run_one
from keypeg.engine.limits import INFINITE, NO_LIMIT
from keypeg.engine.resources import board_bytes, search_threads
from keypeg.engine.scorers import legal_guesses, scorer_for
from keypeg.engine.symmetry import useful_guesses

_Candidates: TypeAlias = tuple[ScoreTable, Members]

# In hard play every position has a score table of its own, and all of them would take gigabytes.
_MOST_POSITIONS_KEPT = 4
# These limit what an exchange sends at once, its share of the time, and what waits to be merged.
_MOST_ENTRIES = 200_000
_LARGEST_SHARE_OF_TIME = 0.03
_MOST_BATCHES_WAITING = 16


class PieceSolver:
    """Keeps the score table and the transposition table from one piece to the next."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._rules = setup, setup.rules
        self._secrets = secret_array(setup.rules)
        self._lock = threading.Lock()
        self._board_table: ScoreTable | None = None
        self._recent: dict[Row, _Candidates] = {}
        self._is_warm = False
        # In hard play, the candidates after a row may not show which guesses are legal. Such
        # positions share no table of either kind.
        self._has_own_guesses = not setup.rules.candidates_fix_guesses
        self.forget()

    def forget(self) -> None:
        """Start a new transposition table."""
        setup = self._setup
        self.transpositions = new_transposition_table(board_bytes(setup.rules, setup.memory))
        restore_entries(self.transpositions, _entries(setup.entries))

    def answer(
        self, piece: Piece, control: Control, on_tick: Callable[[], None] = lambda: None
    ) -> Answer:
        """Search on one thread, while the calling thread waits and runs `on_tick`."""
        return run_one(lambda: self._answer(piece, control), control, on_tick)

    def _answer(self, piece: Piece, control: Control) -> Answer:
        row, guess, beam = piece.subject
        with self._lock:
            table, members = self._candidates_after(row, guess, control)
        search = self._search(table, beam, len(members), control)
        forced = None if guess is None else guess_column(self._rules, table, guess)
        guesses_left = (self._setup.limit or NO_LIMIT) - 1
        if not self._is_warm:  # compiling or loading the kernels is not the cost of this piece
            search.total(Question(members[:1], 1), 1)
            self._is_warm = True
        began = time.thread_time()
        question = Question(members, guesses_left, forced, piece.bound)
        total = search.total(question, 1)
        has_tree = piece.wants_tree and total < piece.bound
        solved = question._replace(bound=total + 1)
        tree = tuple(best_guesses(search, solved, SMALLEST_LISTED)) if has_tree else ()
        is_exact = total < piece.bound or total == INFINITE
        return Answer(piece.subject, total, is_exact, time.thread_time() - began, tree)

    def _search(self, table: ScoreTable, beam: int, size: int, control: Control) -> ExactSearch:
        if beam:
            return beam_search(self._rules, table, beam, size, control)
        shared = None if self._has_own_guesses else self.transpositions
        return ExactSearch(self._rules, table, control, transpositions=shared)

    def _candidates_after(self, row: Row, guess: str | None, control: Control) -> _Candidates:
        """The table and the set after the row. If the kept table lacks the guess, make another."""
        found = self._recent.pop(row, None) or self._find_candidates(row, None, control)
        self._recent = dict([*self._recent.items(), (row, found)][-_MOST_POSITIONS_KEPT:])
        if guess is None or (found[0].guesses == encode(self._rules, guess)).all(axis=1).any():
            return found
        return self._find_candidates(row, guess, control)

    def _find_candidates(self, row: Row, guess: str | None, control: Control) -> _Candidates:
        """Use the whole board's score table, unless a far narrower one serves this position.

        Sharing one table keeps memory the same for any number of threads. It is also needed under
        rules with no symmetry, where a set's key depends on the table.
        """
        rules = self._rules
        fits = scorer_for(rules).fits(self._secrets, row)
        if rules.symmetry.colors or self._has_own_guesses:
            secrets = self._secrets[fits]
            guesses = legal_guesses(rules, [row], useful_guesses(rules, secrets, guess))
            is_far_narrower = 3 * len(guesses) <= 2 * rules.guess_count
            if is_far_narrower or self._has_own_guesses:
                table = build_table(rules, secrets, guesses, control)
                return table, all_rows(table)
        if self._board_table is None:
            self._board_table = build_table(rules, self._secrets, guess_array(rules), control)
        return self._board_table, np.flatnonzero(fits).astype(np.uint16)


class ThreadWorkers:
    """Answers pieces on this machine. The threads share one solver, and so its tables."""

    def __init__(self, setup: Setup, jobs: int | None, control: Control) -> None:
        self._solver, self._control = PieceSolver(setup), control
        self._threads = search_threads(jobs)
        self._pool = ThreadPoolExecutor(self._threads)
        self._notices: SimpleQueue[str] = SimpleQueue()
        self._lifetime = Control()  # stopping it stops every piece

    def capacity(self) -> int:
        while not self._notices.empty():  # the caller gets notices in its own thread
            self._control.on_notice(self._notices.get())
        return self._threads

    def start(self, piece: Piece) -> Future[Answer]:
        control = Control(on_notice=self._notices.put)
        return self._pool.submit(self._solver.answer, piece, control, self._lifetime.check)

    def close(self) -> None:
        self._lifetime.stop()
        self._pool.shutdown(cancel_futures=True)


class Exchange:
    """Passes entries of a transposition table between the workers of a cluster.

    An entry holds on any worker of the same proof, and one that is lost only costs time.
    """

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
                self._merge(_entries(self._inbox.popleft()))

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


def _entries(data: bytes) -> Entries:
    return np.frombuffer(data, "<i8").reshape(-1, 2)
