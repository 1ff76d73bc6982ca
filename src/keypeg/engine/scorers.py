"""Scoring many codes at once, and so picking out those that fit some rows or are legal after them.

In arrays a score is its index in the scorer's `scores`. `Scorer` serves any rules, by asking their
feedback rule. Its subclasses work the scores out in NumPy, from what the rule `counts`, and
`scorer_for` gives the fastest that is sound.
"""

import itertools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.feedback.marks import DIGITS
from keypeg.core.rules import Rules
from keypeg.core.scores import EXACT_MARK, MISPLACED_MARK, AnyScore, Row, Score
from keypeg.engine.codes import Candidates, Codes, decode, encode, guess_array, scored_guesses
from keypeg.engine.control import Control
from keypeg.engine.limits import is_scored_by_counts

# Bytes, unless the rules have more scores than a byte can tell apart.
ScoreIndexes: TypeAlias = NDArray[np.unsignedinteger[Any]]
# 1 where a code has the colour and 0 elsewhere. The first axis is the place, and others broadcast.
Placings: TypeAlias = NDArray[np.uint8]

# A block of this size stays in the processor's cache while it is worked on.
_BLOCK_BYTES = 1 << 19
# With no more scores than this, counting them all is quicker than sorting even a few secrets.
_MOST_SCORES_ALWAYS_COUNTED = 64
_SIZES_AT_ONCE = 1 << 17
_MOST_SCORES_CACHED = 64 << 20
_SHARES_AT_ONCE = 1 << 24


def scorer_for(rules: Rules) -> "Scorer":
    if not is_scored_by_counts(rules):
        return Scorer(rules)
    if rules.feedback_rule.gives_marks:
        return MarksScorer(rules)
    exact, colors, every_copy = rules.feedback_rule.counts
    if exact and colors:
        return EachScorer(rules) if every_copy else PegScorer(rules)
    return ExactScorer(rules) if exact else CommonScorer(rules)


