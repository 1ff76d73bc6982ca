"""The lesson of a game: its main fault and advice on it, or else praise."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keypeg.coach.graded_row import GradedRow, is_close_to_best
from keypeg.coach.mistakes import MISTAKES, Decision
from keypeg.coach.wording import rows_as_subject
from keypeg.core.rules import Rules


class Lesson(NamedTuple):
    sentences: tuple[str, ...]
    rows: Sequence[int] = ()  # that it names


def lesson_of(rules: Rules, rows: Sequence[GradedRow], moves: Iterable[Decision]) -> Lesson:
    def harm(numbers: Sequence[int]) -> tuple[bool, float]:
        """No number of loose rows outweighs a row that is graded worse."""
        named = [rows[number - 1] for number in numbers]
        return any(row.label != "loose" for row in named), sum(row.cost for row in named)

    faults, in_the_habit = _faults(rules, rows, moves)
    is_won = any(row.score == rules.feedback_rule.win for row in rows[: rules.guesses])
    if not faults and 0 < len(rows) < rules.guesses and not is_won:
        return Lesson(("The game was not played out, and no row stands out as a mistake.",))
    if not faults:
        return Lesson((_praise(rows, is_won=is_won),))
    # Playing ruled-out colours goes on after the code has become certain. Those rows add to its
    # weight, because it is the plainest fault to see and to mend. A row is still named only under
    # its own kind, as in the statistics.
    weighed = faults | {"ruled-out": in_the_habit}
    key = max(faults, key=lambda kind: harm(weighed[kind]))
    numbers = faults[key]
    kind = MISTAKES[key].worded(rules, proved=all(rows[n - 1].proved for n in numbers))
    subject = rows_as_subject(numbers) + (" each" if len(numbers) > 1 else "")
    is_one_slip = [rows[n - 1].label for each in faults.values() for n in each] == ["loose"]
    if is_won and is_one_slip and rows[-1].label != "mistake":
        subject = f"Well played, though {subject.lower()}"
    return Lesson((f"{subject} {kind.fault}.", kind.advice), numbers)


def _faults(
    rules: Rules, rows: Sequence[GradedRow], moves: Iterable[Decision]
) -> tuple[dict[str, list[int]], list[int]]:
    """The rows worth a lesson under their kinds of mistake, and those with a ruled-out colour."""
    faults, with_ruled_out_color = defaultdict(list), []
    for number, (row, move) in enumerate(zip(rows, moves, strict=True), 1):
        if not row.mistake or is_close_to_best(row.cost) or is_excused(rules, rows, number, move):
            continue
        faults[row.mistake].append(number)
        if row.mistake in ("ruled-out", "missed-win") and MISTAKES["ruled-out"].applies(move):
            with_ruled_out_color.append(number)
    return faults, with_ruled_out_color


def is_excused(rules: Rules, rows: Sequence[GradedRow], number: int, move: Decision) -> bool:
    """No one should be told off for winning, or for trying to win with their last guess."""
    row = rows[number - 1]
    is_final = row.score == rules.feedback_rule.win or number == rules.guesses == len(rows)
    return is_final and row.label != "wasted" and move.can_win(row.guess)


def _praise(rows: Sequence[GradedRow], *, is_won: bool) -> str:
    """A last guess that is excused keeps its grade, so the praise has to account for that."""
    if not rows:
        return "There is no guess to review."
    is_proved = all(row.proved for row in rows)
    if is_proved and not any(row.mistake for row in rows):
        return "Perfect play: no guess could have been better."
    is_last_close = is_close_to_best(rows[-1].cost)
    if len(rows) == 1 and (is_won or not is_last_close):
        return "A game of one guess is all luck."
    verdict = "was a good one" if is_proved else "looks sensible"
    if is_last_close:
        return f"Well played: every guess {verdict}."
    gamble = "was a gamble that paid off" if is_won else "had to be a gamble"
    return f"Row {len(rows)} {gamble}, and every guess before it {verdict}."
