"""Grading a guess or a game by the guesses still needed on average: its cost, and its luck.

With V the guesses still needed under perfect play, and Q the same when the row's guess comes first,
cost = Q - V before, and luck = Q - 1 - V after. So guesses = par + costs - luck.
"""

import math
import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar

import numpy as np

from keypeg.coach.budgets import SAMPLE_CODES, Budgets, entropy
from keypeg.coach.graded_row import GradedRow, is_close_to_best, label_for, plain_grade
from keypeg.coach.mistakes import MISTAKES, Decision, kind_of_mistake
from keypeg.coach.rarer_words import obscurity
from keypeg.coach.word_choice import WORDS_RANKED, familiar_equal, familiar_first
from keypeg.coach.wording import none_listed, probably
from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.scores import Move, Row
from keypeg.core.sentences import say
from keypeg.core.tree import Value, least_total
from keypeg.engine.books.book import book_guess, book_par
from keypeg.engine.caches import ANSWERS, rules_key
from keypeg.engine.control import Control, Progress
from keypeg.engine.exact.inspection import inspected_value
from keypeg.engine.position import Position
from keypeg.engine.strategies.part_costs import N_LOG_N
from keypeg.engine.strategies.shortlist import MOVE_WORK, quick_ranking, shortlist
from keypeg.engine.values import has_kept_search, value_in
from keypeg.game import check_hard_play

Known = TypeVar("Known")

_BYTES_PER_ENTRY = 500

# An estimate compares this many promising guesses, which it finds with a part of a move's work.
_GUESSES_TRIED, _ESTIMATE_WORK = 4, MOVE_WORK // 4
# The games that measure how fast a board narrows down. Fewer are played where codes are sampled.
_SAMPLE_GAMES, _SLOW_SAMPLE_GAMES = 16, 3
# On the solved boards, perfect play gains this many times the information per guess that the sample
# games do.
_PERFECT_PLAY_FACTOR = 1.12
# Sizes of parts are too rough a guide to charge a whole turn for a guess that tells something.
_MOST_ESTIMATED_COST = 0.95

_NO_CODE_FITS = "No code fits all the rows, so a score must be wrong. The assistant can find it."


class Evaluation(NamedTuple):
    """The guesses still needed under perfect play, and the guess to start with."""

    guesses: float
    best: str
    proved: bool


class Cost(NamedTuple):
    guesses: float
    proved: bool
    is_wasted: bool = False


_WASTED = Cost(1.0, proved=True, is_wasted=True)


class Grades(NamedTuple):
    """The rows, and the values of the positions before the first and after the last."""

    start: Evaluation
    rows: tuple[GradedRow, ...]
    end: Evaluation


def grade_game(
    rules: Rules, moves: Sequence[Move], control: Control | None, boards: Sequence[Rules] = ()
) -> Grades:
    """If the lists grow during the game, `boards` has those before each legal row, and after."""
    played = [move for move in moves if isinstance(move, Row)]
    boards = boards or [rules] * (len(played) + 1)
    position = Position(boards[0], (), control)
    # The rows are checked first, because grading even one may have to compile the search.
    outcomes = list(_positions_after(position, moves, boards))
    check_hard_play(boards[-1], played)
    game = GameGrader(position)
    start = game.value
    for move, after in zip(moves, outcomes, strict=True):
        position.control.check()
        position.control.on_progress(Progress(len(game.rows), len(moves)))
        game.grade(move, after)
    return Grades(start, tuple(game.rows), game.value)


