"""The top of the search tree: what the answers so far add up to, and which pieces to ask next.

An opening's total is the number of secrets plus the totals of its parts. A part's total is the
least over its second guesses. This outline, and so the plan, follow from the answers alone, in any
order. So a proof can resume anywhere. The plan is:

1. Beam searches estimate every part, and the opening with the best total leads.
2. Every opening gets a weak lower bound, so that an unfinished proof has both bounds.
3. The leader is solved, with its tree.
4. The others are refuted: each is shown not to beat the leader. One that does takes the lead.

Its choices affect only speed, with one exception: it must not run out of pieces until the leader is
solved and the others are refuted.

Which pieces are asked depends on the order of the answers, but the total and the tree must not. So
a guess that would win a tie has to be shown worse than the best, and any other only no better.
"""

import math
import statistics
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row, Score
from keypeg.core.tree import Node, least_total
from keypeg.engine.codes import Codes, code_numbers, decode, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.ledger.checkpoint import Ledger
from keypeg.engine.exact.ledger.pieces import (
    SMALLEST_LISTED,
    Answer,
    Piece,
    Subject,
    unflatten,
)
from keypeg.engine.limits import INFINITE, NO_LIMIT
from keypeg.engine.scorers import legal_guesses, scorer_for
from keypeg.engine.symmetry import distinct_guesses, useful_guesses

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
# The time left is estimated from so many of the leader's largest parts.
_PARTS_IN_SAMPLE = 3
# About so many of the best-looking second guesses cost alike. After them, the cost falls with rank.
_CONTENDERS = 8


class Part:
    """The candidates after one row, and what is known of their total.

    `lower` is proved. `upper` is the least total that some strategy is known to reach, and
    `estimate` is the least that a beam search reached.
    """

    def __init__(self, rules: Rules, row: Row, secrets: Codes, guesses_left: int) -> None:
        self.rules, self.row, self.secrets, self.guesses_left = rules, row, secrets, guesses_left
        self.size = len(secrets)
        self.answers: dict[Subject, Answer] = {}
        self.lower, self.upper, self.estimate = least_total(self.size), INFINITE, INFINITE
        if guesses_left < min(self.size, 2):
            self.lower = INFINITE
        elif self.size < SMALLEST_LISTED:
            self.upper = self.estimate = self.lower

    @property
    def is_solved(self) -> bool:
        return self.lower >= self.upper

    def record(self, answer: Answer) -> None:
        subject = answer.subject
        known = self.answers.get(subject)
        self.answers[subject] = known.merged_with(answer) if known else answer
        if answer.is_exact:
            self.upper = min(self.upper, answer.total)
        if subject.beam:
            self.estimate = min(self.estimate, answer.total)
        elif subject.guess is None:
            self.lower = max(self.lower, answer.total)
        elif all(self.lower_after(guess) > self.lower for guess in reversed(self.second_guesses)):
            self.lower = min(map(self.lower_after, self.second_guesses))

    def lower_after(self, guess: str) -> int:
        """Return a lower bound on the total when this guess is played next."""
        answer = self.answers.get(Subject(self.row, guess))
        return max(self.lower, answer.total) if answer else self.lower

    def upper_after(self, guess: str) -> int:
        """Return the least total that is known to be reached with this guess next."""
        reached = (each.total for each in self.answers.values() if each.reaching_guess == guess)
        return min(reached, default=INFINITE)

    @cached_property
    def second_guesses(self) -> dict[str, int]:
        """The guesses that differ here, most promising first, each with its rank for ties."""
        played = [self.row.guess]
        if self.rules.is_classic and self.rules.symmetry.places and self.row.score == Score(0, 0):
            # Such a row says only that its colours are absent, so the places are still alike.
            played = [symbol * self.rules.pegs for symbol in sorted(set(self.row.guess))]
        return _ranked_guesses(self.rules, self.secrets, played, [self.row])

    def best_with_tree(self) -> Answer | None:
        """Of the answers with a tree, the one with the least total, and then by the tie rule."""
        trees = [answer for answer in self.answers.values() if answer.tree]
        return min(trees, key=self._tree_order, default=None)

    def _tree_order(self, answer: Answer) -> tuple[int, bool, bool, int]:
        _, guess, beam = answer.subject
        rank = 0 if guess is None else self.second_guesses.get(guess, INFINITE)
        return answer.total, beam > 0, guess is not None, rank

    def tree(self) -> tuple[Node, int] | None:
        """Return the best tree that is recorded and its total, which a replay has confirmed."""
        best = self.best_with_tree()
        if best is None and (self.size >= SMALLEST_LISTED or self.lower == INFINITE):
            return None
        candidates = decode(self.rules, self.secrets)
        node, total = unflatten(
            self.rules, candidates, best.tree if best else (), self.guesses_left
        )
        if best and total != best.total:
            raise MalformedError(f"its tree totals {total}, and not {best.total}")
        return node, total


