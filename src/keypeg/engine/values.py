"""The value of a position: from a book, from an earlier answer, or else from an exact search.

A small position goes to the short search, and any other to the compiled one, with a score table of
its own. Once a small board has had many, it gets a table for the whole board, and a search that is
kept. NumPy is imported only when the book runs out, and Numba only when a compiled search starts.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.text import counted
from keypeg.core.tree import Value
from keypeg.engine.books.book import book_guess
from keypeg.engine.caches import ANSWERS, BOARDS, rules_key
from keypeg.engine.control import Control, Progress
from keypeg.engine.jit.patience import Patience
from keypeg.engine.limits import MAX_GUESSES, MAX_SCORES, NO_LIMIT, OverBudgetError, is_searchable
from keypeg.game import game_of

if TYPE_CHECKING:
    from keypeg.engine.exact.kernel.score_table import ScoreTable
    from keypeg.engine.position import Position


# Each is a little under a second of its search's work.
MOVE_BUDGET, MOVE_BUDGET_FOR_WINS = 350_000_000, 600_000_000
# This budget gets a value only where a look at the candidates tells it, on a board of any size.
NO_SEARCH = 0
_WORK_PER_SCORE = 2
# So few codes are always quick to search, so they need no budget and can share what is kept.
_MOST_WITH_NO_BUDGET = 12
_BYTES_PER_ANSWER = 700
# Setting up a search takes as long as working out this many scores.
_SCORES_PER_NEW_SEARCH = 1_000_000
# Each form of the compiled search has its own, by whether it has hard play and anagrams.
_PATIENCE = defaultdict[tuple[bool, bool], Patience](Patience)


def position_value(
    rules: Rules,
    rows: Sequence[Row],
    *,
    guess: str | None = None,
    guesses_left: int | None = None,
    budget: int | None = None,
    is_long: bool = False,
    control: Control | None = None,
) -> Value | None:
    """Look the rows up in the book, and else do as `searched_value` does."""
    if guess is not None:
        game_of(rules, tuple(rows)).check_hard(guess)
    if value := book_guess(rules, rows, guesses_left, guess):
        return value
    from keypeg.engine.position import Position

    return searched_value(Position(rules, rows, control), guess, guesses_left, budget, is_long)


def value_in(position: "Position", guess: str | None, budget: int | None) -> Value | None:
    """Do as `position_value` does with no guess limit, for a caller that has the position."""
    return book_value(position, guess) or searched_value(position, guess, None, budget)


def book_value(position: "Position", guess: str | None) -> Value | None:
    """The value, if a book has it."""
    if position.has_left_book:
        return None
    value = book_guess(position.rules, position.rows, None, guess)
    position.has_left_book = bool(position.rows) and value is None and guess is None
    return value


def searched_value(
    position: "Position",
    guess: str | None,
    guesses_left: int | None,
    budget: int | None,
    is_long: bool = False,
) -> Value | None:
    """The least total and a guess that reaches it, or the total when `guess` is played first.

    None if the position is too large, or needs more work than the budget. The answer never depends
    on what was asked before. Raises NoAnswerError if no code fits the rows, or no strategy is sure
    to finish in the guesses left. A search that `is_long` has no budget, and goes in stages and
    reports its progress as a solve does.
    """
    from keypeg.engine.exact.inspection import inspected_value

    left = NO_LIMIT if guesses_left is None else max(0, min(guesses_left, NO_LIMIT))
    value = inspected_value(position, guess, left)
    if is_long:
        if value := value or _by_either_search(position, guess, left, None, is_long=True):
            position.control.on_progress(Progress(1, 1, value.total, value.total))
    elif not value and budget != NO_SEARCH:
        value = _remembered(position, guess, left, budget)
    return value


def _remembered(
    position: "Position", guess: str | None, left: int, budget: int | None
) -> Value | None:
    if (is_kept := has_kept_search(position)) and position.estimate <= _MOST_WITH_NO_BUDGET:
        budget = None
    if is_kept and budget is None:
        known_by: Hashable = position.numbers.tobytes()
        size = _BYTES_PER_ANSWER + position.numbers.nbytes
    else:  # whether a search gives up may depend on the rows, and not only on the codes that fit
        known_by = frozenset(position.rows)
        size = _BYTES_PER_ANSWER * (1 + len(position.rows))
    # The budget is part of the key, since a search with one starts from nothing.
    key = (rules_key(position.rules), known_by, guess, left, budget)
    return ANSWERS.get(
        key, lambda: _by_either_search(position, guess, left, budget), lambda _: size
    )


def _by_either_search(
    position: "Position", guess: str | None, left: int, budget: int | None, is_long: bool = False
) -> Value | None:
    """If one search gives up, the other is asked. So their order cannot change the answer."""

    def short() -> Value | None:
        from keypeg.engine.exact.short_search import short_search

        answer = short_search(position, guess, left)
        return answer and _as_value(answer, position, left)

    def compiled() -> Value | None:
        may_share = budget is None and not is_long and has_kept_search(position)
        if may_share and position.count and _is_worth_keeping(position):
            return _by_kept_search(position, guess, left)
        return by_new_search(position, guess, left, budget, is_long)

    patience = _PATIENCE[position.rules.rows_bind_guesses, False]  # few codes need no anagrams
    return (short() or compiled()) if patience.lasts() else (compiled() or short())


def has_kept_search(position: "Position") -> bool:
    """Whether the board is small enough, and the position's value depends on its codes alone."""
    rules = position.rules
    if not (position.matrix and len(position.scorer.scores) <= MAX_SCORES):
        return False
    return rules.candidates_fix_guesses


