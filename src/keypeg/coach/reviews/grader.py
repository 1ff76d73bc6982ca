"""Evaluating positions and guesses, by the number of guesses still needed on average."""

import math
import random
import statistics
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar

from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.books.lookup import book_guess, book_par
from keypeg.engine.caches.store import ANSWERS, rules_key
from keypeg.engine.control import Control
from keypeg.engine.position import Position
from keypeg.engine.strategies.part_costs import N_LOG_N
from keypeg.engine.strategies.perfect import is_worth_searching
from keypeg.engine.strategies.shortlist import MOVE_WORK, quick_ranking, separating_code, shortlist
from keypeg.engine.value import Value
from keypeg.engine.values.lookup import book_value, has_kept_search, value_in
from keypeg.engine.values.search import MOVE_BUDGET

Fact = TypeVar("Fact")

_BYTES_PER_FACT = 500
_ESTIMATE_WORK = MOVE_WORK // 4
_SMALL_BOARD = 2500
_SMALL_BOARD_BUDGET = 7 * MOVE_BUDGET
_MOST_FAILURES = 2
_ALWAYS_SEARCHED = 150
# A guess seldom splits more codes than this into single codes and pairs.
_FEW_CODES = 14
_GUESSES_TRIED = 4
_SAMPLE_GAMES = 16
_SLOW_SAMPLE_GAMES = 3
_SAMPLE_CODES = 300
# On the solved boards, perfect play gains this many times the information per guess that the sample
# games do.
_PERFECT_PLAY_FACTOR = 1.12
# Sizes of parts are too rough a guide to charge a whole turn for a guess that tells something.
_MOST_ESTIMATED_COST = 0.95


class Evaluation(NamedTuple):
    """The guesses still needed under perfect play, and the guess to start with."""

    guesses: float
    best: str
    proved: bool


class Cost(NamedTuple):
    guesses: float
    proved: bool
    is_wasted: bool = False


class Grader:
    """Grades by exact search where that is affordable, and otherwise estimates from part sizes."""

    searches: ClassVar[bool] = True

    def __init__(self, rules: Rules, control: Control) -> None:
        self._rules, self._control = rules, control
        self._failures = 0
        self._is_solved = self.searches and _remembered(_is_solved, rules, control)

    def evaluate(self, position: Position) -> Evaluation:
        if self._is_solved and not position.rows:
            return _remembered(_par, self._rules, self._control)
        return self.work_out(position)

    def work_out(self, position: Position) -> Evaluation:
        if code := separating_code(position):
            return Evaluation(2 - 1 / position.estimate, code, proved=True)
        if value := self._search(position):
            return Evaluation(value.total / value.secrets, value.guess, proved=True)
        # A grader that never searches still takes its figures from a book where it can.
        if move := book_guess(self._rules, position.rows, None):
            return Evaluation(move.total / move.secrets, move.guess, proved=False)
        return self._estimated_evaluation(position)

    def _estimated_evaluation(self, position: Position) -> Evaluation:
        best = min(self._shortlist(position), key=lambda guess: self._estimate(position, guess))
        return Evaluation(self._estimate(position, best), best, proved=False)

    def _shortlist(self, position: Position) -> list[str]:
        return shortlist(position, N_LOG_N, _GUESSES_TRIED, _ESTIMATE_WORK).guesses

    def cost(self, position: Position, before: Evaluation, guess: str) -> Cost:
        """How many more guesses it takes to start with this one than with the best."""
        if not tells_nothing(position, guess):
            return self.cost_of_telling(position, before, guess)
        if not self._rules.hard:
            return Cost(1.0, proved=True, is_wasted=True)
        # Later guesses must fit this row too, which may forbid the best of them.
        guesses, proved, _ = self._worked_out_cost(position, before, guess)
        return Cost(max(guesses, 1.0), proved, is_wasted=True)

    def cost_of_telling(self, position: Position, before: Evaluation, guess: str) -> Cost:
        """The cost of a guess that is known to tell something."""
        if guess == before.best:
            return Cost(0.0, before.proved)
        if self._is_solved and not position.rows and all(self._rules.symmetry):
            # Openings with the same numbers of copies, such as 1123 and 6454, cost the same.
            key = (Cost, rules_key(self._rules), *sorted(map(guess.count, guess)))
            return ANSWERS.get(key, lambda: self._worked_out_cost(position, before, guess), _size)
        return self._worked_out_cost(position, before, guess)

    def _worked_out_cost(self, position: Position, before: Evaluation, guess: str) -> Cost:
        if before.proved and (total := self._exact_total(position, guess)):
            codes = position.estimate
            return Cost((total - round(before.guesses * codes)) / codes, proved=True)
        more = self._estimate(position, guess) - self._estimate(position, before.best)
        return Cost(min(max(more, 0.0), _MOST_ESTIMATED_COST), proved=False)

    def _exact_total(self, position: Position, guess: str) -> int | None:
        if position.estimate <= _FEW_CODES or not self._is_solved:
            parts = position.split(guess)
            parts.pop(self._rules.feedback_rule.win, None)
            if max(parts.values(), default=0) <= 2:
                return position.estimate + 2 * sum(parts.values()) - len(parts)
        value = self._search(position, guess)
        return value.total if value else None

    def _search(self, position: Position, guess: str | None = None) -> Value | None:
        """Return the exact value, or None if the search is too costly.

        A solved board is searched with no budget. On other boards, after a few searches
        have run out of budget, only small positions are tried.
        """
        if self._is_solved:
            return value_in(position, guess, budget=None)
        has_given_up = self._failures >= _MOST_FAILURES and position.estimate > _ALWAYS_SEARCHED
        if not self.searches:
            return None
        if has_given_up or not is_worth_searching(position):
            return book_value(position, guess)
        value = value_in(position, guess, _budget_for(self._rules))
        self._failures += value is None
        return value

    def _estimate(self, position: Position, guess: str) -> float:
        parts, win = position.weighted_split(guess), self._rules.feedback_rule.win
        unsolved = (size for score, size in parts.items() if score != win)
        later_guesses = sum(size * self._typical_guesses(size) for size in unsolved)
        return 1 + later_guesses / sum(parts.values())

    def _typical_guesses(self, codes: float) -> float:
        """Estimate the guesses needed for this many candidates.

        Two take 1.5 guesses, and each further guess divides the candidates by a constant factor.
        """
        if codes <= 2:
            return (codes + 1) / 2
        return max(2 - 1 / codes, 1.5 + math.log(codes / 2) / self._rate)

    @cached_property
    def _rate(self) -> float:
        return _remembered(_information_per_guess, self._rules, self._control)


