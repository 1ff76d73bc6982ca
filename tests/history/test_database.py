"""The history's file is locked, damaged, too new or cannot be written."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from keypeg import PRESETS, KeypegError
from keypeg.cli.front_end import local_player
from keypeg.history import database
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess, PlayAgain
from keypeg.play.sessions.game import GameSession, OvertakenError
from keypeg.play.settings import Settings
from tests.history.playing import execute, play
from tests.support import resumed, statistics_of, wait_until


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


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("keypeg.play.forgiving_history._SECONDS_BETWEEN_RETRIES", 0.05)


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
        assert resumed(player).view.game == session.view.game
        [warning] = player.history.take_warnings()
        assert ("locked" in warning, player.history.take_warnings()) == (True, [])
    session.do(Guess("4444"))
    assert not player.history.warning
    assert stored_guesses() == [["1111", "2222", "8888"], ["3333", "4444"]]
    assert local_player().settings.rules == PRESETS["bulls"]


def test_a_move_is_stored_when_the_lock_goes_without_waiting_for_another(home, quick_retries):
    _, session = begun()
    with locked(home):
        session.do(Guess("2222"))
    wait_until(lambda: (seen := resumed(local_player())) and seen.view.game == session.view.game)
    session.do(Guess("3333"))
    assert stored_guesses() == [["1111", "2222", "3333"]]


def test_a_move_that_was_held_back_overwrites_no_move_of_another_keypeg(home, monkeypatch):
    player, session = begun()
    monkeypatch.setattr(player.history, "_retry_soon", lambda: None)
    with locked(home):
        session.do(Guess("2222"))
    resumed(local_player()).do(Guess("5555"))
    assert player.history.catch_up()
    assert "1111=00 2222=00" in player.history.take_notices()[0]
    with pytest.raises(OvertakenError):
        session.do(Guess("3333"))
    assert stored_guesses() == [["1111", "5555"]]


def test_each_spell_of_trouble_is_warned_of_for_as_long_as_it_lasts(home, quick_retries):
    player, session = begun()
    for guess in ("2222", "3333"):
        with locked(home):
            session.do(Guess(guess))
            assert player.history.take_warnings() == [player.history.warning] != [""]
            assert resumed(player)  # a read that works does not end the warning
            assert player.history.warning
        wait_until(lambda: not player.history.warning)


def test_a_setting_that_is_changed_while_none_can_be_read_keeps_the_others(home):
    begun()[0].change_settings(Settings(PRESETS["bulls"]))
    with locked(home, "EXCLUSIVE"):
        player = local_player()
        player.change_settings(replace(player.settings, assist=True))
        assert player.settings.assist
    assert player.history.close() == []
    assert local_player().settings == Settings(PRESETS["bulls"], assist=True)


def test_looking_creates_no_file(home):
    assert (statistics_of(local_player()).played, resumed(local_player())) == (0, None)
    assert not home.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: execute(path, "DROP TABLE games"),
        lambda path: execute(path, "UPDATE games SET rows = '[[1'"),
        lambda path: execute(path, "UPDATE series SET plan = '{}'"),
        lambda path: execute(path, "PRAGMA application_id = 7"),
    ],
)
def test_a_damaged_file_is_kept_aside_and_never_overwritten(path, damage):
    kept = []
    for _ in range(2):
        play(local_player(), 1, "leave")
        damage(path)
        kept.append(path.read_bytes())
        player = local_player()
        assert resumed(player) is None
        play(player)
        [warning] = player.history.take_warnings()
        assert "damaged" in warning
        assert statistics_of(player).played == 1
    assert [aside.read_bytes() for aside in sorted(path.parent.glob("*.damaged-*"))] == kept


def test_a_newer_file_is_left_alone_and_the_game_goes_on(path):
    play(local_player())
    execute(path, "PRAGMA user_version = 99")
    before, player = path.read_bytes(), local_player()
    assert play(player, 2).view.game.won
    [warning] = player.history.take_warnings()
    assert "newer keypeg" in warning
    with pytest.raises(KeypegError, match="newer keypeg"):
        statistics_of(player)
    assert path.read_bytes() == before


def test_a_disk_that_cannot_be_written_gets_one_warning_and_is_caught_up_later(home):
    home.write_text("a file where the folder should be")
    player = local_player()
    session = play(player, 3, "leave")
    assert len(player.history.take_warnings()) == 1
    home.unlink()
    session.do(Guess("1234"))
    assert len(resumed(player).view.game.rows) == 4


def test_every_write_waits_for_the_disk_as_sqlite_advises(path):
    def settings(db):
        names = ("journal_mode", "synchronous", "fullfsync")
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    assert local_player().history.strict.database.write(settings) == ["delete", 3, 1]
