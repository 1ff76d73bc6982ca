"""How a caller asks for long work, follows it and stops it.

The work is given a `Control`, and prints nothing itself. It names what it is doing, and reports
its figures if it has any. A `Heartbeat` shows those.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from keypeg.core.errors import KeypegError

if TYPE_CHECKING:
    from distributed import Client


Item = TypeVar("Item")


class StoppedError(KeypegError):
    """The work was stopped before it had an answer."""


class Progress(NamedTuple):
    """How far some work has come: `done` steps of `total`, which is 0 if it is not known.

    Only an exact search has bounds on its result. The upper one is the least total found so far.
    """

    done: int
    total: int
    upper_bound: int | None = None
    lower_bound: int | None = None


def _ignore(*_arguments: object) -> None:
    """Unlike a lambda, this can be pickled, and with it whatever holds a position."""


@dataclass(eq=False)
class Task:
    """A part of some work, such as "building the tree". The work updates it as it goes."""

    name: str
    total: int = 0
    done: int = 0

    def reach(self, progress: Progress) -> None:
        self.done = progress.done


@dataclass
class Control:
    """Passed down into long work. `stop` may be called from any thread."""

    on_notice: Callable[[str], None] = _ignore
    on_progress: Callable[[Progress], object] = _ignore
    # A byte and not an Event, so that compiled loops can poll it too.
    stop_flag: bytearray = field(default_factory=lambda: bytearray(1))
    on_check: Callable[[], None] = _ignore
    tasks: list[Task] = field(default_factory=list)
    is_resting: bool = False

    def stop(self) -> None:
        self.stop_flag[0] = 1

    def check(self) -> None:
        if self.stop_flag[0]:
            raise StoppedError("Stopped.")
        self.on_check()

    @contextmanager
    def doing(self, name: str, total: int = 0) -> Iterator[Task]:
        """While the block lasts, this task is shown in place of the progress."""
        self.tasks.append(task := Task(name, total))
        try:
            yield task
        finally:
            self.tasks.remove(task)

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Nothing is shown while the work waits for its caller, as a generator does."""
        self.is_resting = True
        try:
            yield
        finally:
            self.is_resting = False

    def checking(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a check for a stop before each."""
        for item in items:
            self.check()
            yield item


def warn_of(failure: KeypegError) -> None:
    warnings.warn(str(failure), RuntimeWarning, stacklevel=2)


@dataclass(frozen=True)
class SolveRequest:
    """How to play a strategy against every secret. `limit` is the number of guesses allowed.

    The rest is for the exact search. `memory` is the size of its transposition table in bytes, and
    `cluster` is a Dask client or a scheduler's address. If the search ends with its checkpoint not
    up to date, it calls `on_write_failure` and still gives its result.
    """

    opening: str | None = None
    limit: int | None = None
    jobs: int | None = None
    checkpoint: str | Path | None = None
    control: Control = field(default_factory=Control)
    memory: int | None = None
    cluster: "str | Client | None" = None
    on_write_failure: Callable[[KeypegError], None] = warn_of
