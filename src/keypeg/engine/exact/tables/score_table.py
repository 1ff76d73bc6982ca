"""What a search reads and never changes: the codes in play and the score of every pair."""

from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.engine.codes import Codes, code_numbers, decode, encode, guess_array
from keypeg.engine.control import Control
from keypeg.engine.exact.limits import MAX_BEAM_WIDTH
from keypeg.engine.exact.tables.plain_pegs import anagram_blocks, earlier_copies, has_plain_pegs
from keypeg.engine.exact.tables.replies import WIN
from keypeg.engine.exact.tables.reply_table import reply_table

# A set of secrets, as rising row numbers of the table. In hard play the rows go on with "decoys":
# the guesses that are still legal, but are never the secret. They are split up just as secrets are.
Members: TypeAlias = NDArray[np.uint16]

_MOST_PEGS_TO_PERMUTE = 6
# A beam search tries every guess in a set that is smaller than this.
_SMALLEST_NARROWED = 12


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
    free_places: int  # how many leading places can be reordered without changing a total
    colors: int
    reply_count: int
    branching: int  # the most parts that a guess can leave unsolved
    is_symmetric: bool  # whether colours can be renamed; if not, no symmetry is used
    merges_absent_colors: bool  # whether the colours that no secret has can be treated as one
    is_hard: bool  # whether only the guesses of a set's own rows may be played on it
    has_plain_pegs: bool  # whether scores can also be worked out, by `peg_scoring`


def build_table(rules: Rules, secrets: Codes, guesses: Codes, control: Control) -> ScoreTable:
    """The secrets must be among the guesses, and both must be lowest first."""
    columns = np.searchsorted(code_numbers(guesses), code_numbers(secrets))
    if rules.hard:
        columns = np.concatenate([columns, np.delete(np.arange(len(guesses)), columns)])
    scores, replies = reply_table(rules, guesses[columns], guesses, control)
    is_plain = has_plain_pegs(rules, replies.reply_count)
    plain_guesses = guesses if is_plain else guesses[:0]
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
        anagrams=anagram_blocks(plain_guesses, len(secrets)),
        free_places=_free_places(rules),
        colors=rules.colors,
        reply_count=replies.reply_count,
        branching=replies.branching,
        is_symmetric=rules.symmetry.colors,
        merges_absent_colors=rules.is_classic and rules.guess_repeats != "refuse",
        is_hard=rules.hard,
        has_plain_pegs=is_plain,
    )


def all_rows(table: ScoreTable) -> Members:
    return np.arange(len(table.scores), dtype=np.uint16)


def secret_count(table: ScoreTable, members: Members) -> int:
    """Count the members that are not decoys."""
    return int(members.searchsorted(len(table.secrets))) if table.is_hard else len(members)


def unsolved_parts(table: ScoreTable, members: Members, guess: int) -> list[Members]:
    replies = table.scores[members, guess]
    given = set(replies[: secret_count(table, members)].tolist())
    return [members[replies == reply] for reply in given - {WIN}]


def with_beam(table: ScoreTable, width: int) -> ScoreTable:
    """Return a copy on which only the guesses with the `width` best estimates are tried."""
    widths = np.zeros_like(table.beam_widths)
    widths[_SMALLEST_NARROWED:] = min(width, MAX_BEAM_WIDTH)
    return table._replace(beam_widths=widths)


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


def guess_number(rules: Rules, table: ScoreTable, guess: str) -> int:
    """The column of a guess, which must be in the table."""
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
