"""What a deduction is made of. Rows, places and steps all count from 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Fact(NamedTuple):
    """From `least` to `most` of the pegs in these places hold one of these symbols."""

    symbols: str
    places: tuple[int, ...]
    least: int
    most: int

    @property
    def settles_a_place(self) -> bool:
        return len(self.symbols) == len(self.places) == self.least == 1

    def is_certainty(self, pegs: int) -> bool:
        """Whether it rules colours out of the whole code, or shows that the code has a colour."""
        is_present = len(self.symbols) == 1 and self.least > 0
        return is_present or (len(self.places) == pegs and not self.most)

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"places": list(self.places)}


def placed(symbol: str, place: int) -> Fact:
    return Fact(symbol, (place,), 1, 1)


def not_placed(symbols: str, *places: int) -> Fact:
    return Fact(symbols, places, 0, 0)


def without_repetition(facts: Sequence[Fact]) -> list[Fact]:
    """Where a place is settled, it need not also be said that the code has its colour."""
    settled = {fact.symbols for fact in facts if fact.settles_a_place}
    return [fact for fact in facts if fact.settles_a_place or fact.symbols not in settled]


@dataclass(frozen=True)
class Step:
    """Facts that follow from the rules, these rows, and the facts of these earlier steps.

    The text says why. It names no step by its number, so it can be shown by itself.
    """

    rows: tuple[int, ...]
    steps: tuple[int, ...]
    facts: tuple[Fact, ...]
    text: str

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": list(self.rows),
            "steps": list(self.steps),
            "facts": [fact.to_json() for fact in self.facts],
            "text": self.text,
        }


class Premise(NamedTuple):
    """A fact, and the steps that show it. There are none if the rules alone say so."""

    fact: Fact
    steps: frozenset[int] = frozenset()


class Inference(NamedTuple):
    """A step in the making, which also knows just what it takes from each earlier step."""

    rows: Sequence[int]
    premises: Sequence[Premise]
    facts: Sequence[Fact]
    text: str

    @property
    def steps(self) -> set[int]:
        return {number for premise in self.premises for number in premise.steps}

    def as_step(self) -> Step:
        return Step(tuple(self.rows), tuple(sorted(self.steps)), tuple(self.facts), self.text)
