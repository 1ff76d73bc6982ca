"""A shared server on loopback, under the load of a school, and the weight of its first page."""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from itertools import product
from random import Random
from urllib.parse import urlencode, urljoin

from benchmarks.cases import BenchmarkError, Command, Measure, MissedTargetError, wait_for

_GUESTS, _REVIEWERS = 200, 2
_SECONDS, _SECONDS_BETWEEN_MOVES = 20, 2
_MOST_SECONDS_A_MOVE, _MOST_MEGABYTES, _MOST_BYTES_OF_FIRST_PAGE = 0.1, 1000, 100_000

_CODES = ["".join(code) for code in product("12345678", repeat=4)]
_HIDDEN_FIELD = re.compile(r'name="(nonce|position)" value="(\w+)"')
_LATE_TEXT = re.compile(r'data-later="([^"]+)"')
_NAMED_FILE = re.compile(r'(?:src="|<link[^>]* href="|from "|import "|url\("?)(?!#|data:)([^")]+)')


class _Browser:
    """It asks as a page's script does, in just enough HTTP to leave the cores to the server."""

    def __init__(self, port: int, number: int = 0) -> None:
        self._port, self._cookie = port, ""
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._codes = iter(Random(number).sample(_CODES, 1000))
        self.page = b""

    @property
    def path(self) -> str:
        return str(re.findall(r'data-url="([^"]*)"', self.page.decode())[0])

    async def load(self, path: str, form: Mapping[str, str] | None = None) -> None:
        if not self._connection:
            self._connection = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._connection
        body = urlencode(form or {})
        writer.write(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\n"
            "prefer: return=representation\r\n"
            f"cookie: {self._cookie}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        self.page = await reader.readexactly(int(headers["content-length"]))
        self._cookie = headers.get("set-cookie", self._cookie).partition(";")[0]
        if " 303 " in status:
            await self.load(headers["location"])
        elif " 200 " not in status:
            raise BenchmarkError(f"{path} gave {status}.")

    def on_another_connection(self) -> "_Browser":
        other = copy(self)
        other._connection = None
        return other

    def disconnect(self) -> None:
        """The server closes a connection that lies idle."""
        if self._connection:
            self._connection[1].close()
        self._connection = None

    async def send(self, command: str, **fields: str) -> None:
        hidden = dict(_HIDDEN_FIELD.findall(self.page.decode()))
        await self.load(self.path, {**hidden, "do": command, **fields})

    @property
    def is_over(self) -> bool:
        return b'value="PlayAgain"' in self.page

    async def move(self) -> None:
        """Make a new guess, or start the next game."""
        if self.is_over:
            await self.send("PlayAgain")
        else:
            await self.send("Guess", code=next(self._codes))


@dataclass
class _Load:
    port: int
    seconds_of_moves: list[float] = field(default_factory=list)
    reviews: int = 0
    games_ended: int = 0
    lessons: int = 0
    _lessons_on_their_way: dict[_Browser, asyncio.Task[None]] = field(default_factory=dict)

    async def run(self) -> None:
        await self._review(_Browser(self.port, -1))  # this loads the solver
        guests = [await self._arrive(number) for number in range(_GUESTS)]
        start = time.perf_counter()
        players = (
            self._play(guest, start + _SECONDS_BETWEEN_MOVES * number / _GUESTS)
            for number, guest in enumerate(guests)
        )
        reviewers = (self._review_until(start + _SECONDS, number) for number in range(_REVIEWERS))
        await asyncio.gather(*players, *reviewers)

    async def _arrive(self, number: int) -> _Browser:
        """Guests are at different rows, so that games end all through the run."""
        await (guest := _Browser(self.port, number)).load("/play/break")
        for _ in range(1 + number % 10):
            await guest.move()
        guest.disconnect()
        return guest

    async def _play(self, guest: _Browser, first: float) -> None:
        """A move is timed from when it was due, so a slow server cannot put off its own load."""
        for turn in range(_SECONDS // _SECONDS_BETWEEN_MOVES):
            due = first + turn * _SECONDS_BETWEEN_MOVES
            await asyncio.sleep(due - time.perf_counter())
            await guest.move()
            self.seconds_of_moves.append(time.perf_counter() - due)
            self._follow_page(guest)

    def _follow_page(self, guest: _Browser) -> None:
        """A page at the end of a game asks for its lesson, and the next page gives that up."""
        if lesson := self._lessons_on_their_way.pop(guest, None):
            lesson.cancel()
        for path in _LATE_TEXT.findall(guest.page.decode()):
            self.games_ended += 1
            self._lessons_on_their_way[guest] = asyncio.create_task(self._read_lesson(guest, path))

    async def _read_lesson(self, guest: _Browser, path: str) -> None:
        aside = guest.on_another_connection()
        try:
            with suppress(BenchmarkError):  # a busy server may refuse it
                await aside.load(path)
                self.lessons += 1
        finally:
            aside.disconnect()

    async def _review_until(self, end: float, number: int) -> None:
        reviewer = _Browser(self.port, _GUESTS + number)
        while time.perf_counter() < end:
            # A pause keeps a reviewer within the rate that one guest is allowed.
            await asyncio.gather(self._review(reviewer), asyncio.sleep(1))
            self.reviews += 1

    async def _review(self, reviewer: _Browser) -> None:
        await reviewer.load("/play/break")
        for _ in range(5):
            if not reviewer.is_over:
                await reviewer.move()
        if not reviewer.is_over:
            await reviewer.send("Resign")
        await reviewer.load(f"{reviewer.path}/review")
        if b"/retry/1" not in reviewer.page:
            raise BenchmarkError("A review has no rows.")


@contextmanager
def _server(arguments: str) -> Iterator[tuple[subprocess.Popen[str], int]]:
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [sys.executable, "-m", "keypeg", *arguments.split()],
            env={"NUMBA_CACHE_DIR": os.environ["KEYPEG_HOME"], **os.environ, "KEYPEG_HOME": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as process,
    ):
        try:
            assert process.stdout
            yield process, int(re.findall(r":(\d+)/", process.stdout.readline())[0])
        finally:
            process.kill()


@dataclass(frozen=True)
class Moves(Command):
    """The wall time is the 95th percentile of a move with the page that follows it.

    The CPU time and the memory are the server's, over its whole life.
    """

    def measure(self, python: str = sys.executable) -> Measure:
        with _server(self.arguments) as (process, port):
            asyncio.run((load := _Load(port)).run())
            process.kill()
            cpu, megabytes = wait_for(process)
        moves = load.seconds_of_moves
        slow = statistics.quantiles(moves, n=20)[-1]
        figures = (
            f"{len(moves):,} moves beside {load.reviews} reviews: median "
            f"{statistics.median(moves):.3f} s, 95% within {slow:.3f} s, slowest "
            f"{max(moves):.3f} s, {cpu:.1f} CPU s, {megabytes:.0f} MB. "
            f"{load.lessons} of {load.games_ended} ended games had their lesson by the next move."
        )
        if slow > _MOST_SECONDS_A_MOVE or megabytes > _MOST_MEGABYTES:
            raise MissedTargetError(f"{self.name} missed its target. {figures}")
        print(figures, file=sys.stderr)
        return Measure(slow, cpu, megabytes)


@dataclass(frozen=True)
class FirstPage(Command):
    """From launch until the first page and every file that it names have been fetched."""

    def measure(self, python: str = sys.executable) -> Measure:
        start = time.perf_counter()
        with _server(self.arguments) as (process, port):
            sizes = asyncio.run(_sizes_of_first_page(_Browser(port)))
            wall = time.perf_counter() - start
            process.kill()
            cpu, megabytes = wait_for(process)
        print(f"{len(sizes)} files of {sum(sizes.values()):,} bytes", file=sys.stderr)
        if sum(sizes.values()) >= _MOST_BYTES_OF_FIRST_PAGE:
            raise BenchmarkError(f"The first page is over {_MOST_BYTES_OF_FIRST_PAGE:,} bytes.")
        return Measure(wall, cpu, megabytes)


async def _sizes_of_first_page(browser: _Browser) -> dict[str, int]:
    sizes, waiting = {}, ["/"]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            await browser.load(path)
            sizes[path] = len(browser.page)
            named = _NAMED_FILE.findall(browser.page.decode(errors="replace"))
            waiting += (urljoin(path, name) for name in named)
    return sizes


_SHARED = "web --share --host 127.0.0.1 --port 0 --no-open"
CASES = [
    FirstPage("web-first-page", _SHARED, runs=3),
    Moves("web-200-guests", _SHARED, runs=1),
]
