"""What a player waits for. A run to the first prompt ends there, on empty input."""

import json
import os
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.cases import Call, Command, Measure
from keypeg.core.roles import Kind, Outcome, Role
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.core.scores import Row
from keypeg.core.spaces import DistinctCodes
from keypeg.game import Game
from keypeg.history.records import GameRecord
from keypeg.history.schema import migrate
from keypeg.history.store import GAME_COLUMNS, to_columns
from keypeg.play.opponents import computer_guess
from keypeg.play.series import Plan

_STORED_GAMES = 100_000
_GRADE_EVERY_GAME = (
    """INSERT OR IGNORE INTO grades SELECT number, 1, 1, '[[2, "weak", 1]]' FROM games"""
)


@dataclass(frozen=True)
class _WithLongHistory(Command):
    is_graded: bool = True

    def measure(self, python: str = sys.executable) -> Measure:
        home = Path(os.environ["KEYPEG_HOME"]) / "long-history"
        if not home.exists():
            home.mkdir()
            _fill(home / "history.sqlite3")
        with closing(sqlite3.connect(home / "history.sqlite3")) as db, db:
            db.execute(_GRADE_EVERY_GAME if self.is_graded else "DELETE FROM grades")
        with patch.dict(os.environ, KEYPEG_HOME=str(home)):
            return super().measure(python)


def _fill(path: Path) -> None:
    """In one transaction, as storing so many games move by move would take an hour."""
    rng = Random(1)
    samples = [to_columns(_finished_game(rng)) for _ in range(500)]
    plan, marks = json.dumps(Plan().to_json()), ", ".join("?" * len(samples[0]))
    with closing(sqlite3.connect(path)) as db, db:
        migrate(db)
        for number in range(_STORED_GAMES):
            key = rng.randbytes(8).hex()
            db.execute("INSERT INTO series VALUES (?, ?, 1, 1, ?)", (key, plan, number))
            db.execute(
                f"INSERT INTO games (series, position, {GAME_COLUMNS}) VALUES (?, 0, {marks})",
                (key, *rng.choice(samples)),
            )


def _finished_game(rng: Random) -> GameRecord:
    rules = rng.choice([rules for rules in PRESETS.values() if not rules.codes])
    *misses, secret = (
        DistinctCodes(rules.symbols, rules.pegs).draw(rng) for _ in range(rng.randint(3, 9))
    )
    rows = tuple(Row(guess, rules.score(secret, guess)) for guess in [*misses, secret])
    started, outcome = "2026-01-01T12:00:00+00:00", Outcome.BROKEN
    return GameRecord(Game(rules, rows), Kind.SINGLE, Role.BREAK, started, secret, outcome=outcome)


def _second_move(strategy: str) -> Call:
    """The heaviest move of a game: after the score that leaves most codes."""

    def move() -> None:
        opening = computer_guess(Game(STANDARD), strategy, 1, None)
        assert opening
        computer_guess(Game(STANDARD).play(opening, "01"), strategy, 1, None)

    return Call(f"two-moves-{strategy}", move)


CASES = [
    Command("first-prompt-menu", "--plain", runs=21),
    Command("first-prompt-break", "break --plain", runs=21),
    Command("first-prompt-make", "make --plain", runs=21),
    _WithLongHistory("first-prompt-100000-games", "break --plain", runs=21),
    _WithLongHistory("stats-100000-games", "stats --json", {"played": _STORED_GAMES}, runs=9),
    _WithLongHistory("stats-ungraded", "stats --json", {"played": _STORED_GAMES}, is_graded=False),
    _second_move("auto"),
    _second_move("knuth"),
]
