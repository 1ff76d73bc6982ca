"""Tables and charts in plain text, in the signs that standard output can show."""

import math
import os
import sys
import unicodedata
from collections.abc import Sequence

from keypeg.play.display.narration import Chart
from keypeg.play.sharing import without_emoji

_LONGEST_BAR = 40
_CHART_HEIGHT, _WIDEST_COLUMN = 6, 3
_EIGHTHS, _PLAIN_EIGHTHS = " ▁▂▃▄▅▆▇█", " ___===##"


def drawable(fancy: str, plain: str) -> str:
    """`fancy` if standard output can encode it, else `plain`."""
    try:
        fancy.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return plain
    return fancy


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    """Aligned columns: numbers to the right, words to the left."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    columns = map(_aligned, zip(*cells, strict=True))
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def _aligned(column: Sequence[str]) -> list[str]:
    width = max(map(columns_taken, column))
    pad = str.rjust if all(map(_is_number, column[1:])) else str.ljust
    return [pad(cell, width + len(cell) - columns_taken(cell)) for cell in column]


def columns_taken(text: str) -> int:
    """In a terminal, an emoji or a Chinese character takes two columns, and an accent none."""
    seen = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in seen)


def _is_number(cell: str) -> bool:
    return not cell.strip("0123456789.,+-~% ")


def bar_chart(distribution: Sequence[int]) -> list[str]:
    """A bar for each number of guesses, from 1. Any count above zero shows."""
    most = max(distribution, default=0) or 1
    block = drawable("█", "#")
    return [
        f"{guesses:>{len(str(len(distribution)))}}  {count:>{len(str(most))}}  "
        f"{block * math.ceil(_LONGEST_BAR * count / most)}".rstrip()
        for guesses, count in enumerate(distribution, 1)
    ]


def can_draw_eighths() -> bool:
    """The fonts of the Linux console lack these signs, whatever its encoding is."""
    return bool(drawable(_EIGHTHS, "")) and os.environ.get("TERM") != "linux"


def column_chart(chart: Chart, width: int, *, blocks: bool) -> list[tuple[str, str]]:
    """Each line in two parts, so that they can be painted apart: the scale, and the columns."""
    signs, top = _EIGHTHS if blocks else _PLAIN_EIGHTHS, math.ceil(max(chart.top, *chart.values))
    margin = len(f"{top} |")
    room = max(1, min(_WIDEST_COLUMN, (width - margin) // len(chart.values)))
    # Even a value of zero gets an eighth of a line, so that it is not mistaken for a gap.
    heights = [max(1, round(8 * _CHART_HEIGHT * value / top)) for value in chart.values]
    scale = {_CHART_HEIGHT - 1: str(top), 0: "0"}
    lines = []
    for line in reversed(range(_CHART_HEIGHT)):
        tips = (signs[max(0, min(8, height - 8 * line))] for height in heights)
        columns = "".join((tip * max(1, room - 1)).ljust(room) for tip in tips)
        lines.append((f"{scale.get(line, '')} |".rjust(margin), columns.rstrip()))
    gap = room * len(heights) - (room > 1) - len(chart.start + chart.end)
    ends = chart.start + (" " * gap if gap >= len(" to ") else " to ") + chart.end
    return [*lines, (" " * margin + (ends if chart.start != chart.end else chart.start), "")]


def line_to_copy(line: str) -> str:
    """A line of a result to share, with its emoji if standard output can show them."""
    if os.environ.get("TERM") == "linux":  # its fonts have no emoji
        return without_emoji(line)
    return drawable(line, without_emoji(line))