class Opening(NamedTuple):
    """A first guess with its parts, smallest first. The lower `rank` wins a tie."""

    guess: str
    rank: int
    secrets: int
    parts: dict[AnyScore, Part]

    @property
    def lower(self) -> int:
        return self._total(part.lower for part in self.parts.values())

    @property
    def upper(self) -> int:
        return self._total(part.upper for part in self.parts.values())

    @property
    def estimate(self) -> int:
        return self._total(part.estimate for part in self.parts.values())

    def _total(self, part_totals: Iterable[int]) -> int:
        return min(self.secrets + sum(part_totals), INFINITE)

    def tree(self) -> tuple[Node, int] | None:
        """Return the best tree that is recorded and its total, if every part has a tree."""
        trees = {score: self.parts[score].tree() for score in sorted(self.parts)}
        found = {score: tree for score, tree in trees.items() if tree}
        if len(found) < len(trees):
            return None
        node = Node(self.guess, {score: tree for score, (tree, _) in found.items()})
        return node, self._total(total for _, total in found.values())


class Outline:
    """The openings to choose from: all that differ, or only the `forced` one."""

    def __init__(self, rules: Rules, limit: int | None, forced: str | None = None) -> None:
        self.rules, self._guesses_left = rules, (limit or NO_LIMIT) - 1
        self._secrets = secret_array(rules)
        self._parts_by_row: dict[Row, Part] = {}
        self._parts_by_set: dict[bytes, Part] = {}
        # These come first even when one is forced, so that a set is always known by the same row.
        ranks = _ranked_guesses(rules, self._secrets, [], [])
        self.openings = [self.opening(guess, rank) for guess, rank in ranks.items()]
        if forced is not None:
            self.openings = [self.opening(forced)]

    @property
    def lower(self) -> int:
        return min(opening.lower for opening in self.openings)

    @property
    def upper(self) -> int:
        return min(opening.upper for opening in self.openings)

    @property
    def leader(self) -> Opening:
        """The opening with the best total known, or else one that may still finish in time."""
        return min(self.openings, key=lambda each: (each.upper, each.lower == INFINITE, each.rank))

    def opening(self, guess: str, rank: int = 0) -> Opening:
        scorer = scorer_for(self.rules)
        indexes, sizes = np.unique(scorer.column(self._secrets, guess), return_counts=True)
        scores = [scorer.scores[index] for index in indexes[np.argsort(sizes, kind="stable")]]
        win = self.rules.feedback_rule.win
        parts = {score: self.part(Row(guess, score)) for score in scores if score != win}
        return Opening(guess, rank, len(self._secrets), parts)

    def part(self, row: Row) -> Part:
        """Rows that leave the same candidates, as 1122=00 and 1112=00 do, share one part."""
        if row not in self._parts_by_row:
            fits = scorer_for(self.rules).fits(self._secrets, row)
            part = Part(self.rules, row, self._secrets[fits], self._guesses_left)
            key = np.packbits(fits).tobytes()
            if self.rules.rows_bind_guesses:  # the rows must leave the same legal guesses too
                key += legal_guesses(self.rules, [row]).tobytes()
            same = self._parts_by_set.setdefault(key, part)
            self._parts_by_row[row] = same
        return self._parts_by_row[row]

    def record(self, answer: Answer) -> None:
        part = self.part(answer.subject.row)
        part.record(answer._replace(subject=answer.subject._replace(row=part.row)))


