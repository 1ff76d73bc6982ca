"""The history: storing games move by move, with journals, puzzles and settings."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.roles import CODEMAKERS, Aid, Kind, Outcome, Role
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_from_json
from keypeg.files import data_folder
from keypeg.game import game_of
from keypeg.history.database import DamagedRecordError, Database
from keypeg.history.records import (
    GameRecord,
    JournalRecord,
    PuzzleRecord,
    SeriesRecord,
    WaitingJournal,
)
from keypeg.history.schema import NewerVersionError

GAME_COLUMNS = (
    "kind, role, started, rules, rows, guesses, secret, strategy, seed, aids, outcome, "
    "hinted_rows, late"
)
_GAME_VALUES = ", ".join("?" for _ in GAME_COLUMNS.split(","))
# A browser can still go back to a session that has ended, while its journal is among these.
_ENDED_JOURNALS_KEPT = 12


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
        raise IllegalError(f"There is no game {number} in the history.")

    def number_of(self, series_key: str, position: int) -> int | None:
        """The number of a series' game, if it is stored. Positions count from 0."""
        return next(iter(self._games("series = ? AND position = ?", series_key, position)), None)

    def position_of(self, number: int) -> int:
        """The place of a stored game in its series."""
        query = "SELECT position FROM games WHERE number = ?"
        return int(self.database.read(lambda db: db.execute(query, (number,)).fetchone()[0]))

    def is_empty(self) -> bool:
        """Whether nothing has been played here. The assistant's games are played elsewhere."""
        query = (
            "SELECT 1 FROM games UNION ALL SELECT 1 FROM journals WHERE json_valid(opening) "
            "AND json_extract(opening, '$.activity') IS NOT 'assistant' LIMIT 1"
        )
        return not self.database.read(lambda db: db.execute(query).fetchone())

    def last_finished(self) -> int | None:
        """The last finished game in which the player guessed, or else in which anyone did."""
        latest = (
            "SELECT number FROM series CROSS JOIN games ON series = key "
            "WHERE guesses > 0 AND outcome IS NOT NULL "
            "ORDER BY role IN (?, ?), series.rowid DESC, position DESC LIMIT 1"
        )
        return next(iter(self._games(f"number = ({latest})", *CODEMAKERS)), None)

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

    def save_journal(self, journal: JournalRecord) -> None:
        """Of the journals that are not waiting to be finished, only the latest are kept."""
        texts = json.dumps(journal.opening), json.dumps(journal.commands)

        def write(db: sqlite3.Connection) -> None:
            # A replaced row gets the highest rowid, so rowids give the order of play.
            db.execute(
                "INSERT OR REPLACE INTO journals VALUES (?, ?, ?, ?, ?)",
                (journal.key, *texts, journal.standing, journal.touched),
            )
            db.execute(
                "DELETE FROM journals WHERE rowid IN (SELECT rowid FROM journals "
                "WHERE standing = '' ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (_ENDED_JOURNALS_KEPT,),
            )

        self.database.write(write)

    def journal(self, key: str) -> JournalRecord | None:
        def read(db: sqlite3.Connection) -> JournalRecord | None:
            query = "SELECT opening, commands, standing, touched FROM journals WHERE key = ?"
            for opening, commands, standing, touched in db.execute(query, (key,)):
                with decoding():
                    opened, done = dict(json.loads(opening)), tuple(map(dict, json.loads(commands)))
                    return JournalRecord(key, opened, done, standing, touched)
            return None

        return self.database.read(read)

    def waiting_journals(self) -> list[WaitingJournal]:
        """The one that was played last comes first."""
        query = (
            "SELECT key, standing, touched FROM journals WHERE standing != '' ORDER BY rowid DESC"
        )
        return self.database.read(lambda db: [*map(WaitingJournal._make, db.execute(query))])

    def save_puzzle(self, puzzle: PuzzleRecord) -> None:
        statement = (
            "INSERT INTO puzzles (ended, rules, level, solved, wrong_answers, hinted) "
            "VALUES (:ended, :rules, :level, :solved, :wrong_answers, :hinted)"
        )
        values = puzzle._asdict() | {"rules": json.dumps(puzzle.rules.to_json())}
        self.database.write(lambda db: db.execute(statement, values))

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


def to_columns(record: GameRecord) -> tuple[Any, ...]:
    game = record.game
    return (
        record.kind,
        record.role,
        record.started,
        json.dumps(game.rules.to_json()),
        json.dumps(game.rows),
        len(game.rows),
        record.secret,
        record.strategy,
        record.seed,
        " ".join(sorted(record.aids)),
        record.outcome,
        " ".join(map(str, sorted(record.hinted_rows))),
        record.late,
    )


def from_columns(columns: tuple[Any, ...]) -> GameRecord:
    kind, role, started, rules, rows, _, secret, strategy, seed, aids, outcome, hinted, late = (
        columns
    )
    with decoding():
        scored = tuple(Row(guess, score_from_json(score)) for guess, score in json.loads(rows))
        return GameRecord(
            game=game_of(stored_rules(rules), scored),
            kind=Kind(kind),
            role=Role(role),
            started=started,
            secret=secret,
            strategy=strategy,
            seed=seed,
            aids=frozenset(map(Aid, aids.split())),
            outcome=Outcome(outcome) if outcome else None,
            hinted_rows=frozenset(map(int, hinted.split())),
            late=bool(late),
        )


@lru_cache(maxsize=64)  # a board with a long word list takes megabytes
def stored_rules(text: str) -> Rules:
    stored = json.loads(text)
    # A release adds a feedback rule without a migration, so the file's version does not show it.
    if stored.get("feedback", Rules.feedback) not in FEEDBACK_RULES:
        raise NewerVersionError
    return Rules.from_json(stored)


@contextmanager
def decoding() -> Iterator[None]:
    """Whatever goes wrong in reading stored values is damage to the file."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, KeypegError) as error:
        raise DamagedRecordError("a stored record cannot be read") from error
