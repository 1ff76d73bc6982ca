"""What is certain, from the candidates themselves: the goals of a chain, and its last resort."""

from collections.abc import Sequence

from keypeg.coach.deductions.facts import Fact, Inference, placed, without_repetition
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words
from keypeg.coach.wording import rows_named
from keypeg.core.errors import TooLargeError
from keypeg.engine.candidates.feasibility import FeasibilityCheck
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.position import Position


class Certainties:
    """The colours that no known candidate has, those that all have, and the places where all agree.

    Where the candidates are only a sample, a search must still find no code that differs.
    """

    def __init__(self, position: Position, known: Knowledge) -> None:
        self._position, self._known = position, known
        rules, codes = position.rules, position.candidates.codes
        self._counterexamples: dict[Fact, Pattern] = {}
        for symbol in rules.secret_symbols:
            same = codes == rules.symbols.index(symbol)
            # Of a list's many letters, most are soon in no word that is left, which is no news.
            if not same.any() and not rules.codes:
                self._counterexamples[known.at_most(symbol, 0)] = Pattern.having(rules, symbol)
            if same.any(axis=1).all():
                self._counterexamples[known.at_least(symbol, 1)] = Pattern.lacking(rules, symbol)
            for place in same.all(axis=0).nonzero()[0].tolist():
                pattern = Pattern.lacking(rules, symbol, place)
                self._counterexamples[placed(symbol, place + 1)] = pattern

    def unstated(self) -> list[Fact]:
        return [] if self._known.is_solved else self._known.only_new(self._counterexamples)

    def by_search(self, rows: Sequence[int], words: Words) -> Inference | None:
        """One step for all that is proved and that no easier step has shown."""
        position = self._position
        check = FeasibilityCheck(position.rules, position.rows, position.control, quick=True)

        def is_proved(fact: Fact) -> bool:
            try:
                return position.candidates.complete or not check.find(self._counterexamples[fact])
            except TooLargeError:
                return False

        facts = without_repetition([*filter(is_proved, self.unstated())])
        if position.count == 1:
            facts = [fact for fact in facts if fact.settles_a_place]
        if not facts:
            return None
        text = f"A search of the codes that fit {rows_named(rows)} shows that {words.facts(facts)}."
        return Inference(rows, [], facts, text)
