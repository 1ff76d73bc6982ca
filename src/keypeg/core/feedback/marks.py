"""Feedback with a mark for each place, as in Wordle and on children's boards."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from keypeg.core.errors import MalformedError
from keypeg.core.feedback.registry import register
from keypeg.core.feedback.rule import (
    EXACT,
    KEYHOLE,
    MISPLACED,
    Counts,
    Dial,
    DialChoice,
    Feedback,
    ScorePart,
)
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Marks
from keypeg.core.spaces import CodeSpace, ListedCodes, Symmetry
from keypeg.core.text import quote, tidy

# A mark's index here is its digit in the number of a score. The order is that of the characters.
DIGITS = ABSENT_MARK + EXACT_MARK + MISPLACED_MARK
_TILES, _KEY_PEGS = ("green", "yellow", "grey"), ("black", "white", "no key peg")
_PUNCTUATION = ",;\"'"


def read_signs(given: object) -> str:
    """A player's signs for exact, misplaced and absent. Spaces or commas may part them."""
    text = "".join(tidy(given).split()) if isinstance(given, str) else None
    signs = text[::2] if text and text[1::2] == ",," else text
    if signs is None or len(signs) not in (0, len(DIGITS)) or len({*signs}) < len(signs):
        raise MalformedError(
            "The marks must be three different signs, for exact, misplaced and absent, "
            f"as 210 or GYB, not {quote(str(given))}."
        )
    if not signs.isprintable() or {*signs} & {*_PUNCTUATION}:
        raise MalformedError(
            f"The marks {quote(signs)} have a sign that would be taken for punctuation."
        )
    return signs


class MarksFeedback(Feedback):
    """Exact pegs come first, then misplaced ones from the left while unmatched copies last."""

    summary = "a mark for each place, as in Wordle"
    parts = (
        EXACT._replace(explanation="it is right and in the right place"),
        MISPLACED._replace(explanation="it is right but in the wrong place"),
        ScorePart(
            "absent",
            "the {code} has no such {peg} to spare",
            KEYHOLE,
            "not in the {code}, or no more of it",
        ),
    )
    caution = ""
    gives_marks = True
    # Misplaced marks go to the leftmost copies, so the order of the places matters.
    symmetry = Symmetry(colors=True, places=False)
    counts = Counts(exact=True, colors=True)

    def __init__(self, secrets: CodeSpace) -> None:
        super().__init__(secrets)
        self.win = Marks(EXACT_MARK * self.pegs)
        self.labels = ()
        self._has_tiles = isinstance(secrets, ListedCodes)  # coloured as in Wordle

    def score(self, secret: str, guess: str) -> Marks:
        unmatched = [hidden for hidden, peg in zip(secret, guess, strict=True) if hidden != peg]
        marks = ""
        for hidden, peg in zip(secret, guess, strict=True):
            if hidden == peg:
                marks += EXACT_MARK
            elif peg in unmatched:
                unmatched.remove(peg)
                marks += MISPLACED_MARK
            else:
                marks += ABSENT_MARK
        return Marks(marks)

    @cached_property
    def scores(self) -> Sequence[Marks]:
        return _AllMarks(self.pegs)

    def why_impossible(self, score: AnyScore) -> str | None:
        if (score.exact, score.misplaced) == (self.pegs - 1, 1):
            return f"the one {self.secrets.peg_noun} left has no other place to go"
        return None

    def why_guess_cannot_get(self, score: AnyScore, guess: str) -> str | None:
        marked = list(zip(guess, str(score), strict=True))
        for place, (peg, mark) in enumerate(marked):
            if mark == MISPLACED_MARK and (peg, ABSENT_MARK) in marked[:place]:
                look = "yellow" if self._has_tiles else "misplaced"
                return f"of two copies of {peg}, the left one is marked {look} first"
        return super().why_guess_cannot_get(score, guess)

    def numbers(self, score: AnyScore) -> tuple[int, ...]:
        """For each place: 0 if absent, 1 if misplaced and 2 if exact."""
        return tuple(map((ABSENT_MARK + MISPLACED_MARK + EXACT_MARK).index, str(score)))

    def choices(self, score: AnyScore) -> tuple[str, ...]:
        return tuple(str(score))

    def write(self, score: AnyScore) -> str:
        return str(score)

    @cached_property
    def dials(self) -> tuple[Dial, ...]:
        marks = tuple(DialChoice(part.key, part.label, part.key) for part in self.parts)
        return tuple(Dial(f"place {place}", "", marks) for place in range(1, self.pegs + 1))

    def keys(self, score: AnyScore) -> str:
        return str(score)

    @property
    def example(self) -> Marks:
        one_of_each = EXACT_MARK + ABSENT_MARK + MISPLACED_MARK
        return Marks(one_of_each.ljust(self.pegs, ABSENT_MARK)[: self.pegs])

    @property
    def legend(self) -> str:
        if self._has_tiles:
            return f"a mark for each {self.secrets.peg_noun} (G green, Y yellow, - grey)"
        return "a mark for each place (G exact, Y misplaced, - absent)"

    @property
    def advice(self) -> str:
        return f"A score is {self.legend}, as {self.example}."

    @property
    def explanation(self) -> str:
        marks = zip(self.parts, _TILES if self._has_tiles else _KEY_PEGS, strict=True)
        lines = (f"\n  {part.key}, or {look}, if {part.explanation}" for part, look in marks)
        return f"a mark for each {self.secrets.peg_noun}:{';'.join(lines)}."


class Revealed(NamedTuple):
    """What a row of marks reveals, which Wordle's hard mode makes every later guess use.

    An absent peg reveals nothing here, and a misplaced one says nothing of its place.
    """

    places: dict[int, str]  # the symbol of each exact place, counted from 0
    copies: Counter[str]  # how often each symbol was shown, whether exact or misplaced

    @classmethod
    def by(cls, guess: str, marks: AnyScore) -> "Revealed":
        marked = list(zip(guess, str(marks), strict=True))
        return cls(
            {place: symbol for place, (symbol, mark) in enumerate(marked) if mark == EXACT_MARK},
            Counter(symbol for symbol, mark in marked if mark != ABSENT_MARK),
        )

    def moved_in(self, guess: str) -> list[int]:
        """The exact places that the guess does not keep."""
        return [place for place, symbol in self.places.items() if guess[place] != symbol]

    def missing_from(self, guess: str) -> list[str]:
        """The symbols that the guess uses less often than they were shown."""
        return [symbol for symbol, shown in self.copies.items() if guess.count(symbol) < shown]


class _AllMarks(Sequence[Marks]):
    """Every score in order. There are 3 ** pegs of them, so each is made when it is asked for."""

    def __init__(self, pegs: int) -> None:
        self._pegs = pegs

    def __len__(self) -> int:
        return int(len(DIGITS) ** self._pegs)

    def __getitem__(self, number: Any) -> Any:
        if not 0 <= number < len(self):
            raise IndexError(number)
        return Marks("".join(DIGITS[int(number) // 3**n % 3] for n in reversed(range(self._pegs))))

    def __contains__(self, score: object) -> bool:
        return isinstance(score, str) and len(score) == self._pegs and not score.strip(DIGITS)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        return int(value.translate(str.maketrans(DIGITS, "012")), 3)


register("marks", MarksFeedback)
