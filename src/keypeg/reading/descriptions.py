"""What a text says of its board in so many words, as `4 pegs, 6 colours, no repeats` does."""

import re
from itertools import pairwise
from typing import NamedTuple, TypedDict, cast

from keypeg.core.colors import COLOR_OF_LETTER, COLOR_WORDS, symbols_for
from keypeg.core.errors import Line, MalformedError
from keypeg.core.feedback.marks import read_signs
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.symbols import read_symbols
from keypeg.core.text import listed, quote
from keypeg.reading.codes import colors_in
from keypeg.reading.scores import counts_pegs, is_score
from keypeg.reading.shares import HARD_MODE, starts_a_game
from keypeg.reading.tokens import undecorated, unless_long
from keypeg.reading.transcripts import naming
from keypeg.reading.words import COUNTS, any_of

# In place of a feedback rule's name: key pegs, written as the ZX81 wrote them.
ZX_SCORES = "zx"

_FEWEST_COLORS_UNLABELLED = 5  # fewer are more likely a guess
_NUMBER = r"\d\d?|two|three|four|five|six|seven|eight|nine|ten|twelve"
_RANGE = r"(\w) ?(?:[-–]|to) ?(\w)"
_DIFFERENT = r"(?:different|distinct|unique)"
# `Two digits are right` is a score, and `two digits` alone is a board.
_NO_SCORE = r"\b(?![ ,]+(?:is|are|right|correct|well|wrong|in|mis|match|exact|out|but))"
_REPEAT = r"(?:repeat|repetition|duplicate)\w*"
_MAY_REPEAT = rf"with {_REPEAT}|{_REPEAT} (?:\w+ )?allowed|(?:may|can) (?:be )?{_REPEAT}"
_MAY_NOT_REPEAT = (
    rf"(?:\bno|not|never|n['’]t|without) (?:\w+ ){{0,2}}{_REPEAT}"
    rf"|{_REPEAT} (?:(?:are |is )?not|only in guesses|blanked)"
    rf"|{_DIFFERENT} (?:pegs|digits)|(?:are|is) (?:all )?{_DIFFERENT}\b(?! p)"
)
_SIGNS_OF_FEEDBACK = {
    "common": r"^jotto\b|in common",
    "exact": r"^fallout\b|likeness ?[=:]|entry denied|^0x[0-9a-f]{4} ",
    "marks": r"^wordle\b",
    ZX_SCORES: r"\d  number \d+, place \d",
}
_COLOR = rf"(?:{any_of(filter(str.isalpha, COLOR_WORDS))}|[🔴🟡🟢🔵🟠🟣⚪⚫🟤])"
_COLORS = rf"{_COLOR}(?:[ ,]*(?:and )?{_COLOR})+(?= *[.;,]|$)"


class Stated(TypedDict, total=False):
    """What is known of a board. `colors` is how many `symbols` it has."""

    pegs: int
    symbols: str
    colors: int
    repeats: bool
    feedback: str
    guesses: int
    wordle_hard: bool
    marks: str


class Description(NamedTuple):
    """`lines` did nothing but describe the board, and in `rest` they are blank."""

    stated: Stated
    lines: list[str]
    rest: list[str]


def feedback_name(rules: Rules) -> str:
    return ZX_SCORES if rules.scoring == "zx" else rules.feedback


def stated_of(rules: Rules) -> Stated:
    scores: Stated = {"feedback": feedback_name(rules), "guesses": rules.guesses}
    if rules.marks:
        scores["marks"] = rules.marks
    if rules.codes:
        return scores
    symbols = rules.symbols_without_hole
    return scores | {"pegs": rules.pegs, "symbols": symbols, "repeats": rules.repeats}


def read_colors(typed: str) -> Stated:
    """A number of colours, a range such as `0-9`, their names, or their symbols."""
    if re.fullmatch(r"[2-9]|1[0-9]", typed := typed.strip()):
        return {"colors": int(typed)}
    if ends := re.fullmatch(_RANGE, typed.upper().replace("TO", "to")):
        return {"symbols": read_symbols("".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))))}
    names = [word for word in re.findall(r"\w+|[^\s,;.]", typed.lower()) if word != "and"]
    if not COLOR_WORDS.keys() & names:
        return {"symbols": read_symbols("".join(names).upper())}
    symbols = ""
    for name in names:
        if not (symbol := symbols_for([COLOR_WORDS.get(name, name)])):
            known = listed(COLOR_OF_LETTER.values())
            raise MalformedError(f"I do not know the colour {quote(name)}. I know {known}.")
        if symbol in symbols:
            raise MalformedError(f"You have named {COLOR_OF_LETTER[symbol]} twice.")
        symbols += symbol
    return {"symbols": read_symbols(symbols)}


