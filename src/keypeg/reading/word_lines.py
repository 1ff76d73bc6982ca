"""Which word of a line is its guess, on a board of words, where prose is full of codes too.

A word is the likelier for a label such as `Guess:`, then for being in capitals, and then for not
opening a sentence. The words that talk of a game, as `today` does, count only where they stand out.
Whether the list has a word makes no difference, since another game's list may have more.
"""

import re
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from keypeg.core.rules import Rules
from keypeg.reading import words
from keypeg.reading.codes import Span, find_codes
from keypeg.reading.marks import PICTURE, find_marks, looks_like_marks
from keypeg.reading.tokens import LETTER, kinds_of
from keypeg.reading.words import COUNTER, any_of

_LABELLED = (
    rf"(?i){any_of(words.GUESS_LABELS | words.PLAYED)}(?:[ #]*\d+(?: ?(?:/|of) ?\d+)?)?"
    r"(?: (?:word|is|was))*(?P<sign>[^\w,;!?]+|\? )$"
)
_SECRET = rf"(?i){any_of(words.SECRET_LABELS | {'answer', 'the word'})}(?:\W+(?:word|is|was))*\W+$"
_WORDS_LEFT = rf"\([\d,]+ (?:words )?{COUNTER}\)"
_NO_NEWS = any_of(words.LABELS - words.SCORE_LABELS | words.CODE_LABELS | words.PLAYED | {"words"})


class Rank(IntEnum):
    """How likely a word is to be the guess."""

    PROSE = 0
    CAPITALIZED = 1  # or a word of prose that stands out
    PLAIN = 2
    STRESSED = 3
    LABELLED = 4


class Word(NamedTuple):
    rank: Rank
    start: int
    end: int
    text: str


class MarkedLine(NamedTuple):
    """A line's marks, and the words that may be their guess, of which there should be one."""

    guesses: list[str]
    marks: str


def words_in(rules: Rules, text: str, slack: int = 0) -> list[Word]:
    """The codes, and whatever else has their length, or is within `slack` letters of it."""
    pegs, spans = rules.pegs, [*find_codes(rules, text)]
    whole = rf"{LETTER}{{{max(1, pegs - slack)},{pegs + slack}}}"
    if not rules.symbols.isalpha():  # an equation may have spaces anywhere
        whole = "(?:{0} ?){{{1}}}{0}".format(f"[{re.escape(rules.symbols)}]", pegs - 1)
    spaced = rf"{LETTER}(?P<gap>['\"]?[ ,|\t-]+['\"]?)(?:{LETTER}(?P=gap)){{{max(0, pegs - 2)}}}"
    shape = rf"(?<![^\W_])(?<!\w['’])(?:{whole}|{spaced}{LETTER})(?![^\W_]|['’][a-z])"
    for found in re.finditer(shape, text):
        if all(end <= found.start() or found.end() <= start for start, end in spans):
            spans.append(Span(*found.span()))
    return [Word(_rank(text, *span), *span, text[slice(*span)]) for span in sorted(spans)]


def _rank(line: str, start: int, end: int) -> Rank:
    before, word, after = line[:start], line[start:end], line[end:]
    label = re.search(_LABELLED, before)
    if label and "?" in label["sign"] and after:  # a question labels only a word that answers it
        label = None
    if re.search(_SECRET, before):
        return Rank.PROSE
    if word.casefold() in words.TALK:
        if word.casefold() in words.LABELS and re.match(r"[ #]*\d", after):
            return Rank.PROSE
        is_alone = not re.search(LETTER, before + after)
        is_heading = not word.islower() and after.startswith((":", "?"))
        is_stressed = word.isupper() and word.casefold() not in words.LABELS
        stands_out = is_alone or is_stressed or (label and not re.match(rf"\W*{LETTER}", after))
        return Rank.CAPITALIZED if stands_out and not is_heading else Rank.PROSE
    if label and label["sign"].strip():
        return Rank.LABELLED
    is_argument = before.endswith(('("', "('"))
    if label or is_argument or word.isupper() or not word.isalpha():
        return Rank.STRESSED
    return Rank.CAPITALIZED if word.istitle() else Rank.PLAIN


def likeliest(found: list[Word]) -> list[Word]:
    """Those of the highest rank, each once, unless all are prose."""
    top = max((word.rank for word in found), default=Rank.PROSE)
    best = {re.sub(r"\W", "", it.text).casefold(): it for it in found[::-1] if it.rank == top}
    return sorted(best.values()) if top else []


