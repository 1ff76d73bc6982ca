"""Finding the argument for each fact that takes the least reading.

This is Dijkstra's algorithm, with inferences for edges. An inference costs its own effort and that
of every inference on which it rests, and the cheapest are always drawn first.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from keypeg.coach.deductions import placing
from keypeg.coach.deductions.counting import sums_of
from keypeg.coach.deductions.facts import LEAST_EFFORT, Fact, Inference
from keypeg.coach.deductions.knowledge import Knowledge, clues_of
from keypeg.coach.deductions.phrases import Words
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control

# Reading hundreds of rows for each step would take all the work. A search still uses them all.
_MOST_ROWS_READ, _MOST_ROWS_COMPARED = 40, 8
# Two rows are compared place by place only if they differ in no more places than this.
_MOST_CHANGED = 3
# The most consequences of a supposition that a reader is asked to follow.
_MOST_CONSEQUENCES = 6

_COST = attrgetter("cost")


class Problem:
    """The rows, and all that can be inferred from them at a glance.

    `blank` is what is known before any row is read, and `outright` has the inferences that need no
    premise. It counts work and not time, so that the same rows get the same steps on any machine.
    A unit of work takes about a microsecond.
    """

    def __init__(self, rules: Rules, rows: Sequence[Row], control: Control, work: float) -> None:
        blank, words = Knowledge(rules), Words(rules)
        self.rules, self.blank, self.words = rules, blank, words
        self.work, self._control = work, control
        self.clues = clues = clues_of(rules, rows)[:_MOST_ROWS_READ]
        self.outright = [each for clue in clues for each in placing.from_a_win(clue, blank)]
        exact, colors, every_copy = blank.counts
        self._has_colored_marks = False
        if rules.feedback_rule.gives_marks and exact and colors and not every_copy:
            self._has_colored_marks = bool(rules.codes)
            read = placing.from_colored_marks if rules.codes else placing.from_marks
            self.outright += [each for clue in clues for each in read(clue, blank, words)]
            clues = []
        readers = {placing.from_exact_pegs: exact, placing.from_misplaced_pegs: exact and colors}
        self._readers = [read for read, is_sound in readers.items() if is_sound]
        self._read, compared = clues, clues[-_MOST_ROWS_COMPARED:]
        self._pairs = [
            (old, new)
            for old, new in combinations(compared if exact else (), 2)
            if max(1, rules.pegs - _MOST_CHANGED) <= len(old.pegs.items() & new.pegs.items())
            if old.score.exact and new.score.exact
        ]
        # Under a word's marks, a sum would only rule out most of the alphabet by name.
        self.sums = [] if self._has_colored_marks else sums_of(clues, compared, blank, words)
        self._counted: dict[tuple[int, ...], list[Inference]] = {}

    def inferences(self, known: Knowledge) -> Iterator[Inference]:
        self._control.check()
        words = self.words
        self.work -= 5 * known.pegs * (len(self._read) + len(self._pairs)) + 5 * len(known.symbols)
        # Many suppositions about places lead to the same counts.
        counts = (*known.least.values(), *known.most.values())
        if counts not in self._counted:
            self.work -= len(self.sums) * len(known.symbols)
            self._counted[counts] = [each for one in self.sums for each in one.inferences(known)]
        yield from self._counted[counts]
        for read in self._readers:
            for clue in self._read:
                yield from read(clue, known, words)
        for old, new in self._pairs:
            yield from placing.from_changed_places(old, new, known, words)
        yield from placing.from_the_last_color(known)
        yield from placing.from_the_last_places(known, words)
        if self._has_colored_marks:
            yield from placing.from_a_full_set(known, words)


class _Offer(NamedTuple):
    cost: int
    inference: Inference
    basis: frozenset[Inference]  # all that it rests on, however indirectly


@dataclass
class _Proofs:
    """What is known, and for each inference that was drawn, all that must be read to follow it."""

    known: Knowledge
    bases: dict[Inference, frozenset[Inference]]

    def basis(self, facts: Iterable[Fact]) -> frozenset[Inference]:
        sources, bases = self.known.sources, self.bases
        return frozenset().union(*[bases[each.inference] for f in facts for each in sources[f]])

    def priced(self, inferences: Iterable[Inference]) -> Iterator[_Offer]:
        for inference in inferences:
            basis = self.basis(inference.premises)
            yield _Offer(inference.effort + sum(each.effort for each in basis), inference, basis)

    def is_news(self, offer: _Offer) -> bool:
        return any(map(self.known.is_open, offer.inference.facts))

    def draw(self, offers: Iterable[_Offer]) -> None:
        for _, inference, basis in filter(self.is_news, offers):
            self.bases[inference] = basis | {inference}
            self.known.learn(inference)


class Reasoner:
    """It starts from the inferences that are `told` already, which cost nothing to use again."""

    def __init__(self, problem: Problem, told: Sequence[Inference] = ()) -> None:
        self._problem, self._told, self.known = problem, told, problem.blank.copy()
        for inference in told:
            self.known.learn(inference)
        self._proofs = _Proofs(self.known, dict.fromkeys(told, frozenset()))
        self._offers = [*self._proofs.priced([*problem.outright, *problem.inferences(self.known)])]

    @property
    def drawn(self) -> list[Inference]:
        return [*self._proofs.bases]

    def argument(self, facts: Iterable[Fact]) -> list[Inference]:
        """What was told, and then the inferences that these known facts need, in order."""
        needed = self._proofs.basis(facts).union(self._told)
        return [inference for inference in self.drawn if inference in needed]

    def advance(self) -> bool:
        """Draw the cheapest inferences, if there are any."""
        proofs = self._proofs
        offers = sorted(filter(proofs.is_news, self._offers), key=_COST)
        if not offers or self._problem.work < 0:
            return False
        # Whatever rests on the cheapest costs at least this much.
        dearer = bisect_left(offers, offers[0].cost + LEAST_EFFORT, key=_COST)
        proofs.draw(offers[:dearer])
        self._offers = [*offers[dearer:], *proofs.priced(self._problem.inferences(self.known))]
        return True

    def advance_or_suppose(self, lemmas: Sequence[Fact]) -> bool:
        """The lemmas are tried only when nothing follows at a glance."""
        if self.advance():
            return True
        self.try_to_show(lemmas)
        return self.advance()

    def try_to_show(self, facts: Iterable[Fact], depth: int = _MOST_CONSEQUENCES) -> None:
        """Suppose the opposite of each fact, and follow them all until the first ones fail."""
        trials = [self._trial(fact) for fact in facts if self.known.is_open(fact)]
        for _ in range(depth + 1):
            found = (next(trial, None) for trial in trials if self._problem.work > 0)
            if suppositions := [*filter(None, found)]:
                self._offers += self._proofs.priced(suppositions)
                return

    def _trial(self, fact: Fact) -> Iterator[Inference | None]:
        """Yield None for each round of consequences, and then the supposition if it fails."""
        earlier = self._proofs.bases
        twin = _Proofs(self.known.copy(), earlier.copy())
        supposed = Inference((), (), [self.known.opposite(fact)])
        offers = [*twin.priced([supposed])]
        while offers:
            twin.draw(offers)
            offers = [
                offer
                for offer in sorted(twin.priced(self._problem.inferences(twin.known)), key=_COST)
                if supposed in offer.basis
                and len(offer.basis.difference(earlier)) <= _MOST_CONSEQUENCES + 1
            ]
            if failure := next((each for each in offers if not each.inference.facts), None):
                chain = [
                    each for each in twin.bases if each in failure.basis and each not in earlier
                ]
                yield _supposition(fact, [*chain, failure.inference], twin.known)
                return
            yield None


def _supposition(fact: Fact, chain: Sequence[Inference], known: Knowledge) -> Inference:
    """The chain runs from what is supposed to a contradiction. Its links keep only what is used."""
    links: list[Inference] = []
    used: set[Fact] = set()
    earlier: list[Fact] = []
    for link in reversed(chain[1:]):
        premises = known.as_shown(link.premises)
        links.insert(
            0, replace(link, premises=premises, facts=[f for f in link.facts if f in used])
        )
        for premise in premises:
            sources = known.sources[premise]
            used.update(each.fact for each in sources if each.inference in chain)
            before = [each.fact for each in sources if each.inference not in chain]
            earlier += [premise] if len(before) == len(sources) else before
    rows = sorted({row for link in links for row in link.rows})
    return Inference(rows, [*dict.fromkeys(earlier)], [fact], links=links)
