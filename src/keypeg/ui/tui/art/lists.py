"""Menus and forms, drawn as a board: the title on the shield, and an item in each row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual.geometry import Region

from keypeg.play.colors import color_names
from keypeg.ui.tui.art.pegs import ROUND, SUNK, Scale, draw_peg, small
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.keys import Press
from keypeg.ui.tui.look import Look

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
