"""Finding one code that fits the rows and a pattern, or proving that there is none."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.candidates.code_set import Candidates
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.candidates.sieve_search import SieveSearch
from keypeg.engine.codes import decode, encode
from keypeg.engine.control import Control
from keypeg.engine.limits import UndecidedError, check_cpsat_installed, needs_cpsat

if TYPE_CHECKING:
    from keypeg.engine.candidates.cpsat import CpSat

_MOST_ENUMERATED = 200
_BATCH_SIZE = 1024
# The sieve answers most questions within this much work, which is quicker than loading CP-SAT.
_SHORT_WALK = 60_000
# A quick check gives up after this much work in the sieve, over all its questions.
_LONG_WALK = 1_000_000
# These are in CP-SAT's deterministic seconds, and cover all the questions put to one check.
_FULL_EFFORT = 10.0
_QUICK_EFFORT = 0.5


class FeasibilityCheck:
    """Looks for a code with the sieve, and on the largest boards with CP-SAT.

    A `quick` check gives up after about a second. Otherwise it gives up only if CP-SAT does.
    """

    def __init__(
        self, rules: Rules, rows: Sequence[Row], control: Control, *, quick: bool = False
    ) -> None:
        self._rules, self._rows, self._control, self._quick = rules, rows, control, quick
        self._walked = 0

    def find(self, pattern: Pattern, may_break: int = 0) -> str | None:
        """Return a code that matches the pattern and breaks at most `may_break` rows, or None.

        Raises UndecidedError if it gives up.
        """
        if not all(pattern.places):
            return None
        search = SieveSearch(self._rules, self._rows, may_break, pattern, self._control)
        try:
            for codes in search.walk(_BATCH_SIZE):
                if len(codes):
                    return decode(self._rules, codes[:1])[0]
                if needs_cpsat(self._rules) and search.work > _SHORT_WALK:
                    return self._cpsat.find(pattern, may_break)
                if self._quick and self._walked + search.work > _LONG_WALK:
                    raise UndecidedError
        finally:
            self._walked += search.work
        return None

    def is_worth_enumerating(self, sample: Candidates) -> bool:
        """Exact pegs rule out so few partial codes that the sieve cannot list even a few codes."""
        is_few = bool(sample.weights.sum() < _MOST_ENUMERATED)
        return is_few and self._rules.feedback_rule.tells_only_exact and needs_cpsat(self._rules)

    def find_all(self) -> Candidates:
        """Every code that fits if CP-SAT finds that they are few, and otherwise some of them."""
        rules = self._rules
        found, complete = self._cpsat.find_all(Pattern.anything(rules), _MOST_ENUMERATED)
        codes = np.array([encode(rules, code) for code in found], np.uint8).reshape(-1, rules.pegs)
        return Candidates.of(codes, complete=complete).in_order()

    @cached_property
    def _cpsat(self) -> "CpSat":
        check_cpsat_installed(self._rules)
        from keypeg.engine.candidates.cpsat import CpSat

        effort = _QUICK_EFFORT if self._quick else _FULL_EFFORT
        return CpSat(self._rules, self._rows, effort, self._control)
