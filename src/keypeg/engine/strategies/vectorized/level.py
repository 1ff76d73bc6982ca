"""One move of a strategy in many positions at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.codes import NO_COLOR, Codes
from keypeg.engine.kernels.jit import kernel
from keypeg.engine.kernels.vectors import is_set
from keypeg.engine.strategies.part_costs import KNUTH, SIMPLE
from keypeg.engine.strategies.vectorized.buckets import Scratch
from keypeg.engine.strategies.vectorized.costs import Costs
from keypeg.engine.strategies.vectorized.groups import Groups
from keypeg.engine.strategies.vectorized.sweep import NOT_CANDIDATE, RANK, sweep


@kernel(outermost=True)
def play_level(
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
        index = 0 if costs.kind == SIMPLE else _first_separating_code(codes, pegs, scratch.parts)
        if index >= 0:
            guess = scored = codes[index][:pegs]
        else:
            count = _choose_groups(codes, pegs, played[position], may_repeat, groups, chosen_groups)
            perfect = costs.by_size[1] * (1 if costs.kind == KNUTH else len(codes))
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
