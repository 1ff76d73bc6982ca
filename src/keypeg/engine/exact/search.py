"""The search as Python sees it: totals and best guesses, on threads and within a budget."""

import math
import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from keypeg.core.rules import Rules
from keypeg.engine.control import Control, Progress
from keypeg.engine.exact.branch_and_bound.frames import (
    CHOOSING,
    ENTERING,
    LISTING,
    Stack,
    new_stack,
)
from keypeg.engine.exact.branch_and_bound.loop import advance
from keypeg.engine.exact.branch_and_bound.sharing import Claims
from keypeg.engine.exact.limits import INFINITE
from keypeg.engine.exact.tables.memory import position_bytes
from keypeg.engine.exact.tables.rankings import NO_RANKING
from keypeg.engine.exact.tables.score_table import (
    Members,
    ScoreTable,
    all_rows,
    guess_name,
    secret_count,
    with_beam,
)
from keypeg.engine.exact.tables.transpositions import TranspositionTable, new_transposition_table
from keypeg.engine.kernels.jit import core_count, run_each, run_one

_WORK_BETWEEN_CHECKS = 10_000_000
_MOST_THREADS = 64
_LEAST_BEAM_BYTES, _BEAM_BYTES_PER_SECRET = 1 << 16, 512


class OverBudgetError(Exception):
    """The work allowed was not enough."""


class Question(NamedTuple):
    """What is this set's total, if it is below the bound? With `opening` played first, if given."""

    members: Members
    guesses_left: int
    opening: int | None = None
    bound: int = INFINITE


class ExactSearch:
    """Answers questions about sets of one score table's secrets, and remembers what it has proved.

    A total is `INFINITE` where no strategy finishes in the guesses left. The `budget` covers all
    the work of `best`, which runs on one thread so that it always takes the same steps. Searches
    may share their `transpositions`, unless one is a beam search.
    """

    def __init__(
        self,
        rules: Rules,
        table: ScoreTable,
        control: Control,
        *,
        budget: int | None = None,
        transpositions: TranspositionTable | None = None,
    ) -> None:
        self.rules, self.table, self.control = rules, table, control
        self.all_rows: Members = all_rows(table)
        if transpositions is None:
            transpositions = new_transposition_table(position_bytes(table.scores.size))
        self.transpositions = transpositions
        self.progress = Progress(0, 1)
        self._budget = budget
        self._stack = new_stack(table, 0)
        self._no_claims = np.zeros((1, len(self._stack.frames)), np.int64)

    def for_another_thread(self) -> "ExactSearch":
        """A search with a stack of its own and no budget, which shares all that has been proved."""
        return ExactSearch(self.rules, self.table, self.control, transpositions=self.transpositions)

    def total(
        self,
        question: Question,
        jobs: int | None,
        on_tick: Callable[[], None] = lambda: None,
        most_work: float = math.inf,
    ) -> int:
        """Search on several threads for the total, or for a lower bound that reaches the bound.

        Return 0 if every thread has done `most_work` without an answer.
        """
        threads = min(jobs or core_count(), _MOST_THREADS)
        claims = np.zeros((threads, len(self._stack.frames)), np.int64)
        answered = threading.Event()
        self.progress = Progress(0, 1)

        def work(thread: int) -> int:
            stack = start_stack(self.table, new_stack(self.table, thread), question)
            while not self._advance(stack, claims):
                if answered.is_set() or stack.workspace["work"] > most_work:
                    return 0
                if thread == 0:
                    self.progress = _progress(stack)
            answered.set()
            return int(stack.frames[0]["lower"])

        return max(run_each(work, range(threads), threads, self.control, on_tick))

    def best(self, question: Question) -> tuple[int, str | None]:
        """The total, and the guess that the tie rule picks among those that reach it."""
        total, guess = self.best_column(question)
        return total, None if guess < 0 else guess_name(self.rules, self.table, guess)

    def best_column(self, question: Question) -> tuple[int, int]:
        """Do as `best` does. The guess is a column of the score table, or else -1."""
        return run_one(lambda: self._best(question), self.control)

    def best_if_quick(self, question: Question, work: int) -> tuple[int, int] | None:
        """Do as `best_column` does, but in this thread, or give up after so much work."""
        if not advance.overloads:  # type: ignore[attr-defined]
            return None  # compiling needs a thread of its own
        self._budget = int(self._stack.workspace["work"]) + work
        try:
            return self._best(question)
        except OverBudgetError:
            return None
        finally:
            self._budget = None

    @property
    def nbytes(self) -> int:
        """The most memory that the search can come to hold between questions."""
        _, frames, options, rankings = self._stack
        arrays = (self.table.scores, self.transpositions, frames, options, *rankings)
        return sum(array.nbytes for array in arrays)

    def _best(self, question: Question) -> tuple[int, int]:
        total, guess = self._answer(start_stack(self.table, self._stack, question))
        if total == INFINITE or question.opening is not None:
            return total, guess
        stack = start_stack(self.table, self._stack, question._replace(bound=total + 1))
        frame = stack.frames[0]
        frame["stage"], frame["lower"], frame["by_tie_rule"] = LISTING, total, True
        return self._answer(stack)

    def _answer(self, stack: Stack) -> tuple[int, int]:
        while not self._advance(stack, self._no_claims):
            if self._budget is not None and stack.workspace["work"] >= self._budget:
                raise OverBudgetError
        frame = stack.frames[0]
        return int(frame["lower"]), int(frame["best"])

    def _advance(self, stack: Stack, claims: Claims) -> bool:
        self.control.check()
        until = int(stack.workspace["work"]) + _WORK_BETWEEN_CHECKS
        until = until if self._budget is None else min(until, self._budget)
        return advance(self.table, self.transpositions, claims, stack, until)