class Scorer:
    """Serves any rules, by asking their feedback rule for the scores."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @cached_property
    def scores(self) -> Sequence[AnyScore]:
        return self.rules.feedback_rule.scores

    @cached_property
    def dtype(self) -> type[np.unsignedinteger[Any]]:
        return np.min_scalar_type(len(self.scores) - 1).type

    def index(self, score: AnyScore) -> int:
        return self.scores.index(score)

    def column(self, secrets: Codes, guess: str) -> ScoreIndexes:
        """What each secret gives to one guess."""
        return self._from_feedback_rule(secrets, [self.rules.as_scored(guess)])[:, 0]

    def table_blocks(self, secrets: Codes, guesses: Codes) -> Iterator[ScoreIndexes]:
        """The table of scores by secret and guess, a few secrets at a time."""
        rules = self.rules
        scored = [rules.as_scored(guess) for guess in decode(rules, guesses)]
        # The feedback rule is slow, so each secret's scores are cached. That is done only when all
        # the legal guesses are asked for, and when the whole table would fit in the cache.
        is_cached = (
            rules.secret_count * rules.guess_count <= _MOST_SCORES_CACHED
            and len(scored) == rules.guess_count
            and scored == list(map(rules.as_scored, rules.guess_space))
        )
        for block in blocks_of(secrets, len(guesses)):
            rows = _cached_rows(rules.fingerprint) if is_cached else {}
            missing = block[[secret.tobytes() not in rows for secret in block]]
            for secret, row in zip(missing, self._from_feedback_rule(missing, scored), strict=True):
                rows[secret.tobytes()] = row
            yield np.array([rows[secret.tobytes()] for secret in block])

    def fits(self, secrets: Codes, row: Row) -> NDArray[np.bool_]:
        """For each secret, whether it gives the row's guess the row's score."""
        return np.equal(self.column(secrets, row.guess), self.index(row.score))

    def tally(
        self, column: ScoreIndexes, weights: NDArray[np.float64] | None = None
    ) -> dict[AnyScore, Any]:
        """For each score in the column, how often it occurs, or else the sum of its weights."""
        indexes: Iterable[int] = itertools.count()
        if column.itemsize > 1:  # there may be too many scores to keep a count for each
            occurring, renumbered = np.unique(column, return_inverse=True)
            indexes, sizes = occurring.tolist(), np.bincount(renumbered, weights)
        else:
            sizes = np.bincount(column, weights)
        scores = self.scores
        return {scores[at]: size for at, size in zip(indexes, sizes.tolist(), strict=False) if size}

    def split(self, candidates: Candidates, guess: str) -> dict[AnyScore, float]:
        """How many codes give the guess each score. From a sample, these are estimates."""
        return self.tally(self.column(candidates.codes, guess), candidates.weights)

    def part_sizes(self, secrets: Codes, guesses: Codes, control: Control) -> NDArray[np.intp]:
        """By guess and score: how many of the secrets give that guess that score."""
        sizes = np.zeros(len(guesses) * len(self.scores), np.intp)
        offsets = np.arange(0, len(sizes), len(self.scores))
        for block in self.table_blocks(secrets, guesses):
            control.check()
            sizes += np.bincount((block + offsets).ravel(), minlength=len(sizes))
        return sizes.reshape(len(guesses), -1)

    def partitions(
        self, secrets: Codes, guesses: Codes, control: Control
    ) -> Iterator[NDArray[np.intp]]:
        """For a few guesses at a time, the sizes of each one's parts, mixed with zeros.

        Unlike `part_sizes`, this needs no room for the scores that a guess does not get.
        """
        is_dense = len(self.scores) <= max(len(secrets), _MOST_SCORES_ALWAYS_COUNTED)
        step = max(1, _SIZES_AT_ONCE // (len(self.scores) if is_dense else len(secrets)))
        for start in range(0, len(guesses), step):
            some = guesses[start : start + step]
            if is_dense:
                yield self.part_sizes(secrets, some, control)
            else:
                blocks = control.checking(self.table_blocks(secrets, some))
                yield _run_lengths(np.concatenate([*blocks]).T)

    def _from_feedback_rule(self, secrets: Codes, scored: Sequence[str]) -> ScoreIndexes:
        hidden = [*map(self.rules.as_hidden, decode(self.rules, secrets))]
        table = self.rules.feedback_rule.table(hidden, scored)
        return np.array(list(table), self.dtype).reshape(len(secrets), len(scored))


def blocks_of(items: NDArray[Any], row_bytes: int) -> Iterator[NDArray[Any]]:
    step = max(1, _BLOCK_BYTES // row_bytes)
    return (items[start : start + step] for start in range(0, len(items), step))


@lru_cache(maxsize=2)
def _cached_rows(fingerprint: str) -> dict[bytes, ScoreIndexes]:
    """For each secret that has been asked about under these rules, its score of every guess."""
    return {}


def _run_lengths(scores: ScoreIndexes) -> NDArray[np.intp]:
    """For each row, how often each of its values occurs."""
    ordered = np.sort(np.ascontiguousarray(scores, np.uint32))
    is_first = np.ones(ordered.shape, bool)
    is_first[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts, lengths = np.flatnonzero(is_first), np.zeros(ordered.size, np.intp)
    lengths[starts] = np.diff(starts, append=ordered.size)
    return lengths.reshape(ordered.shape)


class TwoCountScorer(Scorer):
    """For scores of two numbers. A score's index is exact * (pegs + 1) + misplaced."""

    @cached_property
    def scores(self) -> Sequence[AnyScore]:
        return _two_count_scores(self.rules.pegs)

    def index(self, score: AnyScore) -> int:
        return score.exact * (self.rules.pegs + 1) + score.misplaced


@cache
def _two_count_scores(pegs: int) -> Sequence[Score]:
    return tuple(Score(*divmod(index, pegs + 1)) for index in range(pegs * (pegs + 1) + 1))


