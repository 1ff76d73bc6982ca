"""The assistant on the full screen: its box, its board, and the list that changes that board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.cells import cell_len, chop_cells
from textual.geometry import Region

from keypeg.core.text import printable
from keypeg.play.display.narration import Paragraph
from keypeg.play.display.vocabulary import reworded
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.assistant_board import WORDLE, BoardField
from keypeg.play.sessions.assistant_view import AssistantView
from keypeg.play.sessions.commands import (
    AskHint,
    ChooseBoard,
    ChooseHelp,
    GiveRows,
    GiveSecret,
    Guess,
    KeepText,
    ListCodes,
    Win,
)
from keypeg.play.sessions.session import Awaiting, Transition
from keypeg.reading.descriptions import read_colors
from keypeg.ui.tui.board_art import with_pegs_painted
from keypeg.ui.tui.board_screen import BoardScreen
from keypeg.ui.tui.entry import EDITING, CodeEntry, ScoreEntry
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press, with_plain_line_breaks
from keypeg.ui.tui.menu_screens import Item, ListScreen, PromptScreen
from keypeg.ui.tui.picture import Passage, Picture, flow
from keypeg.ui.tui.screen import BaseScreen

_CHANGE_KEY = "ctrl+x"
_FEWEST_LINES, _GUTTER = 8, 5  # of the box


def assistant_screen(session: AssistantSession) -> BaseScreen:
    is_asking = session.view.awaiting == Awaiting.BOARD
    return BoxScreen(session) if is_asking else AssistantScreen(session)


class AssistantScreen(BoardScreen[AssistantView]):
    TAKES_NOTES = False  # the key bar is full, and these rows are only copied from another board
    session: AssistantSession

    def view_changed(self) -> None:
        if self.view.awaiting == Awaiting.BOARD:
            self.shell.replace(self.session)
            return
        super().view_changed()
        view, entry = self.view, self.input.entry
        if view.is_open and not view.game.rows:
            return  # most people come with a first word of their own
        # When the assistant tells, its guess is the usual one to play, so it stands in the row.
        is_new = not (isinstance(self.last_sent, AskHint | ListCodes) or view.is_answered)
        if view.advice and view.suggestion and is_new and isinstance(entry, CodeEntry):
            entry.fill(view.suggestion)

    def passages(self) -> Iterator[Passage]:
        yield from super().passages()
        if self.view.shows_board and not (self.view.hints or self.view.pending):
            yield Passage(self.view.board, "", Press(_CHANGE_KEY))

    def entry_tray(self, room: Room) -> Picture:
        if self.view.words and isinstance(self.input.entry, CodeEntry):
            return _word_tray(self.view, room.width)
        return Picture() if self.view.is_answered else super().entry_tray(room)

    def actions(self) -> Iterator[Action]:
        view, entry = self.view, self.input.entry
        if self._is_typing_a_word and view.game.rows:
            return self._with_keys_to_fix(super().actions())
        is_blank = isinstance(entry, CodeEntry) and not entry.shown
        if is_blank and view.is_answered and not self.input.is_showing_secret:
            return _with_enter_as_tab([*super().actions()])
        return super().actions()

    def _with_keys_to_fix(self, actions: Iterator[Action]) -> Iterator[Action]:
        """Words can be entered even when none fits, so their scores are fixed by other keys."""
        view = self.view
        yield next(actions)
        if view.contradiction and view.contradiction.repairs:
            yield Action("tab", "correction", partial(self._fix, Press("repair", 0)))
        for action in actions:
            if action.key == "up":
                last_row = Press("row", len(view.game.rows))
                yield Action("up", "fix a row", partial(self._fix, last_row), "↑")
            elif action != EDITING:
                yield action

    @property
    def _is_typing_a_word(self) -> bool:
        is_typing = isinstance(self.input.entry, CodeEntry) and not self.input.is_showing_secret
        return self.view.is_open and is_typing

    def _fix(self, press: Press) -> None:
        self.input.toggle_fixing()
        self.take(press)

    def way_out(self) -> Action:
        if Guess in self.view.allowed and isinstance(self.input.entry, ScoreEntry):
            return Action("escape", "cancel", self.input.toggle_fixing)
        return super().way_out()

    def other_actions(self) -> Iterator[Action]:
        view = self.view
        if Win in view.allowed:
            yield Action("ctrl+w", view.win_label.lower(), partial(self.send, Win()))
        for number, (label, command) in enumerate(view.other_rules, 2):
            yield Action(f"f{number}", label.lower(), partial(self.send, command))
        yield Action(
            _CHANGE_KEY, "change board", lambda: self.shell.open(ChangeScreen(self.session))
        )
        if ChooseHelp in view.allowed:
            other = ChooseHelp(teaches=not view.teaches)
            label = "tell me" if view.teaches else "teach me"
            yield Action("ctrl+t", label, lambda: self.send(other))
        yield from super().other_actions()
        if GiveSecret in view.allowed and not view.contradiction:
            yield self.secret_action("ctrl+o")
        if ListCodes in view.allowed:
            yield Action(
                "ctrl+l", reworded(view.rules, "list codes"), lambda: self.send(ListCodes())
            )
        if view.can_review and self.input.entry:
            yield Action("ctrl+e", "review", self.review)

    def pasted(self, text: str) -> list[Press]:
        """A paste that is longer than one code is read whole, as rows."""
        presses, entry = super().pasted(text), self.input.entry
        is_fixing = isinstance(entry, ScoreEntry) and entry.is_fixing
        is_short = sum(len(press.key) == 1 for press in presses) <= self.view.rules.pegs
        if is_fixing or is_short or self.input.is_showing_secret:
            return presses
        return [Press("paste", text=text)]

    def take(self, press: Press) -> None:
        if press.key == "paste":
            self.send(GiveRows(press.text))
        elif press.key == "repair" and self._is_typing_a_word:
            self._fix(press)
        elif press.key == "word" and isinstance(self.input.entry, CodeEntry):
            self.input.entry.fill([*self.view.words][press.value])
        else:
            super().take(press)


def _with_enter_as_tab(actions: Sequence[Action]) -> Iterator[Action]:
    """There is nothing to play but the answer, so Enter takes it as Tab does."""
    take = next(action for action in actions if action.key == "tab")
    changed = {"enter": take._replace(key="enter"), "tab": take._replace(label="")}
    return (changed.get(action.key, action) for action in actions)


def _word_tray(view: AssistantView, width: int) -> Picture:
    """A word that is ruled out has a cross too, for a terminal that cannot strike it through."""
    places = flow((cell_len(word) + 1 for word in view.words), width - 1, 1)
    picture = Picture(width, places[-1][1] + 1)
    picture.fill(0, 0, width, picture.height, "board")
    for index, ((word, is_possible), (x, y)) in enumerate(
        zip(view.words.items(), places, strict=True)
    ):
        picture.write(x, y, " " if is_possible else "×", "number")
        end = picture.write(x + 1, y, word, "score" if is_possible else "struck")
        picture.button(Region(x, y, end - x, 1), Press("word", index))
    return picture


def _choose(screen: BaseScreen, session: AssistantSession, command: ChooseBoard) -> None:
    """Read the text. If it can be read, its board takes the place of the assistant's screens."""

    def show(transition: Transition[Any]) -> None:
        session.commit(transition)
        shell = screen.shell
        while len(shell.screens) > 1 and getattr(shell.screens[-2], "session", None) is session:
            shell.back()
        shell.replace(session)

    screen.start_job("Reading", partial(session.prepare, command), show)


