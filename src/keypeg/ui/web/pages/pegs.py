"""Pegs and rows as plain data for the templates, each with its words for a screen reader."""

from typing import NamedTuple

from keypeg.coach.wording import peg_name
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Marks
from keypeg.play.colors import peg_colors
from keypeg.play.key_pegs import key_pegs

MARK_NAMES = {EXACT_MARK: "exact", MISPLACED_MARK: "misplaced", ABSENT_MARK: "absent"}


class Peg(NamedTuple):
    """A hole, and a peg that is blanked, have no colour."""

    symbol: str
    color: str | None
    name: str


class Line(NamedTuple):
    """A row. `keys` has a name from `MARK_NAMES` for each keyhole, and `numbers` their counts."""

    pegs: list[Peg]
    keys: list[str]
    numbers: tuple[int, ...]
    spoken_score: str
    has_marks: bool


def pegs_of(rules: Rules, code: str, score: AnyScore | None = None) -> list[Peg]:
    colors = peg_colors(rules, code, score)
    return [Peg(peg, color, peg_name(rules, peg)) for peg, color in zip(code, colors, strict=True)]


def line_of(rules: Rules, guess: str, score: AnyScore | None = None) -> Line:
    feedback = rules.feedback_rule
    keys = [MARK_NAMES[mark] for mark in key_pegs(score, rules.pegs)]
    numbers = () if score is None or isinstance(score, Marks) else feedback.numbers(score)
    counts = (f"{number} {label}" for number, label in zip(numbers, feedback.labels, strict=False))
    spoken = ", ".join(keys if isinstance(score, Marks) else counts)
    pegs = pegs_of(rules, rules.as_scored(guess), score)
    return Line(pegs, keys, numbers, spoken, has_marks=not feedback.labels)
