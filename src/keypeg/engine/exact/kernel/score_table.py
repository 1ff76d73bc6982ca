"""What a search reads and never changes: the codes in play and the score of every pair.

Nothing here is compiled, so the search for most wins can use a table without loading Numba.
"""

from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.engine.codes import Codes, are_among, code_numbers, decode, encode
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.replies import WIN, reply_table
from keypeg.engine.exact.kernel.traits import earlier_copies, holders_of, traits_of
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.limits import (
    MAX_BEAM_WIDTH,
    MAX_GUESSES,
    is_searchable,
)
from keypeg.engine.position import Position
from keypeg.engine.scorers import legal_guesses
from keypeg.engine.symmetry import useful_guesses

# A set of secrets, as rising row numbers of the table. In hard play the rows go on with "decoys":
# the guesses that are still legal, but are never the secret. They are split up just as secrets are.
# In Wordle's hard play they go on with the demands, each a trait plus the number of secrets.
Members: TypeAlias = NDArray[np.uint16]

# Each number of misplaced pegs has one bit of a byte.
MOST_PLAIN_PEGS = 7
# A longer code has too many orders of its places to test each for symmetry.
_MOST_PEGS_TO_PERMUTE = 6
# What building a table takes from a budget.
_WORK_PER_SCORE = 2
# A beam search tries every guess in a set that is smaller than this.
_SMALLEST_NARROWED = 12
# With fewer secrets, a search is over before it has gained the time that the blocks take to build.
_FEWEST_SECRETS_FOR_BLOCKS = 256
# Emptier blocks cost more than they save. Codes of four pegs have too few anagrams to fill them.
_LEAST_SHARE_OF_LANES = 0.4

# Up to 64 guesses that hold the same pegs in different orders. Spare lanes repeat the first.
_ANAGRAM_BLOCK = np.dtype(
    [
        ("count", np.int64),
        ("pegs", (np.uint8, (MOST_PLAIN_PEGS, LANES))),
        ("guesses", (np.int32, LANES)),
    ],
    align=True,
)


class ScoreTable(NamedTuple):
    """The search knows a secret by its row, a guess by its column, and a score by its reply."""

    secrets: Codes
    guesses: Codes
    scores: NDArray[np.uint8]  # [row, guess]; rows are padded with copies of the last guess
    winning_guess: NDArray[np.int32]  # for each row, the guess with the same code
    reorderings: NDArray[np.uint8]  # the orders of the places that keep every score, identity first
    beam_widths: NDArray[np.int32]  # by set size, how many distinct estimates to try; 0 means all
    capacities: NDArray[np.int32]  # capacities[k] is the most secrets that k guesses can find
    size_bounds: NDArray[np.int32]  # by set size, the least total that the capacities allow
    earlier_copies: NDArray[np.uint8]  # [guess, place]; empty without `has_plain_pegs`
    anagrams: NDArray[np.void]  # blocks that hold every guess, or else none
    traits: NDArray[np.uint16]  # [secret, rank]; empty without `has_demands`
    holders: NDArray[np.uint64]  # [trait, block]; empty without `has_demands`
    free_places: int  # how many leading places can be reordered without changing a total
    colors: int
    reply_count: int
    branching: int  # the most parts that a guess can leave unsolved
    is_symmetric: bool  # whether colours can be renamed; if not, no symmetry is used
    merges_absent_colors: bool  # whether the colours that no secret has can be treated as one
    is_hard: bool  # whether a set's rows say which guesses may be played on it
    has_demands: bool  # whether they say so by demands, and not by decoys
    has_plain_pegs: bool  # whether scores can also be worked out from the pegs


