"""A short game on a small board, to be reviewed, retried or made into a drill."""

from keypeg import Rules
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.game import GameSession

RULES = Rules(3, "12345")
CARELESS = "112 134 215 543"  # against 345, so that rows 2 and 3 use digits that are ruled out


def play(player, guesses, *then, rules=RULES, secret="345", **plan):
    session = GameSession.start(player, Plan(rules, secret=secret, **plan))
    for command in (*map(Guess, guesses.split()), *then):
        session.do(command)
    return session.view


def said(view):
    return " ".join(block.text for block in view.narration if hasattr(block, "text"))