def opens_line(word: Word, line: str) -> bool:
    """Whether only labels, numbers and signs stand before it."""
    return not re.search(LETTER, re.sub(f"(?i){_NO_NEWS}", "", line[: word.start]))


def only_words(rules: Rules, line: str) -> list[Word]:
    """The words of a line that has nothing else, but for labels, numbers and signs."""
    line = re.sub(_WORDS_LEFT, lambda count: " " * len(count[0]), line)
    found = words_in(rules, line)
    found = [it for it in found if it.rank or not re.match(r"[^:]*:|[ #]*\d", line[it.end :])]
    if any(word.rank >= Rank.STRESSED for word in found):
        found = [word for word in found if word.rank or word.text.casefold() not in words.LABELS]
    if not found or not opens_line(found[0], line):
        return []
    ends = [*(word.start for word in found[1:]), len(line)]
    gaps = "".join(line[word.end : end] for word, end in zip(found, ends, strict=True))
    is_sentence = found[0].text.istitle() and (
        re.search(r"[!?.\d]", gaps) or not all(word.text.istitle() for word in found)
    )
    is_title = found[0].text.istitle() and found[0].text.casefold() in words.TITLES
    is_talk = not likeliest(found) or (is_title and len(found) == 1)
    has_more = re.search(LETTER, re.sub(r"\b(?:and|then)\b", "", gaps))
    is_rated = re.search(r"\d(?:\.\d|%)", gaps) and found[0].rank < Rank.LABELLED  # by a solver
    return [] if is_sentence or is_talk or has_more or is_rated else found


def marked_line(rules: Rules, line: str) -> MarkedLine | None:
    """None unless the line has one score in marks. What stands beyond the guess is a remark."""
    runs = find_marks(rules, line)
    # A program may print a score in letters, and again in squares.
    is_echo = [bool(re.match(PICTURE, line[run.start])) for run in runs] == [False, True]
    if len(runs) != 1 and (not is_echo or re.search(r"\w", line[runs[0].end : runs[1].start])):
        return None
    before, marks, after = line[: runs[0].start], line[slice(*runs[-1])], line[runs[-1].end :]
    if any(looks_like_marks(rules, it) for it in re.findall(rf"{LETTER}[ =:]+([^\s\d]+)", after)):
        return None
    leading = likeliest(words_in(rules, before))
    if not any(_leads(word, before) for word in leading):
        leading = []
    trailing = [word for word in words_in(rules, after)[:1] if _trails(word, after)]
    guesses = leading if leading and leading[0].rank >= Rank.PLAIN else leading + trailing
    return MarkedLine([word.text for word in guesses or _mistyped(rules, before)], marks)


def marked_parts(rules: Rules, line: str) -> list[str]:
    """The line in parts that each have a guess and its marks, if it has several such."""
    runs = find_marks(rules, line)
    for cuts in ([run.end for run in runs[:-1]], [run.start for run in runs[1:]]):
        parts = [line[start:end] for start, end in pairwise([0, *cuts, len(line)])]
        marked = (marked_line(rules, part) for part in parts)
        if cuts and all(each and len(each.guesses) == 1 for each in marked):
            return parts
    return []


def _leads(word: Word, before: str) -> bool:
    """A word that does not stand out needs a plain way to its marks, unlike `tough one today`."""
    between = re.sub(rf"(?i)\(.*\)|[\d.]+|{COUNTER}|\W", " ", before[word.end :])
    return word.rank >= Rank.STRESSED or bool(re.fullmatch("[VD]*", kinds_of(between)))


def _trails(word: Word, after: str) -> bool:
    is_sentence = word.rank < Rank.STRESSED and re.match(rf" {LETTER}", after[word.end :])
    is_counted = word.rank < Rank.PLAIN and re.search(r"\d $", after[: word.start])
    return bool(word.rank) and opens_line(word, after) and not (is_sentence or is_counted)


def _mistyped(rules: Rules, before: str) -> list[Word]:
    """A word that is a letter short or long, and is no label."""
    found = likeliest(words_in(rules, before, slack=1))
    last = [it for it in found if not re.search(r"[\w:]", before[it.end :])]
    return [it for it in last if opens_line(it, before) and it.text.casefold() not in words.TALK]
