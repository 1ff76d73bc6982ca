"""One peg, in each size and look."""

from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from keypeg.core.rules import Rules
from keypeg.core.scores import Marks
from keypeg.core.spaces import HOLE
from keypeg.play.colors import peg_colors
from keypeg.ui.tui.art.picture import Picture, Shape
from keypeg.ui.tui.art.scene import EMPTY
from keypeg.ui.tui.look import Look


class Scale(NamedTuple):
    """The lines that a peg takes, and the cells between its two edges."""

    pitch: int
    face: int

    @property
    def width(self) -> int:
        return self.face + 2

    @property
    def above(self) -> int:
        """How many of its lines lie above the one with the symbol."""
        return min(1, self.pitch - 1)

    def region(self, x: int, y: int) -> Region:
        return Region(x, y - self.above, self.width, self.pitch)


# A cell holds two colours, so rows two lines apart cannot share a line between two curves.
# Their pegs are sunk into the board, with only the upper curve.
ROUND, SUNK = Scale(3, 3), Scale(2, 3)


def small(symbols: str) -> Scale:
    return Scale(1, max(map(cell_len, symbols)))


def peg_paint(
    rules: Rules, symbol: str, crossed: frozenset[str] = frozenset(), mark: str = ""
) -> str:
    """A `mark` is the one that the peg got, which colours the letters of a word."""
    [color] = peg_colors(rules, [symbol], Marks(mark) if mark else None)
    is_crossed = symbol in crossed and not mark
    return color if color and not is_crossed else "crossed"


def draw_peg(
    picture: Picture, x: int, y: int, symbol: str, paint: str, scale: Scale, look: Look, sides: str
) -> None:
    """`sides` are two signs for either side of the symbol, or spaces."""
    if symbol in (EMPTY, HOLE):
        _draw_hole(picture, x + (scale.width - 1) // 2, y, sides, is_chosen=symbol == HOLE)
    elif scale.pitch == 1:
        _draw_small(picture, x, y, set_cell_size(symbol, scale.face), paint, look, sides)
    elif not look.blocks:
        picture.write(x, y, sides[0] + " " * scale.face + sides[1], "mark")
        picture.write(x + 1, y, f"({symbol})", paint)
    else:
        face = sides[0] + symbol + sides[1] if cell_len(symbol) == 1 else symbol + sides[1]
        _draw_large(picture, x, y, face, paint, scale)


def _draw_hole(picture: Picture, x: int, y: int, sides: str, *, is_chosen: bool) -> None:
    """A hole that is part of a code has a rim, so that it differs from one not yet filled."""
    if is_chosen and sides.isspace():
        picture.write(x - 1, y, "(○)", "score")
        return
    picture.write(x - 1, y, sides[0] + " " + sides[1], "mark")
    picture.write(x, y, HOLE if is_chosen else "○", "hole" if sides.isspace() else "mark")


def _draw_large(picture: Picture, x: int, y: int, face: str, paint: str, scale: Scale) -> None:
    picture.write(x, y, "▊", paint, Shape.GROUND)
    picture.write(x + 1, y, face, paint)
    picture.write(x + 4, y, "▎", paint, Shape.FIGURE)
    picture.write(x + 1, y - 1, "▂▃▂", paint, Shape.FIGURE)
    if scale == ROUND:
        picture.write(x + 1, y + 1, "▆▅▆", paint, Shape.GROUND)


def _draw_small(
    picture: Picture, x: int, y: int, face: str, paint: str, look: Look, sides: str
) -> None:
    right = picture.write(x + 1, y, face, paint)
    for column, half, bracket, side in zip((x, right), "▐▌", "()", sides, strict=True):
        if side != " ":
            picture.write(column, y, side, "mark")
        elif look.blocks:
            picture.write(column, y, half, paint, Shape.FIGURE)
        else:
            picture.write(column, y, bracket, paint)
