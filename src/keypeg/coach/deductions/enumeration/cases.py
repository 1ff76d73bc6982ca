"""Steps that need a case to be tried.

Sets of codes show which facts follow from which rows. Where a supposition can be followed to its
contradiction in words, the step does so. Otherwise it says only which rows fail.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from keypeg.coach.deductions.budget import Budget
from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.enumeration.citations import Citations
from keypeg.coach.deductions.enumeration.code_sets import CodeSet
from keypeg.coach.deductions.facts import Fact, Inference, not_placed, placed
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.suppositions import refute_opposite
from keypeg.coach.deductions.wording import Words
from keypeg.coach.wording import rows_named

# Of the cases on equally many rows, the most useful are tried, until a few can be put into words.
_MOST_TRIED, _ENOUGH_TOLD = 6, 2
# A case of no more difficulty than this is taken without a look at cases that need more rows.
_EASY = 2
# This is added to the difficulty of a case whose reason is left for the reader to work out.
_UNTOLD = 12
# To keep solutions short, a case counts as this much easier for each halving of the possible
# codes, and for showing that a colour is in or out or a place is settled.
_WORTH_OF_A_HALVING, _WORTH_OF_A_GOAL = 2, 2


class _Case(NamedTuple):
    """A fact that follows from some rows and what is known, and how much it is worth having."""

    fact: Fact
    rows: tuple[int, ...]
    worth: float


class _Rated(NamedTuple):
    difficulty: float
    inference: Inference


class Cases:
    def __init__(
        self,
        citations: Citations,
        clues: Sequence[Clue],
        known: Knowledge,
        words: Words,
        budget: Budget,
    ) -> None:
        self._citations, self._clues = citations, {clue.number: clue for clue in clues}
        self._known, self._words, self._budget = known, words, budget

    def easiest(self, goals: Collection[Fact]) -> Inference | None:
        """Once no certain fact is left as a goal, only cases on one row are worth the trouble."""
        useful = self._citations.useful_rows([*self._clues])
        rated: list[_Rated] = []
        for count in (0, 1, 2, len(useful)) if goals else (1,):
            if rated and count > 2:
                break
            choices = combinations(useful, count)
            cases = [case for rows in choices for case in self._cases(rows, goals)]
            cases.sort(key=lambda case: -case.worth)
            rated += islice(self._told_in_full(cases), _ENOUGH_TOLD)
            if any(each.difficulty <= _EASY for each in rated):
                break
            rated += map(self._told_briefly, cases[:_ENOUGH_TOLD])
        return min(rated, key=lambda each: each.difficulty).inference if rated else None

    def _cases(self, rows: tuple[int, ...], goals: Collection[Fact]) -> Iterator[_Case]:
        sets, left = self._citations.sets, self._citations.left
        count = left.bit_count()
        for fact in self._true_of(left & sets.fitting(rows=rows)):
            self._budget.spend_on_sets(3)
            halvings = math.log2(count / (left & sets.of_fact(fact)).bit_count())
            if worth := _WORTH_OF_A_HALVING * halvings + _WORTH_OF_A_GOAL * (fact in goals):
                yield _Case(fact, rows, worth)

    def _true_of(self, codes: CodeSet) -> Iterator[Fact]:
        """The new facts about one symbol, or one place, that hold for all these codes."""
        known, of_fact = self._known, self._citations.sets.of_fact
        self._budget.spend_on_sets(len(known.symbols) * (len(known.places) + 2))
        absent = set()
        for symbol in known.not_ruled_out(known.symbols):
            least, most = known.least(symbol), known.most(symbol)
            while least < most and not codes & of_fact(known.at_most(symbol, least)):
                least += 1
                yield known.at_least(symbol, least)
            while least < most and not codes & of_fact(known.at_least(symbol, most)):
                most -= 1
            if most < known.most(symbol):
                yield known.at_most(symbol, most)
            if not most:
                absent.add(symbol)
        for place in known.places:
            symbols = [symbol for symbol in known.symbols if known.is_open(place, symbol)]
            seen = [symbol for symbol in symbols if codes & of_fact(placed(symbol, place))]
            yield from (not_placed(s, place) for s in symbols if s not in absent and s not in seen)
            if len(seen) == 1:
                yield placed(seen[0], place)

    def _told_in_full(self, cases: Sequence[_Case]) -> Iterator[_Rated]:
        if self._budget.is_low:
            return
        known = self._known
        for fact, rows, worth in cases[:_MOST_TRIED]:
            clues = [self._clues[number] for number in rows]
            told = refute_opposite(fact, clues, known, self._words, self._budget)
            if told:
                tight = self._citations.tightened(told.inference)
                effort = told.effort + len(told.inference.rows) + (0 if tight else _UNTOLD)
                yield _Rated(effort - worth, tight or told.inference)

    def _told_briefly(self, case: _Case) -> _Rated:
        words, facts = self._words, [case.fact]
        rows, premises = self._citations.grounds(facts, case.rows)
        write = self._known.rules.feedback_rule.write
        if 0 < len(rows) <= 2:
            scores = [write(self._clues[number].score) for number in rows]
            then = f"row {rows[0]} could not score {scores[0]}"
            if len(rows) == 2:
                then += f" while row {rows[1]} scored {scores[1]}"
            text = words.supposition(case.fact, then)
        elif rows:
            text = words.supposition(case.fact, f"{rows_named(rows)} could not all be right")
        else:
            cause = "That leaves" if premises else "The rules leave"
            text = f"{cause} no choice: {words.facts(facts)}."
        effort = _UNTOLD + len(words.clauses(premise.fact for premise in premises))
        inference = Inference(rows, premises, facts, words.reminder(premises) + text)
        return _Rated(effort + 2 * len(rows) - case.worth, inference)