class QuickGrader(Grader):
    """Never searches, so that a drill can sift many guesses for one that is worth grading."""

    searches = False

    def _shortlist(self, position: Position) -> list[str]:
        return [
            guess
            for can_win in (True, False)
            for guess in quick_ranking(
                position, _GUESSES_TRIED, possible_only=can_win, most_codes=_SAMPLE_CODES
            )
        ]


def _remembered(find: Callable[[Position], Fact], rules: Rules, control: Control) -> Fact:
    """Work out a fact about a board from its first position, unless it is known already."""
    key = (find, rules_key(rules))
    return ANSWERS.get(key, lambda: find(Position(rules, (), control)), _size)


def _size(_fact: object) -> int:
    return _BYTES_PER_FACT


def _budget_for(rules: Rules) -> int:
    return _SMALL_BOARD_BUDGET if rules.guess_count <= _SMALL_BOARD else MOVE_BUDGET


def _is_solved(start: Position) -> bool:
    """Whether the board is small, and has a book or can be solved within the budget."""
    if not has_kept_search(start):
        return False
    if book_par(start.rules):
        return True
    return is_worth_searching(start) and bool(value_in(start, None, _budget_for(start.rules)))


def _par(start: Position) -> Evaluation:
    return Grader(start.rules, start.control).work_out(start)


def _information_per_guess(start: Position) -> float:
    """The logarithm of the factor by which a good guess divides the codes, in sample games."""
    rng = random.Random(0)
    games = _SAMPLE_GAMES if start.candidates.complete else _SLOW_SAMPLE_GAMES
    secrets = (start.random_code(rng) for _ in range(games))
    steps = [step for secret in secrets for step in _information_gains(start, secret)]
    return _PERFECT_PLAY_FACTOR * statistics.fmean(steps)


def _information_gains(position: Position, secret: str) -> Iterator[float]:
    """Play a quick game until two candidates are left, and yield the entropy of each guess."""
    rules = position.rules
    while position.estimate > 2 or not position.rows:
        guess = quick_ranking(position, 1, possible_only=True, most_codes=_SAMPLE_CODES)[0]
        yield _entropy(position.weighted_split(guess).values())
        position = position.after(Row(guess, rules.score(secret, guess)))


def tells_nothing(position: Position, guess: str) -> bool:
    """Whether the guess's score is known beforehand, and is not a win."""
    win = position.rules.feedback_rule.win
    if not (position.matrix or position.candidates.complete):
        return any(row.guess == guess and row.score != win for row in position.rows)
    scores = position.column(guess)
    first = scores[:1].tobytes()
    return scores.tobytes() == first * len(scores) and scores.item(0) != position.scorer.index(win)


def _entropy(sizes: Iterable[float]) -> float:
    parts = list(sizes)
    whole = sum(parts)
    return sum(size / whole * math.log(whole / size) for size in parts)
