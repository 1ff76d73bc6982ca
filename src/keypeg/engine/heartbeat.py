"""Signs of life from long work, which come by the clock whether or not the work reports.

A `Heartbeat` reads a `Control` and words what it finds, for a command, a screen or the library.
"""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import timedelta
from typing import NamedTuple, TextIO, TypeAlias

from keypeg.core.errors import MalformedError
from keypeg.engine.control import Control, Progress

# The `progress` argument of the library's long calls.
ProgressLike: TypeAlias = bool | Callable[[Progress], object] | None

# Work that ends sooner shows nothing. With Python's start on a busy machine, it is under 2 s.
_QUIET_SECONDS = 1.3
_TICK_SECONDS = 0.05
# A caller's function gets the latest figures again after this long.
_SECONDS_UNREPORTED = 1.0
_SECONDS_TO_READ_A_NOTICE = 4.0
SECONDS_BETWEEN_REWRITES = 0.25


class Beat(NamedTuple):
    """The figures in words, which end with the time so far, and the share that is done."""

    figures: str
    share: float | None


class Heartbeat:
    """Calls `show` every `interval` seconds, from a thread that runs inside its `with` block.

    That is done with the `lock` held, so whoever holds that can write undisturbed.
    """

    def __init__(self, show: Callable[[Beat], None], interval: float) -> None:
        self.interval, self.lock = interval, threading.RLock()
        self._show = show
        self._ended = threading.Event()
        self.restart()

    def restart(self) -> None:
        """Other work begins: its time counts from now, and it has no figures yet."""
        self._started = time.monotonic()
        self._due = self._started + _QUIET_SECONDS
        self.follow(Control())

    def follow(self, control: Control) -> Control:
        """Take the figures from this control from now on."""
        self.control, self._latest = control, deque[Progress](maxlen=1)
        control.on_progress = self._latest.append
        return control

    def hold(self, seconds: float) -> None:
        """Show nothing for this long."""
        self._due = max(self._due, time.monotonic() + seconds)

    def tick(self) -> None:
        with self.lock:
            now = time.monotonic()
            if now >= self._due and not (self.control.is_resting or self._ended.is_set()):
                self._show(self._beat(now - self._started))
                self._due = now + self.interval  # which `show` may have changed

    def __enter__(self) -> "Heartbeat":
        threading.Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        with self.lock:
            self._ended.set()

    def _run(self) -> None:
        with suppress(OSError, ValueError):  # the stream is closed, so nobody is looking
            while not self._ended.wait(_TICK_SECONDS):
                self.tick()

    def _beat(self, seconds: float) -> Beat:
        """The innermost task stands in for the work's own figures while it lasts."""
        parts: list[str] = []
        progress = self._latest[-1] if self._latest else None
        for task in self.control.tasks[-1:]:  # a slice, as another thread may end the task
            parts.append(task.name)
            progress = Progress(task.done, task.total) if task.done or task.total else None
        share = None
        if progress:
            done, total, upper, lower = progress
            share = done / total if total else None
            parts.append(f"{100 * done // total}%" if total else f"{done:,} done")
            bounds = {"best so far": upper, "lower bound": lower}
            parts += [f"{name} {bound}" for name, bound in bounds.items() if bound is not None]
        return Beat(", ".join([*parts, str(timedelta(seconds=int(seconds)))]), share)


def status_heartbeat(label: str, show: Callable[[str], None]) -> Heartbeat:
    """For a screen with one place for a status, where a notice stays long enough to be read."""
    heartbeat = Heartbeat(lambda beat: show(f"{label}: {beat.figures}"), SECONDS_BETWEEN_REWRITES)

    def on_notice(notice: str) -> None:
        with heartbeat.lock:
            heartbeat.hold(_SECONDS_TO_READ_A_NOTICE)
            show(notice)

    heartbeat.follow(Control(on_notice))
    return heartbeat


class RewrittenLine:
    """One line that each text replaces. A carriage return does that in notebooks too."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._width = stream, 0

    def show(self, text: str) -> None:
        if text or self._width:
            end = "" if text else "\r"
            print(f"\r{text:{self._width}}", end=end, file=self._stream, flush=True)
        self._width = len(text)

    def clear(self) -> None:
        self.show("")


def following(progress: ProgressLike) -> AbstractContextManager[Control]:
    """Pass progress to a function, or for True keep it on one line of standard error."""
    if progress is None or progress is False:
        return nullcontext(Control())
    if callable(progress):
        return nullcontext(_calling(progress))
    if progress is not True:
        raise MalformedError("The progress is True, False or a function that takes a Progress.")
    return _on_one_line()


def _calling(function: Callable[[Progress], object]) -> Control:
    """Pass progress on, and repeat it when there is none.

    The function must run in the caller's thread, so the repeats come at the checks for a stop.
    """
    latest, due = Progress(0, 1), time.monotonic() + _SECONDS_UNREPORTED
    caller = threading.get_ident()

    def report(progress: Progress) -> None:
        nonlocal latest, due
        latest, due = progress, time.monotonic() + _SECONDS_UNREPORTED
        function(progress)

    def repeat() -> None:
        if time.monotonic() >= due and threading.get_ident() == caller:
            report(latest)

    return Control(on_progress=report, on_check=repeat)


@contextmanager
def _on_one_line() -> Iterator[Control]:
    line = RewrittenLine(sys.stderr)
    heartbeat = Heartbeat(lambda beat: line.show(beat.figures), SECONDS_BETWEEN_REWRITES)

    def notify(notice: str) -> None:
        with heartbeat.lock:
            line.clear()
            print(notice, file=sys.stderr)

    try:
        with heartbeat:
            yield heartbeat.follow(Control(notify))
    finally:
        line.clear()
