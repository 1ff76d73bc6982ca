"""Skipping guesses that are equivalent, given the guesses already played or the codes left.

A symmetry is a reordering of the places with a renaming of the colours that leaves every played
guess unchanged. It maps the candidates onto themselves, whatever the scores were. So a guess and
its image partition them alike, and either both are candidates or neither is. Keeping the lowest
guess of each class preserves the tie rule. Only changes that `Rules.symmetry` allows are used.

A "cell" is a group of places that have held the same colour in every guess. After 1122, places 1
and 2 are one cell, and places 3 and 4 another. Places in a cell can be reordered freely. Two cells
can sometimes be swapped too: here, if the colours 1 and 2 are swapped with them.

`useful_guesses` goes by the candidates instead, and drops only guesses that get the same scores.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.engine.codes import Codes, code_numbers, encode, guess_array

# For each place, the colours that the guesses so far had there. Equal columns make a cell.
_Columns: TypeAlias = list[tuple[int, ...]]
# Where each of the first places goes, and what each played colour becomes.
_Symmetry: TypeAlias = tuple[list[int], dict[int, int]]


def distinct_guesses(rules: Rules, played: Sequence[str]) -> Codes:
    """The lowest legal guess of each class, lowest first."""
    if not rules.symmetry.colors:
        return guess_array(rules)
    columns = [
        tuple(rules.symbols.index(guess[place]) for guess in played) for place in range(rules.pegs)
    ]
    unplayed = sorted(set(range(rules.colors)).difference(*columns))
    if not rules.symmetry.places:
        return _ordered_guesses(rules, list(range(rules.pegs)), unplayed)
    cells = [columns.index(column) for column in columns]
    guesses = _ordered_guesses(rules, cells, unplayed)
    swaps = _cell_swaps(columns)
    if not swaps and (len(unplayed) < 2 or len(set(cells)) == rules.pegs):
        return guesses
    classes = _class_numbers(rules, guesses, cells, unplayed, {})
    lowest = np.full(classes.max() + 1, len(guesses))
    np.minimum.at(lowest, classes, np.arange(len(guesses)))
    examples = guesses.take(lowest, axis=0)
    images = [
        _class_numbers(rules, examples, [cells[place] for place in places], unplayed, names)
        for places, names in swaps
    ]
    kept: NDArray[np.intp] = lowest[_least_reachable(lowest, images) == lowest]
    return guesses[np.sort(kept)]


def _ordered_guesses(rules: Rules, cells: list[int], unplayed: list[int]) -> Codes:
    """List the guesses whose colours rise within each cell, and that use unplayed colours in order.

    The lowest guess of every class has this form, though a class may have more than one.
    """
    colors = np.arange(rules.colors, dtype=np.uint8)
    unplayed_rank = np.zeros(rules.colors, np.uint8)
    unplayed_rank[unplayed] = range(1, len(unplayed) + 1)
    codes = np.zeros((1, 0), np.uint8)
    unplayed_used = np.zeros(1, np.uint8)
    for place, cell in enumerate(cells):
        allowed = unplayed_rank <= unplayed_used[:, None] + 1
        if same_cell := [other for other in range(place) if cells[other] == cell]:
            allowed &= colors >= codes[:, same_cell[-1], None]
        if rules.guess_repeats == "refuse":
            np.put_along_axis(allowed, codes, False, axis=1)
        prefixes, added = np.nonzero(allowed)
        codes = np.column_stack((codes.take(prefixes, axis=0), colors[added]))
        unplayed_used = np.maximum(unplayed_used[prefixes], unplayed_rank[added])
    return codes


def _class_numbers(
    rules: Rules, codes: Codes, cells: list[int], unplayed: list[int], names: dict[int, int]
) -> NDArray[np.intp]:
    """Number the codes' classes from 0, in a fixed order, after renaming colours by `names`.

    Here two codes are in one class if they differ only by reordering places within cells and by
    renaming unplayed colours.
    """
    copies = np.zeros((rules.colors, len(codes)), np.uint16)  # a mixed-radix digit for each cell
    digit = 1
    for cell in sorted(set(cells)):
        for pegs in codes.T[np.equal(cells, cell)]:
            for color in range(rules.colors):
                copies[names.get(color, color)] += (pegs == color) * np.uint16(digit)
        digit *= cells.count(cell) + 1
    if len(unplayed) > 1:
        copies[unplayed] = np.sort(copies[unplayed], axis=0)
    keys, bound = np.zeros(len(codes), np.intp), 1
    for row in copies:
        if bound * digit > np.iinfo(np.intp).max:  # renumber, to make room
            keys, bound = np.unique(keys, return_inverse=True)[1], len(codes)
        keys *= digit
        keys += row
        bound *= digit
    return np.unique(keys, return_inverse=True)[1]


def _cell_swaps(columns: _Columns) -> list[_Symmetry]:
    """Return generators for the symmetries that move one cell to another.

    For each place, last first, it looks for symmetries that move that place while all the places
    before it stay fixed (a stabiliser chain).
    """
    swaps: list[_Symmetry] = []
    for place in reversed(range(len(columns))):
        unmoved = {color: color for earlier in columns[:place] for color in earlier}
        for target in _first_of_each_cell(columns, range(place, len(columns))):
            if columns[target] not in _orbit(columns, place, swaps) and (
                swap := _complete_symmetry(columns, (list(range(place)), unmoved), target)
            ):
                swaps.append(swap)
    return swaps


def _orbit(columns: _Columns, place: int, swaps: list[_Symmetry]) -> set[tuple[int, ...]]:
    """The cells to which these swaps can already take a place."""
    reached = {place}
    while more := {places[each] for places, _ in swaps for each in reached} - reached:
        reached |= more
    return {columns[each] for each in reached}


def _complete_symmetry(columns: _Columns, partial: _Symmetry, target: int) -> _Symmetry | None:
    """A whole symmetry that starts as `partial` does and sends the next place to `target`."""
    places, names = [*partial[0], target], dict(partial[1])
    for old, new in zip(columns[len(places) - 1], columns[target], strict=True):
        if names.setdefault(old, new) != new:
            return None
    if len(set(names.values())) < len(names):
        return None
    if len(places) == len(columns):
        return places, names
    left = [place for place in range(len(columns)) if place not in places]
    tries = (
        _complete_symmetry(columns, (places, names), to)
        for to in _first_of_each_cell(columns, left)
    )
    return next(filter(None, tries), None)


def _first_of_each_cell(columns: _Columns, places: Sequence[int]) -> list[int]:
    return sorted({columns[place]: place for place in reversed(places)}.values())


def _least_reachable(labels: NDArray[np.intp], maps: list[NDArray[np.intp]]) -> NDArray[np.intp]:
    """For each item, the least label among the items that the maps lead to from it."""
    while True:
        before = labels
        for image in maps:
            labels = np.minimum(labels, labels[image])
        if np.array_equal(labels, before):
            return labels


def useful_guesses(rules: Rules, secrets: Codes, wanted: str | None = None) -> Codes:
    """Return the legal guesses, without many that these secrets score exactly like a lower guess.

    With key pegs, one colour that no secret has is as good as another, and a blanked peg's colour
    does not matter. Under other rules every guess is kept. The guess `wanted` is always kept.
    """
    guesses = guess_array(rules)
    if not rules.is_classic:
        return guesses
    absent = np.flatnonzero(np.bincount(secrets.ravel(), minlength=rules.colors) == 0)
    spare = np.zeros(rules.colors, bool)
    spare[absent[rules.pegs if rules.guess_repeats == "refuse" else 1 :]] = True
    useful = ~spare[guesses.T].any(axis=0)
    if rules.guess_repeats == "blank":
        for place in range(rules.pegs - 1):
            pegs, later = guesses.T[place], guesses.T[place + 1 :]
            useful &= (later != pegs).all(axis=0) | (pegs == later.min(axis=0))
    if wanted is not None:
        useful |= code_numbers(guesses) == code_numbers(encode(rules, wanted)[None])
    return guesses[useful]
