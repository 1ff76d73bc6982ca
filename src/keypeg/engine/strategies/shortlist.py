"""Finding the best few guesses in a position, within the work allowed for one move.

Only one guess of each symmetric class is ranked. Where that is still too much work, a sample of the
guesses is ranked against a sample of the candidates. Samples have fixed seeds, so that the same
position always gets the same guesses.
"""

from typing import NamedTuple

import numpy as np

from keypeg.core.rules import Rules
from keypeg.engine.codes import Codes, are_among, code_numbers, decode, encode
from keypeg.engine.control import Control
from keypeg.engine.exact.short_search import MOST_CODES
from keypeg.engine.jit.patience import Patience
from keypeg.engine.limits import MAX_LISTED, MAX_SCORES, is_scored_by_counts
from keypeg.engine.position import Position
from keypeg.engine.scorers import legal_guesses, scorer_for
from keypeg.engine.strategies.part_costs import CostRule, has_kernel
from keypeg.engine.symmetry import distinct_guesses

# Work is measured as guesses * candidates * pegs squared. This much takes about half a second.
MOVE_WORK = 2 * 10**10
# Where no kernel serves, a move scores so many pairs of a guess and a candidate. The first is for a
# fast scorer, and is enough to rank every guess of Wordle's opening in full.
_FAST_PAIRS, _SLOW_PAIRS = 32_000_000, 4_000_000
_SMALLEST_SAMPLE = 4000
# A fast scorer ranks the guesses on a small sample first, and then the best few on a large one.
_SMALLEST_FIRST_SAMPLE, _FINALISTS = 200, 200
_GENERATED_GUESSES = 1000
# With more legal guesses than this, a quick ranking looks only at the candidates.
_MOST_GUESSES_RANKED_QUICKLY = 1 << 15
# NumPy ranks this many pairs in about the time that Numba takes to load.
_MOST_PAIRS_IN_NUMPY = 64_000_000
_PATIENCE = Patience()


class Shortlist(NamedTuple):
    guesses: list[str]
    estimated: bool


