"""How a player is getting on: the grades, costs and mistakes of their past games.

Grades that are missing are worked out a few at a time. Costs on different boards are not alike,
so they are never mixed.
"""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import correlation, fmean
from typing import Any, Literal, NamedTuple

from keypeg.coach.graded_row import is_close_to_best
from keypeg.coach.mistakes import MISTAKES, MistakeKind
from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.roles import Outcome, Role
from keypeg.core.rules import Rules
from keypeg.engine.control import Control
from keypeg.engine.limits import needs_cpsat
from keypeg.game import Game
from keypeg.history.database import HistoryError
from keypeg.history.grades import Grade, GradedGame, RowMistake, latest_own_games, store_grades
from keypeg.history.records import GameRecord
from keypeg.history.store import History

LATEST_GAMES = 500
# A board's size does not foretell how long its reviews take, so this one budget is in seconds.
# It decides only when a game is graded, and never what its grade is.
_CPU_SECONDS = 1.5
# Its review loads the compiled search. A smaller board would be left to NumPy.
_TINY_BOARD = Rules(4, "1234")

FEWEST_FOR_A_TREND = 10
# Chance alone goes this far in one direction about once in a hundred times.
_STANDARD_ERRORS = 2.33
_LEAST_CHANGE = 0.05


def stored_games(history: History) -> list[GradedGame]:
    """The latest games, newest first, with the grades that are known so far."""
    return [
        game.never_graded() if needs_cpsat(game.record.game.rules) else game
        for game in latest_own_games(history, LATEST_GAMES)
    ]


def grade_more(
    history: History, games: Sequence[GradedGame], control: Control | None
) -> list[GradedGame]:
    """Grade the first games that lack a grade, until the budget is spent, and store the grades."""
    fresh = {}
    try:
        for game in _grade_some(games, control):
            fresh[game.number] = game
    finally:  # what was done before an interruption is kept
        if fresh:
            with suppress(HistoryError):  # a read-only history still gets its figures
                store_grades(history, fresh.values())
    return [fresh.get(game.number, game) for game in games]


def _grade_some(games: Sequence[GradedGame], control: Control | None) -> Iterator[GradedGame]:
    """A review that has begun is finished, so that even the slowest game gets its turn."""
    if not (waiting := [game for game in games if game.grade is None]):
        return
    # The progress of one review says nothing about the progress of them all.
    control = replace(control or Control(), on_progress=lambda _: None)
    # Loading or compiling the search would use up the budget, so it is done before the start.
    _grade(Game(_TINY_BOARD), control)
    deadline = time.process_time() + _CPU_SECONDS
    with control.doing("grading", len(games)) as task:
        for done, game in enumerate(waiting, len(games) - len(waiting)):
            task.done = done
            yield game._replace(grade=_grade(game.record.game, control))
            if time.process_time() >= deadline:
                return


def _grade(game: Game, control: Control | None) -> Grade:
    from keypeg.coach.review import review

    try:
        graded = review(game.rules, game.rows, control)
    except (TooLargeError, NoAnswerError):
        return Grade(cost=None)
    mistakes = (
        RowMistake(number, row.mistake, row.cost)
        for number, row in enumerate(graded.rows, 1)
        if row.mistake
    )
    return Grade(graded.cost, graded.proved, tuple(mistakes))


class GameCost(NamedTuple):
    number: int
    started: str
    cost: float
    proved: bool


class Trend(NamedTuple):
    """The average cost of the last `games` games, against that of as many before them."""

    direction: Literal["better", "worse", "unclear"]
    games: int
    before: float
    after: float


class BoardCosts(NamedTuple):
    rules: Rules
    role: Role
    games: tuple[GameCost, ...]  # oldest first

    @property
    def average(self) -> float:
        return fmean(game.cost for game in self.games)

    @property
    def proved(self) -> bool:
        return all(game.proved for game in self.games)

    @property
    def trend(self) -> Trend | None:
        return trend([game.cost for game in self.games])

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_json(),
            "role": self.role,
            "average": self.average,
            "trend": self.trend and self.trend._asdict(),
            "games": [game._asdict() for game in self.games],
        }


def _is_comparable(record: GameRecord) -> bool:
    """Help lowers a game's cost, and so does stopping early. Neither is getting better."""
    return record.outcome in (Outcome.BROKEN, Outcome.UNBROKEN) and not record.had_help


