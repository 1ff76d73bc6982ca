"""Asking the exact search about one position. Numba is imported only when a search starts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.engine.exact.limits import MAX_GUESSES, is_searchable
from keypeg.engine.value import Value

if TYPE_CHECKING:
    from keypeg.engine.exact.tables.score_table import ScoreTable
    from keypeg.engine.position import Position

# Each is a little under a second of its search's work.
MOVE_BUDGET, MOVE_BUDGET_FOR_WINS = 350_000_000, 600_000_000
_WORK_PER_SCORE = 2
_NO_CODE_FITS = "No code fits all of these scores."


def by_kept_search(position: "Position", guess: str | None, left: int) -> Value:
    from keypeg.engine.caches.searches import kept_search

    if not position.count:
        raise NoAnswerError(_NO_CODE_FITS)
    search = kept_search(position.rules, position.control)
    total, best = search.best(position.numbers, left, guess, position.control)
    return _as_value(total, position.count, best, left)


def by_new_search(
    position: "Position", guess: str | None, left: int, budget: int | None, is_long: bool
) -> Value | None:
    rules, control = position.rules, position.control
    table = table_for(rules, position.rows, control, budget, guess=guess)
    if table is None:
        return None

    from keypeg.engine.exact.proof import prove
    from keypeg.engine.exact.search import ExactSearch, OverBudgetError, Question
    from keypeg.engine.exact.tables.score_table import guess_number

    search = ExactSearch(rules, table, control, budget=_budget_left(budget, table))
    opening = None if guess is None else guess_number(rules, table, guess)
    question = Question(search.all_rows, left, opening)
    if is_long:
        prove(search, question, jobs=None)
    elif budget is None:
        search.total(question, jobs=None)  # all cores fill the transposition table for `best`
    try:
        total, best = search.best(question)
    except OverBudgetError:
        return None
    return _as_value(total, len(table.secrets), best, left)


def _as_value(total: int, secrets: int, best: str | None, left: int) -> Value:
    if best is None:
        raise NoAnswerError(f"No strategy is sure to find the code in {counted(left, 'guess')}.")
    return Value(total, secrets, best)


def most_wins(
    rules: Rules,
    rows: Sequence[Row],
    guesses_left: int,
    *,
    budget: int | None = None,
    control: Control | None = None,
) -> str | None:
    """The guess after which most codes can still be found in time.

    Where the budget cuts the search short this is the best one found, which is not proved; it is
    None if the position is too large, or the budget too small to find any.
    """
    control = control or Control()
    table = table_for(rules, rows, control, budget)
    if table is None:
        return None

    from keypeg.engine.exact.tables.score_table import guess_name
    from keypeg.engine.exact.wins import best_for_wins

    guess = best_for_wins(table, guesses_left, _budget_left(budget, table), control)
    return None if guess is None else guess_name(rules, table, guess)


def table_for(
    rules: Rules,
    rows: Sequence[Row],
    control: Control,
    budget: int | None = None,
    *,
    guess: str | None = None,
    every_guess: bool = False,
) -> "ScoreTable | None":
    """Build the score table of the candidates, or return None if it would be too large.

    Unless `every_guess` is wanted, it leaves out guesses that add nothing, but never `guess`.
    """
    if rules.guess_count > MAX_GUESSES:
        return None
    from keypeg.engine.codes import secret_array
    from keypeg.engine.scorers import fitting, legal_guesses

    secrets = fitting(rules, secret_array(rules), rows)
    if len(secrets) == 0:
        raise NoAnswerError(_NO_CODE_FITS)

    from keypeg.engine.exact.tables.score_table import build_table, useful_guesses

    guesses = legal_guesses(
        rules, rows, None if every_guess else useful_guesses(rules, secrets, guess)
    )
    if not is_searchable(rules, len(secrets), len(guesses)):
        return None
    scores = len(guesses if rules.hard else secrets) * len(guesses)
    if budget is not None and scores * _WORK_PER_SCORE > budget:
        return None
    try:
        return build_table(rules, secrets, guesses, control)
    except TooLargeError:
        return None


def _budget_left(budget: int | None, table: "ScoreTable") -> int | None:
    """Return what is left of the budget after paying for the score table."""
    return None if budget is None else budget - table.scores.size * _WORK_PER_SCORE
