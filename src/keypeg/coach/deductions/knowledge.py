"""What the steps so far have shown, arranged as a person's notes would be."""

from collections.abc import Iterable
from typing import NamedTuple

from keypeg.coach.deductions.facts import Fact, Step, not_placed
from keypeg.core.rules import Rules
from keypeg.engine.candidates.pattern import Pattern


class Premise(NamedTuple):
    """A fact, and the steps that show it. There are none if the rules alone say so."""

    fact: Fact
    steps: frozenset[int] = frozenset()


def step_from(
    rows: Iterable[int], premises: Iterable[Premise], facts: Iterable[Fact], text: str
) -> Step:
    cited = {number for premise in premises for number in premise.steps}
    return Step(tuple(rows), tuple(sorted(cited)), tuple(facts), text)


class Knowledge:
    """Besides each step's facts, it notes what goes without saying.

    For example, if place 1 is 5, then the code has a 5 and place 1 is not 6.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.symbols = rules, rules.secret_symbols
        self.places = tuple(range(1, rules.pegs + 1))
        self.steps: list[Step] = []
        self.settled: dict[int, Premise] = {}
        self.excluded: dict[tuple[str, int], Premise] = {}  # by symbol and place
        self.groups: list[Premise] = []  # counts of several symbols together, in the whole code
        self._most_copies = rules.pegs if rules.repeats else 1
        self._least = {symbol: Premise(self.at_least(symbol, 0)) for symbol in self.symbols}
        self._most = {s: Premise(self.at_most(s, self._most_copies)) for s in self.symbols}
        self._stated: set[Fact] = set()
        for place, allowed in enumerate(Pattern.anything(rules).places, 1):
            for symbol in set(self.symbols) - set(allowed):
                self._exclude(symbol, place, Premise(not_placed(symbol, place)))

    def at_least(self, symbols: str, count: int) -> Fact:
        return Fact(symbols, self.places, count, len(self.places))

    def at_most(self, symbols: str, count: int) -> Fact:
        return Fact(symbols, self.places, 0, count)

    def exactly(self, symbols: str, count: int) -> Fact:
        return Fact(symbols, self.places, count, count)

    def least(self, symbol: str) -> int:
        return self._least[symbol].fact.least

    def most(self, symbol: str) -> int:
        return self._most[symbol].fact.most

    def why_least(self, symbol: str, count: int | None = None) -> Premise:
        """That the code has as many copies as are known, or else just `count` of them."""
        premise = self._least[symbol]
        return premise._replace(fact=self.at_least(symbol, count)) if count else premise

    def why_most(self, symbol: str) -> Premise:
        return self._most[symbol]

    def not_ruled_out(self, symbols: str) -> str:
        return "".join(filter(self.most, symbols))

    def holds(self, place: int, symbol: str) -> bool:
        return place in self.settled and self.settled[place].fact.symbols == symbol

    def is_open(self, place: int, symbol: str) -> bool:
        """Whether it is still unknown if the symbol is in the place."""
        return place not in self.settled and (symbol, place) not in self.excluded

    @property
    def code(self) -> str | None:
        """The secret, once every place is settled."""
        if len(self.settled) < len(self.places):
            return None
        return "".join(self.settled[place].fact.symbols for place in self.places)

    def is_new(self, fact: Fact) -> bool:
        symbols, places, least, most = fact
        if fact.settles_a_place:
            return places[0] not in self.settled
        if places == self.places:
            return self._is_new_count(self.not_ruled_out(symbols), least, most)
        if not most:
            return any(self.is_open(place, symbol) for place in places for symbol in symbols)
        return fact not in self._stated

    def _is_new_count(self, symbols: str, least: int, most: int) -> bool:
        if symbols == self.not_ruled_out(self.symbols):
            return False
        known_least = sum(map(self.least, symbols))
        known_most = min(sum(map(self.most, symbols)), len(self.places))
        for group, _ in self.groups if len(symbols) > 1 and most else ():
            if self.not_ruled_out(group.symbols) == symbols:
                known_least, known_most = max(known_least, group.least), min(known_most, group.most)
        return least > known_least or most < known_most

    def only_new(self, facts: Iterable[Fact]) -> list[Fact]:
        return [*filter(self.is_new, facts)]

    def learn(self, step: Step) -> None:
        self.steps.append(step)
        for fact in step.facts:
            self._note(Premise(fact, frozenset([len(self.steps)])))
        for symbol in self.symbols:
            self._count_placed_copies(symbol)

    def _note(self, premise: Premise) -> None:
        (symbols, places, least, most), steps = premise
        self._stated.add(premise.fact)
        if premise.fact.settles_a_place:
            self.settled.setdefault(places[0], premise)
            for other in self.symbols.replace(symbols, ""):
                self._exclude(other, places[0], premise)
        if len(symbols) == 1 and least > self.least(symbols):
            self._least[symbols] = Premise(self.at_least(symbols, least), steps)
        if len(symbols) > 1 and most and places == self.places:
            self.groups.append(premise)
            return
        for symbol in symbols:
            if places == self.places and most < self.most(symbol):
                self._most[symbol] = Premise(self.at_most(symbol, most), steps)
            for place in () if most else places:
                narrowed = not_placed(symbol, *places if places == self.places else [place])
                self._exclude(symbol, place, Premise(narrowed, steps))

    def _count_placed_copies(self, symbol: str) -> None:
        own = [place for place in self.places if self.holds(place, symbol)]
        steps = frozenset(number for place in own for number in self.settled[place].steps)
        if len(own) > self.least(symbol):
            self._least[symbol] = Premise(self.at_least(symbol, len(own)), steps)
        if own and len(own) == self.most(symbol):
            steps |= self._most[symbol].steps
            for place in set(self.places) - set(own):
                self._exclude(symbol, place, Premise(not_placed(symbol, place), steps))

    def _exclude(self, symbol: str, place: int, premise: Premise) -> None:
        """The first reason is kept, unless the new one is that the symbol is nowhere at all."""
        is_absent = premise.fact == self.at_most(symbol, 0)
        if (symbol, place) not in self.excluded or is_absent:
            self.excluded[symbol, place] = premise
