"""Playing for the most wins, where the guesses left are too few to find every secret.

This is a beam search that is repeated with a wider beam until it is complete or the budget is
spent, so it has an answer early. A guess is pruned when its upper bound, which assumes that each
part wins as many secrets as any strategy could, does not beat the best guess so far.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.control import Control
from keypeg.engine.exact.inspection import inspected_column
from keypeg.engine.exact.kernel.replies import WIN
from keypeg.engine.exact.kernel.score_table import (
    Members,
    ScoreTable,
    all_rows,
    budget_left,
    guess_name,
    legal_columns,
    secret_count,
    table_for,
    unsolved_parts,
)
from keypeg.engine.jit.patience import Patience
from keypeg.engine.limits import OverBudgetError
from keypeg.engine.position import Position

# For a set, the sizes of its parts by part and guess.
_PartSizes: TypeAlias = Callable[[ScoreTable, Members], NDArray[np.uint16]]

# Each round's beam is this many times as wide as the last.
_WIDENING = 3
_WORK_PER_SET = 40_000
# NumPy counts in bytes, so a larger set always goes to the kernel.
_MOST_COUNTED_IN_BYTES = 255
_PATIENCE = Patience()


def most_wins(position: Position, guesses_left: int, budget: int | None = None) -> str | None:
    """The guess after which most codes can still be found in time.

    Where the budget cuts the search short this is the best one found, which is not proved. It is
    None if the position is too large, or the budget too small to find any.
    """
    table = table_for(position, budget)
    if table is None:
        return None
    guess = _best_column(table, guesses_left, budget_left(budget, table), position.control)
    return None if guess is None else guess_name(position.rules, table, guess)


def _best_column(
    table: ScoreTable, guesses_left: int, budget: int | None, control: Control
) -> int | None:
    if len(table.secrets) <= _MOST_COUNTED_IN_BYTES and _PATIENCE.lasts():
        return _WinsSearch(table, budget, control, _plain_part_sizes).widen(guesses_left)
    from keypeg.engine.exact.kernel.blocks import part_sizes
    from keypeg.engine.jit.threads import run_one

    search = _WinsSearch(table, budget, control, part_sizes)
    guess = run_one(lambda: search.widen(guesses_left), control)
    _PATIENCE.end()
    return guess


def _plain_part_sizes(table: ScoreTable, members: Members) -> NDArray[np.uint16]:
    scores = table.scores[members, : len(table.guesses)]
    are_given = ((scores == reply).view(np.uint8) for reply in range(table.reply_count))
    return np.array([each.sum(axis=0, dtype=np.uint8) for each in are_given], np.uint16)


class _WinsSearch:
    def __init__(
        self, table: ScoreTable, budget: int | None, control: Control, count_parts: _PartSizes
    ) -> None:
        self._table, self._budget, self._control = table, budget, control
        self._count_parts = count_parts
        self._known_in_two: dict[bytes, tuple[int, int]] = {}
        self._work = 0
        self._beam_width = 1
        self._was_cut_short = True

    def widen(self, guesses_left: int) -> int | None:
        members, guess = all_rows(self._table), None
        with suppress(OverBudgetError):
            while self._was_cut_short:
                self._was_cut_short = False
                _, guess = self._best(members, guesses_left)
                self._beam_width *= _WIDENING
        return guess

    def _best(self, members: Members, guesses_left: int) -> tuple[int, int]:
        """The most secrets that can be won, and the guess to play."""
        table = self._table
        size = secret_count(table, members)
        if guesses_left <= 1 or size <= 2:
            return min(guesses_left, size), int(table.winning_guess[members[0]])
        self._spend(size)
        if guesses_left == 2:
            if (key := members.tobytes()) not in self._known_in_two:
                self._known_in_two[key] = self._best_in_two(members, size)
            return self._known_in_two[key]
        capacity = min(size, int(table.capacities[guesses_left - 1]))
        sizes, upper_bounds = self._sizes_and_bounds(members, size, capacity)
        most, best = 0, -1
        for tried, guess in enumerate(_guesses_to_try(sizes, upper_bounds, size)):
            if upper_bounds[guess] <= most:
                break
            if tried == self._beam_width:
                self._was_cut_short = True
                break
            wins = self._wins_after(
                members, guesses_left, guess, int(upper_bounds[guess]), capacity, most
            )
            if wins > most:
                most, best = wins, guess
        return most, best

    def _best_in_two(self, members: Members, size: int) -> tuple[int, int]:
        """Each part wins one secret, so the bounds are exact. A tie goes to a candidate."""
        if (guess := inspected_column(self._table, members, 2)) is not None:
            return size, guess
        sizes, wins = self._sizes_and_bounds(members, size, 1)
        guess = int(np.argmax(2 * wins + sizes[WIN]))
        return int(wins[guess]), guess

    def _sizes_and_bounds(
        self, members: Members, size: int, capacity: int
    ) -> tuple[NDArray[np.uint16], NDArray[np.int32]]:
        """The parts of each guess, and the most that it wins if each part wins up to `capacity`."""
        sizes = self._count_parts(self._table, members[:size])
        bounds = np.minimum(sizes, capacity).sum(axis=0, dtype=np.int32)
        if self._table.is_hard:
            bounds[np.delete(np.arange(len(bounds)), legal_columns(self._table, members))] = 0
        return sizes, bounds

    def _wins_after(
        self,
        members: Members,
        guesses_left: int,
        guess: int,
        upper_bound: int,
        capacity: int,
        to_beat: int,
    ) -> int:
        """Return the guess's wins, or stop early with an upper bound that is at most `to_beat`."""
        for part in sorted(unsolved_parts(self._table, members, guess), key=len, reverse=True):
            if upper_bound <= to_beat:
                break
            size = secret_count(self._table, part)
            upper_bound -= min(size, capacity) - self._best(part, guesses_left - 1)[0]
        return upper_bound

    def _spend(self, size: int) -> None:
        table = self._table
        self._control.check()
        self._work += _WORK_PER_SET + (size + 100) * table.reply_count * len(table.guesses) // 128
        if self._budget is not None and self._work > self._budget:
            raise OverBudgetError


def _guesses_to_try(
    sizes: NDArray[np.uint16], upper_bounds: NDArray[np.int32], size: int
) -> list[int]:
    """List the guesses that tell something: highest upper bound first, then most even partition."""
    squares = np.square(sizes, dtype=np.int64).sum(axis=0) - 2 * sizes[WIN]
    order = np.lexsort((squares, -upper_bounds))
    guesses: list[int] = order[squares[order] < size * size].tolist()
    return guesses
