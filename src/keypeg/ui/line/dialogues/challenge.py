"""Making a challenge in line mode."""

from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import GiveSecret
from keypeg.ui.line.dialogues.base import Dialogue


class ChallengeDialogue(Dialogue[View]):
    def introduce(self) -> None:
        self.console.say(self.view.instruction)
        self.console.narrate(self.view.narration)

    def take_turn(self) -> None:
        help_text = "Type the code, which will not be shown. Or type quit."
        self.console.ask("Secret (unseen)> ", self.obey, help_text, unseen=True)

    def obey(self, typed: str) -> None:
        self.do(GiveSecret(typed))
