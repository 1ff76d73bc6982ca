"""The board itself: the shield, the rows of pegs, and the strip of key pegs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Span
from textual.geometry import Region

from keypeg.core.feedback.rule import KEYHOLE
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, OWN_SIGNS, AnyScore, Marks, Row
from keypeg.core.sentences import parts_of
from keypeg.core.spaces import HOLE
from keypeg.play.display.keyboard import shows_capitals
from keypeg.play.display.peg_colors import peg_colors
from keypeg.ui.tui.keys import ENTER, Press
from keypeg.ui.tui.picture import Look, Passage, Picture, Shape

EMPTY = ""
MASK = "?"

_BRAND = "keypeg"
_PEGS_X = 4
_MOST_SPACED_KEYS = 6


@dataclass(frozen=True)
class SceneRow:
    """A row of holes. One with a `cursor` is being filled, and one with `typed` being scored."""

    pegs: Sequence[str] = ()
    score: AnyScore | None = None
    typed: str | None = None
    cursor: int | None = None
    held: frozenset[int] = frozenset()
    current: bool = False
    suspect: bool = False

    @classmethod
    def of(cls, rules: Rules, row: Row, *, current: bool) -> "SceneRow":
        return cls(rules.as_shown(row.guess), row.score, current=current)

    @property
    def is_unscored(self) -> bool:
        """Whether it is a finished guess whose empty key holes would look like a score of 0."""
        return bool(self.pegs) and not (self.score or self.current)

    def peg(self, place: int) -> str:
        return self.pegs[place] if self.pegs else EMPTY

    def mark(self, place: int) -> str:
        """It shows as soon as it is typed, before the score is whole."""
        marks = self.score if isinstance(self.score, Marks) else (self.typed or "").upper()
        return marks[place : place + 1] if not marks.strip(OWN_SIGNS) else ""


@dataclass(frozen=True)
class Scene:
    """`cover` is how far the shield is down over the `secret`, from 0 to 1."""

    rules: Rules
    lines: Sequence[SceneRow]
    secret: SceneRow | None = SceneRow()
    cover: float = 1.0
    crossed: frozenset[str] = frozenset()
    selectable: bool = False  # whether a click chooses a row, and not a peg's colour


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
    is_crossed = mark == ABSENT_MARK if mark else symbol in crossed
    return color if color and not is_crossed else "crossed"


def face_of(rules: Rules, symbol: str) -> str:
    return symbol.upper() if shows_capitals(rules) else symbol


def with_pegs_painted(passage: Passage, rules: Rules) -> Passage:
    """Give the codes and colours in a sentence the paints of their pegs."""
    spans, text = [], ""
    for part in parts_of(passage.text):
        words = part if isinstance(part, str) else part.words
        pegs = "" if isinstance(part, str) or part.kind == "keys" else part.pegs
        at = len(text)
        if pegs and rules.codes:  # a word stays a word, but stands out from those around it
            words = face_of(rules, words)
            spans.append(Span(at, at + len(words), "strong"))
        elif len(pegs) == 1:  # its colour may be named in full
            spans.append(Span(at, at + len(words), peg_paint(rules, pegs)))
        elif words.startswith(pegs):
            spans += (Span(x, x + 1, peg_paint(rules, peg)) for x, peg in enumerate(pegs, at))
        text += words
    return passage._replace(text=text, spans=tuple(spans))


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


def _draw_tile(picture: Picture, x: int, y: int, face: str, paint: str) -> None:
    """A square for a letter, or the outline of one if there is no paint."""
    lines = ("▗▄▄▄▖", "▐   ▌", "▝▀▀▀▘") if paint else ("┌───┐", "│   │", "└───┘")
    for line_y, line in enumerate(lines, y - 1):
        picture.write(x, line_y, line, paint or "hole", Shape.FIGURE if paint else None)
    picture.write(x + 1, y, face, paint or "mark")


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


class Painter:
    """Draws a scene at one scale.

    A `packed` board saves space: each empty row takes one line, and small key pegs have no gaps
    between them. A `bare` board shows only the digits of each score, and no key pegs. A
    `spread` board has a line for the marks under each row, even at the smallest scale.
    """

    def __init__(
        self,
        scene: Scene,
        look: Look,
        scale: Scale,
        *,
        packed: bool = False,
        bare: bool = False,
        spread: bool = False,
    ) -> None:
        self._scene, self._look, self._scale = scene, look, scale
        pegs = scene.rules.pegs
        # The letters of a word need no key pegs, since they take their marks' colours.
        self._is_marked_word = scene.rules.is_marked_list
        self._has_tiles = bool(scene.rules.codes) and look.blocks and scale == ROUND
        self._key_step = 1 if pegs > _MOST_SPACED_KEYS or (packed and scale.pitch == 1) else 2
        self._keys_x = _PEGS_X + pegs * scale.width + 1
        self._keys_width = 0 if bare or self._is_marked_word else (pegs - 1) * self._key_step + 3
        self._score_width = len(scene.rules.feedback_rule.write(scene.rules.feedback_rule.win))
        self.width = self._keys_x + self._keys_width + self._score_width + 2
        self._top = 0 if scene.secret is None else 1 + 2 * scale.above
        self._has_marks_under = (spread or scale.pitch > 1) and not scene.rules.codes
        pitches = [1 if packed and not line.pegs else scale.pitch for line in scene.lines]
        for index, line in enumerate(scene.lines):
            if self._has_marks_under and isinstance(line.score, Marks):
                pitches[index] = max(2, scale.pitch)
        self.line_ys = [*accumulate(pitches[:-1], initial=self._top + 1)]
        self.height = self.line_ys[-1] + 2

    @classmethod
    def fitting(
        cls, scene: Scene, look: Look, width: int, height: int, *, may_be_bare: bool = True
    ) -> "Painter":
        """Return a painter at the largest scale that fits, or at the smallest if none fits."""
        ways = [(ROUND, False)] if look.blocks else []
        ways += [(SUNK, False), (SUNK, True)]
        for painter in (cls(scene, look, scale, packed=packed) for scale, packed in ways):
            if painter.width <= width and painter.height <= height:
                return painter
        smallest = partial(cls, scene, look, small(scene.rules.symbols))
        # The marks lose their own lines only where that saves the board from scrolling.
        if not smallest().height <= height < smallest(spread=True).height:
            smallest = partial(smallest, spread=True)
        painter = smallest()
        if painter.width > width:
            painter = smallest(packed=True)
        if painter.width > width and may_be_bare:
            painter = smallest(bare=True)
        return painter

    def _scale_of(self, index: int) -> Scale:
        """The current row and a winning row get fully round pegs if the row below is empty."""
        line, *later = self._scene.lines[index : index + 2]
        stands_out = line.current or line.score == self._scene.rules.feedback_rule.win
        is_free = self._scale == SUNK and not any(each.pegs for each in later)
        return ROUND if stands_out and is_free else self._scale

    def paint(self, picture: Picture | None = None) -> Picture:
        """Draw the board at the top left of the given picture, or else on a new one."""
        picture = picture or Picture(self.width, self.height)
        picture.pinned = top = self._top
        picture.fill(0, 0, self.width, self.height, "board")
        for index, line in enumerate(self._scene.lines):
            self._draw_row(picture, index, line)
        inset = 0.5 if self._look.blocks else 0
        length = self.height - top - 2 * inset
        picture.fill(self._keys_x, top + inset, self._keys_width, length, "keys")
        if self._has_marks_under:
            self._draw_marks_under_pegs(picture)
        if self._scene.secret is not None:
            self._draw_shield(picture, self._scene.secret)
        return picture

    def _draw_ground(self, picture: Picture, y: int, line: SceneRow, scale: Scale) -> None:
        if (paint := self._highlight(line)) and (line.suspect or not self._has_tiles):
            picture.fill(0, y, self.width, 1, paint)
            self._draw_rims(picture, y, paint, scale)
        if line.current:
            picture.write(0, y, "▸", "mark")

    def _highlight(self, line: SceneRow) -> str | None:
        if line.current:
            return "band"
        if line.suspect:
            return "doubt"
        return "win" if line.score == self._scene.rules.feedback_rule.win else None

    def _draw_rims(self, picture: Picture, y: int, paint: str, scale: Scale) -> None:
        """Widen a row's highlight a little into the lines above and below, except at key pegs."""
        if not self._look.blocks:
            return
        rims = [(y - 1, "▂", Shape.FIGURE), (y + 1, "▆", Shape.GROUND)][: scale.pitch - 1]
        strip = range(self._keys_x, self._keys_x + self._keys_width) if y > self._top else ()
        for line, block, shape in rims:
            for x in range(self.width):
                if x not in strip:
                    picture.write(x, line, block, paint, shape)

    def _draw_row(self, picture: Picture, index: int, line: SceneRow) -> None:
        y, scale = self.line_ys[index], self._scale_of(index)
        self._draw_ground(picture, y, line, scale)
        picture.write(1, y, f"{index + 1:>2}", "score" if line.current else "number")
        if line.current:
            picture.focus = Region(self.width - 1 if line.typed is not None else 0, y, 1, 1)
        if line.suspect:
            picture.write(3, y, "?", "suspect")
        self._draw_pegs(picture, y, line, scale)
        self._draw_score(picture, y, line)
        if self._keys_width:
            self._draw_key_pegs(picture, y, line)
        if self._scene.selectable and line.pegs:
            picture.button(
                Region(0, y - scale.above, picture.width, scale.pitch), Press("row", index + 1)
            )

    def _draw_pegs(self, picture: Picture, y: int, line: SceneRow, scale: Scale) -> None:
        scene = self._scene
        for place in range(scene.rules.pegs):
            x, symbol = _PEGS_X + place * scale.width, line.peg(place)
            mark = line.mark(place) if self._is_marked_word else ""
            paint = peg_paint(scene.rules, symbol, scene.crossed, mark)
            face, sides = face_of(scene.rules, symbol), side_signs(line, place)
            if self._has_tiles:
                face = set_cell_size(sides[0] + (face or " ") + sides[1], scale.face)
                _draw_tile(picture, x, y, face, symbol and paint)
            else:
                draw_peg(picture, x, y, face, paint, scale, self._look, sides)
            add_peg_button(picture, scale.region(x, y), scene, line, place)

    def _draw_score(self, picture: Picture, y: int, line: SceneRow) -> None:
        text, paint = score_text(self._scene, line, self._score_width)
        picture.write(self._keys_x + self._keys_width + 1, y, text, paint)

    def _draw_key_pegs(self, picture: Picture, y: int, line: SceneRow) -> None:
        rules = self._scene.rules
        keys = rules.feedback_rule.keys(line.score) if line.score else KEYHOLE * rules.pegs
        for place, mark in enumerate("" if line.is_unscored else keys):
            picture.write(self._keys_x + 1 + place * self._key_step, y, *self._look.key_peg(mark))
        if line.cursor is not None and all(line.pegs):
            label = " Enter " if self._keys_width >= len(" Enter ") else "OK"
            picture.write(self._keys_x, y, label.center(self._keys_width), "urged")
            picture.button(Region(self._keys_x, y, self._keys_width, 1), ENTER)

    def _draw_marks_under_pegs(self, picture: Picture) -> None:
        for y, line in zip(self.line_ys, self._scene.lines, strict=True):
            for place, mark in enumerate(line.score if isinstance(line.score, Marks) else ""):
                x = _PEGS_X + place * self._scale.width + 1
                picture.fill(x, y + 1, self._scale.face, 1, "keys")
                picture.write(x, y + 1, " " * self._scale.face, "keyhole")
                picture.write(x + self._scale.face // 2, y + 1, *self._look.key_peg(mark))

    def _draw_shield(self, picture: Picture, secret: SceneRow) -> None:
        scale = ROUND if self._scale.above else self._scale
        y, down = scale.above, self._scene.cover * scale.pitch
        x, width = _PEGS_X, self._keys_x - _PEGS_X - 1
        self._draw_ground(picture, y, secret, scale)
        if self.width - self._keys_x > len(_BRAND) + 2:
            picture.write((self._keys_x + self.width - len(_BRAND)) // 2, y, _BRAND, "number")
        if not down:
            self._draw_pegs(picture, y, secret, scale)
            return
        if self._look.blocks:
            picture.fill(x, 0, width, down - y / 2, "shield")
        if down > y + 0.5:
            masks = MASK.center(scale.width) * self._scene.rules.pegs
            picture.write(x, y, masks, "shield")


def side_signs(line: SceneRow, place: int) -> str:
    """The signs on either side of a peg, which show the cursor and whether the peg is held."""
    if place == line.cursor:
        return "[=" if place in line.held else "[]"
    return "==" if place in line.held else "  "


def score_text(scene: Scene, line: SceneRow, width: int) -> tuple[str, str]:
    """The text of a row's score, which may be half typed, and the paint to draw it in."""
    written = scene.rules.feedback_rule.write(line.score) if line.score else ""
    if line.typed is None:
        return written, "score"
    so_far = line.typed.replace(",", "") if width == 2 else line.typed
    # A lone 0 is a score, but where scores have two numbers it is usually half of one.
    if line.score and (line.typed != "0" or written == "0"):
        return written, "typing"
    return so_far.ljust(width, "_") if cell_len(so_far) <= width else "?" * width, "typing"


def add_peg_button(
    picture: Picture, region: Region, scene: Scene, line: SceneRow, place: int
) -> None:
    """Make a peg clickable. In the current row a click moves the cursor to it.

    In any other row, a click places a peg of the same colour.
    """
    symbol = line.peg(place)
    if line.cursor is not None:
        picture.button(region, Press("hole", place), Press("hold", place))
        if place == min(line.cursor, scene.rules.pegs - 1):
            picture.focus = region
    elif symbol and symbol in scene.rules.symbols:
        picture.button(region, Press(symbol), Press("cross", scene.rules.symbols.index(symbol)))
