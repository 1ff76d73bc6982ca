"""Charts as plain data for the templates.

Every measure is a percentage of the chart's width or height.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from keypeg.coach.wording import marked

if TYPE_CHECKING:
    from keypeg.coach.review import Review


_FEWEST_COLUMNS, _FEWEST_ROWS, _MOST_LABELS, _MOST_LEVELS = 8, 4, 12, 5
_FILLED = 0.8  # the part of its room that a column fills
_THINNEST = 1.5
_OVERHANG = 0.02  # in guesses, so that a par of 4.99 does not add a level


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    kind: str = ""
    title: str = ""


class Label(NamedTuple):
    at: float
    text: str


class Waterfall(NamedTuple):
    """`links` join each bar to the next, and `levels` and `rows` are the labels of the axes."""

    bars: list[Bar]
    links: list[Bar]
    levels: list[Label]
    rows: list[Label]
    par: Label


def columns(values: Sequence[float], top: float) -> list[Bar]:
    """Columns that rise from zero."""
    room, most = 100 / max(len(values), _FEWEST_COLUMNS), max(*values, top)
    heights = [max(100 * value / most, _THINNEST) for value in values]
    return [
        Bar(room * index, 100 - height, room * _FILLED, height, title=f"{value:g}")
        for index, (value, height) in enumerate(zip(values, heights, strict=True))
    ]


def shares_of_most(counts: Sequence[int]) -> list[float]:
    return [100 * count / max(counts) for count in counts]


def waterfall(review: "Review") -> Waterfall:
    """The expected length of a game, which starts at par and moves with each cost and each luck."""
    changes = [change for row in review.rows for change in (row.cost, -row.luck)]
    lengths = [*accumulate(changes, initial=review.par)]
    low = math.floor(min(lengths) + _OVERHANG)
    high = max(math.ceil(max(lengths) - _OVERHANG), low + 1)
    room = 100 / (2 * max(len(review.rows), _FEWEST_ROWS))

    def y(length: float) -> float:
        return 100 * (high - length) / (high - low)

    bars, links = [], []
    for index, (before, after) in enumerate(pairwise(lengths)):
        luck = "loss" if after > before else "gain"
        kind = "cost" if index % 2 == 0 else luck
        left, top = room * (index + (1 - _FILLED) / 2), y(max(before, after))
        height = abs(y(before) - y(after))
        title = marked(f"{after - before:+z.2f}", review.rows[index // 2].proved)
        bars.append(Bar(left, top, room * _FILLED, height, kind, title))
        is_last = index + 1 == len(changes)
        links.append(Bar(left, y(after), room if is_last else room * (1 + _FILLED), 0))
    levels = range(low, high + 1, math.ceil((high - low) / _MOST_LEVELS))
    numbers = range(1, len(review.rows) + 1, math.ceil(len(review.rows) / _MOST_LABELS))
    return Waterfall(
        bars,
        links,
        [Label(y(level), str(level)) for level in levels],
        [Label(room * (2 * number - 1), str(number)) for number in numbers],
        Label(y(review.par), f"par {review.written_par}"),
    )
