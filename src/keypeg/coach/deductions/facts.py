"""What a deduction is made of. Rows, places and steps all count from 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from keypeg.core.sentences import Sentence

# The effort of the plainest inference, as from a row that scored nothing.
LEAST_EFFORT = 6
# In a reading or a remark, this stands for the colours of whichever facts come to be told.
ITS_COLORS = "<1 or 2>"


class Fact(NamedTuple):
    """From `least` to `most` of the pegs in these places hold one of these symbols."""

    symbols: str
    places: tuple[int, ...]
    least: int
    most: int

    @property
    def settles_a_place(self) -> bool:
        return len(self.symbols) == len(self.places) == self.least == 1

    def holds_in(self, code: str) -> bool:
        return self.least <= sum(code[p - 1] in self.symbols for p in self.places) <= self.most

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"places": list(self.places)}


def placed(symbol: str, place: int) -> Fact:
    return Fact(symbol, (place,), 1, 1)


def not_placed(symbol: str, *places: int) -> Fact:
    return Fact(symbol, places, 0, 0)


class Link(NamedTuple):
    """One sentence of a supposition, the rows that it reads, and the facts that it states.

    The first link states what is supposed, and the last what is shown. The contradiction, which
    comes just before that, has no facts.
    """

    rows: tuple[int, ...]
    text: Sentence
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Step:
    """Facts that follow from the rules, these rows, and the facts of these earlier steps.

    The text says why. It names no step by its number, so it can be shown by itself. A supposition
    also has its text as `links`. A search gives no reason that a person could follow.
    """

    rows: tuple[int, ...]
    steps: tuple[int, ...]
    facts: tuple[Fact, ...]
    text: Sentence
    links: tuple[Link, ...] = ()
    is_search: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": list(self.rows),
            "steps": list(self.steps),
            "facts": [fact.to_json() for fact in self.facts],
            "text": str(self.text),
            "links": [{"rows": list(link.rows), "text": str(link.text)} for link in self.links],
            "searched": self.is_search,
        }


@dataclass(eq=False, slots=True)
class Inference:
    """A step in the making: these facts follow from these rows and premises.

    A premise or a fact is about one symbol: whether it is in one place, or one bound on its
    copies. An inference with no facts is a contradiction.
    """

    rows: Sequence[int]
    premises: Sequence[Fact]
    facts: Sequence[Fact]
    reading: str = ""  # a clause on what the rows say
    remark: str = ""  # a clause that leads on to the facts, or that says what would go wrong
    strain: int = 0  # how much harder it is than the plain reading of a row
    links: Sequence["Inference"] = ()  # a supposition's consequences, and then its contradiction
    is_search: bool = False
    is_read_off: bool = False  # a word's coloured marks, which need no step to tell of them
    is_whole: bool = False  # its facts are told together, though only one may be needed
    says_premises: bool = False  # in its reading, so that they are not recalled as well

    @property
    def effort(self) -> int:
        """The work of reading it, in units of roughly two words."""
        if self.links:
            # What is hard by itself is harder still with a supposition to keep in mind.
            return LEAST_EFFORT + sum(link.effort + link.strain + 3 for link in self.links)
        per_premise = 1 + self.strain // 4
        return LEAST_EFFORT + self.strain + per_premise * len(self.premises) + bool(self.remark)
