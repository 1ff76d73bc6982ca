"""A player's past mistakes, one by one and by kind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keypeg.coach.reviews.graded_row import is_close_to_best
from keypeg.coach.reviews.mistakes import MISTAKES, MistakeKind
from keypeg.core.game import Game
from keypeg.history.grades import GradedGame


class PastMistake(NamedTuple):
    number: int  # of the game, as `keypeg history` lists it
    game: Game
    row: int  # from 1
    kind: str  # a key of MISTAKES
    cost: float
    proved: bool  # whether all the figures of its game are exact


def past_mistakes(games: Iterable[GradedGame]) -> list[PastMistake]:
    """The rows that a review grades below `good`, in the order of the games."""
    return [
        PastMistake(number, record.game, row, kind, cost, grade.proved)
        for number, record, grade in games
        if grade
        for row, kind, cost in grade.mistakes
        if not is_close_to_best(cost) and kind in MISTAKES
    ]


def by_kind(mistakes: Iterable[PastMistake]) -> dict[str, list[PastMistake]]:
    """The commonest kind comes first, and of two that are as common, the costlier."""
    kinds = defaultdict(list)
    for mistake in mistakes:
        kinds[mistake.kind].append(mistake)
    return dict(sorted(kinds.items(), key=lambda item: (-len(item[1]), -total_cost(item[1]))))


def total_cost(mistakes: Sequence[PastMistake]) -> float:
    return sum(mistake.cost for mistake in mistakes)


def worded(mistakes: Sequence[PastMistake]) -> MistakeKind:
    """The kind that these mistakes share, in the terms of their boards."""
    return MISTAKES[mistakes[0].kind].worded(*(mistake.game.rules for mistake in mistakes))
