"""Grading a game row by row: what each choice cost, and what luck gave or took.

With V the guesses still needed under perfect play, and Q the same when the row's guess comes first,
cost = Q - V before, and luck = Q - 1 - V after. So guesses = par + costs - luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from keypeg.coach.reviews.decision import Decision
from keypeg.coach.reviews.graded_row import NEGLIGIBLE, GradedRow, in_guesses, label_for
from keypeg.coach.reviews.mistakes import kind_of_mistake
from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.game import check_hard_play
from keypeg.core.rules import Rules
from keypeg.core.scores import Move, Row
from keypeg.core.text import counted, quote
from keypeg.engine.control import Control, Progress
from keypeg.engine.limits import MAX_SIEVED, needs_cpsat
from keypeg.formats import html

if TYPE_CHECKING:
    from keypeg.engine.position import Position

_NO_CODE_FITS = "No code fits all the rows, so a score must be wrong. `keypeg hint` can find it."


@dataclass(frozen=True, repr=False)
class Review:
    """`par` is perfect play's average, and `to_go` what it would still need after the last row."""

    COLUMNS = ("Row", "Guess", "Score", "Codes", "Left", "Best", "Luck", "Cost", "Grade")

    rules: Rules
    par: float
    rows: tuple[GradedRow, ...]
    to_go: float
    proved: bool
    notices: tuple[str, ...] = ()  # about how the rows were read

    @property
    def won(self) -> bool:
        return self.winning_row is not None

    @property
    def winning_row(self) -> int | None:
        win = self.rules.feedback_rule.win
        return next((n for n, row in enumerate(self.rows, 1) if row.score == win), None)

    @property
    def cost(self) -> float:
        """What all the choices cost."""
        return sum(row.cost for row in self.rows)

    @property
    def costliest(self) -> int | None:
        """The number of the row that cost most, if any cost anything."""
        costs = [row.cost for row in self.rows]
        most = max(costs, default=0.0)
        return None if label_for(most) == "best" else costs.index(most) + 1

    @property
    def summary(self) -> tuple[str, ...]:
        return tuple(_summary(self))

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_json(),
            "par": self.par,
            "rows": [row.to_json() for row in self.rows],
            "won": self.won,
            "to_go": self.to_go,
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
                row.best,
                *row.written_luck_and_cost,
                row.label,
            )
            for number, row in enumerate(self.rows, 1)
        ]

    def __repr__(self) -> str:
        return f"<Review: {self._headline()}>"

    def _repr_html_(self) -> str:
        bars = list(zip(self.table_rows(), (row.cost for row in self.rows), strict=True))
        return html.bar_table(self._headline(), self.COLUMNS, bars, full=1, notes=self.summary)

    def _headline(self) -> str:
        about, luck = "" if self.proved else "~", sum(row.luck for row in self.rows)
        guesses = counted(self.winning_row or len(self.rows), "guess")
        return (
            f"{'won' if self.won else 'not won'} in {guesses}, par {self.par:.2f}, "
            f"cost {about}{self.cost:.2f}, luck {about}{luck:+z.2f}"
        )


def check_reviewable(rules: Rules) -> None:
    if needs_cpsat(rules):
        raise TooLargeError(f"A review takes boards of up to {MAX_SIEVED:,} codes.")


