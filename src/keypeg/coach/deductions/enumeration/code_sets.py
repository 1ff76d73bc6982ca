"""Sets of secrets as the bits of an integer, on a board whose secrets can be listed."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.coach.deductions.facts import Fact
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.codes import secret_array
from keypeg.engine.scorers import scorer_for

CodeSet: TypeAlias = int


def code_set(members: NDArray[np.bool_]) -> CodeSet:
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


class CodeSets:
    """The secrets that fit a row or a fact. It asks the rules, so it is right under any."""

    def __init__(self, rules: Rules, rows: Sequence[Row]) -> None:
        self._rules, self._rows = rules, rows
        self._secrets, self._scorer = secret_array(rules), scorer_for(rules)
        self._of_row: dict[int, CodeSet] = {}
        self._of_fact: dict[Fact, CodeSet] = {}
        self.everything: CodeSet = (1 << len(self._secrets)) - 1
        self._of_peg = {
            (symbol, place): code_set(column == rules.symbols.index(symbol))
            for place, column in enumerate(np.ascontiguousarray(self._secrets.T), 1)
            for symbol in rules.secret_symbols
        }

    def of_row(self, number: int) -> CodeSet:
        if number not in self._of_row:
            fits = self._scorer.fits(self._secrets, self._rows[number - 1])
            self._of_row[number] = code_set(fits)
        return self._of_row[number]

    def of_fact(self, fact: Fact) -> CodeSet:
        if fact not in self._of_fact:
            # Item n holds the secrets with at least n such pegs in the places seen so far.
            at_least = [self.everything] + [0] * (len(fact.places) + 1)
            needed = fact.most + 1 if fact.most < len(fact.places) else fact.least
            for place in fact.places:
                here = sum(self._of_peg[symbol, place] for symbol in fact.symbols)
                for count in range(needed, 0, -1):
                    at_least[count] |= at_least[count - 1] & here
            self._of_fact[fact] = at_least[fact.least] ^ at_least[fact.most + 1]
        return self._of_fact[fact]

    def fitting(self, facts: Iterable[Fact] = (), rows: Iterable[int] = ()) -> CodeSet:
        sets = [*map(self.of_fact, facts), *map(self.of_row, rows)]
        return reduce(and_, sets, self.everything)
