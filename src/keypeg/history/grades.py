"""Past games with their grades. A grade is what a review found, kept so it is worked out once."""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from keypeg.core.roles import Role
from keypeg.history.records import GameRecord
from keypeg.history.store import GAME_COLUMNS, History, decoding, from_columns

# In a game between two people, nothing says which of them owns this history.
_IS_THE_PLAYERS = f"role IN ('{Role.BREAK}', '{Role.EVIL}') AND outcome IS NOT NULL AND guesses > 0"


class RowMistake(NamedTuple):
    row: int
    kind: str
    cost: float


class Grade(NamedTuple):
    cost: float | None  # None if the review failed, so that it is not tried again
    proved: bool = False
    mistakes: tuple[RowMistake, ...] = ()


class GradedGame(NamedTuple):
    number: int
    record: GameRecord
    grade: Grade | None  # until it has been worked out

    def never_graded(self) -> "GradedGame":
        """The game, marked so that no review of it is tried."""
        return self._replace(grade=Grade(cost=None))


def latest_own_games(history: History, count: int) -> list[GradedGame]:
    """The finished games in which the player made a guess, newest first."""
    return _newest(history, _IS_THE_PLAYERS, count, 0)


def page_of_games(history: History, count: int | None, skipped: int = 0) -> list[GradedGame]:
    """Games of every kind, newest first. Without a `count`, they are all the rest."""
    return _newest(history, "1", count or -1, skipped)


def _newest(history: History, where: str, count: int, skipped: int) -> list[GradedGame]:
    query = (
        f"SELECT number, cost, proved, mistakes, {GAME_COLUMNS} "
        f"FROM games LEFT JOIN grades ON game = number WHERE {where} "
        "ORDER BY number DESC LIMIT ? OFFSET ?"
    )

    def read(db: sqlite3.Connection) -> list[GradedGame]:
        return [
            GradedGame(number, from_columns(tuple(columns)), _grade(cost, proved, mistakes))
            for number, cost, proved, mistakes, *columns in db.execute(query, (count, skipped))
        ]

    return history.database.read(read)


def count_own_games(history: History) -> int:
    """How many games `latest_own_games` could list."""
    return _count(history, _IS_THE_PLAYERS)


def count_all_games(history: History) -> int:
    return _count(history, "1")


def _count(history: History, where: str) -> int:
    query = f"SELECT count(*) FROM games WHERE {where}"
    return int(history.database.read(lambda db: db.execute(query).fetchone()[0]))


def store_grades(history: History, graded: Iterable[GradedGame]) -> None:
    """Store each grade under its game's number, unless that game has other rows by now."""
    statement = (
        "INSERT OR REPLACE INTO grades SELECT number, ?, ?, ? FROM games "
        "WHERE number = ? AND rows = ?"
    )
    values = [
        (grade.cost, grade.proved, json.dumps(grade.mistakes), number, json.dumps(record.game.rows))
        for number, record, grade in graded
        if grade
    ]
    history.database.write(lambda db: db.executemany(statement, values))


def _grade(cost: float | None, proved: int, mistakes: str | None) -> Grade | None:
    if mistakes is None:
        return None
    with decoding():
        found = tuple(
            RowMistake(int(row), str(kind), float(lost)) for row, kind, lost in json.loads(mistakes)
        )
        return Grade(None if cost is None else float(cost), bool(proved), found)
