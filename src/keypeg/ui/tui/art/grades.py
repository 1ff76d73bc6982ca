"""A review: the rows as they were played, with what each cost."""

import math

from keypeg.coach.reviews.graded_row import GradedRow
from keypeg.coach.reviews.review import Review
from keypeg.ui.tui.art.board import Painter
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.scene import Line, Scene
from keypeg.ui.tui.look import Look

_BAR = 5  # cells for a whole guess
_LABEL_WIDTH = len(" mistake")
# The columns and the bar's length, for ever narrower windows.
_LAYOUTS = (
    (["Left", "Best", "Luck", "Cost"], _BAR),
    (["Best", "Luck", "Cost"], _BAR),
    (["Luck", "Cost"], _BAR),
    (["Cost"], 0),
)
_GRADE_PAINTS = {"best": "gain", "good": "gain", "loose": "warning"}


def paint_review(review: Review, chosen: int, look: Look, width: int, height: int) -> Picture:
    lines = [
        Line.of(review.rules, row.played, current=number == chosen)
        for number, row in enumerate(review.rows, 1)
    ]
    scene = Scene(review.rules, lines, secret=None, selectable=True)
    for columns, bar in _LAYOUTS:
        table = [columns, *([_figures(row)[name] for name in columns] for row in review.rows)]
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
        beside = sum(widths) + _LABEL_WIDTH + (1 + bar if bar else 0)
        painter = Painter.fitting(scene, look, width - beside, height)
        if painter.width + beside <= width:
            break
    picture = painter.paint(Picture(painter.width + beside, painter.height))
    header, *figures = ("".join(map(str.rjust, cells, widths)) for cells in table)
    picture.write(painter.width, 0, header, "quiet")
    for index, row in enumerate(review.rows):
        y, paint = painter.line_ys[index], _GRADE_PAINTS.get(row.label, "loss")
        x = picture.write(painter.width, y, figures[index], "strong" if index + 1 == chosen else "")
        picture.write(x + 1, y, f"{row.label:{_LABEL_WIDTH}}{_bar(row, bar)}".rstrip(), paint)
    return picture


def _bar(row: GradedRow, cells: int) -> str:
    eighths = 0 if row.label == "best" else math.ceil(min(1, row.cost) * cells * 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def _figures(row: GradedRow) -> dict[str, str]:
    luck, cost = row.written_luck_and_cost
    return {"Left": row.written_counts[1], "Best": row.written_best, "Luck": luck, "Cost": cost}
