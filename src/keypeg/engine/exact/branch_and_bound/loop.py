"""Depth-first branch and bound, written as a loop over a stack so that it can pause at any step.

A set's total is its size (every member costs the next guess) plus the totals of the parts that the
best guess leaves. Each frame answers one question: is this set's total below `bound`? If it is, the
answer is the total. If not, the answer is a lower bound that is at least `bound`.
"""

from keypeg.engine.exact.branch_and_bound.frames import (
    CHOOSING,
    ENTERING,
    LISTING,
    SEARCHING,
    Frame,
    Stack,
    Workspace,
)
from keypeg.engine.exact.branch_and_bound.keys import set_key
from keypeg.engine.exact.branch_and_bound.listing import list_options
from keypeg.engine.exact.branch_and_bound.ordering import guess_of, parts_bound_of, sort_options
from keypeg.engine.exact.branch_and_bound.parts import raise_bound, split
from keypeg.engine.exact.branch_and_bound.sharing import Claims, claim_option, release_claim
from keypeg.engine.exact.branch_and_bound.sweeps import bound_parts
from keypeg.engine.exact.branch_and_bound.targets import next_target
from keypeg.engine.exact.limits import INFINITE
from keypeg.engine.exact.tables.score_table import ScoreTable
from keypeg.engine.exact.tables.transpositions import TranspositionTable, probe, record
from keypeg.engine.kernels.jit import kernel


@kernel(outermost=True)
def advance(
    table: ScoreTable, transpositions: TranspositionTable, claims: Claims, stack: Stack, until: int
) -> bool:
    """Search until the work done reaches `until`. True once the first frame has its answer."""
    workspaces, frames, options, rankings = stack
    workspace = workspaces[0]
    while workspace.depth >= 0 and workspace.work < until:
        depth = workspace.depth
        frame = frames[depth]
        if frame.stage == ENTERING:
            _enter(table, transpositions, workspace, frame)
        elif frame.stage == LISTING:
            list_options(table, workspace, rankings, frame, options[depth])
            sort_options(table, workspace, frame, options[depth])
            frame.stage = CHOOSING
        elif (
            frame.stage == CHOOSING
            and frame.tried < frame.option_count
            and frame.lower < frame.bound
        ):
            option = claim_option(claims, workspace, frame, options[depth])
            # The bound may have fallen since the option was listed.
            if frame.size + parts_bound_of(option) < frame.bound:
                frame.guess = guess_of(option)
                split(table, workspace, frame)
                bound_parts(table, transpositions, workspace, rankings, frame)
                frame.stage, frame.part, frame.round = SEARCHING, frame.part_count, 0
        elif frame.stage == CHOOSING:
            release_claim(claims, workspace, frame)
            _leave(transpositions, workspace, frame, frames[depth - 1])
        elif frame.total >= frame.bound:
            frame.stage = CHOOSING
        else:
            _search_next_part(workspace, frame, frames[depth + 1])
    return bool(workspace.depth < 0)


@kernel(inline=True)
def _enter(
    table: ScoreTable, transpositions: TranspositionTable, workspace: Workspace, frame: Frame
) -> None:
    key = set_key(table, workspace, frame.members[: frame.row_count], frame.guesses_left)
    frame.key[0], frame.key[1] = key
    known, frame.exact = probe(transpositions, key)
    fits = frame.size <= table.capacities[frame.guesses_left]
    frame.lower = max(frame.lower, known, frame.size_bounds[frame.size] if fits else INFINITE)
    frame.best, frame.work_before = -1, workspace.work
    frame.option_count = frame.tried = 0
    # A total above size * guesses_left would mean that some secret is not found in time.
    frame.bound = (
        frame.lower if frame.exact else min(frame.bound, frame.size * frame.guesses_left + 1)
    )
    frame.stage = LISTING if frame.lower < frame.bound else CHOOSING


@kernel(inline=True)
def _search_next_part(workspace: Workspace, frame: Frame, child: Frame) -> None:
    """Push a frame for a part of the current guess. If every part is solved, it is the new best."""
    child.bound = next_target(frame)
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
