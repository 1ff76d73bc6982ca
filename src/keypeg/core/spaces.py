"""Code spaces: the codes that may be a secret or a guess, and their symmetries."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from itertools import permutations, product
from random import Random
from string import digits
from typing import NamedTuple
from unicodedata import category

from keypeg.core.letters import Alphabet
from keypeg.core.sentences import as_pegs, say

# What stands in a guess where a repeated symbol was blanked. It matches nothing.
BLANK = "-"
# A place that is left empty, under rules that allow it.
HOLE = "_"


@dataclass(frozen=True)
class CodeSpace(ABC):
    """A subset of the codes that have `pegs` pegs from these symbols.

    A new space needs only `objection`. The other methods work from that by trying every code, and
    may be overridden with something quicker.
    """

    symbols: str
    pegs: int

    @abstractmethod
    def objection(self, code: str, role: str) -> str | None:
        """A sentence on why a code is left out, or None. `role` is "secret" or "guess"."""

    @property
    def symbol_noun(self) -> str:
        """The one word for a symbol. Fewer than all ten digits just stand for colours."""
        return "digit" if set(self.symbols) - {HOLE} == set(digits) else "colour"

    @property
    def peg_noun(self) -> str:
        """The word for what fills one place of a code."""
        return "peg" if self.symbol_noun == "colour" else self.symbol_noun

    @property
    def code_noun(self) -> str:
        """The one word for a code."""
        return "word" if self.symbol_noun == "letter" else "code"

    def worded(self, template: str, **others: str) -> str:
        """The text with those nouns in the places of `{symbol}`, `{peg}` and `{code}`."""
        nouns = {"symbol": self.symbol_noun, "peg": self.peg_noun, "code": self.code_noun}
        return template.format(**nouns, **others)

    @cached_property
    def count(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, code: str) -> bool:
        is_well_formed = len(code) == self.pegs and not code.strip(self.symbols)
        return is_well_formed and self.objection(code, "code") is None

    def __iter__(self) -> Iterator[str]:
        """Every code, lowest first."""
        return filter(self.__contains__, AllCodes(self.symbols, self.pegs))

    def sort_key(self, code: str) -> list[int]:
        return [*map(self.symbols.index, code)]

    def draw(self, rng: Random) -> str:
        """One code, each as likely as any other."""
        return rng.choice(list(self))


class AllCodes(CodeSpace):
    """Every code, with repeats allowed."""

    def objection(self, code: str, role: str) -> None:
        return None

    @cached_property
    def count(self) -> int:
        return int(len(self.symbols) ** self.pegs)

    def __iter__(self) -> Iterator[str]:
        return map("".join, product(self.symbols, repeat=self.pegs))

    def draw(self, rng: Random) -> str:
        return "".join(rng.choices(self.symbols, k=self.pegs))


class DistinctCodes(CodeSpace):
    """The codes in which no symbol repeats."""

    def objection(self, code: str, role: str) -> str | None:
        filled = code.replace(HOLE, "")
        if len(set(filled)) == len(filled):
            return None
        twice, noun = as_pegs(max(filled, key=filled.count)), self.symbol_noun
        return say(f"{as_pegs(code)} repeats {twice}, and {noun}s may not repeat in a {role}.")

    @cached_property
    def count(self) -> int:
        return math.perm(len(self.symbols), self.pegs)

    def __iter__(self) -> Iterator[str]:
        return map("".join, permutations(self.symbols, self.pegs))

    def draw(self, rng: Random) -> str:
        return "".join(rng.sample(self.symbols, k=self.pegs))


class DistinctCodesWithHoles(DistinctCodes):
    """The codes in which only the hole, which is the last symbol, may repeat."""

    @cached_property
    def count(self) -> int:
        return sum(self._counts_by_holes)

    @cached_property
    def _counts_by_holes(self) -> list[int]:
        colors, pegs = len(self.symbols) - 1, self.pegs
        return [math.comb(pegs, n) * math.perm(colors, pegs - n) for n in range(pegs + 1)]

    def __iter__(self) -> Iterator[str]:
        return self._starting_with("")

    def _starting_with(self, start: str) -> Iterator[str]:
        if len(start) == self.pegs:
            yield start
            return
        for symbol in self.symbols:
            if symbol == HOLE or symbol not in start:
                yield from self._starting_with(start + symbol)

    def draw(self, rng: Random) -> str:
        [holes] = rng.choices(range(self.pegs + 1), self._counts_by_holes)
        pegs = [*rng.sample(self.symbols[:-1], self.pegs - holes), *HOLE * holes]
        return "".join(rng.sample(pegs, self.pegs))


@dataclass(frozen=True)
class WithoutLeadingZero(CodeSpace):
    """The codes that do not start with 0, out of all codes or all distinct ones."""

    whole: CodeSpace

    def objection(self, code: str, role: str) -> str | None:
        if code.startswith("0"):
            return say(f"{as_pegs(code)} starts with {as_pegs('0')}, and a {role} may not.")
        return self.whole.objection(code, role)

    @cached_property
    def count(self) -> int:
        is_distinct = isinstance(self.whole, DistinctCodes)
        symbols = self.symbols.replace("0", "") if is_distinct else self.symbols
        return self.whole.count - type(self.whole)(symbols, self.pegs - 1).count

    def __iter__(self) -> Iterator[str]:
        return (code for code in self.whole if not code.startswith("0"))

    def draw(self, rng: Random) -> str:
        while (code := self.whole.draw(rng)).startswith("0"):
            pass
        return code


@dataclass(frozen=True)
class ListedCodes(CodeSpace):
    """The codes of a list, which is in order, that another space also allows."""

    listed: tuple[str, ...]
    allowed: CodeSpace
    alphabet: Alphabet

    @cached_property
    def codes(self) -> tuple[str, ...]:
        if type(self.allowed) is AllCodes:
            return self.listed
        return tuple(code for code in self.listed if not self.objection(code, "code"))

    @cached_property
    def _members(self) -> frozenset[str]:
        return frozenset(self.listed)

    @property
    def symbol_noun(self) -> str:
        if self.symbols.isdigit():
            return "digit"
        # Words may also have an apostrophe, a hyphen, or vowels that are combining marks.
        signs = [each for each in self.symbols if category(each)[0] not in "LM"]
        return "letter" if len(signs) < len(self.symbols) and {*signs} <= {*"'’-"} else "symbol"

    def objection(self, code: str, role: str) -> str | None:
        if code not in self._members:
            unlisted = f"{as_pegs(code)} is not in the list of {self._name_of_list(role)}"
            alike = self.alphabet.with_other_accents(code, self.listed)
            return say(f"{unlisted}, but {as_pegs(alike)} is." if alike else f"{unlisted}.")
        return self.allowed.objection(self.alphabet.in_symbols(code), role)

    def _name_of_list(self, role: str) -> str:
        if self.code_noun == "word":
            return "words that I know" if role == "guess" else "words that can be the secret"
        return "legal guesses" if role == "guess" else "codes"

    def __contains__(self, code: str) -> bool:
        return code in self._members and not self.objection(code, "code")

    def sort_key(self, code: str) -> list[int]:
        return super().sort_key(self.alphabet.in_symbols(code))

    @cached_property
    def count(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str]:
        return iter(self.codes)

    def draw(self, rng: Random) -> str:
        return rng.choice(self.codes)


@dataclass(frozen=True)
class WithExtraCodes(CodeSpace):
    """The codes of another space, and some more, which are in order and are not in that space."""

    usual: CodeSpace
    extra: tuple[str, ...]

    @cached_property
    def _members(self) -> frozenset[str]:
        return frozenset(self.extra)

    def objection(self, code: str, role: str) -> str | None:
        return None if code in self._members else self.usual.objection(code, role)

    @cached_property
    def count(self) -> int:
        return self.usual.count + len(self.extra)

    def __iter__(self) -> Iterator[str]:
        return merge(self.usual, self.extra, key=self.sort_key)

    def draw(self, rng: Random) -> str:
        drawn = rng.randrange(self.count)
        return self.extra[drawn] if drawn < len(self.extra) else self.usual.draw(rng)


class Symmetry(NamedTuple):
    """Whether the colours can be renamed, and the places reordered, in every possible way.

    Such a change must keep every score, every secret and every legal guess. The default claims
    nothing, which is always true.
    """

    colors: bool = False
    places: bool = False
