"""What a game, the lesson and a challenge each add to a board."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from rich.cells import cell_len
from textual.timer import Timer

from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.roles import Kind
from keypeg.play.dailies import next_code
from keypeg.play.display.boards import code_to_make, pegs_phrase
from keypeg.play.display.peg_colors import CONFETTI_COLORS
from keypeg.play.menus.entries import CALENDARS, ENTRIES
from keypeg.play.sessions.challenge import NAME_ADVICE, NAME_LABEL
from keypeg.play.sessions.commands import AskHint, GiveName, GiveSecret, PlayLarger, SwitchHardMode
from keypeg.play.sessions.endings import Ending, Lesson
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.game_view import GameView
from keypeg.play.sessions.lesson import LessonSession, LessonView
from keypeg.play.sessions.session import AnySession, Awaiting, View
from keypeg.ui.tui import zx_art
from keypeg.ui.tui.assistant_screens import assistant_screen
from keypeg.ui.tui.board_screen import BoardScreen
from keypeg.ui.tui.calendar_screen import CalendarScreen, paint_week
from keypeg.ui.tui.entry import ColorEntry
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import ENTER, Action, Press
from keypeg.ui.tui.menu_screens import PromptScreen
from keypeg.ui.tui.picture import Look, Passage, Picture, Shape, prose, wrapped
from keypeg.ui.tui.review_screens import DrillScreen, RetryScreen, ReviewScreen
from keypeg.ui.tui.screen import BaseScreen, Job
from keypeg.ui.tui.tray_art import palette, peg_tray

_SECONDS_BETWEEN_CLOCK_READINGS = 10
_LIFT_STEPS, _LIFT_SECONDS = 4, 0.4
_WIDEST_BANNER = 40
_CONFETTI_SPACING = 3

# The lesson shows only these keys of the board. "" stands for the symbols and the arrows.
_LESSON_KEYS = ("", "enter", "backspace")


def screen_for(session: AnySession) -> BaseScreen:
    screens: dict[str, Callable[[Any], BaseScreen]] = {
        "game": GameScreen,
        "assistant": assistant_screen,
        "lesson": LessonScreen,
        "challenge": ChallengeScreen,
        "review": ReviewScreen,
        "retry": RetryScreen,
        "drill": DrillScreen,
    }
    return screens.get(session.activity, BoardScreen)(session)


class GameScreen(BoardScreen[GameView]):
    def __init__(self, session: GameSession) -> None:
        super().__init__(session, zx=session.view.rules.scoring == "zx")
        self._title_screen = session.view.welcome.title_screen  # until the first key
        self._lesson = ""
        self._grading: Job | None = None  # unlike the screen's own job, it holds up no key
        self._lifting: Timer | None = None

    def begin(self) -> None:
        super().begin()
        if self.view.kind == Kind.DAILY:  # for the time to the next code
            self.set_interval(_SECONDS_BETWEEN_CLOCK_READINGS, self.redraw_soon)

    def view_changed(self) -> None:
        if self._lifting:
            self._lifting.stop()
        self.cover = 1.0
        if self.view.to_copy:
            kind = self.view.heading if self.view.kind == Kind.DAILY else "id"
            self.shell.parting_lines[kind] = self.view.to_copy
        if self.view.outcome:
            self._lift_shield()
        self._lesson = ""
        if self.view.has_lesson:
            self._grading = Job(self, self.view.lesson, self._show_lesson, lambda _: None)
            self.call_after_refresh(self._grading.start)
        super().view_changed()

    def _show_lesson(self, lesson: Callable[[], Lesson]) -> None:
        with suppress(KeypegError):
            self._lesson = lesson().line
            self.redraw_soon()

    def stop_job(self) -> None:
        super().stop_job()
        if self._grading:
            self._grading.stop()

    def heading(self) -> str:
        return "" if self._title_screen else super().heading()

    def picture(self, room: Room) -> Picture:
        if self._title_screen:
            return zx_art.opening(self._title_screen, self.look, room.width)
        return super().picture(room)

    def puts_picture_first(self) -> bool:
        """A ZX game opens with all of its rows in sight, however much there is to say."""
        return self.zx and not (self._title_screen or self.view.game.rows or self.view.notes)

    def tray(self, room: Room) -> Picture:
        view = self.view
        if self._title_screen:
            return Picture(room.width, 1)
        if view.ending:
            return self._ending_picture(view.ending, room)
        tray = super().tray(room)
        # Digits need no showing, and would be taken for those of the score below them.
        has_colors = view.rules.symbol_noun == "colour" and not self.zx
        if view.palette and has_colors and not room.cramped:
            is_small = bool(view.welcome.briefing)
            return palette(view.rules, view.palette, self.look, room.width, is_small).above(tray)
        return tray

    def _ending_picture(self, ending: Ending, room: Room) -> Picture:
        if self.zx:
            has_art = room.height >= zx_art.LINES and not ending.headline
            return zx_art.ending(self.look, room.width, won=ending.is_won) if has_art else Picture()
        if ending.is_won:  # the confetti moves for as long as the shield does
            top = _banner(ending.headline, self.look, room.width, self.cover, cramped=room.cramped)
        else:
            top = prose([Passage(ending.headline, "headline")], room.width)
        if not ending.week:
            return top
        gap = Picture(room.width, 0 if room.cramped else 1)
        return top.above(gap).above(paint_week(ending.week, room.width))

    def passages(self) -> Iterator[Passage]:
        if notice := self.view.welcome.terminal_notice:
            yield Passage(notice, "warning")
        view = self.view
        if view.ending and self.zx:
            yield Passage(view.ending.headline, "headline")
        if view.palette and not view.welcome.briefing:
            yield Passage(code_to_make(view.rules))
        yield from super().passages()
        if view.ending and view.daily:
            yield Passage(next_code(self.player, view.daily).line, "strong")
        yield Passage(self._lesson)

    def actions(self) -> Iterator[Action]:
        if self._title_screen:
            yield Action("enter", "start", urged=True)
            yield from (action for action in super().actions() if action.key == "f1")
        else:
            yield from super().actions()

    def other_actions(self) -> Iterator[Action]:
        if GiveSecret in self.view.allowed and self.view.pending:
            yield self.secret_action("?")
        if SwitchHardMode in self.view.allowed:
            label = f"hard mode: {'on' if self.view.rules.rows_bind_guesses else 'off'}"
            yield Action("ctrl+t", label, lambda: self.send(SwitchHardMode()))
        yield from super().other_actions()

    def closing_actions(self) -> Iterator[Action]:
        if self.view.kind == Kind.DAILY:
            yield Action("enter", "calendar", self._open_calendar, urged=True)
        if larger := self.view.larger:
            label = f"try {pegs_phrase(larger)}"
            yield Action("+", label, lambda: self.send(PlayLarger()), urged=True)
        yield from super().closing_actions()
        if text := "\n".join(self.view.share) or self.view.game_id:
            yield self.copy_action(text)

    def _open_calendar(self) -> None:
        if any(isinstance(screen, CalendarScreen) for screen in self.shell.screens[-2:]):
            self.shell.back()
        elif daily := self.view.daily:
            self.shell.visit(ENTRIES[CALENDARS[daily]].open(self.player))

    def asks_before_resigning(self) -> bool:
        return self.view.kind == Kind.DAILY

    def receive(self, press: Press) -> None:
        had_title_screen = bool(self._title_screen)
        self._title_screen = ()
        if not (had_title_screen and press == ENTER):
            super().receive(press)

    def _lift_shield(self) -> None:
        def rise() -> None:
            self.cover = max(0.0, self.cover - 1 / _LIFT_STEPS)
            self.redraw_soon()

        if self.app.animation_level == "none":
            self.cover = 0.0
        else:
            self._lifting = self.set_interval(_LIFT_SECONDS / _LIFT_STEPS, rise, repeat=_LIFT_STEPS)


def _banner(cheer: str, look: Look, width: int, frame: float, *, cramped: bool) -> Picture:
    """The cheer between two lines of confetti, which lies differently in each frame."""
    width, rng = min(width, _WIDEST_BANNER), Random(frame)
    lines, margin = [*wrapped(cheer, width)], int(not cramped)
    picture = Picture(width, len(lines) + 2 * margin)
    for y, line in enumerate(lines, margin):
        picture.write((width - cell_len(line)) // 2, y, line, "praise")
    if cramped:
        return picture
    for y in (0, picture.height - 1):
        for x in range(0, width - 1, _CONFETTI_SPACING):
            x_of_piece, color = x + rng.randrange(2), rng.choice(CONFETTI_COLORS)
            if look.blocks:
                picture.write(x_of_piece, y, rng.choice("▀▄"), color, Shape.FIGURE)
            else:
                picture.write(x_of_piece, y, "*", "praise")
    return picture


class LessonScreen(BoardScreen[LessonView]):
    TAKES_NOTES = False

    def __init__(self, session: LessonSession) -> None:
        super().__init__(session)
        self._color: ColorEntry | None = None

    def view_changed(self) -> None:
        view = self.view
        self._color = ColorEntry(view.rules) if view.awaiting == Awaiting.COLOR else None
        super().view_changed()

    def tray(self, room: Room) -> Picture:
        if self.view.awaiting == Awaiting.SCORE or self.view.is_over:
            return super().tray(room)
        return peg_tray(self.view.rules, frozenset(), self.look, room.width, room.cramped)

    def passages(self) -> Iterator[Passage]:
        yield from super().passages()
        if self._color and self._color.text:
            yield Passage(self._color.text, "urged")

    def actions(self) -> Iterator[Action]:
        if color := self._color:
            yield Action("enter", "answer", self._submit, urged=bool(color.text))
            yield Action("", "choose", shown=self.view.rules.symbols, urged=not color.text)
            yield Action("backspace", "erase", color.erase)
        for action in self.other_actions() if color else super().actions():
            if action.key != "?":
                yield action if action.key in _LESSON_KEYS else action._replace(label="")
        if AskHint in self.view.allowed:
            yield Action("?", "hint", lambda: self.send(AskHint()))

    def take(self, press: Press) -> None:
        if not self._color:
            super().take(press)
        elif len(press.key) == 1:
            self._color.type(press.key)

    def _submit(self) -> None:
        """Even an empty answer is sent, since the lesson gives more help after each try."""
        if self._color:
            self.send(self.view.answer(self._color.text))
            return
        try:
            super()._submit()
        except IllegalError:
            self.send(self.view.answer(""))


class ChallengeScreen(BoardScreen[View]):
    def view_changed(self) -> None:
        super().view_changed()
        if self.view.share:
            self.shell.parting_lines["challenge"] = self.view.share
        if self.view.awaiting == Awaiting.NAME:
            self._ask_name()

    def closing_actions(self) -> Iterator[Action]:
        if self.view.awaiting == Awaiting.NAME:
            yield Action("enter", "go on", self._ask_name, urged=True)
        else:
            yield from super().closing_actions()
            yield self.copy_action("\n".join(self.view.share))

    def _ask_name(self) -> None:
        def accept(typed: str) -> None:
            self.session.do(GiveName(typed))
            self.shell.back()
            self.view_changed()

        self.shell.open(PromptScreen(NAME_LABEL, NAME_ADVICE, accept, may_be_empty=True))
