"""The codes of a board and the score of every pair, for boards where that fits in memory.

It serves `Position`, and is filled as guesses are asked about. The exact search lays out a
`ScoreTable` of its own.
"""

from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.caches import BOARDS, rules_key
from keypeg.engine.codes import decode, guess_array, secret_array
from keypeg.engine.limits import is_scored_by_counts
from keypeg.engine.scorers import ScoreIndexes, scorer_for

# A set of secrets, as their rising numbers in the list of all secrets.
SecretNumbers: TypeAlias = NDArray[np.intp]

# This is enough for bulls and cows, and for a game of 2,315 words with 12,972 guesses.
_MOST_MATRIX_BYTES = 48 << 20
# Python spends at most this on a code's text and its places in a list and a dictionary.
BYTES_PER_CODE = 250
_COLUMNS_BEFORE_THE_WHOLE = 256


class ScoreMatrix:
    """A guess is scored against all the secrets when it is first asked about.

    After many guesses have been, all the others are scored together, which is far quicker for each.
    """

    def __init__(self, rules: Rules) -> None:
        self.scorer = scorer_for(rules)
        self.secrets = secret_array(rules)
        self.codes = np.array(decode(rules, self.secrets), object)
        self._columns: dict[str, ScoreIndexes] = {}
        self._all_secrets: SecretNumbers = np.arange(len(self.secrets))
        self._last_fitting: tuple[tuple[Row, ...], SecretNumbers] = (), self._all_secrets

    def column(self, guess: str) -> ScoreIndexes:
        """What each secret gives to a legal guess."""
        column = self._columns.get(guess)
        if column is None:
            column = self._columns[guess] = self.scorer.column(self.secrets, guess)
            is_time = len(self._columns) == _COLUMNS_BEFORE_THE_WHOLE
            if is_time and is_scored_by_counts(self.scorer.rules):
                self._score_every_guess()
        return column

    def _score_every_guess(self) -> None:
        rules, start = self.scorer.rules, 0
        guesses = guess_array(rules)
        table = np.empty((len(guesses), len(self.secrets)), self.scorer.dtype)
        for block in self.scorer.table_blocks(self.secrets, guesses):
            table[:, start : start + len(block)] = block.T
            start += len(block)
        self._columns = dict(zip(decode(rules, guesses), table, strict=True))

    def fitting(self, rows: tuple[Row, ...]) -> SecretNumbers:
        """The secrets that give every row its score."""
        if not rows:
            return self._all_secrets
        # The rows that were just read and checked are usually the next to be asked about.
        last_rows, numbers = self._last_fitting
        if rows != last_rows:
            fits = (self.column(guess) == self.scorer.index(score) for guess, score in rows)
            numbers = reduce(np.logical_and, fits).nonzero()[0]
            self._last_fitting = rows, numbers
        return numbers


def score_matrix(rules: Rules) -> ScoreMatrix | None:
    """The matrix that is kept for these rules, or None if the board is too large for one."""
    return BOARDS.get((ScoreMatrix, rules_key(rules)), lambda: _new_matrix(rules), _size)


def _new_matrix(rules: Rules) -> ScoreMatrix | None:
    return ScoreMatrix(rules) if _bytes_needed(rules) <= _MOST_MATRIX_BYTES else None


def _size(matrix: ScoreMatrix | None) -> int:
    return _bytes_needed(matrix.scorer.rules) if matrix else BYTES_PER_CODE


def _bytes_needed(rules: Rules) -> int:
    score_bytes = np.min_scalar_type(len(rules.feedback_rule.scores) - 1).itemsize
    return rules.guess_count * (rules.secret_count * score_bytes + 2 * BYTES_PER_CODE)
