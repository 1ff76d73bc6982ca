"""Steps that suppose something and show that it fails. They try every secret, under any rules."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from keypeg.coach.deductions.budget import Budget
from keypeg.coach.deductions.code_sets import CodeSet, CodeSets
from keypeg.coach.deductions.facts import Fact, Step, not_placed, placed
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words
from keypeg.coach.wording import rows_named
from keypeg.core.scores import Row

Key = TypeVar("Key")
_MOST_PREMISES_SAID = 3


class _Case(NamedTuple):
    fact: Fact
    rows: tuple[int, ...]
    steps: tuple[int, ...]
    gain: float


class Cases:
    def __init__(
        self,
        rows: Sequence[Row],
        numbers: Sequence[int],
        known: Knowledge,
        words: Words,
        budget: Budget,
    ) -> None:
        self._rows, self._numbers, self._known, self._words = rows, numbers, known, words
        self._budget = budget
        self.sets = CodeSets(known.rules, rows)
        self._of_step: dict[int, CodeSet] = {}
        self._left = self.sets.everything
        self._size = known.rules.secret_count

    def easiest(self) -> Step | None:
        for n, step in enumerate(self._known.steps, 1):
            if n not in self._of_step:
                self._of_step[n] = self.sets.fitting(step.facts)
                self._left &= self._of_step[n]
        left = self._left
        telling = [n for n in self._numbers if left & self.sets.of_row(n) != left]
        tiers = [
            [()],
            combinations(telling, 1),
            combinations(telling, 2),
            combinations(telling, 3),
            [tuple(telling)],
        ]
        for tier in tiers:
            cases = [case for rows in tier for case in self._cases(rows)]
            if cases:
                return self._step(
                    min(cases, key=lambda case: len(case.rows) + len(case.steps) - 1.0 * case.gain)
                )
        return None

    def _cases(self, rows: tuple[int, ...]) -> Iterator[_Case]:
        sets, left = self.sets, self._left
        by_rows = sets.fitting(rows=rows)
        for fact in self._true_of(left & by_rows):
            kept = left & sets.of_fact(fact)
            if rows:
                if kept == left:
                    continue
            elif not (self._known.is_new(fact) and self._is_notable(fact)):
                continue
            against = sets.everything ^ sets.of_fact(fact)
            steps = self._needed(against & by_rows, self._of_step)
            used = rows
            if len(rows) > 3:
                for n in steps:
                    against &= self._of_step[n]
                used = tuple(sorted(self._needed(against, {n: sets.of_row(n) for n in rows})))
            yield _Case(
                fact, used, tuple(sorted(steps)), math.log2(left.bit_count() / kept.bit_count())
            )

    def _is_notable(self, fact: Fact) -> bool:
        if fact.settles_a_place:
            return True
        return (
            not self._known.rules.codes
            and fact.places == self._known.places
            and (fact.least > 0 or not fact.most)
            and self.sets.of_fact(fact) != self.sets.everything
        )

    def _true_of(self, codes: CodeSet) -> Iterator[Fact]:
        known, sets = self._known, self.sets
        self._budget.spend(len(known.symbols) * len(known.places) * 2 * self._size)
        missing = [
            (s, p)
            for p in known.places
            for s in known.symbols
            if known.is_open(p, s) and not codes & sets.of_fact(placed(s, p))
        ]
        absent = ""
        for symbol in known.not_ruled_out(known.symbols):
            least, most = known.least(symbol), known.most(symbol)
            while least < most and not codes & sets.of_fact(known.at_most(symbol, least)):
                least += 1
                yield known.at_least(symbol, least)
            while least < most and not codes & sets.of_fact(known.at_least(symbol, most)):
                most -= 1
            if most < known.most(symbol):
                yield known.at_most(symbol, most)
            if not most:
                absent += symbol
            elif len(places := [p for s, p in missing if s == symbol]) > 1:
                yield not_placed(symbol, *places)
        if len(absent) > 1:
            yield known.at_most(absent, 0)
        for place in known.places:
            symbols = "".join(s for s, p in missing if p == place)
            rest = [s for s in known.symbols if known.is_open(place, s) and s not in symbols]
            if len(rest) == 1:
                yield placed(rest[0], place)
            elif len(symbols) > 1:
                yield not_placed(symbols, place)
            yield from (not_placed(symbol, place) for symbol in symbols)

    def _needed(self, against: CodeSet, sets: Mapping[Key, CodeSet]) -> list[Key]:
        chosen, left = [], against
        while left:
            self._budget.spend(len(sets) * 4 * self._size)
            best = min(sets, key=lambda key: (left & sets[key]).bit_count())
            chosen.append(best)
            left &= sets[best]
        for key in chosen[:]:
            left = against
            for other in chosen:
                if other != key:
                    left &= sets[other]
            if not left:
                chosen.remove(key)
        return chosen

    def _step(self, case: _Case) -> Step:
        sets, words, fact = self.sets, self._words, case.fact
        against = sets.everything ^ sets.of_fact(fact)
        cited = {f: sets.of_fact(f) for n in case.steps for f in self._known.steps[n - 1].facts}
        premises = self._needed(against & sets.fitting(rows=case.rows), cited)
        text = f"We know that {words.facts(premises)}. " if premises else ""
        if not case.rows:
            text += f"So {words.facts([fact])}."
        else:
            write = self._known.rules.feedback_rule.write
            if len(case.rows) == 1:
                score = write(self._rows[case.rows[0] - 1].score)
                then = f"row {case.rows[0]} could not score {score}"
            else:
                then = f"{rows_named(case.rows)} could not all score as they did"
            text += f"Suppose {words.opposite(fact)}: then {then}. So {words.facts([fact])}."
        return Step(case.rows, case.steps, (fact,), text)
