"""Wordle's hard play, in the form that the search uses.

A *trait* of a code is a symbol in a place, or a first, second or later copy of a symbol anywhere.
A row reveals just the traits that its guess shares with the secret, and every later guess must have
them. They are the *demands* on a set. A legal guess meets the demands so far, and so the demands on
each of its parts include those on the set.

A trait's number is `kind * colors + color`. Its kind is the place, or else the number of places
plus the number of earlier copies.
"""

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.core.symbols import MAX_CODE_LENGTH
from keypeg.engine.codes import Codes, scored_guesses
from keypeg.engine.jit.lanes import LANES

MOST_DEMANDS = 2 * MAX_CODE_LENGTH


def earlier_copies(codes: Codes) -> NDArray[np.uint8]:
    """For each peg of each code, count the pegs before it that have its colour."""
    copies = np.zeros(codes.shape, np.uint8)
    for place in range(codes.shape[1]):
        for earlier in range(place):
            copies[:, place] += codes[:, earlier] == codes[:, place]
    return copies


def traits_of(rules: Rules, codes: Codes) -> NDArray[np.uint16]:
    """For each code, its two traits for each peg, in rising order."""
    traits = _kinds(codes) * rules.colors + codes
    return np.sort(np.concatenate(traits, axis=1)).astype(np.uint16)


def holders_of(rules: Rules, guesses: Codes) -> NDArray[np.uint64]:
    """For each trait, a bit for each guess that has it. A word stands for a block of guesses."""
    scored, blocks = scored_guesses(rules, guesses), -(-len(guesses) // LANES)
    holders = np.zeros((2 * rules.pegs * rules.colors, blocks), np.uint64)
    holding, places = np.nonzero(scored < rules.colors)  # a blank or a hole gives no trait
    colors, bits = scored[holding, places], np.uint64(1) << (holding % LANES).astype(np.uint64)
    for kinds in _kinds(scored):
        traits = kinds[holding, places] * rules.colors + colors
        np.bitwise_or.at(holders.reshape(-1), traits * blocks + holding // LANES, bits)
    return holders


def _kinds(codes: Codes) -> NDArray[np.intp]:
    """By code and place, the kind of the peg's first trait, and then of its second."""
    pegs = codes.shape[1]
    places = np.broadcast_to(np.arange(pegs), codes.shape)
    return np.stack([places, pegs + earlier_copies(codes)])
