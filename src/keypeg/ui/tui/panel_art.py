"""What is drawn around or in place of the board: lists, trays and the banner of a win."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rich.cells import cell_len
from textual.geometry import Region

from keypeg.core.feedback.rule import KEYHOLE
from keypeg.core.rules import Rules
from keypeg.play.display.peg_colors import CONFETTI_COLORS, color_names
from keypeg.ui.tui.board_art import (
    ROUND,
    SUNK,
    Scale,
    draw_peg,
    peg_paint,
    small,
)
from keypeg.ui.tui.keyboard_art import MARK_SIDES
from keypeg.ui.tui.keys import DIAL_KEYS, Press
from keypeg.ui.tui.picture import Look, Picture, Shape, flow, wrapped

_PEG_KEYS = "123456789"
_SMALL = small(_PEG_KEYS)

_MOST_ROUND_ROWS = 2

_WIDEST = 40
_CELLS_PER_PIECE = 3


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


def paint_list(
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


def peg_tray(
    rules: Rules, crossed: frozenset[str], look: Look, width: int, cramped: bool
) -> Picture:
    picture, areas = _lay_out_pegs(rules, rules.symbols, crossed, look, width, cramped)
    for index, (symbol, area) in enumerate(zip(rules.symbols, areas, strict=True)):
        picture.button(area, Press(symbol), Press("cross", index))
    return picture


def palette(rules: Rules, symbols: str, look: Look, width: int, cramped: bool) -> Picture:
    """Pegs that are only to be looked at."""
    return _lay_out_pegs(rules, symbols, frozenset(), look, width, cramped)[0]


def _lay_out_pegs(
    rules: Rules, symbols: str, crossed: frozenset[str], look: Look, width: int, cramped: bool
) -> tuple[Picture, list[Region]]:
    is_round = len(symbols) <= _MOST_ROUND_ROWS * (width // ROUND.width) and not cramped
    scale = ROUND if is_round else small(symbols)
    rows = math.ceil(len(symbols) / max(1, width // scale.width))
    columns = math.ceil(len(symbols) / rows)
    picture = Picture(width, rows * scale.pitch)
    ground = width if is_round else columns * scale.width
    left = (ground - columns * scale.width) // 2
    picture.fill(0, 0, ground, picture.height, "board")
    areas = []
    for index, symbol in enumerate(symbols):
        x, y = left + index % columns * scale.width, scale.above + index // columns * scale.pitch
        sides = "××" if symbol in crossed else "  "
        draw_peg(picture, x, y, symbol, peg_paint(rules, symbol, crossed), scale, look, sides)
        areas.append(scale.region(x, y))
    return picture, areas


def legend(rules: Rules, look: Look, width: int) -> Picture:
    picture, x = Picture(width, 2), 0
    for part in rules.feedback_rule.key_legend:
        if part.key != KEYHOLE:
            _draw_key_peg(picture, x, 1, rules, part.key, look)
            x = picture.write(x + 3, 1, f" {part.label}  ", "quiet")
    return picture


def _draw_key_peg(
    picture: Picture, x: int, y: int, rules: Rules, key: str, look: Look, height: int = 1
) -> None:
    if rules.is_marked_list:  # which are the colours of its letters
        picture.write(x, y, " ".join(MARK_SIDES[key]), peg_paint(rules, key, mark=key))
        return
    picture.fill(x, y, 3, height, "keys")
    picture.write(x + 1, y, *look.key_peg(key))


def zx_tray(symbols: str, crossed: frozenset[str], width: int) -> Picture:
    step = small(symbols).face + (2 if 3 * len(symbols) <= width else 1)
    columns = max(1, width // step)
    picture = Picture(width, math.ceil(len(symbols) / columns) + 1)
    for index, symbol in enumerate(symbols):
        x, y = index % columns * step, index // columns + 1
        is_crossed = symbol in crossed
        picture.write(x + step - 2, y, "×" if is_crossed else symbol, "" if is_crossed else "urged")
        picture.button(Region(x, y, step, 1), Press(symbol), Press("cross", index))
    return picture


def score_tray(
    rules: Rules, chosen: Sequence[str], look: Look, width: int, cramped: bool
) -> Picture:
    """A line of choices for each dial of a score."""
    if rules.feedback_rule.gives_marks:
        return _marks_tray(rules, look, width)
    dials, is_zx = rules.feedback_rule.dials, rules.scoring == "zx"
    margin = int(not (is_zx or cramped))
    left = 2 * margin + max(len(dial.label) for dial in dials) + (5 if margin else 1)
    texts = [choice.text for choice in dials[0].choices]
    step = 3 if left + 3 * len(texts) <= width or rules.pegs > 9 else 2
    faces = [f"{text:^{step}}" if text.isdigit() else f" {text} " for text in texts]
    places = flow(map(len, faces), width - left)
    rows = places[-1][1] + 1
    picture = Picture(width, len(dials) * rows + 2 * margin)
    if margin:
        inset = 0.5 if look.blocks else 0
        picture.fill(0, inset, width, picture.height - 2 * inset, "board")
    paint = "score" if margin else "strong"
    for index, dial in enumerate(dials):
        top = margin + index * rows
        if margin and dial.key:
            _draw_key_peg(picture, 2, top, rules, dial.key, look, rows)
        picture.write(6 * margin, top, dial.label.upper() if is_zx else dial.label, paint)
        for choice, (x, y) in enumerate(places):
            is_chosen = texts[choice] in chosen[index : index + 1]
            picture.write(left + x, top + y, faces[choice], "urged" if is_chosen else paint)
            area = Region(left + x, top + y, len(faces[choice]), 1)
            picture.button(area, Press(DIAL_KEYS[index], choice))
    return picture


def _marks_tray(rules: Rules, look: Look, width: int) -> Picture:
    """A button for each mark, which gives it to the next place."""
    marks = rules.feedback_rule.key_legend
    picture = Picture(width, len(marks))
    for y, mark in enumerate(marks):
        _draw_key_peg(picture, 0, y, rules, mark.key, look)
        end = picture.write(4, y, f"{mark.key} {mark.label}", "strong")
        picture.button(Region(0, y, end, 1), Press(mark.key))
    return picture


def banner(cheer: str, look: Look, width: int, frame: float, *, cramped: bool) -> Picture:
    """The cheer between two lines of confetti, which lies differently in each frame."""
    width, rng = min(width, _WIDEST), Random(frame)
    lines, margin = [*wrapped(cheer, width)], int(not cramped)
    picture = Picture(width, len(lines) + 2 * margin)
    for y, line in enumerate(lines, margin):
        picture.write((width - cell_len(line)) // 2, y, line, "praise")
    if cramped:
        return picture
    for y in (0, picture.height - 1):
        for x in range(0, width - 1, _CELLS_PER_PIECE):
            x_of_piece, color = x + rng.randrange(2), rng.choice(CONFETTI_COLORS)
            if look.blocks:
                picture.write(x_of_piece, y, rng.choice("▀▄"), color, Shape.FIGURE)
            else:
                picture.write(x_of_piece, y, "*", "praise")
    return picture
