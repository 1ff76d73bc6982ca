"""What a game adds to a board: the shield that lifts, the ZX81's screens, and a result to copy."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from textual.timer import Timer

from keypeg.core.errors import KeypegError
from keypeg.core.roles import Kind, person_won
from keypeg.play.narration import Copyable
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.game.view import GameView
from keypeg.ui.tui.art import zx
from keypeg.ui.tui.art.confetti import banner
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.job import Job
from keypeg.ui.tui.keys import ENTER, Action, Press
from keypeg.ui.tui.screens.sessions.board import BoardScreen

_LIFT_STEPS, _LIFT_SECONDS = 4, 0.4
_COPIED = "Copied, if this terminal allows it. It is also printed when you quit."


class GameScreen(BoardScreen[GameView]):
    def __init__(self, session: GameSession) -> None:
        super().__init__(session, zx=session.view.rules.scoring == "zx")
        self._title_screen = session.view.welcome.title_screen  # until the first key
        self._has_copied = False
        self._lesson = ""
        self._grading: Job | None = None  # unlike the screen's own job, it holds up no key
        self._lifting: Timer | None = None

    def view_changed(self) -> None:
        if self._lifting:
            self._lifting.stop()
        self.cover = 1.0
        for block in self.view.narration:
            if isinstance(block, Copyable):
                kind = self.view.heading if self.view.kind == Kind.DAILY else "id"
                self.shell.parting_lines[kind] = block.lines
        if self.view.outcome:
            self._lift_shield()
        self._lesson = ""
        if self.view.has_lesson:
            self._grading = Job(self, self.view.lesson, self._show_lesson, lambda _: None)
            self.call_after_refresh(self._grading.start)
        super().view_changed()

    def _show_lesson(self, lesson: Callable[[], str]) -> None:
        with suppress(KeypegError):
            self._lesson = lesson()
            self.redraw_soon()

    def stop_job(self) -> None:
        super().stop_job()
        if self._grading:
            self._grading.stop()

    def heading(self) -> str:
        return "" if self._title_screen else super().heading()

    def picture(self, room: Room) -> Picture:
        if self._title_screen:
            return zx.opening(self._title_screen, self.look, room.width)
        return super().picture(room)

    def puts_picture_first(self) -> bool:
        """A ZX game opens with all of its rows in sight, however much there is to say."""
        return self.zx and not (self._title_screen or self.view.game.rows or self.view.notes)

    def tray(self, room: Room) -> Picture:
        view = self.view
        if self._title_screen:
            return Picture(room.width, 1)
        if self.zx and view.outcome and room.height >= zx.LINES:
            return zx.ending(self.look, room.width, won=person_won(view.role, view.outcome))
        if view.cheer:  # the confetti moves for as long as the shield does
            return banner(view.cheer, self.look, room.width, self.cover, cramped=room.cramped)
        return super().tray(room)

    def passages(self) -> Iterator[Passage]:
        if notice := self.view.welcome.notice:
            yield Passage(notice, "warning")
        if self._has_copied:
            yield Passage(_COPIED, "strong")
        yield from super().passages()
        yield Passage(self._lesson)

    def actions(self) -> Iterator[Action]:
        if self._title_screen:
            yield Action("enter", "start", urged=True)
            yield from (action for action in super().actions() if action.key == "f1")
        else:
            yield from super().actions()

    def closing_actions(self) -> Iterator[Action]:
        yield from super().closing_actions()
        if text := "\n".join(self.view.share) or self.view.game_id:
            yield Action("ctrl+y", "copy", lambda: self._copy(text))

    def asks_before_resigning(self) -> bool:
        return self.view.kind == Kind.DAILY

    def receive(self, press: Press) -> None:
        had_title_screen = bool(self._title_screen)
        self._title_screen, self._has_copied = (), False
        if not (had_title_screen and press == ENTER):
            super().receive(press)

    def _copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self._has_copied = True

    def _lift_shield(self) -> None:
        def rise() -> None:
            self.cover = max(0.0, self.cover - 1 / _LIFT_STEPS)
            self.redraw_soon()

        if self.app.animation_level == "none":
            self.cover = 0.0
        else:
            self._lifting = self.set_interval(_LIFT_SECONDS / _LIFT_STEPS, rise, repeat=_LIFT_STEPS)
