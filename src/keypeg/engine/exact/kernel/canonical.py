"""The symmetries of a set: its key in the transposition table, and the guesses that are alike.

Where the rules are symmetric, renaming the colours and reordering the places of both secret and
guess changes no score, so a set has the same total as any such image of it. Its key is a hash of
one of those images, the *canonical form*. That need not be perfect to be sound: equivalent sets
that get different keys are only solved twice. With no symmetry, a set is its own canonical form.

A *symmetry of the set* is such a change that maps the set onto itself. It maps each guess to one
that is just as good. A guess is dropped only in favour of a lower one, so the lowest of every class
is tried, and a symmetry that is missed only costs time. Symmetries are found from the set itself,
not from the rows that led to it, and are tested by a hash of 128 bits.

Checkpoints of format 1 hold keys, so the key of a set must not change.
"""

from typing import Any

import numpy as np

from keypeg.engine.codes import Codes
from keypeg.engine.exact.kernel.frames import MOST_COLORS, MOST_SYMMETRIES, Workspace
from keypeg.engine.exact.kernel.score_table import Members, ScoreTable
from keypeg.engine.exact.kernel.transpositions import Key
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import lowest_bit

# A block is given up after this many of its guesses have been looked at.
_MOST_PREFIXES = 4
# This bit tells the image of a demand from that of any code.
_DEMAND = 1 << 60
# A plain 0 would make Numba compile a function that it is passed to again for that literal.
_ZERO: Any = np.int64(0)


@kernel(inner=True)
def set_key(table: ScoreTable, workspace: Workspace, members: Members, guesses_left: int) -> Key:
    workspace.work += 200 + 10 * len(members)
    if not table.is_symmetric:
        return plain_key(members, guesses_left)
    _count_colors_by_place(table.secrets, workspace, members)
    _order_places(workspace, table.secrets.shape[1], table.free_places)
    _name_colors(workspace, table.colors)
    return _with_limit(_hash_image(table, workspace, members), members, guesses_left)


@kernel(inline=True)
def plain_key(members: Members, guesses_left: int) -> Key:
    """The key of a set under rules that have no symmetry."""
    first = second = _ZERO
    for member in members:
        hashes = _hash_pair(member)
        first += hashes[0]
        second += hashes[1]
    return _with_limit((first, second), members, guesses_left)


@kernel(inline=True)
def _with_limit(key: Key, members: Members, guesses_left: int) -> Key:
    """Perfect play needs no more guesses than there are secrets, so higher limits share a key."""
    extra = _hash_pair(-min(guesses_left, len(members)))
    return key[0] + extra[0], key[1] + extra[1]


@kernel(inner=True)
def _count_colors_by_place(secrets: Codes, workspace: Workspace, members: Members) -> None:
    """Count in `workspace.color_counts` how many members have each colour in each place."""
    color_counts = workspace.color_counts
    for place in range(secrets.shape[1]):
        for color in range(MOST_COLORS):
            color_counts[place, color] = 0
    for member in members:
        if member < len(secrets):  # and so is not a demand
            for place in range(secrets.shape[1]):
                color_counts[place, secrets[member, place]] += 1


@kernel(inner=True)
def _hash_image(table: ScoreTable, workspace: Workspace, members: Members) -> Key:
    """Hash the set's image under the workspace's current transformation.

    The hashes of the codes are added up, so the order of the codes does not matter. A demand is
    renamed with them. The rules that make demands never reorder the places.
    """
    secrets, first, second = table.secrets, 0, 0
    for member in members:
        image = 0
        if member < len(secrets):
            for place in range(secrets.shape[1]):
                image = image << 4 | workspace.names[secrets[member, workspace.order[place]]]
        else:
            trait = member - len(secrets)
            image = _DEMAND | trait // table.colors << 4 | workspace.names[trait % table.colors]
        hashes = _hash_pair(image)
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


@kernel(inner=True)
def find_symmetries(table: ScoreTable, workspace: Workspace, members: Members) -> None:
    """Find the set's symmetries, and store them in the workspace.

    There are two kinds: pairs of colours that can be swapped with no other change, and reorderings
    of the places that some renaming of the colours undoes.
    """
    secrets, pegs = table.secrets, table.secrets.shape[1]
    workspace.symmetry_count = 0
    if not table.is_symmetric:
        return
    _count_colors_by_place(secrets, workspace, members)
    workspace.work += 10 * (len(members) + len(table.reorderings))
    own_hash = (0, 0)
    for reordering in range(len(table.reorderings)):
        for place in range(pegs):
            workspace.order[place] = table.reorderings[reordering, place]
        is_full = workspace.symmetry_count == MOST_SYMMETRIES
        if is_full or not _match_colors(workspace, pegs, table.colors):
            continue
        image = _hash_image(table, workspace, members)
        if reordering == 0:
            own_hash = image
            _find_swappable_colors(table, workspace, members, own_hash)
        if image[0] == own_hash[0] and image[1] == own_hash[1]:
            _record_symmetry(workspace, pegs, table.colors, reordering, table.merges_absent_colors)


