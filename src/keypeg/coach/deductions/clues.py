"""A row as the inferences read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row


@dataclass(frozen=True)
class Clue:
    """`pegs` has the guess by place, without blanked pegs and holes that can match nothing."""

    number: int
    pegs: dict[int, str]
    score: AnyScore
    every_copy_scores: bool  # as under the rule `each`, however few copies the code has

    @property
    def total(self) -> int:
        return self.score.exact + self.score.misplaced

    @cached_property
    def places_of(self) -> dict[str, tuple[int, ...]]:
        return {
            symbol: tuple(place for place, peg in self.pegs.items() if peg == symbol)
            for symbol in self.pegs.values()
        }

    def copies(self, symbol: str) -> int:
        return len(self.places_of[symbol])

    def scored_by(self, symbol: str, copies_in_code: int) -> int:
        """How many of the row's pegs of this symbol score, in the right place or not."""
        if self.every_copy_scores and copies_in_code:
            return self.copies(symbol)
        return min(self.copies(symbol), copies_in_code)


def clues_of(rules: Rules, rows: Sequence[Row]) -> list[Clue]:
    """A row that is repeated is read only where it first stands."""
    clues: dict[Row, Clue] = {}
    for number, row in enumerate(rows, 1):
        scored = enumerate(rules.as_scored(row.guess), 1)
        pegs = {place: peg for place, peg in scored if peg in rules.secret_symbols}
        clues.setdefault(row, Clue(number, pegs, row.score, rules.feedback == "each"))
    return list(clues.values())
