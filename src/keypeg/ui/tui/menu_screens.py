"""The screens outside a session: menus, forms, questions and help."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from keypeg.core.errors import IllegalError
from keypeg.formats.texts_file import Page
from keypeg.play.display.boards import code_line
from keypeg.play.display.peg_colors import color_names
from keypeg.play.menus.items import Draft, Entry, Field, Form, Menu, Prompt
from keypeg.ui.tui import zx_art
from keypeg.ui.tui.board_art import ROUND, SUNK, Scale, draw_peg, small
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.picture import Look, Passage, Picture, wrapped
from keypeg.ui.tui.screen import BaseScreen
from keypeg.ui.tui.tray_art import peg_tray

_LONGEST_TITLE = 40  # of a page of help
_BOARD_KEYS = "123456789Y"  # the last is for the player's own board
_PEG_KEYS = "123456789"
_SMALL = small(_PEG_KEYS)


@dataclass(frozen=True)
class Item:
    """A line of a list. Enter or its `key` calls `run`, and the arrows call `change`."""

    label: str
    detail: str = ""
    run: Callable[[], object] | None = None
    change: Callable[[int], object] | None = None
    key: str = ""
    note: str = ""  # said while it is chosen
    ask: Callable[[], None] | None = None  # opens a prompt, to take what is typed on this line


def _paint_list(
    title: str, items: Sequence[Item], chosen: int, look: Look, width: int, height: int
) -> Picture:
    has_pegs = any(item.key for item in items)
    scales = [ROUND, SUNK] if has_pegs and look.blocks else [SUNK]
    # The title gives up its margins before the pegs are made small.
    ways = [*((scale, 3) for scale in scales), (SUNK, 1), (_SMALL, 1)]
    for scale, title_height in ways:
        top = title_height if title else 0
        if (needed := top + (len(items) - 1) * scale.pitch + 3) <= height:
            break
    picture = Picture(width, needed)
    picture.fill(0, 0, width, picture.height, "board")
    if title:
        picture.fill(2, 0, width - 4, max(1, top - 0.5), "shield" if look.blocks else "board")
        picture.write(2, top // 2, title.center(width - 4), "shield")
    label_x = 3 + (scale.width + scale.above if has_pegs else 0)
    detail_x = label_x + max(cell_len(item.label) for item in items) + 3
    for index, item in enumerate(items):
        y = top + 1 + index * scale.pitch
        picture.button(Region(0, y - scale.above, width, scale.pitch), Press("item", index))
        if item.key:
            paint = (
                color_names(_PEG_KEYS).get(item.key, "crossed") if item.key.isdigit() else "grey"
            )
            draw_peg(picture, 2, y, item.key, paint, scale, look, "  ")
        if index == chosen:
            _draw_choice(picture, label_x - 1, y, scale, look)
            picture.focus = Region(0, y - 1, 1, 3) if index else Region(0, 0, 1, y + 1)
        lacks_band = index == chosen and look.colors == "none"
        picture.write(label_x, y, item.label, "urged" if lacks_band else "score")
        _draw_detail(picture, detail_x, y, item, index)
    return picture


def _draw_choice(picture: Picture, x: int, y: int, scale: Scale, look: Look) -> None:
    reach = scale.above / 2 if look.blocks else 0
    picture.fill(x, y - reach, picture.width - x - 2, 1 + 2 * reach, "band")
    picture.write(scale.above, y, "▸", "mark")


def _draw_detail(picture: Picture, x: int, y: int, item: Item, index: int) -> None:
    """A value always shows, and a description only where there is room for all of it."""
    if item.change:
        x = min(x, picture.width - cell_len(item.detail) - 5)
        picture.button(Region(x - 1, y, 3, 1), Press("less", index))
        x = picture.write(x, y, "‹ ", "mark")
        x = picture.write(x, y, item.detail, "score")
        picture.write(x, y, " ›", "mark")
        picture.button(Region(x, y, 3, 1), Press("more", index))
    elif x + cell_len(item.detail) < picture.width:
        picture.write(x, y, item.detail, "detail")


class ListScreen(BaseScreen):
    """Items with a cursor, each of which is chosen, or has a value that the arrows change."""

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
                f"{each.label} ✓" if each.is_won else each.label,
                each.detail,
                partial(self.enter, each),
                key=each.key or next(numbers, ""),
                note=each.note[:1].upper() + each.note[1:],
            )
            for each in entries
        ]

    def enter(self, entry: Entry) -> None:
        self.shell.visit(entry.open(self.player))

    def enter_action(self) -> Action:
        """What Enter does on an item that only has a value."""
        return Action("enter", "done", self.shell.back)

    def picture(self, room: Room) -> Picture:
        return _paint_list(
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
        item = self.items()[self.chosen]
        is_typing = len(press.key) == 1 and (press.key.isdigit() or not item.change)
        if item.ask and is_typing:
            item.ask()
            self.shell.screens[-1].take(press)
        else:
            super().take(press)

    def _move(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self.items())


class MenuScreen(ListScreen):
    """An offer stands in the key bar, as the list has no room for one more peg."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.title)
        self._menu = menu
        self._read_entries()

    def _read_entries(self) -> None:
        entries = self._menu.entries(self.player)
        self._entries = [entry for entry in entries if not entry.is_offer]
        self._offers = [entry for entry in entries if entry.is_offer]

    def returned(self) -> None:
        """Put the cursor on Resume if that entry is offered, and otherwise keep it where it was."""
        chosen = self._entries[self.chosen]
        self._read_entries()
        words = [entry.word for entry in self._entries]
        stays = chosen.word in words and not self._entries[0].key
        self.chosen = words.index(chosen.word) if stays else 0

    def items(self) -> list[Item]:
        return self.entry_items(self._entries)

    def actions(self) -> Iterator[Action]:
        for each in self._offers:
            label, enter = f"{each.label} Learn", partial(self.enter, each)
            yield Action(each.key.lower(), label, enter, urged=True)
            yield Action(each.key, "", enter)
        yield from super().actions()


