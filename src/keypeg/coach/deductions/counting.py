"""Which colours a code has, by counting: in one row, in several together, or in the code itself.

Every such argument is one sum. Each colour adds a term that depends on its copies in the code, and
the terms must reach a target. If the other colours can add only so much, a colour must add the
rest, which bounds its copies. The kinds of sum differ only in their terms and their words.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, compress, permutations
from operator import or_

from keypeg.coach.deductions.facts import Fact, Inference
from keypeg.coach.deductions.knowledge import Clue, Knowledge
from keypeg.coach.deductions.phrases import Words, spelled_out
from keypeg.coach.wording import rows_named
from keypeg.core.text import listed

# People compare rows that differ in few pegs, and add up rows that share few.
_MOST_TRADED, _MOST_SHARED = 2, 2
# A count of more colours than this together is hard to use.
_MOST_TALLIED = 2
# The term for more copies than one of a sum's own rows allows.
_NEVER = -100


class Sum(ABC):
    strain = 0
    # Whether it is still easy to follow when the terms could add up to more than the target.
    may_have_spare = False

    def __init__(self, known: Knowledge, words: Words, *clues: Clue) -> None:
        self.words, self.clues, self.pegs = words, clues, known.pegs
        self.rows = sorted(clue.number for clue in clues)
        copies = range(known.most_copies + 1)
        terms = {symbol: [self.term(symbol, n) for n in copies] for symbol in self.symbols(known)}
        self._terms = {symbol: each for symbol, each in terms.items() if any(each)}
        self._target = self.target()

    def symbols(self, known: Knowledge) -> Sequence[str]:
        return known.symbols

    @abstractmethod
    def term(self, symbol: str, copies: int) -> int: ...

    @abstractmethod
    def target(self) -> int: ...

    @property
    @abstractmethod
    def reading(self) -> str: ...

    @abstractmethod
    def trouble(self) -> tuple[str, str]:
        """The reading and the remark of a contradiction."""

    def remark(self, fact: Fact, others: dict[str, int]) -> str:
        """`others` has the most that each colour can add, but for one that is judged by itself."""
        return ""

    def inferences(self, known: Knowledge) -> Iterator[Inference]:
        best = self._best(known)
        spare = sum(best.values()) - self._target
        if _NEVER in best.values() or (spare > 0 and not self.may_have_spare):
            return
        if spare < 0:
            yield self._contradiction(known, best, -spare)
            return
        # Colours that rest on the same premises, for the same reason, share one inference.
        groups = defaultdict(list)
        for symbol, terms in self._terms.items():
            if min(terms[known.least[symbol] : known.most[symbol] + 1]) < best[symbol] - spare:
                alone = symbol if spare or best[symbol] < max(terms) else ""
                others = {each: term for each, term in best.items() if each != alone}
                for fact in self._bounds(known, symbol, best[symbol] - spare):
                    groups[alone, self.remark(fact, others)].append(fact)
        for (alone, remark), facts in groups.items():
            premises = [p for s in best if s != alone for p in self._premises(known, s, best[s])]
            yield Inference(self.rows, premises, facts, self.reading, remark, self.strain)

    def _best(self, known: Knowledge) -> dict[str, int]:
        least, most = known.least, known.most
        return {s: max(terms[least[s] : most[s] + 1]) for s, terms in self._terms.items()}

    def _bounds(self, known: Knowledge, symbol: str, needed: int) -> list[Fact]:
        enough = [copies for copies, term in enumerate(self._terms[symbol]) if term >= needed]
        bounds = known.at_least(symbol, enough[0]), known.at_most(symbol, enough[-1])
        are_news = enough[0] > known.least[symbol], enough[-1] < known.most[symbol]
        return [*compress(bounds, are_news)]

    def _premises(self, known: Knowledge, symbol: str, best: int) -> list[Fact]:
        """The least that must be known of a colour, for it to add no more than this."""
        more = [copies for copies, term in enumerate(self._terms[symbol]) if term > best]
        below = [copies for copies in more if copies < known.least[symbol]]
        bounds = [known.at_least(symbol, copies + 1) for copies in below[-1:]]
        return bounds + [known.at_most(symbol, copies - 1) for copies in more[len(below) :][:1]]

    def _contradiction(self, known: Knowledge, best: dict[str, int], short: int) -> Inference:
        premises = []
        for symbol, term in best.items():
            granted = min(short - 1, max(self._terms[symbol]) - term)
            premises += self._premises(known, symbol, term + granted)
            short -= granted
        return Inference(self.rows, premises, (), *self.trouble(), self.strain)


class _Enough(Sum):
    """A colour must score whatever the rest of the row cannot."""

    may_have_spare = True

    def symbols(self, known: Knowledge) -> Sequence[str]:
        return [*self.clues[0].places_of]

    def term(self, symbol: str, copies: int) -> int:
        return self.clues[0].scored_by(symbol, copies)

    def target(self) -> int:
        return self.clues[0].total

    @cached_property
    def reading(self) -> str:
        return _scored(self.words, self.clues)

    def remark(self, fact: Fact, others: dict[str, int]) -> str:
        symbol, rest = fact.symbols, sum(others.values())
        if symbol in others or not rest:
            return ""
        own = self.words.plural if self.clues[0].copies(symbol) > 1 else self.words.noun
        return f"without its {own(symbol)} it could score only {spelled_out(rest)}"

    def trouble(self) -> tuple[str, str]:
        total = self.clues[0].total
        short = f"could not score {self.words.pegs(total)}" if total > 1 else "would score nothing"
        return "", f"row {self.rows[0]} {short}"


class _NoMore(_Enough):
    """The colours that the code is known to have leave only so much for the others to score."""

    def term(self, symbol: str, copies: int) -> int:
        return -super().term(symbol, copies)

    def target(self) -> int:
        return -super().target()

    @cached_property
    def reading(self) -> str:
        return _scored(self.words, self.clues, "only ")

    def remark(self, fact: Fact, others: dict[str, int]) -> str:
        if fact.symbols in others:
            return ""
        too_many = self.words.some(fact.most + 1, fact.symbols)
        as_well = " as well" if any(others.values()) else ""
        return f"with {too_many}{as_well} it would score more"

    def trouble(self) -> tuple[str, str]:
        total = self.clues[0].total
        more = f"more than {self.words.pegs(total)}" if total else "something"
        return "", f"row {self.rows[0]} would score {more}"


class _Trade(Sum):
    """Two rows share some pegs, so the others make the difference between their scores."""

    def __init__(self, known: Knowledge, words: Words, *clues: Clue) -> None:
        super().__init__(known, words, *clues)
        self.strain = 2 + 3 * _traded(*clues)

    def symbols(self, known: Knowledge) -> Sequence[str]:
        return [*self.clues[0].places_of | self.clues[1].places_of]

    def term(self, symbol: str, copies: int) -> int:
        return self.clues[0].scored_by(symbol, copies) - self.clues[1].scored_by(symbol, copies)

    def target(self) -> int:
        return self.clues[0].total - self.clues[1].total

    @cached_property
    def reading(self) -> str:
        old, new = sorted(self.clues, key=lambda clue: clue.number)
        change = new.total - old.total
        scored = f"{self.words.pegs(abs(change))} {'more' if change > 0 else 'fewer'}"
        added, dropped = self._extra(new, old, "an "), self._extra(old, new, "")
        return (
            f"row {new.number} has {added} instead of row {old.number}'s {dropped}, "
            f"and scored {scored if change else 'the same'}"
        )

    def _extra(self, clue: Clue, other: Clue, article: str) -> str:
        """The pegs that only one row has: `a 4 and an extra 6`, or `4 and extra 6`."""
        words, phrases = self.words, []
        pegs = _pegs_of(clue) - _pegs_of(other)
        for symbol in sorted(pegs, key=other.copies):
            count, extra = pegs[symbol], "extra " if other.copies(symbol) else ""
            if count > 1:
                phrases.append(f"{spelled_out(count)} {extra}{words.plural(symbol)}")
            elif article and not extra:
                phrases.append(words.some(1, symbol))
            else:
                phrases.append(f"{article}{extra}{words.noun(symbol)}")
        return listed(phrases)

    def trouble(self) -> tuple[str, str]:
        return self.reading, f"{rows_named(self.rows)} could not both be right"


class _Filled(Sum):
    """What some rows have found, with the other colours that are known, fills the code."""

    def __init__(self, known: Knowledge, words: Words, *clues: Clue) -> None:
        super().__init__(known, words, *clues)
        self.strain = 2 * len(clues) + (len(clues) - 1) * _shared(clues).total()

    def term(self, symbol: str, copies: int) -> int:
        return sum(clue.scored_by(symbol, copies) for clue in self.clues) - copies

    def target(self) -> int:
        return sum(clue.total for clue in self.clues) - self.pegs

    @cached_property
    def reading(self) -> str:
        if len(self.clues) < 2:
            return _scored(self.words, self.clues)
        words, rows, shared = self.words, rows_named(self.rows), _shared(self.clues)
        scored = f"scored {words.pegs(sum(clue.total for clue in self.clues))} between them"
        if shared and len(self.clues) > 2:
            return f"{rows} {scored} and overlap only in {words.nouns(shared)}"
        pegs = listed(words.some(count, symbol) for symbol, count in shared.items())
        return f"{rows} share {f'only {pegs}' if pegs else f'no {words.color}'} and {scored}"

    def remark(self, fact: Fact, others: dict[str, int]) -> str:
        words, pegs = self.words, self.words.pegs(self.pegs)
        if fact.least:
            return f"that is more than {pegs} unless one counts twice"
        reason = f"that accounts for all {pegs}"
        if fact.symbols not in others:
            reason = f"{words.some(fact.most + 1, fact.symbols)} would make more than {pegs}"
        twice = [symbol for symbol, term in others.items() if term > 0]
        return f"{reason} even with {words.nouns(twice)} counted twice" if twice else reason

    def trouble(self) -> tuple[str, str]:
        return self.reading, f"{self.words.code} would need more than {self.words.pegs(self.pegs)}"


class _LeftOver(Sum):
    """The pegs that some rows have not found must be of other colours."""

    may_have_spare = True

    def __init__(self, known: Knowledge, words: Words, *clues: Clue) -> None:
        super().__init__(known, words, *clues)
        self.strain = 1 + 3 * len(clues)

    def term(self, symbol: str, copies: int) -> int:
        scored = [clue.scored_by(symbol, copies) for clue in self.clues]
        if any(count > clue.total for count, clue in zip(scored, self.clues, strict=True)):
            return _NEVER
        return copies - sum(scored)

    def target(self) -> int:
        return self.pegs - sum(clue.total for clue in self.clues)

    def _bounds(self, known: Knowledge, symbol: str, needed: int) -> list[Fact]:
        is_in_a_row = any(clue.copies(symbol) for clue in self.clues)
        return [] if is_in_a_row else super()._bounds(known, symbol, needed)

    @cached_property
    def reading(self) -> str:
        return _scored(self.words, self.clues, "only ")

    def remark(self, fact: Fact, others: dict[str, int]) -> str:
        return "nothing else is left for the other places"

    def tally(self, known: Knowledge) -> Iterator[Inference]:
        """How many pegs are of the few colours that none of the rows has."""
        best = self._best(known)
        left = "".join(
            s for s in best if known.most[s] and not any(c.copies(s) for c in self.clues)
        )
        others = {symbol: term for symbol, term in best.items() if symbol not in left}
        count = self._target - sum(others.values())
        if 1 < len(left) <= _MOST_TALLIED and count > sum(known.least[s] for s in left):
            premises = [p for s, term in others.items() for p in self._premises(known, s, term)]
            fact = Fact(left, known.places, count, self.pegs)
            yield Inference(self.rows, premises, [fact], self.reading, self.remark(fact, others))

    def trouble(self) -> tuple[str, str]:
        return self.reading, f"there would be too little to fill {spelled_out(self.pegs)} places"


def sums_of(
    clues: Sequence[Clue], compared: Sequence[Clue], known: Knowledge, words: Words
) -> list[Sum]:
    """The sums that a person might try. Only the `compared` rows are taken together."""
    sums = [_Filled(known, words), _LeftOver(known, words)]
    if not known.counts.colors:
        return sums
    sums += [kind(known, words, clue) for kind in (_NoMore, _Enough) for clue in clues]
    scoring = [clue for clue in compared if clue.total]
    for first, second in permutations(scoring, 2):
        traded = _traded(first, second)
        if 0 < traded <= min(_MOST_TRADED, len(first.pegs) - 1) and traded == _traded(
            second, first
        ):
            sums.append(_Trade(known, words, first, second))
    # Where every copy scores, a row's score does not count the pegs of the code.
    plain = [c for c in scoring if not c.every_copy_scores or len(c.places_of) == len(c.pegs)]
    for some in (each for count in (1, 2, 3) for each in combinations(plain, count)):
        if _shared(some).total() <= _MOST_SHARED:
            sums.append(_Filled(known, words, *some))
            if sum(clue.total for clue in some) < known.pegs:
                sums.append(_LeftOver(known, words, *some))
    return sums


def tallies(sums: Sequence[Sum], known: Knowledge) -> list[Inference]:
    """Counts of a few colours together. They are worth knowing, but no inference rests on them."""
    left_over = [each for one in sums if isinstance(one, _LeftOver) for each in one.tally(known)]
    return sorted(left_over, key=lambda each: (-each.facts[0].least, each.effort))[:1]


def plain_count(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """What a row says of its colours together, unless the known colours explain its score."""
    explained = sum(clue.scored_by(symbol, known.least[symbol]) for symbol in clue.places_of)
    if known.counts.colors and not clue.every_copy_scores and explained < clue.total:
        # A code can have more copies of a colour than score, unless the row has copies to spare.
        is_exact = known.most_copies == 1 or min(map(clue.copies, clue.places_of)) > clue.total
        most = clue.total if is_exact else known.pegs
        fact = Fact("".join(clue.places_of), known.places, clue.total, most)
        yield Inference([clue.number], (), [fact], _scored(words, [clue]))


def _scored(words: Words, clues: Sequence[Clue], only: str = "") -> str:
    """`row 1 scored two pegs and row 3 scored nothing`, `rows 1 and 2 each scored one peg`."""
    scores = {c.number: only + words.pegs(c.total) if c.total else "nothing" for c in clues}
    if len(clues) > 1 and len({*scores.values()}) == 1:
        return f"{rows_named([*scores])} each scored {scores[clues[0].number]}"
    return listed(f"row {row} scored {score}" for row, score in scores.items())


def _pegs_of(clue: Clue) -> Counter[str]:
    return Counter({symbol: len(places) for symbol, places in clue.places_of.items()})


def _traded(clue: Clue, other: Clue) -> int:
    return (_pegs_of(clue) - _pegs_of(other)).total()


def _shared(clues: Sequence[Clue]) -> Counter[str]:
    """The pegs that the rows' scores may count more than once."""
    pegs = [*map(_pegs_of, clues)]
    return sum(pegs, Counter[str]()) - reduce(or_, pegs, Counter[str]())
