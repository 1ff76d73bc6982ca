"""Text that is laid out for a terminal, as the parts of a web page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from keypeg.play.texts import Page

_SCREEN_NUMBER = re.compile(r"Screen \d+ of \d+")
_COLUMN_GAP = re.compile(" {2,}")
_FIGURE = re.compile(r"(\b\d+(?:[.,]\d+)*\b)")
_CONTINUED_LINE = re.compile(r"\n {3,}")


class Passage(NamedTuple):
    """A table has `cells` in place of `text`."""

    kind: Literal["heading", "text", "table"]
    text: str = ""
    cells: Sequence[Sequence[str]] = ()


def prose(pages: Iterable[Page]) -> Iterator[Passage]:
    """An indented paragraph is a table, in which two or more spaces part the columns."""
    for page in pages:
        paragraphs = [each for each in page.text.split("\n\n") if each.strip()]
        for paragraph in paragraphs:
            is_first_of_many = paragraph is paragraphs[0] and len(paragraphs) > 1
            if _SCREEN_NUMBER.fullmatch(paragraph.strip()):
                continue
            if paragraph.startswith(" "):
                lines = _CONTINUED_LINE.sub(" ", paragraph).splitlines()
                yield Passage("table", cells=[_COLUMN_GAP.split(line.strip()) for line in lines])
            elif is_first_of_many and paragraph[-1].isalnum():
                yield Passage("heading", paragraph)
            else:
                yield Passage("text", paragraph)


def around_figures(sentence: str) -> list[str]:
    """The parts of a sentence, of which every second one is a number."""
    return _FIGURE.split(sentence)
