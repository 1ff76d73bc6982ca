"""Whether rows that no code fits were simply scored, written down or played in another way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from keypeg.core.errors import KeypegError
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Row, Score
from keypeg.engine.control import Control
from keypeg.engine.limits import MAX_LISTED

_GAMES = {
    "pegs": "matches each peg only once",
    "each": "counts every guessed peg whose symbol is in the code",
    "exact": "tells only the exact pegs",
}


class OtherScoring(NamedTuple):
    """A feedback rule under which all the rows fit, perhaps with their numbers swapped, or with
    `repeats` in a code that was thought to have none."""

    feedback: str
    swapped: bool
    sentence: str
    rows: tuple[Row, ...]  # as that rule reads them
    repeats: bool = False

    def keeps(self, rules: Rules) -> bool:
        """Whether it only swaps the numbers, and leaves these rules as they are."""
        return self.feedback == rules.feedback and not self.repeats

    def to_json(self) -> dict[str, Any]:
        return {"feedback": self.feedback, "swapped": self.swapped, "repeats": self.repeats}


def other_scorings(rules: Rules, rows: Sequence[Row], control: Control) -> list[OtherScoring]:
    """The rows may have scores that are impossible under their own rules."""
    if not rules.has_only_known_fields or rules.feedback not in (*_GAMES, "marks"):
        return []
    if rules.feedback_rule.gives_marks:
        fits = _fit_with_no_using_up(rules, rows, control)
        how = " with the marks given as counts"
        counted = _reread(rows, _counts)
        return [OtherScoring("each", False, _all_fit("each", how), counted)] if fits else []
    found = _with_repeats(rules, rows, control)
    for feedback, swapped, read in _readings(rules, rows):
        other = rules if feedback == rules.feedback else _under(rules, feedback)
        if other and has_code(other, reread := _reread(rows, read), control):
            found.append(OtherScoring(feedback, swapped, _sentence(rules, feedback), reread))
    return found


def _with_repeats(rules: Rules, rows: Sequence[Row], control: Control) -> list[OtherScoring]:
    if rules.repeats or rules.codes or rules.guess_repeats == "blank":
        return []
    if not has_code(rules.vary(repeats=True), rows, control):
        return []
    sentence = f"All the rows fit if the code may repeat a {rules.secret_space.symbol_noun}."
    return [OtherScoring(rules.feedback, False, sentence, tuple(rows), repeats=True)]


def _readings(
    rules: Rules, rows: Sequence[Row]
) -> Iterator[tuple[str, bool, Callable[[AnyScore], AnyScore]]]:
    def swap(score: AnyScore) -> Score:
        return rules.feedback_rule.from_numbers(*rules.feedback_rule.numbers(score)[::-1])

    if len(rules.feedback_rule.labels) == 2:
        yield rules.feedback, True, swap
    yield from ((feedback, False, _counts) for feedback in _GAMES if feedback != rules.feedback)
    if any(score.misplaced for _, score in rows) and not any(score.exact for _, score in rows):
        yield "exact", True, lambda score: Score(score.misplaced, 0)  # a lone 2 was read as 02


def _reread(rows: Sequence[Row], read: Callable[[AnyScore], AnyScore]) -> tuple[Row, ...]:
    return tuple(Row(guess, read(score)) for guess, score in rows)


def _counts(score: AnyScore) -> Score:
    return Score(score.exact, score.misplaced)


def _fit_with_no_using_up(rules: Rules, rows: Sequence[Row], control: Control) -> bool:
    """Some copies of Wordle mark every copy of a letter that is in the secret, however many."""
    from keypeg.engine.position import Position

    def marks(secret: str, guess: str) -> str:
        return "".join(
            EXACT_MARK if peg == hidden else MISPLACED_MARK if peg in secret else ABSENT_MARK
            for hidden, peg in zip(secret, rules.as_scored(guess), strict=True)
        )

    each = _under(rules, "each")
    if each is None or rules.secret_count > MAX_LISTED:
        return False
    codes = Position(each, _reread(rows, _counts), control).codes()
    return any(all(marks(code, guess) == score for guess, score in rows) for code in codes)


def _under(rules: Rules, feedback: str) -> Rules | None:
    with suppress(KeypegError):
        return replace(rules, feedback=feedback)
    return None


def has_code(rules: Rules, rows: Sequence[Row], control: Control) -> bool:
    """Whether a code that fits is found. On a large board the search is a short one."""
    from keypeg.engine.candidates.feasibility import FeasibilityCheck
    from keypeg.engine.candidates.pattern import Pattern
    from keypeg.engine.position import Position

    if any(score not in rules.feedback_rule.scores for _, score in rows):
        return False
    with suppress(KeypegError):
        if rules.secret_count <= MAX_LISTED:
            return bool(Position(rules, rows, control).any_code())
        check = FeasibilityCheck(rules, rows, control, quick=True)
        return bool(check.find(Pattern.anything(rules)))
    return False


def _sentence(rules: Rules, feedback: str) -> str:
    if feedback == rules.feedback:
        order = ", then ".join(rules.feedback_rule.labels)
        return f"All the rows fit with the two numbers of each score swapped. The order is {order}."
    return _all_fit(feedback, " with one number for each score" if feedback == "exact" else "")


def _all_fit(feedback: str, how: str) -> str:
    return f"All the rows fit under --feedback {feedback}{how}, for a game that {_GAMES[feedback]}."
