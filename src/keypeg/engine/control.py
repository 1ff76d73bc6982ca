"""How a caller follows and stops long work. The engine itself never prints."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from keypeg.core.errors import KeypegError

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


@dataclass
class Control:
    """Passed down into long work. `stop` may be called from any thread."""

    on_notice: Callable[[str], None] = lambda _: None
    on_progress: Callable[[Progress], object] = lambda _: None
    # A byte and not an Event, so that compiled loops can poll it too.
    stop_flag: bytearray = field(default_factory=lambda: bytearray(1))

    def stop(self) -> None:
        self.stop_flag[0] = 1

    def check(self) -> None:
        if self.stop_flag[0]:
            raise StoppedError("Stopped.")

    def checking(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a check for a stop before each."""
        for item in items:
            self.check()
            yield item
