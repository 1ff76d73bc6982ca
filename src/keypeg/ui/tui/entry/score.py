"""A score that is being given to the computer's guess, or to an earlier row in place of its own."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.notation.scores import parse_score
from keypeg.core.scores import AnyScore
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Fix, GiveScore
from keypeg.ui.tui.art.scene import Line
from keypeg.ui.tui.keys import Action, Press


class ScoreEntry:
    """A new entry is made for each view.

    In a contradiction no row is chosen at first, so that a score that was typed ahead for a new
    guess cannot change an old one.
    """

    def __init__(self, view: View) -> None:
        self._rules, self._rows = view.rules, view.game.rows
        self._guesses = [row.guess for row in self._rows] + ([view.pending] if view.pending else [])
        self._repairs = view.contradiction.repairs if view.contradiction else ()
        self._suspects, self._may_fix = view.suspects, Fix in view.allowed
        self.row = len(self._guesses) if view.pending and not view.is_over else None
        self.repair: int | None = None  # which of the corrections is on offer
        self._typed = ""
        self._starts_afresh = False  # whether the next key replaces what was typed

    @property
    def is_fixing(self) -> bool:
        return self.row is not None and self.row <= len(self._rows)

    @property
    def score(self) -> AnyScore | None:
        with suppress(KeypegError):
            if self.row:
                return parse_score(self._rules, self._typed, self._guesses[self.row - 1])
        return None

    @property
    def numbers(self) -> tuple[int, ...] | None:
        """The two numbers so far, even if no code could give them."""
        if self.score:
            return self._rules.feedback_rule.numbers(self.score)
        found = re.fullmatch(r"(\d\d?),(\d\d?)", self._typed)
        return (int(found[1]), int(found[2])) if found else None

    def lines(self) -> Iterator[Line]:
        for number, guess in enumerate(self._guesses, 1):
            given = self._rows[number - 1].score if number <= len(self._rows) else None
            line = Line(self._rules.as_scored(guess), given, suspect=number in self._suspects)
            if number == self.row:
                score = self.score if self._typed else given
                line = replace(line, score=score, typed=self._typed, current=True)
            yield line

    def submit(self) -> GiveScore | Fix:
        row, self._starts_afresh = self._chosen_row(), True
        if not self._typed:
            legend = self._rules.feedback_rule.legend
            raise IllegalError(f"Type or click the score ({legend}), and press Enter.")
        return Fix(row, self._typed) if self.is_fixing else GiveScore(self._typed)

    def actions(self) -> Iterator[Action]:
        if self._repairs:
            following = 0 if self.repair is None else (self.repair + 1) % len(self._repairs)
            yield Action("tab", "correction", lambda: self._offer(following), urged=not self.row)
        if self.row:
            has_numbers = self._rules.feedback_rule.labels
            digits = f"0-{min(9, self._rules.pegs)}" if has_numbers else "G Y -"
            yield Action("", "score", shown=digits, urged=self.score is None)
            yield Action("backspace", "erase", lambda: self._set(self._typed[:-1]))
        if self._may_fix:
            yield Action("up", "row to fix", lambda: self._move(-1), shown="↑↓")
            yield Action("down", "", lambda: self._move(1))

    def take(self, press: Press) -> None:
        first, second = (*(self.numbers or ()), 0, 0)[:2]
        match press:
            case ("row", number):
                self._choose(number)
            case ("repair", index) if index < len(self._repairs):
                self._offer(index)
            case ("first", number) if len(self._rules.feedback_rule.labels) == 1:
                self._set(str(number))
            case ("first", number):
                self._set(f"{number},{second}")
            case ("second", number):
                self._set(f"{first},{number}")
            case (character, _) if len(character) == 1:
                self._set(("" if self._starts_afresh else self._typed) + character)

    def _chosen_row(self) -> int:
        if self.row is None:
            raise IllegalError("Choose the row to fix first, with the arrows or a click.")
        return self.row

    def _set(self, typed: str) -> None:
        self._chosen_row()
        self._typed, self._starts_afresh, self.repair = typed.lstrip(), False, None

    def _move(self, step: int) -> None:
        start = self.row or (len(self._guesses) + 1 if step < 0 else 0)
        self._choose(start + step)

    def _choose(self, number: int) -> None:
        if self._may_fix and 1 <= number <= len(self._guesses):
            self.row = number
            self._set("")

    def _offer(self, index: int) -> None:
        repair = self._repairs[index]
        self.row, self.repair, self._starts_afresh = repair.row, index, True
        self._typed = self._rules.feedback_rule.write(repair.score)
