"""A history of an older version opens whole, whatever happens while it is being migrated."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from pathlib import Path
from threading import Barrier

import pytest

from keypeg import PRESETS
from keypeg.cli.front_end import local_player
from keypeg.core.roles import Kind, Role
from keypeg.engine.control import Control
from keypeg.history import database, schema
from keypeg.history.records import Daily
from keypeg.history.statistics import statistics
from keypeg.play.menus.statistics_report import Records
from keypeg.play.menus.unfinished import unfinished
from keypeg.play.progress import past_mistakes
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.journal import Journal
from keypeg.play.settings import Settings
from keypeg.play.sharing import stored_result
from tests.scripting import call
from tests.support import resumed

LATEST = len(schema.MIGRATIONS)
# With a cache of one page, SQLite has changed the file itself by the time of the kill.
KILLED_WHILE_MIGRATING = """
import os, signal, sqlite3, sys
from keypeg.history.schema import migrate

db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.set_trace_callback(lambda sql: sys.argv[2] in sql and os.kill(os.getpid(), signal.SIGKILL))
db.execute("BEGIN IMMEDIATE")
migrate(db)
db.execute("COMMIT")
"""


def install(version, home):
    home.mkdir(exist_ok=True)
    sample = Path(__file__).with_name(f"version-{version}.sqlite3")
    return Path(shutil.copyfile(sample, home / "history.sqlite3"))


@pytest.fixture
def path(home):
    return install(1, home)


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def check_version_1():
    player = local_player()
    totals = statistics(player.history.strict, date(2026, 12, 25))
    assert (totals.played, totals.won, totals.unfinished) == (6, 3, 1)
    assert (totals.daily_streaks[Daily.CODE], totals.ladders[0].rung) == ((1, 1), 1)
    assert player.history.strict.game(1).game.rows == (("113", (1, 1)), ("123", (3, 0)))
    assert player.settings == Settings(PRESETS["bulls"], strategy="knuth", assist=True)
    match = resumed(player)
    assert (match.plan.kind, match.plan.terms.bonus, match.view.role) == (Kind.MATCH, 2, Role.DUEL)
    assert match.do(Guess("5678")).scoreboard.totals == (-1, 0)
    assert player.history.take_warnings() == []


def test_a_file_of_version_1_opens_whole(path):
    check_version_1()
    assert version_of(path) == LATEST


def test_a_later_migration_runs_once_and_keeps_everything(path, monkeypatch):
    later = [*schema.MIGRATIONS, ("ALTER TABLE games ADD COLUMN note TEXT",)]
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    check_version_1()
    assert version_of(path) == len(later)


@pytest.mark.parametrize("before", ["CREATE TABLE grades", "COMMIT"])
def test_a_migration_that_is_killed_leaves_the_old_file(path, before):
    old = path.read_bytes()
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, path, before])
    assert killed.returncode == -signal.SIGKILL
    assert path.with_name("history.sqlite3-journal").exists()
    assert (version_of(path), path.read_bytes()) == (1, old)
    check_version_1()


def test_keypegs_that_all_found_the_old_version_migrate_it_once(path, monkeypatch):
    all_have_looked = Barrier(3, timeout=60)

    def look_together(db):
        is_old = schema.needs_migration(db)
        all_have_looked.wait()
        return is_old

    with monkeypatch.context() as patch, ThreadPoolExecutor(3) as pool:
        patch.setattr(database, "needs_migration", look_together)
        patch.setattr(database, "_SECONDS_TO_WAIT_FOR_A_LOCK", 60)
        found = list(pool.map(lambda _: local_player().history.strict.games(), range(3)))
    assert found == [local_player().history.strict.games()] * 3
    check_version_1()


def test_a_read_only_file_is_read_as_it_is(path, monkeypatch):
    """File modes do not bind root, so SQLite itself is told that it may only read."""
    connect, old = sqlite3.connect, path.read_bytes()

    def read_only(target, **options):
        return connect(
            f"{path.as_uri()}?mode=ro" if target == path else target, uri=True, **options
        )

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", read_only)
        shown = [call("history --csv"), call("stats --json")]
    assert path.read_bytes() == old
    assert shown == [call("history --csv"), call("stats --json")]


@pytest.mark.parametrize("lock", ["DEFERRED", "IMMEDIATE"])
def test_an_old_file_that_another_program_has_open_can_be_read(path, monkeypatch, lock):
    monkeypatch.setattr(database, "_SECONDS_TO_WAIT_FOR_A_LOCK", 0.01)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(f"BEGIN {lock}")
        db.execute("SELECT * FROM games").fetchall()
        games = local_player().history.strict.games()
    assert version_of(path) == 1
    assert games == local_player().history.strict.games()


def test_a_file_of_version_2_opens_whole(home):
    install(2, home)
    player = local_player()
    records = Records.read(player.history.strict, date(2026, 12, 25))
    assert records.is_complete
    assert records.statistics.puzzles == {"easy": (2, 1, 0, 1, 1)}
    assert records.statistics.daily_streaks[Daily.CODE] == (0, 0)
    mistakes = [(each.number, each.row, each.kind) for each in past_mistakes(records.games)]
    assert (1, 2, "ruled-out") in mistakes
    late = stored_result(player.history.strict, 2)
    assert late[1:] == ("🟩🟩🟩🟩 💡", "Played late")
    challenge = resumed(player)
    assert challenge.view.rules.feedback == "marks"
    assert challenge.do(Guess("234")).share[1:3] == ("⬜🟨🟨", "🟩🟩🟩")
    assert player.settings.rules == PRESETS["bulls"]


@pytest.mark.parametrize("version", [3, 4])
def test_a_file_with_journals_opens_whole(home, version):
    install(version, home)
    player = local_player()
    *journals, challenge = (each.open(player) for each in unfinished(player))
    assistant, lesson, puzzle = (Journal.restore(player, j, Control()).session for j in journals)
    assert (assistant.view.rules.repeats, len(assistant.view.game.rows)) == (True, 3)
    assert "step 2 of 9" in lesson.view.heading
    assert [row.guess for row in puzzle.view.game.rows] == ["3277", "5243"]
    assert challenge.do(Guess("3632")).game.rows == (("1122", (1, 0)), ("3632", (4, 0)))
