"""Words that were played in another game, though the assistant's word list does not have them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from keypeg.core.language.tokens import undecorated
from keypeg.core.notation.rows import split_row
from keypeg.core.notation.scores import is_score
from keypeg.core.rules import Rules

_BETWEEN_ROWS = re.compile(r"\n| (?=\w+=)")


def unlisted_words(rules: Rules, text: str) -> Iterator[str]:
    """The guesses of a line or a paste that are words of the right length, but not on the list.

    In a paste a word needs a score after it, which tells it from a title or a label. Nor is it a
    guess if it only begins a score, as in `Likeness=2`, or in `Entry denied.` above that.
    """
    lines = [line for line in _BETWEEN_ROWS.split(text) if line.strip()] if rules.codes else []
    for line, next_line in pairwise([*map(undecorated, lines), ""]):
        word, score = split_row(rules, line)
        is_guess = is_score(rules, score or next_line) or (len(lines) == 1 and not score)
        is_guess &= not (is_score(rules, line) or is_score(rules, f"{line} {next_line}"))
        is_word = len(word) == rules.pegs and word.isalpha() and not is_score(rules, word)
        if is_guess and is_word and word.casefold() not in rules.folded_words:
            yield word


def allowing(rules: Rules, guesses: Iterable[str]) -> Rules:
    """The rules with just these guesses legal besides the codes of their list, if they have one."""
    extra = {*guesses} - {*rules.codes, ""}
    if not rules.codes or extra == {*rules.extra_guesses}:
        return rules
    return replace(rules, extra_guesses=tuple(extra))
