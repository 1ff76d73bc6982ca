"""Grading one guess by itself, as a retry or a drill does."""

from collections.abc import Mapping
from typing import NamedTuple

from keypeg.coach.reviews.decision import Decision
from keypeg.coach.reviews.graded_row import in_guesses, label_for
from keypeg.coach.reviews.grader import Grader
from keypeg.coach.reviews.mistakes import MISTAKES, kind_of_mistake
from keypeg.core.scores import Row
from keypeg.engine.position import Position


class Assessment(NamedTuple):
    move: Decision
    is_wasted: bool

    @property
    def label(self) -> str:
        return label_for(self.move.cost, is_wasted=self.is_wasted)

    @property
    def mistake(self) -> str | None:
        return None if self.label == "best" else kind_of_mistake(self.move)

    @property
    def verdict(self) -> str:
        guess, cost, proved = self.move.guess, self.move.cost, self.move.proved
        if self.label == "best":
            return f"{guess} costs nothing: no guess {'is' if proved else 'looks'} better."
        return f"{guess} costs {in_guesses(cost, proved)} ({self.label})."

    @property
    def reason(self) -> str:
        """Why the guess costs something. It is empty for a best guess."""
        return MISTAKES[kind].explain(self.move) if (kind := self.mistake) else ""


def assess(position: Position, earlier: Mapping[int, Row], guess: str) -> Assessment:
    """`earlier` has the rows that led to the position, by their numbers."""
    win = position.rules.feedback_rule.win
    if code := next((row.guess for row in earlier.values() if row.score == win), None):
        return Assessment(
            Decision(position, earlier, guess, code, 1.0, proved=True), is_wasted=True
        )
    grader = Grader(position.rules, position.control)
    before = grader.evaluate(position)
    cost, proved, is_wasted = grader.cost(position, before, guess)
    move = Decision(position, earlier, guess, before.best, cost, proved=proved and before.proved)
    return Assessment(move, is_wasted)