@dataclass
class _Spent:
    """What the searches of single positions have cost on one board, in scores."""

    scores: int = 0


def _is_worth_keeping(position: "Position") -> bool:
    """Whether searches with tables of their own have by now cost what the board's table would.

    So one hint or review does not wait for the whole table, and many still share it.
    """
    rules = position.rules
    spent = BOARDS.get((_Spent, rules_key(rules)), _Spent, lambda _: _BYTES_PER_ANSWER)
    spent.scores += position.estimate * rules.guess_count + _SCORES_PER_NEW_SEARCH
    return spent.scores >= rules.secret_count * rules.guess_count


def _by_kept_search(position: "Position", guess: str | None, left: int) -> Value:
    from keypeg.engine.exact.search import kept_search

    search = kept_search(position.rules, position.control)
    answer = search.best(position.numbers, left, guess, position.control)
    _note_compiled(search.table)
    return _as_value(answer, position, left)


def by_new_search(
    position: "Position", guess: str | None, left: int, budget: int | None, is_long: bool = False
) -> Value | None:
    table = table_for(position, budget, guess=guess)
    if table is None:
        return None
    from keypeg.engine.exact.search import ExactSearch

    search = ExactSearch(
        position.rules, table, position.control, budget=_budget_left(budget, table)
    )
    question = search.question(left, guess)
    if is_long:
        search.prove(question, jobs=None)
    elif budget is None:
        search.total(question, jobs=None)  # all cores fill the transposition table for `best`
    try:
        answer = search.best(question)
    except OverBudgetError:
        answer = None
    _note_compiled(table)
    return answer and _as_value(answer, position, left)


def _note_compiled(table: "ScoreTable") -> None:
    _PATIENCE[table.is_hard, len(table.anagrams) > 0].end()


def _as_value(answer: tuple[int, str | None], position: "Position", left: int) -> Value:
    total, best = answer
    if best is None:
        raise NoAnswerError(f"No strategy is sure to find the code in {counted(left, 'guess')}.")
    return Value(total, position.estimate, best)


def most_wins(position: "Position", guesses_left: int, budget: int | None = None) -> str | None:
    """The guess after which most codes can still be found in time.

    Where the budget cuts the search short this is the best one found, which is not proved; it is
    None if the position is too large, or the budget too small to find any.
    """
    table = table_for(position, budget)
    if table is None:
        return None
    from keypeg.engine.exact.kernel.score_table import guess_name
    from keypeg.engine.exact.wins import best_for_wins

    guess = best_for_wins(table, guesses_left, _budget_left(budget, table), position.control)
    return None if guess is None else guess_name(position.rules, table, guess)


def table_for(
    position: "Position",
    budget: int | None = None,
    *,
    guess: str | None = None,
    every_guess: bool = False,
) -> "ScoreTable | None":
    """Build the score table of the candidates, or return None if it would be too large.

    Unless `every_guess` is wanted, it leaves out guesses that add nothing, but never `guess`.
    """
    rules = position.rules
    if rules.guess_count > MAX_GUESSES:
        return None
    if not len(secrets := position.listed()):
        raise NoAnswerError("No code fits all of these scores.")
    from keypeg.engine.exact.kernel.score_table import build_table, useful_guesses
    from keypeg.engine.scorers import legal_guesses

    useful = None if every_guess else useful_guesses(rules, secrets, guess)
    guesses = legal_guesses(rules, position.rows, useful)
    if not is_searchable(rules, len(secrets), len(guesses)):
        return None
    scores = len(guesses if rules.hard else secrets) * len(guesses)
    if budget is not None and scores * _WORK_PER_SCORE > budget:
        return None
    try:
        return build_table(rules, secrets, guesses, position.control)
    except TooLargeError:
        return None


def _budget_left(budget: int | None, table: "ScoreTable") -> int | None:
    """Return what is left of the budget after paying for the score table."""
    return None if budget is None else budget - table.scores.size * _WORK_PER_SCORE
