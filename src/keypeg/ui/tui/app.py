"""The application: a stack of screens, and one queue that keeps all input in order."""

import asyncio
import os
import signal
import sys
from collections import deque
from collections.abc import Sequence

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.filter import LineFilter

from keypeg.history.records import JournalRecord
from keypeg.play.display.narration import Report
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.items import Destination, Draft, Form, HelpPages, Menu, Prompt
from keypeg.play.menus.past_games import PastGames
from keypeg.play.player import Player
from keypeg.play.sessions.journal import Journal, keep_if_it_can_wait
from keypeg.ui.tui import keys
from keypeg.ui.tui.calendar_screen import CalendarScreen
from keypeg.ui.tui.frame import Canvas
from keypeg.ui.tui.games_screen import GamesScreen
from keypeg.ui.tui.keys import ESCAPE, INTERRUPT, QUIT, Press
from keypeg.ui.tui.menu_screens import (
    BoardsScreen,
    FormScreen,
    MenuScreen,
    QuestionScreen,
    ReadingScreen,
    ZxFormScreen,
)
from keypeg.ui.tui.picture import AsciiSigns, Look
from keypeg.ui.tui.report_screen import ReportScreen
from keypeg.ui.tui.screen import BaseScreen

# A key that leads out waits its turn for a moment, so that a move typed just before it counts.
_SECONDS_BEFORE_JUMPING_QUEUE = 0.25
_RIGHT_BUTTON = 3


class KeypegApp(App[None], inherit_bindings=False):
    """Textual hands a key to whichever screen is on top when it arrives, which loses keys typed
    ahead of a change of screen or of an answer. So presses wait here until the screen is ready."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, player: Player, first: Destination, look: Look | None = None) -> None:
        if os.environ.get("NO_COLOR") == "":  # Textual would take even an empty value as a yes
            del os.environ["NO_COLOR"]
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # which leaves the terminal its own background, light or dark
        self.player = player
        encoding = getattr(sys.__stderr__, "encoding", "ascii")  # where Textual draws
        self.look = look or Look.of_terminal(
            self.console.color_system, encoding, no_color=self.no_color
        )
        self.screens: list[BaseScreen] = []
        self.waiting: deque[Press] = deque()
        self.parting_lines: dict[str, Sequence[str]] = {}
        self.interrupted = False
        self._first = first
        self._dragged: Press | None = None

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([] if self.look.unicode else [AsciiSigns()])]

    def on_mount(self) -> None:
        self.visit(self._first)
        if not self.is_headless and sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM):  # so that the terminal is restored
                asyncio.get_running_loop().add_signal_handler(number, self._deliver, INTERRUPT)

    def visit(self, destination: Destination) -> None:
        self.open(_screen_for(self.player, destination))

    def replace(self, destination: Destination) -> None:
        """Visit it in place of the top screen."""
        screen = _screen_for(self.player, destination)
        self.screens.pop().stop_job()
        self.screens.append(screen)
        self.switch_screen(screen)

    def open(self, screen: BaseScreen) -> None:
        self.screens.append(screen)
        self.push_screen(screen)

    def back(self) -> None:
        self.screens.pop().stop_job()
        if not self.screens:
            self.exit()
            return
        self.pop_screen()
        self.screens[-1].returned()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._receive(*keys.typed(event.key, event.character))
        elif isinstance(event, events.Paste):
            self._receive(*(self.screens[-1].pasted(event.text) if self.screens else ()))
        else:
            if isinstance(event, events.MouseDown | events.MouseUp) and not event.is_forwarded:
                self._use_mouse(event)
            await super().on_event(event)

    def _use_mouse(self, event: events.MouseDown | events.MouseUp) -> None:
        """A click is a press and a release on one thing. A peg can also be dragged to a hole."""
        target = self._press_under(event)
        if isinstance(event, events.MouseDown):
            self._dragged = target
        elif target and self._dragged == target:
            self._receive(target)
        elif target and self._dragged and target.key == "hole" and len(self._dragged.key) == 1:
            self._receive(target, self._dragged)

    def _press_under(self, event: events.MouseEvent) -> Press | None:
        try:
            widget, _ = self.get_widget_at(*event.screen_offset)
        except NoWidget:
            return None
        if not isinstance(widget, Canvas):
            return None
        return widget.press_at(event.screen_offset, right=event.button == _RIGHT_BUTTON)

    def _receive(self, *presses: Press) -> None:
        self.waiting.extend(presses)
        self.deliver_presses()
        if presses and presses[-1] in (ESCAPE, QUIT, INTERRUPT) and self.waiting:
            self.set_timer(_SECONDS_BEFORE_JUMPING_QUEUE, lambda: self._jump_queue(presses[-1]))

    def _jump_queue(self, press: Press) -> None:
        """Act now on a key that leaves the screen, and drop the keys waiting before it."""
        if press not in self.waiting:
            return
        # Among other keys, Escape was typed ahead for a later screen, and is no sign of impatience.
        if press == ESCAPE and press not in (self.waiting[0], self.waiting[-1]):
            return
        if press == ESCAPE and not (self.screens and self.screens[-1].is_slow):
            self.set_timer(_SECONDS_BEFORE_JUMPING_QUEUE, lambda: self._jump_queue(press))
            return
        while self.waiting.popleft() != press:
            pass
        self._deliver(press)
        self.deliver_presses()

    def deliver_presses(self) -> None:
        """Hand over the presses that the top screen is ready for, and then draw it, once."""
        while self.screens and self.waiting and self.screens[-1].is_ready_for(self.waiting[0]):
            self._deliver(self.waiting.popleft())
        if self.screens and (self.screens[-1].is_slow or not self.waiting):
            self.screens[-1].redraw_soon()

    def _deliver(self, press: Press) -> None:
        if press not in (QUIT, INTERRUPT):
            self.screens[-1].receive(press)
            return
        self.interrupted = press == INTERRUPT
        while self.screens:
            self.screens.pop().stop_job()
        self.exit()


def _screen_for(player: Player, destination: Destination) -> BaseScreen:
    match destination:
        case Menu():
            return MenuScreen(destination)
        case Form(below=[_, *_]):
            return BoardsScreen(destination)
        case Form() if destination.zx_title_screen is not None:
            return ZxFormScreen(destination)
        case Form(_, fields, starts):
            if any(field.on_sheet for field in fields(Draft(player.settings))):
                return FormScreen(destination)
            return _screen_for(player, starts[0].open(player))
        case Prompt():
            return QuestionScreen(destination)
        case HelpPages(pages):
            return ReadingScreen(pages)
        case Calendar():
            return CalendarScreen(destination)
        case PastGames():
            return GamesScreen(destination)
        case Report():
            return ReportScreen(destination)
        case JournalRecord():
            return _RestoringScreen(destination)
    assert destination
    keep_if_it_can_wait(player, destination)
    from keypeg.ui.tui.session_screens import screen_for  # which a menu can open without

    return screen_for(destination)


class _RestoringScreen(BaseScreen):
    """Stands in for a session while its commands are carried out again."""

    def __init__(self, record: JournalRecord) -> None:
        super().__init__()
        self._record = record

    def begin(self) -> None:
        self.start_job(
            "Thinking",
            lambda control: Journal.restore(self.player, self._record, control),
            lambda journal: self.shell.replace(journal.session),
        )

    def heading(self) -> str:
        return self._record.standing
