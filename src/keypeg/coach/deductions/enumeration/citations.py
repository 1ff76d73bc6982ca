"""What a step must cite, so that its facts follow and no citation is to spare."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import and_
from typing import TypeVar

from keypeg.coach.deductions.budget import Budget
from keypeg.coach.deductions.enumeration.code_sets import CodeSet, CodeSets
from keypeg.coach.deductions.facts import Fact, Inference, Premise
from keypeg.coach.deductions.knowledge import Knowledge

Key = TypeVar("Key")


class Citations:
    def __init__(self, sets: CodeSets, known: Knowledge, budget: Budget) -> None:
        self.sets, self._known, self._budget = sets, known, budget
        self._of_step: dict[int, CodeSet] = {}
        self._left = sets.everything

    @property
    def left(self) -> CodeSet:
        """The codes that fit the facts of all the steps so far."""
        for number in range(len(self._of_step) + 1, len(self._known.inferences) + 1):
            self._of_step[number] = self.sets.fitting(self._known.inferences[number - 1].facts)
            self._left &= self._of_step[number]
        return self._left

    def useful_rows(self, numbers: Sequence[int]) -> list[int]:
        """The rows that would still rule out some code."""
        self._budget.spend_on_sets(len(numbers))
        return [number for number in numbers if self.left & self.sets.of_row(number) != self.left]

    def grounds(
        self, facts: Sequence[Fact], rows: Sequence[int]
    ) -> tuple[list[int], list[Premise]]:
        """Just enough of these rows, and then of what is known, for the facts to follow."""
        sets = self.sets
        against = sets.everything ^ sets.fitting(facts)
        rows = self._needed(against & self.left, {number: sets.of_row(number) for number in rows})
        against &= sets.fitting(rows=rows)
        premises = {
            Premise(fact, frozenset([number])): sets.of_fact(fact)
            for number in self._needed(against, self._of_step)
            for fact in self._known.inferences[number - 1].facts
        }
        return rows, self._needed(against, premises)

    def tightened(self, inference: Inference) -> Inference | None:
        """The inference with no citation to spare, or None if one of them has to stay.

        Its text still recalls what a dropped step showed. So a step is dropped only if no pruning
        can then lose it: because it settles a place, or because another cited step rests on it.
        """
        sets, rows, steps = self.sets, set(inference.rows), inference.steps
        against = sets.everything ^ sets.fitting(inference.facts)

        def follows(rows: set[int], steps: set[int]) -> bool:
            facts = [fact for number in steps for fact in self._known.inferences[number - 1].facts]
            self._budget.spend_on_sets(len(facts) + len(rows))
            return not against & sets.fitting(facts, rows)

        for number in sorted(steps):
            if self._survives_pruning(number, steps - {number}) and follows(rows, steps - {number}):
                steps.remove(number)
        has_spare_step = any(follows(rows, steps - {number}) for number in steps)
        if has_spare_step or any(follows(rows - {number}, steps) for number in rows):
            return None
        premises = [Premise(fact, cited & steps) for fact, cited in inference.premises]
        return inference._replace(premises=premises)

    def _survives_pruning(self, number: int, others: set[int]) -> bool:
        """Whether the step settles a place, or one of the other steps rests on it."""
        known, ancestors = self._known, set(others)
        for later in range(len(known.inferences), number, -1):
            if later in ancestors:
                ancestors |= known.inferences[later - 1].steps
        return number in ancestors or any(number in each.steps for each in known.settled.values())

    def _needed(self, against: CodeSet, sets: Mapping[Key, CodeSet]) -> list[Key]:
        """A few of the sets that together leave out all these codes, with none to spare."""
        chosen, left = [], against
        while left:
            self._budget.spend_on_sets(3 * len(sets))
            chosen.append(min(sets, key=lambda key: (left & sets[key]).bit_count()))
            left &= sets[chosen[-1]]
        for key in chosen[:]:
            if not reduce(and_, (sets[other] for other in chosen if other != key), against):
                chosen.remove(key)
        return [key for key in sets if key in chosen]
