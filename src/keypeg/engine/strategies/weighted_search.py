"""A short search among codes that are not all as likely, as the words of another game are not.

A strategy's cost is the sum, over the codes, of each one's weight times the guesses that it takes.
A guess wins one code at once, and at best the heaviest of each part with the next guess. That gives
a bound, by which the guesses are ordered. Only the first few are tried, so a cost is one that can
be reached, and need not be the least.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.codes import Codes, code_numbers, decode, encode
from keypeg.engine.position import Position

# Codes, as their rising rows in the table of scores. The heaviest comes first.
_Part: TypeAlias = tuple[int, ...]

_GUESSES_TRIED = 3
# In scores compared. Once this is spent, each part tries just one of its own codes.
_MOST_WORK = 200_000_000
_PASSES_TO_ORDER_GUESSES = 20


class WeightedSearch:
    """The costs of playing each of the `guesses` first. Every weighted code must be one of them.

    Of two that are as promising, the earlier is tried first.
    A code that is not found in the `guesses_left` costs them all, and `loss` more.
    """

    def __init__(
        self,
        position: Position,
        weights: Mapping[str, float],
        guesses: Codes,
        guesses_left: int,
        loss: float,
    ) -> None:
        self._rules, self._control = position.rules, position.control
        self._guesses, self._left, self._loss = guesses, guesses_left, loss
        self._numbers = code_numbers(guesses)
        words = sorted(weights, key=weights.__getitem__, reverse=True)
        codes = np.array([encode(self._rules, word) for word in words])
        self._scores = np.concatenate([*position.scorer.table_blocks(codes, guesses)])
        self._weights = [weights[word] for word in words]
        self._columns = [*map(self._column, words)]
        self._all: _Part = tuple(range(len(words)))
        self._costs: dict[tuple[_Part, int], float] = {}
        self._work = 0

    def cost(self, guess: str) -> float:
        """The cost when this guess is played first."""
        return self._cost_with(self._column(guess), self._all, self._left)

    def bounds(self) -> NDArray[np.float64]:
        """For each guess, a cost that no strategy which starts with it can beat."""
        return self._bounds(self._all, self._left, slice(None))

    def named(self, columns: Iterable[int]) -> list[str]:
        return decode(self._rules, self._guesses[[*columns]])

    def _column(self, guess: str) -> int:
        return int(np.argmax(self._numbers == code_numbers(encode(self._rules, guess)[None])))

    def _bounds(self, part: _Part, left: int, tried: slice | list[int]) -> NDArray[np.float64]:
        own = np.zeros(len(self._guesses))
        weights = [self._weights[row] for row in part]
        own[[self._columns[row] for row in part]] = weights
        scores = self._scores[[*part]][:, tried]
        self._work += (len(part) // 2 + _PASSES_TO_ORDER_GUESSES) * scores.size
        in_two = np.zeros(scores.shape[1])
        for at, weight in enumerate(weights):
            in_two += weight * (scores[:at] != scores[at]).all(axis=0)
        second, later = (turn if turn <= left else left + self._loss for turn in (2, 3))
        in_one = own[tried]
        return in_one + second * (in_two - in_one) + later * (sum(weights) - in_two)

    def _cost_with(self, column: int, part: _Part, left: int) -> float:
        parts, scores = defaultdict(list), self._scores[:, column].tolist()
        for row in part:
            if self._columns[row] != column:
                parts[scores[row]].append(row)
        later = sum(self._cost(tuple(each), left - 1) for each in parts.values())
        return sum(self._weights[row] for row in part) + later

    def _cost(self, part: _Part, left: int) -> float:
        if len(part) <= 2 or left <= 1:
            turns = (
                turn if turn <= left else left + self._loss for turn in range(1, len(part) + 1)
            )
            return sum(self._weights[row] * turn for row, turn in zip(part, turns, strict=True))
        if (part, left) not in self._costs:
            self._costs[part, left] = self._searched(part, left)
        return self._costs[part, left]

    def _searched(self, part: _Part, left: int) -> float:
        self._control.check()
        is_spent = self._work > _MOST_WORK
        columns = [self._columns[row] for row in part]
        # In hard play the rows to come forbid many guesses, but never a code that fits them.
        is_free = not (is_spent or self._rules.rows_bind_guesses)
        bounds = self._bounds(part, left, slice(None) if is_free else columns)
        best = np.inf
        for _ in range(1 if is_spent else _GUESSES_TRIED):
            at = int(bounds.argmin())
            if bounds[at] >= best:
                break
            best = min(best, self._cost_with(at if is_free else columns[at], part, left))
            bounds[at] = np.inf
        return float(best)
