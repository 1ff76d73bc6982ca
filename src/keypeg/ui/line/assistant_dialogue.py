"""The assistant in line mode."""

import re
from functools import partial

from keypeg.coach.wording import color_words, spoken_colors
from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.text import listed, printable
from keypeg.play.display.boards import unlimited_rules_line
from keypeg.play.display.narration import Block, Pages, Paragraph
from keypeg.play.sessions.assistant_view import AssistantView
from keypeg.play.sessions.commands import (
    AskHint,
    ChooseBoard,
    ChooseHelp,
    Command,
    Fix,
    GiveRows,
    Guess,
    KeepText,
    ListCodes,
    Resign,
    Think,
    Undo,
    Win,
)
from keypeg.play.sessions.session import Awaiting
from keypeg.reading.codes import example_code
from keypeg.ui.line.console import Leave, Quit
from keypeg.ui.line.dialogue import Dialogue
from keypeg.ui.line.hints import read_hint_request, show_notes
from keypeg.ui.line.pegs import draw_named_rows, row_label
from keypeg.ui.line.typed_lines import (
    COMMAND_HELP,
    COMMAND_WORDS,
    example_score,
    help_list,
    is_correction,
    read_command,
    words_for_the_board,
)
from keypeg.ui.reports.advice import contradiction_lines, hint_lines
from keypeg.ui.streams import is_input_waiting

_MENDING = "Type line 2 and a new text to mend that line, or clear to start again."
_BOX_HELP = f"An empty line has me read the text. Type teach to get only hints. {_MENDING}"
_AFTER_A_PASTE = "Type change if that is wrong, or another row, or help."


class AssistantDialogue(Dialogue[AssistantView]):
    def introduce(self) -> None:
        if self.view.awaiting == Awaiting.BOARD:
            self._fill_box()
        if self.view.game.rows or self.view.words:
            self.console.say(self.view.board, _AFTER_A_PASTE)
        else:
            self.console.say(unlimited_rules_line(self.view.rules), _instructions(self.view))
        if self.view.game.rows and self.view.awaiting not in (Awaiting.COMPUTER, Awaiting.NOTHING):
            self._advise()

    def conclude(self) -> None:
        self._show_board()
        super().conclude()

    def take_turn(self) -> None:
        if self.view.awaiting == Awaiting.BOARD:
            self.introduce()
        if self.view.awaiting == Awaiting.COMPUTER:
            self.do(Think())
            self._advise()
        view, help_text = self.view, _instructions(self.view)
        if view.pending:
            prompt = f"Score for {view.pending}> "
            help_text = (
                f"{unlimited_rules_line(view.rules)}\nType the score, or undo for another guess."
            )
        elif Guess not in view.allowed:
            prompt = "Fix> "
        else:
            prompt = row_label(view.rules, "Row", len(view.game.rows) + 1)
        self.console.ask(prompt, self.obey, help_text)

    def _fill_box(self) -> None:
        lines = self.view.text.splitlines()
        self.console.say(self.view.instruction, "End with an empty line.")
        if lines:
            self.console.show(*(f"{at}> {printable(line)}" for at, line in enumerate(lines, 1)))
        else:
            self.console.say(f"{self.view.board} Or describe yours, as: 5 pegs, 8 colours.")
            self.console.say("For a game of words, type: Wordle.")
        try:
            while self.view.awaiting == Awaiting.BOARD:
                take = partial(self._take_into_box, lines)
                self.console.ask(f"{len(lines) + 1}> ", take, _BOX_HELP, may_be_empty=True)
        except (Leave, Quit, KeyboardInterrupt):
            self.do(KeepText("\n".join(lines)))
            raise
        self.console.gap()

    def _take_into_box(self, lines: list[str], typed: str) -> None:
        word, mended = typed.lower(), re.fullmatch(r"(?i)line (\d{1,4})(?: (.*))?", typed)
        if mended and 1 <= (number := int(mended[1])) <= len(lines):
            lines[number - 1] = mended[2] or ""
        elif word == "clear":
            lines.clear()
        elif word not in ("", "teach", "tell") or (lines and is_input_waiting()):
            lines.append(typed)  # a paste may have empty lines of its own
        else:
            try:
                self.do(ChooseBoard("\n".join(lines), help=word))
            except KeypegError as refusal:
                raise type(refusal)(f"{refusal}\n{_MENDING}") from None
            if self.view.awaiting == Awaiting.BOARD:
                self.console.narrate(self.view.narration)

    def _show_board(self) -> None:
        self.console.gap()
        self.console.show(*draw_named_rows(self.view, styled=self.console.styled))

    def _advise(self) -> None:
        """Show the rows, and what follows from them."""
        self._show_board()
        view = self.view
        asides = [*filter(_is_aside, view.narration)]
        if contradiction := view.contradiction:
            self.console.say(*contradiction_lines(contradiction), _repair_advice(self.view))
        elif (advice := view.advice) and not (
            view.answer or view.pending or view.is_out_of_guesses
        ):
            self.console.say(*hint_lines(advice))
        else:
            self.console.narrate(block for block in view.narration if block not in asides)
        if ruled_out := [word for word, is_possible in view.words.items() if not is_possible]:
            if view.teaches:
                self.console.say("Possible: " + " ".join(filter(view.words.get, view.words)))
            self.console.say("Ruled out: " + " ".join(ruled_out))
        self.console.narrate(asides)
        if view.is_out_of_guesses and not view.contradiction:
            self.console.say("To do that, type secret WORD.")
        elif Win in view.allowed:
            self.console.say(f"Go on, or type: {_changes_to_type(view)}.")
        elif view.offers and not view.contradiction:
            self.console.say(f"If that is your board, type: {_changes_to_type(view)}.")

    def obey(self, typed: str) -> None:
        view, word = self.view, typed.lower()
        if is_correction(typed):
            self.do(read_command(view, typed))
        elif word.partition(" ")[0] == "secret":
            self._show_secret(typed)
        elif word in words_for_the_board(view.rules) or (word == "hint" and view.contradiction):
            self._advise()
        elif isinstance(
            request := read_hint_request(view, typed) or COMMAND_WORDS.get(word), AskHint
        ):
            self._give_hint(request)
        elif word.removesuffix(" me") in ("teach", "tell") and word not in view.rules.folded_words:
            self.do(ChooseHelp(teaches=word.startswith("teach")))
        elif word == "change":
            self.console.say(_change_help(view))
        elif change := _changes_of_rules(view).get(word) or _change_of_field(view, typed):
            after = self.do(change)
            if not after.is_over:
                self.console.say(after.board)
        elif word == "resign":
            self.do(Resign())
        elif word == "list" and view.awaiting == Awaiting.GUESS:
            self.console.say(" ".join(self.do(ListCodes()).codes))
        elif not (self._may_ask_for_review(word) and self.obeyed_review(typed)):
            self._give_rows(typed)

    def _may_ask_for_review(self, word: str) -> bool:
        """A row may start with one of the review's words, as `play -G--` and `words G----` do."""
        rules = self.view.rules
        if self.view.awaiting != Awaiting.GUESS or word in rules.folded_words:
            return False
        if word == "r" or word.startswith(("review", "retry")):
            return True
        return self._review is not None and (word == "play on" or not rules.codes)

    def _show_secret(self, typed: str) -> None:
        if not self.view.game.rows:
            raise MalformedError("There is no score to check yet.")
        self.console.say(*self.do(read_command(self.view, typed)).notes)

    def _give_hint(self, request: AskHint) -> None:
        view = self.do(request)
        if view.advice:  # a script may ask for a hint to read the next guess again
            self.console.narrate(view.narration)
        show_notes(self.console, view)

    def _give_rows(self, typed: str) -> None:
        board = self.view.board
        try:
            self.console.warn(*self.do(GiveRows(typed)).notes)
        except KeypegError:
            if self.view.contradiction and not self.view.rules.codes:
                raise MalformedError(
                    f"No code fits these rows. {_repair_advice(self.view)}"
                ) from None
            raise
        if self.view.board != board:
            self.console.say(self.view.board)


