"""The fast scorer for key pegs."""

from collections.abc import Iterator

import numpy as np

from keypeg.engine.codes import Codes, scored_guesses
from keypeg.engine.scorers.base import ScoreIndexes, TwoCountScorer, blocks_of


class PegScorer(TwoCountScorer):
    """Counts key pegs with NumPy."""

    def column(self, secrets: Codes, guess: str) -> ScoreIndexes:
        rules = self.rules
        guess = rules.as_scored(guess)
        exact = np.zeros(len(secrets), np.uint8)
        common = np.zeros(len(secrets), np.uint8)
        for symbol in set(guess) & set(rules.secret_symbols):
            copies = np.zeros(len(secrets), np.uint8)
            for place, peg in enumerate(guess):
                here = secrets[:, place] == rules.symbols.index(symbol)
                copies += here
                if peg == symbol:
                    exact += here
            common += np.minimum(copies, guess.count(symbol))
        return exact * np.array([rules.pegs], self.dtype) + common

    def table_blocks(self, secrets: Codes, guesses: Codes) -> Iterator[ScoreIndexes]:
        """Add up, for each peg of a secret, the guesses where it is exact and where it matches."""
        rules = self.rules
        by_place = np.ascontiguousarray(scored_guesses(rules, guesses).T)
        holds = by_place[:, None, :] == np.arange(rules.colors, dtype=np.uint8)[:, None]
        exact, copies = (
            holds * np.array([rules.pegs], self.dtype),
            holds.sum(axis=0, dtype=np.uint8),
        )
        for block in blocks_of(secrets, len(guesses)):
            # A peg is matched if the guess has more of its colour than the earlier pegs took.
            taken = np.tril(block[:, :, None] == block[:, None, :], -1).sum(axis=2, dtype=np.uint8)
            rows = np.zeros((len(block), len(guesses)), self.dtype)
            for place, colors in enumerate(block.T):
                rows += exact[place, colors]
                rows += (copies[colors] > taken[:, place, None]).view(np.uint8)
            yield rows