def build_table(rules: Rules, secrets: Codes, guesses: Codes, control: Control) -> ScoreTable:
    """The secrets must be among the guesses, and in the same order, which settles ties."""
    columns = np.flatnonzero(are_among(guesses, secrets))
    if rules.hard:  # the other guesses get rows too, as decoys
        columns = np.concatenate([columns, np.delete(np.arange(len(guesses)), columns)])
    scores, replies = reply_table(rules, guesses[columns], guesses, control)
    is_plain = _has_plain_pegs(rules, replies.reply_count)
    plain_guesses = guesses if is_plain else guesses[:0]
    traits, holders = np.zeros((0, 0), np.uint16), np.zeros((0, 0), np.uint64)
    if rules.wordle_hard:
        traits, holders = traits_of(rules, secrets), holders_of(rules, guesses)
    return ScoreTable(
        secrets=np.ascontiguousarray(secrets),
        guesses=np.ascontiguousarray(guesses),
        scores=scores,
        winning_guess=columns.astype(np.int32),
        reorderings=_reorderings(rules),
        beam_widths=np.zeros(len(secrets) + 1, np.int32),
        capacities=np.array(replies.capacities, np.int32),
        size_bounds=_size_bounds(replies.capacities, len(secrets)),
        earlier_copies=earlier_copies(plain_guesses),
        anagrams=_anagram_blocks(plain_guesses, len(secrets)),
        traits=traits,
        holders=holders,
        free_places=_free_places(rules),
        colors=rules.colors,
        reply_count=replies.reply_count,
        branching=replies.branching,
        is_symmetric=rules.symmetry.colors,
        merges_absent_colors=rules.is_classic and rules.guess_repeats != "refuse",
        is_hard=rules.rows_bind_guesses,
        has_demands=rules.wordle_hard,
        has_plain_pegs=is_plain,
    )


def table_for(
    position: Position,
    budget: int | None = None,
    *,
    guess: str | None = None,
    every_guess: bool = False,
) -> ScoreTable | None:
    """The table of a position, or None if it is too large for the search or for the budget.

    Unless `every_guess` is wanted, it leaves out guesses that add nothing, but never `guess`.
    """
    rules = position.rules
    if rules.guess_count > MAX_GUESSES:
        return None
    if not len(secrets := position.listed()):
        raise NoAnswerError("No code fits all of these scores.")
    useful = None if every_guess else useful_guesses(rules, secrets, guess)
    guesses = legal_guesses(rules, position.rows, useful)
    if not is_searchable(rules, len(secrets), len(guesses)):
        return None
    scores = len(guesses if rules.hard else secrets) * len(guesses)
    if budget is not None and scores * _WORK_PER_SCORE > budget:
        return None
    try:
        return build_table(rules, secrets, guesses, position.control)
    except TooLargeError:
        return None


def budget_left(budget: int | None, table: ScoreTable) -> int | None:
    """Return what is left of the budget after paying for the table."""
    return None if budget is None else budget - table.scores.size * _WORK_PER_SCORE


def with_beam(table: ScoreTable, width: int) -> ScoreTable:
    """Return a copy on which only the guesses with the `width` best estimates are tried."""
    widths = np.zeros_like(table.beam_widths)
    widths[_SMALLEST_NARROWED:] = min(width, MAX_BEAM_WIDTH)
    return table._replace(beam_widths=widths)


def all_rows(table: ScoreTable) -> Members:
    """The set of all the secrets. Its demands are the traits that all the guesses have."""
    rows = np.arange(len(table.scores), dtype=np.uint16)
    return _with_demands(table, rows, np.arange(len(table.guesses))) if table.has_demands else rows


def _with_demands(table: ScoreTable, secrets: Members, guesses: NDArray[np.intp]) -> Members:
    """Add to a set the traits of its first secret that all of these guesses have too."""
    traits = table.traits[secrets[0]]
    held = _has_traits(table, traits[:, None], guesses).all(axis=1)
    return np.concatenate([secrets, traits[held] + len(table.secrets)])


