"""Running kernels on threads, so that they can be stopped.

The calling thread only waits, so it notices Ctrl-C at once. The wait for a compile is announced,
and can be stopped like any other work.
"""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np
from numba.core import event
from numpy.typing import NDArray

from keypeg.engine.control import Control
from keypeg.engine.jit.turns import WaitReporter
from keypeg.engine.resources import core_count

Item = TypeVar("Item")
Result = TypeVar("Result")

_TICK_SECONDS = 0.1
_STOP_TIMEOUT_SECONDS = 0.5

_worker = threading.local()


def stop_array(control: Control) -> NDArray[np.uint8]:
    """The stop flag in the form that a kernel polls, with `vectors.is_set`."""
    return np.frombuffer(control.stop_flag, np.uint8)


def check_for_stop() -> None:
    """Raise if this is a worker thread whose work has been stopped."""
    if hasattr(_worker, "control"):
        _worker.control.check()


def run_one(
    work: Callable[[], Result], control: Control, on_tick: Callable[[], None] = lambda: None
) -> Result:
    return run_each(lambda _: work(), [None], 1, control, on_tick)[0]


def run_each(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None,
    control: Control,
    on_tick: Callable[[], None] = lambda: None,
) -> list[Result]:
    """`work` on each item, started in order, on `jobs` threads (by default one a core).

    Long work must poll the control's stop flag; what it returns once that is set is thrown away.
    Notices and `on_tick` (ten times a second) run in the calling thread.
    A worker thread that asks for one thread does the work itself, so that its CPU clock counts it.
    """
    if jobs == 1 and getattr(_worker, "control", None) is control:
        return [work(item) for item in control.checking(items)]
    in_compiler: list[None] = []  # an item for each worker's call of the compiler
    reporter = WaitReporter(control)

    def start_thread() -> None:
        _worker.control, _worker.in_compiler = control, in_compiler

    def tick() -> None:
        control.check()
        if in_compiler:
            reporter.report()
        else:
            reporter.end()
        on_tick()

    control.check()
    pool = ThreadPoolExecutor(jobs or core_count(), initializer=start_thread)
    futures: list[Future[Result]] = []
    try:
        futures.extend(pool.submit(work, item) for item in items)
        _wait_for(futures, tick)
    except BaseException:
        _abandon(futures, control)
        raise
    finally:
        reporter.end()
        pool.shutdown(wait=False)
    return [future.result() for future in futures]


def _wait_for(futures: list[Future[Result]], tick: Callable[[], None]) -> None:
    pending = set(futures)
    while pending:
        finished, pending = wait(pending, _TICK_SECONDS, FIRST_EXCEPTION)
        tick()
        for future in finished:
            future.result()


def _abandon(futures: list[Future[Result]], control: Control) -> None:
    """Stop the workers by setting the stop flag, then restore it so that the control can be reused.

    A thread that is inside a long LLVM pass may not stop within the timeout. The flag then stays
    set, so that the thread stops when the pass ends.
    """
    was_stopped = control.stop_flag[0]
    control.stop()
    started = [future for future in futures if not future.cancel()]
    if not wait(started, _STOP_TIMEOUT_SECONDS).not_done:
        control.stop_flag[0] = was_stopped


class _PassWatcher(event.Listener):  # type: ignore[misc]
    """Numba calls this around each of its passes, in the thread that is compiling."""

    def on_start(self, _: object) -> None:
        check_for_stop()

    def on_end(self, _: object) -> None:
        pass


class _LockWatcher(event.Listener):  # type: ignore[misc]
    """Numba calls this when a thread asks for the compiler, which another may have, and after."""

    def on_start(self, _: object) -> None:
        if hasattr(_worker, "control"):
            _worker.in_compiler.append(None)

    def on_end(self, _: object) -> None:
        if hasattr(_worker, "control"):
            _worker.in_compiler.pop()


event.register("numba:run_pass", _PassWatcher())
event.register("numba:compiler_lock", _LockWatcher())
