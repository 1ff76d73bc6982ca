"""The exact search as Python sees it: totals, best guesses and trees, on threads or in a budget.

The kernel is run a little at a time, so that it can report and be stopped. A total is the same
however it was found, and the best guess is then picked by the tie rule: a candidate first, and then
the lowest code. So neither the threads nor what the search remembers change an answer. Only a
budget is different, because what is remembered saves work. A search with one starts from nothing.
"""

import math
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore
from keypeg.core.tree import Node
from keypeg.engine.caches import BOARDS, cached_property, rules_key
from keypeg.engine.codes import decode, guess_array, secret_array
from keypeg.engine.control import Control, Progress
from keypeg.engine.exact.inspection import inspected_column
from keypeg.engine.exact.kernel.branch_and_bound import Claims, advance, kernel_for, new_claims
from keypeg.engine.exact.kernel.frames import CHOOSING, ENTERING, LISTING, Stack, new_stack
from keypeg.engine.exact.kernel.joint_sweep import suits_joint_sweeps, sweep_openings
from keypeg.engine.exact.kernel.rankings import MOST_SAVINGS, NO_RANKING
from keypeg.engine.exact.kernel.score_table import (
    Members,
    ScoreTable,
    all_rows,
    build_table,
    guess_column,
    guess_name,
    secret_count,
    unsolved_parts,
    with_beam,
)
from keypeg.engine.exact.kernel.transpositions import TranspositionTable, new_transposition_table
from keypeg.engine.jit.threads import run_each, run_one
from keypeg.engine.limits import INFINITE, OverBudgetError, finite
from keypeg.engine.resources import position_bytes, search_threads
from keypeg.engine.score_matrix import BYTES_PER_CODE, SecretNumbers
from keypeg.files import MEGABYTE

