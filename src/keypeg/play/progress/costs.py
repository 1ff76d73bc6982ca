"""The cost a game over time. Costs on different boards are not alike, so they are never mixed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import correlation, fmean
from typing import Any, Literal, NamedTuple

from keypeg.core.roles import Outcome, Role
from keypeg.core.rules import Rules
from keypeg.history.grades import GradedGame
from keypeg.history.records import GameRecord

FEWEST_FOR_A_TREND = 10
# Chance alone goes this far in one direction about once in a hundred times.
_STANDARD_ERRORS = 2.33
_LEAST_CHANGE = 0.05


class GameCost(NamedTuple):
    number: int
    started: str
    cost: float
    proved: bool


class Trend(NamedTuple):
    """The average cost of the last `games` games, against that of as many before them."""

    direction: Literal["better", "worse", "unclear"]
    games: int
    before: float
    after: float


class BoardCosts(NamedTuple):
    rules: Rules
    role: Role
    games: tuple[GameCost, ...]  # oldest first

    @property
    def average(self) -> float:
        return fmean(game.cost for game in self.games)

    @property
    def proved(self) -> bool:
        return all(game.proved for game in self.games)

    @property
    def trend(self) -> Trend | None:
        return trend([game.cost for game in self.games])

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_json(),
            "role": self.role,
            "average": self.average,
            "trend": self.trend and self.trend._asdict(),
            "games": [game._asdict() for game in self.games],
        }


def is_comparable(record: GameRecord) -> bool:
    """Help lowers a game's cost, and so does stopping early. Neither is getting better."""
    return record.outcome in (Outcome.BROKEN, Outcome.UNBROKEN) and not record.had_help


def costs_by_board(games: Iterable[GradedGame]) -> list[BoardCosts]:
    """The board with the most games comes first."""
    boards = defaultdict(list)
    for number, record, grade in sorted(games, key=lambda game: game.number):
        if grade and grade.cost is not None and is_comparable(record):
            cost = GameCost(number, record.started, grade.cost, grade.proved)
            boards[record.game.rules, record.role].append(cost)
    found = (BoardCosts(rules, role, tuple(costs)) for (rules, role), costs in boards.items())
    return sorted(found, key=lambda board: (-len(board.games), -board.games[-1].number))


def trend(costs: Sequence[float]) -> Trend | None:
    """A change is real if cost goes with the order of play more than it would in a shuffle.

    This is a permutation test of their correlation, in its normal approximation.
    """
    if len(costs) < FEWEST_FOR_A_TREND:
        return None
    half = len(costs) // 2
    before, after = fmean(costs[-2 * half : -half]), fmean(costs[-half:])
    if abs(after - before) >= _LEAST_CHANGE:
        rise = correlation(range(len(costs)), costs) * math.sqrt(len(costs) - 1)
        if (rise if after > before else -rise) >= _STANDARD_ERRORS:
            return Trend("better" if after < before else "worse", half, before, after)
    return Trend("unclear", half, before, after)
