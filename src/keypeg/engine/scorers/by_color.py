"""The fast scorers for rules under which each colour adds its own share to a score.

A colour's share depends only on the places that it has in the secret and in the guess. Thousands of
words have only a few hundred such placings between them, so the share of each placing is worked out
once for all the guesses, and a secret's row of the table is the sum of a few of those rows.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.feedback.marks import DIGITS
from keypeg.core.scores import EXACT_MARK, MISPLACED_MARK
from keypeg.engine.codes import Codes, encode, scored_guesses
from keypeg.engine.scorers.base import ScoreIndexes, Scorer, TwoCountScorer, blocks_of

# 1 where a code has the colour and 0 elsewhere. The first axis is the place, and others broadcast.
Placings: TypeAlias = NDArray[np.uint8]

_MOST_SHARES = 1 << 24


class ColorScorer(Scorer, ABC):
    @abstractmethod
    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        """What one colour adds to the index of the score. It is 0 if either code lacks it."""

    def column(self, secrets: Codes, guess: str) -> ScoreIndexes:
        scored = scored_guesses(self.rules, encode(self.rules, guess)[None]).T
        by_place, total = np.ascontiguousarray(secrets.T), np.zeros(len(secrets), self.dtype)
        for color in set(scored.ravel().tolist()):
            total += self.share(_placings(by_place, color), _placings(scored, color))
        return total

    def table_blocks(self, secrets: Codes, guesses: Codes) -> Iterator[ScoreIndexes]:
        pegs = self.rules.pegs
        placings, numbers = np.unique(_placing_numbers(secrets), return_inverse=True)
        if len(placings) * len(guesses) > _MOST_SHARES and len(secrets) > 1:
            for half in np.array_split(secrets, 2):
                yield from self.table_blocks(half, guesses)
            return
        by_place = np.ascontiguousarray(scored_guesses(self.rules, guesses).T)[:, None, :]
        shares = np.empty((len(placings), len(guesses)), self.dtype)
        for some in blocks_of(np.arange(len(placings)), len(guesses) * pegs):
            hidden = (placings[some] >> np.arange(pegs)[:, None] & 1).astype(np.uint8)
            colors = (placings[some, None] >> pegs).astype(np.uint8)
            shares[some] = self.share(hidden[:, :, None], _placings(by_place, colors))
        for block in blocks_of(numbers.reshape(secrets.shape), len(guesses)):
            rows = shares[block[:, 0]]
            for place in range(1, pegs):
                rows += shares[block[:, place]]
            yield rows


class ExactScorer(ColorScorer):
    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        return _count(hidden & guessed)


class EachScorer(ColorScorer, TwoCountScorer):
    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        exact = _count(hidden & guessed).astype(self.dtype)
        total: ScoreIndexes = exact * self.rules.pegs + _count(guessed) * hidden.max(axis=0)
        return total


class MarksScorer(ColorScorer):
    """A score's index has a digit in base 3 for each mark."""

    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        exact = hidden & guessed
        unmatched = _count(hidden) - _count(exact)
        total = np.zeros(unmatched.shape, self.dtype)
        for is_exact, is_guessed in zip(exact, guessed, strict=True):
            is_misplaced = np.minimum(is_guessed ^ is_exact, unmatched)
            unmatched -= is_misplaced
            total *= self.dtype(len(DIGITS))
            total += is_exact * np.uint8(DIGITS.index(EXACT_MARK))
            total += is_misplaced * np.uint8(DIGITS.index(MISPLACED_MARK))
        return total


def _placings(by_place: Codes, color: int | Codes) -> Placings:
    return np.equal(by_place, color).view(np.uint8)


def _count(placings: Placings) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = placings.sum(axis=0, dtype=np.uint8)
    return counts


def _placing_numbers(codes: Codes) -> NDArray[np.int64]:
    """For each peg, its colour and then a bit for each place that has that colour.

    A peg whose colour came earlier in its code gets 0, which stands for no place at all.
    """
    pegs = codes.shape[1]
    bits = 1 << np.arange(pegs)
    places = (codes[:, :, None] == codes[:, None, :]) @ bits
    return np.where(places & (bits - 1), 0, codes.astype(np.int64) << pegs | places)
