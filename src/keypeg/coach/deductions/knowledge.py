"""What has been shown so far, as a person's notes would have it, and how each row stands."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from keypeg.coach.deductions.facts import Fact, Inference, not_placed, placed
from keypeg.core.feedback.rule import Counts
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row
from keypeg.engine.candidates.pattern import Pattern


class Source(NamedTuple):
    """An inference, and the one of its facts that is drawn on."""

    inference: Inference
    fact: Fact


class Knowledge:
    """Besides the facts of each inference, it notes what goes without saying.

    For example, if place 1 is 5, then the code has a 5 and place 1 is not 6. Each note keeps the
    first reason that it was given.

    The notes leave out how colours and places depend on each other, as in "if place 1 is 5, there
    is no 6". So every possible code fits the notes, but a code that fits them may break a row.
    """

    def __init__(self, rules: Rules, facts: Iterable[Fact] = ()) -> None:
        self.rules, self.symbols, self.pegs = rules, rules.secret_symbols, rules.pegs
        # Rules with a field of their own may score in any way, whatever their feedback rule claims.
        self.counts = rules.feedback_rule.counts if rules.has_only_known_fields else Counts()
        self.places = tuple(range(1, rules.pegs + 1))
        self.most_copies = rules.pegs if rules.repeats else 1
        self.least = dict.fromkeys(self.symbols, 0)
        self.most = dict.fromkeys(self.symbols, self.most_copies)
        self.possible = dict(enumerate(Pattern.anything(rules).places, 1))
        self.settled: dict[int, str] = {}
        # There are none for what the rules alone say.
        self.sources: dict[Fact, tuple[Source, ...]] = {
            not_placed(symbol, place): ()
            for place, allowed in self.possible.items()
            for symbol in self.symbols
            if symbol not in allowed
        }
        self.learn(Inference((), (), [*facts]))

    def copy(self) -> "Knowledge":
        twin = copy(self)
        for name in ("least", "most", "possible", "settled", "sources"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    @property
    def loose(self) -> dict[str, int]:
        """The symbols that the code is known to have, with their copies that have no place yet."""
        settled = [*self.settled.values()]
        copies = {symbol: least - settled.count(symbol) for symbol, least in self.least.items()}
        return {symbol: count for symbol, count in copies.items() if count > 0}

    @property
    def absent(self) -> str:
        """The symbols that the code lacks. None is worth naming once every peg is known."""
        if sum(self.least.values()) == self.pegs:
            return ""
        return "".join(symbol for symbol, most in self.most.items() if not most)

    def at_least(self, symbol: str, count: int) -> Fact:
        return Fact(symbol, self.places, count, self.pegs)

    def at_most(self, symbol: str, count: int) -> Fact:
        return Fact(symbol, self.places, 0, count)

    def opposite(self, fact: Fact) -> Fact:
        symbol, places, least, most = fact
        if len(places) == 1:
            return Fact(symbol, places, 1 - least, 1 - least)
        return self.at_most(symbol, least - 1) if least else self.at_least(symbol, most + 1)

    def is_open(self, fact: Fact) -> bool:
        """Whether it is still unknown if the fact is true."""
        symbol, places, least, most = fact
        if len(symbol) > 1:
            return fact not in self.sources
        if len(places) == 1:
            return places[0] not in self.settled and symbol in self.possible[places[0]]
        return self.least[symbol] < (least or most + 1) <= self.most[symbol]

    def knows(self, fact: Fact) -> bool:
        return fact in self.sources

    def as_shown(self, facts: Iterable[Fact]) -> list[Fact]:
        """Known facts by what showed them, as "5 is out" for "place 1 is not 5"."""
        shown: list[Fact] = []
        for fact in facts:
            sources = () if fact.most else self.sources[fact]
            shown += [source.fact for source in sources] or [fact]
        return [*dict.fromkeys(shown)]

    def simplest(self, fact: Fact) -> Fact:
        """The plainest thing known, however recent, that limits a colour as the fact does."""
        symbol, places, least, most = fact
        if not (least or self.most[symbol]):
            return self.at_most(symbol, 0)
        if most or len(places) > 1:
            return fact
        return placed(self.settled[places[0]], *places) if places[0] in self.settled else fact

    def learn(self, inference: Inference) -> None:
        for fact in inference.facts:
            if len(fact.symbols) > 1:
                self.sources.setdefault(fact, (Source(inference, fact),))
            elif self.is_open(fact):
                self._note(fact, (Source(inference, fact),))

    def _note(self, fact: Fact, sources: tuple[Source, ...]) -> None:
        symbol, places, least, most = fact
        if len(places) == 1 and not least:
            self._rule_out(symbol, places, sources)
            return
        if len(places) == 1:
            self.settled[places[0]], self.sources[fact] = symbol, sources
            for other in self.possible[places[0]].replace(symbol, ""):
                self._rule_out(other, places, sources)
        if len(places) == self.pegs:
            self._bound(symbol, least, most, sources)
        own = [place for place, peg in self.settled.items() if peg == symbol]
        sources = tuple(each for place in own for each in self.sources[placed(symbol, place)])
        self._bound(symbol, len(own), self.pegs, sources)
        if len(own) == self.most[symbol]:
            sources += self.sources.get(self.at_most(symbol, len(own)), ())
            self._rule_out(symbol, [place for place in self.places if place not in own], sources)

    def _bound(self, symbol: str, least: int, most: int, sources: tuple[Source, ...]) -> None:
        while self.least[symbol] < least:
            self.least[symbol] += 1
            self.sources.setdefault(self.at_least(symbol, self.least[symbol]), sources)
        while self.most[symbol] > most:
            self.most[symbol] -= 1
            self.sources.setdefault(self.at_most(symbol, self.most[symbol]), sources)

    def _rule_out(self, symbol: str, places: Sequence[int], sources: tuple[Source, ...]) -> None:
        for place in places:
            if symbol in self.possible[place]:
                self.possible[place] = self.possible[place].replace(symbol, "")
                self.sources[not_placed(symbol, place)] = sources
                if self.pegs == 1:
                    self.most[symbol] = 0


@dataclass(frozen=True)
class Clue:
    """A row as it is reasoned from. Its `pegs` leave out blanks and holes that match nothing."""

    number: int
    pegs: dict[int, str]
    places_of: dict[str, tuple[int, ...]]
    score: AnyScore
    every_copy_scores: bool  # however few copies the code has

    @property
    def total(self) -> int:
        return self.score.exact + self.score.misplaced

    def copies(self, symbol: str) -> int:
        return len(self.places_of.get(symbol, ()))

    def scored_by(self, symbol: str, copies_in_code: int) -> int:
        """How many of the row's pegs of this symbol score, in the right place or not."""
        if self.every_copy_scores and copies_in_code:
            return self.copies(symbol)
        return min(self.copies(symbol), copies_in_code)


def clues_of(rules: Rules, rows: Sequence[Row]) -> list[Clue]:
    """A row that is repeated is read only where it first stands."""
    clues: dict[Row, Clue] = {}
    every_copy_scores = rules.feedback_rule.counts.every_copy
    for number, row in enumerate(rows, 1):
        scored = enumerate(rules.as_scored(row.guess), 1)
        pegs = {place: peg for place, peg in scored if peg in rules.secret_symbols}
        places_of = {
            symbol: tuple(place for place, peg in pegs.items() if peg == symbol)
            for symbol in sorted(set(pegs.values()), key=rules.symbols.index)
        }
        clues.setdefault(row, Clue(number, pegs, places_of, row.score, every_copy_scores))
    return list(clues.values())
