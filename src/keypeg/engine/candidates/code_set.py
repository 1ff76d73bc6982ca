"""A set of candidates: all of them, or a weighted sample."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row
from keypeg.engine.codes import Codes
from keypeg.engine.control import Control
from keypeg.engine.scorers import scorer_for


@dataclass(frozen=True)
class Candidates:
    """Codes, lowest first. In a sample, a code's weight is how many codes it stands for."""

    codes: Codes
    weights: NDArray[np.float64]
    complete: bool

    @classmethod
    def of(cls, codes: Codes, *, complete: bool) -> "Candidates":
        return cls(codes, np.ones(len(codes)), complete)

    def in_order(self) -> "Candidates":
        order = np.lexsort(self.codes.T[::-1])
        return Candidates(self.codes[order], self.weights[order], self.complete)

    def split(self, rules: Rules, guess: str) -> dict[AnyScore, float]:
        """How many codes give the guess each score."""
        scorer = scorer_for(rules)
        return scorer.tally(scorer.column(self.codes, guess), self.weights)


def nearly_fitting(
    rules: Rules, codes: Codes, rows: Sequence[Row], may_break: int, control: Control
) -> tuple[Codes, NDArray[np.intp]]:
    """Return the codes that break at most `may_break` rows, and their indexes in `codes`."""
    scorer, kept = scorer_for(rules), np.arange(len(codes))
    broken = np.zeros(len(codes), np.int16)
    for row, times in Counter(rows).items():
        control.check()
        if not len(kept):
            break
        broken += ~scorer.fits(codes, row) * np.int16(times)
        if broken.max() > may_break:
            still = np.flatnonzero(broken <= may_break)
            codes, kept, broken = np.take(codes.T, still, axis=1).T, kept[still], broken[still]
    return codes, kept
