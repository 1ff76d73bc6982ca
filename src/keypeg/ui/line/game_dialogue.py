"""A game in line mode: each prompt, and what is printed after it."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from keypeg.coach.wording import spoken
from keypeg.core.errors import TooLargeError
from keypeg.core.roles import Kind, Role
from keypeg.core.text import listed
from keypeg.play.dailies import next_code
from keypeg.play.display.boards import pegs_phrase, rules_line, why_blanked
from keypeg.play.display.narration import Copyable
from keypeg.play.display.vocabulary import reworded
from keypeg.play.sessions.commands import (
    Command,
    Fix,
    GiveScore,
    GiveSecret,
    Guess,
    Resign,
    TakeOver,
    Think,
)
from keypeg.play.sessions.game import OvertakenError
from keypeg.play.sessions.game_view import GameView
from keypeg.play.sessions.session import Awaiting
from keypeg.reading.rows import format_row
from keypeg.ui.line.console import SlowText
from keypeg.ui.line.dialogue import Dialogue
from keypeg.ui.line.hints import show_notes
from keypeg.ui.line.pegs import (
    columns_for,
    draw_banner,
    draw_code,
    draw_row,
    draw_week,
    known_letters,
    letters_left,
    row_label,
)
from keypeg.ui.line.typed_lines import (
    COMMAND_WORDS,
    REPAIR_ADVICE,
    SHORT_WAY_TO_A_GUESS,
    game_help,
    read_command,
    words_for_the_board,
)
from keypeg.ui.streams import is_console, is_interactive

if TYPE_CHECKING:
    from keypeg.coach.repairs import Contradiction

_CORRECTIONS_SHOWN = 3
_WHAT_TO_TYPE = {
    Awaiting.GUESS: "Type a guess, or help.",
    Awaiting.COMPUTER: "Score my guesses, or type help.",
}


class GameDialogue(Dialogue[GameView]):
    _cautions: frozenset[str]  # that have been said in this game

    def run(self) -> None:
        with self.console.narrowed(columns_for(self.view.rules)):
            super().run()

    def introduce(self) -> None:
        console, view = self.console, self.view
        if view.welcome.terminal_notice:
            console.say(view.welcome.terminal_notice)
        console.page_through(view.welcome.title_screen)
        # A plain ZX game has no line to spare on the ZX81's screen.
        if not (columns_for(view.rules) and view.kind == Kind.SINGLE and view.role == Role.BREAK):
            console.say(
                f"The daily {view.daily.noun} for {view.day}" if view.daily else view.heading
            )
        console.say(*filter(None, [rules_line(view.rules), view.full_terms, view.caution]))
        self._cautions = frozenset(["", view.caution])
        console.warn(*self.player.history.take_warnings())
        if not (view.is_over or view.game.rows):
            console.gap()
            console.page_through(view.welcome.briefing)
        if view.role == Role.MAKE and not (view.game.rows or view.welcome.briefing):
            console.say(reworded(view.rules, "Think of a code, and keep it to yourself."))
        if view.palette and console.styled and view.rules.symbol_noun == "colour":
            console.show(f"Choose from {draw_code(view.rules, view.palette, styled=True)}")
        if view.awaiting in _WHAT_TO_TYPE:
            console.say(_WHAT_TO_TYPE[view.awaiting])
        self.show_rows(self._row_word)

    def conclude(self) -> None:
        console, view, ending = self.console, self.view, self.view.ending
        assert ending
        console.gap()
        console.page_through(ending.text)
        self._announce(ending.full_verdict, is_won=ending.is_won and not ending.result)
        if ending.result:
            self._announce(ending.result, is_won=ending.is_won)
        console.narrate(ending.remarks)
        if view.daily:
            console.show("", *draw_week(ending.week), "")
            console.say(next_code(self.player, view.daily).line)
        if view.to_copy:
            console.narrate([Copyable(view.to_copy)])
        if view.larger:
            console.say(f"Type more to try {pegs_phrase(view.larger)}.")

    def _announce(self, text: str, *, is_won: bool) -> None:
        """A ZX game has a cheer of its own, and no room for a banner."""
        if is_won and self.console.styled and not columns_for(self.view.rules):
            self.console.show(draw_banner(text))
        else:
            self.console.say(text)

    def slow_text(self) -> SlowText | None:
        view = self.view
        return (lambda control: view.lesson(control).line) if view.has_lesson else None

    def take_turn(self) -> None:
        console, view = self.console, self.view
        if view.awaiting == Awaiting.COMPUTER:
            self._let_computer_move()
        elif view.awaiting == Awaiting.SECRET:
            help_text = reworded(
                view.rules, "{}\nType the code. It will not be shown.", rules_line(view.rules)
            )
            console.say(view.instruction)
            console.ask(
                "Secret (unseen)> ", lambda code: self.do(GiveSecret(code)), help_text, unseen=True
            )
        elif view.awaiting == Awaiting.HAND_OVER:  # the code was typed unseen, so nobody need wait
            console.say(f"{view.instruction} {_WHAT_TO_TYPE[Awaiting.GUESS]}")
            self.do(TakeOver())
        else:
            console.ask(self._prompt(), self.obey, game_help(view))

    def _let_computer_move(self) -> None:
        try:
            self._try(Think())
        except TooLargeError as error:  # the same rows would fail again, but others may not
            self.console.say(f"{error} Type undo, fix ROW SCORE, or quit.")
            self.console.ask("Fix> ", self.obey, game_help(self.view))
        if self.view.caution not in self._cautions:
            self._cautions |= {self.view.caution}
            self.console.say(self.view.caution)
        if contradiction := self.view.contradiction:
            self.console.narrate(self.view.narration)
            self.console.say(*_corrections(contradiction), REPAIR_ADVICE)

    def _try(self, command: Command) -> bool:
        """Send the command. Return False if another keypeg moved first, so that it was dropped."""
        try:
            self.do(command)
        except OvertakenError as overtaken:
            self.console.say(str(overtaken))
            self.show_rows(self._row_word)
            return False
        return True

    def _prompt(self) -> str:
        """The computer's guess is announced before the prompt for its score."""
        view, number = self.view, len(self.view.game.rows) + 1
        if not view.pending:
            return "Fix> " if view.contradiction else row_label(view.rules, "Guess", number)
        line = f"Guess {number}: {draw_code(view.rules, view.pending, styled=self.console.styled)}"
        if is_interactive():  # a script that reads this line expects no names of colours
            line += spoken(view.rules, view.pending).removeprefix(view.pending)
        if (scored := view.rules.as_shown(view.pending)) != view.pending:
            line += f" (score {scored})"
            line += f"\n{why_blanked(view.rules, view.pending).capitalize()}."
        self.console.show(line)
        return "Right number, right place> " if view.rules.scoring == "zx" else "Score> "

    def obey(self, typed: str) -> None:
        console, before = self.console, self.view
        if typed.lower() in before.rules.folded_words & COMMAND_WORDS.keys():
            console.say(f'To play {typed} as a word, put it in quotes: "{typed}".')
        if typed.lower() in words_for_the_board(before.rules):
            self.show_rows(self._row_word)
            console.say(*known_letters(before.game))
            return
        if not self._try(command := read_command(before, typed)):
            return
        # A daily asks whether the player means it, but a script cannot be asked.
        if isinstance(command, Resign) and not (self.view.is_over or is_console(sys.stdin)):
            self._try(command)
        rows_changed = self.view.game.rows != before.game.rows
        if rows_changed and isinstance(command, Guess | GiveScore):
            self._show_new_row(before.pending)
            return
        if not (rows_changed and isinstance(command, Fix)):  # the rows below show the new score
            show_notes(console, self.view)
        if self.view.hints and not (before.hints or self.view.suggestion):
            console.say(SHORT_WAY_TO_A_GUESS)
        if rows_changed:
            self.show_rows(self._row_word)

    def _show_new_row(self, announced: str | None) -> None:
        """It takes the place of its prompt, and of the lines that `announced` the guess."""
        console, view, rules = self.console, self.view, self.view.rules
        label = row_label(rules, self._row_word, len(view.game.rows))
        row = draw_row(rules, label, view.game.rows[-1], styled=console.styled)
        if announced:
            console.replace_prompt(row, lines_above=2 if why_blanked(rules, announced) else 1)
            console.say(*view.notes)
            return
        if console.styled and not view.is_over:
            row += letters_left(view.game, console.width - len(label) - 2 * rules.pegs - 2)
        console.replace_prompt(row)

    @property
    def _row_word(self) -> str:
        # `Guess 3:` is how the computer announces a guess, so its scored rows are named otherwise.
        return "Row" if self.view.role == Role.MAKE else "Guess"


def _corrections(contradiction: "Contradiction") -> Iterator[str]:
    """Each suspect row with its likeliest true scores, the likeliest row first."""
    rules, repairs = contradiction.rules, contradiction.repairs
    for number in dict.fromkeys(repair.row for repair in repairs):
        scores = [
            rules.feedback_rule.write(repair.score) for repair in repairs if repair.row == number
        ]
        likeliest = listed(scores[:_CORRECTIONS_SHOWN], "or")
        hedge = "most likely " if len(scores) > _CORRECTIONS_SHOWN else ""
        row = format_row(rules, contradiction.rows[number - 1])
        yield f"  If row {number} ({row}) is wrong, it should {hedge}be {likeliest}."
