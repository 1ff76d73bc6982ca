"""The progress of long work, in words."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from typing import TypeAlias

from keypeg.core.errors import MalformedError
from keypeg.engine.control import Control, Progress

# The `progress` argument of the library's long calls.
ProgressLike: TypeAlias = bool | Callable[[Progress], object] | None

SECONDS_BETWEEN_LINES = 5.0
_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_REWRITES = 0.5


class ProgressReporter:
    """Follows one piece of work, and has it shown at most once in `interval` seconds.

    Work that ends quickly shows nothing.
    """

    def __init__(self, show: Callable[[Progress, str], None], interval: float) -> None:
        self._show, self._interval = show, interval
        self._started = time.monotonic()
        self._next_due: float | None = None

    def __call__(self, progress: Progress) -> None:
        now = time.monotonic()
        self._next_due = self._next_due or now + _QUIET_SECONDS  # a first compile does not count
        if now >= self._next_due:
            self._next_due = now + self._interval
            self._show(progress, _figures(progress, now - self._started))


def thinking_reporter(say: Callable[[str], None], interval: float) -> ProgressReporter:
    """Report on the search for one move of a game."""
    return ProgressReporter(lambda _, figures: say(f"Thinking: {figures}"), interval)


def following(progress: ProgressLike) -> AbstractContextManager[Control]:
    """Pass progress to a function, or for True keep it on one line of standard error."""
    if progress is None or progress is False:
        return nullcontext(Control())
    if callable(progress):
        return nullcontext(Control(on_progress=progress))
    if progress is not True:
        raise MalformedError("The progress is True, False or a function that takes a Progress.")
    return _on_one_line()


@contextmanager
def _on_one_line() -> Iterator[Control]:
    line = _RewrittenLine()
    reporter = ProgressReporter(lambda _, text: line.show(text), _SECONDS_BETWEEN_REWRITES)
    try:
        yield Control(line.show_above, reporter)
    finally:
        line.show("")


class _RewrittenLine:
    """Notebooks and terminals both go back to the start of a line at a carriage return."""

    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str) -> None:
        if text or self._width:
            print(f"\r{text:{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)

    def show_above(self, notice: str) -> None:
        self.show("")
        print(notice, file=sys.stderr)


def _figures(progress: Progress, seconds: float) -> str:
    done, total = progress.done, progress.total
    parts = [f"{100 * done // total}%" if total else f"{done:,} done"]
    if progress.upper_bound is not None:
        parts.append(f"best so far {progress.upper_bound}")
    if progress.lower_bound is not None:
        parts.append(f"lower bound {progress.lower_bound}")
    return ", ".join([*parts, str(timedelta(seconds=int(seconds)))])
