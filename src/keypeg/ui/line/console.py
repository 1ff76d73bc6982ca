"""Printing and prompting, alike on a terminal and through pipes."""

import os
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, Timer
from typing import TypeVar

from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.text import MAX_LINE, tidy
from keypeg.engine.control import Control
from keypeg.formats.texts_file import Page
from keypeg.play.display.narration import Block, Copyable, Pages, Paragraph, Table
from keypeg.ui.reports.tables import line_to_copy, table
from keypeg.ui.status import STATUS
from keypeg.ui.streams import enable_escapes, is_console, is_interactive, warn

Answer = TypeVar("Answer")
SlowText = Callable[[Control], str]

_NARROWEST, _WIDEST = 20, 80
_ERASE_LINE_ABOVE = "\x1b[A\x1b[2K"
_ERASE_LINE = "\r\x1b[2K"
# A script has its answer ready, and so is spared work whose result it would not wait for.
_SECONDS_BEFORE_SLOW_TEXT = 0.1
_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class Quit(Exception):  # noqa: N818 (not an error)
    """The person typed `quit`, or the input ended."""


class Leave(Exception):  # noqa: N818 (not an error)
    """The person typed `menu`."""


class Console:
    def __init__(self) -> None:
        is_dumb = os.environ.get("TERM") == "dumb"
        # Without colour there is no escape sequence of any kind, which suits screen readers.
        self.styled = not is_dumb and not os.environ.get("NO_COLOR") and enable_escapes(sys.stdout)
        self._narrow_to: int | None = None
        self._typed_ahead: str | None = None
        self._open_prompt: str | None = None  # a pipe does not echo, so the line is not ended
        self._prompt_is_last = False
        self._slow_text: SlowText | None = None
        if self.styled and is_interactive():
            with suppress(ImportError):
                import readline  # noqa: F401 (gives `input` line editing)

    @property
    def control(self) -> Control:
        """A new control for one piece of work, whose notices and progress are shown here."""
        return STATUS.control(on_notice=self.warn)

    @property
    def width(self) -> int:
        columns = os.get_terminal_size().columns if is_console(sys.stdout) else 0
        return max(_NARROWEST, min(columns or _WIDEST, self._narrow_to or _WIDEST))

    @contextmanager
    def narrowed(self, width: int | None) -> Iterator[None]:
        before, self._narrow_to = self._narrow_to, width
        try:
            yield
        finally:
            self._narrow_to = before

    def show(self, *lines: str) -> None:
        """Print lines that are already laid out."""
        self.end_line()
        self._prompt_is_last = False
        for line in lines:
            print(line, flush=True)

    def say(self, *paragraphs: str) -> None:
        """Print prose, wrapped where someone is looking at it or the width is part of the game."""
        wrap = is_console(sys.stdout) or self._narrow_to
        self.show(*(self._wrapped(text) if wrap else text for text in paragraphs))

    def _wrapped(self, text: str) -> str:
        return "\n".join(
            textwrap.fill(
                line,
                self.width,
                subsequent_indent=" " * min(len(line) - len(line.lstrip()), self.width // 2),
                break_on_hyphens=False,
            )
            for line in text.split("\n")
        )

    def gap(self) -> None:
        """Print an empty line, except in a ZX game, which has no room for one."""
        if not self._narrow_to:
            self.show("")

    def warn(self, *messages: str) -> None:
        for message in messages:
            self.end_line()
            self._prompt_is_last = False
            warn(self._wrapped(message) if is_interactive() else message)

    def end_line(self) -> None:
        if self._open_prompt is not None:
            self._open_prompt = None
            print(flush=True)

    @property
    def _can_erase_prompt(self) -> bool:
        return self._prompt_is_last and not STATUS.has_spoken and self.styled and is_interactive()

    def replace_prompt(self, line: str, lines_above: int = 0) -> None:
        """Put a finished row in the place of its prompt, so that rows run down the screen."""
        if self._open_prompt is not None and line.startswith(self._open_prompt):
            line, self._open_prompt = line.removeprefix(self._open_prompt), None
        elif self._can_erase_prompt:
            line = _ERASE_LINE_ABOVE * (1 + lines_above) + line
        self.show(line)

    def ask(
        self,
        prompt: str,
        read: Callable[[str], Answer],
        help_text: str,
        *,
        may_be_empty: bool = False,
        unseen: bool = False,
        meanwhile: SlowText | None = None,
    ) -> Answer:
        """Prompt until `read` takes a line. `help`, `menu` and `quit` work at every prompt.

        The text that `meanwhile` works out is shown if it is ready while the prompt waits.
        """
        has_spoken, self._slow_text = False, meanwhile
        while True:
            try:
                typed = tidy(self._read_line(prompt, unseen=unseen))
                _check_for_exit(typed)
                if typed.lower() in ("help", "?"):
                    self.say(help_text)
                elif typed or may_be_empty:
                    self._prompt_is_last &= not has_spoken
                    return read(typed)
            except KeypegError as refusal:
                self.say(str(refusal))
            has_spoken = True

    def pause(self, prompt: str = "Press Enter to go on. ") -> bool:
        """Wait for Enter, if a person is there. Anything else is kept for the next prompt."""
        if not is_console(sys.stdin):
            return True
        typed = self.ask(prompt, str, "Press Enter to go on, or type quit.", may_be_empty=True)
        if self._can_erase_prompt:
            print(_ERASE_LINE_ABOVE, end="")
        self.type_ahead(typed)
        return not typed

    def type_ahead(self, typed: str) -> None:
        self._typed_ahead = typed or None

    def page_through(self, pages: Iterable[Page]) -> None:
        for page in pages:
            self.show(self._wrapped(page.text))
            if page.waits and not self.pause():
                return
            if page.waits:
                self.gap()

    def narrate(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Paragraph(text):
                    self.say(text)
                case Pages(pages):
                    self.page_through(pages)
                case Table(header, rows):
                    self.gap()
                    self.show(*table(header, rows))
                case Copyable(lines):
                    if len(lines) > 1:
                        self.gap()
                    self.show(*map(line_to_copy, lines))

    def _read_line(self, prompt: str, *, unseen: bool) -> str:
        if self._typed_ahead is not None:
            typed, self._typed_ahead = self._typed_ahead, None
            self._prompt_is_last = False
            return typed
        self.end_line()
        self._open_prompt = prompt
        try:
            with STATUS.waiting(), self._working_behind(prompt):
                is_typed = is_console(sys.stdin)
                typed = _read_terminal(prompt, unseen) if is_typed else _read_pipe(prompt)
        except EOFError:
            raise Quit from None
        if is_interactive():
            self._open_prompt = None
        self._prompt_is_last = len(prompt + typed) < self.width
        return typed

    @contextmanager
    def _working_behind(self, prompt: str) -> Iterator[None]:
        if (work := self._slow_text) is None:
            yield
            return
        control, printing = Control(), Lock()

        def run() -> None:
            try:
                text = work(control)
            except Exception as error:
                # The program may be ending under work that is no longer wanted.
                if not (control.stop_flag[0] or isinstance(error, KeypegError)):
                    raise
                return
            with printing:
                if not control.stop_flag[0]:
                    self._slow_text = None
                    self._print_above(prompt, text)

        timer = Timer(_SECONDS_BEFORE_SLOW_TEXT, run)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            with printing:
                control.stop()

    def _print_above(self, prompt: str, text: str) -> None:
        """In a pipe it is a notice, so that the output does not depend on the time."""
        if not is_interactive():
            warn(text)
            return
        readline = sys.modules.get("readline")
        typed = readline.get_line_buffer() if readline else ""
        start = _ERASE_LINE if self.styled else "\n"
        print(f"{start}{self._wrapped(text)}\n{prompt}{typed}", end="", flush=True)


@contextmanager
def conversation() -> Iterator[Console]:
    """A console for as long as the person stays. Leaving is no error, and ends the line."""
    console = Console()
    try:
        with suppress(Quit, Leave):
            yield console
    finally:
        console.end_line()


def yes_or_no(typed: str) -> bool:
    if typed.lower() not in _YES_OR_NO:
        raise MalformedError("Type y or n.")
    return _YES_OR_NO[typed.lower()]


def _check_for_exit(typed: str) -> None:
    if typed.lower() in ("quit", "exit", "q"):
        raise Quit
    if typed.lower() == "menu":
        raise Leave


def _read_terminal(prompt: str, unseen: bool) -> str:
    if unseen:
        from getpass import getpass

        return getpass(prompt, sys.stdout)
    return input(prompt)


def _read_pipe(prompt: str) -> str:
    """Read one line. Of a line that is too long, keep only enough to see that it is too long."""
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(MAX_LINE + 1)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 20)
    return line.removesuffix("\n")
