"""The strategies that play perfectly: from a book where there is one, and else by exact search.

Every command imports this for the strategies' names, so what they work with is imported late.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.tree import Node, Value
from keypeg.engine.control import SolveRequest
from keypeg.engine.limits import (
    MAX_GUESSES,
    MAX_LISTED,
    MAX_SECRETS,
    MAX_TABLE_BYTES,
    MOVE_BUDGET,
    check_searchable,
    guesses_allowed,
    may_take_hours,
)
from keypeg.engine.strategies.heuristics import ENTROPY, MOST_PARTS
from keypeg.engine.strategies.strategy import BOOK, MOST_WINS, SEARCH, Choice, Strategy
from keypeg.reading.codes import code_form

if TYPE_CHECKING:
    from keypeg.engine.position import Position
    from keypeg.engine.solution import Solution

# A search seldom ends within a move's budget unless it is within one of these limits. Each gives
# the most candidates, and the most pairs of a candidate and a guess.
_SEARCH_LIMITS = ((2500, 8_000_000), (100, 30_000_000))
# The search for the most wins has these limits. Its budget too is a little under a second.
_MOST_PAIRS_FOR_WINS, _BUDGET_FOR_WINS = 50_000_000, 600_000_000
# Even after an unlucky score, a good guess divides the candidates by about this much.
_WORST_CASE_DIVISOR = 6
_WORST_CASE_DIVISOR_OF_MARKS = 12
# Reading a long list takes some of a move's second, so its searches are kept shorter.
_MOST_GUESSES_OF_A_SHORT_LIST = 8000
_MOST_PAIRS_ON_A_LONG_LIST = 1_200_000
_BUDGET_ON_A_LONG_LIST = MOVE_BUDGET // 3


class Auto(Strategy):
    """Searches for about a second, and falls back on a heuristic if that is not enough."""

    name = "auto"
    is_solvable = False

    def from_book(
        self, rules: Rules, rows: Sequence[Row], guesses_left: int | None
    ) -> Choice | None:
        from keypeg.engine.books.book import book_guess

        move = book_guess(rules, rows, guesses_left)
        return _proved(move, BOOK) if move else None

    def pick(self, position: "Position", guesses_left: int | None) -> Choice:
        from keypeg.engine.strategies.shortlist import MOVE_WORK

        # With two guesses left, each score that a guess can get wins one code.
        fallback = MOST_PARTS if guesses_left == 2 else ENTROPY
        searched = self._by_search(position, guesses_left)
        return searched or fallback.pick(position, guesses_left, MOVE_WORK)

    def _by_search(self, position: "Position", left: int | None) -> Choice | None:
        has_marks = position.rules.feedback_rule.gives_marks
        divisor = _WORST_CASE_DIVISOR_OF_MARKS if has_marks else _WORST_CASE_DIVISOR
        may_run_out = left is not None and position.estimate > divisor ** (left - 1)
        try:
            value = self._value(position, left)
        except NoAnswerError:
            value, may_run_out = None, True
        if value:
            return _proved(value, SEARCH)
        return _for_most_wins(position, left) if left and may_run_out else None

    def _value(self, position: "Position", left: int | None) -> Value | None:
        from keypeg.engine.exact.inspection import inspected_value
        from keypeg.engine.values import searched_value

        if budget := _budget_for(position):
            return searched_value(position, None, left, budget)
        return inspected_value(position, None, guesses_allowed(left))


class Optimal(Auto):
    """Searches for as long as it takes."""

    name = "optimal"
    is_solvable = is_exact = True

    def check(self, rules: Rules) -> None:
        check_searchable(rules)

    def _value(self, position: "Position", left: int | None) -> Value:
        from keypeg.engine.values import value_with_progress

        value = value_with_progress(position, None, left)
        if value is None:
            about = "about " if position.count is None else ""
            raise TooLargeError(
                f"This position is too large for the optimal strategy: it has {about}"
                f"{position.estimate:,} possible codes and {position.rules.guess_count:,} guesses. "
                f"The limits are {MAX_SECRETS:,} codes, {MAX_GUESSES:,} guesses and "
                f"{MAX_TABLE_BYTES:,} pairs of a code and a guess. Try another strategy."
            )
        return value

    def solve(self, rules: Rules, request: SolveRequest) -> "Solution":
        from keypeg.engine.solution import verify

        tree = _recorded_tree(rules, request) or _searched_tree(rules, request)
        with request.control.doing("checking the tree", rules.secret_count) as task:
            control = replace(request.control, on_progress=task.reach)
            solution = verify(rules, tree, request.limit, control)
        return replace(solution, strategy=self.name, proved=True)


def _recorded_tree(rules: Rules, request: SolveRequest) -> Node | None:
    """A book stands in only for a search of hours. A checkpoint or a cluster asks for a search."""
    if not may_take_hours(rules) or request.checkpoint is not None or request.cluster is not None:
        return None
    from keypeg.engine.books.book import book_tree

    if tree := book_tree(rules, request.opening, request.limit):
        request.control.on_notice(
            f"The best tree for {code_form(rules, 'secret')} comes from a recorded proof.\n"
            "To search for it again, which takes hours, add --checkpoint FILE."
        )
    return tree


def _searched_tree(rules: Rules, request: SolveRequest) -> Node:
    from keypeg.engine.exact.proof import solve_optimal

    # Whoever goes on from a checkpoint has been warned before, and may have little left to do.
    if may_take_hours(rules) and not os.path.lexists(request.checkpoint or ""):
        request.control.on_notice(f"A search of {rules.secret_count:,} secrets may take hours.")
    return solve_optimal(rules, request)


def _proved(value: Value, method: str) -> Choice:
    return Choice(value.guess, method, proved=True, expected=value.total / value.secrets)


def _budget_for(position: "Position") -> int:
    """The work that a move's search may take, which is 0 if none should start."""
    if not is_worth_searching(position):
        return 0
    # In Wordle's hard play the search keeps its whole budget, as only it can see a trap coming.
    if not is_long_list(position.rules) or position.rules.wordle_hard:
        return MOVE_BUDGET
    is_short = position.estimate * _guesses_to_search(position) <= _MOST_PAIRS_ON_A_LONG_LIST
    return _BUDGET_ON_A_LONG_LIST if is_short else 0


