"""What a search reads and never changes: the codes in play and the score of every pair.

In the table a score is a small number, its *reply*. The search counts one part for each reply, so
the fewer there are, the quicker it is. Their number also limits how many secrets a few guesses can
find, which gives the first bounds on a total.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations, count, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore
from keypeg.engine.codes import Codes, are_among, code_numbers, decode, encode, guess_array
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.traits import earlier_copies, holders_of, traits_of
from keypeg.engine.jit.lanes import LANES, aligned_zeros
from keypeg.engine.limits import (
    MAX_BEAM_WIDTH,
    MAX_GUESSES,
    MAX_SCORES,
    MAX_SECRETS,
    NO_LIMIT,
    is_searchable,
)
from keypeg.engine.position import Position
from keypeg.engine.scorers import ScoreIndexes, Scorer, blocks_of, legal_guesses, scorer_for

# A set of secrets, as rising row numbers of the table. In hard play the rows go on with "decoys":
# the guesses that are still legal, but are never the secret. They are split up just as secrets are.
# In Wordle's hard play they go on with the demands, each a trait plus the number of secrets.
Members: TypeAlias = NDArray[np.uint16]
ReplyTable: TypeAlias = NDArray[np.uint8]

WIN = 0
# Each number of misplaced pegs has one bit of a byte.
MOST_PLAIN_PEGS = 7
_MOST_PEGS_TO_PERMUTE = 6
_WORK_PER_SCORE = 2
# A beam search tries every guess in a set that is smaller than this.
_SMALLEST_NARROWED = 12
# If over this share of the scores occur, leaving the others without a number would gain little.
_SHARE_OF_SCORES = 0.75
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
    traits: NDArray[np.uint16]  # [secret, rank]; empty unless rows make demands
    holders: NDArray[np.uint64]  # [trait, block]; empty unless rows make demands
    free_places: int  # how many leading places can be reordered without changing a total
    colors: int
    reply_count: int
    branching: int  # the most parts that a guess can leave unsolved
    is_symmetric: bool  # whether colours can be renamed; if not, no symmetry is used
    merges_absent_colors: bool  # whether the colours that no secret has can be treated as one
    is_hard: bool  # whether a set's rows say which guesses may be played on it
    has_plain_pegs: bool  # whether scores can also be worked out from the pegs


def build_table(rules: Rules, secrets: Codes, guesses: Codes, control: Control) -> ScoreTable:
    """The secrets must be among the guesses, and in the same order, which settles ties."""
    columns = np.flatnonzero(are_among(guesses, secrets))
    if rules.hard:
        columns = np.concatenate([columns, np.delete(np.arange(len(guesses)), columns)])
    scores, replies = _reply_table(rules, guesses[columns], guesses, control)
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
    return _with_demands(table, rows, np.arange(len(table.guesses))) if len(table.holders) else rows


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
    if not len(table.holders):
        return table.winning_guess[members].astype(np.intp)
    demands = members[secret_count(table, members) :, None] - len(table.secrets)
    return np.flatnonzero(_has_traits(table, demands, np.arange(len(table.guesses))).all(axis=0))


def secret_count(table: ScoreTable, members: Members) -> int:
    """Count the members that are neither decoys nor demands."""
    return int(members.searchsorted(len(table.secrets))) if table.is_hard else len(members)


def unsolved_parts(table: ScoreTable, members: Members, guess: int) -> list[Members]:
    size = secret_count(table, members)
    scored = members[:size] if len(table.holders) else members
    replies = table.scores[scored, guess]
    parts = [scored[replies == reply] for reply in set(replies[:size].tolist()) - {WIN}]
    if len(table.holders):
        return [_with_demands(table, part, np.array([guess])) for part in parts]
    return parts


def guess_number(rules: Rules, table: ScoreTable, guess: str) -> int:
    """The column of a guess, which must be in the table."""
    return int(np.flatnonzero((table.guesses == encode(rules, guess)).all(axis=1))[0])


def guess_name(rules: Rules, table: ScoreTable, guess: int) -> str:
    return decode(rules, table.guesses[guess, None])[0]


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


class Replies(NamedTuple):
    """How many replies some rules have, and what that implies for any strategy."""

    reply_count: int
    branching: int  # the most parts that a guess can leave unsolved
    capacities: list[int]  # capacities[k] is the most secrets that k guesses can find


@lru_cache
def classic_replies(rules: Rules) -> Replies:
    win = rules.feedback_rule.win
    # A guess that cannot win may make more parts than any that can, so every kind is considered.
    kinds = {(win in scores, len(scores - {win})) for scores in _scores_by_kind(rules)}
    return _replies(max(classic_numbers(rules).values()) + 1, kinds)


def _any_replies(reply_count: int) -> Replies:
    """Assume that one guess might get every reply, which is safe under any rules."""
    return _replies(reply_count, {(True, reply_count - 1)})


def _replies(reply_count: int, kinds: set[tuple[bool, int]]) -> Replies:
    """A kind of guess is whether it can win, and how many parts it can leave unsolved."""
    capacities = [0]
    while len(capacities) <= NO_LIMIT:
        most = max(wins + parts * capacities[-1] for wins, parts in kinds)
        capacities.append(min(MAX_SECRETS, most))
    return Replies(reply_count, max(parts for _, parts in kinds), capacities)


@lru_cache
def classic_numbers(rules: Rules) -> dict[AnyScore, int]:
    """Number the scores. Two have the same number if no guess can get both, as they never meet."""
    win, score_sets = rules.feedback_rule.win, _scores_by_kind(rules)
    numbers = {win: WIN}
    for score in sorted(set().union(*score_sets) - {win}, reverse=True):
        taken = {numbers.get(other) for scores in score_sets if score in scores for other in scores}
        numbers[score] = next(number for number in count(WIN + 1) if number not in taken)
    return numbers


@lru_cache
def _scores_by_kind(rules: Rules) -> list[set[AnyScore]]:
    """List the scores that each kind of guess can get under classic rules.

    They depend only on how the guess repeats its symbols, so one guess of each kind is enough:
    1111, 1112, 1122, 1123 and 1234 for four pegs.
    """
    most_copies = 1 if rules.guess_repeats == "refuse" else rules.pegs
    guesses = (
        "".join(map(str.__mul__, rules.symbols, copies))
        for copies in _integer_partitions(rules.pegs, most_copies)
        if len(copies) <= rules.colors
    )
    return [set(rules.possible_scores(guess)) for guess in guesses]


def _integer_partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Yield every way to write the total as a sum, largest term first: 3, 2 + 1, 1 + 1 + 1."""
    if total == 0:
        yield ()
    for first in range(1, min(total, largest) + 1):
        yield from ((first, *rest) for rest in _integer_partitions(total - first, first))


