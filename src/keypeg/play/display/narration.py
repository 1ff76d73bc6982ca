"""What is said and reported to a player, as plain data. A front end decides how it looks."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from keypeg.engine.control import Control
from keypeg.formats.texts_file import Page

# A `quiet` paragraph is a reminder, which a front end that is short of room may leave out. A
# `headline` is a result that calls for no cheer.
Tone: TypeAlias = Literal["", "headline", "strong", "quiet", "praise", "warning", "refusal"]

NO_GAMES_YET = "No games yet. Play one, and it will be counted here."


class Paragraph(NamedTuple):
    text: str
    tone: Tone = ""


class Pages(NamedTuple):
    """An item of the texts file, whose pages may wait for Enter."""

    pages: Sequence[Page]
    tone: Tone = ""


class Table(NamedTuple):
    """A column of names, and then columns of figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]


class Copyable(NamedTuple):
    """Lines that a player may want to paste elsewhere, so they are best not wrapped."""

    lines: Sequence[str]


Block: TypeAlias = Paragraph | Pages | Table | Copyable


class Chart(NamedTuple):
    """Columns that rise from zero, in the order of time, with a label for each end."""

    values: Sequence[float]
    start: str
    end: str
    top: float = 1  # of the scale, unless a value is higher


class GameLink(NamedTuple):
    """A line that leads to the review of a past game, and to a row of it if one is named."""

    text: str
    number: int
    row: int | None = None


class Section(NamedTuple):
    title: str
    lines: Sequence[str | GameLink]
    distribution: Sequence[int] = ()  # the codes broken in 1, 2, ... guesses
    chart: Chart | None = None
    leads_to: str = ""  # the word of a menu entry, for a front end that has links
    figures: Sequence[tuple[str, str]] = ()  # each with its name; they come before the rest
    is_minor: bool = False  # whether a front end may fold it away under its title

    @property
    def figures_line(self) -> str:
        """As `Played 3, won 2.`"""
        said = ", ".join(map(" ".join, self.figures))
        return said and f"{said.capitalize()}."


class Report(NamedTuple):
    """If there is slow work left, `improve` does some of it and returns the report to show now."""

    title: str
    sections: Sequence[Section]
    improve: "Callable[[Control], Report] | None" = None

    @property
    def links(self) -> list[GameLink]:
        return [line for each in self.sections for line in each.lines if isinstance(line, GameLink)]
