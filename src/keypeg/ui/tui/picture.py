"""A grid to draw on, in named paints, with stand-ins for what the terminal cannot show.

Text is only ever placed cell by cell, so no markup in it can act.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.text import Span, Text
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region

from keypeg.core.feedback.rule import BLACK, WHITE
from keypeg.play.display.narration import Block, Copyable, Pages, Paragraph, Table
from keypeg.play.sharing import without_emoji
from keypeg.ui.tui.keys import Action, Press, key_name

_MEASURER = Console(width=80, height=24, color_system=None)
_KEY_GAP = 2
_WIDEST_COLUMN = 12  # so that the points of two players fit beside a board

_PLAIN = {
    **dict.fromkeys("▀▄▐▁▂▃▅▆", " "),
    **dict.fromkeys("▏▎▍▌▋▊▉", "|"),
    **dict(zip("█▇▒▚●○·×‹›▸←→↑↓✓", "####*o.x<>><>^v*", strict=True)),
}
_TO_PLAIN = str.maketrans(_PLAIN)


class Shape(Enum):
    """Whether a block character's ink has the paint (FIGURE), or its background does (GROUND)."""

    FIGURE = auto()
    GROUND = auto()


class Glyph(NamedTuple):
    text: str
    paint: str
    shape: Shape | None = None


