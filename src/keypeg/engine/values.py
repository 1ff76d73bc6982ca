"""The value of a position, from the cheapest source that has it. All of them give the same.

1. The board's book.
2. Inspection, where one of the candidates all but tells the others apart.
3. An answer that was given before.
4. The short search, in NumPy, if the position is small.
5. The compiled search, with a score table for this position alone. Once a small board has had many
   of those, it gets one table for all its positions, and a search that is kept.

NumPy is imported only when the book runs out, and Numba only when a compiled search starts.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.text import counted
from keypeg.core.tree import Value
from keypeg.engine.books.book import book_guess
from keypeg.engine.caches import ANSWERS, BOARDS, rules_key
from keypeg.engine.control import Control, Progress
from keypeg.engine.jit.patience import Patience
from keypeg.engine.limits import MAX_SCORES, OverBudgetError, guesses_allowed
from keypeg.game import game_of

if TYPE_CHECKING:
    from keypeg.engine.exact.kernel.score_table import ScoreTable
    from keypeg.engine.position import Position

# So few codes are always quick to search, so they need no budget and can share what is kept.
_MOST_WITH_NO_BUDGET = 12
_BYTES_PER_ANSWER = 700
# Setting up a search takes as long as working out this many scores.
_SCORES_PER_NEW_SEARCH = 1_000_000
# Hard play has a kernel of its own, so this is keyed by whether the rows bind the guesses.
_PATIENCE = defaultdict[bool, Patience](Patience)


def position_value(
    rules: Rules,
    rows: Sequence[Row],
    *,
    guess: str | None = None,
    guesses_left: int | None = None,
    with_progress: bool = False,
    control: Control | None = None,
) -> Value | None:
    """Look the rows up in the book, and else search for as long as it takes."""
    if guess is not None:
        game_of(rules, tuple(rows)).check_hard(guess)
    if value := book_guess(rules, rows, guesses_left, guess):
        return value
    from keypeg.engine.position import Position

    position = Position(rules, rows, control)
    if with_progress:
        return value_with_progress(position, guess, guesses_left)
    return searched_value(position, guess, guesses_left, budget=None)


def value_in(position: "Position", guess: str | None, budget: int | None) -> Value | None:
    """The value with no guess limit, from the book or else as `searched_value` gives it."""
    return book_value(position, guess) or searched_value(position, guess, None, budget)


def book_value(position: "Position", guess: str | None) -> Value | None:
    """The value, if a book has it."""
    if position.has_left_book:
        return None
    value = book_guess(position.rules, position.rows, None, guess)
    position.has_left_book = bool(position.rows) and value is None and guess is None
    return value


def searched_value(
    position: "Position", guess: str | None, guesses_left: int | None, budget: int | None
) -> Value | None:
    """The least total and a guess that reaches it, or the total when `guess` is played first.

    None if the position is too large, or needs more work than the budget. The answer never depends
    on what was asked before. Raises NoAnswerError if no code fits the rows, or no strategy is sure
    to finish in the guesses left.
    """
    from keypeg.engine.exact.inspection import inspected_value

    left = guesses_allowed(guesses_left)
    return inspected_value(position, guess, left) or _remembered(position, guess, left, budget)


def value_with_progress(
    position: "Position", guess: str | None, guesses_left: int | None
) -> Value | None:
    """Do as `searched_value` does with no budget, but report bounds on the way, as a solve does."""
    from keypeg.engine.exact.inspection import inspected_value

    left = guesses_allowed(guesses_left)
    value = inspected_value(position, guess, left) or _by_either_search(
        position, guess, left, None, with_progress=True
    )
    if value:
        position.control.on_progress(Progress(1, 1, value.total, value.total))
    return value


def _remembered(
    position: "Position", guess: str | None, left: int, budget: int | None
) -> Value | None:
    is_kept = has_kept_search(position)
    if is_kept and position.estimate <= _MOST_WITH_NO_BUDGET:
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
    position: "Position",
    guess: str | None,
    left: int,
    budget: int | None,
    with_progress: bool = False,
) -> Value | None:
    """If one search gives up, the other is asked. So their order cannot change the answer."""

    def short() -> Value | None:
        from keypeg.engine.exact.short_search import short_search

        answer = short_search(position, guess, left)
        return answer and _as_value(answer, position, left)

    def compiled() -> Value | None:
        may_share = budget is None and not with_progress and has_kept_search(position)
        if may_share and position.count and _is_worth_keeping(position):
            return _by_kept_search(position, guess, left)
        return by_new_search(position, guess, left, budget, with_progress)

    if _PATIENCE[position.rules.rows_bind_guesses].lasts():
        return short() or compiled()
    return compiled() or short()


def has_kept_search(position: "Position") -> bool:
    """Whether the board is small enough, and the position's value depends on its codes alone."""
    is_small = position.matrix is not None and len(position.scorer.scores) <= MAX_SCORES
    return is_small and position.rules.candidates_fix_guesses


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
    position: "Position",
    guess: str | None,
    left: int,
    budget: int | None,
    with_progress: bool = False,
) -> Value | None:
    """Search the position with a score table of its own, and with nothing remembered."""
    from keypeg.engine.exact.kernel.score_table import budget_left, table_for

    table = table_for(position, budget, guess=guess)
    if table is None:
        return None
    from keypeg.engine.exact.search import ExactSearch

    search = ExactSearch(position.rules, table, position.control, budget=budget_left(budget, table))
    question = search.question(left, guess)
    if with_progress:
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
    if not len(table.anagrams):  # which have a kernel that no small position uses
        _PATIENCE[table.is_hard].end()


def _as_value(answer: tuple[int, str | None], position: "Position", left: int) -> Value:
    total, best = answer
    if best is None:
        raise NoAnswerError(f"No strategy is sure to find the code in {counted(left, 'guess')}.")
    return Value(total, position.estimate, best)