class BoxScreen(BaseScreen):
    """Lines to paste, type and mend. With `fields`, it holds the text of a board being changed."""

    MESSAGE_LINES = 4

    def __init__(self, session: AssistantSession, fields: ChooseBoard | None = None) -> None:
        super().__init__()
        self.session, self._fields = session, fields or ChooseBoard()
        self._text = session.view.text
        self._cursor = len(self._text)

    def heading(self) -> str:
        view = self.session.view
        return view.instruction if KeepText in view.allowed else "The text"

    def painted(self, passage: Passage) -> Passage:
        return with_pegs_painted(passage, self.session.view.rules)

    def picture(self, room: Room) -> Picture:
        above, width = self._text[: self._cursor].split("\n"), max(2, room.width - _GUTTER - 1)
        rows: list[tuple[str, str]] = []
        for number, line in enumerate(self._text.split("\n"), 1):
            if number == len(above):
                *whole, start = chop_cells(_shown(above[-1]) + " ", width)
                x, y = _GUTTER + cell_len(start) - 1, len(rows) + len(whole)
            first, *wrapped = chop_cells(_shown(line) + " ", width)
            rows += [(f"{number:>3}", first), *(("", piece) for piece in wrapped)]
        picture = Picture(room.width, max(len(rows), min(_FEWEST_LINES, room.height)))
        picture.fill(0, 0, room.width, picture.height, "board")
        for at, (label, piece) in enumerate(rows):
            picture.write(0, at, label, "number")
            picture.write(_GUTTER, at, piece, "score")
        under = self._text[self._cursor : self._cursor + 1].strip()
        picture.write(x, y, _shown(under)[:1] or " ", "typing")
        picture.focus = Region(0, y, 1, 1)
        return picture

    def passages(self) -> Iterator[Passage]:
        yield from (
            Passage(it.text) for it in self.session.view.narration if isinstance(it, Paragraph)
        )
        if not self._text.strip():
            yield Passage(f"Or type the rows, as {self.session.view.examples[0]}.")
            yield Passage(self.session.view.board, "", Press(_CHANGE_KEY))

    def actions(self) -> Iterator[Action]:
        is_at_end = self._cursor == len(self._text) and self._text[-1:] in ("", "\n")
        label = "work it out" if self._text.strip() else "start on that board"
        if is_at_end:
            yield Action("enter", label, self._submit, urged=True)
        else:
            yield Action("enter", "new line", lambda: self._replace(0, "\n"))
        yield Action("tab", "" if is_at_end else label, self._submit, urged=True)
        if self._text.strip():
            yield Action("ctrl+t", "only hints", lambda: self._submit("teach"))
            yield Action("ctrl+u", "clear", self._clear)
        elif self.session.view.awaiting == Awaiting.BOARD:
            change = partial(ChangeScreen, self.session)
            yield Action(_CHANGE_KEY, "change board", lambda: self.shell.open(change()))
            words = partial(_choose, self, self.session, ChooseBoard(WORDLE))
            yield Action("ctrl+w", f"help with {WORDLE}", words)

    def pasted(self, text: str) -> list[Press]:
        return [Press("paste", text=with_plain_line_breaks(text))]

    def take(self, press: Press) -> None:
        text, cursor = self._text, self._cursor
        start, end = text.rfind("\n", 0, cursor) + 1, f"{text}\n".index("\n", cursor)
        moves = {
            "left": cursor - 1,
            "right": cursor + 1,
            "home": start,
            "end": end,
            "up": min(start - 1, text.rfind("\n", 0, max(0, start - 1)) + 1 + cursor - start),
            "down": min(end + 1 + cursor - start, f"{text}\n\n".index("\n", end + 1)),
        }
        if press.key in moves:
            self._cursor = max(0, min(moves[press.key], len(text)))
        elif press.key == "paste":
            self._replace(0, press.text)
            if not text.strip() and "\n" in self._text.strip():  # a whole game needs no more keys
                self._submit()
        elif press.key == "backspace" and cursor:
            self._cursor -= 1
            self._replace(1, "")
        elif press.key == "delete":
            self._replace(1, "")
        elif len(press.key) == 1:
            self._replace(0, press.key)

    def on_unmount(self) -> None:
        view = self.session.view
        if KeepText in view.allowed and self._text != view.text:
            self.session.do(KeepText(self._text))

    def _replace(self, count: int, text: str) -> None:
        self._text = self._text[: self._cursor] + text + self._text[self._cursor + count :]
        self._cursor += len(text)

    def _clear(self) -> None:
        self._text, self._cursor = "", 0

    def _submit(self, way_to_help: str = "") -> None:
        _choose(self, self.session, replace(self._fields, text=self._text, help=way_to_help))


