"""Games that fill a history, and changes to its file from outside."""

import sqlite3
from contextlib import closing

from keypeg import PRESETS
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess, Resign, Undo
from keypeg.play.sessions.game import GameSession
from tests.support import NOW


def play(player, misses=0, then="win", rules=PRESETS["standard"]):
    plan = Plan(rules, seed=1)
    secret, session = plan.deal(0, NOW).secret, GameSession.start(player, plan)
    for digit in rules.symbols[:misses]:
        session.do(Guess(digit * rules.pegs))
    if then == "undo":
        session.do(Undo())
    if then != "leave":
        session.do(Resign() if then == "resign" else Guess(secret))
    return session


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()
