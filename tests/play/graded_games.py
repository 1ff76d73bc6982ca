"""Games to fill a history with, for the tests of its statistics."""

import sqlite3
from contextlib import closing

from keypeg import Rules
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.game import GameSession

SMALL = Rules(3, "1234")
CARELESS, CAREFUL = "111 112 121 234", "123 234"


def play(player, guesses, *then, rules=SMALL, secret="234"):
    session = GameSession.start(player, Plan(rules, secret=secret))
    for command in (*map(Guess, guesses.split()), *then):
        session.do(command)
    return session


def forget_grades(home):
    with closing(sqlite3.connect(home / "history.sqlite3")) as db, db:
        db.execute("DELETE FROM grades")
