"""The assistant in line mode."""

from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.notation.codes import example_code
from keypeg.core.rules import Rules
from keypeg.play.sessions.assistant import AssistantView
from keypeg.play.sessions.commands import Awaiting, GiveRows, ListCodes, Think
from keypeg.play.wording import unlimited_rules_line
from keypeg.ui.line.dialogue import Dialogue
from keypeg.ui.line.pegs import row_label
from keypeg.ui.line.typed import example_score, help_list, is_correction, read_command
from keypeg.ui.reports.advice import hint_lines

_REPAIR_ADVICE = "Type fix ROW SCORE, or undo."


class AssistantDialogue(Dialogue[AssistantView]):
    def introduce(self) -> None:
        self.console.say(unlimited_rules_line(self.view.rules), _instructions(self.view.rules))

    def conclude(self) -> None:
        self._advise()
        super().conclude()

    def take_turn(self) -> None:
        if self.view.awaiting == Awaiting.COMPUTER:
            self.do(Think())
            self._advise()
        view, help_text = self.view, _instructions(self.view.rules)
        prompt = (
            "Fix> " if view.contradiction else row_label(view.rules, "Row", len(view.game.rows) + 1)
        )
        if view.pending:
            prompt = f"Score for {view.pending}> "
            help_text = (
                f"{unlimited_rules_line(view.rules)}\nType the score, or undo for another guess."
            )
        self.console.ask(prompt, self.obey, help_text)

    def _advise(self) -> None:
        """Show the rows, and what follows from them."""
        self.console.gap()
        self.show_rows()
        if advice := self.view.advice:
            self.console.say(*hint_lines(advice), *[_REPAIR_ADVICE] * bool(advice.contradiction))

    def obey(self, typed: str) -> None:
        view, command = self.view, typed.lower()
        # A pasted row may start with a command's word, as `Hint 1: 682 ...` and `r r g g 10` do.
        is_review = command == "r" or command.startswith(("review", "retry"))
        if is_correction(typed):
            self.do(read_command(view, typed))
        elif command in ("hint", "board") and not view.pending:
            self._advise()
        elif command == "list" and view.awaiting == Awaiting.GUESS:
            self.console.say(" ".join(self.do(ListCodes()).codes))
        elif not (is_review and view.awaiting == Awaiting.GUESS and self.obeyed_review(typed)):
            self._give_rows(typed)

    def _give_rows(self, typed: str) -> None:
        try:
            self.console.warn(*self.do(GiveRows(typed)).notes)
        except KeypegError:
            if self.view.contradiction:
                raise MalformedError(f"No code fits these rows. {_REPAIR_ADVICE}") from None
            raise


def _instructions(rules: Rules) -> str:
    score = example_score(rules)
    return "Tell me each row as it is played:\n" + help_list(
        [
            (f"{example_code(rules)}={score}", "any guess and its score"),
            (f"={score}" if rules.pegs == 2 else score, "the score alone, if you played my guess"),
            ("fix ROW SCORE", "change a row's score"),
            ("undo", "take back the last row"),
            ("list", "the codes that are still possible"),
            ("review", "what each guess so far cost"),
            ("quit", "stop"),
        ]
    )
