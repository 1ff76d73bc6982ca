"""Depth-first branch and bound, written as a loop over a stack so that it can pause at any step.

A set's total is its size (every member costs the next guess) plus the totals of the parts that the
best guess leaves. Each frame answers one question: is this set's total below `bound`? If it is, the
answer is the total. If not, the answer is a lower bound that is at least `bound`.

Every thread runs the whole search, and in each large set it claims the guess that it is working on.
The others try that guess later, when its parts are already in the transposition table. Each thread
still judges every guess itself, so a claim that is missed or stale only costs time.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.exact.kernel.canonical import set_key
from keypeg.engine.exact.kernel.frames import (
    CHOOSING,
    ENTERING,
    LISTING,
    SEARCHING,
    Frame,
    Part,
    Stack,
    Workspace,
)
from keypeg.engine.exact.kernel.move_ordering import (
    guess_of,
    list_guesses,
    list_legal_guesses,
    list_with_anagrams,
    parts_bound_of,
    sort_options,
    start_options,
)
from keypeg.engine.exact.kernel.part_bounds import (
    bound_parts,
    raise_bound,
    split,
    sweep_guesses,
    sweep_legal_guesses,
)
from keypeg.engine.exact.kernel.score_table import ScoreTable
from keypeg.engine.exact.kernel.transpositions import TranspositionTable, probe, record
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.references import by_reference
from keypeg.engine.limits import INFINITE, NO_LIMIT

# Indexed by [thread, depth]: the key of the set XOR the option being tried, or 0 for no claim.
Claims: TypeAlias = NDArray[np.int64]

# A part's mean number of guesses grows by about 0.45 for each unit of the logarithm of its size.
# Allowing for less than that spares the larger parts. The figure was tuned on 4x9 and 5x8.
_LEVEL_SLOPE = 0.35
# A search repeats much of the one before it, so it must gain at least one for so many secrets.
_SECRETS_PER_LEAST_RISE = 16
# Threads claim guesses only in sets of at least this size.
_SMALLEST_SHARED = 48


def new_claims(threads: int) -> Claims:
    return np.zeros((threads, NO_LIMIT + 1), np.int64)


def advance(
    table: ScoreTable, transpositions: TranspositionTable, claims: Claims, stack: Stack, until: int
) -> bool:
    """Search until the work done reaches `until`. True once the first frame has its answer."""
    return bool(kernel_for(table)(table, transpositions, claims, stack, until))


def kernel_for(table: ScoreTable) -> Any:
    """The search is compiled in three forms, so that a board waits only for the code it needs."""
    if table.is_hard:
        return _advance_in_hard_play
    return _advance_with_anagrams if len(table.anagrams) else _advance_plainly


@kernel(outermost=True)
def _advance_plainly(
    table: ScoreTable, transpositions: TranspositionTable, claims: Claims, stack: Stack, until: int
) -> bool:
    return _advance(table, transpositions, claims, stack, until, list_guesses, sweep_guesses)


@kernel(outermost=True)
def _advance_with_anagrams(
    table: ScoreTable, transpositions: TranspositionTable, claims: Claims, stack: Stack, until: int
) -> bool:
    return _advance(table, transpositions, claims, stack, until, list_with_anagrams, sweep_guesses)


@kernel(outermost=True)
def _advance_in_hard_play(
    table: ScoreTable, transpositions: TranspositionTable, claims: Claims, stack: Stack, until: int
) -> bool:
    return _advance(
        table, transpositions, claims, stack, until, list_legal_guesses, sweep_legal_guesses
    )


@kernel(inline=True)
def _advance(
    whole_table: ScoreTable,
    transpositions: TranspositionTable,
    claims: Claims,
    stack: Stack,
    until: int,
    list_options: Callable[..., None],
    sweep: Callable[..., None],
) -> bool:
    """The search itself. Its forms differ in how they list a set's guesses and sweep its parts."""
    table, rankings = by_reference(whole_table), by_reference(stack.rankings)
    workspace, frames, options = stack.workspaces[0], stack.frames, stack.options
    while workspace.depth >= 0 and workspace.work < until:
        depth = workspace.depth
        frame = frames[depth]
        if frame.stage == ENTERING:
            _enter(table, transpositions, workspace, frame)
        elif frame.stage == LISTING:
            start_options(workspace, frame)
            list_options(table, workspace, rankings, frame, options[depth])
            sort_options(table, workspace, frame, options[depth])
            frame.stage = CHOOSING
        elif frame.stage == CHOOSING and _has_next_option(frame):
            option = _claim_option(claims, workspace, frame, options[depth])
            # The bound may have fallen since the option was listed.
            if frame.size + parts_bound_of(option) < frame.bound:
                frame.guess = guess_of(option)
                split(table, workspace, frame)
                bound_parts(table, transpositions, workspace, rankings, frame, sweep)
                frame.stage, frame.part, frame.round = SEARCHING, frame.part_count, 0
        elif frame.stage == CHOOSING:  # the frame has its answer
            _release_claim(claims, workspace, frame)
            _leave(transpositions, workspace, frame, frames[depth - 1])
        elif frame.total >= frame.bound:  # the guess whose parts were being searched is refuted
            frame.stage = CHOOSING
        else:
            _search_next_part(workspace, frame, frames[depth + 1])
    return bool(workspace.depth < 0)


