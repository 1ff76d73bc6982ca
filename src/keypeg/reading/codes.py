"""Secrets and guesses as people type them, and where they stand in a line.

In a line, a code is as many pegs as the board has, singly or in larger groups, with the same gap
throughout: `1122`, `11 22`, `[1, 1, 2, 2]` or `red red green green`. Any looser reading would make
up a short code from its neighbours, as 1231 from `123,1,0`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from keypeg.core.colors import COLOR_WORDS, named_colors, symbol_of_color
from keypeg.core.errors import IllegalError, MalformedCodeError, MalformedError
from keypeg.core.letters import Alphabet
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.core.spaces import BLANK, HOLE, CodeSpace
from keypeg.core.text import WRAPPING, counted, in_plain_form, quote, spanned, tidy
from keypeg.reading import words
from keypeg.reading.tokens import ARROW, DATE, LETTER, tokenize, undecorated
from keypeg.reading.words import any_of

_BETWEEN_PEGS = ",;.|/-‐‑–—、" + WRAPPING
_GAP = rf"[\s{re.escape(_BETWEEN_PEGS)}]"
_MARKS_OR_WORD = r"(?i)(?<!\w)[-.gybwx]{3,}(?!\w)|\d{3,}|(?:[a-z_]|[^\0-\x7f]){3,}"
_SCORE_WORDS = frozenset({*words.KINDS, *words.MARKS, *words.WINS})
_LABELLED_WORD = (
    rf"(?i){any_of(words.LABELS)}(?P<gap>(?:[ #]*\d+ ?[:.)>]| ?#\d+)?[\s:>*\"'\[(]+)"
    rf"(?P<word>{LETTER}+)"
)


def parse_secret(rules: Rules, text: str) -> str:
    return _parse_code(rules, text, "secret", rules.secret_space)


def parse_guess(rules: Rules, text: str) -> str:
    """A blanked guess may be typed as a game shows it: `-13` is read as `313`."""
    if rules.guess_repeats == "blank" and isinstance(text, str) and len(tidy(text)) == rules.pegs:
        text = tidy(text).replace(BLANK, tidy(text)[-1])
    return _parse_code(rules, text, "guess", rules.guess_space)


def _parse_code(rules: Rules, text: str, role: str, space: CodeSpace) -> str:
    if not isinstance(text, str):
        raise MalformedError(f"A {role} is a string, as '{example_code(rules)}', never a number.")
    if type(text) is str and text in space:
        return text
    wanted = f"A {role} is {code_in_words(rules, role)}, as {example_code(rules)}."
    symbols = _listed_symbols if rules.codes else _peg_symbols
    code = _with_sharp_s(rules, text) or rules.spelled("".join(symbols(rules, text, wanted)))
    if len(code) != rules.pegs:
        pegs = counted(len(code), rules.peg_noun)
        fault = f"has a guess of {pegs}, not {rules.pegs}"
        raise MalformedCodeError(f"{quote(text.strip())} has {pegs}. {wanted}", fault=fault)
    if role == "secret" and rules.holes == "guess" and HOLE in code:
        raise IllegalError(say(f"{as_pegs(code)} has a hole, and only a guess may."))
    if objection := space.objection(code, role):
        raise IllegalError(objection)
    return code


def _with_sharp_s(rules: Rules, text: str) -> str | None:
    """The listed word that has ß where the text has SS, as it would in capitals."""
    folded, typed = rules.alphabet.folded, tidy(text)
    if len(typed) <= rules.pegs or folded(typed) not in rules.folded_words:
        return None
    return next((word for word in rules.guess_space if folded(word) == folded(typed)), None)


def _listed_symbols(rules: Rules, given: str, wanted: str) -> Iterator[str]:
    """A listed code may have signs that otherwise part pegs, and may be the name of a colour."""
    text = undecorated(given)
    for each in text if len(text) == rules.pegs else text.strip(WRAPPING + " "):
        if each not in rules.symbols and is_separator(each):
            continue
        if not (symbol := find_symbol(rules, each)):
            word = quote(given.strip())
            fault = f"has the guess {word}, which is not in the list"
            raise MalformedCodeError(f"{word} is not in the list. {wanted}", fault=fault)
        yield symbol


def _peg_symbols(rules: Rules, given: str, wanted: str) -> Iterator[str]:
    """The symbol for each character of a code, or for each name or picture of a colour."""
    text = undecorated(given)
    typed = re.sub(_GAP, "", text)
    is_spelled = len(typed) == rules.pegs and all(find_symbol(rules, each) for each in typed)
    colors = [] if is_spelled else colors_in(text)
    for each in colors or typed:
        if symbol := symbol_of_color(each, rules.symbols) if colors else find_symbol(rules, each):
            yield symbol
        elif colors:
            raise MalformedCodeError(
                f"No symbol on this board stands for {each}. {wanted} "
                "Colours need symbols that are their letters, as RGBYWK, where K is black.",
                fault=_stray(rules, each),
            )
        else:
            no_holes = " These rules allow no holes." if each == HOLE else ""
            said = [token.key for token in tokenize(text) if token.kind == "word"]
            others = [word for word in said if word not in COLOR_WORDS and word != "and"]
            raise MalformedCodeError(
                f"{quote(each)} is not a symbol on this board. {wanted}{no_holes}",
                fault=_stray(rules, others[0] if others and COLOR_WORDS.keys() & said else each),
            )


def _stray(rules: Rules, peg: str) -> str:
    noun = rules.symbol_noun
    return f"has {quote(peg)} in its guess, which is not one of the {noun}s"


def colors_in(text: str) -> list[str]:
    """The colours that the text names, if it has nothing else but gaps."""
    keys = [t.key for t in tokenize(text) if t.key not in _BETWEEN_PEGS and t.key != "and"]
    return [COLOR_WORDS[key] for key in keys] if all(key in COLOR_WORDS for key in keys) else []


def find_symbol(rules: Rules, typed: str) -> str | None:
    """The symbol that one typed character stands for, if any."""
    return rules.alphabet.symbol_for(tidy(typed))


def is_separator(typed: str) -> bool:
    """Whether a typed character may stand between pegs, as a space or a comma may."""
    return not re.sub(_GAP, "", tidy(typed))


def code_form(rules: Rules, role: str) -> str:
    """What a secret or a guess looks like, in brief for a report or a file: `4 of 123456`."""
    if rules.codes:
        return code_in_words(rules, role)
    return f"{rules.pegs} of {_symbols_of(rules, role)}"


def code_in_words(rules: Rules, role: str) -> str:
    """The same for a player: `4 pegs from 1 to 6`."""
    source = "the list" if rules.codes else spanned(_symbols_of(rules, role))
    return f"{counted(rules.pegs, rules.peg_noun)} from {source}"


def _symbols_of(rules: Rules, role: str) -> str:
    return rules.secret_symbols if role == "secret" else rules.symbols


def example_code(rules: Rules) -> str:
    if rules.codes:
        return next(iter(rules.secret_space))
    symbols = rules.secret_symbols
    if rules.no_leading_zero and symbols.startswith("0"):
        symbols = symbols[1:] + "0"
    return (symbols * rules.pegs)[: rules.pegs]


def lengths_played(text: str) -> list[int]:
    """The lengths of code that some rows may be about, likeliest first, while no board is known.

    Each word and each run of marks has a vote, though a word such as `guess` has hardly any.
    """
    votes = Counter[int]()
    for word in dict.fromkeys(re.findall(_MARKS_OR_WORD, in_plain_form(text))):
        is_label = word.lower() in _SCORE_WORDS | words.LABELS or "_" in word.strip("_")
        weight = 10 if word.isdigit() else 100
        votes[len(word)] += 1 if is_label else weight
    return [length for length, _ in votes.most_common()]


class Span(NamedTuple):
    start: int
    end: int


class _Group(NamedTuple):
    """Characters that stand together after a `gap`. `pegs` is 0 unless they are all pegs."""

    gap: str = ""
    key: str = ""
    pegs: int = 0
    span: Span = Span(0, 0)


def find_codes(rules: Rules, line: str) -> tuple[Span, ...]:
    """Where codes stand in the line, from the left. They overlap where a run of pegs is long."""
    blanks = rules.guess_repeats == "blank"
    return _find_codes(line, rules.alphabet, rules.pegs, blanks, rules.folded_words)


@lru_cache(maxsize=256)
def _find_codes(
    line: str, alphabet: Alphabet, pegs: int, blanks: bool, listed: frozenset[str]
) -> tuple[Span, ...]:
    # A listed code may have any signs in it, as the equation `9+8=17` has.
    longest = pegs + ("ß" in alphabet.symbols)  # which may be written SS
    run = rf"(?<![^\W_])(?=(.{{{pegs},{longest}}}?)(?![^\W_]))"
    apart = re.finditer(run, line) if listed else ()
    spans = [Span(*each.span(1)) for each in apart if alphabet.folded(each[1]) in listed]
    if spans:
        return tuple(span for span in spans if not _is_label(line[span.start :], alphabet, listed))
    margin = [_Group(), _Group()]
    groups = [*margin, *_groups(line, alphabet.symbols, pegs, blanks), *margin]
    runs = (_code_at(groups, at, pegs) for at, group in enumerate(groups) if group.pegs)
    return tuple(
        Span(run[0].span.start, run[-1].span.end)
        for run in runs
        if run and (not listed or "".join(group.key for group in run) in listed)
    )


def _is_label(text: str, alphabet: Alphabet, listed: frozenset[str]) -> bool:
    """Whether a listed word such as `guess` only leads to the real guess, which may be unlisted."""
    if not (found := re.match(_LABELLED_WORD, text)):
        return False
    word = alphabet.folded(found["word"])
    is_score = word in _SCORE_WORDS or words.spells_marks(word)
    return word in listed or (":" in found["gap"] and not is_score)


def _groups(line: str, symbols: str, length: int, blanks: bool) -> Iterator[_Group]:
    """Letters, digits and the board's own pictures run together. Other signs stand alone."""
    letters, own, end = {*map(str.casefold, symbols)}, re.escape(symbols), 0
    blanked = rf"(?<![\w-])[-{own}]{{{length - 1}}}[{own}](?![\w-])|" if blanks else ""
    group = rf"(?i)({DATE}|{ARROW})|{blanked}(?:[^\W_]|[{own}]|['’](?=[a-z]+\b)(?<=[a-z].))+"
    for found in re.finditer(rf"{group}|(?!{_GAP})[^:=>]", line):
        key, between = found[0].casefold(), line[end : found.start()]
        if key == "and" and not letters.issuperset(key):
            continue
        # The letters of `brown` are all those of colours.
        is_name = key in COLOR_WORDS and bool(named_colors(symbols))
        is_name = is_name and not (len(key) == length and found[0].isupper())
        is_spelled = all(each.casefold() in letters or each == BLANK for each in found[0])
        if is_spelled and not (found[1] or is_name):
            pegs = len(found[0])
        else:
            pegs = int(key in COLOR_WORDS and bool(symbol_of_color(COLOR_WORDS[key], symbols)))
        yield _Group(_gap_of(between), key, pegs, Span(*found.span()))
        end = found.end()


