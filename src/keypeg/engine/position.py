"""The codes that fit some rows, on a board of any size.

On a small board they are numbers in its score matrix. On a larger one they are listed or sieved,
and where they are too many to count, a sample stands for them.
"""

import random
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row
from keypeg.engine.caches import cached_property
from keypeg.engine.candidates.fitting import FeasibilityCheck, list_candidates
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.codes import Candidates, Codes, decode, encode
from keypeg.engine.control import Control
from keypeg.engine.score_matrix import SecretNumbers, score_matrix
from keypeg.engine.scorers import ScoreIndexes, scorer_for

# More candidates are scored against each other sooner in one table than a column at a time.
_MOST_SCORED_SINGLY = 16


class Position:
    """The candidates that some rows leave. They are worked out only when first needed."""

    _last_column: tuple[str, ScoreIndexes] | None = None

    def __init__(self, rules: Rules, rows: Sequence[Row], control: Control | None = None) -> None:
        self.rules, self.rows = rules, tuple(dict.fromkeys(rows))
        self.control = control or Control()
        self.matrix = score_matrix(rules)
        self.scorer = self.matrix.scorer if self.matrix else scorer_for(rules)
        # Once a look-up has failed, no later position needs one, since no game returns to a book.
        self.has_left_book = False

    @cached_property
    def feasibility(self) -> FeasibilityCheck:
        return FeasibilityCheck(self.rules, self.rows, self.control)

    @cached_property
    def numbers(self) -> SecretNumbers:
        """The candidates' numbers among the secrets, on a board that has a score matrix."""
        assert self.matrix
        self.control.check()
        return self.matrix.fitting(self.rows)

    @cached_property
    def candidates(self) -> Candidates:
        """Every possible code, or else a sample, which is empty only on a contradiction."""
        if self.matrix:
            return Candidates.of(self.matrix.secrets[self.numbers], complete=True)
        found = list_candidates(self.rules, self.rows, self.control)
        if not found.complete and self.feasibility.is_worth_enumerating(found):
            enumerated = self.feasibility.find_all()
            found = enumerated if enumerated.complete or not len(found.codes) else found
        if found.complete or len(found.codes):
            return found
        code = self.feasibility.find(Pattern.anything(self.rules))
        if code is None:
            return Candidates.of(found.codes, complete=True)
        return Candidates.of(encode(self.rules, code)[None], complete=False)

    def after(self, row: Row) -> "Position":
        later = Position.__new__(Position)
        later.rules, later.rows = self.rules, self.rows if row in self.rows else (*self.rows, row)
        later.control, later.matrix, later.scorer = self.control, self.matrix, self.scorer
        later.has_left_book = self.has_left_book
        if self.matrix:
            later.numbers = self.numbers[self._fits(row)]
            later.count = later.estimate = len(later.numbers)
        elif self.candidates.complete:
            later.candidates = Candidates.of(self.candidates.codes[self._fits(row)], complete=True)
        return later

    def _fits(self, row: Row) -> NDArray[np.intp]:
        """Where in the list of candidates those stand that give the row its score."""
        fits: NDArray[np.bool_] = self.column(row.guess) == self.scorer.index(row.score)
        return fits.nonzero()[0]

    @cached_property
    def count(self) -> int | None:
        """How many codes fit, or None where there are too many to count."""
        if not self.rows:
            return self.rules.secret_count
        if self.matrix:
            return len(self.numbers)
        return len(self.candidates.codes) if self.candidates.complete else None

    @cached_property
    def estimate(self) -> int:
        """The exact count if it is known, and otherwise an estimate from the sample."""
        return round(self.candidates.weights.sum()) if self.count is None else self.count

    def any_code(self) -> str | None:
        """A code that fits, or None if the rows contradict each other."""
        if self.matrix:
            return next(iter(self.codes(1)), None)
        return next(iter(decode(self.rules, self.candidates.codes[:1])), None)

    def codes(self, limit: int | None = None) -> list[str]:
        """The possible codes, lowest first."""
        if self.matrix:
            return list(self.matrix.codes[self.numbers[:limit]].tolist())
        return decode(self.rules, self.listed()[:limit])

    def split(self, guess: str) -> dict[AnyScore, int]:
        """How many of the possible codes give the guess each score."""
        return self.scorer.tally(self.column(guess))

    def weighted_split(self, guess: str) -> Mapping[AnyScore, float]:
        """Do as `split` does, but estimate from the sample if the codes cannot all be listed."""
        return self.split(guess) if self.matrix else self.scorer.split(self.candidates, guess)

    def column(self, guess: str) -> ScoreIndexes:
        """What each possible code gives to the guess."""
        # A split is usually followed by the position after each of its scores.
        last = self._last_column
        if last is not None and last[0] == guess:
            return last[1]
        if self.matrix:
            column = self.matrix.column(guess)
            column = column[self.numbers] if self.rows else column
        else:
            column = self.scorer.column(self.listed(), guess)
        self._last_column = guess, column
        return column

    def scores_among_candidates(self) -> Iterator[list[int]]:
        """For each possible code in turn, what they all give to it."""
        if self.matrix and self.estimate <= _MOST_SCORED_SINGLY:
            return (self.column(code).tolist() for code in self.codes())
        table = np.concatenate([*self.scorer.table_blocks(self.listed(), self.listed())])
        return (column.tolist() for column in table.T)

    def listed(self) -> Codes:
        if not self.candidates.complete:
            raise TooLargeError("Too many codes are still possible to list them all.")
        return self.candidates.codes

    def sample(self, most: int) -> Codes:
        """Possible codes, lowest first, each about as likely to be among them as any other."""
        codes, weights = self.candidates.codes, self.candidates.weights
        if len(codes) <= most:
            return codes
        # Keeping the smallest of these keys draws by weight, without replacement.
        random_keys = np.random.default_rng(0).exponential(size=len(codes)) / weights
        return codes[np.sort(np.argpartition(random_keys, most)[:most])]

    def random_code(self, rng: random.Random) -> str:
        """One of the possible codes, of which there must be some."""
        ends = np.cumsum(self.candidates.weights)
        drawn = np.searchsorted(ends, rng.random() * ends[-1])
        return decode(self.rules, self.candidates.codes[drawn, None])[0]

    def lowest_code(self) -> str | None:
        code = self.any_code()
        if code is None or self.candidates.complete:
            return code
        for place in range(self.rules.pegs):
            while lower := self.feasibility.find(Pattern.below(self.rules, code, place)):
                code = lower
        return code
