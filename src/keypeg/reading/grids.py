"""Joining words to marks that stand apart from them, as those of a shared grid do.

A block of marks takes the block of words above it, or else the one below. They must be as many, or
no word could be trusted to have its own marks.
"""

import re
from itertools import groupby
from typing import NamedTuple

from keypeg.core.errors import Line
from keypeg.core.rules import Rules
from keypeg.core.text import counted
from keypeg.reading.marks import PICTURE, find_marks, plain_line
from keypeg.reading.shares import score_without_guess
from keypeg.reading.tokens import unless_long
from keypeg.reading.word_lines import Rank, likeliest, marked_line, only_words, opens_line, words_in

# What a line holds: only marks, only words, a word in a sentence, or a whole row.
_MARKS, _WORDS, _MENTION, _ROW = "marks", "words", "mention", "row"


class _Line(NamedTuple):
    """`texts` has the line's marks, or its words. A blank line starts a new `paragraph`."""

    at: int
    paragraph: int
    kind: str
    texts: list[str]


def with_grids_joined(rules: Rules, lines: list[str]) -> list[str]:
    """The lines, with each word moved to the line of its marks."""
    plain = [line and plain_line(rules, unless_long(line)) for line in lines]
    if not any(find_marks(rules, line) for line in plain if line):
        return lines
    joined, found = [*lines], _with_mentions_settled(_sorted_out(rules, plain))
    blocks = [[], *([*block] for _, block in groupby(found, lambda line: line.kind)), []]
    is_bare = _is_bare(rules, plain, found)
    for before, block, after in zip(blocks, blocks[1:], blocks[2:], strict=False):
        if block[0].kind != _MARKS or not any(line.texts[0].strip("-") for line in block):
            continue  # dashes alone may be a ruled line
        above = [line for line in before if line.kind == _WORDS and joined[line.at]]
        below = [line for line in after if line.kind == _WORDS]
        if len(block) == 1 and above and len(above[-1].texts) == 1:
            taken = above[-1:]
        elif len(block) > 1 or is_bare:
            taken = _words_for(block, above, below)
        else:
            continue
        for line in taken:
            joined[line.at] = ""
        for word, marks in zip((it for line in taken for it in line.texts), block, strict=True):
            joined[marks.at] = f"{word} {marks.texts[0]}"
    return joined


def _sorted_out(rules: Rules, lines: list[str]) -> list[_Line]:
    found, paragraph = [], 0
    for at, line in enumerate(lines):
        paragraph += not line
        if line and not line.startswith(("# ", "//")) and (told := _told_by(rules, line)):
            found.append(_Line(at, paragraph, *told))
    if any(line.kind == _MARKS and re.match(PICTURE, line.texts[0]) for line in found):
        return [line for line in found if lines[line.at].strip("-")]  # dashes are a ruled line
    return found


def _told_by(rules: Rules, line: str) -> tuple[str, list[str]] | None:
    if line.startswith("{"):  # a record, which has its own guess
        return _ROW, []
    if find_marks(rules, line):
        marked = marked_line(rules, line)
        return (_MARKS, [marked.marks]) if marked and not marked.guesses else (_ROW, [])
    if only := only_words(rules, line):
        return _WORDS, [word.text for word in only]
    best = likeliest(words_in(rules, line))
    if not best or best[0].rank < Rank.PLAIN:
        return None
    is_first = opens_line(best[0], line) and not re.match(r" [^\W\d]", line[best[0].end :])
    if is_first and best[0].rank >= Rank.STRESSED:  # with a remark after it
        return _WORDS, [best[0].text]
    is_named = is_first or best[0].rank >= Rank.STRESSED
    return (_MENTION, [word.text for word in best]) if is_named else None


def _with_mentions_settled(found: list[_Line]) -> list[_Line]:
    """A word in a sentence is a guess only above a lone score."""
    settled: list[_Line] = []
    for at, line in enumerate(found):
        kinds = [each.kind for each in found[at + 1 : at + 3]]
        is_scored = kinds[:1] == [_MARKS] and kinds[1:] != [_MARKS]
        if line.kind != _MENTION:
            settled.append(line)
        elif is_scored and len(line.texts) == 1 and not _repeats(line, settled[-1:]):
            settled.append(line._replace(kind=_WORDS))
    return settled


def _repeats(mention: _Line, before: list[_Line]) -> bool:
    waiting = [word.casefold() for line in before if line.kind == _WORDS for word in line.texts]
    return waiting == [mention.texts[0].casefold()]


def _is_bare(rules: Rules, lines: list[str], found: list[_Line]) -> bool:
    """Whether marks may stand above their word. In a log, the word below them is the next guess."""
    marks, listed = ([line for line in found if line.kind == kind] for kind in (_MARKS, _WORDS))
    if any(re.search(r"[^\W\d]", lines[line.at]) for line in marks):
        return False
    ranks = [word.rank for line in lines if line for word in words_in(rules, line)]
    named = sum(rank >= Rank.PLAIN for rank in ranks)
    return Rank.LABELLED not in ranks and named <= _count(listed) and _count(listed) <= len(marks)


def _words_for(grid: list[_Line], above: list[_Line], below: list[_Line]) -> list[_Line]:
    """All the words on one side of the grid, or else their nearest paragraph."""
    nearest = [
        [line for line in side if line.paragraph == side[end].paragraph]
        for side, end in ((above, -1), (below, 0))
    ]
    for side in (above, below, *(nearest if len(grid) > 1 else ())):
        if _count(side) == len(grid):
            return side
    place, count = Line(grid[0].at + 1), _count(below) or _count(above)
    if not count:
        raise score_without_guess(place, is_shared=bool(re.match(PICTURE, grid[0].texts[0])))
    sizes = f"{counted(len(grid), 'row')}, which has {counted(count, 'word')}"
    raise place.refused(f"starts a grid of {sizes}. Give one word for each row.")


def _count(lines: list[_Line]) -> int:
    return sum(len(line.texts) for line in lines)
