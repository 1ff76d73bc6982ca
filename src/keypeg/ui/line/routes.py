"""Choosing the dialogue for a session. Each is imported only when it is needed."""

from typing import Any

from keypeg.history.records import JournalRecord
from keypeg.play.player import Player
from keypeg.play.sessions.journal import Journal, keep_if_it_can_wait
from keypeg.ui.line.console import Console


def run_session(console: Console, player: Player, session: Any) -> None:
    if isinstance(session, JournalRecord):
        session = Journal.restore(player, session, console.control).session
    keep_if_it_can_wait(player, session)
    match session.activity:
        case "game":
            from keypeg.ui.line.dialogues.game import GameDialogue

            GameDialogue(console, player, session).run()
        case "puzzle":
            from keypeg.ui.line.dialogues.puzzle import PuzzleDialogue

            PuzzleDialogue(console, player, session).run()
        case "drill":
            from keypeg.ui.line.dialogues.drill import DrillDialogue

            DrillDialogue(console, player, session).run()
        case "assistant":
            from keypeg.ui.line.dialogues.assistant import AssistantDialogue

            AssistantDialogue(console, player, session).run()
        case "lesson":
            from keypeg.ui.line.dialogues.lesson import LessonDialogue

            LessonDialogue(console, player, session).run()
        case "challenge":
            from keypeg.ui.line.dialogues.challenge import ChallengeDialogue

            ChallengeDialogue(console, player, session).run()
        case "review":
            from keypeg.ui.line.dialogues.review import ReviewDialogue

            ReviewDialogue(console, session).run()
