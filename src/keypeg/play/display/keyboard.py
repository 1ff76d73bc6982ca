"""The keyboard of a board that has a list, and what the rows say of each letter."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, Marks
from keypeg.game import Game

_LAYOUTS = (
    ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
    ("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
    ("1234567890",),
)
_LONGEST_LINE, _MOST_ADDED_TO_A_LINE = 10, 2


class Key(NamedTuple):
    """`mark` is the best that the symbol has had, if it has had any."""

    symbol: str
    mark: str


def lines_of_keys(game: Game) -> list[list[Key]]:
    # The better marks come later, and so replace the worse ones.
    marks = {
        symbol: mark
        for rank in (ABSENT_MARK, MISPLACED_MARK, EXACT_MARK)
        for guess, score in game.rows
        if isinstance(score, Marks)
        for symbol, mark in zip(game.rules.as_scored(guess), score, strict=True)
        if mark == rank
    }
    return [[Key(key, marks.get(key, "")) for key in line] for line in _lines(game.rules.symbols)]


def known_marks(game: Game, guess: str | None) -> Marks | None:
    """The marks that earlier rows already promise this guess, so a player need not enter them."""
    rules = game.rules
    if not (guess and rules.is_marked_list):
        return None
    letters, marks, copies = rules.as_scored(guess), [ABSENT_MARK] * rules.pegs, Counter[str]()
    for revealed in (rules.revealed_by(row) for row in game.rows):
        copies |= revealed.copies
        for place, letter in revealed.places.items():
            if letters[place] == letter:
                marks[place] = EXACT_MARK
    copies -= Counter(it for it, mark in zip(letters, marks, strict=True) if mark == EXACT_MARK)
    for place, letter in enumerate(letters):
        if marks[place] == ABSENT_MARK and copies[letter]:
            marks[place], copies[letter] = MISPLACED_MARK, copies[letter] - 1
    return Marks("".join(marks)) if {*marks} != {ABSENT_MARK} else None


@cache
def _lines(symbols: str) -> list[str]:
    """The layout that has most of the symbols, with room for any others."""
    cased = [[*map(str.upper, each)] if symbols.isupper() else [*each] for each in _LAYOUTS]
    layout = max(cased, key=lambda lines: len({*symbols} & {*"".join(lines)}))
    others = [symbol for symbol in symbols if symbol not in "".join(layout)]
    if len(others) > 2 * (len(symbols) - len(others)):  # it is another alphabet
        return _even_lines(symbols)
    if not layout[1:]:  # Enter and delete flank the last line, so a long one may not be last
        return layout + _even_lines(others)
    if len(others) <= _MOST_ADDED_TO_A_LINE:  # as ñ is on a Spanish keyboard
        return [layout[0], layout[1] + "".join(others), *layout[2:]]
    return _even_lines(others) + layout


def _even_lines(symbols: Sequence[str]) -> list[str]:
    if not symbols:
        return []
    length = math.ceil(len(symbols) / math.ceil(len(symbols) / _LONGEST_LINE))
    return ["".join(symbols[at : at + length]) for at in range(0, len(symbols), length)]


def shows_capitals(rules: Rules) -> bool:
    """Whether tiles may show capitals. That of ß is SS, and `i` and `ı` would share one."""
    capitals = rules.symbols.upper()
    return bool(rules.codes) and len(capitals) == len({*capitals}) == len(rules.symbols)
