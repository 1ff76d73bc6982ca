"""Another program holds a lock on the history."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from keypeg import PRESETS
from keypeg.cli.front_end import local_player
from keypeg.history import database
from keypeg.play.series.plan import Plan
from keypeg.play.sessions.commands import Guess, PlayAgain
from keypeg.play.sessions.game.session import GameSession, OvertakenError
from keypeg.play.settings import Settings
from tests.support import wait_until


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The timeout of each connection that could wait for a lock."""
    waits, connect = [], sqlite3.connect

    def recording(*arguments, timeout=0, **options):
        waits.extend([timeout] if timeout else [])
        return connect(*arguments, timeout=timeout, **options)

    monkeypatch.setattr(database, "_SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    monkeypatch.setattr(sqlite3, "connect", recording)
    return waits


@contextmanager
def locked(home, mode="DEFERRED"):
    with closing(sqlite3.connect(home / "history.sqlite3", isolation_level=None)) as db:
        db.execute(f"BEGIN {mode}")
        db.execute("SELECT * FROM games").fetchall()
        yield


def begun():
    player = local_player()
    session = GameSession.start(player, Plan(secret="8888", seed=1))
    session.do(Guess("1111"))
    return player, session


def stored_guesses():
    games = local_player().history.strict.games().values()
    return [[row.guess for row in record.game.rows] for record in games]


@pytest.mark.parametrize("mode", ["DEFERRED", "IMMEDIATE", "EXCLUSIVE"])
def test_a_lock_costs_one_wait_and_one_warning_and_loses_nothing(home, waits, mode):
    player, session = begun()
    with locked(home, mode):
        waits.clear()
        for command in (Guess("2222"), Guess("8888"), PlayAgain(), Guess("3333")):
            session.do(command)
        player.change_settings(Settings(PRESETS["bulls"]))
        assert len(waits) == 1
        assert GameSession.resume(player).view.game == session.view.game
    session.do(Guess("4444"))
    [warning] = player.history.take_warnings()
    assert "locked" in warning
    assert stored_guesses() == [["1111", "2222", "8888"], ["3333", "4444"]]
    assert local_player().settings.rules == PRESETS["bulls"]


def test_a_move_is_stored_when_the_lock_goes_without_waiting_for_another(home):
    _, session = begun()
    with locked(home):
        session.do(Guess("2222"))
    wait_until(
        lambda: (seen := GameSession.resume(local_player())) and seen.view.game == session.view.game
    )
    session.do(Guess("3333"))
    assert stored_guesses() == [["1111", "2222", "3333"]]


def test_a_move_that_was_held_back_overwrites_no_move_of_another_keypeg(home, monkeypatch):
    player, session = begun()
    monkeypatch.setattr(player.history, "_retry_soon", lambda: None)
    with locked(home):
        session.do(Guess("2222"))
    GameSession.resume(local_player()).do(Guess("5555"))
    assert player.history.catch_up()
    with pytest.raises(OvertakenError):
        session.do(Guess("3333"))
    assert stored_guesses() == [["1111", "5555"]]
