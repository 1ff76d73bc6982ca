"""Games that are begun with a few commands, and may be left waiting."""

from datetime import date

from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.game import GameSession
from tests.support import NOW

DAY = date(2026, 12, 25)
DAILY, SINGLE = Plan.daily(DAY), Plan(seed=1)


def play(player, plan, *commands):
    session = GameSession.start(player, plan)
    for command in commands:
        session.do(command)
    return session


def win(plan):
    return Guess(plan.deal(0, NOW).secret)
