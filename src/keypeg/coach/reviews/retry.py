"""Grading another guess in place of one that was played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from keypeg.coach.reviews.graded_row import GradedRow, hedged, in_guesses, label_for
from keypeg.coach.reviews.lesson import decisions
from keypeg.coach.reviews.review import Review
from keypeg.core.game import check_row_number, game_of
from keypeg.core.notation.codes import parse_guess
from keypeg.engine.control import Control

if TYPE_CHECKING:
    from keypeg.coach.reviews.assessment import Assessment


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
    from keypeg.coach.reviews.assessment import Assessment, assess

    check_row_number(row_number, len(review.rows))
    rules, played = review.rules, review.rows[row_number - 1]
    guess = parse_guess(rules, guess)
    before = next(islice(decisions(rules, review.rows, control), row_number - 1, None))
    game_of(rules, tuple(before.earlier.values())).check_hard(guess)
    if guess == played.guess:
        tried = Assessment(before, played.label == "wasted")
    else:
        tried = assess(before.position, before.earlier, guess)
    sentences = tuple(_comparison(played, tried))
    return Retry(guess, tried.move.cost, tried.label, tried.move.proved, sentences)


def _comparison(played: GradedRow, tried: "Assessment") -> Iterator[str]:
    move, guess = tried.move, tried.move.guess
    best = f" The best is {move.best}." if move.proved else f" {move.best} looks best."
    yield tried.verdict + best * bool(tried.mistake)
    gain, proved = played.cost - move.cost, move.proved and played.proved
    if guess == played.guess:
        yield f"{guess} is the guess that was played."
    elif label_for(abs(gain)) == "best":
        yield f"{guess} costs {hedged('the same', proved)} as {played.guess}, which was played."
    else:
        verdict = "better" if gain > 0 else "worse"
        gap = in_guesses(abs(gain), proved)
        yield f"{guess} is {gap} {verdict} than {played.guess}, which was played."
    if reason := tried.reason:
        yield reason
    if not proved:
        yield "These figures are estimates."
