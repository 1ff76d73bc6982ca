"""A report, with its charts and with a key for each game that it names."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from keypeg.play.display.narration import Chart, GameLink, Report
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.items import Entry
from keypeg.ui.reports.tables import column_chart
from keypeg.ui.tui.frame import Room
from keypeg.ui.tui.keys import Action, Press
from keypeg.ui.tui.picture import Passage, Picture, prose
from keypeg.ui.tui.screen import BaseScreen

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
            self.start_job("Grading more of your games", report.improve, self._show)
            self.is_slow = True  # so that the message holds still from one job to the next

    def heading(self) -> str:
        return self._report.title

    def picture(self, room: Room) -> Picture:
        picture = Picture()
        numbers = count(1)

        def passage(line: str | GameLink) -> Passage:
            if isinstance(line, str):
                return Passage(line)
            key = str(next(numbers))
            return Passage(f"  [{key}] {line.text}", "gain", Press(key))

        for section in self._report.sections:
            heading = [Passage(" "), Passage(section.title, "strong")] if section.title else []
            said = [*heading, Passage(section.figures_line), *map(passage, section.lines)]
            picture = picture.above(prose(said, room.width, spaced=False))
            picture = picture.above(_bars(section.distribution, room.width))
            if chart := section.chart:
                picture = picture.above(_columns(chart, room.width, blocks=self.look.unicode))
        return picture

    def actions(self) -> Iterator[Action]:
        yield Action("enter", "done", self.shell.back, urged=True)
        if links := self._report.links:
            yield Action("", "review", shown=f"1-{len(links)}" if len(links) > 1 else "1")
        for number, link in enumerate(links, 1):
            yield Action(str(number), "", partial(self._review, link))
        for entry in (ENTRIES[each.leads_to] for each in self._report.sections if each.leads_to):
            yield Action(entry.word[0], entry.label.lower(), partial(self._enter, entry))

    def _review(self, link: GameLink) -> None:
        from keypeg.play.sessions.review import StoredReviewSession

        self.shell.visit(StoredReviewSession(self.player.history.strict, link.number, link.row))

    def _enter(self, entry: Entry) -> None:
        self.shell.visit(entry.open(self.player))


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