@kernel(inline=True)
def _record_symmetry(
    workspace: Workspace, pegs: int, colors: int, reordering: int, merges_absent: bool
) -> None:
    """Store the current transformation as a symmetry of the set.

    Colours that no member has match nothing. With `merges_absent`, they are all renamed to the
    lowest of them.
    """
    names = workspace.symmetry_names[workspace.symmetry_count]
    for color in range(colors):
        place = 0
        while place < pegs and workspace.color_counts[place, color] == 0:
            place += 1
        names[color] = workspace.names[color]
        if place == pegs and merges_absent:
            names[color] = lowest_bit(np.uint64(workspace.swappable[color]))
    workspace.symmetry_orders[workspace.symmetry_count] = reordering
    workspace.symmetry_count += 1


@kernel(inline=True)
def _match_colors(workspace: Workspace, pegs: int, colors: int) -> bool:
    """Look for a renaming that restores the colour counts after the current reordering."""
    taken = 0
    for color in range(colors):
        name = _ZERO
        while taken >> name & 1 or not _same_counts(workspace, pegs, color, name):
            name += 1
            if name == colors:
                return False
        workspace.names[color] = name
        taken |= 1 << name
    return True


@kernel(inline=True)
def _same_counts(workspace: Workspace, pegs: int, color: int, name: int) -> bool:
    place = 0
    while (
        place < pegs
        and workspace.color_counts[workspace.order[place], color]
        == workspace.color_counts[place, name]
    ):
        place += 1
    return place == pegs


@kernel(inline=True)
def _find_swappable_colors(
    table: ScoreTable, workspace: Workspace, members: Members, own_hash: Key
) -> None:
    """Group the colours that can be swapped without changing the set.

    This is an equivalence relation, so a colour is compared with others only until it joins a
    class.
    """
    names, swappable, colors = workspace.names, workspace.swappable, table.colors
    for color in range(colors):
        swappable[color] = 1 << color
        for other in range(color):
            if not _same_counts(workspace, table.secrets.shape[1], color, other):
                continue
            names[color], names[other] = other, color
            image = _hash_image(table, workspace, members)
            names[color], names[other] = color, other
            if image[0] == own_hash[0] and image[1] == own_hash[1]:
                swappable[color] = swappable[other] = swappable[other] | 1 << color
                break
    for color in range(colors):
        swappable[color] = swappable[lowest_bit(np.uint64(swappable[color]))]


@kernel(inline=True)
def has_lower_image(table: ScoreTable, workspace: Workspace, guess: int) -> bool:
    return _places_that_show_a_lower_image(table, workspace, guess) > 0


@kernel(inline=True)
def have_lower_images(table: ScoreTable, workspace: Workspace, first: int) -> bool:
    """Return whether the first places of the 64 guesses from `first` on show that each has one."""
    guess, end = first, min(first + LANES, len(table.guesses))
    for _ in range(_MOST_PREFIXES):
        shown, places = guess, _places_that_show_a_lower_image(table, workspace, guess)
        if places == 0:
            return False
        if _start_alike(table.guesses, shown, end - 1, places):
            return True
        while _start_alike(table.guesses, shown, guess, places):
            guess += 1
    return False


@kernel(inline=True)
def _start_alike(guesses: Codes, one: int, other: int, places: int) -> bool:
    place = 0
    while place < places and guesses[one, place] == guesses[other, place]:
        place += 1
    return place == places


@kernel(inline=True)
def _places_that_show_a_lower_image(table: ScoreTable, workspace: Workspace, guess: int) -> int:
    """Return how many first places show that a symmetry maps the guess to a lower one, or else 0.

    After each symmetry, swappable colours are renamed to appear in rising order. For example, if 3
    and 5 are swappable, 1553 becomes 1335, and so any guess that starts with 15 has a lower image.
    """
    for symmetry in range(workspace.symmetry_count):
        seen = taken = places = 0
        for place in range(table.guesses.shape[1]):
            source = table.reorderings[workspace.symmetry_orders[symmetry], place]
            color = workspace.symmetry_names[symmetry, table.guesses[guess, source]]
            places = max(places, source + 1)
            if not seen >> color & 1:
                workspace.names[color] = lowest_bit(np.uint64(workspace.swappable[color] & ~taken))
                seen |= 1 << color
                taken |= 1 << workspace.names[color]
            if workspace.names[color] < table.guesses[guess, place]:
                return places
            if workspace.names[color] > table.guesses[guess, place]:
                break
    return 0
