"""Answering pieces. A process has one solver for a proof, and all its threads share it."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from keypeg.core.scores import Row
from keypeg.engine.codes import guess_array, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.limits import INFINITE, NO_LIMIT
from keypeg.engine.exact.pieces.piece import Answer, Piece, Setup
from keypeg.engine.exact.pieces.tree_notation import SMALLEST_LISTED
from keypeg.engine.exact.search import ExactSearch, Question, beam_search
from keypeg.engine.exact.tables.memory import board_bytes
from keypeg.engine.exact.tables.score_table import (
    Members,
    ScoreTable,
    all_rows,
    build_table,
    guess_number,
    useful_guesses,
)
from keypeg.engine.exact.tables.transpositions import (
    new_transposition_table,
    restore_entries,
)
from keypeg.engine.exact.trees import best_guesses
from keypeg.engine.kernels.jit import run_each
from keypeg.engine.scorers import legal_guesses, scorer_for

# In hard play every position has a score table of its own, and all of them would take gigabytes.
_MOST_POSITIONS_KEPT = 4


class _Candidates(NamedTuple):
    table: ScoreTable
    members: Members


class PieceSolver:
    """Keeps the score table and the transposition table from one piece to the next."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._rules = setup, setup.rules
        self._secrets = secret_array(setup.rules)
        self._lock = threading.Lock()
        self._board_table: ScoreTable | None = None
        self._recent: dict[Row, _Candidates] = {}
        self._is_warm = False
        # In hard play with guesses that are never the secret, the candidates after a row do not
        # show which guesses are legal. Such positions share no table of either kind.
        rules = setup.rules
        self._has_own_guesses = rules.hard and rules.guess_count > rules.secret_count
        self.forget()

    def forget(self) -> None:
        """Start a new transposition table."""
        setup = self._setup
        self.transpositions = new_transposition_table(board_bytes(setup.rules, setup.memory))
        restore_entries(self.transpositions, np.frombuffer(setup.entries, "<i8").reshape(-1, 2))

    def answer(
        self, piece: Piece, control: Control, on_tick: Callable[[], None] = lambda: None
    ) -> Answer:
        """Search on one thread, while the calling thread waits and runs `on_tick`."""
        return run_each(lambda _: self._answer(piece, control), [None], 1, control, on_tick)[0]

    def _answer(self, piece: Piece, control: Control) -> Answer:
        row, guess, beam = piece.subject
        with self._lock:
            table, members = self._candidates_after(row, guess, control)
        search = self._search(table, beam, len(members), control)
        forced = None if guess is None else guess_number(self._rules, table, guess)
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
        found = self._recent.pop(row, None) or self._find_candidates(row, None, control)
        self._recent = dict([*self._recent.items(), (row, found)][-_MOST_POSITIONS_KEPT:])
        if guess is None or _has_guess(found.table, [*map(self._rules.symbols.index, guess)]):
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
            if 3 * len(guesses) <= 2 * rules.guess_count or self._has_own_guesses:
                table = build_table(rules, secrets, guesses, control)
                return _Candidates(table, all_rows(table))
        if self._board_table is None:
            self._board_table = build_table(rules, self._secrets, guess_array(rules), control)
        return _Candidates(self._board_table, np.flatnonzero(fits).astype(np.uint16))


def _has_guess(table: ScoreTable, colors: list[int]) -> bool:
    return bool((table.guesses == colors).all(axis=1).any())
