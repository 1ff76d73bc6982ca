"""A command's sign of life on standard error, which shows whenever it keeps a person waiting.

The clock runs from the command's start, and from each answer to a prompt, so no work can be left
out. A terminal gets one line that is rewritten, and that makes way for whatever else is written.
Line mode and files get a new line now and then, and so does a terminal once a pipe has had output.
"""

import io
import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, TextIO

from keypeg.core.text import printable
from keypeg.engine.control import Control
from keypeg.engine.heartbeat import SECONDS_BETWEEN_REWRITES, Beat, Heartbeat, RewrittenLine
from keypeg.ui.streams import is_console, warn

_SECONDS_BETWEEN_LINES = 5.0
# Output is a sign of life too, and more of it may be on its way.
_SECONDS_AFTER_OUTPUT = 0.4
_BAR_WIDTH, _NARROWEST_BAR, _USUAL_COLUMNS = 20, 5, 80


class Status:
    """`has_spoken` says whether a line was printed since the last wait for a person."""

    def __init__(self) -> None:
        self.label, self.has_spoken = "starting", False
        self._heartbeat = Heartbeat(self._show, _SECONDS_BETWEEN_LINES)
        self._stream, self._line = sys.stderr, RewrittenLine(sys.stderr)
        self._in_lines = self._is_line_open = False

    @contextmanager
    def shown(self) -> Iterator[None]:
        """Watch the streams and the clock for the length of a command."""
        output, errors = sys.stdout, sys.stderr

        def unwatch() -> None:
            sys.stdout, sys.stderr = (getattr(s, "unwatched", s) for s in (sys.stdout, sys.stderr))

        self._stream, self._line = errors, RewrittenLine(errors)
        sys.stderr = _watched(errors, self._beside)
        with suppress(io.UnsupportedOperation):  # a caller may have put text in a file's place
            if is_console(output) or os.path.sameopenfile(output.fileno(), errors.fileno()):
                sys.stdout = _watched(output, self._beside)
            elif is_console(errors) and not output.seekable():
                sys.stdout = _watched(output, self._into_pipe)
        if hasattr(os, "register_at_fork"):  # a user's strategy may fork in the middle of a beat
            os.register_at_fork(after_in_child=unwatch)
        try:
            with self._heartbeat:
                yield
        finally:
            self.end()
            unwatch()

    def end(self) -> None:
        """Show no more, as when the full screen or a server takes over."""
        self._heartbeat.end()
        with suppress(OSError):
            self._line.clear()

    def keep_to_lines(self) -> None:
        self._in_lines = True

    def control(self, label: str = "", on_notice: Callable[[str], None] = warn) -> Control:
        """A control for the next piece of work, whose figures are then shown."""
        self.label = label or self.label
        return self._heartbeat.follow(Control(on_notice))

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """It is the person's turn. The clock starts again when they have answered."""
        with self._heartbeat.lock:
            self._heartbeat.hold(math.inf)
            self._line.clear()
        try:
            yield
        finally:
            self.has_spoken = False
            self._is_line_open &= not is_console(sys.stdin)  # their Enter has ended it
            self._heartbeat.restart()

    def reading(self, path: str) -> AbstractContextManager[None]:
        """Wait for the person, if this file is what they type."""
        return self.waiting() if path == "-" and is_console(sys.stdin) else nullcontext()

    def _show(self, beat: Beat) -> None:
        if self._is_line_open:
            print(file=self._stream)
            self._is_line_open = False
        label = printable(self.label)
        if is_console(self._stream) and not self._in_lines:
            self._heartbeat.interval = SECONDS_BETWEEN_REWRITES
            columns = os.get_terminal_size(self._stream.fileno()).columns or _USUAL_COLUMNS
            self._line.show(_with_bar(label, beat, columns - 1, self._stream.encoding))
        else:
            self._heartbeat.interval, self.has_spoken = _SECONDS_BETWEEN_LINES, True
            self._line.clear()
            print(f"{label}: {beat.figures}", file=self._stream, flush=True)

    @contextmanager
    def _beside(self, stream: TextIO, text: str) -> Iterator[None]:
        """The text goes where the status is shown too."""
        with self._heartbeat.lock:
            self._line.clear()
            yield
            if text:
                self._is_line_open = not text.endswith("\n")
            if not self._is_line_open:
                stream.flush()
            self._heartbeat.hold(_SECONDS_AFTER_OUTPUT)

    @contextmanager
    def _into_pipe(self, _: TextIO, text: str) -> Iterator[None]:
        """Its reader may print on this terminal, or be a pager that keeps the write waiting."""
        with self._heartbeat.lock:
            if text:
                self._line.clear()
                self.keep_to_lines()
            yield


def _with_bar(label: str, beat: Beat, width: int, encoding: str) -> str:
    """A line that wraps cannot be rewritten, so the bar and then the label give up their room."""
    length = min(_BAR_WIDTH, width - len(f"{label}  {beat.figures}"))
    if beat.share is None or length < _NARROWEST_BAR:
        return f"{label}: {beat.figures}"[-width:]
    full, empty = "█░" if "utf" in encoding.lower() else "#."
    return f"{label} {(full * int(beat.share * length)).ljust(length, empty)} {beat.figures}"


def _watched(
    stream: TextIO, making_way: Callable[[TextIO, str], AbstractContextManager[None]]
) -> Any:
    class Watched:
        """The stream itself in all but its writing."""

        unwatched = stream

        def __getattr__(self, name: str) -> Any:
            return getattr(stream, name)

        def write(self, text: str) -> int:
            if not text:  # Click writes nothing to see whether the stream takes bytes
                return stream.write(text)
            with making_way(stream, text):
                return stream.write(text)

        def flush(self) -> None:
            with making_way(stream, ""):
                stream.flush()

        def writelines(self, lines: Iterable[str]) -> None:
            for line in lines:
                self.write(line)

    return Watched()


STATUS = Status()
