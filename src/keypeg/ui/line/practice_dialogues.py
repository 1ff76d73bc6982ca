"""The short sessions in line mode: the lesson, puzzles, drills, and making a challenge."""

import sys
from typing import TYPE_CHECKING, Any, cast

from keypeg.core.errors import IllegalError, NoAnswerError
from keypeg.play.display.boards import unlimited_rules_line, unseen_rules
from keypeg.play.display.narration import Block, Copyable, Paragraph
from keypeg.play.sessions.challenge import NAME_ADVICE, NAME_LABEL
from keypeg.play.sessions.commands import (
    AskHint,
    GiveName,
    GiveSecret,
    Guess,
    NextGame,
    Resign,
    Think,
)
from keypeg.play.sessions.lesson import LessonView
from keypeg.play.sessions.review import ReviewSession
from keypeg.play.sessions.session import Awaiting, View
from keypeg.ui.line.dialogue import Dialogue
from keypeg.ui.line.hints import read_hint_request, show_notes, show_solution
from keypeg.ui.line.pegs import draw_named_rows
from keypeg.ui.line.typed_lines import COMMAND_WORDS
from keypeg.ui.streams import is_console

if TYPE_CHECKING:
    from keypeg.play.sessions.drill import DrillView

_OTHER_WORDS = "If you are stuck, type hint. To stop, type quit."
_PROMPTS = {
    Awaiting.COLOR: "Colour> ",
    Awaiting.SCORE: "Score> ",
    Awaiting.ANSWER: "Code> ",
    Awaiting.GUESS: "Guess> ",
}


class LessonDialogue(Dialogue[LessonView]):
    def introduce(self) -> None:
        self._show_board()
        self.console.narrate(self.view.narration)
        self.console.say(self.view.how_to_answer, _OTHER_WORDS)

    def take_turn(self) -> None:
        prompt, help_text = _PROMPTS[self.view.awaiting], self.view.how_to_answer
        self.console.ask(prompt, self.obey, f"{help_text} {_OTHER_WORDS}", may_be_empty=True)

    def obey(self, typed: str) -> None:
        before = self.view
        words = {"hint": AskHint(), "resign": Resign()}
        view = self.do(words.get(typed.lower()) or before.answer(typed))
        if view.awaiting == Awaiting.NEXT_GAME:  # the verdict follows the board, and stays in sight
            self.console.narrate(view.narration)
            view = self.do(NextGame())
        if (view.heading, view.game) != (before.heading, before.game):
            self.console.gap()
            self._show_board()
        if not view.is_over:
            *said, question = view.narration
            # A wrong answer that is given again gets its objection again.
            news = [b for b in said if b not in before.narration or _is_objection(b)]
            self.console.narrate([*news, question])
        if view.how_to_answer != before.how_to_answer:
            self.console.say(view.how_to_answer)

    def conclude(self) -> None:
        super().conclude()
        self.console.pause()

    def _show_board(self) -> None:
        view = self.view
        self.console.say(view.heading)
        self.console.show(*draw_named_rows(view, styled=self.console.styled, with_secret=True), "")


def _is_objection(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.tone == "refusal"


class PuzzleDialogue(Dialogue[View]):
    PROMPT = "{Noun}> "
    HELP = (
        "Type the one {noun} that gives every row its score. Or type hint, as often as you like, "
        "or resign to see how it is worked out, or quit."
    )

    def introduce(self) -> None:
        view = self.do(Think()) if Think in self.view.allowed else self.view
        if view.is_over:  # none is left, which a script learns from the exit status
            raise NoAnswerError(*view.notes)
        self.console.say(view.heading)
        # Lines of text have no tray and no legend, so they give the rules in full.
        brief = Paragraph(unseen_rules(view.rules), "quiet")
        full = Paragraph(unlimited_rules_line(view.rules))
        self.console.narrate(full if block == brief else block for block in view.narration)
        self.show_rows()

    def take_turn(self) -> None:
        self.console.ask(self._worded(self.PROMPT), self.obey, self._worded(self.HELP))

    def obey(self, typed: str) -> None:
        command = read_hint_request(self.view, typed) or COMMAND_WORDS.get(
            typed.lower(), Guess(typed)
        )
        if type(command) not in self.view.allowed:
            raise IllegalError(self._worded(self.HELP))
        if not self.do(command).is_over:
            show_notes(self.console, self.view)

    def conclude(self) -> None:
        super().conclude()
        show_solution(self.console, self.view)

    def _worded(self, text: str) -> str:
        noun = self.view.rules.code_noun
        return text.format(noun=noun, Noun=noun.title())


class DrillDialogue(PuzzleDialogue):
    """Like a puzzle, a drill shows some rows and asks for a code."""

    PROMPT = "Guess> "
    HELP = "Type the guess that you would play. Or type hint, or resign to see a good one, or quit."

    def review_session(self) -> ReviewSession:
        link = cast("DrillView", self.view).past_game
        assert link
        return ReviewSession.of_stored(self.player.history.strict, link.number, link.row)


class ChallengeDialogue(Dialogue[View]):
    def introduce(self) -> None:
        self.console.say(self.view.instruction)
        self.console.narrate(self.view.narration)

    def take_turn(self) -> None:
        if self.view.awaiting == Awaiting.SECRET:
            help_text = "Type the code, which will not be shown. Or type quit."
            self.console.ask("Secret (unseen)> ", self.obey, help_text, unseen=True)
        elif is_console(sys.stdin):
            self.introduce()
            self.console.ask(f"{NAME_LABEL}> ", self.obey, NAME_ADVICE, may_be_empty=True)
        else:  # a script cannot know whether the question will come
            self.obey("")

    def conclude(self) -> None:
        """A script finds the command, which carries any name, straight under the heading."""
        if is_console(sys.stdout):
            super().conclude()
        else:
            self.console.narrate([self.view.narration[0], Copyable(self.view.share[-1:])])

    def obey(self, typed: str) -> None:
        self.do(GiveName(typed) if self.view.awaiting == Awaiting.NAME else GiveSecret(typed))


# By the `activity` of the session.
DIALOGUES: dict[str, type[Dialogue[Any]]] = {
    "lesson": LessonDialogue,
    "puzzle": PuzzleDialogue,
    "drill": DrillDialogue,
    "challenge": ChallengeDialogue,
}
