"""The value of a position, from a book, from an earlier answer, or else from a search."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from keypeg.core.game import game_of
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.books.lookup import book_guess
from keypeg.engine.caches.store import ANSWERS, BOARDS, rules_key
from keypeg.engine.control import Control
from keypeg.engine.exact.limits import NO_LIMIT
from keypeg.engine.limits import MAX_SCORES
from keypeg.engine.value import Value
from keypeg.engine.values.search import by_kept_search, by_new_search

if TYPE_CHECKING:
    from keypeg.engine.position import Position

# So few codes are always quick to search, so they need no budget and can share what is kept.
_MOST_WITH_NO_BUDGET = 12
_BYTES_PER_ANSWER = 700
# Setting up a search takes as long as working out this many scores.
_SCORES_PER_NEW_SEARCH = 1_000_000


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
    """The least total and a guess that reaches it, or the total when `guess` is played first.

    None if the position is too large, or needs more work than the budget. The answer never depends
    on what was asked before. Raises NoAnswerError if no code fits the rows, or no strategy is sure
    to finish in the guesses left. A search that `is_long` has no budget, and goes in stages and
    reports its progress as a solve does.
    """
    if guess is not None:
        game_of(rules, tuple(rows)).check_hard(guess)
    if value := book_guess(rules, rows, guesses_left, guess):
        return value
    from keypeg.engine.position import Position

    return _remembered_value(Position(rules, rows, control), guess, guesses_left, budget, is_long)


def value_in(position: "Position", guess: str | None, budget: int | None) -> Value | None:
    """Do as `position_value` does, for a caller that already has the position."""
    return book_value(position, guess) or _remembered_value(
        position, guess, None, budget, is_long=False
    )


def book_value(position: "Position", guess: str | None) -> Value | None:
    """The value, if a book has it."""
    if position.has_left_book:
        return None
    value = book_guess(position.rules, position.rows, None, guess)
    position.has_left_book = bool(position.rows) and value is None and guess is None
    return value


def _remembered_value(
    position: "Position",
    guess: str | None,
    guesses_left: int | None,
    budget: int | None,
    is_long: bool,
) -> Value | None:
    """The budget is part of the key, since a search with one starts from nothing."""
    left = NO_LIMIT if guesses_left is None else max(0, min(guesses_left, NO_LIMIT))
    is_kept = has_kept_search(position)
    if is_kept and position.estimate <= _MOST_WITH_NO_BUDGET:
        budget = None
    if is_kept:
        known_by: Hashable = position.numbers.tobytes()
        size = _BYTES_PER_ANSWER + position.numbers.nbytes
    else:
        known_by = frozenset(position.rows)
        size = _BYTES_PER_ANSWER * (1 + len(position.rows))

    def find() -> Value | None:
        if is_kept and budget is None and not is_long and _is_worth_keeping(position):
            return by_kept_search(position, guess, left)
        return by_new_search(position, guess, left, budget, is_long)

    key = (rules_key(position.rules), known_by, guess, left, budget)
    return find() if is_long else ANSWERS.get(key, find, lambda _: size)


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


def has_kept_search(position: "Position") -> bool:
    """Whether the board is small enough, and the position's value depends on its codes alone."""
    rules = position.rules
    if not (position.matrix and len(position.scorer.scores) <= MAX_SCORES):
        return False
    return not rules.hard or rules.guess_count == rules.secret_count