def _costs_by_board(games: Iterable[GradedGame]) -> list[BoardCosts]:
    """The board with the most games comes first."""
    boards = defaultdict(list)
    for number, record, grade in sorted(games, key=lambda game: game.number):
        if grade and grade.cost is not None and _is_comparable(record):
            cost = GameCost(number, record.started, grade.cost, grade.proved)
            boards[record.game.rules, record.role].append(cost)
    found = (BoardCosts(rules, role, tuple(costs)) for (rules, role), costs in boards.items())
    return sorted(found, key=lambda board: (-len(board.games), -board.games[-1].number))


def trend(costs: Sequence[float]) -> Trend | None:
    """A change is real if cost goes with the order of play more than it would in a shuffle.

    This is a permutation test of their correlation, in its normal approximation.
    """
    if len(costs) < FEWEST_FOR_A_TREND:
        return None
    half = len(costs) // 2
    before, after = fmean(costs[-2 * half : -half]), fmean(costs[-half:])
    if abs(after - before) >= _LEAST_CHANGE:
        rise = correlation(range(len(costs)), costs) * math.sqrt(len(costs) - 1)
        if (rise if after > before else -rise) >= _STANDARD_ERRORS:
            return Trend("better" if after < before else "worse", half, before, after)
    return Trend("unclear", half, before, after)


class PastMistake(NamedTuple):
    number: int  # of the game, as `keypeg history` lists it
    game: Game
    row: int  # from 1
    kind: str  # a key of MISTAKES
    cost: float
    proved: bool  # whether all the figures of its game are exact

    @property
    def is_excused(self) -> bool:
        """As in a review, a game's last guess is excused if it won, or might have."""
        game = self.game
        if not (game.over and self.row == len(game.rows)):
            return False
        return game.won or game.undo().may_be_secret(game.rows[-1].guess)


def past_mistakes(games: Iterable[GradedGame]) -> list[PastMistake]:
    """The rows that a review grades below `good`, in the order of the games."""
    return [
        PastMistake(number, record.game, row, kind, cost, grade.proved)
        for number, record, grade in games
        if grade
        for row, kind, cost in grade.mistakes
        if not is_close_to_best(cost) and kind in MISTAKES
    ]


def _by_kind(mistakes: Iterable[PastMistake]) -> dict[str, list[PastMistake]]:
    """The commonest kind comes first, and of two that are as common, the costlier."""
    kinds = defaultdict(list)
    for mistake in mistakes:
        kinds[mistake.kind].append(mistake)
    return dict(sorted(kinds.items(), key=lambda item: (-len(item[1]), -_total_cost(item[1]))))


def _total_cost(mistakes: Sequence[PastMistake]) -> float:
    return sum(mistake.cost for mistake in mistakes)


def worded(mistakes: Sequence[PastMistake]) -> MistakeKind:
    """The kind that these mistakes share, in the terms of their boards."""
    return MISTAKES[mistakes[0].kind].worded(*(mistake.game.rules for mistake in mistakes))


class Coverage(NamedTuple):
    """Numbers of games. All but the `graded` ones are left out."""

    graded: int
    uncharted: int  # graded, but played with help or not played to the end
    waiting: int
    too_large: int
    older: int


class ProgressSummary(NamedTuple):
    boards: Sequence[BoardCosts]
    mistakes: dict[str, list[PastMistake]]
    coverage: Coverage

    @classmethod
    def of(cls, games: Sequence[GradedGame], total: int) -> "ProgressSummary":
        """`games` are the latest of `total` games that can have a grade."""
        graded = [game for game in games if game.grade and game.grade.cost is not None]
        waiting = sum(game.grade is None for game in games)
        coverage = Coverage(
            graded=len(graded),
            uncharted=sum(not _is_comparable(game.record) for game in graded),
            waiting=waiting,
            too_large=len(games) - len(graded) - waiting,
            older=total - len(games),
        )
        return cls(_costs_by_board(graded), _by_kind(past_mistakes(graded)), coverage)

    def to_json(self) -> dict[str, Any]:
        return {
            "costs": [board.to_json() for board in self.boards],
            "mistakes": [
                {
                    "kind": kind,
                    "name": worded(rows).name,
                    "count": len(rows),
                    "cost": _total_cost(rows),
                    "proved": all(each.proved for each in rows),
                    "rows": [{"number": each.number, "row": each.row} for each in rows],
                }
                for kind, rows in self.mistakes.items()
            ],
            "coverage": self.coverage._asdict(),
        }
