"""The guess in a language model's reply, which may reason at any length before it.

What a model thinks aloud is passed over. The guess is then the last one in tags, or else in a box,
or else after a label, or else the last code of all.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from keypeg.core.colors import COLOR_WORDS, named_colors
from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.rules import Rules
from keypeg.core.scores import IllegalGuess
from keypeg.core.text import MAX_LINE, in_plain_form
from keypeg.reading.codes import code_in_words, find_symbol, parse_guess
from keypeg.reading.words import COUNTER, TALK

# A chat's template may open the thinking itself, and a limit on tokens may leave it open.
_THINKING = (
    r"(?is)[<\[]think(?:ing)?[>\]].*?(?:[<\[]/think(?:ing)?[>\]]|\Z)"
    r"|\A(?:[^<]++|<(?!/?think>))*</think>"
)
_TAG = "(?:guess|answer)>"
_IN_TAGS = rf"(?i)<{_TAG}((?:[^<]++|<(?!/?{_TAG}))*)</{_TAG}"
_IN_A_BOX = r"\\boxed\s*+\{((?:[^{}]++|\{[^{}]*+\})*)\}"
_MARKUP = r"\\(?:begin|end)\{\w++\}|\\[a-z]++|[\\{}$~`&]|</?[a-z]++>"
# A server that stops a model at the closing tag leaves that tag out, and the other is then a label.
_LABEL = (
    r"(?i)(?P<earlier>(?:previous|last|first|your|this)[ _])?"
    r"""(?:(?<![a-z])(?:guess|answer)[`"']*+:|<guess>)(?:```[a-z]++\n|[\s`*"'\[(])*"""
)
_ENDS_A_CLAUSE = re.compile(r"[^\w '’]| *+(?:\n|\Z)| (?:because|since|as)\b")
_ENDS_A_LINE = re.compile(r"(?m)[^\w\n]*+$")
_LEADS_TO_A_GUESS = r"(?im)(?:^|\b(?:try|play|pick|choose|guess|with|is|be))[^\w\n]*\Z"
_EMPHASIS = tuple("`*\"'‘“[")
# A shorter number is more likely a score or a row's number than a try at a code.
_NUMBER = rf"(?<![\d.,])\d{{3,}}+(?! {COUNTER})"
# After a label. The `1. ` of a numbered list is no try.
_TRY_AT_PEGS = rf"{_NUMBER}|(?!\d[.)] )[\dA-Z]++(?:[ ,-]++[\dA-Z]\b)*(?={_ENDS_A_CLAUSE.pattern})"
_TRY_AT_A_WORD = rf"[^\W\d_]++(?={_ENDS_A_CLAUSE.pattern})"
# Chinese and Japanese leave no space between a code and the words around it.
_IN_A_WORD = r"[^\W_\u2e80-\U0003ffff]"

Guess = str | IllegalGuess


def read_reply(rules: Rules, reply: str, played: Container[str] = ()) -> Guess:
    """A guess that is marked as one counts even if it is illegal, or was `played` before."""
    answer = in_plain_form(re.sub(_THINKING, " ", reply)).replace("**", "`")
    for enclosed in (_IN_TAGS, _IN_A_BOX):
        texts = (re.sub(_MARKUP, " ", it).strip() for it in re.findall(enclosed, answer))
        # An empty pair of tags, or one with dots in it, only repeats the prompt.
        if filled := [text[: MAX_LINE - 1] for text in texts if text.strip(". ")]:
            return _enclosed_guess(rules, filled, played)
    codes = [*_codes_in(rules, answer)]
    return (
        _labelled_guess(rules, answer, codes, played)
        or _likeliest(codes, played)
        or _refusal(rules, "".join(re.findall(_NUMBER, answer)[-1:]))
    )


class _Code(NamedTuple):
    """What has the form of a code. One that `stands_out` is as `1234`, `CRANE` or `"crane"`.

    `is_talk` marks a word such as `guess` or `which`, unless the reply plainly plays it.
    """

    guess: Guess
    start: int
    end: int
    stands_out: bool
    is_talk: bool


def _enclosed_guess(rules: Rules, texts: list[str], played: Container[str]) -> Guess:
    """The last text that tries to be a guess. It is one, or is a sentence with a single code."""
    for text in reversed(texts):
        if guess := _as_code(rules, text):
            return guess
        codes = [code for code in _codes_in(rules, text) if code.stands_out or not code.is_talk]
        if len({code.guess for code in codes if code.guess not in played}) > 1:
            return IllegalGuess(text, "The reply has more than one guess.")
        if codes and any(map(str.isalpha, text[: codes[0].start] + text[codes[0].end :])):
            return _likeliest(codes, played) or codes[0].guess
        if _is_a_try(rules, text):
            return _refusal(rules, text)
    return _refusal(rules, texts[-1])


def _labelled_guess(
    rules: Rules, answer: str, codes: list[_Code], played: Container[str]
) -> Guess | None:
    """What follows the last label that has a try at a code after it, and not just prose."""
    starting_at = {code.start: code for code in codes}
    last_standing_out = max((code.start for code in codes if code.stands_out), default=-1)
    try_at_a_code = re.compile(_TRY_AT_A_WORD if rules.code_noun == "word" else _TRY_AT_PEGS)
    for label in reversed([*re.finditer(_LABEL, answer)]):
        if code := starting_at.get(label.end()):
            is_recalled = label["earlier"] and code.guess in played
            is_plain = code.stands_out or _ENDS_A_CLAUSE.match(answer, code.end)
            opens_a_sentence = not is_plain and (code.is_talk or last_standing_out > code.start)
            if not (is_recalled or opens_a_sentence):
                return code.guess
        elif found := try_at_a_code.match(answer, label.end()):
            return _refusal(rules, found[0])
    return None


def _likeliest(codes: list[_Code], played: Container[str]) -> Guess | None:
    """The last code, but a reply may go on to recall a row, or to use a word of the list."""

    def rank(code: _Code) -> tuple[bool, bool, bool, int]:
        return code.guess not in played, code.stands_out, not code.is_talk, code.start

    meant = [it for it in codes if it.stands_out or (isinstance(it.guess, str) and not it.is_talk)]
    return max(meant, key=rank).guess if meant else None


def _codes_in(rules: Rules, text: str) -> Iterator[_Code]:
    read: dict[str, Guess | None] = {}
    for found in re.finditer(_run_of_pegs(rules), text):
        run, (start, end) = found[0], found.span()
        if run not in read:
            read[run] = _as_code(rules, run)
        if guess := read[run]:
            before = text[max(start - 20, 0) : start]
            is_prose = " and " in run or (run.isalpha() and not run.isupper())
            is_played = _ENDS_A_LINE.match(text, end) and re.search(_LEADS_TO_A_GUESS, before)
            stands_out = not is_prose or before.endswith(_EMPHASIS)
            yield _Code(guess, start, end, stands_out, run.lower() in TALK and not is_played)


def _run_of_pegs(rules: Rules) -> str:
    """A pattern for as many pegs as the board has, or for any number with gaps between them."""
    names = COLOR_WORDS if named_colors(rules.symbols) else ()
    pictures = "".join(name for name in names if len(name) == 1)
    sign = f"(?:{_IN_A_WORD}|[{re.escape(rules.symbols + pictures)}])"
    peg = f"(?:{'|'.join([*names, sign])})(?!{sign})"
    apart = rf"{peg}(?P<gap>[ ,、;|/`\"'–-]{{1,4}}){peg}(?:(?:(?P=gap)|,? and ){peg})*"
    together = rf"{sign}{{{rules.pegs}}}(?!{sign})(?!(?<=\d) {COUNTER})"
    return rf"(?i)(?<!{sign})(?<!\d\.)(?:{apart}|{together})"


def _as_code(rules: Rules, text: str) -> Guess | None:
    """None unless the text has the form of a code. The rules may still forbid that code."""
    try:
        return parse_guess(rules, text.replace(" and ", " "))
    except IllegalError as refusal:
        return IllegalGuess(text, str(refusal))
    except KeypegError:
        return None


def _is_a_try(rules: Rules, text: str) -> bool:
    """Whether the text starts as a code would."""
    return bool(find_symbol(rules, text[:1])) or (text[:1].isdigit() and rules.symbols[0].isdigit())


def _refusal(rules: Rules, text: str) -> IllegalGuess:
    """The usual message will not do, since its example of a code may be the secret."""
    reason = f"The reply has no guess of {code_in_words(rules, 'guess')}."
    try:
        parse_guess(rules, text)
    except KeypegError as refusal:
        if refusal.fault and _is_a_try(rules, text):
            reason = f"The reply {refusal.fault}."
    return IllegalGuess(text, reason)
