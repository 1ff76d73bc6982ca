"""Files that list codes. The codes are the words of the board's length that the file holds.

JSON, a program or a table gives only its fields of codes. Numbers beside words, labels that repeat,
prose and a dictionary's names are left out, and a notice says so.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import Path
from statistics import mode
from typing import NamedTuple
from unicodedata import normalize

from keypeg.core.errors import IllegalError
from keypeg.core.text import MAX_LINE, counted, first_few, in_plain_form, printable, quote
from keypeg.files import read_text
from keypeg.reading.tables import cells_of, delimiter_of
from keypeg.reading.terminals import check_not_a_screen
from keypeg.reading.words import CALENDAR, LIST_NAMES

_MAX_MEGABYTES = 16  # room for the most codes of the most symbols, in any encoding
_GAP = re.compile(r'[\s,;|、"“”«»\[\]{}]+|</?\w+>|(?<=[^\W\d])[:=](?=\d)|(?<=\d)[:=.](?=[^\W\d])')
_SIGNS = "'‘’`()*_>•.:!?"
_Fields = dict[str, list[str]]
_MOST_NAMED = 3  # in a notice
_MANY = 50  # more words than this make a dictionary
_WORD = re.compile(r"\W{0,2}[^\W\d_][^\s\d]*|[^\s=]+=\S+")  # or an equation
_NAME = rf"(?i:(?:{'|'.join(LIST_NAMES)})(?:e?s)?)"
_STRING = r"""(?:"{3}[^"]*"{3}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)"""
_PROGRAM = rf"""[\[{{(:]\s*{_STRING}\s*[,\]}}]| = ["'`]"""  # a string in an array, or assigned
_COMMENT = r"(?<![^\s,])(?:#(?!\d| *[|,;\t])|//).*|/\*(?s:.*?)(?:\*/|\Z)"
_MARKUP = r'(?m)^(?:```|"?sep=).*|^ *\d{1,6}[.)] '  # a fence, a spreadsheet's note, or numbering
_ENTRY = r"(?m)^([^\W\d]++)(?:/\w|: | [-–—] |[\t,][^\s,;]+ \D).*"  # word/FLAGS, or word: meaning
_TITLE = (
    rf"(?m)(^(?=.*[:=])[\w ]*{_NAME} *[:=](?! ?\d)"  # Answers:
    rf"|\A\W*(?:\w+ )?{_NAME}[^\w\n]*\n(?!\s*\S+ \S+$)"  # valid words
    r"|^[^\w\n]*(?i:(?:grand )?total|sum)[^\w\n]+\d.*\s*\Z"  # Total,7
    r"| (?:and|or)(?= \w+\W*\Z))"  # crane, slate and plant
)


class CodeFile(NamedTuple):
    codes: list[str]
    notices: list[str]


class Wanted(NamedTuple):
    pegs: int | None = None
    played: Sequence[int] = ()  # the lengths that the rows suggest, likeliest first
    usual: int | None = None  # the length to take from a dictionary, in which none prevails
    are_extra: bool = False  # whether the list is to give extra guesses
    option: str = "--pegs"  # what the user calls `pegs`


def read_code_file(path: str | Path, wanted: Wanted) -> CodeFile:
    name = "standard input" if path == "-" else printable(str(path))
    return parse_code_file(read_text(path, "list of codes", _MAX_MEGABYTES), wanted, name)


def parse_code_file(text: str, wanted: Wanted, name: str = "the list") -> CodeFile:
    fields, titles = _fields_of(in_plain_form(text))
    taken = _fields_of_codes(fields, wanted.are_extra)
    lines = [line for field in taken for line in map(_words_of, fields[field]) if line]
    if not (words := _among_words(lines) or _among_numbers(lines)):
        raise IllegalError(f"Cannot use {name}. It has no codes.")
    codes = _of_the_length(words, wanted, name)

    said = [f"reads only {first_few(taken, _MOST_NAMED)}"] if len(taken) < len(fields) else []
    kept, pegs = {*codes}, len(codes[0])
    if left := [word for word in dict.fromkeys(chain(titles, *lines)) if word not in kept]:
        left.sort(key=lambda word: len(word) != pegs or not word[0].isalpha())  # surprises first
        code, peg = ("word", "letter") if codes[0].isalpha() else ("code", "symbol")
        keeps = f"keeps {counted(len(kept), code)} of {counted(pegs, peg)}"
        said.append(f"{keeps}, and leaves out {len(left):,}: {first_few(left, _MOST_NAMED)}")
    return CodeFile(codes, [f"In {name}, keypeg {each}." for each in said])


# The fields of a file: its JSON keys, its arrays or its columns


def _fields_of(text: str) -> tuple[_Fields, list[str]]:
    """The fields of JSON, of a program or of a table, and any titles. Other text is one field."""
    with suppress(ValueError, RecursionError):
        return _with_json(defaultdict(list), "", json.loads(text)), []
    check_not_a_screen(text.splitlines())
    text = re.sub(_MARKUP, "", re.sub(_COMMENT, "", text))
    if re.search(_PROGRAM, text):
        return _strings_of_program(text), []
    headwords, entries = re.subn(_ENTRY, r"\1", text)
    parts = re.split(_TITLE, text)
    lines = [*filter(str.strip, "".join(parts[::2]).split("\n"))] or [""]
    is_glossary = entries > _MANY or (entries == len(lines) and "\t" in text)
    plain = headwords.split("\n") if is_glossary else lines
    return _named_columns(lines) or {"": plain}, [title.strip() for title in parts[1::2]]


