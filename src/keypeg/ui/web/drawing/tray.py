"""What a code is put together from: the pegs of the board, a keyboard, or a short list."""

from typing import NamedTuple

from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, Marks
from keypeg.play.colors import LETTER_COLOR
from keypeg.play.sessions.base import View
from keypeg.ui.web.drawing.pegs import MARK_NAMES, Peg

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_LONGEST_CHOICE = 20


class Letter(NamedTuple):
    """`mark` is the name of the best mark that the letter has had, if it has had any."""

    peg: Peg
    mark: str


def keyboard(view: View) -> list[list[Letter]]:
    """The lines of a keyboard, if the codes are words that it can spell."""
    symbols = view.rules.symbols
    if not (view.rules.codes and symbols.isascii() and symbols.isalpha()):
        return []
    marks = {
        letter: MARK_NAMES[mark]
        for best_so_far in (ABSENT_MARK, MISPLACED_MARK, EXACT_MARK)
        for guess, score in view.game.rows
        if isinstance(score, Marks)
        for letter, mark in zip(guess, score, strict=True)
        if mark == best_so_far
    }
    lines = map(str.upper, _KEYBOARD) if symbols.isupper() else _KEYBOARD
    return [[Letter(Peg(c, LETTER_COLOR, c), marks.get(c, "")) for c in line] for line in lines]


def codes_to_choose(view: View) -> list[str]:
    """The guesses of a list that is so short that choosing one is easier than spelling it."""
    rules = view.rules
    # In Wordle, the word that was played may be any other.
    is_open = view.takes_unlisted_words and rules.feedback_rule.gives_marks
    is_short = bool(rules.codes) and rules.guess_count <= _LONGEST_CHOICE
    return [*rules.guess_space] if is_short and not is_open else []