class GameGrader:
    """Grades the moves of one game as they come. `value` is that of the position after them."""

    def __init__(self, start: Position) -> None:
        self._position, self._grader = start, Grader(start)
        self._earlier: dict[int, Row] = {}
        self.value = self._grader.evaluate(start)
        self.rows: list[GradedRow] = []

    def grade(self, move: Move, after: Position | None = None) -> GradedRow:
        """A caller that has the position `after` the move may give it, on another board too."""
        position, value = self._position, self.value
        after = after or _position_after(position, move)
        cost = _WASTED
        if isinstance(move, Row) and after is not position and value.guesses:
            cost = self._grader.cost_of_row(position, value, move, after)
            self.value = self._value_after(move, after)
        guess, score, illegal = (
            (*move, None) if isinstance(move, Row) else (move.text, None, move.reason)
        )
        best, mistake = guess, None
        if label_for(cost.guesses) != "best":
            best = _best_to_show(position, value)
            decision = Decision(position, self._earlier, guess, best, cost.guesses, illegal)
            mistake = kind_of_mistake(decision)
        row = GradedRow(
            guess,
            score,
            possible_before=position.estimate,
            possible_after=after.estimate,
            best=best,
            cost=cost.guesses,
            # Adding zero turns -0.0 into 0.0.
            luck=round(value.guesses - self.value.guesses + cost.guesses - 1, 12) + 0.0,
            proved=value.proved and cost.proved and self.value.proved,
            cost_proved=cost.proved,
            best_proved=value.proved and (cost.proved or bool(mistake) or guess == value.best),
            counted=(position.count is not None, after.count is not None),
            illegal=illegal,
            mistake=mistake,
            board=position.rules,
        )
        self.rows.append(row)
        if isinstance(move, Row):
            self._earlier[len(self.rows)] = move
        self._position = after
        return row

    def _value_after(self, row: Row, after: Position) -> Evaluation:
        if row.score == after.rules.feedback_rule.win:
            return Evaluation(0.0, row.guess, proved=True)
        if after.rules is not self._position.rules:
            self._grader = Grader(after, self._grader.budgets)
        return self._grader.evaluate(after)


def _positions_after(
    position: Position, moves: Sequence[Move], boards: Sequence[Rules]
) -> Iterator[Position]:
    rules, rows = position.rules, list[Row]()
    for move in moves:
        if isinstance(move, Row):
            rows.append(move)
        if boards[len(rows)] is position.rules:
            position = _position_after(position, move)
        else:
            position = Position(boards[len(rows)], rows, position.control)
        if position.count == 0:
            raise NoAnswerError(none_listed(rules) if rules.codes else _NO_CODE_FITS)
        yield position


def _position_after(position: Position, move: Move) -> Position:
    """It is the very same position if the move changes nothing."""
    if not isinstance(move, Row) or move in position.rows:
        return position
    rules, after = position.rules, position.after(move)
    is_telling = after.count is None or after.count != position.count
    # In hard play, even a score that was known beforehand binds the later guesses.
    has_changed = is_telling or rules.rows_bind_guesses or move.score == rules.feedback_rule.win
    return after if has_changed else position


class Assessment(NamedTuple):
    move: Decision
    is_wasted: bool

    @property
    def label(self) -> str:
        return label_for(self.move.cost, is_wasted=self.is_wasted)

    @property
    def mistake(self) -> str | None:
        return None if self.label == "best" else kind_of_mistake(self.move)

    @property
    def verdict(self) -> str:
        guess, proved = self.move.drawn_guess, self.move.proved
        if self.label == "best":
            return say(f"No guess {'is' if proved else 'looks'} better than {guess}.")
        grade = "mistake" if self.label == "mistake" else f"{plain_grade(self.label)} guess"
        return say(f"{guess} is {probably(proved)}a {grade}.")

    @property
    def reason(self) -> str:
        """Why the guess costs something. It is empty for a best guess."""
        return MISTAKES[kind].reason(self.move) if (kind := self.mistake) else ""


def assess(position: Position, earlier: Mapping[int, Row], guess: str) -> Assessment:
    """`earlier` has the rows that led to the position, by their numbers."""
    win = position.rules.feedback_rule.win
    if code := next((row.guess for row in earlier.values() if row.score == win), None):
        return Assessment(
            Decision(position, earlier, guess, code, 1.0, proved=True), is_wasted=True
        )
    grader = Grader(position)
    before = grader.evaluate(position)
    cost, proved, is_wasted = grader.cost(position, before, guess)
    best = _best_to_show(position, before)
    move = Decision(position, earlier, guess, best, cost, proved=proved and before.proved)
    return Assessment(move, is_wasted)