def _shown(text: str) -> str:
    return printable(text.replace("\t", " "))


class ChangeScreen(ListScreen):
    """The values are gathered first, since the rows may not be readable between two changes."""

    MESSAGE_LINES = 4

    def __init__(self, session: AssistantSession) -> None:
        super().__init__("Your board")
        self.session = session
        self._fields = session.view.fields
        self._values = {field.name: field.value for field in self._fields}

    def items(self) -> list[Item]:
        def edit() -> None:
            self.shell.open(BoxScreen(self.session, ChooseBoard(**self._values)))

        items = [*map(self._item, self._fields)]
        if self.session.view.text:
            items.append(Item("The text", "Edit what you gave me", edit))
        return items

    def enter_action(self) -> Action:
        command = ChooseBoard(**self._values)
        return Action("enter", "use this board", partial(_choose, self, self.session, command))

    def _item(self, field: BoardField) -> Item:
        value, keep = self._values[field.name], partial(self._values.__setitem__, field.name)
        if field.choices:
            words, at = [*field.choices], [*field.choices].index(value)
            shown = field.choices[value]
            return Item(field.label, shown, change=lambda by: keep(words[(at + by) % len(words)]))
        if field.advice:
            ask = partial(self._ask, field, keep)
            return Item(field.label, value, ask, ask=ask)
        return Item(field.label, value, change=lambda by: keep(str(max(1, int(value) + by))))

    def _ask(self, field: BoardField, keep: Callable[[str], None]) -> None:
        def accept(typed: str) -> None:
            read_colors(typed)
            keep(typed)
            self.shell.back()

        self.shell.open(PromptScreen(field.label, field.advice, accept))