def _with_json(fields: _Fields, name: str, data: object) -> _Fields:
    if isinstance(data, dict) and _has_codes_for_keys(data):
        _with_json(fields, name, [*data])
    elif isinstance(data, dict):
        for key, value in data.items():
            _with_json(fields, key if _WORD.fullmatch(key) else name, value)
    elif isinstance(data, list):
        for item in data:
            _with_json(fields, name, item)
    elif type(data) in (str, int):
        fields[name].append(normalize("NFC", str(data)))  # an escape may hide a loose accent
    return fields


def _has_codes_for_keys(data: dict[str, object]) -> bool:
    """So it has if they are many words, or have only figures, or are alike and lead to no words."""
    words, values = [*filter(str.isalpha, data)], data.values()
    has_figures = "code" not in data and all(isinstance(it, int | float) for it in values)
    if len(words) > _MANY or has_figures:
        return True
    has_words = any(isinstance(it, list) or (it and _WORD.fullmatch(str(it))) for it in values)
    return len(words) > 2 and len({*map(len, data)}) == 1 and not has_words


def _strings_of_program(text: str) -> _Fields:
    """A string is in the field of the name before it, unless a bracket has ended that array."""
    fields, name = defaultdict[str, list[str]](list), ""
    end_of_array = r"[\])}](?!\s*[,=\[\]])"
    for token, is_name in re.findall(rf"({_STRING}|\w+) *([:=]?)|{end_of_array}", text):
        if is_name or not token:
            name = token.strip("\"'") or f"array {len(fields) + 1}"
        elif token[0] in "\"'`":
            string = token[1:-1].strip('"').replace("\\'", "'")
            with suppress(ValueError):
                string = json.loads(f'"{string}"')  # whose escapes are those of most languages
            fields[name].append(string)
    is_glossary = _has_codes_for_keys({name: texts[0] for name, texts in fields.items()})
    return {"": [*fields]} if is_glossary and {*map(len, fields.values())} == {1} else fields


def _named_columns(lines: list[str]) -> _Fields:
    """The columns under a header. A row with the word `guess` is none if its cells look alike."""
    columns = defaultdict[str, list[str]](list)
    for at, (line, below) in enumerate(pairwise(lines[:5]), 1):
        names, cells = (cells_of(it[:MAX_LINE], delimiter_of(below)) for it in (line, below))
        is_named = len(names) == len(cells) > 1 and any(re.fullmatch(_NAME, it) for it in names)
        if is_named and len({(len(it), it.isalpha()) for it in names + cells if it}) > 1:
            rows = (cells_of(row[:MAX_LINE], delimiter_of(below)) for row in lines[at:])
            for name, cell in chain(*(zip(names, row, strict=False) for row in rows)):
                columns[name].append(cell)
            break
    return columns


def _fields_of_codes(fields: _Fields, are_extra: bool) -> list[str]:
    """The fields that are named as lists of codes, or else those of words. A lone value is none."""
    lists = [it for it, (first, *more) in fields.items() if more or len(first) > MAX_LINE]
    lists = lists or [*fields]
    worded = [it for it in lists if it.lower() == "code" or _are_words(fields[it])]
    for pattern in reversed(LIST_NAMES) if are_extra else LIST_NAMES:
        if named := [it for it in worded or lists if re.search(pattern, it.lower())]:
            return named
    return worded or lists[:1]


def _are_words(texts: list[str]) -> bool:
    """Numbers and phrases are not, and nor are labels, which repeat."""
    return 2 * len({*filter(_WORD.fullmatch, texts)}) > len([*filter(None, texts)])


# The codes among the words of those fields


def _words_of(text: str) -> list[str]:
    """A word loses the signs at its ends, and an equation keeps them."""
    if text.isalnum():
        return [text]
    parts = (part for part in _GAP.split(text) if part.strip(_SIGNS + "-–—="))
    return [part if re.search(r"\d\)*[-+*/=]", part) else part.strip(_SIGNS) for part in parts]


def _among_words(lines: list[list[str]]) -> list[str]:
    """The words without numbers, dates, labels that repeat and prose, unless numbers prevail."""
    numbers = {word for word in chain(*lines) if not (word.isalpha() or _WORD.fullmatch(word))}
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
    usual = wanted.usual if len(words) > _MANY else None
    pegs = next((it for it in (wanted.pegs, *played, agreed, usual) if it in lengths), None)
    odd = next((word for word in words if len(word) != (pegs or most)), words[0])
    cause = f"Cannot use {name}. {quote(odd)} has {counted(len(odd), 'symbol')}, not {most}."
    if not wanted.pegs and len(odd) < most and all(map(str.isdecimal, words)):
        raise IllegalError(f"{cause} A spreadsheet may have dropped a leading zero.")
    if not pegs:
        advice = f"Give {wanted.option} to take the words of one length."
        raise IllegalError(cause, at_a_terminal=advice)
    codes = [word for word in words if len(word) == pegs]
    return codes if agreed else _without_names(codes, is_german="ß" in "".join(words)) or codes


def _without_names(words: list[str], is_german: bool) -> list[str]:
    """A capital shows a name, unless most words have one, or all nouns do."""
    plain = [word for word in words if not re.search(r"['’.&/-]", word) or "=" in word]
    small = [word for word in plain if word == word.lower()]
    return plain if is_german or 2 * len(small) < len(plain) else small
