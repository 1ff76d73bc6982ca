"""Which pieces to ask next. This depends only on the answers so far, so a proof resumes anywhere.

1. Beam searches estimate every part, and the opening with the best total leads.
2. Every opening gets a weak lower bound, so that an unfinished proof has both bounds.
3. The leader is solved, with its tree.
4. The others are refuted: each is shown not to beat the leader. One that does takes the lead.

The choices here affect only speed, with one exception: the plan must not run out of pieces until
the leader is solved and the others are refuted.
"""

import math
from collections.abc import Iterator

from keypeg.engine.exact.limits import INFINITE
from keypeg.engine.exact.pieces.outline import Opening, Outline, Part
from keypeg.engine.exact.pieces.piece import Piece, Subject
from keypeg.engine.exact.pieces.tree_notation import SMALLEST_LISTED

# A question is split by second guess if it would cost more than solving a part of this size.
LARGEST_WHOLE = 1500
# Solving a part takes time in proportion to about this power of its size.
_SIZE_EXPONENT = 2.5
# Lowering a bound by this share of the part's estimate about halves the cost of proving it.
_HALVING_SLACK = 0.008
# The wider beam is for the parts of at least this size, in openings this close to the best.
_WIDE_BEAM, _SMALLEST_FOR_WIDE_BEAM, _CONTENDING = 4, 200, 1 / 100
# At the start, every lower bound is raised to within each of these shares of the best estimate.
_EARLY_STAGES = (1 / 16, 1 / 32)


def wanted_pieces(outline: Outline) -> Iterator[Piece]:
    """Yield the pieces that can be worked on now, most urgent first. A finished proof has none.

    A subject may come more than once, and may be one that is already under way.
    """
    openings = [opening for opening in outline.openings if opening.lower < INFINITE]
    if not openings:
        return
    if estimates := _estimates(openings):
        yield from estimates
        return
    leader = outline.leader
    best_estimate = min(opening.estimate for opening in openings)
    for share in _EARLY_STAGES if best_estimate < INFINITE else ():
        for opening in openings:
            yield from _raising(opening, min(int(best_estimate * (1 - share)), leader.upper))
    for part in leader.parts.values():
        yield from _solving(part)
    if leader.lower == leader.upper:
        for opening in openings:
            yield from _raising(opening, refuting_bound(opening, leader))


def is_complete(outline: Outline) -> bool:
    return next(wanted_pieces(outline), None) is None


def is_solved(opening: Opening) -> bool:
    """Whether the opening's total is known, with the tree that the tie rule picks."""
    return not any(piece for part in opening.parts.values() for piece in _solving(part))


def refuting_bound(opening: Opening, leader: Opening) -> int:
    """Return the lower bound which shows that the opening does not take the leader's place."""
    return min(leader.upper + (opening.rank < leader.rank), INFINITE)


def part_bounds(opening: Opening, goal: int) -> Iterator[tuple[Part, int]]:
    """Share out among the parts a lower bound of `goal` for the opening, smallest part first.

    The parts' estimates add up to more than the goal. A bound gets far cheaper as it falls below
    the true total, so most of that slack goes to the large parts. What a part turns out to prove
    beyond its share, or short of it, is passed on to the larger ones. No share depends on a larger
    part that is still open, since raising a bound a little can cost as much as proving it did.
    """
    parts, needed = list(opening.parts.values()), goal - opening.secrets
    while parts and parts[-1].is_solved:
        needed -= parts.pop().lower
    estimates = [min(part.estimate, part.size * part.guesses_left + 1) for part in parts]
    weights = [part.size**2 for part in parts]
    for at, part in enumerate(parts):
        slack = sum(estimates[at:]) - needed
        bound = min(estimates[at] - slack * weights[at] // sum(weights[at:]), part.upper)
        yield part, bound
        needed -= max(bound, part.lower)


def relative_cost(part: Part, bound: int = INFINITE) -> float:
    """Predict roughly what a bound costs, as a multiple of the largest piece that stays whole."""
    slack = 0 if part.estimate == INFINITE else max(0, 1 - bound / part.estimate)
    return math.pow(part.size / LARGEST_WHOLE, _SIZE_EXPONENT) * math.exp2(-slack / _HALVING_SLACK)


def is_split(part: Part, bound: int) -> bool:
    return relative_cost(part, bound) > 1


def _estimates(openings: list[Opening]) -> list[Piece]:
    """List the greedy searches that are missing, or else the wider ones, largest first."""

    def missing(among: list[Opening], beam: int, smallest: int) -> list[Piece]:
        parts = [part for opening in among for part in opening.parts.values()]
        return [
            Piece(subject, INFINITE, wants_tree=True)
            for part in sorted(parts, key=lambda part: -part.size)
            if part.size >= smallest
            and (subject := Subject(part.row, None, beam)) not in part.answers
        ]

    if greedy := missing(openings, 1, SMALLEST_LISTED):
        return greedy
    best = min(opening.estimate for opening in openings)
    contenders = [each for each in openings if each.estimate <= best * (1 + _CONTENDING)]
    return missing(contenders, _WIDE_BEAM, _SMALLEST_FOR_WIDE_BEAM)


def _raising(opening: Opening, goal: int) -> Iterator[Piece]:
    """Yield pieces that raise the opening's lower bound to the goal."""
    if opening.lower >= goal:
        return
    smaller_are_open = False
    for part, bound in part_bounds(opening, goal):
        if part.lower >= bound:
            continue
        if not is_split(part, bound):
            yield Piece(Subject(part.row), bound)
        elif smaller_are_open:  # their answers will change this part's bound
            return
        else:
            for guess in part.second_guesses:
                if part.lower_after(guess) < bound:
                    yield Piece(Subject(part.row, guess), bound)
        smaller_are_open = True


def _solving(part: Part) -> Iterator[Piece]:
    """Yield pieces that find the part's total, and the tree that the tie rule picks."""
    if part.size < SMALLEST_LISTED:
        return
    best, bound = part.best_with_tree(), min(part.upper + 1, INFINITE)
    is_current = best is not None and best.total == part.upper and not best.subject.beam
    if best and is_current and best.subject.guess is None:
        return
    if part.size <= LARGEST_WHOLE:
        yield Piece(Subject(part.row), bound, wants_tree=True)
        return
    # The total after the best guess known comes first, since it is the bound for all the others.
    first = _best_guess_known(part)
    if first is not None and not is_current:
        yield Piece(Subject(part.row, first), bound, wants_tree=True)
        return
    ranks = part.second_guesses
    first_rank = ranks.get(best.tree[0], INFINITE) if best and is_current else INFINITE
    for guess, rank in ranks.items():
        to_beat = bound if rank < first_rank else part.upper
        if part.lower_after(guess) < to_beat:
            yield Piece(Subject(part.row, guess), to_beat, wants_tree=True)


def _best_guess_known(part: Part) -> str | None:
    """Return a second guess that is known to reach the part's upper bound, if there is one."""
    guesses = (each.reaching_guess for each in part.answers.values() if each.total == part.upper)
    usable = (guess for guess in guesses if guess in part.second_guesses)
    return next(usable, None) if part.upper < INFINITE else None
