"""How much work a review gives to each exact search, and which searches it does not start.

A search that fails has spent its whole budget for nothing. So the searches of one game learn from
each other's failures, and on a list the work is foreseen from the sizes of the parts.
"""

import math
from collections.abc import Iterable

from keypeg.core.errors import NoAnswerError
from keypeg.core.tree import Value
from keypeg.engine.books.book import book_par
from keypeg.engine.exact.inspection import inspected_value
from keypeg.engine.limits import MOVE_BUDGET
from keypeg.engine.position import Position
from keypeg.engine.scorers import legal_guesses
from keypeg.engine.strategies.perfect import is_long_list, is_worth_searching
from keypeg.engine.strategies.shortlist import quick_ranking
from keypeg.engine.values import book_value, value_in

# A board with no more legal guesses than this gets a larger budget, since solving it once makes
# every later review of it exact.
_SMALL_BOARD, _SMALL_BOARD_BUDGET = 2500, 7 * MOVE_BUDGET
# Reading a long list takes some of a review's time, and each step of its search is slower.
_LONG_LIST_BUDGET = MOVE_BUDGET // 2
# Up to so many codes, a position keeps its budget whatever is foreseen, or has failed.
_MOST_ALWAYS_SEARCHED = 150
_MOST_FAILURES = 2
# With more than this share of the codes of a position that failed, one is much the same search.
_SHARE_OF_A_FAILURE = 0.75
# A quick guess is chosen by how it splits this many of the possible codes.
SAMPLE_CODES = 300


class Budgets:
    """The searches of one game."""

    def __init__(self) -> None:
        self._failures = 0
        self._fewest_failed = math.inf

    def value(self, position: Position, guess: str | None = None) -> Value | None:
        """The exact value, with `guess` played first if given, or None if it is too costly."""
        budget = self._budget(position, guess)
        if not budget:
            return book_value(position, guess) or inspected_value(position, guess)
        try:
            value = value_in(position, guess, budget)
        except NoAnswerError:  # a search plays 99 guesses at most, and anagrams can take more
            value = None
        if value is None:
            self._failures += 1
            if guess is None:
                self._fewest_failed = min(self._fewest_failed, position.estimate)
        return value

    def _budget(self, position: Position, guess: str | None) -> int:
        """The work that a search may take, which is 0 if none should start."""
        rules, codes = position.rules, position.estimate
        # A list's book gives its par, but has few of its openings.
        is_off_book = guess and rules.codes and not position.rows and book_par(rules)
        if codes > _SHARE_OF_A_FAILURE * self._fewest_failed:
            return 0
        if not (is_off_book or is_worth_searching(position)):
            return 0
        is_small = rules.guess_count <= _SMALL_BOARD
        budget = _SMALL_BOARD_BUDGET if is_small else MOVE_BUDGET
        if codes <= _MOST_ALWAYS_SEARCHED:
            return budget
        if self._failures >= _MOST_FAILURES:
            return 0
        if not rules.codes:
            return MOVE_BUDGET if self._failures else budget
        if is_long_list(rules):
            budget = _LONG_LIST_BUDGET // (1 + self._failures)
        return budget if foreseen_work(position, guess) <= budget else 0


def foreseen_work(position: Position, guess: str | None) -> float:
    """The work of an exact search on a list, which is mostly right within a factor of three.

    The formula is fitted to lists of 150 to 2,300 codes, under each feedback rule. Its depth is the
    number of good guesses that would tell the codes apart. It does not serve a board of pegs, where
    symmetry can save all but a millionth of the work.
    """
    rules = position.rules
    guesses = len(legal_guesses(rules, position.rows))
    good = quick_ranking(position, 1, most_codes=SAMPLE_CODES)[0]
    gain = max(entropy(position.split(good).values()), 0.1)

    def work(codes: int) -> float:
        depth = math.log(codes) / gain
        return math.pow(codes**3 * guesses * math.exp(2 * depth), 0.8) / 360

    sizes = position.split(guess).values() if guess else [position.estimate]
    # The search's bounds are weaker where rows bind the guesses, and where anagrams score alike.
    handicap = (1.5 if rules.wordle_hard else 1) * (4 if rules.feedback_rule.ignores_places else 1)
    return handicap * sum(map(work, sizes))


def entropy(sizes: Iterable[float]) -> float:
    parts = list(sizes)
    whole = sum(parts)
    return sum(size / whole * math.log(whole / size) for size in parts)
