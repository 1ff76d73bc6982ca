"""Screens of items to choose from."""

from collections.abc import Iterator, Sequence
from functools import partial

from keypeg.play.menus.items import Entry, Menu
from keypeg.ui.tui.art.lists import Item, paint_list
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.screens.base import BaseScreen


class ListScreen(BaseScreen):
    WIDTH = 66

    def __init__(self, title: str, *, zx: bool = False) -> None:
        super().__init__(zx=zx)
        self._title = title
        self.chosen = 0

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def entry_items(self, entries: Sequence[Entry]) -> list[Item]:
        numbers = iter("123456789")  # a key is one digit, so later items have none
        return [
            Item(
                f"{each.label} ✓" if each.is_done else each.label,
                each.detail,
                partial(self.enter, each),
                key=each.key or next(numbers, ""),
            )
            for each in entries
        ]

    def enter(self, entry: Entry) -> None:
        self.shell.visit(entry.open(self.player))

    def enter_action(self) -> Action:
        """What Enter does on an item that only has a value."""
        return Action("enter", "done", self.shell.back)

    def picture(self, room: Room) -> Picture:
        return paint_list(
            self._title, self.items(), self.chosen, self.look, room.width, room.height
        )

    def passages(self) -> Iterator[Passage]:
        yield Passage(self.items()[self.chosen].note)

    def actions(self) -> Iterator[Action]:
        items = self.items()
        item = items[self.chosen]
        yield Action("enter", "choose", item.run, urged=True) if item.run else self.enter_action()
        if change := item.change:
            yield Action("right", "change", lambda: change(1), "←→", urged=not item.run)
            yield Action("left", "", lambda: change(-1))
        if digits := [each.key for each in items if each.key.isdigit()]:
            yield Action("", "pick", shown=f"{digits[0]}-{digits[-1]}")
        yield Action("down", "move", lambda: self._move(1), "↑↓")
        yield Action("up", "", lambda: self._move(-1))

    def take(self, press: Press) -> None:
        for index, item in enumerate(self.items()):
            is_clicked = press.key in ("item", "less", "more") and press.value == index
            if is_clicked or press.key.upper() == item.key:
                self.chosen = index
                if item.change and press.key in ("less", "more"):
                    item.change(1 if press.key == "more" else -1)
                elif item.run:
                    item.run()
                return
        super().take(press)

    def _move(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self.items())


class MenuScreen(ListScreen):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.title)
        self._menu = menu
        self._entries = menu.entries(self.player)
        self.chosen = self._default()

    def returned(self) -> None:
        """Put the cursor on Resume if that entry is offered, and otherwise keep it where it was."""
        chosen, self._entries = self._entries[self.chosen], self._menu.entries(self.player)
        default, words = self._default(), [entry.word for entry in self._entries]
        stays = chosen.word in words and not self._entries[default].key
        self.chosen = words.index(chosen.word) if stays else default

    def _default(self) -> int:
        return next(index for index, entry in enumerate(self._entries) if not entry.is_offer)

    def items(self) -> list[Item]:
        return self.entry_items(self._entries)
