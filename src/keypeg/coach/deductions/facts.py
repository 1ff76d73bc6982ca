"""What a deduction is made of. Rows, places and steps all count from 1."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Fact(NamedTuple):
    """From `least` to `most` of the pegs in these places hold one of these symbols."""

    symbols: str
    places: tuple[int, ...]
    least: int
    most: int

    def holds_for(self, code: str) -> bool:
        count = sum(code[place - 1] in self.symbols for place in self.places)
        return self.least <= count <= self.most

    @property
    def settles_a_place(self) -> bool:
        return len(self.symbols) == len(self.places) == self.least == 1

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"places": list(self.places)}


def placed(symbol: str, place: int) -> Fact:
    return Fact(symbol, (place,), 1, 1)


def not_placed(symbols: str, *places: int) -> Fact:
    return Fact(symbols, places, 0, 0)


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