def _gap_of(between: str) -> str:
    """Quotes and spaces do not tell two gaps apart, unless they are all that there is."""
    if signs := re.sub(r"[\s\"'‘’“”]", "", between):
        return "and" if "and" in signs else signs
    return "\t" if "\t" in between else between and " "


def _code_at(groups: list[_Group], first: int, pegs: int) -> list[_Group]:
    """The groups of the code that starts with this one, if there is such a code."""
    start, end, count = groups[first], first + 1, groups[first].pegs
    while count < pegs and groups[end].pegs and (groups[end].pegs == 1) == (start.pegs == 1):
        count, end = count + groups[end].pegs, end + 1
    gaps = {group.gap for group in groups[first + 1 : end]} - {"and"}
    if count != pegs or len(gaps) > 1:
        return []
    if not gaps:
        counts_others = groups[end].key in words.COUNTERS and groups[end].gap == " "
        return [] if counts_others else groups[first:end]
    [gap] = gaps
    (label, before), (after, beyond) = groups[first - 2 : first], groups[end : end + 2]
    if before.key.isdigit():  # which may number a turn, as in `Clue 1 5 9 1`
        is_run = (
            start.key.isdigit() and start.pegs == 1 and label.key not in {*words.TURN_LABELS, "#"}
        )
    else:
        is_run = before.key in COLOR_WORDS or before.pegs == start.pegs
    is_flawed = (
        (start.pegs > 1 and gap not in " -")
        or (pegs == 2 and gap.strip(":=>") != gap)  # one such gap more likely leads to the score
        or bool(set(gap) & set("[({")) != bool(set(gap) & set("])}"))
        or (is_run and start.gap == gap)
        # One colour too many would be taken for the first key peg.
        or (after.key in COLOR_WORDS and after.gap == gap and beyond.gap not in (gap, ""))
    )
    return [] if is_flawed else groups[first:end]
