"""How to play on the board in hand."""

from typing import NamedTuple

from keypeg.core.roles import Role
from keypeg.play.briefings import explain_drawn_board
from keypeg.play.series.wording import terms_line
from keypeg.play.sessions.base import View
from keypeg.play.sessions.game.view import GameView

_BREAK = "Find the hidden code, in as few guesses as you can."
# What to do in each role or other activity, and the help topic that says more.
_TASKS = {
    Role.BREAK: (_BREAK, "idea"),
    Role.EVIL: (f"{_BREAK} It keeps changing, but always fits every score so far.", "modes"),
    Role.MAKE: ("Think of a code and keep it to yourself. Score each of my guesses.", "idea"),
    Role.DUEL: ("One of you sets a code, and the other finds it. I give the scores.", "idea"),
    "puzzle": ("Exactly one code gives every row its score. Find it.", "modes"),
    "challenge": ("Set a code, and send it to a friend to break.", "modes"),
    "assistant": ("Enter each guess that you play elsewhere, and then its score.", "coach"),
    "drill": ("Enter the guess that you would play next, and I grade it.", "coach"),
    "retry": ("Try another guess in this row, and I compare it with yours.", "coach"),
    "review": ("Each row is graded by what it cost.", "coach"),
    "lesson": ("Answer each question. A hint helps if you are stuck.", "board"),
}


class HowToPlay(NamedTuple):
    paragraphs: list[str]
    topic: str


def how_to_play(view: View, activity: str) -> HowToPlay:
    task, topic = _TASKS[view.role if isinstance(view, GameView) else activity]
    rules = explain_drawn_board(view.rules, has_limit=activity in ("game", "retry", "challenge"))
    scoreboard = view.scoreboard if isinstance(view, GameView) else None
    paragraphs = [task, *([terms_line(scoreboard.terms)] if scoreboard else []), *rules]
    return HowToPlay(paragraphs, "zx" if view.rules.scoring == "zx" else topic)
