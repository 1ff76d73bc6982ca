"""The first screen of the settings: the named boards, and the ways to the other settings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from keypeg.play.display.boards import code_line
from keypeg.play.menus.items import Draft, Form
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.menu_screens import ListScreen
from keypeg.ui.tui.panel_art import Item, peg_tray
from keypeg.ui.tui.picture import Passage, Picture

_KEYS = "123456789Y"  # the last is for the player's own board


class BoardsScreen(ListScreen):
    """The board under the cursor is drawn. Choosing one leads back to the menu."""

    MESSAGE_LINES = 2

    def __init__(self, form: Form) -> None:
        super().__init__(form.title)
        self._form = form
        self.returned()

    def returned(self) -> None:
        self._field, *_ = self._form.fields(Draft(self.player.settings))
        self._boards = [*self._field.boards.values()]
        self.chosen = [*self._field.boards].index(self._field.value)

    def items(self) -> list[Item]:
        boards = [
            Item(b.title + " ✓" * (word == self._field.value), b.line, partial(self._take, word))
            for word, b in self._field.boards.items()
        ]
        numbered = [replace(item, key=key) for key, item in zip(_KEYS, boards, strict=False)]
        return [*numbered, *self.entry_items(self._form.below)]

    def passages(self) -> Iterator[Passage]:
        for board in self._boards[self.chosen : self.chosen + 1]:
            yield Passage(str(code_line(board.rules)))

    def tray(self, room: Room) -> Picture:
        if room.cramped:
            return Picture()
        is_board = self.chosen < len(self._boards)
        rules = self._boards[self.chosen].rules if is_board else self.player.settings.rules
        return peg_tray(rules, frozenset(), self.look, room.width, True)

    def _take(self, word: str) -> None:
        self.player.change_settings(self._field.answer(word).settings)
        self.shell.back()
