"""A set's key in the transposition table: a hash of its canonical form.

Where the rules are symmetric, renaming the colours and reordering the places of both secret and
guess changes no score, so a set has the same total as any such image of it. The canonical form is
one of those images. It need not be perfect to be sound: equivalent sets that get different keys are
only solved twice. Under rules with no symmetry, a set is its own canonical form.
"""

from typing import Any

import numpy as np

from keypeg.engine.codes import Codes
from keypeg.engine.exact.branch_and_bound.frames import MOST_COLORS, Workspace
from keypeg.engine.exact.tables.score_table import Members, ScoreTable
from keypeg.engine.exact.tables.transpositions import Key
from keypeg.engine.kernels.jit import kernel


@kernel(inner=True)
def set_key(table: ScoreTable, workspace: Workspace, members: Members, guesses_left: int) -> Key:
    if table.is_symmetric:
        count_colors_by_place(table.secrets, workspace, members)
        _order_places(workspace, table.secrets.shape[1], table.free_places)
        _name_colors(workspace, table.colors)
        first, second = hash_image(table.secrets, workspace, members)
    else:
        first, second = _hash_members(members)
    # Perfect play never needs more guesses than there are secrets, so all higher limits share a
    # key.
    extra = _hash_pair(-min(guesses_left, len(members)))
    workspace.work += 200 + 10 * len(members)
    return first + extra[0], second + extra[1]


@kernel(inner=True)
def count_colors_by_place(secrets: Codes, workspace: Workspace, members: Members) -> None:
    """Count in `workspace.color_counts` how many members have each colour in each place."""
    color_counts = workspace.color_counts
    for place in range(secrets.shape[1]):
        for color in range(MOST_COLORS):
            color_counts[place, color] = 0
    for member in members:
        for place in range(secrets.shape[1]):
            color_counts[place, secrets[member, place]] += 1


@kernel(inner=True)
def hash_image(secrets: Codes, workspace: Workspace, members: Members) -> Key:
    """Hash the set's image under the workspace's current transformation.

    The hashes of the codes are added up, so the order of the codes does not matter.
    """
    first = second = 0
    for member in members:
        image = 0
        for place in range(secrets.shape[1]):
            image = image << 4 | workspace.names[secrets[member, workspace.order[place]]]
        hashes = _hash_pair(image)
        first += hashes[0]
        second += hashes[1]
    return first, second


@kernel(inline=True)
def _hash_members(members: Members) -> Key:
    first = second = 0
    for member in members:
        hashes = _hash_pair(member)
        first += hashes[0]
        second += hashes[1]
    return first, second


@kernel(inline=True)
def _order_places(workspace: Workspace, pegs: int, free_places: int) -> None:
    """Choose the order of the places in the canonical form.

    Each colour has a signature, which hashes its counts. The place whose counts hash lowest goes
    next, and is then mixed into the signatures, so that later choices can tell more colours apart.
    """
    order, signatures, color_counts = workspace.order, workspace.signatures, workspace.color_counts
    for color in range(MOST_COLORS):
        signatures[color] = 1
    for place in range(pegs):
        order[place] = place
        for color in range(MOST_COLORS):
            signatures[color] += _mix(color_counts[place, color])
    for turn in range(pegs):
        pick, least = turn, np.uint32(0xFFFFFFFF)
        for at in range(turn, free_places):
            signature = np.uint32(0)
            for color in range(MOST_COLORS):
                signature = np.uint32(
                    signature + _mix(signatures[color] + color_counts[order[at], color])
                )
            if signature < least:
                pick, least = at, signature
        order[turn], order[pick] = order[pick], order[turn]
        for color in range(MOST_COLORS):
            signatures[color] = _mix(signatures[color] + color_counts[order[turn], color])


@kernel(inline=True)
def _name_colors(workspace: Workspace, colors: int) -> None:
    """Rename each colour to the rank of its signature. The colour's own number breaks a tie."""
    signatures = workspace.signatures
    for color in range(MOST_COLORS):
        signatures[color] = signatures[color] & -MOST_COLORS | color
    for color in range(colors):
        rank = 0
        for other in range(MOST_COLORS):
            rank += signatures[other] < signatures[color]
        workspace.names[color] = rank


@kernel(inline=True)
def _mix(number: int) -> Any:
    product = np.uint32(number * 0x2C1B3C6D)
    return np.uint32(product ^ product >> np.uint32(15))


@kernel(inline=True)
def _hash_pair(number: int) -> Key:
    """Two unrelated 64-bit hashes, each made by the finaliser of SplitMix64."""
    return _finalise(number + 0x1E3779B97F4A7C15), _finalise(number + 0x3C6EF372FE94F82A)


@kernel(inline=True)
def _finalise(number: int) -> Any:
    word = np.uint64(number)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(word ^ word >> np.uint64(31))