def beam_search(
    rules: Rules, table: ScoreTable, width: int, size: int, control: Control
) -> ExactSearch:
    """Return a search that tries only the best-looking guesses, for sets of up to that size.

    Its totals can be reached but are not proved least, so it shares no transposition table.
    """
    own = new_transposition_table(_LEAST_BEAM_BYTES + _BEAM_BYTES_PER_SECRET * size * width)
    return ExactSearch(rules, with_beam(table, width), control, transpositions=own)


def start_stack(table: ScoreTable, stack: Stack, question: Question) -> Stack:
    """Reset the stack so that the question is its only frame, and return it."""
    members, guesses_left, opening, bound = question
    stack.workspace["depth"] = 0
    frame = stack.frames[0]
    size = secret_count(table, members)
    frame["members"][: len(members)], frame["row_count"] = members, len(members)
    frame["stage"], frame["size"], frame["guesses_left"] = ENTERING, size, guesses_left
    frame["bound"], frame["best"] = min(bound, size * guesses_left + 1), -1
    # A frame that skips ENTERING keeps the key 0. So the answer for a forced opening is never
    # stored in the transposition table as the total of the set.
    frame["key"].fill(0)
    frame["lower"] = frame["exact"] = frame["tried"] = frame["by_tie_rule"] = 0
    frame["slot"], frame["has_planes"] = NO_RANKING, False
    frame["size_bounds"][: size + 1] = table.size_bounds[: size + 1]
    if opening is not None:
        frame["stage"], frame["option_count"] = CHOOSING, 1
        stack.options[0, 0] = opening
    return stack


def _progress(stack: Stack) -> Progress:
    """Measure a paused search's progress. Each first guess counts as one unit for each secret."""
    frame = stack.frames[0]
    size, options, tried = int(frame["size"]), int(frame["option_count"]), int(frame["tried"])
    parts = frame["parts"][: frame["part_count"]]
    waiting = int(parts["size"][~parts["exact"]].sum())
    best = int(frame["bound"]) if frame["best"] >= 0 else None
    lower = int(frame["lower"])
    if tried == options:  # every other first guess has been refuted, or has set the bound
        lower = max(lower, int(min(frame["total"], frame["bound"])))
    return Progress(tried * size - waiting, max(options, 1) * size, best, lower)