@kernel(inline=True)
def _has_next_option(frame: Frame) -> bool:
    """Whether a guess is left to try, and might still get below the bound."""
    return bool(frame.tried < frame.option_count and frame.lower < frame.bound)


@kernel(inline=True)
def _enter(
    table: ScoreTable, transpositions: TranspositionTable, workspace: Workspace, frame: Frame
) -> None:
    """Take what is already known of the set, which may answer the frame's question at once."""
    key = set_key(table, workspace, frame.members[: frame.row_count], frame.guesses_left)
    frame.key[0], frame.key[1] = key
    known, frame.exact = probe(transpositions, key)
    fits = frame.size <= table.capacities[frame.guesses_left]
    frame.lower = max(frame.lower, known, frame.size_bounds[frame.size] if fits else INFINITE)
    frame.best, frame.work_before = -1, workspace.work
    frame.option_count = frame.tried = 0
    if frame.exact:
        frame.bound = frame.lower
    else:  # a total above size * guesses_left would mean that some secret is not found in time
        frame.bound = min(frame.bound, frame.size * frame.guesses_left + 1)
    frame.stage = LISTING if frame.lower < frame.bound else CHOOSING


@kernel(inline=True)
def _leave(
    transpositions: TranspositionTable, workspace: Workspace, frame: Frame, parent: Frame
) -> None:
    """Pop the frame, and pass its answer to the transposition table and to the parent frame."""
    frame.lower = max(frame.lower, frame.bound)
    if frame.lower > frame.size * frame.guesses_left:
        frame.lower = INFINITE
    frame.exact = frame.exact or frame.best >= 0 or frame.lower == INFINITE
    effort = _bit_length(workspace.work - frame.work_before)
    record(transpositions, (frame.key[0], frame.key[1]), frame.lower, frame.exact, effort)
    workspace.depth -= 1
    if workspace.depth >= 0:
        part = parent.parts[parent.part]
        part.exact = frame.exact
        raise_bound(parent, part, frame.lower)


@kernel(inline=True)
def _bit_length(number: int) -> int:
    length = 0
    while number >> length:
        length += 1
    return length