class PegScorer(TwoCountScorer):
    """Counts key pegs with NumPy."""

    def column(self, secrets: Codes, guess: str) -> ScoreIndexes:
        rules = self.rules
        guess = rules.as_scored(guess)
        exact = np.zeros(len(secrets), np.uint8)
        common = np.zeros(len(secrets), np.uint8)
        for symbol in set(guess) & set(rules.secret_symbols):
            copies = np.zeros(len(secrets), np.uint8)
            for place, peg in enumerate(guess):
                here = secrets[:, place] == rules.symbols.index(symbol)
                copies += here
                if peg == symbol:
                    exact += here
            common += np.minimum(copies, guess.count(symbol))
        return exact * np.array([rules.pegs], self.dtype) + common

    def table_blocks(self, secrets: Codes, guesses: Codes) -> Iterator[ScoreIndexes]:
        """Add up, for each peg of a secret, the guesses where it is exact and where it matches."""
        rules = self.rules
        by_place = np.ascontiguousarray(scored_guesses(rules, guesses).T)
        holds = by_place[:, None, :] == np.arange(rules.colors, dtype=np.uint8)[:, None]
        exact = holds * np.array([rules.pegs], self.dtype)
        copies = holds.sum(axis=0, dtype=np.uint8)
        for block in blocks_of(secrets, len(guesses)):
            # A peg is matched if the guess has more of its colour than the earlier pegs took.
            taken = np.tril(block[:, :, None] == block[:, None, :], -1).sum(axis=2, dtype=np.uint8)
            rows = np.zeros((len(block), len(guesses)), self.dtype)
            for place, colors in enumerate(block.T):
                rows += exact[place, colors]
                rows += (copies[colors] > taken[:, place, None]).view(np.uint8)
            yield rows


class CommonScorer(Scorer):
    """Counts key pegs, and then forgets which of them are exact unless all are."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._key_pegs = PegScorer(rules)

    @cached_property
    def _index_by_key_pegs(self) -> ScoreIndexes:
        feedback, pegs = self.rules.feedback_rule, self.rules.pegs
        found = (min(each.exact + each.misplaced, pegs) for each in self._key_pegs.scores[:-1])
        scores = [*map(feedback.from_numbers, found), feedback.win]
        return np.array([*map(self.index, scores)], self.dtype)

    def column(self, secrets: Codes, guess: str) -> ScoreIndexes:
        return self._index_by_key_pegs.take(self._key_pegs.column(secrets, guess))

    def table_blocks(self, secrets: Codes, guesses: Codes) -> Iterator[ScoreIndexes]:
        return map(self._index_by_key_pegs.take, self._key_pegs.table_blocks(secrets, guesses))


class ColorScorer(Scorer, ABC):
    """For rules under which each colour adds its own share to a score.

    A colour's share depends only on the places that it has in the secret and in the guess.
    Thousands of words have only a few hundred such placings between them. So the share of each is
    worked out once for all the guesses, and a secret's row of the table is the sum of a few.
    """

    @abstractmethod
    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        """What one colour adds to the index of the score. It is 0 if either code lacks it."""

    def column(self, secrets: Codes, guess: str) -> ScoreIndexes:
        scored = scored_guesses(self.rules, encode(self.rules, guess)[None]).T
        by_place, total = np.ascontiguousarray(secrets.T), np.zeros(len(secrets), self.dtype)
        for color in set(scored.ravel().tolist()):
            total += self.share(_placings(by_place, color), _placings(scored, color))
        return total

    def table_blocks(self, secrets: Codes, guesses: Codes) -> Iterator[ScoreIndexes]:
        pegs = self.rules.pegs
        placings, numbers = np.unique(_placing_numbers(secrets), return_inverse=True)
        if len(placings) * len(guesses) > _SHARES_AT_ONCE and len(secrets) > 1:
            for half in np.array_split(secrets, 2):
                yield from self.table_blocks(half, guesses)
            return
        by_place = np.ascontiguousarray(scored_guesses(self.rules, guesses).T)[:, None, :]
        shares = np.empty((len(placings), len(guesses)), self.dtype)
        for some in blocks_of(np.arange(len(placings)), len(guesses) * pegs):
            hidden = (placings[some] >> np.arange(pegs)[:, None] & 1).astype(np.uint8)
            colors = (placings[some, None] >> pegs).astype(np.uint8)
            shares[some] = self.share(hidden[:, :, None], _placings(by_place, colors))
        for block in blocks_of(numbers.reshape(secrets.shape), len(guesses)):
            rows = shares[block[:, 0]]
            for place in range(1, pegs):
                rows += shares[block[:, place]]
            yield rows


class ExactScorer(ColorScorer):
    """Counts the exact pegs alone."""

    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        return _count(hidden & guessed)


class EachScorer(ColorScorer, TwoCountScorer):
    """Counts every peg of the guess whose colour the secret has, however few copies it has."""

    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        exact = _count(hidden & guessed).astype(self.dtype)
        total: ScoreIndexes = exact * self.rules.pegs + _count(guessed) * hidden.max(axis=0)
        return total


class MarksScorer(ColorScorer):
    """A score's index has a digit in base 3 for each mark."""

    def share(self, hidden: Placings, guessed: Placings) -> ScoreIndexes:
        exact = hidden & guessed
        unmatched = _count(hidden) - _count(exact)
        total = np.zeros(unmatched.shape, self.dtype)
        for is_exact, is_guessed in zip(exact, guessed, strict=True):
            is_misplaced = np.minimum(is_guessed ^ is_exact, unmatched)
            unmatched -= is_misplaced
            total *= self.dtype(len(DIGITS))
            total += is_exact * np.uint8(DIGITS.index(EXACT_MARK))
            total += is_misplaced * np.uint8(DIGITS.index(MISPLACED_MARK))
        return total