def _phrases() -> dict[str, Stated]:
    """Each way of saying something about a board. Where two disagree, the later one counts.

    A phrase that takes a value has it in a group, whose name is for `_value_in`.
    """
    boards = {name: STANDARD.vary(feedback=name) for name in FEEDBACK_RULES}
    legends: dict[str, Stated] = {
        rf"score: {re.escape(rules.feedback_rule.legend)}\.": {"feedback": name}
        for name, rules in (boards | {ZX_SCORES: PRESETS["zx"]}).items()
    }
    return {
        rf"\b(?P<pegs>{_NUMBER})[ -](?:{_DIFFERENT} )?(?:pegs?|digits?|holes|slots){_NO_SCORE}": {},
        rf"\b(?P<colors>{_NUMBER})[ -](?:{_DIFFERENT} )?colou?rs{_NO_SCORE}": {},
        rf"(?:^|, )\b(?P<guesses>{_NUMBER})[ -]guesses(?=[.,]|$)(?<!^.{{9}})": {},
        r"(?<=pegs of )(?P<symbols>(?-i:[0-9A-Z]{3,16}))\b(?: \([a-z, ]+\))?": {},
        r"(?<=colours )(?P<initials>\(\w [a-z]+(?:, \w [a-z]+)+\))": {},
        rf"(?:digits|numbers|letters|colou?rs|from)[ :(]+(?:are |from )*(?P<named>{_RANGE})\b": {},
        rf"(?:colou?rs|pegs)(?: are| of|[:,.])? +(?P<named>{_COLORS})": {},
        _MAY_REPEAT: {"repeats": True},
        _MAY_NOT_REPEAT: {"repeats": False},
        r"^(?:--)?marks (?P<marks>\S{3})$": {},
        r"^keypeg daily \S+ \w+/\d+": stated_of(STANDARD),
        **legends,
    }


def _value_in(found: re.Match[str]) -> Stated:
    name, text = found.lastgroup, found[found.lastgroup or 0]
    if name == "named":
        return read_colors(text)
    if name == "marks":
        return {"marks": read_signs(text)}
    if name == "symbols":
        return {"symbols": read_symbols(text)}
    if name == "initials":
        return {"symbols": read_symbols("".join(re.findall(r"\b\w\b", text)))}
    return cast(Stated, {name: COUNTS.get(text.lower()) or int(text)})


def read_description(lines: list[str]) -> Description:
    described, phrases = Description({}, [], []), _phrases()
    for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        text = undecorated(unless_long(line))
        for name, sign in _SIGNS_OF_FEEDBACK.items():
            if re.search(sign, text, re.IGNORECASE):
                described.stated.setdefault("feedback", name)
        if re.search(HARD_MODE, text) or starts_a_game(text):
            described.stated["wordle_hard"] = bool(re.search(HARD_MODE, text))
        with naming(Line(number)):
            found = [it for phrase in phrases if (it := re.search(phrase, text, re.IGNORECASE))]
            stated = [phrases[it.re.pattern] or _value_in(it) for it in found]
            if not any(map(str.strip, described.rest)) and _is_palette(text, following):
                stated, text = [read_colors(text)], ""
        for each in stated:
            described.stated.update(each)
        for it in found:
            text = text[: it.start()] + " " * len(it[0]) + text[it.end() :]
        is_all = stated and not (re.search(r"\d|^>", text) or counts_pegs(text))
        if is_all:
            described.lines.append(line)
        described.rest.append("" if is_all else line)
    return described


def _is_palette(line: str, following: str) -> bool:
    """Colours alone may also be a guess, with its key pegs after it or on the next line."""
    colors, below = colors_in(line), undecorated(unless_long(following))
    is_row = below and (colors_in(below) or is_score(STANDARD, below))
    return len(colors) == len({*colors}) >= _FEWEST_COLORS_UNLABELLED and not is_row
