"""Grading another guess in place of one that was played."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from keypeg.coach.reviews.graded_row import GradedRow, in_guesses, label_for
from keypeg.coach.reviews.review import Review
from keypeg.core.game import check_row_number, game_of
from keypeg.core.notation.codes import parse_guess
from keypeg.engine.control import Control

if TYPE_CHECKING:
    from keypeg.engine.position import Position


@dataclass(frozen=True)
class Retry:
    """The grade of another guess, tried in place of one that was played."""

    guess: str
    cost: float
    label: str
    proved: bool
    sentences: tuple[str, ...]


def retry(review: Review, row_number: int, guess: str, control: Control | None = None) -> Retry:
    """How another guess in that row compares with the one that was played."""
    from keypeg.coach.reviews.grading import Grader

    check_row_number(row_number, len(review.rows))
    guess = parse_guess(review.rules, guess)
    position, played = _position_before(review, row_number, control), review.rows[row_number - 1]
    game_of(review.rules, position.rows).check_hard(guess)
    if guess == played.guess:
        cost, proved = played.cost, played.proved
    elif any(row.score == review.rules.feedback_rule.win for row in position.rows):
        cost, proved = 1.0, True
    else:
        grader = Grader(review.rules, position.control)
        cost, proved = grader.cost(position, grader.evaluate(position), guess)
    sentences = _comparison(played, guess, cost, proved=proved)
    return Retry(guess, cost, label_for(cost), proved, tuple(sentences))


def _position_before(review: Review, row_number: int, control: Control | None) -> "Position":
    from keypeg.engine.position import Position

    earlier = review.rows[: row_number - 1]
    # A row that told nothing is left out, as it was when the game was graded.
    telling = [
        row.played
        for row in earlier
        if row.label != "wasted" or row.possible_after != row.possible_before
    ]
    return Position(review.rules, telling, control)


def _comparison(played: GradedRow, guess: str, cost: float, *, proved: bool) -> Iterator[str]:
    label = label_for(cost)
    if label == "best":
        yield f"{guess} costs nothing: {'no guess is' if proved else 'no guess looks'} better."
    else:
        yield f"{guess} costs {in_guesses(cost)} ({label}). The best is {played.best}."
    gain = played.cost - cost
    if guess == played.guess:
        yield "That is the guess that was played."
    elif label_for(abs(gain)) == "best":
        yield f"That is the same as {played.guess}, which was played."
    else:
        verdict = "better" if gain > 0 else "worse"
        yield f"That is {in_guesses(abs(gain))} {verdict} than {played.guess}, which was played."
    if not proved:
        yield "These figures are estimates."
