"""A report, as plain data: sections of text, each of which may have a chart."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from keypeg.engine.control import Control

NO_GAMES_YET = "No games yet. Play one, and it will be counted here."


class Chart(NamedTuple):
    """Columns that rise from zero, in the order of time, with a label for each end."""

    values: Sequence[float]
    start: str
    end: str


class Section(NamedTuple):
    title: str
    lines: Sequence[str]
    distribution: Sequence[int] = ()  # the codes broken in 1, 2, ... guesses
    chart: Chart | None = None
    leads_to: str = ""  # the word of a menu entry, for a front end that has links


class Report(NamedTuple):
    """If there is slow work left, `improve` does some of it and returns the report to show now."""

    title: str
    sections: Sequence[Section]
    improve: "Callable[[Control], Report] | None" = None