def _is_aside(block: Block) -> bool:
    return isinstance(block, Paragraph | Pages) and block.tone in ("warning", "quiet")


def _changes_of_rules(view: AssistantView) -> dict[str, Command]:
    win = [(view.win_label, Win())] if Win in view.allowed else []
    return {label.lower(): command for label, command in (*win, *view.other_rules)}


def _changes_to_type(view: AssistantView) -> str:
    return ", or ".join(_changes_of_rules(view))


def _change_of_field(view: AssistantView, typed: str) -> ChooseBoard | None:
    """A field's name and its value, as `pegs 5`."""
    word, _, value = re.sub("(?i)^hard mode", "hard", typed).partition(" ")
    for field in view.fields:
        if value and word.lower().replace("colour", "color") in (field.name, field.label.lower()):
            return ChooseBoard(**{field.name: value})
    return None


def _change_help(view: AssistantView) -> str:
    lines = []
    for field in view.fields:
        advice = field.advice.lower().rstrip(".") or "a number"
        values = listed(field.choices, "or") if field.choices else advice
        lines.append((f"{field.label.lower()} {field.value}", values))
    return "Type one of these with another value, and I read the rows again:\n" + help_list(lines)


def _repair_advice(view: AssistantView) -> str:
    advice = "Type fix ROW SCORE, or undo, or secret CODE to be shown the wrong rows."
    if view.rules.codes:
        advice = "Go on with your next row, or type fix ROW SCORE, or undo, or secret WORD."
    changes = _changes_to_type(view)
    return f"{advice} Or type: {changes}." if changes else advice


def _instructions(view: AssistantView) -> str:
    rules = view.rules
    code, score = example_code(rules), example_score(rules)
    noun = rules.code_noun
    changeable = "rules" if rules.codes else "pegs, colours, repeats or feedback"
    rows = [(f"{code}={score}", "any guess and its score")]
    if spoken_colors(rules):
        rows.append((color_words(rules, code), "a guess in words; I then ask for its score"))
    if view.teaches:
        switch, effect = "tell", "have me name the best guess after each row"
    else:
        switch, effect = "teach", "keep my guesses to myself until you ask"
        lone_score = f"={score}" if rules.pegs == 2 else score
        rows.append((lone_score, "the score alone, if you played my guess"))
    return "Tell me each row as it is played:\n" + help_list(
        [
            *rows,
            COMMAND_HELP[AskHint],
            (f"{switch} me" if switch in rules.folded_words else switch, effect),
            COMMAND_HELP[Fix],
            COMMAND_HELP[Undo],
            (f"secret {noun.upper()}", f"show me the {noun}, and I name the wrong scores"),
            ("list", f"the {noun}s that are still possible"),
            ("change", f"how to change the {changeable}"),
            ("review", "what each guess so far cost"),
            ("resign", "clear the rows"),
            ("quit", "stop; the rows wait in the menu"),
        ]
    )
