"""Answering pieces on a Dask cluster. Dask places them, and runs again those of a dead worker."""

import logging
import pickle
import pkgutil
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from keypeg.core.errors import KeypegError
from keypeg.core.text import printable, quote
from keypeg.engine.control import Control
from keypeg.engine.exact.ledger import cluster_tasks
from keypeg.engine.exact.ledger.pieces import Answer, Piece, Setup
from keypeg.files import MEGABYTE

if TYPE_CHECKING:
    import distributed

Result = TypeVar("Result")
# What the scheduler says of each worker, by its address.
_Reports = dict[str, dict[str, Any]]

_ANSWER_SECONDS = 10
# A worker may free enough memory to go on, so a short pause is waited out.
_PAUSE_SECONDS = 10
_SECONDS_BETWEEN_CHECKS = 1.0
_CALL_SECONDS = 2


class ClusterWorkers:
    """Takes a client, which it leaves open, or a scheduler's address."""

    def __init__(self, setup: Setup, cluster: "str | distributed.Client", control: Control) -> None:
        self._control, self._proof = control, uuid.uuid4().hex
        self._cleanup = ExitStack()
        self._client: Any = _client_for(cluster, self._cleanup)
        self._tasks: dict[Future[Answer], distributed.Future[tuple[Answer, bytes]]] = {}
        self._is_relaying = threading.Lock()
        self._checked: set[str] = set()
        self._stalled_since: dict[str, float] = {}
        self._threads, self._check_due = -1, 0.0
        try:
            self.capacity()
            # As the result of a task, the setup is sent once and outlives any worker.
            self._setup = self._client.submit(bytes, pickle.dumps(setup), pure=False)
        except BaseException:
            self._cleanup.close()
            raise

    def capacity(self) -> int:
        if time.monotonic() >= self._check_due:
            self._check_workers()
            self._check_due = time.monotonic() + _SECONDS_BETWEEN_CHECKS
        return max(self._threads, 1)

    def start(self, piece: Piece) -> Future[Answer]:
        answer: Future[Answer] = Future()
        arguments = (cluster_tasks.VERSION, self._proof, self._setup, pickle.dumps(piece))
        try:
            task = self._client.submit(cluster_tasks.answer_piece, *arguments, pure=False)
        except Exception as error:
            raise _lost(error) from None
        self._tasks[answer] = task
        task.add_done_callback(lambda _: _in_background(lambda: self._settle(answer)))
        return answer

    def close(self) -> None:
        # The scheduler may be gone by now, and then so is the work.
        with self._cleanup, suppress(Exception):
            if self._client.status == "running":
                self._client.cancel([*self._tasks.values(), self._setup])
                self._run_everywhere(cluster_tasks.release)

    def _settle(self, answer: Future[Answer]) -> None:
        """Pass a finished task's outcome on, for which it has to be fetched from the cluster."""
        try:
            result, news = self._tasks.pop(answer).result()
        except BaseException as error:
            answer.set_exception(self._explained(error))
            return
        if news and len(self._checked) > 1 and self._is_relaying.acquire(blocking=False):
            _in_background(lambda: self._relay(news))
        answer.set_result(result)

    def _relay(self, news: bytes) -> None:
        """Send one worker's entries to all. Any that come meanwhile are dropped, to cap traffic."""
        with suppress(Exception):
            self._run_everywhere(cluster_tasks.receive, news)
        self._is_relaying.release()

    def _run_everywhere(self, function: Callable[..., None], *arguments: object) -> None:
        self._client.run(
            function, self._proof, *arguments, on_error="ignore", callback_timeout=_CALL_SECONDS
        )

    def _explained(self, error: BaseException) -> KeypegError:
        if isinstance(error, KeypegError):
            return error
        try:  # a worker that has just joined may lack this version of keypeg
            self._check_workers()
        except KeypegError as cause:
            return cause
        return KeypegError(f"The cluster failed on a piece of the proof: {_cause(error)}.")

    def _check_workers(self) -> None:
        """Count the cluster's threads, and check each worker's memory, and its version if new."""
        try:
            # In older releases of Dask, `scheduler_info` may list only some of the workers.
            identity = _in_time(lambda: self._client.sync(self._client.scheduler.identity))
            reports: _Reports = identity["workers"]
            versions = self._versions(sorted(reports.keys() - self._checked))
        except Exception as error:
            raise _lost(error) from None
        for worker, version in versions.items():
            if not isinstance(version, OSError):  # otherwise it has died, which Dask deals with
                cluster_tasks.check_version(worker, version, cluster_tasks.VERSION)
                self._checked.add(worker)
        if not reports and self._threads != 0:
            self._control.on_notice("The cluster has no workers. Waiting for one to join.")
        self._threads = sum(report["nthreads"] for report in reports.values())
        self._check_memory(reports)

    def _check_memory(self, reports: _Reports) -> None:
        now, before = time.monotonic(), self._stalled_since
        self._stalled_since = {worker: before.get(worker, now) for worker in _stalling(reports)}
        for worker, since in self._stalled_since.items():
            if now - since >= _PAUSE_SECONDS:
                limit = reports[worker]["memory_limit"] // MEGABYTE
                raise KeypegError(
                    f"Dask has paused the worker {worker}, which is too near its memory limit of "
                    f"{limit:,} MB. Start it again with a higher --memory-limit or fewer threads."
                )

    def _versions(self, workers: list[str]) -> dict[str, object]:
        """Return none if they are slow to come, since the next check asks again."""
        if workers:
            with suppress(TimeoutError):
                # Only the standard library is called, so that a worker with no keypeg can answer.
                versions: dict[str, object] = self._client.run(
                    pkgutil.resolve_name,
                    cluster_tasks.VERSION_NAME,
                    workers=workers,
                    on_error="return",
                    callback_timeout=_CALL_SECONDS,
                )
                return versions
        return {}


