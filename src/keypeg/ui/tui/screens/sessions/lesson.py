"""What the lesson adds to a board: a question that is answered with one colour."""

from collections.abc import Iterator

from keypeg.core.errors import IllegalError
from keypeg.play.sessions.commands import AskHint, Awaiting
from keypeg.play.sessions.lesson.session import LessonSession, LessonView
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage
from keypeg.ui.tui.art.trays import peg_tray
from keypeg.ui.tui.entry.color import ColorEntry
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.screens.sessions.board import BoardScreen

# A beginner is shown only these keys of the board. "" stands for the symbols and the arrows.
_KEYS_SHOWN = ("", "enter", "backspace")


class LessonScreen(BoardScreen[LessonView]):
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
            if action.key not in ("?", "=", "!"):
                yield action if action.key in _KEYS_SHOWN else action._replace(label="")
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
