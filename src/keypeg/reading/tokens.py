"""A text as tokens, which are its numbers, words and signs, and as terms of the vocabulary."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from keypeg.core.text import MAX_LINE, WRAPPING, tidy
from keypeg.reading.words import COUNTS, INITIALS, KINDS, SQUARES, TALLIES, Kind

# Patterns are kept as text throughout the reader, so that none is compiled before a first prompt.
DATE = r"(?:19|20)\d\d[-/.]\d\d[-/.]\d\d\b|\d\d?[/.]\d\d?[/.](?:19|20)\d\d\b"
ARROW = r"[-=]{1,2}>"
LETTER = r"[^\W\d_]"
_TOKEN = (
    rf"(?P<date>{DATE})|(?P<number>[0-9]+)"
    rf"|(?P<word>[^\W0-9_]+(?:['’](?:t|s|re|ve|ll|m)\b|\(s\))?)|(?P<sign>{ARROW}|\S)"
)
# Markdown's emphasis, and a web address, whose parts may look like codes.
_MARKUP = r"\*\*(?=[\w\[(])|(?<=[\w:.\])])\*\*|`|https?://\S+"
# As Discord, Reddit and forums hide a word.
_SPOILER = r"(?i)\|\|(\w[^|]*| [^|]+ )\|\|(?!\w)|>!(.*?)!<|[\[<]/?spoiler[\]>]"
_CHAT_NAME = r":(?:large_)?([a-z]+)_(?:large_|medium_)?(square|circle|heart):"
_PUNCTUATION = frozenset([*WRAPPING, *",;:=./|&_·–—、>→", "->", "=>"])
_LONGEST_PHRASE = 4
# As in `one of the three digits`, where only the first number is a count.
_OF_THE_WHOLE = r"(?:out )?of (?:(?:the|these|your) )?(?:\d|three|four|five|six)\b"


class Token(NamedTuple):
    """`kind` is `date`, `number`, `word` or `sign`. `key` is how the vocabulary spells it."""

    kind: str
    key: str
    end: int


class ScoreTerms(NamedTuple):
    """The words of a text that bear on a score, and one letter of `kinds` for each."""

    kinds: str
    words: tuple[str, ...]

    def count_at(self, index: int) -> int:
        word = self.words[index]
        return COUNTS[word] if word in COUNTS else int(word)

    def of_kind(self, kinds: str) -> list[str]:
        return [word for kind, word in zip(self.kinds, self.words, strict=True) if kind in kinds]


def undecorated(line: str) -> str:
    """The line without anything that only changes how it looks."""
    line = re.sub(_SPOILER, r" \1\2 ", re.sub(_MARKUP, " ", tidy(line)))
    return re.sub("[│┃║]", "|", re.sub(_CHAT_NAME, _pictured, line)).strip()


def unless_long(line: str) -> str:
    """Nothing for a line that is too long to be a row, as a pasted list may be."""
    return line if len(line) < MAX_LINE else ""


def _pictured(name: re.Match[str]) -> str:
    """A square stays a picture, since 🟧 is a mark that the word `orange` is not."""
    return SQUARES[name[1]] if name[2] == "square" and name[1] in SQUARES else f" {name[1]} "


@lru_cache(maxsize=256)
def tokenize(text: str) -> tuple[Token, ...]:
    return tuple(
        Token(str(it.lastgroup), it[0].casefold().replace("’", "'").removesuffix("(s)"), it.end())
        for it in re.finditer(_TOKEN, text)
    )


@lru_cache(maxsize=256)
def terms_of(text: str) -> ScoreTerms:
    tokens = tokenize(text)
    # Beside words these end a sentence, but beside other signs they might be key pegs.
    stops = ("!", "?") if any(token.kind == "word" for token in tokens) else ()
    keys = [key for _, key, _ in tokens if key not in _PUNCTUATION and key not in stops]
    terms = [term for term in _letters(keys) or _phrases(keys) if term[0] != Kind.FILLER]
    # `Placed in the wrong position` speaks of one place, and not of two.
    for place in reversed([*re.finditer("P(?=[RW]P)", "".join(kind for kind, _ in terms))]):
        if terms[place.start()][1].endswith("ed"):
            del terms[place.start()]
    return ScoreTerms("".join(kind for kind, _ in terms), tuple(word for _, word in terms))


def kinds_of(text: str) -> str:
    return terms_of(text).kinds


def unknown_words(text: str) -> list[str]:
    return [word for word in terms_of(text).of_kind(Kind.UNKNOWN) if word.isalpha()]


def _letters(keys: list[str]) -> list[tuple[Kind, str]]:
    """Single letters are key pegs only where no other word is, because `a` is an article too."""
    spelled = {key for key in keys if key.isalpha() and key != "and"}
    has_counts = any(map(str.isdigit, keys))
    letters = spelled if has_counts else set("".join(spelled))
    for kinds in [INITIALS] if has_counts else TALLIES:
        if letters and letters <= kinds.keys():
            parted = (each for key in keys for each in (key if key in spelled else [key]))
            return [(kinds.get(key) or _kind(key), key) for key in parted]
    return []


def _phrases(keys: list[str]) -> Iterator[tuple[Kind, str]]:
    """At each word, the longest phrase that the vocabulary has."""
    at = 0
    while at < len(keys):
        phrases = (" ".join(keys[at : at + length]) for length in range(_LONGEST_PHRASE, 1, -1))
        phrase = next(filter(KINDS.__contains__, phrases), keys[at])
        yield (kind := _kind(phrase)), phrase
        at += phrase.count(" ") + 1
        if kind == Kind.COUNT and (whole := re.match(_OF_THE_WHOLE, " ".join(keys[at : at + 5]))):
            at += len(whole[0].split())


def _kind(key: str) -> Kind:
    is_count = len(key) <= 2 and key.isascii() and key.isdigit()
    return Kind.COUNT if is_count else KINDS.get(key, Kind.UNKNOWN)