def outline_of(ledger: Ledger, forced: str | None = None) -> Outline:
    outline = Outline(ledger.rules, ledger.limit, forced)
    for answer in ledger.separate_answers():
        outline.record(answer)
    return outline


def _ranked_guesses(
    rules: Rules, secrets: Codes, played: list[str], rows: list[Row]
) -> dict[str, int]:
    """Map the guesses worth trying to their ranks by the tie rule, highest entropy first.

    A guess is left out only if it tells nothing, or if a lower guess must fare the same.
    """
    guesses = legal_guesses(rules, rows, distinct_guesses(rules, played))
    guesses = guesses[np.isin(code_numbers(guesses), code_numbers(useful_guesses(rules, secrets)))]
    sizes = np.concatenate([*scorer_for(rules).partitions(secrets, guesses, Control())])
    cannot_win = ~np.isin(code_numbers(guesses), code_numbers(secrets))
    ranks = cannot_win * len(guesses) + np.arange(len(guesses))
    costs = (sizes * np.log(np.maximum(sizes, 1))).sum(axis=1).round(6)
    names = decode(rules, guesses)
    order = np.lexsort((ranks, costs))
    return {names[at]: int(ranks[at]) for at in order if sizes[at].max() < len(secrets)}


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
            yield from _raising(opening, _refuting_bound(opening, leader))


def is_complete(outline: Outline) -> bool:
    return next(wanted_pieces(outline), None) is None


def is_solved(opening: Opening) -> bool:
    """Whether the opening's total is known, with the tree that the tie rule picks."""
    return not any(piece for part in opening.parts.values() for piece in _solving(part))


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
    for part, bound in _part_bounds(opening, goal):
        if part.lower >= bound:
            continue
        if not _is_split(part, bound):
            yield Piece(Subject(part.row), bound)
        elif smaller_are_open:  # their answers will change this part's bound
            return
        else:
            for guess in part.second_guesses:
                if part.lower_after(guess) < bound:
                    yield Piece(Subject(part.row, guess), bound)
        smaller_are_open = True


def _refuting_bound(opening: Opening, leader: Opening) -> int:
    """The lower bound that refutes the opening. It is one higher if that would win a tie."""
    return min(leader.upper + (opening.rank < leader.rank), INFINITE)


def _part_bounds(opening: Opening, goal: int) -> Iterator[tuple[Part, int]]:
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


def _relative_cost(part: Part, bound: int = INFINITE) -> float:
    """Predict roughly what a bound costs, as a multiple of the largest piece that stays whole."""
    slack = 0 if part.estimate == INFINITE else max(0, 1 - bound / part.estimate)
    return math.pow(part.size / LARGEST_WHOLE, _SIZE_EXPONENT) * math.exp2(-slack / _HALVING_SLACK)


def _is_split(part: Part, bound: int) -> bool:
    return _relative_cost(part, bound) > 1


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


def share_done(outline: Outline) -> float:
    """Like `seconds_left`, this is a rough estimate on which no result depends."""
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
    scale = spent / sum(_relative_cost(part) * done for part, done in sample)
    return scale * sum(cost * (1 - done) for cost, done in _relative_costs(outline))


def _relative_costs(outline: Outline) -> Iterator[tuple[float, float]]:
    """Yield, for each part that the proof needs, its cost and the share of it that is done."""
    leader = outline.leader
    for opening in outline.openings:
        if opening is leader:
            bounds = [(part, part.upper) for part in opening.parts.values()]
        else:
            bounds = list(_part_bounds(opening, _refuting_bound(opening, leader)))
        is_refuted = opening.lower >= _refuting_bound(opening, leader)
        for part, bound in bounds:
            yield _relative_cost(part, bound), 1.0 if is_refuted else _share_proved(part, bound)


def _share_proved(part: Part, bound: int) -> float:
    if part.lower >= bound:
        return 1.0
    if not _is_split(part, bound):
        return 0.0
    are_refuted = [part.lower_after(guess) >= bound for guess in part.second_guesses]
    costs = [1 / (_CONTENDERS + rank) for rank in range(len(are_refuted))]
    return statistics.fmean(are_refuted, costs)


def _proving_seconds(part: Part) -> float:
    return sum(answer.seconds for answer in part.answers.values() if not answer.subject.beam)
