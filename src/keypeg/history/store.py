"""The history: storing a series move by move, and finding games again."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from keypeg.core.errors import IllegalError
from keypeg.core.roles import Aid, Role
from keypeg.files import data_folder
from keypeg.history.columns import GAME_COLUMNS, decoding, from_columns, to_columns
from keypeg.history.database import DamagedRecordError, Database
from keypeg.history.records import GameRecord, SeriesRecord

_GAME_VALUES = ", ".join("?" for _ in GAME_COLUMNS.split(","))


def own_history_path() -> Path:
    """Where the history of the person who runs keypeg is kept."""
    return data_folder() / "history.sqlite3"


class ChangedElsewhereError(Exception):
    """Another keypeg has stored a move in this series since we read it."""


class History:
    """Every method raises HistoryError if the file cannot be used."""

    def __init__(
        self,
        path: Path,
        warn: Callable[[str], None],
        check_plan: Callable[[Any], object] = dict,
    ) -> None:
        """A stored plan that `check_plan` fails on counts as damage."""
        self.database = Database(path, warn)
        self._check_plan = check_plan

    def save(self, series: SeriesRecord) -> SeriesRecord:
        """Store the series whole, and return it with its new revision."""
        return self.database.write(lambda db: _save(db, series))

    def series(self, key: str) -> SeriesRecord | None:
        return next(iter(self._series("key = ?", key)), None)

    def series_between(self, first_key: str, last_key: str) -> list[SeriesRecord]:
        return self._series("key BETWEEN ? AND ?", first_key, last_key)

    def series_of_game(self, number: int) -> SeriesRecord | None:
        where = "key = (SELECT series FROM games WHERE number = ?)"
        return next(iter(self._series(where, str(number))), None)

    def unfinished(self) -> list[SeriesRecord]:
        """The unfinished series, starting with the one that was played last."""
        # The plus makes SQLite use the index of unfinished series, and not walk through them all.
        return self._series("NOT finished ORDER BY +rowid DESC")

    def _series(self, where: str, *values: object) -> list[SeriesRecord]:
        def read(db: sqlite3.Connection) -> Iterator[SeriesRecord]:
            query = f"SELECT key, plan, finished, revision, touched FROM series WHERE {where}"
            for key, stored_plan, finished, *stamps in db.execute(query, values).fetchall():
                games = tuple(_find_games(db, "series = ? ORDER BY position", key).values())
                if not games:
                    raise DamagedRecordError("a series has lost its games")
                with decoding():
                    self._check_plan(plan := json.loads(stored_plan))
                yield SeriesRecord(key, plan, games, bool(finished), *stamps)

        return self.database.read(lambda db: list(read(db)))

    def games(self, last: int | None = None) -> dict[int, GameRecord]:
        """The games by number, oldest first: all, or the last few."""
        newest_first = self._games("1 ORDER BY number DESC LIMIT ?", last or -1)
        return dict(reversed(newest_first.items()))

    def game(self, number: int) -> GameRecord | None:
        # As text, a number too large for SQLite is merely not found.
        return self._games("number = ?", str(number)).get(number)

    def numbered_game(self, number: int) -> GameRecord:
        """The game whose number a person gave."""
        if record := self.game(number):
            return record
        raise IllegalError(f"There is no game {number}. `keypeg history` lists the games.")

    def is_empty(self) -> bool:
        """Whether nothing has been played."""
        query = "SELECT 1 FROM games UNION ALL SELECT 1 FROM journals LIMIT 1"
        return not self.database.read(lambda db: db.execute(query).fetchone())

    def last_finished(self) -> int | None:
        """The last finished game in which the player guessed, or else in which anyone did."""
        latest = (
            "SELECT number FROM series CROSS JOIN games ON series = key "
            "WHERE guesses > 0 AND outcome IS NOT NULL "
            f"ORDER BY role = '{Role.MAKE}', series.rowid DESC, position DESC LIMIT 1"
        )
        return next(iter(self._games(f"number = ({latest})")), None)

    def add_aid(self, number: int, aid: Aid) -> None:
        """Mark a game as aided, and raise its revision so that any other open keypeg notices."""

        def write(db: sqlite3.Connection) -> None:
            record = _find_games(db, "number = ?", number).get(number)
            if record is None or record.aided(aid) == record:
                return
            db.execute(
                f"UPDATE games SET ({GAME_COLUMNS}) = ({_GAME_VALUES}) WHERE number = ?",
                (*to_columns(record.aided(aid)), number),
            )
            db.execute(
                "UPDATE series SET revision = revision + 1 "
                "WHERE key = (SELECT series FROM games WHERE number = ?)",
                (number,),
            )

        self.database.write(write)

    def _games(self, where: str, *values: object) -> dict[int, GameRecord]:
        return self.database.read(lambda db: _find_games(db, where, *values))

    def setting(self, name: str) -> Any:
        return self.database.read(lambda db: _setting(db, name))

    def change_setting(self, name: str, change: Callable[[Any], object]) -> None:
        """`change` is given the stored value, or None, in the transaction that replaces it."""

        def write(db: sqlite3.Connection) -> None:
            value = json.dumps(change(_setting(db, name)))
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

        self.database.write(write)

    def remember(self, name: str, value: object) -> None:
        self.change_setting(name, lambda _: value)


def _setting(db: sqlite3.Connection, name: str) -> Any:
    found = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    with decoding():
        return json.loads(found[0]) if found else None


def _save(db: sqlite3.Connection, series: SeriesRecord) -> SeriesRecord:
    stored = db.execute("SELECT revision FROM series WHERE key = ?", (series.key,)).fetchone()
    if stored and stored[0] != series.revision:
        raise ChangedElsewhereError
    saved = replace(series, revision=series.revision + 1)
    # A replaced row gets the highest rowid, which keeps the order of play whatever the clock does.
    db.execute(
        "INSERT OR REPLACE INTO series VALUES (?, ?, ?, ?, ?)",
        (saved.key, json.dumps(saved.plan), saved.finished, saved.revision, saved.touched),
    )
    for position, record in enumerate(saved.games):
        columns = to_columns(record)
        db.execute(
            f"INSERT INTO games (series, position, {GAME_COLUMNS}) VALUES (?, ?, {_GAME_VALUES}) "
            f"ON CONFLICT (series, position) DO UPDATE SET ({GAME_COLUMNS}) = ({_GAME_VALUES})",
            (saved.key, position, *columns, *columns),
        )
    return saved


def _find_games(db: sqlite3.Connection, where: str, *values: object) -> dict[int, GameRecord]:
    found = db.execute(f"SELECT number, {GAME_COLUMNS} FROM games WHERE {where}", values)
    return {columns[0]: from_columns(columns[1:]) for columns in found}
