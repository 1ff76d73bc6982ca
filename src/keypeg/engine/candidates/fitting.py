"""Finding the codes that fit some rows: all of them, one, or those that come nearest.

On a board that can be listed, every code is tried. On a larger one the sieve builds the codes, and
on the largest CP-SAT takes the questions that the sieve is slow to answer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.candidates.sieve import SAMPLE_SIZE, SieveSearch
from keypeg.engine.codes import Candidates, Codes, decode, encode, secret_array
from keypeg.engine.control import Control
from keypeg.engine.limits import (
    MAX_LISTED,
    UndecidedError,
    check_can_find_codes,
    check_cpsat_installed,
    needs_cpsat,
)
from keypeg.engine.scorers import nearly_fitting, scorer_for

if TYPE_CHECKING:
    from keypeg.engine.candidates.cpsat import CpSat


# In the work that the sieve counts, this much takes about half a second.
_LISTING_WORK = 1_200_000
# CP-SAT finds codes one at a time, so it is asked to list them only if they seem fewer than this.
_MOST_ENUMERATED = 200
_WALKED_AT_ONCE = 1024
# The sieve answers most questions within this much work, which is quicker than loading CP-SAT.
_SHORT_WALK = 60_000
# A quick check gives up after this much work in the sieve, over all its questions.
_LONG_WALK = 1_000_000
# These are in CP-SAT's deterministic seconds, and cover all the questions put to one check.
_FULL_EFFORT = 10.0
_QUICK_EFFORT = 0.5

# A batch of this many codes stays in the processor's cache while every row is tried on it.
_COUNTED_AT_ONCE = 1 << 17
# About a second of trying rows on codes.
_MOST_TRIALS = 300_000_000
# The nearest codes seldom break more rows than this, and leaving out the rest spares most trials.
_USUAL_MOST_BROKEN = 10
_MOST_ROWS_SAMPLED_SINGLY = 10
# The more rows a code may break, the less the sieve can drop.
_MOST_BROKEN_TO_SIEVE = 3


def list_candidates(
    rules: Rules, rows: Sequence[Row], control: Control, may_break: int = 0
) -> Candidates:
    """The codes that break at most `may_break` of the rows."""
    if rules.secret_count <= MAX_LISTED:
        codes, _ = nearly_fitting(rules, secret_array(rules), rows, may_break, control)
        return Candidates.of(codes, complete=True)
    check_can_find_codes(rules)
    search = SieveSearch(rules, rows, may_break, Pattern.anything(rules), control)
    sample = search.sample()
    if (
        sample.complete
        or sample.weights.sum() > MAX_LISTED
        or search.estimated_work > _LISTING_WORK
    ):
        return sample
    found = []
    for codes in search.walk(SAMPLE_SIZE):
        if search.work > _LISTING_WORK:
            return sample
        found.append(codes)
    return Candidates.of(np.concatenate(found), complete=True).in_order()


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
            for codes in search.walk(_WALKED_AT_ONCE):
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
        """Whether CP-SAT should list them. Given only exact pegs, the sieve cannot, however few."""
        is_few = bool(sample.weights.sum() < _MOST_ENUMERATED)
        return is_few and not self._rules.feedback_rule.counts.colors and needs_cpsat(self._rules)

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


@dataclass(frozen=True)
class NearestCodes:
    """The codes that break the fewest rows. A code breaks a row if it gives it another score.

    Every code breaks at least `broken` rows, and `example`, if one was found, breaks exactly that
    many. `true_scores` maps the index of each row that such codes break to the scores that they
    give it, with the number of codes for each. Unless `complete`, those come from a sample.
    """

    broken: int
    example: str | None = None
    true_scores: dict[int, dict[AnyScore, float]] = field(default_factory=dict)
    complete: bool = False


def nearest_codes(rules: Rules, rows: Sequence[Row], control: Control) -> NearestCodes:
    """Find the codes that break the fewest rows. The rows must contradict each other."""
    search = _by_listing if rules.secret_count <= MAX_LISTED else _by_searching
    broken, found = search(rules, rows, control)
    if found is None:
        return NearestCodes(broken)
    true_scores = dict(_true_scores(rules, found, rows, control))
    if broken == 1 and not found.complete:
        # If many codes break one row and few break another, a sample may miss the few. So each row
        # that the sample does not suspect gets a sample of its own, with that row left out.
        unseen = [index for index in range(len(rows)) if index not in true_scores]
        for index in unseen[-_MOST_ROWS_SAMPLED_SINGLY:]:
            others = [*rows[:index], *rows[index + 1 :]]
            sample = SieveSearch(rules, others, 0, Pattern.anything(rules), control).sample()
            true_scores.update(_true_scores(rules, sample, rows, control))
    return NearestCodes(broken, decode(rules, found.codes[:1])[0], true_scores, found.complete)


def _true_scores(
    rules: Rules, found: Candidates, rows: Sequence[Row], control: Control
) -> Iterator[tuple[int, dict[AnyScore, float]]]:
    split = cache(partial(scorer_for(rules).split, found))
    for index, (guess, score) in control.checking(enumerate(rows)):
        if others := {true: codes for true, codes in split(guess).items() if true != score}:
            yield index, others


def _by_searching(
    rules: Rules, rows: Sequence[Row], control: Control
) -> tuple[int, Candidates | None]:
    """Return a lower bound on the rows that a code breaks, and any codes found that meet it."""
    may_break = 1
    while may_break <= _MOST_BROKEN_TO_SIEVE:
        found = list_candidates(rules, rows, control, may_break)
        if len(found.codes):
            return may_break, found
        if not found.complete:
            break
        may_break += 1
    feasibility = FeasibilityCheck(rules, rows, control, quick=True)
    try:
        while (code := feasibility.find(Pattern.anything(rules), may_break)) is None:
            may_break += 1
    except TooLargeError:
        return may_break, None
    return may_break, Candidates.of(encode(rules, code)[None], complete=False)


def _by_listing(
    rules: Rules, rows: Sequence[Row], control: Control
) -> tuple[int, Candidates | None]:
    """Return the same as `_by_searching`, by counting the rows that each code breaks."""
    codes = list_candidates(rules, rows, control, _USUAL_MOST_BROKEN).codes
    if not len(codes):
        codes = secret_array(rules)
    counted = Counter(rows).most_common(_MOST_TRIALS // len(codes))
    batches = np.split(codes, range(_COUNTED_AT_ONCE, len(codes), _COUNTED_AT_ONCE))
    broken = np.concatenate([_count_broken(rules, batch, counted, control) for batch in batches])
    if len(counted) < len(set(rows)):
        return max(1, int(broken.min())), None
    return int(broken.min()), Candidates.of(codes[broken == broken.min()], complete=True)


def _count_broken(
    rules: Rules, codes: Codes, rows: Sequence[tuple[Row, int]], control: Control
) -> NDArray[np.int16]:
    scorer, codes = scorer_for(rules), np.asfortranarray(codes)
    broken = np.zeros(len(codes), np.int16)
    for row, times in control.checking(rows):
        broken += ~scorer.fits(codes, row) * np.int16(times)
    return broken
