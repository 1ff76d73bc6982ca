"""A question that is answered with a line of text."""

from collections.abc import Callable, Iterator

from keypeg.core.errors import IllegalError
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage, wrapped
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.screens.base import BaseScreen


class PromptScreen(BaseScreen):
    """`accept` is given the typed line. It closes the screen, or raises an error to show."""

    WIDTH = 66

    def __init__(self, question: str, advice: str, accept: Callable[[str], None]) -> None:
        super().__init__()
        self._question, self._advice, self._accept = question, advice, accept
        self._typed = ""

    def heading(self) -> str:
        return self._question

    def picture(self, room: Room) -> Picture:
        *_, line = wrapped(self._typed + "_", room.width - 4)
        picture = Picture(room.width, 3)
        picture.fill(0, 0, room.width, 3, "board")
        picture.write(picture.write(2, 1, line[:-1], "score"), 1, " ", "typing")
        return picture

    def passages(self) -> Iterator[Passage]:
        yield Passage(self._advice)

    def actions(self) -> Iterator[Action]:
        yield Action("enter", "done", self._submit, urged=True)
        yield Action("backspace", "erase", self._erase)
        yield Action("ctrl+u", "clear", self._clear)

    def pasted(self, text: str) -> list[Press]:
        """A paste of several lines is one answer, which only a line break at its end submits."""
        return super().pasted(" ".join(text.splitlines()) + "\n" * text.endswith(("\n", "\r")))

    def take(self, press: Press) -> None:
        if len(press.key) == 1:
            self._typed += press.key

    def _submit(self) -> None:
        if not self._typed.strip():
            raise IllegalError("Type an answer and press Enter, or press Esc to go back.")
        self._accept(self._typed.strip())

    def _erase(self) -> None:
        self._typed = self._typed[:-1]

    def _clear(self) -> None:
        self._typed = ""
