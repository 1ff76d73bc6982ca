"""The hint that is open on a board: its grid, and the keys that turn pages and choose a cell."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from keypeg.core.scores import EXACT_MARK, MISPLACED_MARK
from keypeg.play.sessions.commands import AskWhy, Command, ReadHint
from keypeg.play.sessions.hint_ladder import HintLadder
from keypeg.ui.tui.board_art import draw_peg, face_of, peg_paint, small
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.picture import Look, Passage, Picture, flow, prose

if TYPE_CHECKING:
    from keypeg.coach.grid import Cell, Grid, Line

_BACK, _ON, _CHOOSE = "ctrl+p", "ctrl+n", "ctrl+w"
_TURNS = ((-1, _BACK, "left", "←", "read back"), (1, _ON, "right", "→", "read on"))
_LABEL_WIDTH, _SHORT_LABEL_WIDTH = len("Must have "), len("Has ")
_FEWEST_LINES, _SHARE_OF_HEIGHT = 5, 3
# A word's letters take the colours of these marks.
_MARKS = {"certain": EXACT_MARK, "open": MISPLACED_MARK}
_MOVES = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


class HintPanel:
    def __init__(self, send: Callable[[Command], None]) -> None:
        self._send = send
        self._hints = HintLadder()
        self._cursor: tuple[int, int] | None = None  # a line and a column, while cells are chosen

    def follow(self, hints: HintLadder | None) -> None:
        before, self._hints = self._lines, hints or HintLadder()
        if self._lines != before:
            self._cursor = None

    @property
    def is_choosing(self) -> bool:
        return self._cursor is not None

    @property
    def _grid(self) -> "Grid | None":
        return self._hints.page.grid if self._hints.page else None

    @property
    def _lines(self) -> "list[Line]":
        return self._grid.lines if self._grid else []

    def actions(self, *, has_arrows: bool) -> Iterator[Action]:
        """The arrows turn the pages too, if nothing else needs them."""
        if self.is_choosing:
            yield Action("enter", "why", self._ask_at_cursor, urged=True)
            yield Action("", "choose a cell", shown="←↑↓→")
            yield from (Action(key, "", partial(self._move, *by)) for key, by in _MOVES.items())
        hints, has_arrows = self._hints, has_arrows and not self.is_choosing
        for by, key, arrow, sign, label in _TURNS:
            if 1 <= hints.number + by <= len(hints.pages) and hints.page:
                turn = partial(self._send, ReadHint(hints.number + by))
                is_urged = by > 0 and hints.next_is_the_code
                yield Action(key, label, turn, sign if has_arrows else "", is_urged)
                if has_arrows:
                    yield Action(arrow, "", turn)
        if self._grid:
            yield Action(_CHOOSE, "" if self.is_choosing else "ask why", self.toggle_choosing)

    def toggle_choosing(self) -> None:
        self._cursor = None if self.is_choosing else (0, 0)

    def choose(self, index: int) -> None:
        self._send(AskWhy([cell for line in self._lines for cell in line.cells][index].typed))

    def _ask_at_cursor(self) -> None:
        assert self._cursor
        self._send(AskWhy(self._lines[self._cursor[0]].cells[self._cursor[1]].typed))

    def _move(self, down: int, right: int) -> None:
        assert self._cursor
        line = (self._cursor[0] + down) % len(self._lines)
        last = len(self._lines[line].cells) - 1
        self._cursor = line, max(0, min(self._cursor[1] + right, last))

    def picture(self, look: Look, room: Room) -> Picture:
        """A grid of many places shows some of them, and moves with the cursor."""
        hints, picture, lines, width = self._hints, Picture(), self._lines, room.width
        if not hints.page:
            return picture
        most = max(_FEWEST_LINES, room.height // _SHARE_OF_HEIGHT)
        top = max(0, self._cursor[0] + 1 - most) if self._cursor else 0
        for number, line in [*enumerate(lines)][top : top + most]:
            cursor = self._cursor
            chosen = line.cells[cursor[1]] if cursor and cursor[0] == number else None
            first = sum(len(earlier.cells) for earlier in lines[:number])
            picture = picture.above(self._line(line, first, chosen, look, width))
        if top + most < len(lines):
            picture = picture.above(prose([Passage("^W and ↓ show more.", "quiet")], width))
        return self._title_bar(hints.page.title, width).above(picture)

    def _title_bar(self, title: str, width: int) -> Picture:
        bar = Picture(width, 1)
        bar.fill(0, 0, width, 1, "board")
        bar.write(0, 0, title.center(width), "score")
        for x, sign, key, has_page in (
            (0, " ‹ ", _BACK, self._hints.number > 1),
            (width - 3, " › ", _ON, self._hints.number < len(self._hints.pages)),
        ):
            if has_page:
                bar.write(x, 0, sign, "mark")
                bar.button(Region(x, 0, 3, 1), Press(key))
        return bar

    def _line(
        self, line: "Line", first: int, chosen: "Cell | None", look: Look, width: int
    ) -> Picture:
        grid, page, (label, cells, is_settled) = self._grid, self._hints.page, line
        assert grid
        assert page
        scale, margin = small(grid.symbols), _LABEL_WIDTH
        columns = grid.rules.pegs if grid.rules.codes else len(grid.symbols)
        if margin + columns * (scale.face + 1) > width and not grid.rules.codes:
            label, margin = str(cells[0].place or "Has"), _SHORT_LABEL_WIDTH
        step = max(scale.face, min(scale.width, (width - margin) // columns))
        inset, spots = int(step > scale.face), flow([step] * len(cells), width - margin)
        picture = Picture(width, spots[-1][1] + 1)
        picture.fill(0, 0, width, picture.height, "win" if is_settled else "board")
        picture.write(0, 0, f"{label} ✓" if is_settled else label, "detail")
        for index, (cell, (column, y)) in enumerate(zip(cells, spots, strict=True), first):
            x, is_lit = margin + column, cell in page.cells
            state, face = grid.state(cell), face_of(grid.rules, cell.symbol)
            mark = _MARKS.get(state, "") if grid.rules.feedback_rule.gives_marks else ""
            paint = peg_paint(grid.rules, cell.symbol, mark=mark)
            if cell == chosen:
                framed = f"[{face}]" if step == scale.width else face.rjust(1 + inset)
                picture.write(x, y, framed, "urged")
            elif not (cell.symbol in grid.symbols and (cell.place or state == "certain")):
                picture.write(x + inset, y, face, "urged" if is_lit else "detail")
            elif state == "ruled out":
                picture.write(x + inset, y, *(("×", "mark") if is_lit else ("·", "hole")))
            elif step == scale.width:
                draw_peg(picture, x, y, face, paint, scale, look, "><" if is_lit else "  ")
            else:
                picture.write(x + inset, y, face, "urged" if is_lit else paint)
            picture.button(Region(x, y, step, 1), Press("cell", index))
        return picture
