"""What every screen has: a heading, a picture, a message, keys, and slow work off its thread."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Protocol, TypeVar, cast

from textual.app import ComposeResult
from textual.containers import Container
from textual.message_pump import MessagePump
from textual.screen import Screen

from keypeg.core.errors import KeypegError, users_traceback
from keypeg.engine.control import Control
from keypeg.engine.heartbeat import status_heartbeat
from keypeg.play.display.peg_colors import COLOR_NAMES
from keypeg.play.menus.items import Destination
from keypeg.play.player import Player
from keypeg.ui.tui.frame import PARTS, Canvas, Paints, Room, arrange
from keypeg.ui.tui.keys import Action, Press, pasted
from keypeg.ui.tui.picture import Look, Passage, Picture

Result = TypeVar("Result")
Work = Callable[[Control], Result]


# app.tcss has a class for each of these.
_PAINTS = (
    *COLOR_NAMES,
    "headline", "strong", "quiet", "praise", "refusal", "warning",
    "key", "urged", "bar", "gain", "loss",
    "board", "band", "doubt", "win", "shield", "number", "detail", "score", "typing", "mark",
    "suspect", "hole", "crossed", "struck", "keys", "keyhole", "exact", "misplaced",
)  # fmt: skip
_SECONDS_BEFORE_STATUS = 0.2  # quicker work is over before a message could be read
_SECONDS_BETWEEN_LOOKS_AT_THE_HISTORY = 1.0


class Job:
    """A daemon thread and not a Textual worker, because quitting would wait for a worker.

    The callbacks run on the screen's thread, and never once the job has been stopped. `on_end` is
    given a function that returns the result, or raises what the work raised.
    """

    def __init__(
        self,
        owner: MessagePump,
        work: Work[Result],
        on_end: Callable[[Callable[[], Result]], None],
        on_notice: Callable[[str], None],
        label: str = "",
    ) -> None:
        self._owner = owner
        self._is_stale = False
        self._heartbeat = status_heartbeat(label, partial(self._send, on_notice))
        self._thread = threading.Thread(target=self._run, args=(work, on_end), daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._is_stale = True
        self._heartbeat.control.stop()

    def _run(self, work: Work[Result], on_end: Callable[[Callable[[], Result]], None]) -> None:
        outcome: Future[Result] = Future()
        try:
            with self._heartbeat:
                outcome.set_result(work(self._heartbeat.control))
        except Exception as error:
            outcome.set_exception(error)
        self._send(on_end, outcome.result)

    def _send(self, callback: Callable[[Any], None], value: object) -> None:
        def deliver() -> None:
            if not self._is_stale:
                callback(value)

        with suppress(RuntimeError):  # the event loop has closed
            self._owner.call_later(deliver)


class Shell(Protocol):
    """What a screen may ask of the application."""

    player: Player
    look: Look
    screens: list["BaseScreen"]
    parting_lines: dict[str, Sequence[str]]  # printed after quitting: the latest of each kind

    def visit(self, destination: Destination) -> None: ...

    def replace(self, destination: Destination) -> None: ...

    def open(self, screen: "BaseScreen") -> None: ...

    def back(self) -> None: ...

    def deliver_presses(self) -> None: ...


class BaseScreen(Screen[None], inherit_bindings=False):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"paint-{name}" for name in _PAINTS}
    AUTO_FOCUS = ""

    # These are explained at `Contents`, in frame.py.
    WIDTH: ClassVar[int] = 76
    SPLITS: ClassVar[bool] = False
    MESSAGE_LINES: ClassVar[int] = 0

    def __init__(self, *, zx: bool = False) -> None:
        super().__init__()
        self.zx = zx
        self.add_class("zx" if zx else self.look.colors)
        self.refusal = ""
        self._history_notices: list[str] = []
        self._warning = ""
        self.is_slow = False
        self._job: Job | None = None
        self._status = ""
        self._has_begun = self._needs_redraw = False
        self._said: Sequence[Passage] = ()
        paints = Paints(lambda name: self.get_component_rich_style(f"paint-{name}", partial=True))
        self._canvases = {part: Canvas(paints, part) for part in PARTS}
        self._frame = Container(*self._canvases.values(), id="frame")

    # Subclasses override these to say what they show and which keys work.

    def heading(self) -> str:
        return ""

    def picture(self, room: Room) -> Picture:
        return Picture()

    def puts_picture_first(self) -> bool:
        """Whether a long message should scroll, and not the picture, if the two do not fit."""
        return False

    def tray(self, room: Room) -> Picture:
        return Picture()

    def passages(self) -> Iterable[Passage]:
        return ()

    def painted(self, passage: Passage) -> Passage:
        """A screen that has a board paints the pegs in its sentences."""
        return passage

    def actions(self) -> Iterable[Action]:
        """The keys that work now, with the most important first."""
        return ()

    def take(self, press: Press) -> None:
        """Handle a press that matches no action. A screen that takes typing overrides this."""
        if press.key in ("up", "down"):
            self._scroll(1 if press.key == "down" else -1, by_page=False)
        elif press.key in ("left", "right"):
            self._pan(1 if press.key == "right" else -1)
        elif press.key == "q":
            self.shell.back()

    def pasted(self, text: str) -> list[Press]:
        """The presses that a paste stands for."""
        return pasted(text)

    def begin(self) -> None:
        """Called once, before the screen is first drawn."""

    def returned(self) -> None:
        """Called when the screen above this one has closed."""

    # What a screen may use.

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def player(self) -> Player:
        return self.shell.player

    @property
    def look(self) -> Look:
        return replace(self.shell.look, colors="none") if self.zx else self.shell.look

    def way_out(self) -> Action:
        return Action("escape", "back" if len(self.shell.screens) > 1 else "quit", self.shell.back)

    def start_job(self, label: str, work: Work[Result], then: Callable[[Result], None]) -> None:
        """Work in another thread, in place of any that is under way. Meanwhile presses wait."""

        def on_end(result: Callable[[], Result]) -> None:
            self.stop_job()
            with self.refusing():
                then(result())
            self.shell.deliver_presses()

        def on_notice(notice: str) -> None:
            self._status = notice
            self.redraw_soon()

        def on_delay() -> None:
            if self._job is job:
                self.is_slow = True
                self.shell.deliver_presses()

        self.stop_job()
        self._status = f"{label}..."
        self._job = job = Job(self, work, on_end, on_notice, label)
        self.set_timer(_SECONDS_BEFORE_STATUS, on_delay)
        if self._has_begun:
            job.start()
        else:  # the job's imports would hold up the first drawing of the screen
            self.call_after_refresh(job.start)

    def stop_job(self) -> None:
        if self._job:
            self._job.stop()
        self._job, self.is_slow = None, False

    @property
    def is_busy(self) -> bool:
        return self._job is not None or not self._has_begun

    # What the application calls.

    def is_ready_for(self, press: Press) -> bool:
        return not self.is_busy

    def receive(self, press: Press) -> None:
        if press.key in ("pageup", "pagedown"):
            self._scroll(1 if press.key == "pagedown" else -1, by_page=True)
            return
        if press.key in ("shift+left", "shift+right"):
            self._pan(1 if press.key == "shift+right" else -1)
            return
        runs = {action.key: action.run for action in self._all_actions() if action.run}
        self.refusal = ""
        with self.refusing():
            runs.get(press.key, lambda: self.take(press))()

    def redraw_soon(self) -> None:
        if self._has_begun and not self._needs_redraw:
            self._needs_redraw = True
            self.call_later(self._redraw)

    def compose(self) -> ComposeResult:
        yield self._frame

    def on_mount(self) -> None:
        with self.refusing():
            self.begin()
        self._has_begun = True
        self._redraw()
        self.app.call_later(self.shell.deliver_presses)
        self.set_interval(_SECONDS_BETWEEN_LOOKS_AT_THE_HISTORY, self._drop_old_warning)

    def _drop_old_warning(self) -> None:
        if self._warning != self.player.history.warning:
            self.redraw_soon()

    def on_resize(self) -> None:
        self.redraw_soon()

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            yield
        except KeypegError as error:
            said = f"{error}\n{users_traceback(error)}".strip()
            self.refusal = error.plain if said == error.plain else said  # which has its pegs marked

    def _all_actions(self) -> list[Action]:
        return [*self.actions(), self.way_out()]

    def _scroll(self, direction: int, *, by_page: bool) -> None:
        for canvas in self._canvases.values():
            lines = max(1, canvas.size.height - 3) if by_page else 1
            canvas.scroll_relative(y=direction * lines, animate=False)

    def _pan(self, direction: int) -> None:
        self._canvases["picture"].scroll_relative(x=direction * self.size.width // 2, animate=False)

    def _redraw(self) -> None:
        self._needs_redraw = False
        if self not in self.shell.screens:
            return
        self._history_notices += self.player.history.take_notices()
        self._warning = self.player.history.warning
        said = [
            self.painted(Passage(self.refusal, "refusal")),
            Passage(self._status if self.is_slow else "", "strong"),
            *(Passage(warning, "warning") for warning in (self._warning, *self._history_notices)),
            *map(self.painted, self.passages()),
        ]
        if said != self._said:
            self._canvases["message"].scroll_home(animate=False, immediate=True)
        self._said = said
        arrange(self, said, self._all_actions(), self.app.size).apply(self._frame, self._canvases)
