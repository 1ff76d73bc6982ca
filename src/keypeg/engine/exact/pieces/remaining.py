"""How much of a proof is left. These are rough estimates, on which no result depends."""

import statistics
from collections.abc import Iterator

from keypeg.engine.exact.pieces.outline import Outline, Part
from keypeg.engine.exact.pieces.plan import is_split, part_bounds, refuting_bound, relative_cost

_PARTS_IN_SAMPLE = 3
# About so many of the best-looking second guesses cost alike. After them, the cost falls with rank.
_CONTENDERS = 8


def share_done(outline: Outline) -> float:
    costs = list(_relative_costs(outline))
    whole = sum(cost for cost, _ in costs)
    return sum(cost * done for cost, done in costs) / whole if whole else 0.0


def seconds_left(outline: Outline) -> float | None:
    """Scale the open work by the CPU time spent on the leader's largest parts, if there is any."""
    parts = [(part, _share_proved(part, part.upper)) for part in outline.leader.parts.values()]
    sample = [(part, done) for part, done in parts if done and _proving_seconds(part)]
    if not (sample := sample[-_PARTS_IN_SAMPLE:]):
        return None
    spent = sum(_proving_seconds(part) for part, _ in sample)
    scale = spent / sum(relative_cost(part) * done for part, done in sample)
    return scale * sum(cost * (1 - done) for cost, done in _relative_costs(outline))


def _relative_costs(outline: Outline) -> Iterator[tuple[float, float]]:
    """Yield, for each part that the proof needs, its cost and the share of it that is done."""
    leader = outline.leader
    for opening in outline.openings:
        if opening is leader:
            bounds = [(part, part.upper) for part in opening.parts.values()]
        else:
            bounds = list(part_bounds(opening, refuting_bound(opening, leader)))
        is_refuted = opening.lower >= refuting_bound(opening, leader)
        for part, bound in bounds:
            yield relative_cost(part, bound), 1.0 if is_refuted else _share_proved(part, bound)


def _share_proved(part: Part, bound: int) -> float:
    if part.lower >= bound:
        return 1.0
    if not is_split(part, bound):
        return 0.0
    are_refuted = [part.lower_after(guess) >= bound for guess in part.second_guesses]
    costs = [1 / (_CONTENDERS + rank) for rank in range(len(are_refuted))]
    return statistics.fmean(are_refuted, costs)


def _proving_seconds(part: Part) -> float:
    return sum(answer.seconds for answer in part.answers.values() if not answer.subject.beam)
