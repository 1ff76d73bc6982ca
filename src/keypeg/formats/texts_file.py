"""Reading a texts file: titled items of one or more pages, between 40-character markers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from keypeg.core.errors import MalformedError
from keypeg.core.text import printable, quote

_MARKER = r"(?<!=)={40}(?!=)|(?<!!)!{40}(?!!)|(?<!-)-{40}(?!-)"
_MARKER_ON_ITS_LINE = re.compile(rf"^[ \t]*({_MARKER})[ \t]*$", re.MULTILINE)
_MARKER_ANYWHERE = re.compile(f"({_MARKER})")
_FOOTER = re.compile(r" (Screen \d+ of \d+)$")
# A line of dashes is ordinary text, unless a title follows it. Then it is an end marker of the
# wrong length.
_BAD_END_MARKER = re.compile(
    r"^ *(-{30,50}) *\n(?:(?:[A-Z][a-z]+){2,}|Apology|Error) *$", re.MULTILINE
)


class Page(NamedTuple):
    text: str
    waits: bool  # whether the player must press Enter to go on


class _Segment(NamedTuple):
    """The text before a marker."""

    text: str
    line: int  # the line on which the text begins
    marker: str  # the marker's character, or empty at the end of the file

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")


def parse_texts(text: str) -> dict[str, tuple[Page, ...]]:
    """Return each item's pages by its title. An error message begins with its line number."""
    has_lines = any(found[1][0] == "=" for found in _MARKER_ON_ITS_LINE.finditer(text))
    segments = _segments(text, _MARKER_ON_ITS_LINE if has_lines else _MARKER_ANYWHERE)
    if not any(segment.marker == "=" for segment in segments):
        raise MalformedError("line 1: no marker of exactly 40 '=' opens the items.")
    items: dict[str, tuple[Page, ...]] = {}
    while item := _next_item(segments):
        title, pages = _read_item(item, has_lines=has_lines)
        if title in items:
            raise MalformedError(f"line {_title_line(item[0])}: {quote(title)} is there twice.")
        items[title] = pages
    return items


def _segments(text: str, marker: re.Pattern[str]) -> Iterator[_Segment]:
    parts, line = [*marker.split(text), ""], 1
    for before, run in zip(parts[::2], parts[1::2], strict=True):
        yield _Segment(before, line, run[:1])
        line += before.count("\n")


def _next_item(segments: Iterator[_Segment]) -> list[_Segment]:
    """An item's segments, or none at the closing marker."""
    item = [next(segments)]
    while item[-1].marker == "!":
        item.append(next(segments))
    first, last = item[0], item[-1]
    for segment in item:
        if bad_marker := _BAD_END_MARKER.search(segment.text):
            line = segment.line + segment.text.count("\n", 0, bad_marker.start())
            raise MalformedError(f"line {line}: this marker has {len(bad_marker[1])} '-', not 40.")
    if last.marker == "-":
        return item
    if len(item) > 1 or first.text.strip():
        raise MalformedError(
            f"line {_title_line(first)}: the item that begins here is not ended by a marker of "
            f"exactly 40 '-' before line {last.last_line}."
        )
    if not last.marker:
        raise MalformedError(f"line {last.line}: no marker of exactly 40 '=' closes the items.")
    return []


def _title_line(segment: _Segment) -> int:
    return segment.last_line - segment.text.lstrip().count("\n")


def _read_item(item: list[_Segment], *, has_lines: bool) -> tuple[str, tuple[Page, ...]]:
    opening = item[0].text.lstrip() if has_lines else " ".join(item[0].text.split())
    title, _, first_text = opening.partition("\n" if has_lines else " ")
    if not title:
        raise MalformedError(f"line {item[0].last_line}: an item needs a title before this marker.")
    texts = [first_text, *(segment.text for segment in item[1:])]
    pages = (
        Page(_as_written(text) if has_lines else _as_one_paragraph(text), segment.marker == "!")
        for text, segment in zip(texts, item, strict=True)
    )
    return title.strip(), tuple(page for page in pages if page.text or page.waits)


def _as_written(text: str) -> str:
    lines = (line.rstrip() for line in text.expandtabs().split("\n"))
    return printable("\n".join(lines).strip("\n"))


def _as_one_paragraph(text: str) -> str:
    return printable(_FOOTER.sub(r"\n\n\1", " ".join(text.split())))
