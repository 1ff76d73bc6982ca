"""The results that games share: a title such as `Wordle 1,234 4/6*`, and a grid of squares."""

import re

from keypeg.core.errors import Line, MalformedError
from keypeg.reading.tokens import undecorated, unless_long
from keypeg.reading.words import HEADINGS, any_of

HEADING = rf"\W*(?=[A-Z][a-z])(?i:{any_of(HEADINGS)})"
GUESSES_TAKEN = r"\b[\dX]/\d+\*?$"
HARD_MODE = r"(?<![\w*/+-])[1-9X]/\d\\?\*(?![\w*])"  # the star
OWN_RESULT = r"keypeg (?:daily|challenge) "
_TITLE = r"^[^\W\d].*\b[\dX]/\d\*?(?= *[🟩🟨🟧🟦⬛⬜])"  # of a grid that has lost its line breaks
_SQUARES_AS_KEY_PEGS = str.maketrans({"🟩": "●", "🟨": "○", "⬜": None, "💡": None})


def starts_a_game(line: str) -> bool:
    return bool(re.match(HEADING, line) and re.search(GUESSES_TAKEN, line))


def is_squares(text: str) -> bool:
    """Whether it is a row of a grid, whose squares are a score and not a guess."""
    squares = re.sub(_TITLE, "", undecorated(unless_long(text)))
    return bool(squares) and not squares.strip("🟩🟨🟧🟦🟪⬛⬜⚫⚪💡 ")


def with_key_pegs(line: str) -> str:
    """Keypeg shares key pegs as squares, which anywhere else would mark the places."""
    return re.sub("(?<![🟩🟨⬜])⬜+", "0", line).translate(_SQUARES_AS_KEY_PEGS)


def check_has_guesses(lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        if is_squares(line):
            raise score_without_guess(Line(number), is_shared=True)


def score_without_guess(line: Line, *, is_shared: bool) -> MalformedError:
    cause = ": a shared result leaves the guesses out" if is_shared else ""
    return line.refused(f"is a score with no guess{cause}. Type each guess before its score.")