class FormScreen(ListScreen):
    """The ways to start, and then the fields. Each change is remembered at once."""

    MESSAGE_LINES = 4

    def __init__(self, form: Form, *, zx: bool = False) -> None:
        super().__init__(form.title, zx=zx)
        self._form = form
        self._notices: tuple[str, ...] = ()

    def items(self) -> list[Item]:
        fields = [*map(self._item, self._form.fields(Draft(self.player.settings)))]
        starts = self.entry_items(self._form.starts)
        if len(starts) == 1:  # Enter does the same from every row, so it needs no number
            starts = [replace(starts[0], key="", note=fields[0].note)]
        return [*starts, *fields]

    def enter_action(self) -> Action:
        if starts := self._form.starts:
            return Action("enter", "start", partial(self.enter, starts[0]))
        return super().enter_action()

    def passages(self) -> Iterator[Passage]:
        yield from (Passage(notice, "warning") for notice in self._notices)
        yield from super().passages()

    def tray(self, room: Room) -> Picture:
        if room.cramped or not (pegs_of := self._form.pegs_of):
            return Picture()
        return peg_tray(pegs_of(self.player.settings), frozenset(), self.look, room.width, False)

    def _item(self, field: Field) -> Item:
        ask = None if field.choices else partial(self._ask, field)
        item = Item(field.title, field.shown, note=field.note, ask=ask)
        if field.kind == "text":
            return replace(item, run=ask)
        return replace(item, change=lambda by: self._keep(field.step(by)))

    def _ask(self, field: Field) -> None:
        def accept(typed: str) -> None:
            self._keep(field.answer(typed))
            self.shell.back()

        self.shell.open(
            PromptScreen(field.label, field.advice, accept, may_be_empty=bool(field.if_empty))
        )

    def _keep(self, draft: Draft) -> None:
        self.player.change_settings(draft.settings)
        self._notices = draft.notices


class ZxFormScreen(FormScreen):
    """The ZX game's choices, under its title screen."""

    MESSAGE_LINES = 0  # the title needs the room, and these fields have no notes

    def __init__(self, form: Form) -> None:
        super().__init__(form, zx=True)

    def items(self) -> list[Item]:
        return [replace(item, label=item.label.upper()) for item in super().items()]

    def picture(self, room: Room) -> Picture:
        items = _paint_list("", self.items(), self.chosen, self.look, room.width, 0)
        title = zx_art.opening(self._form.zx_title_screen or (), self.look, room.width)
        return items if room.cramped else title.above(items)


class BoardsScreen(ListScreen):
    """The first screen of the settings: the named boards, and the ways to the other settings."""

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
        items = []
        for key, (word, board) in zip(_BOARD_KEYS, self._field.boards.items(), strict=False):
            title = f"{board.title} ✓" if word == self._field.value else board.title
            items.append(Item(title, board.line, partial(self._take, word), key=key))
        return [*items, *self.entry_items(self._form.below)]

    def passages(self) -> Iterator[Passage]:
        if self.chosen < len(self._boards):
            yield Passage(str(code_line(self._boards[self.chosen].rules)))

    def tray(self, room: Room) -> Picture:
        if room.cramped:
            return Picture()
        is_board = self.chosen < len(self._boards)
        rules = self._boards[self.chosen].rules if is_board else self.player.settings.rules
        return peg_tray(rules, frozenset(), self.look, room.width, True)

    def _take(self, word: str) -> None:
        self.player.change_settings(self._field.answer(word).settings)
        self.shell.back()


class PromptScreen(BaseScreen):
    """`accept` is given the typed line. It closes the screen, or raises an error to show."""

    WIDTH = 66

    def __init__(
        self,
        question: str,
        advice: str,
        accept: Callable[[str], None],
        *,
        may_be_empty: bool = False,
    ) -> None:
        super().__init__()
        self._question, self._advice, self._accept = question, advice, accept
        self._may_be_empty = may_be_empty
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
        if not (self._typed.strip() or self._may_be_empty):
            raise IllegalError("Type an answer and press Enter, or press Esc to go back.")
        self._accept(self._typed.strip())

    def _erase(self) -> None:
        self._typed = self._typed[:-1]

    def _clear(self) -> None:
        self._typed = ""


class QuestionScreen(PromptScreen):
    def __init__(self, question: Prompt) -> None:
        def accept(typed: str) -> None:
            self.shell.replace(question.answer(typed))

        super().__init__(question.label, question.advice, accept)


class ReadingScreen(BaseScreen):
    WIDTH = 78

    def __init__(self, pages: Sequence[Page]) -> None:
        super().__init__()
        self._index = 0
        self._pages = pages or (Page("", waits=False),)

    def passages(self) -> Iterator[Passage]:
        """A short first line that stands alone is a title."""
        text = self._pages[self._index].text
        title, gap, rest = text.partition("\n\n")
        if gap and len(title) <= _LONGEST_TITLE and not title.endswith((".", ":")):
            yield Passage(title, "strong")
            text = rest
        yield Passage(text)

    def actions(self) -> Iterator[Action]:
        is_last = self._index == len(self._pages) - 1
        yield Action("enter", "done" if is_last else "next", self._next, urged=True)
        yield from (Action(key, "", self._next) for key in ("right", " "))
        if self._index:
            yield Action("left", "previous", self._previous, "←")

    def _next(self) -> None:
        if self._index + 1 < len(self._pages):
            self._index += 1
        else:
            self.shell.back()

    def _previous(self) -> None:
        self._index -= 1
