"""Grading another guess in place of one that was played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from keypeg.coach.reviews.decision import Decision
from keypeg.coach.reviews.graded_row import GradedRow, in_guesses, label_for
from keypeg.coach.reviews.lesson import decisions
from keypeg.coach.reviews.mistakes import MISTAKES, kind_of_mistake
from keypeg.coach.reviews.review import Review
from keypeg.core.game import check_row_number, game_of
from keypeg.core.notation.codes import parse_guess
from keypeg.engine.control import Control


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
    rules, played = review.rules, review.rows[row_number - 1]
    guess = parse_guess(rules, guess)
    before = next(islice(decisions(rules, review.rows, control), row_number - 1, None))
    position = before.position
    game_of(rules, tuple(before.earlier.values())).check_hard(guess)
    if guess == played.guess:
        cost, proved = played.cost, played.proved
    elif before.winning_row():
        cost, proved = 1.0, True
    else:
        grader = Grader(rules, position.control)
        cost, proved = grader.cost(position, grader.evaluate(position), guess)
    tried = Decision(position, before.earlier, guess, played.best, cost)
    return Retry(guess, cost, label_for(cost), proved, tuple(_comparison(played, tried, proved)))


def _comparison(played: GradedRow, tried: Decision, proved: bool) -> Iterator[str]:
    guess, cost, label = tried.guess, tried.cost, label_for(tried.cost)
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
    if label != "best":
        yield MISTAKES[kind_of_mistake(tried)].explain(tried)
    if not proved:
        yield "These figures are estimates."
