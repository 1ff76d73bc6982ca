"""Puzzles that were solved or resigned. They are kept apart from the games."""

import json
import sqlite3
from typing import NamedTuple

from keypeg.history.records import PuzzleRecord
from keypeg.history.store import History


class PuzzleTotals(NamedTuple):
    played: int = 0
    solved: int = 0
    first_try: int = 0  # solved with no wrong answer and no hint
    with_hints: int = 0  # solved after a hint
    resigned: int = 0


def store_puzzle(history: History, puzzle: PuzzleRecord) -> None:
    statement = (
        "INSERT INTO puzzles (ended, rules, level, solved, wrong_answers, hinted) "
        "VALUES (:ended, :rules, :level, :solved, :wrong_answers, :hinted)"
    )
    values = puzzle._asdict() | {"rules": json.dumps(puzzle.rules.to_json())}
    history.database.write(lambda db: db.execute(statement, values))


def totals_by_level(db: sqlite3.Connection) -> dict[str, PuzzleTotals]:
    found = db.execute(
        "SELECT level, count(*), sum(solved), sum(solved AND NOT wrong_answers AND NOT hinted), "
        "sum(solved AND hinted), sum(NOT solved) FROM puzzles GROUP BY level"
    )
    return {level: PuzzleTotals(*totals) for level, *totals in found}
