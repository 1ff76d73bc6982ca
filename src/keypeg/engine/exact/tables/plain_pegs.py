"""What a score table also holds when its scores can be worked out from the pegs."""

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.engine.codes import Codes, code_numbers
from keypeg.engine.kernels.vectors import LANES

# Each number of misplaced pegs has one bit of a byte.
MOST_PLAIN_PEGS = 7
# With fewer secrets, a search is over before it has gained the time that the blocks take to build.
_FEWEST_SECRETS_FOR_BLOCKS = 256
# Emptier blocks cost more than they save. Codes of four pegs have too few anagrams to fill them.
_LEAST_SHARE_OF_LANES = 0.4

# Up to 64 guesses that hold the same pegs in different orders. Spare lanes repeat the first.
ANAGRAM_BLOCK = np.dtype(
    [
        ("count", np.int64),
        ("pegs", (np.uint8, (MOST_PLAIN_PEGS, LANES))),
        ("guesses", (np.int32, LANES)),
    ],
    align=True,
)


def has_plain_pegs(rules: Rules, reply_count: int) -> bool:
    """Whether any guess may be played and gets ordinary key pegs, and every score can happen."""
    if not rules.is_classic or rules.guess_repeats == "blank":
        return False
    every_score = (rules.pegs + 1) * (rules.pegs + 2) // 2 - 1
    return rules.pegs <= MOST_PLAIN_PEGS and reply_count == every_score


def earlier_copies(guesses: Codes) -> NDArray[np.uint8]:
    """For each peg of each guess, count the pegs before it that have its colour."""
    copies = np.zeros(guesses.shape, np.uint8)
    for place in range(guesses.shape[1]):
        for earlier in range(place):
            copies[:, place] += guesses[:, earlier] == guesses[:, place]
    return copies


def anagram_blocks(guesses: Codes, secret_count: int) -> NDArray[np.void]:
    """Put every guess in one block of its anagrams, or return no blocks if they would not pay."""
    if not len(guesses) or secret_count < _FEWEST_SECRETS_FOR_BLOCKS:
        return np.zeros(0, ANAGRAM_BLOCK)
    sorted_pegs = code_numbers(np.sort(guesses, axis=1))
    order = np.argsort(sorted_pegs, kind="stable")
    first_anagrams = np.searchsorted(sorted_pegs[order], sorted_pegs[order])
    lanes = (np.arange(len(guesses)) - first_anagrams) % LANES
    starts = np.flatnonzero(lanes == 0)
    if len(guesses) < _LEAST_SHARE_OF_LANES * LANES * len(starts):
        return np.zeros(0, ANAGRAM_BLOCK)
    blocks = np.zeros(len(starts), ANAGRAM_BLOCK)
    blocks["count"] = np.diff(starts, append=len(guesses))
    blocks["guesses"] = order[starts, None]
    blocks["guesses"][np.cumsum(lanes == 0) - 1, lanes] = order
    blocks["pegs"][:, : guesses.shape[1]] = guesses[blocks["guesses"]].transpose(0, 2, 1)
    return blocks