def known_alternative(move: Decision) -> str | None:
    """A word that everyone knows, and that is close to an obscure best guess in its cost."""
    if not obscurity(move.best):
        return None
    position = move.position
    rivals = familiar_first(position, quick_ranking(position, WORDS_RANKED))[:_GUESSES_TRIED]
    grader = Grader(position)
    before = grader.evaluate(position)
    for word in (rival for rival in rivals if not obscurity(rival)):
        cost = grader.cost(position, before, word)
        if cost.proved and is_close_to_best(cost.guesses):
            return word
    return None


def _best_to_show(position: Position, value: Evaluation) -> str:
    if not (value.proved and value.guesses):
        return value.best
    return familiar_equal(position, value.best, round(value.guesses * position.estimate))


class Grader:
    """Grades by exact search where that is affordable, and otherwise estimates from part sizes."""

    searches: ClassVar[bool] = True

    def __init__(self, first: Position, budgets: Budgets | None = None) -> None:
        """Past its opening, a list is not solved, since each word that widens it makes another."""
        self._rules, self._control = rules, control = first.rules, first.control
        self.budgets = budgets or Budgets()
        may_solve = self.searches and not (rules.codes and first.rows)
        self._is_solved = may_solve and _remembered(_is_solved, rules, control)

    def cost_of_row(
        self, position: Position, before: Evaluation, row: Row, after: Position
    ) -> Cost:
        """The cost of a row that leads to another position."""
        has_told = after.rules is position.rules and not self._rules.rows_bind_guesses
        cost = (self._cost_of_telling if has_told else self.cost)(position, before, row.guess)
        # After the opening, a book plays only best guesses, so it need not be asked again.
        after.has_left_book = position.has_left_book or (cost.guesses > 0 and bool(position.rows))
        return cost

    def evaluate(self, position: Position) -> Evaluation:
        if self._is_solved and not position.rows:
            return _remembered(_par, self._rules, self._control)
        return self.work_out(position)

    def work_out(self, position: Position) -> Evaluation:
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
        if not _tells_nothing(position, guess):
            return self._cost_of_telling(position, before, guess)
        if not self._rules.rows_bind_guesses:
            return _WASTED
        # Later guesses must fit this row too, which may forbid the best of them.
        guesses, proved, _ = self._worked_out_cost(position, before, guess)
        return Cost(max(guesses, 1.0), proved, is_wasted=True)

    def _cost_of_telling(self, position: Position, before: Evaluation, guess: str) -> Cost:
        """The cost of a guess that is known to tell something."""
        if guess == before.best:
            return Cost(0.0, before.proved)
        if self._is_solved and not position.rows and all(self._rules.symmetry):
            # Openings with the same numbers of copies, such as 1123 and 6454, cost the same.
            key = (Cost, rules_key(self._rules), *sorted(map(guess.count, guess)))
            return ANSWERS.get(key, lambda: self._worked_out_cost(position, before, guess), _size)
        return self._worked_out_cost(position, before, guess)

    def _worked_out_cost(self, position: Position, before: Evaluation, guess: str) -> Cost:
        if before.proved and (value := self._search(position, guess)):
            codes = position.estimate
            return Cost((value.total - round(before.guesses * codes)) / codes, proved=True)
        more = self._estimate(position, guess) - self._estimate(position, before.best)
        return Cost(min(max(more, 0.0), _MOST_ESTIMATED_COST), proved=False)

    def _search(self, position: Position, guess: str | None = None) -> Value | None:
        """The exact value, or None if the search is too costly. A solved board needs no budget."""
        if self._is_solved:
            return value_in(position, guess, budget=None)
        if not self.searches:
            return inspected_value(position, guess)
        return self.budgets.value(position, guess)

    def _estimate(self, position: Position, guess: str) -> float:
        """Where scores ignore places, a group of anagrams is found as one code, and then tried."""
        parts, feedback = position.weighted_split(guess), self._rules.feedback_rule
        groups, orders_tried = _anagram_groups(position)
        found = {feedback.win}
        if feedback.ignores_places and feedback.win in parts:
            found.add(feedback.from_numbers(self._rules.pegs))
        per_group = position.estimate / groups
        later_guesses = sum(
            size * self._typical_guesses(max(size / per_group, min(size, 1)))
            for score, size in parts.items()
            if score not in found
        )
        return 1 + later_guesses / sum(parts.values()) + orders_tried

    def _typical_guesses(self, codes: float) -> float:
        """Estimate the guesses needed for this many candidates.

        Two take 1.5 guesses, and each further guess divides the candidates by a constant factor.
        On the presets that are solved, this puts par within 5%. With two colours it is too low.
        """
        if codes <= 2:
            return (codes + 1) / 2
        return max(_least_average(codes), 1.5 + math.log(codes / 2) / self._rate)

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
                position, _GUESSES_TRIED, possible_only=can_win, most_codes=SAMPLE_CODES
            )
        ]