@kernel(inline=True)
def _search_next_part(workspace: Workspace, frame: Frame, child: Frame) -> None:
    """Push a frame for a part of the current guess. If every part is solved, it is the new best."""
    child.bound = _next_target(frame)
    if child.bound == 0:
        frame.stage, frame.bound, frame.best = CHOOSING, frame.total, frame.guess
        return
    part = frame.parts[frame.part]
    child.stage, child.size, child.guesses_left = ENTERING, part.size, frame.guesses_left - 1
    child.row_count, child.lower, child.slot = part.row_count, part.lower, frame.slot
    for at in range(part.row_count):
        child.members[at] = frame.grouped[part.start + at]
    for size in range(part.size + 1):
        child.size_bounds[size] = frame.size_bounds[size]
    workspace.depth += 1


@kernel(inner=True)
def _next_target(frame: Frame) -> int:
    """Move to the next unsolved part and return the bound to search it with, or 0 if none is left.

    To refute the guess, its parts' lower bounds must together rise by `bound - total`. Raising each
    a little is far cheaper than solving a few in full, and a rise costs more the larger the part is
    and the nearer its bound already is to its total. So the gap is shared out by water filling:
    each part has a level, which stands for the cost of raising it further, and the lowest are
    raised to a common one.

    Each round goes from the smallest part to the largest. What a part falls short of its target is
    passed on to the larger ones. The targets affect only speed, because the guess is judged by what
    the searches return.
    """
    while _has_unsolved_part(frame):
        frame.part -= 1
        if frame.part < 0:
            frame.part, frame.round = frame.part_count - 1, frame.round + 1
        part, gap = frame.parts[frame.part], frame.bound - frame.total
        if part.exact:
            continue
        rise = min(gap, int((_common_level(frame, gap) - _level(part)) * part.size + 0.5))
        if rise >= min(gap, max(1, part.size // _SECRETS_PER_LEAST_RISE)):
            # A small part's bound is already close, and a loose target would list every guess.
            highest_rise = (1 + part.size * part.size // 256) << frame.round
            return int(part.lower + min(rise, highest_rise))
    return 0


@kernel(inline=True)
def _has_unsolved_part(frame: Frame) -> bool:
    at = 0
    while at < frame.part_count and frame.parts[at].exact:
        at += 1
    return bool(at < frame.part_count)


@kernel(inline=True)
def _level(part: Part) -> float:
    return float(part.lower / part.size - _LEVEL_SLOPE * np.log(part.size))


@kernel(inline=True)
def _common_level(frame: Frame, gap: int) -> float:
    """Return the level that closes the gap, using the current part and the larger ones."""
    level, lower_level = np.inf, np.inf
    while lower_level < level or level == np.inf:
        level, secrets, volume = lower_level, 0, float(gap)
        for at in range(frame.part + 1):
            part = frame.parts[at]
            if not part.exact and _level(part) <= level:
                secrets += part.size
                volume += part.size * _level(part)
        lower_level = volume / secrets
    return level


@kernel(inline=True)
def _claim_option(
    claims: Claims, workspace: Workspace, frame: Frame, options: NDArray[np.int64]
) -> Any:
    """Take the first untried option that is unclaimed, or the first of all if each is claimed."""
    first = frame.tried
    frame.tried += 1
    if len(claims) == 1 or frame.size < _SMALLEST_SHARED:
        return options[first]
    _release_claim(claims, workspace, frame)
    # All threads work on the first option, because its total makes the others cheap to refute.
    free = first
    while 0 < free < frame.option_count and _is_claimed(
        claims, workspace, frame.key[0] ^ options[free]
    ):
        free += 1
    while first < free < frame.option_count:
        options[free - 1], options[free] = options[free], options[free - 1]
        free -= 1
    claims[workspace.thread, workspace.depth] = frame.key[0] ^ options[first]
    return options[first]


@kernel(inline=True)
def _release_claim(claims: Claims, workspace: Workspace, frame: Frame) -> None:
    if frame.size >= _SMALLEST_SHARED:
        claims[workspace.thread, workspace.depth] = 0


@kernel(inline=True)
def _is_claimed(claims: Claims, workspace: Workspace, mark: int) -> bool:
    other = 0
    while other < len(claims) and claims[other, workspace.depth] != mark:
        other += 1
    return other < len(claims)
