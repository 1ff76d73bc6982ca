"""The scorer that serves any rules. In arrays a score is its index in the scorer's `scores`."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row, Score
from keypeg.engine.codes import Codes, decode
from keypeg.engine.control import Control

# Bytes, unless the rules have more scores than a byte can tell apart.
ScoreIndexes: TypeAlias = NDArray[np.unsignedinteger[Any]]

# A block of this size stays in the processor's cache while it is worked on.
_BLOCK_BYTES = 1 << 19
_FEW_SCORES = 64
_MOST_SIZES = 1 << 17
_MOST_BYTES_CACHED = 64 << 20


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
            rules.secret_count * rules.guess_count <= _MOST_BYTES_CACHED
            and len(scored) == rules.guess_count
            and scored == list(map(rules.as_scored, rules.guess_space))
        )
        for block in blocks_of(secrets, len(guesses)):
            rows = _cached_rows(rules.fingerprint) if is_cached else {}
            missing = block[[secret.tobytes() not in rows for secret in block]]
            rows.update(
                zip(
                    map(np.ndarray.tobytes, missing),
                    self._from_feedback_rule(missing, scored),
                    strict=True,
                )
            )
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
        is_dense = len(self.scores) <= max(len(secrets), _FEW_SCORES)
        step = max(1, _MOST_SIZES // (len(self.scores) if is_dense else len(secrets)))
        for start in range(0, len(guesses), step):
            some = guesses[start : start + step]
            if is_dense:
                yield self.part_sizes(secrets, some, control)
            else:
                yield _run_lengths(
                    np.concatenate([*control.checking(self.table_blocks(secrets, some))]).T
                )

    def _from_feedback_rule(self, secrets: Codes, scored: Sequence[str]) -> ScoreIndexes:
        hidden = [*map(self.rules.as_hidden, decode(self.rules, secrets))]
        table = self.rules.feedback_rule.table(hidden, scored)
        return np.array(list(table), self.dtype).reshape(len(secrets), len(scored))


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


def _run_lengths(scores: ScoreIndexes) -> NDArray[np.intp]:
    """For each row, how often each of its values occurs."""
    ordered = np.sort(np.ascontiguousarray(scores, np.uint32))
    is_first = np.ones(ordered.shape, bool)
    is_first[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts, lengths = np.flatnonzero(is_first), np.zeros(ordered.size, np.intp)
    lengths[starts] = np.diff(starts, append=ordered.size)
    return lengths.reshape(ordered.shape)


def blocks_of(items: NDArray[Any], row_bytes: int) -> Iterator[NDArray[Any]]:
    step = max(1, _BLOCK_BYTES // row_bytes)
    return (items[start : start + step] for start in range(0, len(items), step))


@lru_cache(maxsize=2)
def _cached_rows(fingerprint: str) -> dict[bytes, ScoreIndexes]:
    """For each secret that has been asked about under these rules, its score of every guess."""
    return {}