def _placings(by_place: Codes, color: int | Codes) -> Placings:
    return np.equal(by_place, color).view(np.uint8)


def _count(placings: Placings) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = placings.sum(axis=0, dtype=np.uint8)
    return counts


def _placing_numbers(codes: Codes) -> NDArray[np.int64]:
    """For each peg, its colour and then a bit for each place that has that colour.

    A peg whose colour came earlier in its code gets 0, which stands for no place at all.
    """
    pegs = codes.shape[1]
    bits = 1 << np.arange(pegs)
    places = (codes[:, :, None] == codes[:, None, :]) @ bits
    return np.where(places & (bits - 1), 0, codes.astype(np.int64) << pegs | places)


def fitting(rules: Rules, secrets: Codes, rows: Iterable[Row]) -> Codes:
    """The secrets that give every row its score."""
    scorer = scorer_for(rules)
    for row in rows:
        secrets = secrets[scorer.fits(secrets, row)]
    return secrets


def nearly_fitting(
    rules: Rules, codes: Codes, rows: Sequence[Row], may_break: int, control: Control
) -> tuple[Codes, NDArray[np.intp]]:
    """Return the codes that break at most `may_break` rows, and their indexes in `codes`."""
    scorer, kept = scorer_for(rules), np.arange(len(codes))
    broken = np.zeros(len(codes), np.int16)
    for row, times in Counter(rows).items():
        control.check()
        if not len(kept):
            break
        broken += ~scorer.fits(codes, row) * np.int16(times)
        if broken.max() > may_break:
            still = np.flatnonzero(broken <= may_break)
            codes, kept, broken = np.take(codes.T, still, axis=1).T, kept[still], broken[still]
    return codes, kept


def legal_guesses(rules: Rules, rows: Sequence[Row], guesses: Codes | None = None) -> Codes:
    """Those of the guesses, or of all the rules' guesses, that may be played after the rows."""
    guesses = guess_array(rules) if guesses is None else guesses
    if rules.hard:
        return fitting(rules, guesses, rows)
    return guesses[use_what_was_revealed(rules, guesses, rows)] if rules.wordle_hard else guesses


def use_what_was_revealed(rules: Rules, guesses: Codes, rows: Sequence[Row]) -> NDArray[np.bool_]:
    """For each guess, whether Wordle's hard play allows it after the rows."""
    by_place = np.ascontiguousarray(scored_guesses(rules, guesses).T)
    are_legal = np.ones(len(guesses), bool)
    for places, copies in (rules.revealed_by(row) for row in rows):
        for place, symbol in places.items():
            are_legal &= by_place[place] == rules.symbols.index(symbol)
        for symbol, shown in copies.items():
            are_legal &= _count(_placings(by_place, rules.symbols.index(symbol))) >= shown
    return are_legal