def is_long_list(rules: Rules) -> bool:
    return bool(rules.codes) and rules.guess_count > _MOST_GUESSES_OF_A_SHORT_LIST


def is_worth_searching(position: "Position") -> bool:
    """Whether an exact search is likely to end within a move's budget."""
    rules, codes = position.rules, position.estimate
    most_pairs = max((pairs for most, pairs in _SEARCH_LIMITS if codes <= most), default=0)
    if rules.guess_count > MAX_LISTED or not most_pairs:
        return False
    # Listing the guesses takes longer than most small positions do.
    if codes * rules.guess_count <= most_pairs:
        return True
    return codes * _guesses_to_search(position) <= most_pairs


def _guesses_to_search(position: "Position") -> int:
    from keypeg.engine.scorers import legal_guesses
    from keypeg.engine.symmetry import useful_guesses

    useful = useful_guesses(position.rules, position.candidates.codes)
    return len(legal_guesses(position.rules, position.rows, useful))


def _for_most_wins(position: "Position", left: int) -> Choice | None:
    from keypeg.engine.exact.wins import most_wins

    if position.estimate * position.rules.guess_count > _MOST_PAIRS_FOR_WINS:
        return None
    guess = most_wins(position, left, _BUDGET_FOR_WINS)
    claim = "The guesses may run out, so it aims at the most wins. It is not proved best."
    return Choice(guess, MOST_WINS, proved=left == 2, claim=claim) if guess else None
