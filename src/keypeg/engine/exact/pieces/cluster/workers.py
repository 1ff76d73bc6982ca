"""Answering pieces on a Dask cluster. Dask places them, and runs again those of a dead worker."""

import logging
import pickle
import pkgutil
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

from keypeg.core.errors import KeypegError
from keypeg.core.text import printable, quote
from keypeg.engine.control import Control
from keypeg.engine.exact.pieces.cluster import tasks
from keypeg.engine.exact.pieces.piece import Answer, Piece, Setup

if TYPE_CHECKING:
    import distributed

_CONNECT_SECONDS = 10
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
        arguments = (tasks.VERSION, self._proof, self._setup, pickle.dumps(piece))
        try:
            task = self._client.submit(tasks.answer_piece, *arguments, pure=False)
        except Exception as error:
            raise _lost(error) from None
        self._tasks[answer] = task
        task.add_done_callback(lambda _: self._settle(answer))
        return answer

    def close(self) -> None:
        # The scheduler may be gone by now, and then so is the work.
        with self._cleanup, suppress(Exception):
            if self._client.status == "running":
                self._client.cancel([*self._tasks.values(), self._setup])
                self._run_everywhere(tasks.release)

    def _settle(self, answer: Future[Answer]) -> None:
        """Pass a finished task's outcome on. Dask calls this in a thread of its own."""
        try:
            result, news = self._tasks.pop(answer).result()
        except BaseException as error:
            answer.set_exception(self._explained(error))
            return
        if news and len(self._checked) > 1 and self._is_relaying.acquire(blocking=False):
            threading.Thread(target=self._relay, args=(news,), daemon=True).start()
        answer.set_result(result)

    def _relay(self, news: bytes) -> None:
        """Send one worker's entries to all. Any that come meanwhile are dropped, to cap traffic."""
        with suppress(Exception):
            self._run_everywhere(tasks.receive, news)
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
        """Count the cluster's threads, and check the version of each worker that is new."""
        try:
            threads = self._client.nthreads()
            joined = sorted(threads.keys() - self._checked)
            # Only the standard library is called, so that a worker with no keypeg can answer.
            versions = joined and self._client.run(
                pkgutil.resolve_name, tasks.VERSION_NAME, workers=joined, on_error="return"
            )
        except Exception as error:
            raise _lost(error) from None
        for worker, version in dict(versions).items():
            if not isinstance(version, OSError):  # otherwise it has died, which Dask deals with
                tasks.check_version(worker, version, tasks.VERSION)
                self._checked.add(worker)
        if not threads and self._threads != 0:
            self._control.on_notice("The cluster has no workers. Waiting for one to join.")
        self._threads = sum(threads.values())


def _client_for(cluster: "str | distributed.Client", cleanup: ExitStack) -> "distributed.Client":
    try:
        from distributed import Client
    except ImportError:
        raise KeypegError(
            "A cluster needs Dask, which comes with keypeg's extra `cluster`. "
            "Install it with `make cluster`, or with `pip install 'keypeg[cluster]'`."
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
        client: Any = Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:
        cleanup.close()
        raise KeypegError(
            f"Cannot reach a Dask scheduler at {printable(cluster)}: {_cause(error)}."
        ) from None
    cleanup.callback(client.close, _CALL_SECONDS)
    connected: Client = client
    return connected


def _lost(error: Exception) -> KeypegError:
    return KeypegError(f"The connection to the Dask scheduler is lost: {_cause(error)}.")


def _cause(error: BaseException) -> str:
    return printable(str(error).partition("\n")[0].rstrip(".")) or type(error).__name__
