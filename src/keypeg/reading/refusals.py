"""What is said of a text that cannot be read as a whole: a line, and one cause."""

import re
import unicodedata
from itertools import pairwise

from keypeg.core.errors import KeypegError, Line, MalformedCodeError, MalformedError
from keypeg.core.rules import Rules
from keypeg.reading.lines import has_row, score_in_words
from keypeg.reading.marks import SIGNS_ADVICE
from keypeg.reading.tokens import terms_of, tokenize, undecorated, unknown_words, unless_long
from keypeg.reading.words import ENGLISH

CLUE = "one is right but wrongly placed"
_SIGNS_IN_THE_BOX = "Name the signs for exact, misplaced and absent in a line such as “marks VOX”."
_DIGIT_GUESS = r"(?<!\w)\d(?:[ ,-]?\d){2,7}(?!\w)"
_MARKED_EQUATION = r"^\W*\d+(?:[-+*/]\d+){1,3}=\d+\W*(?:[^\s\d]{5}|[012]{6})"
_FEWEST_CLUES = 2  # one such line may be a title
_FEWEST_FOREIGN_WORDS = 4


def with_example(refusal: KeypegError, rules: Rules) -> KeypegError:
    """The refusal, with an example if it is a score that has to be written in another way."""
    of_score = isinstance(refusal, MalformedError) and not isinstance(refusal, MalformedCodeError)
    if not (of_score and refusal.fault):
        return refusal
    if SIGNS_ADVICE in refusal.at_a_terminal:
        return refusal.saying(f"{refusal.plain} {_SIGNS_IN_THE_BOX}")
    example = CLUE if len(rules.feedback_rule.parts) == 2 else score_in_words(rules)
    return refusal.saying(f"{refusal.plain} A score reads like “{example}”.")


def check_is_english(lines: list[str], rules: Rules | None = None) -> None:
    """Refuses a riddle in another language, whose words might pass for those of a word game.

    Where the board is known, a line that is a row on it is no such clue.
    """
    if rules and rules.codes:
        return
    texts = [undecorated(unless_long(line)) for line in lines]
    foreign = []
    for number, (line, following) in enumerate(pairwise([*texts, ""]), 1):
        clue, guesses = re.subn(_DIGIT_GUESS, "", line)
        clue = clue if re.search(r"[^\W\d]", " ".join(terms_of(clue).words)) else following
        is_foreign = _is_foreign(clue) if guesses else _is_foreign_row(line)
        if is_foreign and not (rules and has_row(rules, line)):
            foreign.append(number)
    if len(foreign) >= _FEWEST_CLUES:
        raise MalformedError(
            f"I cannot read line {foreign[0]}. I read clues only in English, like “{CLUE}”."
        )


def _is_foreign(clue: str) -> bool:
    if any(token.key in ENGLISH for token in tokenize(clue)):
        return False
    unknown = unknown_words(clue)
    has_no_spaces = any(unicodedata.category(word[0]) == "Lo" for word in unknown)  # as Chinese
    return has_no_spaces or len(unknown) >= max(2, len(terms_of(clue).words) - len(unknown))


def _is_foreign_row(line: str) -> bool:
    """A count among several unknown words, which differ in length as those of a list do not."""
    unknown = unknown_words(line)
    is_prose = len(unknown) >= _FEWEST_FOREIGN_WORDS and len({*map(len, unknown)}) > 1
    return is_prose and bool(re.search(r"\s\d [^\W\d]", line)) and _is_foreign(line)


def check_has_no_equations(lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        if re.search(_MARKED_EQUATION, undecorated(unless_long(line))):
            raise Line(number).refused(
                "has an equation, and I have no list of those. "
                "Give one as the codes of your own board, in the settings."
            )
