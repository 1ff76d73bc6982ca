"""Facts in plain words. Counts are spelled out, so that they are not taken for symbols."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from keypeg.coach.deductions.facts import Fact
from keypeg.coach.wording import peg_name, spoken_pegs
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs
from keypeg.core.text import listed

_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
# The names of these begin with a vowel sound, so they take "an".
_SIGNS_SPOKEN_WITH_A_VOWEL = "8AEFHILMNORSX"
_MAY_HOLD_A_LIST = re.compile(r" and | or |^the \w+ has ")


def spelled_out(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def places_named(places: Sequence[int], conjunction: str = "and") -> str:
    """`place 2`, `places 2 and 3`, `place 2 or 3`."""
    noun = "places" if len(places) > 1 and conjunction == "and" else "place"
    return f"{noun} {listed(places, conjunction)}"


def joined(clauses: Sequence[str]) -> str:
    """Clauses as a list. Stronger marks keep apart those that hold a list, or could go on as one.

    Without its comma, "the code has a 4 and place 2 is 5" is first read as a list of what it has.
    """
    if len(clauses) < 2 or not any(map(_MAY_HOLD_A_LIST.search, clauses)):
        return listed(clauses)
    mark = "; " if len(clauses) > 2 and any(", " in each for each in clauses) else ", "
    return f"{mark.join(clauses[:-1])}{mark}and {clauses[-1]}"


def sentences(*clauses: str) -> str:
    """Each clause that is not empty, as a sentence."""
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses if clause)


class Words:
    """Speaks of a board's symbols as the player sees them: digits, letters or named colours."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.color, self.peg = rules.symbol_noun, rules.peg_noun
        self.code = f"the {rules.code_noun}"
        self._spelled = {symbol: self._spelling(symbol) for symbol in rules.symbols}

    def noun(self, symbol: str) -> str:
        """`5`, `red`, `hole`."""
        return as_pegs(symbol, self._spelled[symbol])

    def _spelling(self, symbol: str) -> str:
        """A word's letters are capitals, so that "a" is not misread."""
        if self.peg == "letter" and self._rules.symbols.islower():
            return self._rules.alphabet.capital(symbol)
        return peg_name(self._rules, symbol)

    def whole(self, code: str) -> str:
        """`1234`, `crane`, `RRGK (red red green black)`."""
        return spoken_pegs(self._rules, code)

    def nouns(self, symbols: Iterable[str], conjunction: str = "and") -> str:
        return listed(map(self.noun, self._in_order(symbols)), conjunction)

    def kinds(self, symbols: Iterable[str]) -> str:
        """As the subject or the object of a verb: `5 and 6`, `red and holes`."""
        return self.nouns(symbols).replace("hole", "holes")

    def name(self, symbol: str) -> str:
        """As it follows "is": `5`, `red`, `a hole`."""
        return self.noun(symbol).replace("hole", "a hole")

    def names(self, symbols: Iterable[str], conjunction: str = "or") -> str:
        return listed(map(self.name, self._in_order(symbols)), conjunction)

    def plural(self, symbol: str) -> str:
        """`5s`, `reds`, `E's`."""
        noun = self._spelled[symbol]
        return self.noun(symbol) + ("'s" if len(noun) == 1 and not noun.isdigit() else "s")

    def copies(self, count: int, symbol: str) -> str:
        """`no 5`, `one 5`, `two reds`."""
        return f"{spelled_out(count)} {self.plural(symbol) if count > 1 else self.noun(symbol)}"

    def some(self, count: int, symbol: str) -> str:
        """`a 5`, `an 8`, `an orange`, `two reds`."""
        if count > 1:
            return self.copies(count, symbol)
        noun = self._spelled[symbol]
        if len(noun) == 1:
            article = "an" if noun.upper() in _SIGNS_SPOKEN_WITH_A_VOWEL else "a"
            return f"{article} {self.noun(symbol)}"
        # A drawn peg shows its colour's letter, which the article of its name may not suit.
        return as_pegs(symbol, f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}")

    def pegs(self, count: int) -> str:
        return f"{spelled_out(count)} {self.peg}{'s' if count > 1 else ''}"

    def facts(self, facts: Iterable[Fact]) -> str:
        return joined(self.clauses(facts))

    def recalled(self, facts: Sequence[Fact]) -> list[str]:
        """The clauses for facts that were shown before, which can be briefer."""
        absent = {fact.symbols for fact in facts if not fact.most and self._is_everywhere(fact)}
        out = self.kinds(absent)
        verb = "are" if len(absent) > 1 or "holes" in out else "is"
        clauses = [f"{out} {verb} ruled out"] if absent else []
        rest = [fact for fact in facts if fact.symbols not in absent]
        settled = {fact.places for fact in facts if fact.settles_a_place}
        rest = [fact for fact in rest if fact.most or fact.places not in settled]
        for fact in facts:
            limit = Fact(fact.symbols, tuple(range(1, self._rules.pegs + 1)), 0, 1)
            if fact.settles_a_place and limit in rest:
                clauses.append(f"the only {self.noun(fact.symbols)} is in place {fact.places[0]}")
                rest = [each for each in rest if each.symbols != fact.symbols]
        return clauses + self.clauses(rest)

    def clauses(self, facts: Iterable[Fact]) -> list[str]:
        """A clause for each fact, with those of one kind run together."""
        settled, counts, excluded, others = [], [], [], []
        for fact in dict.fromkeys(facts):
            if fact.settles_a_place:
                settled.append(fact)
            elif self._is_everywhere(fact) and (len(fact.symbols) == 1 or not fact.most):
                counts.append(fact)
            elif not fact.most:
                excluded.append(fact)
            else:
                others.append(fact)
        # That place 1 is 5 already says that the code has a 5.
        placed, pegs = Counter(fact.symbols for fact in settled), self._rules.pegs
        return [
            *self._counts([f for f in counts if f.most < pegs or f.least > placed[f.symbols]]),
            *self._among(others),
            *self._settled(settled),
            *self._exclusions(excluded),
        ]

    def _counts(self, facts: Sequence[Fact]) -> Iterator[str]:
        bounds: dict[str, tuple[int, int]] = {}
        for fact in facts:
            for symbol in fact.symbols:
                least, most = bounds.get(symbol, (0, self._rules.pegs))
                bounds[symbol] = max(least, fact.least), min(most, fact.most)
        # Single copies come first, so that "at least" is not taken to apply to them.
        symbols = sorted(self._in_order(bounds), key=lambda symbol: bounds[symbol][0])
        present = [self._count(s, *bounds[s]) for s in symbols if bounds[s][0]]
        limits = [self._count(s, *bounds[s]) for s in symbols if bounds[s][1] and not bounds[s][0]]
        if absent := [symbol for symbol in symbols if not bounds[symbol][1]]:
            limits.append(f"no {self.nouns(absent, 'or')}")
        if facts:
            yield f"{self.code} has {' but '.join(map(listed, filter(None, [present, limits])))}"

    def _count(self, symbol: str, least: int, most: int) -> str:
        if least == 1 and (most == self._rules.pegs or not self._rules.repeats):
            return self.some(1, symbol)
        amount, count = self._amount(least, most, self._rules.pegs)
        return f"{amount} {self.copies(count, symbol)}"

    def _among(self, facts: Sequence[Fact]) -> Iterator[str]:
        """Counts of several symbols, or in several places. The code is named only once."""
        of_code = f" of {self.code}'s {self.peg}s"
        for fact in facts:
            whole = f" of {places_named(fact.places)}"
            if self._is_everywhere(fact):
                whole, of_code = of_code, ""
            amount, count = self._amount(fact.least, fact.most, len(fact.places))
            subject = f"{amount} {spelled_out(count)}{whole}"
            if fact.least == len(fact.places):
                few = {1: places_named(fact.places), 2: f"both{whole}"}
                subject = few.get(count, f"all {spelled_out(count)}{whole}")
            yield f"{subject} {'is' if count == 1 else 'are'} {self.names(fact.symbols)}"

    @staticmethod
    def _amount(least: int, most: int, possible: int) -> tuple[str, int]:
        if least == most:
            return "exactly", least
        if most == possible:
            return "at least", least
        return (f"from {spelled_out(least)} to" if least else "at most"), most

    def _settled(self, facts: Sequence[Fact]) -> Iterator[str]:
        places_of = defaultdict(list)
        for fact in sorted(facts, key=lambda each: each.places):
            places_of[fact.symbols].append(fact.places[0])
        for symbol, places in places_of.items():
            if len(places) == 1:
                yield f"place {places[0]} is {self.name(symbol)}"
            else:
                name = self.name(symbol).replace("a hole", "holes")
                yield f"{places_named(places)} are {name}"

    def _exclusions(self, facts: Sequence[Fact]) -> list[str]:
        """They are gathered by place or by symbol, whichever takes fewer clauses."""
        by_place, by_symbol = defaultdict(list), defaultdict(list)
        for place, symbol in sorted({(p, s) for f in facts for p in f.places for s in f.symbols}):
            by_place[place].append(symbol)
            by_symbol[symbol].append(place)
        if len(by_place) <= len(by_symbol):
            return [f"place {place} is not {self.names(each)}" for place, each in by_place.items()]
        return [
            f"{self.name(symbol)} is not in {places_named(by_symbol[symbol], 'or')}"
            for symbol in self._in_order(by_symbol)
        ]

    def _is_everywhere(self, fact: Fact) -> bool:
        return len(fact.places) == self._rules.pegs

    def _in_order(self, symbols: Iterable[str]) -> list[str]:
        return sorted(set(symbols), key=self._rules.symbols.index)
