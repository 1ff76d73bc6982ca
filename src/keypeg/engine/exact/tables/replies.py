"""Replies: the small numbers that stand for scores in the search, and the bounds that they give.

The search counts one part for each reply, so the fewer there are, the quicker it is.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore
from keypeg.engine.exact.limits import MAX_SECRETS, NO_LIMIT

WIN = 0


class Replies(NamedTuple):
    """How many replies some rules have, and what that implies for any strategy."""

    reply_count: int
    branching: int  # the most parts that a guess can leave unsolved
    capacities: list[int]  # capacities[k] is the most secrets that k guesses can find


def any_replies(reply_count: int) -> Replies:
    """Assume that one guess might get every reply, which is safe under any rules."""
    return _replies(reply_count, {(True, reply_count - 1)})


@lru_cache
def classic_replies(rules: Rules) -> Replies:
    win = rules.feedback_rule.win
    # A guess that cannot win may make more parts than any that can, so every kind is considered.
    kinds = {(win in scores, len(scores - {win})) for scores in _scores_by_kind(rules)}
    return _replies(max(classic_numbers(rules).values()) + 1, kinds)


@lru_cache
def classic_numbers(rules: Rules) -> dict[AnyScore, int]:
    """Number the scores. Two have the same number if no guess can get both, as they never meet."""
    win, score_sets = rules.feedback_rule.win, _scores_by_kind(rules)
    numbers = {win: WIN}
    for score in sorted(set().union(*score_sets) - {win}, reverse=True):
        taken = {numbers.get(other) for scores in score_sets if score in scores for other in scores}
        numbers[score] = next(number for number in count(WIN + 1) if number not in taken)
    return numbers


@lru_cache
def _scores_by_kind(rules: Rules) -> list[set[AnyScore]]:
    """List the scores that each kind of guess can get under classic rules.

    They depend only on how the guess repeats its symbols, so one guess of each kind is enough:
    1111, 1112, 1122, 1123 and 1234 for four pegs.
    """
    most_copies = 1 if rules.guess_repeats == "refuse" else rules.pegs
    guesses = (
        "".join(map(str.__mul__, rules.symbols, copies))
        for copies in _integer_partitions(rules.pegs, most_copies)
        if len(copies) <= rules.colors
    )
    return [set(rules.possible_scores(guess)) for guess in guesses]


def _replies(reply_count: int, kinds: set[tuple[bool, int]]) -> Replies:
    """A kind of guess is whether it can win, and how many parts it can leave unsolved."""
    capacities = [0]
    while len(capacities) <= NO_LIMIT:
        most = max(wins + parts * capacities[-1] for wins, parts in kinds)
        capacities.append(min(MAX_SECRETS, most))
    return Replies(reply_count, max(parts for _, parts in kinds), capacities)


def _integer_partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Yield every way to write the total as a sum, largest term first: 3, 2 + 1, 1 + 1 + 1."""
    if total == 0:
        yield ()
    for first in range(1, min(total, largest) + 1):
        yield from ((first, *rest) for rest in _integer_partitions(total - first, first))
