"""Pegs and rows as plain data for the templates, each with its words for a screen reader."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from keypeg.coach.wording import peg_name
from keypeg.core.feedback.rule import BLACK, KEYHOLE, WHITE
from keypeg.core.rules import STANDARD, Rules
from keypeg.core.scores import AnyScore
from keypeg.core.sentences import Drawing, parts_of
from keypeg.play.display.peg_colors import peg_colors

_KEY_CLASSES = {BLACK: "exact", WHITE: "misplaced", KEYHOLE: "absent"}


class Peg(NamedTuple):
    """A hole, and a peg that is blanked, have no colour."""

    symbol: str
    color: str | None
    name: str
    is_letter: bool = False  # of a word, which is spoken whole


class DrawnRow(NamedTuple):
    """A row. It has a class for each keyhole, and each of its numbers has that of its key peg."""

    pegs: tuple[Peg, ...]
    keys: tuple[str, ...]
    numbers: tuple[tuple[str, str], ...]
    spoken_score: str
    has_marks: bool

    @property
    def spoken_guess(self) -> str:
        """Each peg with its mark."""
        return ", ".join(f"{peg.name} {key}" for peg, key in zip(self.pegs, self.keys, strict=True))


def key_classes(keys: str) -> str:
    """The names by which the style sheets draw these key pegs."""
    return " ".join(_KEY_CLASSES[key] for key in keys)


def is_picture(character: str) -> bool:
    """Whether it is an emoji, or another sign of that kind."""
    return len(character) == 1 and unicodedata.category(character) == "So"


def pegs_of(rules: Rules, code: str, score: AnyScore | None = None) -> list[Peg]:
    colors = peg_colors(rules, code, score)
    is_word = rules.code_noun == "word"
    return [
        Peg(peg, color, peg_name(rules, peg), is_word)
        for peg, color in zip(code, colors, strict=True)
    ]


def drawn_row(rules: Rules, guess: str, score: AnyScore | None = None) -> DrawnRow:
    feedback = rules.feedback_rule
    pegs = tuple(pegs_of(rules, rules.as_shown(guess), score) if guess else ())
    keys = tuple(map(key_classes, feedback.keys(score) if score else KEYHOLE * rules.pegs))
    if feedback.gives_marks or not score:
        return DrawnRow(pegs, keys, (), ", ".join(keys) if score else "", feedback.gives_marks)
    chosen = [*zip(feedback.parts, feedback.choices(score), strict=True)]
    numbers = tuple((key_classes(part.key), text) for part, text in chosen)
    spoken = (f"{text} {part.label}" if text.isdigit() else f"a {text}" for part, text in chosen)
    return DrawnRow(pegs, keys, numbers, ", ".join(spoken), has_marks=False)


def around_drawings(text: str) -> Iterator[tuple[str, Drawing | None, str]]:
    """Each drawing in a sentence, with the words before it, and what clings to it, as a comma."""
    before, *rest = parts_of(text)
    for drawing, following in zip(rest[::2], rest[1::2], strict=True):
        assert isinstance(drawing, Drawing)
        after, space, words = str(following).partition(" ")
        yield str(before), drawing, after
        before = space + words
    yield str(before), None, ""


def example_game() -> list[DrawnRow]:
    """The rows that decorate the first page. The last of them wins."""
    guesses = ("5566", "2738", "3251", "1324", "1234")
    secret = guesses[-1]
    return [drawn_row(STANDARD, guess, STANDARD.score(secret, guess)) for guess in guesses]
