"""Running a proof: handing the plan's pieces to workers, and recording their answers."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control, Progress
from keypeg.engine.exact.limits import INFINITE
from keypeg.engine.exact.pieces.ledger_format import claim
from keypeg.engine.exact.pieces.outline import Outline
from keypeg.engine.exact.pieces.piece import Answer, Subject, Workers
from keypeg.engine.exact.pieces.plan import wanted_pieces
from keypeg.engine.exact.pieces.remaining import share_done

_TICK_SECONDS = 0.1
_PROGRESS_STEPS = 1000


def complete(
    outline: Outline, workers: Workers, control: Control, on_answer: Callable[[Answer], None]
) -> None:
    """Ask for pieces until the outline's leader is proved best, or every opening is impossible."""
    running: dict[Subject, Future[Answer]] = {}
    progress = _progress(outline, 0)
    while True:
        control.check()
        capacity = workers.capacity()
        if len(running) < capacity and not _start_pieces(outline, workers, running, capacity):
            return
        finished, _ = wait(running.values(), _TICK_SECONDS, FIRST_COMPLETED)
        for future in finished:
            answer = future.result()
            del running[answer.subject]
            _check_consistent(outline, answer)
            outline.record(answer)
            on_answer(answer)
        if finished:
            progress = _progress(outline, progress.done)
        control.on_progress(progress)


def _start_pieces(
    outline: Outline, workers: Workers, running: dict[Subject, Future[Answer]], capacity: int
) -> bool:
    """Fill the workers' free places. Return whether the proof still wants any piece."""
    wants_more = False
    for piece in wanted_pieces(outline):
        wants_more = True
        if piece.subject not in running:
            running[piece.subject] = workers.start(piece)
        if len(running) == capacity:
            break
    return wants_more


def _check_consistent(outline: Outline, answer: Answer) -> None:
    """A lower bound above a total that was reached means that one of the two is wrong."""
    part, (_, guess, beam) = outline.part(answer.subject.row), answer.subject
    reached = part.upper if guess is None else part.upper_after(guess)
    if not beam and answer.total > reached:
        raise KeypegError(
            f"The search found {claim(answer)}, but the total {reached} was recorded before. "
            "Check the checkpoint with `keypeg ledger`."
        )


def _progress(outline: Outline, done_before: int) -> Progress:
    done = max(done_before, int(_PROGRESS_STEPS * share_done(outline)))
    lower, upper = outline.lower, outline.upper
    return Progress(
        done,
        _PROGRESS_STEPS,
        None if upper == INFINITE else upper,
        None if lower == INFINITE else lower,
    )