def _remembered(find: Callable[[Position], Known], rules: Rules, control: Control) -> Known:
    """Work out a fact about a board from its first position, unless it is known already."""
    key = (find, rules_key(rules))
    return ANSWERS.get(key, lambda: find(Position(rules, (), control)), _size)


def _size(_entry: object) -> int:
    return _BYTES_PER_ENTRY


def _is_solved(start: Position) -> bool:
    """Whether the board is small, and has a book or can be solved within the budget.

    A list's book does not show that: a poor opening that it lacks can take minutes to solve.
    """
    if not has_kept_search(start):
        return False
    if book_par(start.rules):
        return not start.rules.codes
    return bool(Budgets().value(start))


def _par(start: Position) -> Evaluation:
    return Grader(start).work_out(start)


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
    while not position.rows or round(_anagram_groups(position)[0]) > 2:
        guess = quick_ranking(position, 1, possible_only=True, most_codes=SAMPLE_CODES)[0]
        yield entropy(position.weighted_split(guess).values())
        position = position.after(Row(guess, rules.score(secret, guess)))


def _anagram_groups(position: Position) -> tuple[float, float]:
    """The groups of codes that only a win tells apart, and the wrong orders tried on average.

    Each code is a group of its own, unless scores ignore places.
    """
    if not position.rules.feedback_rule.ignores_places:
        return position.estimate, 0.0
    codes, weights = position.candidates.codes.copy(order="C"), position.candidates.weights
    codes.sort()
    groups, group_of, orders = np.unique(
        codes.view(f"V{position.rules.pegs}").ravel(), return_inverse=True, return_counts=True
    )
    if not position.candidates.complete:  # a sample lacks most orders, though nearly all still fit
        orders = np.array([_orders_of(group) for group in groups.tolist()])
    orders = orders[group_of]
    return float((weights / orders).sum()), float(np.average(orders - 1, weights=weights)) / 2


def _orders_of(pegs: bytes) -> int:
    copies = Counter(pegs).values()
    return math.factorial(len(pegs)) // math.prod(map(math.factorial, copies))


def _tells_nothing(position: Position, guess: str) -> bool:
    """Whether the guess's score is known beforehand, and is not a win."""
    win = position.rules.feedback_rule.win
    if not (position.matrix or position.candidates.complete):
        return any(row.guess == guess and row.score != win for row in position.rows)
    scores = position.column(guess)
    first = scores[:1].tobytes()
    return scores.tobytes() == first * len(scores) and scores.item(0) != position.scorer.index(win)


def _least_average(codes: float) -> float:
    return least_total(codes) / codes
