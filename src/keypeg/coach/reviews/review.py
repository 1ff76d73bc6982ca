"""The review of a game: its lesson, its table of grades, and what they add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from keypeg.coach.reviews import lesson as teaching
from keypeg.coach.reviews.graded_row import GradedRow, hedged, label_for, marked
from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import Move
from keypeg.core.text import counted, quote
from keypeg.engine.caches.lazy import cached_property
from keypeg.engine.control import Control
from keypeg.engine.limits import MAX_SIEVED, needs_cpsat
from keypeg.formats import html

if TYPE_CHECKING:
    from keypeg.coach.deductions import Step


@dataclass(frozen=True, repr=False)
class Review:
    """`par` is perfect play's average, and `to_go` what it would still need after the last row.

    Each is an estimate unless its own flag says that it is proved.
    """

    COLUMNS = ("Row", "Guess", "Score", "Codes", "Left", "Best", "Luck", "Cost", "Grade")

    rules: Rules
    par: float
    rows: tuple[GradedRow, ...]
    to_go: float
    par_proved: bool
    to_go_proved: bool
    notices: tuple[str, ...] = ()  # about how the rows were read

    @property
    def proved(self) -> bool:
        """Whether every figure is exact."""
        return self.par_proved and all(row.proved for row in self.rows)

    @property
    def written_par(self) -> str:
        return marked(f"{self.par:.2f}", self.par_proved)

    @property
    def won(self) -> bool:
        """Whether the code was broken within the guess limit."""
        return self.winning_row is not None and self.winning_row <= self.rules.guesses

    @property
    def winning_row(self) -> int | None:
        """The number of the row that broke the code, even if it came too late."""
        win = self.rules.feedback_rule.win
        return next((n for n, row in enumerate(self.rows, 1) if row.score == win), None)

    @property
    def cost(self) -> float:
        """What all the choices cost."""
        return sum(row.cost for row in self.rows)

    @property
    def luck(self) -> float:
        return sum(row.luck for row in self.rows)

    @property
    def costliest(self) -> int | None:
        """The number of the row that cost most, if any cost anything."""
        costs = [row.cost for row in self.rows]
        most = max(costs, default=0.0)
        return None if label_for(most) == "best" else costs.index(most) + 1

    @property
    def summary(self) -> tuple[str, ...]:
        return tuple(_summary(self))

    @cached_property
    def lesson(self) -> tuple[str, ...]:
        """A sentence or two on what to learn from the game."""
        return teaching.lesson(self.rules, self.rows)

    @cached_property
    def reasons(self) -> tuple[str | None, ...]:
        """For each row, why it cost something, or None."""
        return teaching.reasons(self.rules, self.rows)

    @cached_property
    def steps(self) -> tuple["Step", ...]:
        """If a certain code was missed, the steps that show it from the rows before that."""
        for row, move in zip(self.rows, teaching.decisions(self.rules, self.rows), strict=True):
            if row.mistake == "missed-win":
                return teaching.steps_to_code(move)
        return ()

    def to_json(self) -> dict[str, Any]:
        data = self.grades_to_json()
        for row, reason in zip(data["rows"], self.reasons, strict=True):
            row["reason"] = reason
        return data | {"lesson": list(self.lesson), "steps": [s.to_json() for s in self.steps]}

    def grades_to_json(self) -> dict[str, Any]:
        """The JSON without the lesson, reasons and steps, which would slow grading in bulk."""
        return {
            "rules": self.rules.to_json(),
            "par": self.par,
            "par_proved": self.par_proved,
            "rows": [row.to_json() for row in self.rows],
            "won": self.won,
            "to_go": self.to_go,
            "to_go_proved": self.to_go_proved,
            "proved": self.proved,
            "costliest": self.costliest,
            "summary": list(self.summary),
            "notices": list(self.notices),
        }

    def table_rows(self) -> list[tuple[str, ...]]:
        """The cells under `COLUMNS`."""
        return [
            (
                str(number),
                quote(row.guess) if row.illegal else self.rules.as_scored(row.guess),
                "" if row.score is None else self.rules.feedback_rule.write(row.score),
                *row.written_counts,
                row.written_best,
                *row.written_luck_and_cost,
                row.label,
            )
            for number, row in enumerate(self.rows, 1)
        ]

    def _repr_html_(self) -> str:
        bars = list(zip(self.table_rows(), (row.cost for row in self.rows), strict=True))
        caption = " ".join(self.lesson)
        return html.bar_table(caption, self.COLUMNS, bars, full=1, notes=self.summary)

    def __repr__(self) -> str:
        cost, luck = (marked(x, self.proved) for x in (f"{self.cost:.2f}", f"{self.luck:+z.2f}"))
        guesses = counted(self.winning_row or len(self.rows), "guess")
        return (
            f"<Review: {'won' if self.won else 'not won'} in {guesses}, par {self.written_par}, "
            f"cost {cost}, luck {luck}>"
        )


def check_reviewable(rules: Rules) -> None:
    if needs_cpsat(rules):
        raise TooLargeError(f"Reviews and drills take boards of up to {MAX_SIEVED:,} codes.")


def review(rules: Rules, moves: Sequence[Move], control: Control | None = None) -> Review:
    """Grade all the moves, even those past the guess limit. They need not end in a win."""
    check_reviewable(rules)
    from keypeg.coach.reviews.game_grading import grade_game

    start, rows, end = grade_game(rules, moves, control)
    return Review(rules, start.guesses, rows, end.guesses, start.proved, end.proved)


def _summary(review: Review) -> Iterator[str]:
    proved, par = review.proved, f"{'' if review.par_proved else 'estimated at '}{review.par:.2f}"
    yield f"{_outcome(review)} Par, the average of perfect play, is {par}."
    if review.rows:
        luck = round(review.luck, 2)
        cost, amount = hedged(f"{review.cost:.2f}", proved), hedged(f"{abs(luck):.2f}", proved)
        fortune = f"good luck saved {amount}" if luck > 0 else f"bad luck added {amount}"
        even = f"luck came out {hedged('even', proved)}"
        yield f"The choices added {cost} guesses to par, and {fortune if luck else even}."
    if not proved:
        yield 'Figures with ~ or "about" are estimates: an exact search would take too long.'


def _outcome(review: Review) -> str:
    played, needed = len(review.rows), review.winning_row
    if needed is None:
        to_go = hedged(f"{review.to_go:.2f}", review.to_go_proved)
        return (
            f"After {counted(played, 'guess')} the code was not broken, "
            f"and perfect play would need {to_go} more."
        )
    extra = f", and {played - needed} more came after" if needed < played else ""
    late = "" if review.won else f" The limit is {review.rules.guesses}, so the game was lost."
    return f"The code was broken in {counted(needed, 'guess')}{extra}.{late}"
