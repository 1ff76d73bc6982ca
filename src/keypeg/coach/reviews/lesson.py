"""What to learn from a graded game: its headline, and the reason for each costly guess.

None of this is needed to grade a game, so it is worked out only when someone will read it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from keypeg.coach.reviews.decision import Decision
from keypeg.coach.reviews.graded_row import GradedRow, is_close_to_best
from keypeg.coach.reviews.mistakes import MISTAKES
from keypeg.coach.wording import rows_as_subject
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control

if TYPE_CHECKING:
    from keypeg.coach.deductions import Step


def decisions(
    rules: Rules, rows: Sequence[GradedRow], control: Control | None = None
) -> Iterator[Decision]:
    """Each row's guess in the position in which it was graded, without rows that change nothing."""
    from keypeg.engine.position import Position

    position, earlier = Position(rules, (), control), dict[int, Row]()
    for number, row in enumerate(rows, 1):
        yield Decision(
            position, earlier, row.guess, row.best, row.cost, row.illegal, proved=row.proved
        )
        if not row.illegal:
            earlier = earlier | {number: row.played}
            if row.label != "wasted" or rules.hard:
                position = position.after(row.played)


def lesson(rules: Rules, rows: Sequence[GradedRow]) -> tuple[str, ...]:
    """The main fault of the game and advice on it, or else praise.

    A fault weighs its cost times its number of rows, so that a habit outweighs a single slip.
    """
    faults = _faults(rules, rows)
    is_won = any(row.score == rules.feedback_rule.win for row in rows[: rules.guesses])
    if not faults and 0 < len(rows) < rules.guesses and not is_won:
        return ("The game was not played out, and no row stands out as a mistake.",)
    if not faults:
        return (_praise(rows),)
    key = max(faults, key=lambda k: len(faults[k]) * sum(rows[n - 1].cost for n in faults[k]))
    numbers = faults[key]
    kind = MISTAKES[key].worded(rules, proved=all(rows[n - 1].proved for n in numbers))
    subject = rows_as_subject(numbers) + " each" * (len(numbers) > 1)
    if is_won and [rows[n - 1].label for each in faults.values() for n in each] == ["loose"]:
        subject = f"Well played, though {subject.lower()}"
    return f"{subject} {kind.fault}.", kind.advice


def _faults(rules: Rules, rows: Sequence[GradedRow]) -> dict[str, list[int]]:
    """The rows worth a lesson, under their kinds of mistake."""
    faults, with_ruled_out_color = defaultdict(list), []
    for number, (row, move) in enumerate(zip(rows, decisions(rules, rows), strict=True), 1):
        # No one should be told off for winning, or for trying to win with their last guess.
        is_final = row.score == rules.feedback_rule.win or number == rules.guesses == len(rows)
        if not row.mistake or (is_final and row.label != "wasted" and move.can_win(row.guess)):
            continue
        if not is_close_to_best(row.cost):
            faults[row.mistake].append(number)
        if row.mistake in ("ruled-out", "missed-win") and MISTAKES["ruled-out"].applies(move):
            with_ruled_out_color.append(number)
    # This habit is cheap in the first rows, and goes on after the code has become certain. All of
    # those rows count, because it is the plainest fault to see and to mend.
    if "ruled-out" in faults or len(with_ruled_out_color) > 1:
        return faults | {"ruled-out": with_ruled_out_color}
    return faults


def _praise(rows: Sequence[GradedRow]) -> str:
    if not rows:
        return "There is no guess to review."
    is_proved = all(row.proved for row in rows)
    if is_proved and not any(row.mistake for row in rows):
        return "Perfect play: no guess could have been better."
    is_last_close = is_close_to_best(rows[-1].cost)
    if len(rows) == 1 and not is_last_close:
        return "A game of one guess is all luck."
    guesses = "every guess" if is_last_close else "every guess before the last"
    if is_proved:
        return f"Well played: {guesses} was a good one."
    return f"Well played: {guesses} looks sensible."


def reasons(rules: Rules, rows: Sequence[GradedRow]) -> tuple[str | None, ...]:
    """For each row, why it cost something, or None if it did not."""
    return tuple(
        MISTAKES[row.mistake].explain(move) if row.mistake else None
        for row, move in zip(rows, decisions(rules, rows), strict=True)
    )


def steps_to_code(move: Decision) -> tuple["Step", ...]:
    """How the earlier rows show the one code that fits them, if that is found in a hint's time."""
    from keypeg.coach.deductions import code_named, deduce, main_steps

    # Steps number the rows as they come, which would be wrong after an illegal guess.
    if max(move.earlier, default=0) != len(move.earlier):
        return ()
    steps = deduce(move.rules, [*move.earlier.values()], move.position.control)
    return main_steps(move.rules, steps) if code_named(move.rules, steps) else ()