def _has_traits(table: ScoreTable, traits: Members, guesses: NDArray[np.intp]) -> NDArray[np.bool_]:
    words = table.holders[traits, guesses // LANES]
    return (words >> (guesses % LANES).astype(np.uint64) & np.uint64(1)).astype(bool)


def legal_columns(table: ScoreTable, members: Members) -> NDArray[np.intp]:
    """The guesses that hard play allows on the set."""
    if not table.has_demands:
        return table.winning_guess[members].astype(np.intp)
    demands = members[secret_count(table, members) :, None] - len(table.secrets)
    return np.flatnonzero(_has_traits(table, demands, np.arange(len(table.guesses))).all(axis=0))


def secret_count(table: ScoreTable, members: Members) -> int:
    """Count the members that are neither decoys nor demands."""
    return int(members.searchsorted(len(table.secrets))) if table.is_hard else len(members)


def unsolved_parts(table: ScoreTable, members: Members, guess: int) -> list[Members]:
    size = secret_count(table, members)
    scored = members[:size] if table.has_demands else members
    replies = table.scores[scored, guess]
    parts = [scored[replies == reply] for reply in set(replies[:size].tolist()) - {WIN}]
    if table.has_demands:
        return [_with_demands(table, part, np.array([guess])) for part in parts]
    return parts


def guess_column(rules: Rules, table: ScoreTable, guess: str) -> int:
    """The guess must be in the table."""
    return int(np.flatnonzero((table.guesses == encode(rules, guess)).all(axis=1))[0])


def guess_name(rules: Rules, table: ScoreTable, guess: int) -> str:
    return decode(rules, table.guesses[guess, None])[0]


def _size_bounds(capacities: list[int], largest: int) -> NDArray[np.int32]:
    """If k guesses can find at most `capacities[k]` secrets, all the others need one more.

    With capacities 0, 1, 14, 183, a set of 20 has a total of at least 20 + 19 + 6.
    """
    guesses_needed = np.searchsorted(capacities, np.arange(largest + 1))
    return np.cumsum(guesses_needed, dtype=np.int32)


def _reorderings(rules: Rules) -> NDArray[np.uint8]:
    """Return the orders of the places to test for symmetry: all, or single swaps on a long code."""
    places = list(range(rules.pegs))
    if not rules.symmetry.places:
        return np.array([places], np.uint8)
    if rules.pegs <= _MOST_PEGS_TO_PERMUTE:
        return np.array(list(permutations(places)), np.uint8)
    swaps = [[{a: b, b: a}.get(p, p) for p in places] for a, b in combinations(places, 2)]
    return np.array([places, *swaps], np.uint8)


def _free_places(rules: Rules) -> int:
    if rules.symmetry.places:
        return rules.pegs
    # With key pegs and blanking, a guess can have blanks in any places but the last. So the others
    # can be reordered without changing a total, though not without changing which guess is best.
    return rules.pegs - 1 if rules.is_classic else 0


def _has_plain_pegs(rules: Rules, reply_count: int) -> bool:
    """Whether any guess may be played and gets ordinary key pegs, and every score can happen."""
    if not rules.is_classic or rules.guess_repeats == "blank":
        return False
    every_score = (rules.pegs + 1) * (rules.pegs + 2) // 2 - 1
    return rules.pegs <= MOST_PLAIN_PEGS and reply_count == every_score


def _anagram_blocks(guesses: Codes, secret_count: int) -> NDArray[np.void]:
    """Put every guess in one block of its anagrams, or return no blocks if they would not pay."""
    if not len(guesses) or secret_count < _FEWEST_SECRETS_FOR_BLOCKS:
        return np.zeros(0, _ANAGRAM_BLOCK)
    sorted_pegs = code_numbers(np.sort(guesses, axis=1))
    order = np.argsort(sorted_pegs, kind="stable")
    first_anagrams = np.searchsorted(sorted_pegs[order], sorted_pegs[order])
    lanes = (np.arange(len(guesses)) - first_anagrams) % LANES
    starts = np.flatnonzero(lanes == 0)
    if len(guesses) < _LEAST_SHARE_OF_LANES * LANES * len(starts):
        return np.zeros(0, _ANAGRAM_BLOCK)
    blocks = np.zeros(len(starts), _ANAGRAM_BLOCK)
    blocks["count"] = np.diff(starts, append=len(guesses))
    blocks["guesses"] = order[starts, None]
    blocks["guesses"][np.cumsum(lanes == 0) - 1, lanes] = order
    blocks["pegs"][:, : guesses.shape[1]] = guesses[blocks["guesses"]].transpose(0, 2, 1)
    return blocks
