"""Grading a game row by row: what each choice cost, and what luck gave or took.

With V the guesses still needed under perfect play, and Q the same when the row's guess comes first,
cost = Q - V before, and luck = Q - 1 - V after. So guesses = par + costs - luck.
"""

from collections.abc import Sequence
from typing import NamedTuple

from keypeg.coach.reviews.decision import Decision
from keypeg.coach.reviews.graded_row import GradedRow, label_for
from keypeg.coach.reviews.grader import Evaluation, Grader, tells_nothing
from keypeg.coach.reviews.mistakes import kind_of_mistake
from keypeg.core.errors import NoAnswerError
from keypeg.core.game import check_hard_play
from keypeg.core.rules import Rules
from keypeg.core.scores import Move, Row
from keypeg.engine.control import Control, Progress
from keypeg.engine.position import Position

_NO_CODE_FITS = "No code fits all the rows, so a score must be wrong. The assistant can find it."


class Grades(NamedTuple):
    """The rows, and the values of the positions before the first and after the last."""

    start: Evaluation
    rows: tuple[GradedRow, ...]
    end: Evaluation


def grade_game(rules: Rules, moves: Sequence[Move], control: Control | None) -> Grades:
    position = Position(rules, (), control)
    # The rows are checked first, because grading even one may have to compile the search.
    rows = [move for move in moves if isinstance(move, Row)]
    if Position(rules, rows, control).any_code() is None:
        raise NoAnswerError(_NO_CODE_FITS)
    check_hard_play(rules, rows)
    grader = Grader(rules, position.control)
    start = value_before = grader.evaluate(position)
    graded: list[GradedRow] = []
    earlier: dict[int, Row] = {}
    for number, row in enumerate(moves, 1):
        position.control.check()
        position.control.on_progress(Progress(len(graded), len(moves)))
        after, value_after = position, value_before
        cost, cost_is_proved = 1.0, True
        if isinstance(row, Row) and (later := _after(position, row)) and value_before.guesses:
            find_cost = grader.cost if rules.hard else grader.cost_of_telling
            cost, cost_is_proved, _ = find_cost(position, value_before, row.guess)
            after, is_win = later, row.score == rules.feedback_rule.win
            # After the opening, a book plays only best guesses, so it need not be asked again.
            after.has_left_book |= cost > 0 and bool(position.rows)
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
                best_proved=value_before.proved and (cost_is_proved or best == value_before.best),
                counted=(position.count is not None, after.count is not None),
                illegal=illegal,
                mistake=mistake,
            )
        )
        if isinstance(row, Row):
            earlier[number] = row
        position, value_before = after, value_after
    return Grades(start, tuple(graded), value_before)


def _after(position: Position, row: Row) -> Position | None:
    """The position after the row, or None if the row changes nothing and is not a win."""
    if position.rules.hard:  # even a score that was known beforehand binds the later guesses
        return position.after(row)
    if not position.matrix:
        return None if tells_nothing(position, row.guess) else position.after(row)
    later = position.after(row)
    is_telling = later.count != position.count or row.score == position.rules.feedback_rule.win
    return later if is_telling else None