def shortlist(position: Position, cost: CostRule, count: int, work: int | None) -> Shortlist:
    """Rank guesses by a heuristic. With no limit on `work`, a listable board is ranked in full."""
    rules, codes = position.rules, position.candidates.codes
    is_listable = rules.guess_count <= MAX_LISTED
    guesses = _distinct_guesses(position) if is_listable else _generated_guesses(position)
    pairs = _pairs_allowed(rules, cost, work)
    if is_listable and (work is None or len(codes) * len(guesses) <= pairs):
        return Shortlist(rank_guesses(rules, codes, guesses, cost, count, position.control), False)
    if is_scored_by_counts(rules) and not has_kernel(rules, cost):
        guesses = _finalists(position, guesses, cost, pairs // 2)
        codes = position.sample(pairs // 2 // len(guesses))
    else:
        codes = position.sample(max(_SMALLEST_SAMPLE, pairs // len(guesses) if is_listable else 0))
        guesses = _sample_guesses(guesses, pairs // len(codes), codes)
    return Shortlist(rank_guesses(rules, codes, guesses, cost, count, position.control), True)


def _pairs_allowed(rules: Rules, cost: CostRule, work: int | None) -> int:
    """How many pairs of a guess and a candidate can be scored in a move's time."""
    if has_kernel(rules, cost):
        return (work or MOVE_WORK) // rules.pegs**2
    is_fast = is_scored_by_counts(rules) and len(rules.feedback_rule.scores) <= MAX_SCORES
    return _FAST_PAIRS if is_fast else _SLOW_PAIRS


def rank_guesses(
    rules: Rules, candidates: Codes, guesses: Codes, cost: CostRule, count: int, control: Control
) -> list[str]:
    """Up to `count` of the guesses, best first. Ties go to a candidate, then to the lowest code.

    Both arrays may be samples, in any order.
    """
    _, firsts = np.unique(code_numbers(guesses, rules.colors), return_index=True)
    guesses = guesses.take(firsts, axis=0)  # each once, lowest first
    pairs = len(candidates) * len(guesses)
    is_small = len(candidates) <= MOST_CODES and pairs <= _MOST_PAIRS_IN_NUMPY
    if has_kernel(rules, cost) and not (is_small and _PATIENCE.lasts()):
        from keypeg.engine.strategies.vector_sweep import rank_by_kernel

        ranked = rank_by_kernel(rules, candidates, guesses, cost, count, control)
        _PATIENCE.end()
        return decode(rules, ranked)
    by_size = cost.by_size(np.arange(len(candidates) + 1))
    combine = np.max if cost.takes_worst else np.sum
    partitions = scorer_for(rules).partitions(candidates, guesses, control)
    costs = np.concatenate([combine(by_size[sizes], axis=1) for sizes in partitions])
    cannot_win = ~are_among(guesses, candidates)
    return decode(rules, guesses[np.lexsort((cannot_win, costs))[:count]])


def _finalists(position: Position, guesses: Codes, cost: CostRule, pairs: int) -> Codes:
    """The guesses that do best on a small sample of the candidates."""
    rules = position.rules
    codes = position.sample(max(_SMALLEST_FIRST_SAMPLE, pairs // 2 // len(guesses)))
    guesses = _sample_guesses(guesses, pairs // len(codes), codes)
    best = rank_guesses(rules, codes, guesses, cost, _FINALISTS, position.control)
    return np.array([encode(rules, guess) for guess in best])


def _distinct_guesses(position: Position) -> Codes:
    rules, rows = position.rules, position.rows
    return legal_guesses(rules, rows, distinct_guesses(rules, [row.guess for row in rows]))


def _generated_guesses(position: Position) -> Codes:
    """Make guesses for a board too large to list: candidates, and random variations of them."""
    rules, rng = position.rules, np.random.default_rng(0)
    possible = position.sample(_GENERATED_GUESSES)
    if not rules.is_classic:  # a changed code might not be a legal guess
        return possible
    parents = np.resize(possible, (_GENERATED_GUESSES, rules.pegs))
    each = np.arange(len(parents))
    first, second = rng.integers(rules.pegs, size=(2, len(parents)))
    exchanged = parents.copy()
    exchanged[each, first], exchanged[each, second] = parents[each, second], parents[each, first]
    fresh = rng.integers(rules.colors, size=parents.shape, dtype=np.uint8)
    changed = np.where(rng.random(parents.shape) < rng.random((len(parents), 1)), fresh, parents)
    if rules.guess_repeats == "refuse":
        changed = changed[np.diff(np.sort(changed)).all(axis=1)]
    return np.concatenate((possible, exchanged, changed))


def _sample_guesses(guesses: Codes, most: int, codes: Codes) -> Codes:
    """Sample the guesses. Some candidates are always added, since they never waste a turn."""
    if len(guesses) <= most:
        return guesses
    drawn = np.random.default_rng(0).choice(len(guesses), most, replace=False)
    return np.concatenate((guesses[np.sort(drawn)], codes[:: len(codes) // most * 4 + 1]))


def quick_ranking(
    position: Position, count: int, *, possible_only: bool = False, most_codes: int = 2000
) -> list[str]:
    """Rank guesses by the candidates that they leave on average, with no kernel to compile."""
    rules = position.rules
    codes = position.sample(most_codes)
    only_codes = possible_only or rules.guess_count > _MOST_GUESSES_RANKED_QUICKLY
    guesses = codes if only_codes else _distinct_guesses(position)
    guesses = _sample_guesses(guesses, _SLOW_PAIRS // len(codes), codes)
    partitions = position.scorer.partitions(codes, guesses, position.control)
    left = np.concatenate([(sizes**2).sum(axis=1) for sizes in partitions])
    left -= are_among(guesses, codes)  # a win leaves none
    leaders = decode(rules, guesses[np.argsort(left, kind="stable")[: 2 * count]])
    return list(dict.fromkeys(leaders))[:count]
