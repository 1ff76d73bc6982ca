"""Running a proof: handing the plan's pieces to workers, and recording their answers."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from typing import TypeAlias

from keypeg.core.errors import KeypegError
from keypeg.core.rules import Rules
from keypeg.core.tree import Node, renamed_code, renamed_tree
from keypeg.engine.control import Control, Progress, SolveRequest
from keypeg.engine.exact.ledger.checkpoint import Checkpoint, Ledger, claim
from keypeg.engine.exact.ledger.cluster import ClusterWorkers
from keypeg.engine.exact.ledger.piece_solver import ThreadWorkers
from keypeg.engine.exact.ledger.pieces import Answer, Setup, Subject, Workers
from keypeg.engine.exact.ledger.plan import Outline, outline_of, share_done, wanted_pieces
from keypeg.engine.limits import INFINITE, finite

_OnAnswer: TypeAlias = Callable[[Answer], None]

_TICK_SECONDS = 0.1
_PROGRESS_STEPS = 1000


def solve_in_pieces(rules: Rules, request: SolveRequest) -> Node | None:
    """The best tree, or None if no strategy keeps within the request's limit."""
    with _recording(rules, request) as (ledger, on_answer):
        # A checkpoint also serves a board with other symbols. The proof goes on in the file's own.
        opening = request.opening and renamed_code(request.opening, rules, ledger.rules)
        outline = outline_of(ledger, opening)
        setup = Setup(ledger.rules, ledger.limit, request.memory, ledger.entries)
        with closing(_workers(setup, request)) as workers:
            complete(outline, workers, request.control, on_answer)
    found = None if outline.lower == INFINITE else outline.leader.tree()
    return found and renamed_tree(found[0], ledger.rules, rules)


@contextmanager
def _recording(rules: Rules, request: SolveRequest) -> Iterator[tuple[Ledger, _OnAnswer]]:
    """The answers so far, and what to do with a new one. Without a checkpoint, none is kept."""
    if request.checkpoint is None:
        yield Ledger(rules, request.limit, b"", {}), lambda _: None
        return
    checkpoint = Checkpoint(request.checkpoint, rules, request.limit, request.control.on_notice)
    try:
        try:
            yield checkpoint.ledger, checkpoint.add
        finally:
            checkpoint.compact()
            if checkpoint.failure:
                request.on_write_failure(checkpoint.failure)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(checkpoint.what_is_saved())
        raise


def _workers(setup: Setup, request: SolveRequest) -> Workers:
    if request.cluster is None:
        return ThreadWorkers(setup, request.jobs, request.control)
    return ClusterWorkers(setup, request.cluster, request.control)


def complete(outline: Outline, workers: Workers, control: Control, on_answer: _OnAnswer) -> None:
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
            "Check the checkpoint with keypeg ledger."
        )


def _progress(outline: Outline, done_before: int) -> Progress:
    done = max(done_before, int(_PROGRESS_STEPS * share_done(outline)))
    return Progress(done, _PROGRESS_STEPS, finite(outline.upper), finite(outline.lower))
