"""The threads in which pages run, since a page may wait for the disk or think."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.responses import Response

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control, StoppedError
from keypeg.engine.heartbeat import status_heartbeat
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.visit import Handler, Slow, Visit

Result = TypeVar("Result")

# A move spends most of its time in waiting for the disk.
_MOVE_THREADS, _THINKING_THREADS = 16, 2
_SECONDS_FOR_A_THOUGHT_TO_STOP = 1


class Workers:
    """Thinking has threads of its own, so that it never holds up a move."""

    def __init__(self) -> None:
        self._moves = _Queue(_MOVE_THREADS, limits.MOVES_WAITING)
        self._thoughts = _Queue(_THINKING_THREADS, limits.THOUGHTS_WAITING)
        self._afterthoughts = _Queue(1, limits.THOUGHTS_WAITING)
        self._turns: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()
        self.notices: dict[str, str] = {}  # on how far each browser's thought has come

    async def answer(self, handler: Handler, visit: Visit) -> Response:
        outcome = await self._moves.run(partial(handler, visit))
        while isinstance(outcome, Slow):
            slow = outcome
            try:
                outcome = await self._think(slow, visit)
            except KeypegError as error:
                outcome = await self._moves.run(partial(slow.on_refusal, error))
        return outcome

    async def _think(self, slow: Slow, visit: Visit) -> Response | Slow:
        """A browser has one thought at a time, so that nobody can fill the queue alone.

        Work that nobody waits for has a queue and a turn of its own, and so holds up no other.
        """
        queue = self._thoughts if slow.is_awaited else self._afterthoughts
        turn = self._turns.setdefault((visit.browser, slow.is_awaited), asyncio.Lock())
        try:
            await asyncio.wait_for(turn.acquire(), _SECONDS_FOR_A_THOUGHT_TO_STOP)
        except TimeoutError:
            raise RefusedError(
                HTTPStatus.TOO_MANY_REQUESTS,
                "I am still thinking about your last request. Try again in a moment.",
            ) from None
        notices = self.notices if slow.is_awaited else {}
        heartbeat = status_heartbeat("Thinking", partial(notices.__setitem__, visit.browser))
        control = heartbeat.control
        watcher = asyncio.create_task(_stop_when_unwanted(control, visit))
        try:
            with heartbeat:
                return await queue.run(partial(slow.work, control))
        except StoppedError:
            raise RefusedError(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"That took over {limits.SECONDS_OF_THOUGHT} seconds, so I stopped. "
                "Nothing has changed.",
            ) from None
        finally:
            watcher.cancel()
            control.stop()  # the server may be shutting down
            notices.pop(visit.browser, None)
            turn.release()


async def _stop_when_unwanted(control: Control, visit: Visit) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(visit.until_left(), limits.SECONDS_OF_THOUGHT)
    control.stop()


class _Queue:
    """A pool of threads that refuses work when too much is waiting."""

    def __init__(self, threads: int, most_waiting: int) -> None:
        self._pool, self._room = ThreadPoolExecutor(threads), threads + most_waiting

    async def run(self, work: Callable[[], Result]) -> Result:
        if not self._room:
            raise RefusedError(
                HTTPStatus.SERVICE_UNAVAILABLE, "The server is busy. Try again in a moment."
            )
        self._room -= 1
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        finally:
            self._room += 1
