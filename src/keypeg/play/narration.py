"""What is said to a player, as plain data. A front end decides how each kind of block looks."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from keypeg.formats.texts_file import Page

# A `quiet` paragraph is a reminder, which a front end that is short of room may leave out. A
# `headline` is a result that calls for no cheer.
Tone: TypeAlias = Literal["", "headline", "strong", "quiet", "praise", "warning", "refusal"]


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
