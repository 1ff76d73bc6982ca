"""The pages of a texts file, which are laid out for a terminal, as headings and paragraphs."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from keypeg.play.texts import Page

_SCREEN_NUMBER = re.compile(r"Screen \d+ of \d+")


def prose(pages: Iterable[Page]) -> Iterator[tuple[Literal["heading", "text", "laid-out"], str]]:
    """An indented paragraph is laid out by hand, so its spaces and line breaks are kept."""
    for page in pages:
        paragraphs = [each for each in page.text.split("\n\n") if each.strip()]
        for paragraph in paragraphs:
            is_first_of_many = paragraph is paragraphs[0] and len(paragraphs) > 1
            if _SCREEN_NUMBER.fullmatch(paragraph.strip()):
                continue
            if paragraph.startswith(" "):
                yield "laid-out", paragraph
            elif is_first_of_many and paragraph[-1].isalnum():
                yield "heading", paragraph
            else:
                yield "text", paragraph
