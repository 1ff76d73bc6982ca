"""Files that list codes. The codes are the words of the board's length that the file holds.

JSON, a program or a table gives only its fields of codes. Numbers beside words, labels that repeat,
prose and a dictionary's names are left out, and a notice says so.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from keypeg.core.errors import IllegalError
from keypeg.core.text import counted, in_plain_form, listed, printable, quote
from keypeg.files import read_text
from keypeg.reading.fields import MANY, WORD, fields_of, fields_of_codes
from keypeg.reading.words import CALENDAR

_MAX_MEGABYTES = 16  # room for the most codes of the most symbols, in any encoding
_GAP = re.compile(r'[\s,;|、"“”«»\[\]{}]+|</?\w+>|(?<=[^\W\d])[:=](?=\d)|(?<=\d)[:=.](?=[^\W\d])')
_SIGNS = "'‘’`()*_>•.:!?"


class CodeFile(NamedTuple):
    codes: list[str]
    notices: list[str]


class Wanted(NamedTuple):
    pegs: int | None = None
    played: Sequence[int] = ()  # the lengths that the rows suggest, likeliest first
    usual: int | None = None  # the length to take from a dictionary, in which none prevails
    are_extra: bool = False  # whether the list is to give extra guesses


def read_code_file(path: str | Path, wanted: Wanted) -> CodeFile:
    name = "standard input" if path == "-" else printable(str(path))
    return parse_code_file(read_text(path, "list of codes", _MAX_MEGABYTES), wanted, name)


def parse_code_file(text: str, wanted: Wanted, name: str = "the list") -> CodeFile:
    fields, titles = fields_of(in_plain_form(text))
    taken = fields_of_codes(fields, wanted.are_extra)
    lines = [line for field in taken for line in map(_words_of, fields[field]) if line]
    if not (words := _among_words(lines) or _among_numbers(lines)):
        raise IllegalError(f"Cannot use {name}. It has no codes.")
    codes = _of_the_length(words, wanted, name)

    said = [f"reads only {_first_few(taken)}"] if len(taken) < len(fields) else []
    kept, pegs = {*codes}, len(codes[0])
    if left := [word for word in dict.fromkeys(chain(titles, *lines)) if word not in kept]:
        left.sort(key=lambda word: len(word) != pegs or not word[0].isalpha())  # surprises first
        code, peg = ("word", "letter") if codes[0].isalpha() else ("code", "symbol")
        keeps = f"keeps {counted(len(kept), code)} of {counted(pegs, peg)}"
        said.append(f"{keeps}, and leaves out {len(left):,}: {_first_few(left)}")
    return CodeFile(codes, [f"In {name}, keypeg {each}." for each in said])


def _first_few(words: list[str]) -> str:
    return listed([*map(quote, words[:3]), *["more"] * (len(words) > 3)])


def _words_of(text: str) -> list[str]:
    """A word loses the signs at its ends, and an equation keeps them."""
    if text.isalnum():
        return [text]
    parts = (part for part in _GAP.split(text) if part.strip(_SIGNS + "-–—="))
    return [part if re.search(r"\d\)*[-+*/=]", part) else part.strip(_SIGNS) for part in parts]


def _among_words(lines: list[list[str]]) -> list[str]:
    """The words without numbers, dates, labels that repeat and prose, unless numbers prevail."""
    numbers = {word for word in chain(*lines) if not (word.isalpha() or WORD.fullmatch(word))}
    if sum(word not in numbers for word in chain(*lines)) <= bool(numbers) + len(numbers) / 5:
        return []
    if max(map(len, lines)) == 1:
        are_mixed = sum(map(str.isupper, numbers)) > len(lines) / 10  # as `A1B2` and `FACE` are
        return [word for [word] in lines if are_mixed or not (word in numbers or word in CALENDAR)]
    # A header has no number where most lines have one, and a footer has one where most have none.
    are_plain = mode(map(numbers.isdisjoint, lines))
    lines = [line for line in lines if len(line) == 1 or numbers.isdisjoint(line) == are_plain]
    repeats = Counter(word for line in lines if len(line) > 1 for word in {*line})
    fewest = min(5, max(len(lines), 3 if are_plain else 2))
    labels = {word for word, count in repeats.items() if count >= fewest}
    labels |= numbers | CALENDAR
    lines = [[word for word in line if word not in labels] for line in lines]
    # Among lines whose words are mostly of one length, any other line is prose.
    even = [line for line in lines if len(line) < 2 or _commonest_length(line)[1] >= 0.75]
    is_list = 2 * len(even) > len(lines) or 2 * sum(map(len, even)) >= sum(map(len, lines))
    return [*chain(*(even if is_list else lines))]


def _among_numbers(lines: list[list[str]]) -> list[str]:
    """All the numbers, or else their most even column, since ranks and counts vary in length."""
    rows = [line for line in lines if not all(map(str.isalpha, line))]
    if rows[1:] and len({*map(len, rows)}) == 1 and len({*map(len, chain(*rows))}) > 1:
        columns = zip(*rows, strict=True)
        return [*max(columns, key=lambda it: (it[0][1:].isalnum(), _commonest_length(it)[1]))]
    is_decimal = not any(word.isalnum() and not word.isdecimal() for word in chain(*rows))
    return [*chain(*(rows if is_decimal else lines))]


def _commonest_length(words: Sequence[str]) -> tuple[int, float]:
    [(length, count)] = Counter(map(len, words)).most_common(1)
    return length, count / len(words)


def _of_the_length(words: list[str], wanted: Wanted, name: str) -> list[str]:
    """The length is that of the pegs, else of the rows, else that of nine words in ten."""
    most, share = _commonest_length(words)
    lengths = {*map(len, words)}
    agreed = most if share >= 0.9 else None
    played = sorted(wanted.played, key=lambda length: length != agreed)  # one may be mistyped
    usual = wanted.usual if len(words) > MANY else None
    pegs = next((it for it in (wanted.pegs, *played, agreed, usual) if it in lengths), None)
    odd = next((word for word in words if len(word) != (pegs or most)), words[0])
    cause = f"Cannot use {name}. {quote(odd)} has {counted(len(odd), 'symbol')}, not {most}."
    if not wanted.pegs and len(odd) < most and all(map(str.isdecimal, words)):
        raise IllegalError(f"{cause} A spreadsheet may have dropped a leading zero.")
    if not pegs:
        raise IllegalError(cause, at_a_terminal="Give --pegs to take the words of one length.")
    codes = [word for word in words if len(word) == pegs]
    return codes if agreed else _without_names(codes, is_german="ß" in "".join(words)) or codes


def _without_names(words: list[str], is_german: bool) -> list[str]:
    """A capital shows a name, unless most words have one, or all nouns do."""
    plain = [word for word in words if not re.search(r"['’.&/-]", word) or "=" in word]
    small = [word for word in plain if word == word.lower()]
    return plain if is_german or 2 * len(small) < len(plain) else small