def review(rules: Rules, moves: Sequence[Move], control: Control | None = None) -> Review:
    """Grade the moves, whatever the guess limit. They need not end in a win."""
    check_reviewable(rules)
    from keypeg.coach.reviews.grading import Evaluation, Grader
    from keypeg.engine.position import Position

    rows = [move for move in moves if isinstance(move, Row)]
    position = Position(rules, (), control)
    # With a score matrix, a contradiction shows at no cost as the rows are followed.
    if rules.hard or not position.matrix:
        if Position(rules, rows, control).any_code() is None:
            raise NoAnswerError(_NO_CODE_FITS)
        check_hard_play(rules, rows)
    grader = Grader(rules, position.control)
    par = value_before = grader.evaluate(position)
    graded: list[GradedRow] = []
    earlier: dict[int, Row] = {}
    for number, row in enumerate(moves, 1):
        position.control.check()
        position.control.on_progress(Progress(len(graded), len(moves)))
        after, value_after = position, value_before
        cost, cost_is_proved = 1.0, True
        if isinstance(row, Row) and (later := _after(position, row)) and value_before.guesses:
            cost, cost_is_proved = grader.cost_of_telling(position, value_before, row.guess)
            after, is_win = later, row.score == rules.feedback_rule.win
            value_after = (
                Evaluation(0.0, row.guess, proved=True) if is_win else grader.evaluate(after)
            )
        guess, score, illegal = (
            (*row, None) if isinstance(row, Row) else (row.text, None, row.reason)
        )
        best, mistake = guess, None
        if label_for(cost) != "best":
            best = value_before.best
            mistake = kind_of_mistake(Decision(position, earlier, guess, best, cost, illegal))
        graded.append(
            GradedRow(
                guess,
                score,
                possible_before=position.estimate,
                possible_after=after.estimate,
                best=best,
                cost=cost,
                luck=round(value_before.guesses - value_after.guesses + cost - 1, 12) + 0.0,
                proved=value_before.proved and cost_is_proved and value_after.proved,
                counted=(position.count is not None, after.count is not None),
                illegal=illegal,
                mistake=mistake,
            )
        )
        if isinstance(row, Row):
            earlier[number] = row
        position, value_before = after, value_after
    proved = par.proved and all(row.proved for row in graded)
    return Review(rules, par.guesses, tuple(graded), value_before.guesses, proved)


def _after(position: "Position", row: Row) -> "Position | None":
    """The position after the row, or None if its score was known beforehand and is not a win."""
    if not position.matrix:
        from keypeg.coach.reviews.grading import tells_nothing

        return None if tells_nothing(position, row.guess) else position.after(row)
    later = position.after(row)
    if not later.count:
        raise NoAnswerError(_NO_CODE_FITS)
    is_telling = later.count != position.count or row.score == position.rules.feedback_rule.win
    return later if is_telling else None


def _summary(review: Review) -> Iterator[str]:
    played = len(review.rows)
    yield f"{_outcome(review)} Par, the average of perfect play, is {review.par:.2f}."
    if played:
        yield _cost_and_luck_sum(review)
    if number := review.costliest:
        row = review.rows[number - 1]
        if row.illegal:
            yield f"Row {number} cost most: {quote(row.guess)} is not a legal guess."
        elif row.label == "wasted":
            yield f"Row {number} cost most: {row.guess} could tell nothing new."
        else:
            yield f"Row {number} cost most, {in_guesses(row.cost)}: {row.best} was better there."
    elif played:
        yield f"No guess {'could have been' if review.proved else 'seems to have been'} better."
    if not review.proved:
        yield "Figures that could not be worked out exactly on this board are estimates."


def _outcome(review: Review) -> str:
    played, needed = len(review.rows), review.winning_row
    if needed is None:
        return (
            f"After {counted(played, 'guess')} the code was not broken, "
            f"and perfect play would need {review.to_go:.2f} more."
        )
    extra = f", and {played - needed} more came after" if needed < played else ""
    return f"The code was broken in {counted(needed, 'guess')}{extra}."


def _cost_and_luck_sum(review: Review) -> str:
    """Write par + costs - luck = guesses as a sentence."""
    par, total = round(review.par, 2), len(review.rows) + round(review.to_go, 2)
    costs = round(review.cost, 2)
    luck = round(sum(row.luck for row in review.rows), 2)
    fortune = f"good luck saved {luck:.2f}" if luck > 0 else f"bad luck added {abs(luck):.2f}"
    result = f"{total:g}" if review.won else f"{total:.2f} in all"
    if abs(par + costs - luck - total) > NEGLIGIBLE:
        result += ", but for rounding"
    return (
        f"Choices added {costs:.2f} and {fortune if luck else 'luck came out even'}: "
        f"{par:.2f} + {costs:.2f} {'-' if luck > 0 else '+'} {abs(luck):.2f} = {result}."
    )
