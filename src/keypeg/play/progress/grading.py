"""The grades of a player's past games. Those that are missing are worked out a few at a time."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.game import Game
from keypeg.core.rules import Rules
from keypeg.engine.control import Control
from keypeg.engine.limits import needs_cpsat
from keypeg.history.database import HistoryError
from keypeg.history.grades import Grade, GradedGame, RowMistake, latest_games, store_grades
from keypeg.history.store import History

LATEST_GAMES = 500
# A board's size does not foretell how long its reviews take, so this one budget is in seconds.
# It decides only when a game is graded, and never what its grade is.
_CPU_SECONDS = 1.5
_TINY_BOARD = Rules(3, "1234")
_UNGRADABLE = Grade(cost=None)


def stored_games(history: History) -> list[GradedGame]:
    """The latest games, newest first, with the grades that are known so far."""
    return [
        game._replace(grade=_UNGRADABLE) if needs_cpsat(game.record.game.rules) else game
        for game in latest_games(history, LATEST_GAMES)
    ]


def grade_more(
    history: History, games: Sequence[GradedGame], control: Control | None
) -> list[GradedGame]:
    """Grade the first games that lack a grade, until the budget is spent, and store the grades."""
    fresh = {}
    try:
        for game in _grade_some([game for game in games if game.grade is None], control):
            fresh[game.number] = game
    finally:  # what was done before an interruption is kept
        if fresh:
            with suppress(HistoryError):  # a read-only history still gets its figures
                store_grades(history, fresh.values())
    return [fresh.get(game.number, game) for game in games]


def _grade_some(games: Sequence[GradedGame], control: Control | None) -> Iterator[GradedGame]:
    """A review that has begun is finished, so that even the slowest game gets its turn."""
    if not games:
        return
    # The progress of one review says nothing about the progress of them all.
    control = control and replace(control, on_progress=lambda _: None)
    # Loading or compiling the search would use up the budget, so it is done before the start.
    _grade(Game(_TINY_BOARD), control)
    deadline = time.process_time() + _CPU_SECONDS
    for game in games:
        yield game._replace(grade=_grade(game.record.game, control))
        if time.process_time() >= deadline:
            return


def _grade(game: Game, control: Control | None) -> Grade:
    from keypeg.coach.reviews.review import review

    try:
        graded = review(game.rules, game.rows, control)
    except (TooLargeError, NoAnswerError):
        return _UNGRADABLE
    mistakes = (
        RowMistake(number, row.mistake, row.cost)
        for number, row in enumerate(graded.rows, 1)
        if row.mistake
    )
    return Grade(graded.cost, graded.proved, tuple(mistakes))
