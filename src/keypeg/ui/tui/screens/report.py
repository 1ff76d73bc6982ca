"""A report, such as the statistics: sections of text, each with its chart."""

import math
from collections.abc import Sequence

from keypeg.play.reports import Chart, Report
from keypeg.ui.reports.charts import column_chart
from keypeg.ui.tui.art.picture import Picture
from keypeg.ui.tui.art.text import Passage, prose
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.screens.base import BaseScreen

_LONGEST_BAR = 40


class ReportScreen(BaseScreen):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report

    def begin(self) -> None:
        self._show(self._report)

    def is_ready_for(self, press: Press) -> bool:
        """The report can be scrolled or left while it is being improved."""
        return self.is_mounted

    def _show(self, report: Report) -> None:
        self._report = report
        if report.improve:
            self.start_job("Grading more of your games...", report.improve, self._show)
            self.is_slow = True  # so that the message holds still from one job to the next

    def heading(self) -> str:
        return self._report.title

    def picture(self, room: Room) -> Picture:
        picture = Picture()
        for title, lines, distribution, chart, _ in self._report.sections:
            heading = [Passage(" "), Passage(title, "strong")] if title else []
            said = [*heading, *map(Passage, lines)]
            picture = picture.above(prose(said, room.width, spaced=False))
            picture = picture.above(_bars(distribution, room.width))
            if chart:
                picture = picture.above(_columns(chart, room.width, blocks=self.look.unicode))
        return picture

    def actions(self) -> list[Action]:
        return [Action("enter", "done", self.shell.back, urged=True)]


def _columns(chart: Chart, width: int, *, blocks: bool) -> Picture:
    lines = column_chart(chart, width, blocks=blocks)
    picture = Picture(width, len(lines))
    for y, (scale, columns) in enumerate(lines):
        picture.write(picture.write(0, y, scale, "quiet"), y, columns, "bar")
    return picture


def _bars(distribution: Sequence[int], width: int) -> Picture:
    """How many codes were broken in each number of guesses."""
    picture, most = Picture(width, len(distribution)), max(distribution, default=0)
    longest = min(_LONGEST_BAR, width - len(f" 99 guesses  {most:,}"))
    for y, codes in enumerate(distribution):
        x = picture.write(0, y, f"{y + 1:>3} {'guesses' if y else 'guess':<8}", "quiet")
        x = picture.write(x, y, "▇" * math.ceil(longest * codes / most), "bar")
        picture.write(x + bool(codes), y, f"{codes:,}", "" if codes else "quiet")
    return picture
