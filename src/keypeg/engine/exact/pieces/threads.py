"""Answering pieces on the threads of this process."""

from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

from keypeg.engine.control import Control
from keypeg.engine.exact.pieces.piece import Answer, Piece, Setup
from keypeg.engine.exact.pieces.solver import PieceSolver
from keypeg.engine.kernels.jit import core_count

_MOST_THREADS = 64


class ThreadWorkers:
    """The threads share one solver, and so one transposition table."""

    def __init__(self, setup: Setup, jobs: int | None, control: Control) -> None:
        self._solver, self._control = PieceSolver(setup), control
        self._threads = min(jobs or core_count(), _MOST_THREADS)
        self._pool = ThreadPoolExecutor(self._threads)
        self._notices: SimpleQueue[str] = SimpleQueue()
        self._lifetime = Control()  # stopping it stops every piece

    def capacity(self) -> int:
        while not self._notices.empty():  # the caller gets notices in its own thread
            self._control.on_notice(self._notices.get())
        return self._threads

    def start(self, piece: Piece) -> Future[Answer]:
        control = Control(on_notice=self._notices.put)
        return self._pool.submit(self._solver.answer, piece, control, self._lifetime.check)

    def close(self) -> None:
        self._lifetime.stop()
        self._pool.shutdown(cancel_futures=True)
