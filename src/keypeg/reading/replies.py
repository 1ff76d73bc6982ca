"""The guess in a language model's reply, which may reason at any length before it."""

import re
from collections.abc import Iterator

from keypeg.core.colors import COLOR_WORDS, named_colors
from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.rules import Rules
from keypeg.core.scores import IllegalGuess
from keypeg.core.text import MAX_LINE, in_plain_form
from keypeg.reading.codes import code_in_words, find_symbol, parse_guess
from keypeg.reading.words import TALK

# A server that stops a model at the closing tag leaves that tag out.
_IN_TAGS = r"(?is)<guess>(.*?)(?=</?guess>|\Z)|\\boxed\s*+\{((?:[^{}]++|\{[^{}]*+\})*+)\}"
_AFTER_LABEL = r"""(?i)(?<![a-z])guess[`"']*+:(?:```[a-z]++\n|[\s`])*+(.*)"""
_MARKUP = r"\\[a-z]++|\\|[{}$~`]|</?[a-z]++>"
# A shorter number is more likely a score or a row's number than a try at a code.
_NUMBER = r"(?<![\d.,])\d{3,}"
_WORD = re.compile(r"\w")
_EMPHASIS = tuple("`*\"'‘“[")
# Chinese and Japanese leave no space between a code and the words around it.
_IN_A_WORD = r"[^\W_\u2e80-\U0003ffff]"


def read_reply(rules: Rules, reply: str) -> str | IllegalGuess:
    """The last guess that the reply marks as one, legal or not, or else the last code in it."""
    answer = reply.rpartition("</think>")[2].strip() or reply
    answer = in_plain_form(answer).replace("**", "`")
    for marker in (_IN_TAGS, _AFTER_LABEL):
        marked = (found[found.lastindex or 0] for found in re.finditer(marker, answer))
        texts = [re.sub(_MARKUP, " ", text).strip() for text in marked]
        # An empty pair of tags, or one with dots in it, only repeats the prompt.
        if text := next((text for text in reversed(texts) if text.strip(". ")), None):
            return _marked_guess(rules, text[: MAX_LINE - 1])
    return _last_code(rules, answer)


def _marked_guess(rules: Rules, text: str) -> str | IllegalGuess:
    """The text is the guess, or starts with it, or at least has a code that stands out."""
    tried = [text]
    for found in _runs_of_pegs(rules, text):
        if found.start() == 0 or (_stands_out(found) and not text[0].isdigit()):
            tried.append(found[0])
    if guess := next(filter(None, (_as_code(rules, each) for each in tried)), None):
        return guess
    first, *rest = text.split()
    return IllegalGuess(text, _fault(rules, first if len(first) > 2 and rest else text))


def _last_code(rules: Rules, text: str) -> str | IllegalGuess:
    """A word of the prose may be a code by chance, so it counts only if no code stands out."""
    in_prose = None
    for found in reversed([*_runs_of_pegs(rules, text)]):
        if _stands_out(found):
            if guess := _as_code(rules, found[0]):
                return guess
        elif not (in_prose or _is_talk(found)) and isinstance(
            word := _as_code(rules, found[0]), str
        ):
            in_prose = word
    number = "".join(re.findall(_NUMBER, text)[-1:]) if rules.symbols.isdigit() else ""
    return in_prose or IllegalGuess(number, _fault(rules, number))


def _runs_of_pegs(rules: Rules, text: str) -> Iterator[re.Match[str]]:
    """What may be a code: as many pegs as the board has, or any number with gaps between them."""
    names = COLOR_WORDS if named_colors(rules.symbols) else ()
    pictures = "".join(name for name in names if len(name) == 1)
    sign = f"(?:{_IN_A_WORD}|[{re.escape(rules.symbols + pictures)}])"
    peg = f"(?:{'|'.join([*names, sign])})(?!{sign})"
    apart = rf"{peg}(?P<gap>[ ,;&|/`\"'-]{{1,4}}){peg}(?:(?:(?P=gap)|,? and ){peg})*"
    together = rf"{sign}{{{rules.pegs}}}(?!{sign})"
    return re.finditer(rf"(?i)(?<!{sign})(?<!\d\.)(?:{apart}|{together})", text)


def _stands_out(found: re.Match[str]) -> bool:
    """Whether it is set off from prose, as `1234`, `CRANE` and `"crane"` are."""
    is_prose = " and " in found[0] or (found[0].isalpha() and not found[0].isupper())
    return not is_prose or found.string.endswith(_EMPHASIS, 0, found.start())


def _is_talk(found: re.Match[str]) -> bool:
    """Whether it is a word such as `guess` or `which`, and does not end the reply."""
    return found[0].lower() in TALK and bool(_WORD.search(found.string, found.end()))


def _as_code(rules: Rules, text: str) -> str | IllegalGuess | None:
    """None unless the text has the form of a code. The rules may still forbid that code."""
    try:
        return parse_guess(rules, text.replace(" and ", " "))
    except IllegalError as refusal:
        return IllegalGuess(text, str(refusal))
    except KeypegError:
        return None


def _fault(rules: Rules, text: str) -> str:
    """The usual message will not do, since its example of a code may be the secret."""
    try:
        parse_guess(rules, text)
    except KeypegError as refusal:
        is_a_try = text[:1].isdigit() or find_symbol(rules, text[:1])
        if is_a_try and refusal.fault:
            return f"The reply {refusal.fault}."
    return f"The reply has no guess of {code_in_words(rules, 'guess')}."