class Picture:
    """A grid with background colours in half lines, text on top, and regions to click."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        self.width, self.height = width, height
        self.halves = [[""] * width for _ in range(2 * height)]
        self.glyphs: list[dict[int, Glyph]] = [{} for _ in range(height)]
        self.focus: Region | None = None  # to be kept in view
        self.pinned = 0  # lines at the top that do not scroll
        self._buttons: list[tuple[Region, Press, Press | None]] = []

    def fill(self, x: int, y: float, width: int, height: float, paint: str) -> None:
        for half in self.halves[max(0, int(2 * y)) : max(0, int(2 * (y + height)))]:
            half[x : x + width] = [paint] * len(half[x : x + width])

    def write(self, x: int, y: int, text: str, paint: str = "", shape: Shape | None = None) -> int:
        """Returns the column after the text."""
        line = self.glyphs[y]
        for character in text:
            cells = cell_len(character)
            if not cells and x - 1 in line:  # an accent on the letter before
                line[x - 1] = Glyph(line[x - 1].text + character, paint)
            for cell in range(cells):
                line[x + cell] = Glyph("" if cell else character, paint, shape)
            x += cells
        return x

    def button(self, region: Region, press: Press, right: Press | None = None) -> None:
        self._buttons.append((region, press, right))

    def above(self, other: "Picture") -> "Picture":
        both = Picture(max(self.width, other.width), self.height + other.height)
        both.halves = [
            half + [""] * (both.width - len(half)) for half in self.halves + other.halves
        ]
        both.glyphs = self.glyphs + other.glyphs
        down = (0, self.height)
        both.focus = self.focus if other.focus is None else other.focus.translate(down)
        lowered = [(area.translate(down), left, right) for area, left, right in other._buttons]
        both._buttons = self._buttons + lowered
        return both

    def press_at(self, x: int, y: int, *, right: bool = False) -> Press | None:
        for region, press, right_press in reversed(self._buttons):
            if region.contains(x, y):
                return right_press if right else press
        return None


class Passage(NamedTuple):
    """A paragraph, the name of its style in app.tcss, and the press that a click on it sends."""

    text: str
    paint: str = ""
    press: Press | None = None
    spans: Sequence[Span] = ()  # that have paints of their own


def as_passages(blocks: Sequence[Block], *, unicode: bool = True) -> Iterator[Passage]:
    """Turn narration into passages. A tone is drawn in the paint that has the same name."""
    for block in blocks:
        match block:
            case Paragraph(text, tone):
                yield Passage(text, tone)
            case Pages(pages, tone):
                yield from (Passage(page.text, tone) for page in pages)
            case Table(header, rows):
                yield Passage(_columns([header, *rows]))
            case Copyable(lines):
                yield Passage("\n".join(lines if unicode else map(without_emoji, lines)))


def prose(passages: Sequence[Passage], width: int, *, spaced: bool = True) -> Picture:
    lines: list[Passage] = []
    for passage in filter(lambda each: each.text, passages):
        if lines and spaced and not (passage.press and lines[-1].press):
            lines.append(Passage(""))
        for piece in _wrapped(Text(passage.text, spans=[*passage.spans]), width):
            lines.append(passage._replace(text=piece.plain, spans=piece.spans))
    picture = Picture(width, len(lines))
    for y, line in enumerate(lines):
        picture.write(0, y, line.text, line.paint)
        for start, end, paint in line.spans:
            picture.write(cell_len(line.text[:start]), y, line.text[start:end], str(paint))
        if line.press:
            picture.button(Region(0, y, width, 1), line.press)
    return picture


def wrapped(text: str, width: int) -> Iterator[str]:
    return (piece.plain for piece in _wrapped(Text(text), width))


def _wrapped(text: Text, width: int) -> Iterator[Text]:
    """An indented line keeps its indent when it is broken."""
    for line in text.split("\n", allow_blank=True):
        start = len(line) - len(line.plain.lstrip())
        indent = min(start, width // 2)
        for piece in line[start:].wrap(_MEASURER, max(2, width - indent), overflow="fold"):
            piece.rstrip()
            piece.pad_left(indent)
            yield piece


def _columns(rows: Sequence[Sequence[object]]) -> str:
    """A table of a column of names and columns of figures. A long heading is cut short."""
    columns = [[Text(str(cell)) for cell in column] for column in zip(*rows, strict=True)]
    for number, column in enumerate(columns):
        width = max(cell.cell_len for cell in column)
        for cell in column:
            if number:
                cell.truncate(_WIDEST_COLUMN)
                cell.align("right", min(width, _WIDEST_COLUMN) + 3)
            else:
                cell.align("left", width)
    return "\n".join("".join(cell.plain for cell in row) for row in zip(*columns, strict=True))


def key_bar(actions: Sequence[Action], width: int, most_lines: int) -> Picture:
    """List the keys. If room is short, the later ones are dropped, but Esc always stays."""
    shown = [action for action in actions if action.label]
    places = flow(map(_length, shown), width, _KEY_GAP)
    while places[-1][1] >= most_lines and len(shown) > 2:
        del shown[-2]
        places = flow(map(_length, shown), width, _KEY_GAP)
    picture = Picture(width, places[-1][1] + 1)
    for action, (x, y) in zip(shown, places, strict=True):
        key_paint, label_paint = ("urged", "urged") if action.urged else ("key", "quiet")
        end = picture.write(x, y, key_name(action), key_paint)
        end = picture.write(end, y, f" {action.label}", label_paint)
        if action.run:
            picture.button(Region(x, y, end - x, 1), Press(action.key))
    return picture


def _length(action: Action) -> int:
    return cell_len(f"{key_name(action)} {action.label}")


def flow(lengths: Iterable[int], width: int, gap: int = 0) -> list[tuple[int, int]]:
    """The column and the line of each thing, when they are set side by side as words are."""
    places, x, y = [], 0, 0
    for length in lengths:
        if x and x + length > width:
            x, y = 0, y + 1
        places.append((x, y))
        x += length + gap
    return places


@dataclass(frozen=True)
class Look:
    """The terminal's abilities. `colors` is also the CSS class that selects paints in app.tcss."""

    colors: Literal["many", "sixteen", "none"] = "many"
    unicode: bool = True

    @classmethod
    def of_terminal(cls, color_system: str | None, encoding: str, *, no_color: bool) -> "Look":
        signs = "".join(_PLAIN)
        unicode = signs.encode(encoding, "replace").decode(encoding) == signs
        unicode &= os.environ.get("TERM") != "linux"  # whose fonts lack most of the signs
        if no_color or color_system is None:
            return cls("none", unicode)
        return cls("many" if color_system in ("256", "truecolor") else "sixteen", unicode)

    @property
    def blocks(self) -> bool:
        """Whether shapes can be built of coloured half cells."""
        return self.unicode and self.colors != "none"

    def key_peg(self, key: str) -> tuple[str, str]:
        """The sign and the paint of a key peg, or of an empty keyhole."""
        black, white = "●", "●" if self.unicode and self.colors == "many" else "○"
        if self.colors == "none":  # a filled circle would look white on a dark background
            black, white = "*", "o"
        return {BLACK: (black, "exact"), WHITE: (white, "misplaced")}.get(key, ("·", "keyhole"))


class AsciiSigns(LineFilter):
    """Replaces the board's signs on their way to the terminal, those of scrollbars too."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TO_PLAIN), style) for text, style, _ in segments]
