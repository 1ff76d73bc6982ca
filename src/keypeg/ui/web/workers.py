"""The threads that keep work off the event loop. Moves never wait behind slow thinking."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar
from weakref import WeakValueDictionary

from keypeg.engine.control import Control, StoppedError
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError

Result = TypeVar("Result")

# A move spends most of its time in waiting for the disk.
_MOVE_THREADS, _THINKING_THREADS = 16, 2
_SECONDS_FOR_A_THOUGHT_TO_STOP = 1


class _Queue:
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


class Workers:
    """Its methods are called on the event loop."""

    def __init__(self) -> None:
        self._moves = _Queue(_MOVE_THREADS, limits.MOVES_WAITING)
        self._thoughts = _Queue(_THINKING_THREADS, limits.THOUGHTS_WAITING)
        self._afterthoughts = _Queue(1, limits.THOUGHTS_WAITING)
        self._turns: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()

    async def do(self, work: Callable[[], Result]) -> Result:
        return await self._moves.run(work)

    async def think(
        self,
        visitor: str,
        work: Callable[[Control], Result],
        until_left: Callable[[], Awaitable[object]],
        *,
        is_awaited: bool = True,
    ) -> Result:
        """A visitor has one thought at a time, so that nobody can fill the queue alone.

        Work that nobody waits for has a queue and a turn of its own, and so holds up no other.
        """
        queue = self._thoughts if is_awaited else self._afterthoughts
        turn = self._turns.setdefault((visitor, is_awaited), asyncio.Lock())
        try:
            await asyncio.wait_for(turn.acquire(), _SECONDS_FOR_A_THOUGHT_TO_STOP)
        except TimeoutError:
            raise RefusedError(
                HTTPStatus.TOO_MANY_REQUESTS,
                "I am still thinking about your last request. Try again in a moment.",
            ) from None
        control = Control()
        watcher = asyncio.create_task(_stop_when_unwanted(control, until_left))
        try:
            return await queue.run(lambda: work(control))
        except StoppedError:
            raise RefusedError(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"That took over {limits.SECONDS_OF_THOUGHT} seconds, so I stopped. "
                "Nothing has changed.",
            ) from None
        finally:
            watcher.cancel()
            control.stop()  # the server may be shutting down
            turn.release()


async def _stop_when_unwanted(
    control: Control, until_left: Callable[[], Awaitable[object]]
) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(until_left(), limits.SECONDS_OF_THOUGHT)
    control.stop()