def _stalling(reports: _Reports) -> list[str]:
    """Return the paused workers that hold the proof up. Dask may leave a piece on one."""
    tasks_of = {name: report["metrics"].get("task_counts", {}) for name, report in reports.items()}
    paused = [
        worker
        for worker, report in reports.items()
        if report["status"] == "paused" and not tasks_of[worker].get("executing")
    ]
    is_all = len(paused) == len(reports)
    return [worker for worker in paused if is_all or tasks_of[worker].get("ready")]


def _client_for(cluster: "str | distributed.Client", cleanup: ExitStack) -> "distributed.Client":
    try:
        from distributed import Client
    except ImportError:
        raise KeypegError(
            "A cluster needs Dask, which is not installed. "
            'Run make cluster or pip install ".[cluster]" in the keypeg checkout.'
        ) from None
    if isinstance(cluster, Client) and not cluster.asynchronous:
        return cluster
    if not isinstance(cluster, str) or not cluster.strip():
        raise KeypegError(
            "A cluster is a scheduler's address or a synchronous distributed.Client, "
            f"not {quote(str(cluster))}."
        )
    # Dask logs a traceback when a connection fails, and keypeg reports that in its own words.
    for logger in map(logging.getLogger, ("distributed", "distributed.client")):
        cleanup.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL + 1)
    try:
        # Dask gives up a little sooner on an address where no one listens, and says so better.
        connect = partial(Client, cluster, timeout=0.9 * _ANSWER_SECONDS, set_as_default=False)
        client = _in_time(connect)
    except Exception as error:
        cleanup.close()
        raise KeypegError(
            f"Cannot reach a Dask scheduler at {printable(cluster)}: {_cause(error)}."
        ) from None
    cleanup.callback(_disconnect, client)
    return client


def _disconnect(client: Any) -> None:
    with suppress(Exception):  # a scheduler that is gone or hangs cannot be told
        client.close(_CALL_SECONDS)


def _in_time(call: Callable[[], Result]) -> Result:
    """Dask's own timeouts do not cover a scheduler that takes a connection and never answers."""
    outcome = _in_background(call)
    if not wait([outcome], _ANSWER_SECONDS).done:
        raise TimeoutError(f"it has not answered for {_ANSWER_SECONDS} seconds")
    return outcome.result()


def _in_background(call: Callable[[], Result]) -> Future[Result]:
    """Unlike a pool's thread, this one does not keep the program from ending if the call hangs."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def _lost(error: Exception) -> KeypegError:
    return KeypegError(f"The connection to the Dask scheduler is lost: {_cause(error)}.")


def _cause(error: BaseException) -> str:
    return printable(str(error).partition("\n")[0].rstrip(".")) or type(error).__name__
