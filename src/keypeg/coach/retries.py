"""Another try at one row of a review, and how it compares with the guess that was played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from keypeg.coach.graded_row import GradedRow, is_close_to_best, label_for
from keypeg.coach.review import Review, decisions
from keypeg.coach.wording import hedged, in_guesses
from keypeg.core.sentences import as_pegs, say
from keypeg.engine.control import Control
from keypeg.game import check_row_number, game_of
from keypeg.reading.codes import parse_guess

if TYPE_CHECKING:
    from keypeg.coach.grading import Assessment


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
    from keypeg.coach.grading import Assessment, assess
    from keypeg.coach.word_boards import board_for
    from keypeg.engine.position import Position

    check_row_number(row_number, len(review.rows))
    rules, played = review.board, review.rows[row_number - 1]
    guess = parse_guess(rules, guess)
    before = next(islice(decisions(rules, review.rows, control), row_number - 1, None))
    game_of(rules, tuple(before.earlier.values())).check_hard(guess)
    if guess == played.guess:
        tried = Assessment(before, played.label == "wasted")
    elif review.widened:
        rows = [*before.earlier.values()]
        last = review.rows[max(before.earlier) - 1].board if rows else None
        answer = review.rows[review.winning_row - 1].guess if review.winning_row else None
        board = board_for(last or review.rules, rows, guess, control, answer)
        position = Position(board, rows, control)
        tried = assess(position if position.count else before.position, before.earlier, guess)
    else:
        tried = assess(before.position, before.earlier, guess)
    sentences = tuple(map(say, _comparison(played, tried)))
    return Retry(guess, tried.move.cost, tried.label, tried.move.proved, sentences)


def _comparison(played: GradedRow, tried: "Assessment") -> Iterator[str]:
    move, guess, old = tried.move, tried.move.drawn_guess, as_pegs(played.guess)
    best = f"The best is {move.drawn_best}." if move.proved else f"{move.drawn_best} looks best."
    reason = say(tried.reason)
    is_best_wanted = tried.mistake and move.drawn_best not in reason.marked
    yield say(tried.verdict, best if is_best_wanted else "")
    gain, proved = played.cost - move.cost, move.proved and played.proved
    if move.guess == played.guess:
        yield f"{guess} is the guess that was played."
    elif label_for(abs(gain)) == "best":
        quality = "as good" if is_close_to_best(move.cost) else "as costly"
        yield f"{guess} is {hedged(quality, proved)} as {old}, which was played."
    else:
        gap = f"{in_guesses(abs(gain), proved)} {'sooner' if gain > 0 else 'later'}"
        yield f"On average, {guess} wins {gap} than {old}, which was played."
    if reason:
        yield reason
    if not proved:
        yield "These figures are estimates."
