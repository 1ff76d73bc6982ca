"""The screen of a terminal in Fallout, which is read whole or not at all.

Its words stand among junk, in columns of cells that each have an address. They run on from one cell
to the next, so any other reader would find only some of them.
"""

import re
import string
from collections.abc import Sequence
from typing import NamedTuple

from keypeg.core.errors import Line, MalformedError
from keypeg.core.text import quote

_CELL = r"(?<!\S)0[xX][0-9A-Fa-f]{4}[ \t]+(\S{8,})[ \t]*"
_CELL_WIDTH = 12
_FEWEST_JUNK_SIGNS = 5
_FEWEST_JUNK_LINES = 4
_JUNK = frozenset(string.punctuation)


class Screen(NamedTuple):
    """`rest` has each line's text beside or below the columns."""

    words: list[str]
    rest: list[str]


def check_not_a_screen(lines: Sequence[str]) -> None:
    """Refuses a screen, even one that has lost its addresses."""
    addressed = [at for at, line in enumerate(lines) if "0" in line and re.search(_CELL, line)]
    wide = ((at, line) for at, line in enumerate(lines) if len(line) >= _CELL_WIDTH)
    junk = [at for at, line in wide if any(map(_is_junk, line.split()[:2]))]
    if addressed or len(junk) >= _FEWEST_JUNK_LINES:
        raise Line((addressed or junk)[0] + 1).refused(
            "is from the screen of a terminal, where words run on from line to line. "
            "Give just its words and their counts.",
            at_a_terminal="The assistant in the menu reads a whole screen with its addresses.",
        )


def _is_junk(cell: str) -> bool:
    return len(cell) == _CELL_WIDTH and len(_JUNK.intersection(cell)) >= _FEWEST_JUNK_SIGNS


def read_screen(lines: list[str]) -> Screen:
    """A text with no screen has no words, and all of it is the rest."""
    cells = [re.findall(_CELL, line) for line in lines]
    if not any(cells):
        check_not_a_screen(lines)
        return Screen([], lines)
    columns = range(max(map(len, cells)))
    stream = "".join(row[column] for column in columns for row in cells if column < len(row))
    found = re.findall(r"[^\W\d_]+", stream)
    if len({*map(len, found)}) != 1:
        pieces = f", such as {quote(min(found, key=len))}" if found else ""
        raise MalformedError(
            f"That screen of a terminal is not whole: it has only parts of words{pieces}. "
            "Paste all of it, line by line, or give just its words and their counts."
        )
    top = next(at for at, row in enumerate(cells) if row)
    return Screen(found, [""] * top + [re.sub(_CELL, "", line) for line in lines[top:]])
