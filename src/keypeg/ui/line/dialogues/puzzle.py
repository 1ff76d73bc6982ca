"""Puzzles in line mode."""

from keypeg.core.errors import IllegalError
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Guess, Think
from keypeg.ui.line.dialogues.base import Dialogue
from keypeg.ui.line.dialogues.typed import COMMAND_WORDS


class PuzzleDialogue(Dialogue[View]):
    PROMPT = "Code> "
    HELP = (
        "Type the one code that gives every row its score. Or type hint, as often as you like, or "
        "resign to see how it is worked out, or quit."
    )

    def introduce(self) -> None:
        view = self.do(Think()) if Think in self.view.allowed else self.view
        self.console.say(view.heading)
        self.console.narrate(view.narration)
        self.show_rows()

    def take_turn(self) -> None:
        self.console.ask(self.PROMPT, self.obey, self.HELP)

    def obey(self, typed: str) -> None:
        command = COMMAND_WORDS.get(typed.lower(), Guess(typed))
        if type(command) not in self.view.allowed:
            raise IllegalError(self.HELP)
        self.console.say(*self.do(command).notes)
