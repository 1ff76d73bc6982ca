"""A row as the inferences read it, and how it stands in the light of what is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from keypeg.coach.deductions.facts import Premise
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row


class SortedPegs(NamedTuple):
    """Why some pegs of a row are exact, why some are not, and the others by their places."""

    right: list[Premise]
    wrong: list[Premise]
    unsure: dict[int, str]


@dataclass(frozen=True)
class Clue:
    """Its pegs are those of the guess, without any blanks and holes that can match nothing."""

    number: int
    pegs: dict[int, str]
    places_of: dict[str, tuple[int, ...]]
    score: AnyScore
    every_copy_scores: bool  # as under the rule `each`, however few copies the code has

    @property
    def total(self) -> int:
        return self.score.exact + self.score.misplaced

    def copies(self, symbol: str) -> int:
        return len(self.places_of[symbol])

    def scored_by(self, symbol: str, copies_in_code: int) -> int:
        """How many of the row's pegs of this symbol score, in the right place or not."""
        if self.every_copy_scores and copies_in_code:
            return self.copies(symbol)
        return min(self.copies(symbol), copies_in_code)

    def fewest_scored(self, known: Knowledge) -> dict[str, int]:
        return {symbol: self.scored_by(symbol, known.least(symbol)) for symbol in self.places_of}

    def most_scored(self, known: Knowledge) -> dict[str, int]:
        return {symbol: self.scored_by(symbol, known.most(symbol)) for symbol in self.places_of}

    def why_scores(self, known: Knowledge, symbol: str) -> Premise:
        """That the code has the copies of a symbol which are known to score in this row."""
        count = 1 if self.every_copy_scores else self.scored_by(symbol, known.least(symbol))
        return known.why_least(symbol, count)

    def sorted_pegs(self, known: Knowledge) -> SortedPegs:
        pegs = SortedPegs([], [], {})
        for place, symbol in self.pegs.items():
            if known.holds(place, symbol):
                pegs.right.append(known.settled[place])
            elif (symbol, place) in known.excluded:
                pegs.wrong.append(known.excluded[symbol, place])
            else:
                pegs.unsure[place] = symbol
        return pegs


def clues_of(rules: Rules, rows: Sequence[Row]) -> list[Clue]:
    """A row that is repeated is read only where it first stands."""
    clues: dict[Row, Clue] = {}
    for number, row in enumerate(rows, 1):
        scored = enumerate(rules.as_scored(row.guess), 1)
        pegs = {place: peg for place, peg in scored if peg in rules.secret_symbols}
        places_of = {
            symbol: tuple(place for place, peg in pegs.items() if peg == symbol)
            for symbol in sorted(set(pegs.values()), key=rules.symbols.index)
        }
        clues.setdefault(row, Clue(number, pegs, places_of, row.score, rules.feedback == "each"))
    return list(clues.values())
