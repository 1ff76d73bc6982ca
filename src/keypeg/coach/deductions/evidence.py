"""What the candidates agree on. It gives the reasoner its aims, and stands in where it fails.

On a list it only gives the aims: what the rows do not show is left unsaid.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import and_

from keypeg.coach.deductions.enumeration import CodeSets, fewest, sample_of_secrets
from keypeg.coach.deductions.facts import Fact, Inference, not_placed, placed
from keypeg.coach.deductions.knowledge import clues_of
from keypeg.coach.deductions.reasoner import Problem
from keypeg.coach.wording import rows_named
from keypeg.core.errors import TooLargeError
from keypeg.core.scores import Row
from keypeg.engine.candidates.fitting import FeasibilityCheck
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.codes import secret_array
from keypeg.engine.limits import MAX_LISTED
from keypeg.engine.position import Position


class Evidence:
    """Some code must fit the rows. They are given as the player numbers them, with any repeats."""

    def __init__(self, position: Position, rows: Sequence[Row], work: int) -> None:
        self.position, self._rules, self._rows = position, position.rules, rows
        self.row_numbers = tuple(range(1, len(rows) + 1))
        self.problem = Problem(position.rules, rows, position.control, work)
        self._is_listed = self._rules.secret_count <= MAX_LISTED

    @cached_property
    def truths(self) -> list[Fact]:
        """If the candidates are only a sample, some of these may be false."""
        return [*filter(self.problem.blank.is_open, dict.fromkeys(self._agreed()))]

    @property
    def certainties(self) -> list[Fact]:
        """The truths that settle a place, or say that a colour is in or out."""
        everywhere = self.problem.blank.places
        return [f for f in self.truths if f.least or (not f.most and f.places == everywhere)]

    def _agreed(self) -> Iterator[Fact]:
        rules, blank = self._rules, self.problem.blank
        played = {symbol for clue in self.problem.clues for symbol in clue.places_of}
        for symbol in rules.secret_symbols:
            same = self.position.candidates.codes == rules.symbols.index(symbol)
            copies, holders = same.sum(axis=1), dict(enumerate(same.sum(axis=0).tolist(), 1))
            yield from (blank.at_least(symbol, count + 1) for count in range(copies.min()))
            yield from (placed(symbol, place) for place in holders if holders[place] == len(same))
            # Of a list's many letters, most are soon in no word that is left, which is no news.
            if symbol in played or not rules.codes:
                limits = range(copies.max(), min(2, blank.most_copies))
                yield from (blank.at_most(symbol, count) for count in limits)
                yield from (not_placed(symbol, place) for place in holders if not holders[place])

    def is_proved(self, certainty: Fact) -> bool:
        """Where the candidates are only a sample, a search must find no code that differs."""
        rules, (symbol, places, least, _) = self._rules, certainty
        if self.position.candidates.complete or least > 1:
            return self.position.candidates.complete
        place = places[0] - 1 if certainty.settles_a_place else None
        other = Pattern.lacking(rules, symbol, place) if least else Pattern.having(rules, symbol)
        try:
            return not self._feasibility.find(other)
        except TooLargeError:
            return False

    @cached_property
    def _feasibility(self) -> FeasibilityCheck:
        position = self.position
        return FeasibilityCheck(position.rules, position.rows, position.control, quick=True)

    @cached_property
    def sets(self) -> CodeSets:
        secrets = secret_array if self._is_listed else sample_of_secrets
        return CodeSets(self._rules, secrets(self._rules))

    def search(self, facts: Sequence[Fact], earlier: Sequence[Inference] = ()) -> Inference:
        """True facts that no reason shows, from as few rows and then as few earlier facts as do."""
        rows, premises = [clue.number for clue in clues_of(self._rules, self._rows)], []
        count = None
        if self._is_listed:
            sets = self.sets
            of_row = {number: sets.of_row(self._rows[number - 1]) for number in rows}
            shown = {fact: sets.of_fact(fact) for each in earlier for fact in each.facts}
            against = sets.everything ^ sets.fitting(facts)
            rows = fewest(of_row, against & sets.fitting(shown))
            fitting = reduce(and_, map(of_row.__getitem__, rows), sets.everything)
            premises = fewest(shown, against & fitting)
            count = (fitting & sets.fitting(premises)).bit_count()
        tests = ["this"] if premises else []
        tests += [rows_named(rows)] if rows else []
        reading, remark = _search_in_words(count, " and ".join(tests))
        return Inference(rows, premises, facts, reading, remark, is_search=True)


def _search_in_words(count: int | None, tests: str) -> tuple[str, str]:
    """A clause on the codes that fit the tests, and the words that refer back to them."""
    checked = "I checked every code"
    if not tests:
        return checked, "in all of them"
    if count is None:
        return f"{checked} that fits {tests}", "in all of them"
    if count == 1:
        return f"{checked}, and only one fits {tests}", "in it"
    if count == 2:
        return f"{checked}, and only two fit {tests}", "in both"
    return f"{checked}, and {count:,} fit {tests}", "in all of them"