def _reply_table(
    rules: Rules, secrets: Codes, guesses: Codes, control: Control
) -> tuple[ReplyTable, Replies]:
    """Return the table by secret and guess, its rows padded with copies of the last guess."""
    # With an odd number of cache lines in a row, a column is spread over all the cache's sets.
    width = (-(-len(guesses) // LANES) | 1) * LANES
    table, scorer = aligned_zeros((len(secrets), width), np.uint8), scorer_for(rules)
    blocks = control.checking(scorer.table_blocks(secrets, guesses))
    if rules.is_classic:
        numbers = classic_numbers(rules)
        numbering = bytes.maketrans(bytes(map(scorer.index, numbers)), bytes(numbers.values()))
        _fill(table, blocks, numbering)
        replies = classic_replies(rules)
    elif len(scorer.scores) <= MAX_SCORES:
        first = next(blocks)
        met = np.count_nonzero(np.bincount(first.ravel()))
        fill = _fill_by_index if met > _SHARE_OF_SCORES * len(scorer.scores) else _fill_as_met
        replies = _any_replies(fill(table, chain([first], blocks), scorer))
    else:
        replies = _any_replies(_fill_by_guess(table, scorer, secrets, guesses, control))
    table[:, len(guesses) :] = table[:, len(guesses) - 1, None]
    return table, replies


def _fill(table: ReplyTable, blocks: Iterable[ScoreIndexes], numbering: bytes | bytearray) -> None:
    start = 0
    for block in blocks:
        rows = np.frombuffer(block.tobytes().translate(numbering), np.uint8).reshape(block.shape)
        table[start : start + len(rows), : block.shape[1]] = rows
        start += len(rows)


def _fill_by_index(table: ReplyTable, blocks: Iterable[ScoreIndexes], scorer: Scorer) -> int:
    """Give every score a number, which is the quickest way, and return how many there are."""
    start, win = 0, _win_index(scorer)
    for block in blocks:
        rows = table[start : start + len(block), : block.shape[1]]
        np.add(block, (block < win).view(np.uint8), out=rows)
        rows *= (block != win).view(np.uint8)  # `WIN` is 0
        start += len(block)
    return len(scorer.scores)


def _fill_as_met(table: ReplyTable, blocks: Iterable[ScoreIndexes], scorer: Scorer) -> int:
    """Number the scores in the order in which they turn up, and return how many there are."""
    met, numbering = bytearray([_win_index(scorer)]), bytearray([WIN] * 256)

    def meeting(block: ScoreIndexes) -> ScoreIndexes:
        for index in sorted(set(block.tobytes().translate(None, met))):
            numbering[index] = len(met)
            met.append(index)
        return block

    _fill(table, map(meeting, blocks), numbering)
    return len(met)


def _fill_by_guess(
    table: ReplyTable, scorer: Scorer, secrets: Codes, guesses: Codes, control: Control
) -> int:
    """Number each guess's scores apart, since a guess gets few of the scores that the rules have.

    Return the most numbers that a guess needs.
    """
    start, most = 0, 1
    for some in control.checking(blocks_of(guesses, len(secrets))):
        indexes = np.concatenate([*scorer.table_blocks(secrets, some)]).T.astype(np.int64)
        keys = np.where(indexes == _win_index(scorer), 0, indexes + 1)
        order = np.argsort(keys)
        ranks = np.cumsum(np.diff(np.take_along_axis(keys, order, 1), prepend=0) > 0, axis=1)
        most = max(most, int(ranks.max()) + 1)
        if most > MAX_SCORES:
            raise TooLargeError(
                f"This is too large for an exact search: a guess can get more than {MAX_SCORES} "
                "different scores. Try another strategy."
            )
        np.put_along_axis(table[:, start : start + len(some)].T, order, ranks, 1)
        start += len(some)
    return most


def _win_index(scorer: Scorer) -> int:
    return scorer.index(scorer.rules.feedback_rule.win)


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