_WORK_BETWEEN_CHECKS = 10_000_000
_LEAST_BEAM_BYTES, _BEAM_BYTES_PER_SECRET = 1 << 16, 512
# This is about a third of a second. A search that ends by then would gain nothing from bounds.
_WORK_OF_A_QUICK_TRY = 200_000_000
# A quick try often proves a lower bound that is 1/20 below the greedy total. It is only for show.
_FIRST_SLACK_DIVISOR = 20
# The transposition table of a `KeptSearch` has at most this size.
_MOST_KEPT_BYTES = 32 * MEGABYTE
# A question gets this much work in the caller's thread, about a tenth of a second, before it gets
# all the cores. Starting threads would take longer than most questions do.
_WORK_ALONE = 60_000_000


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
        self._progress = Progress(0, 1)
        self._budget = budget
        self._no_claims = new_claims(1)

    @cached_property
    def _stack(self) -> Stack:
        """It is made when it is first needed, since `total` has one for each thread instead."""
        return new_stack(self.table, 0)

    def question(self, guesses_left: int, opening: str | None = None) -> Question:
        """The question about all the secrets of the table."""
        first = None if opening is None else guess_column(self.rules, self.table, opening)
        return Question(self.all_rows, guesses_left, first)

    def total(
        self,
        question: Question,
        jobs: int | None,
        on_tick: Callable[[], None] = lambda: None,
        most_work: float = math.inf,
    ) -> int:
        """Search on several threads. Return the total if it is below the question's bound.

        Otherwise return a lower bound that is at least as high, or 0 if every thread has done
        `most_work` without an answer.
        """
        threads = search_threads(jobs)
        claims = new_claims(threads)
        answered = threading.Event()
        self._progress = Progress(0, 1)

        def work(thread: int) -> int:
            stack = start_stack(self.table, new_stack(self.table, thread), question)
            while not self._advance(stack, claims):
                if answered.is_set() or stack.workspace["work"] > most_work:
                    return 0
                if thread == 0:
                    self._progress = _progress(stack)
            answered.set()
            return int(stack.frames[0]["lower"])

        return max(run_each(work, range(threads), threads, self.control, on_tick))

    def prove(self, question: Question, jobs: int | None) -> int:
        """Return the total, and report the progress towards it."""
        total = self.total(question, jobs, most_work=_WORK_OF_A_QUICK_TRY)
        total = total or self._total_between_bounds(question, jobs)
        if total < INFINITE:
            self.control.on_progress(Progress(1, 1, total, total))
        return total

    def best(self, question: Question) -> tuple[int, str | None]:
        """The total, and the guess that the tie rule picks among those that reach it."""
        total, guess = self.best_column(question)
        return total, None if guess < 0 else guess_name(self.rules, self.table, guess)

    def best_column(self, question: Question) -> tuple[int, int]:
        """Do as `best` does. The guess is a column of the score table, or else -1."""
        return run_one(lambda: self._best(question), self.control)

    def best_if_quick(self, question: Question, work: int) -> tuple[int, int] | None:
        """Do as `best_column` does, but in this thread, or give up after so much work."""
        if not kernel_for(self.table).overloads:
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

    def _total_between_bounds(self, question: Question, jobs: int | None) -> int:
        """Search below a greedy strategy's total, and report both bounds as they close in."""
        greedy = beam_search(self.rules, self.table, 1, len(self.all_rows), self.control)
        best, lower = greedy.total(question, jobs), int(self.table.size_bounds[-1])

        def report(done: int, total: int, found: int) -> None:
            self.control.on_progress(Progress(done, total, finite(found), min(lower, found)))

        def tick() -> None:
            nonlocal lower
            done, total, better, proved = self._progress
            lower = max(lower, proved or 0)
            report(done, total, min(best, better or INFINITE))

        if best < INFINITE:
            report(0, 1, best)
            if question.opening is None and suits_joint_sweeps(self.table):
                sweep_openings(
                    self.table, self.transpositions, question.guesses_left, jobs, self.control
                )
            easier = question._replace(bound=best - best // _FIRST_SLACK_DIVISOR)
            lower = max(lower, self.total(easier, jobs, most_work=_WORK_OF_A_QUICK_TRY))
            report(0, 1, best)
        return self.total(question._replace(bound=min(best + 1, INFINITE)), jobs, tick)

    def _best(self, question: Question) -> tuple[int, int]:
        """Find the total, and then the first guess in the order of the tie rule that reaches it."""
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
        stack.rankings.savings[0].fill(MOST_SAVINGS)  # no guess has been counted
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


def best_tree(search: ExactSearch, question: Question, jobs: int | None) -> Node:
    """Return a strategy that reaches the total, which must not be `INFINITE`."""
    rules, table = search.rules, search.table
    secrets, own = decode(rules, table.secrets), threading.local()

    def subtree(members: Members, guesses_left: int) -> Node:
        if (size := secret_count(table, members)) <= 2:
            first, *other = (secrets[member] for member in members[:size].tolist())
            return Node(first, {rules.score(code, first): Node(code) for code in other})
        if not hasattr(own, "search"):
            own.search = ExactSearch(
                rules, table, search.control, transpositions=search.transpositions
            )
        guess, parts = _move(own.search, Question(members, guesses_left))
        return Node(
            guess, {score: subtree(part, guesses_left - 1) for score, part in parts.items()}
        )

    def counted_subtree(part: Members) -> Node:
        node = subtree(part, question.guesses_left - 1)
        task.done += secret_count(table, part)
        return node

    with search.control.doing("building the tree", len(secrets)) as task:
        opening, parts = _move(search, question)
        subtrees = run_each(counted_subtree, parts.values(), jobs, search.control)
    return Node(opening, dict(zip(parts, subtrees, strict=True)))


def best_guesses(search: ExactSearch, question: Question, smallest: int) -> Iterator[str]:
    """Yield the same strategy's guesses depth first, for the parts of at least that size."""
    guess, parts = _move(search, question)
    yield guess
    for part in parts.values():
        if secret_count(search.table, part) >= smallest:
            yield from best_guesses(search, Question(part, question.guesses_left - 1), smallest)


def _move(search: ExactSearch, question: Question) -> tuple[str, dict[AnyScore, Members]]:
    """Return the guess to play, and the parts that it leaves unsolved, lowest score first."""
    rules, table, column = search.rules, search.table, question.opening
    if column is None:
        column = inspected_column(table, question.members, question.guesses_left)
    if column is None:
        _, column = search.best_column(question)
    parts = unsolved_parts(table, question.members, column)
    columns = [column, *(table.winning_guess[part[0]] for part in parts)]
    guess, *examples = decode(rules, table.guesses[columns])
    by_score = {rules.score(code, guess): part for code, part in zip(examples, parts, strict=True)}
    return guess, {score: by_score[score] for score in sorted(by_score)}


class KeptSearch:
    """The search of a whole board, with no budget, in which each question builds on the last.

    Threads share the score table and the transposition table, and each has its own stack.
    """

    def __init__(self, rules: Rules, control: Control) -> None:
        self._rules = rules
        self.table = build_table(rules, secret_array(rules), guess_array(rules), control)
        self._guesses = decode(rules, self.table.guesses)
        self._numbers = {guess: number for number, guess in enumerate(self._guesses)}
        size = position_bytes(self.table.scores.size, _MOST_KEPT_BYTES)
        self._transpositions = new_transposition_table(size)
        self._idle = [self._new_search(control)]
        self.nbytes = self._idle[0].nbytes + BYTES_PER_CODE * len(self._guesses)

    def best(
        self, secrets: SecretNumbers, guesses_left: int, opening: str | None, control: Control
    ) -> tuple[int, str | None]:
        """Answer as `ExactSearch.best` does."""
        first = None if opening is None else self._numbers[opening]
        question = Question(secrets.astype(np.uint16), guesses_left, first)
        search = self._borrow(control)
        answer = search.best_if_quick(question, _WORK_ALONE)
        if answer is None:
            search.total(question, jobs=None)
            answer = search.best_column(question)
        self._idle[:] = [search]  # one that was interrupted is not used again
        total, guess = answer
        return total, None if guess < 0 else self._guesses[guess]

    def _new_search(self, control: Control) -> ExactSearch:
        return ExactSearch(self._rules, self.table, control, transpositions=self._transpositions)

    def _borrow(self, control: Control) -> ExactSearch:
        """A search for the caller alone."""
        try:
            search = self._idle.pop()
        except IndexError:
            search = self._new_search(control)
        search.control = control
        return search


def kept_search(rules: Rules, control: Control) -> KeptSearch:
    key = (KeptSearch, rules_key(rules))
    return BOARDS.get(key, lambda: KeptSearch(rules, control), lambda kept: kept.nbytes)
