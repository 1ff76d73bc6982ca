"""A heuristic played against every secret, with all the positions of a level at once.

The first two moves use every symmetry of the board. The positions after them are shared out
among the threads in batches, and each batch is played to its end.
"""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.core.tree import Node
from keypeg.engine.codes import NO_COLOR, Codes, decode, encode, guess_array, secret_array
from keypeg.engine.control import Control, Progress, SolveRequest
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.threads import run_each, run_one, stop_array
from keypeg.engine.jit.vectors import is_set
from keypeg.engine.scorers import PegScorer
from keypeg.engine.solution import Solution
from keypeg.engine.strategies.part_costs import BY_LARGEST, BY_ORDER, CostRule
from keypeg.engine.strategies.vector_sweep import (
    NOT_CANDIDATE,
    RANK,
    Costs,
    Groups,
    Scratch,
    group_guesses,
    make_costs,
    make_scratch,
    padded,
    run_starts,
    sweep,
)
from keypeg.engine.symmetry import distinct_guesses

_BATCH_SECRETS = 2048


class _Positions(NamedTuple):
    """Positions at one depth. Number p has the candidates from bounds[p] up to bounds[p + 1]."""

    candidates: Codes
    bounds: NDArray[np.int64]
    played: NDArray[np.int64]  # one bit for each colour that a guess has had
    parents: NDArray[np.int64]  # numbers of positions one level up
    replies: NDArray[np.uint8]  # the packed scores that led here

    def part(self, start: int, stop: int) -> "_Positions":
        bounds = self.bounds[start : stop + 1]
        return _Positions(
            self.candidates[bounds[0] : bounds[-1]],
            bounds - bounds[0],
            self.played[start:stop],
            self.parents[start:stop],
            self.replies[start:stop],
        )

    def batches(self, secrets: int) -> list["_Positions"]:
        """Split the positions into consecutive batches of about `secrets` candidates each."""
        cuts = [*run_starts(self.bounds[:-1] // secrets), len(self.played)]
        return [self.part(start, stop) for start, stop in pairwise(cuts)]


class _Level(NamedTuple):
    """What the tree needs to know of positions that have been played."""

    parents: NDArray[np.int64]
    replies: NDArray[np.uint8]
    guesses: Codes
    wins: int


class _Branch(NamedTuple):
    """Consecutive levels of the tree, and the branches below the last of them."""

    levels: list[_Level]
    branches: list["_Branch"]


def play_out_by_kernel(rules: Rules, name: str, cost: CostRule, request: SolveRequest) -> Solution:
    top = _Playout(rules, cost, request.jobs, request.control).play(request.opening)
    wins = _wins_by_depth(top, 0)
    distribution = tuple(wins[depth] for depth in range(max(wins) + 1))
    [first] = decode(rules, top.levels[0].guesses)
    return Solution(
        rules, name, first, distribution, lambda: _attach_nodes(rules, top, [])[0], request.limit
    )


class _Playout:
    def __init__(self, rules: Rules, cost: CostRule, jobs: int | None, control: Control) -> None:
        self._rules, self._jobs, self._control = rules, jobs, control
        self._scorer = PegScorer(rules)
        self._costs = make_costs(cost, rules.pegs, rules.secret_count)
        self._wins: list[int] = []  # of every level so far; all threads append

    def play(self, opening: str | None) -> _Branch:
        rules, jobs, control = self._rules, self._jobs, self._control
        first, replies = run_one(lambda: self._open(opening), control)

        groups = group_guesses(rules, distinct_guesses(rules, decode(rules, first.guesses)))
        second_moves = run_each(
            lambda batch: self._move(batch, groups), replies.batches(1), jobs, control, self._report
        )

        groups = group_guesses(rules, guess_array(rules))
        branches = [_Branch([second], []) for second, _ in second_moves]
        batches = [
            (branch, batch)
            for branch, (_, positions) in zip(branches, second_moves, strict=True)
            for batch in positions.batches(_BATCH_SECRETS)
        ]
        batches.sort(key=lambda pair: -len(pair[1].candidates))  # so that the threads end together
        endings = run_each(
            lambda pair: self._finish(pair[1], groups), batches, jobs, control, self._report
        )
        for (branch, _), ending in zip(batches, endings, strict=True):
            branch.branches.append(ending)
        return _Branch([first], branches)

    def _report(self) -> None:
        self._control.on_progress(Progress(sum(self._wins), self._rules.secret_count))

    def _open(self, opening: str | None) -> tuple[_Level, _Positions]:
        rules = self._rules
        secrets = secret_array(rules)
        zero = np.zeros(1, np.int64)
        bounds = np.array([0, len(secrets)])
        root = _Positions(padded(secrets), bounds, zero, zero, zero.astype(np.uint8))
        if opening is None:
            return self._move(root, group_guesses(rules, distinct_guesses(rules, [])))
        scores = self._scorer.column(secrets, opening)
        return self._advance(root, encode(rules, opening)[None], scores)

    def _finish(self, positions: _Positions, groups: Groups) -> _Branch:
        levels = []
        while len(positions.candidates):
            level, positions = self._move(positions, groups)
            levels.append(level)
        return _Branch(levels, [])

    def _move(self, positions: _Positions, groups: Groups) -> tuple[_Level, _Positions]:
        guesses = np.zeros((len(positions.played), self._rules.pegs), np.uint8)
        scores = np.zeros(len(positions.candidates), np.uint8)
        _play_level(
            positions.candidates,
            positions.bounds,
            positions.played,
            self._rules.guess_repeats != "refuse",
            groups,
            self._costs,
            make_scratch(self._rules, len(scores)),
            np.zeros(len(groups.colors), np.int64),
            np.zeros((1, 2), np.int64),
            guesses,
            scores,
            stop_array(self._control),
        )
        self._control.check()
        return self._advance(positions, guesses, scores)

    def _advance(
        self, positions: _Positions, guesses: Codes, scores: NDArray[np.uint8]
    ) -> tuple[_Level, _Positions]:
        """The level just played, and the positions that its scores lead to."""
        owners = np.repeat(np.arange(len(guesses)), np.diff(positions.bounds))
        left = np.flatnonzero(scores != self._scorer.index(self._rules.feedback_rule.win))
        left = left[np.argsort(scores[left], kind="stable")]
        starts = run_starts(owners[left] << 8 | scores[left])
        parents = owners[left[starts]]
        played = positions.played | np.bitwise_or.reduce(1 << guesses.astype(np.int64), axis=1)
        wins = len(scores) - len(left)
        self._wins.append(wins)
        return _Level(positions.parents, positions.replies, guesses, wins), _Positions(
            positions.candidates.take(left, axis=0),
            np.append(starts, len(left)),
            played[parents],
            parents,
            scores[left[starts]],
        )


def _wins_by_depth(branch: _Branch, depth: int) -> Counter[int]:
    wins = Counter({depth + below: level.wins for below, level in enumerate(branch.levels)})
    for child in branch.branches:
        wins.update(_wins_by_depth(child, depth + len(branch.levels)))
    return wins


def _attach_nodes(rules: Rules, branch: _Branch, above: list[Node]) -> list[Node]:
    """Build the branch's nodes as children of the nodes `above`, and return its last level."""
    scores = PegScorer(rules).scores
    for level in branch.levels:
        nodes = [Node(guess) for guess in decode(rules, level.guesses)]
        if above:
            links = zip(level.parents.tolist(), level.replies.tolist(), nodes, strict=True)
            for parent, reply, node in links:
                above[parent].replies[scores[reply]] = node
        above = nodes
    for child in branch.branches:
        _attach_nodes(rules, child, above)
    return above


@kernel(outermost=True)
def _play_level(
    candidates: Codes,
    bounds: NDArray[np.int64],
    played: NDArray[np.int64],
    may_repeat: bool,
    groups: Groups,
    costs: Costs,
    scratch: Scratch,
    chosen_groups: NDArray[np.int64],
    leaders: NDArray[np.int64],
    guesses: Codes,
    scores: NDArray[np.uint8],
    stop: NDArray[np.uint8],
) -> None:
    """Write each position's guess into `guesses`, and what each candidate gives it into `scores`.

    Position p has the candidates from bounds[p] up to bounds[p + 1], lowest first, and has played
    the colours whose bits are set in played[p].
    """
    pegs = guesses.shape[1]
    for position in range(len(played)):
        start = bounds[position]
        codes = candidates[start : bounds[position + 1]]
        index = 0 if costs.kind == BY_ORDER else _first_separating_code(codes, pegs, scratch.parts)
        if index >= 0:
            guess = scored = codes[index][:pegs]
        else:
            count = _choose_groups(codes, pegs, played[position], may_repeat, groups, chosen_groups)
            perfect = costs.by_size[1] * (1 if costs.kind == BY_LARGEST else len(codes))
            sweep(codes, groups, chosen_groups[:count], costs, perfect, leaders, scratch, stop)
            if is_set(stop):
                return
            number = leaders[0, RANK] % NOT_CANDIDATE
            guess, scored = groups.codes[number], groups.scored[number]
        for place in range(pegs):
            guesses[position, place] = guess[place]
        for index in range(len(codes)):
            scores[start + index] = _packed_score(codes[index], scored)


@kernel(inline=True)
def _first_separating_code(codes: Codes, pegs: int, seen: NDArray[np.int64]) -> int:
    """Return the index of the first candidate that separates all the candidates, or -1.

    Such a guess gets a different score from every candidate, so no guess can do better.
    """
    if len(codes) <= 2:
        return 0
    if 2 * len(codes) > len(seen) + pegs:  # more candidates than there are scores
        return -1
    for score in range(len(seen)):
        seen[score] = -1
    for guess in range(len(codes)):
        for secret in range(len(codes)):
            score = _packed_score(codes[secret], codes[guess][:pegs])
            if seen[score] == guess:
                break
            seen[score] = guess
        else:
            return guess
    return -1


@kernel(inline=True)
def _choose_groups(
    codes: Codes,
    pegs: int,
    played: int,
    may_repeat: bool,
    groups: Groups,
    chosen: NDArray[np.int64],
) -> int:
    """List the groups that can hold the lowest best guess, and return how many there are.

    Colours that no candidate has are interchangeable, and so are the other colours not yet played.
    Of each kind, the lowest guess uses the lowest colours. If a guess may repeat a colour, it needs
    only one of the absent colours.
    """
    present = 0
    for index in range(len(codes)):
        for place in range(pegs):
            present |= 1 << codes[index, place]
    absent, unplayed = ~present, present & ~played
    needless = absent & (absent - 1) if may_repeat else 0
    count = 0
    for group in range(len(groups.colors)):
        used = groups.colors[group]
        chosen[count] = group
        count += (
            (used & needless == 0)
            & _uses_lowest_first(used, absent)
            & _uses_lowest_first(used, unplayed)
        )
    return count


@kernel(inline=True)
def _uses_lowest_first(used: int, kind: int) -> Any:
    """Whether the colours used from the bit mask `kind` are its lowest ones, with none skipped."""
    unused = kind & ~used
    return used & kind & -(unused & -unused) == 0


@kernel(inline=True)
def _packed_score(secret: Codes, guess: Codes) -> int:
    """The score's index, as `PegScorer` has it. The secret may be padded, the guess not."""
    unmatched = np.uint64(0)  # four bits a colour
    for place in range(len(guess)):
        unmatched += np.uint64(1) << np.uint64(4 * secret[place])
    score = 0
    for place in range(len(guess)):
        shift = np.uint64(4 * guess[place] % 64)
        is_common = (guess[place] != NO_COLOR) & (unmatched >> shift & np.uint64(15) != 0)
        unmatched -= np.uint64(is_common) << shift
        score += is_common + len(guess) * (guess[place] == secret[place])
    return score
