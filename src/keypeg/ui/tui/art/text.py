"""Prose and the key bar. Text is only ever placed cell by cell, so no markup can act."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from textual.geometry import Region

from keypeg.play.narration import Block, Copyable, Pages, Paragraph, Table
from keypeg.play.series.share import without_emoji
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.keys import Action, Press, key_name

_MEASURER = Console(width=80, height=24, color_system=None)
_KEY_GAP = 2


class Passage(NamedTuple):
    """A paragraph, the name of its style in app.tcss, and the press that a click on it sends."""

    text: str
    paint: str = ""
    press: Press | None = None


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
        lines += (passage._replace(text=line) for line in wrapped(passage.text, width))
    picture = Picture(width, len(lines))
    for y, line in enumerate(lines):
        picture.write(0, y, line.text, line.paint)
        if line.press:
            picture.button(Region(0, y, width, 1), line.press)
    return picture


def wrapped(text: str, width: int) -> Iterator[str]:
    """An indented line keeps its indent when it is broken."""
    for line in text.split("\n"):
        indent = min(len(line) - len(line.lstrip()), width // 2)
        for piece in Text(line.lstrip()).wrap(_MEASURER, max(2, width - indent), overflow="fold"):
            yield " " * indent + piece.plain.rstrip()


def _columns(rows: Sequence[Sequence[object]]) -> str:
    """A table of a column of names and columns of figures."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    formats = [f"<{widths[0]}", *(f">{width + 3}" for width in widths[1:])]
    return "\n".join("".join(map(format, row, formats)) for row in rows)


def key_bar(actions: Sequence[Action], width: int, most_lines: int) -> Picture:
    """List the keys. If room is short, the later ones are dropped, but Esc always stays."""
    shown = [action for action in actions if action.label]
    while (places := _flow(shown, width))[-1][1] >= most_lines and len(shown) > 2:
        del shown[-2]
    picture = Picture(width, places[-1][1] + 1)
    for action, (x, y) in zip(shown, places, strict=True):
        key_paint, label_paint = ("urged", "urged") if action.urged else ("key", "quiet")
        end = picture.write(x, y, key_name(action), key_paint)
        end = picture.write(end, y, f" {action.label}", label_paint)
        if action.run:
            picture.button(Region(x, y, end - x, 1), Press(action.key))
    return picture


def _flow(actions: Sequence[Action], width: int) -> list[tuple[int, int]]:
    places, x, y = [], 0, 0
    for action in actions:
        length = cell_len(f"{key_name(action)} {action.label}")
        if x and x + length > width:
            x, y = 0, y + 1
        places.append((x, y))
        x += length + _KEY_GAP
    return places
