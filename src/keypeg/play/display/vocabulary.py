"""The product's own sentences speak of codes. On a board of words they speak as its players do."""

import re

from keypeg.core.rules import Rules

# Where phrases overlap, the longer one comes first.
_FOR_WORDS = {
    "an unbroken code": "a missed word",
    "stays unbroken": "is not found",
    "make a code": "think of a word",
    "make the code": "choose the word",
    "first to break": "first to guess",
    "break a code": "guess a word",
    "set a code": "choose a word",
    "sets a code": "chooses a word",
    "unbreakable": "you stumped me",
    "codebreaker": "guesser",
    "codemaker": "setter",
    "break": "find",
    "breaks": "finds",
    "broke": "found",
    "broken": "found",
    "code": "word",
    "codes": "words",
    "peg": "letter",
    "pegs": "letters",
    "colour": "letter",
    "colours": "letters",
}
_PHRASE = rf"(?i)\b({'|'.join(_FOR_WORDS)})\b"


def reworded(rules: Rules, text: str, *values: object) -> str:
    """The text in this board's terms, with the values in the places of its braces.

    A name or a guess goes among the values, which are never reworded: `broke` is a legal guess.
    """
    if rules.code_noun == "word":
        text = re.sub(_PHRASE, _for_words, text)
    return text.format(*values)


def game_name(rules: Rules) -> str:
    return "Words" if rules.code_noun == "word" else "Mastermind"


def _for_words(found: re.Match[str]) -> str:
    phrase = _FOR_WORDS[found[0].lower()]
    return phrase.capitalize() if found[0][0].isupper() else phrase


def code_of(name: str, rules: Rules) -> str:
    return reworded(rules, "{}'s code", name)
