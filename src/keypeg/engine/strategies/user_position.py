"""`keypeg.Position`: all that a user's strategy may know, as plain strings, lists and arrays."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg.core.errors import MalformedError, TooLargeError
from keypeg.core.rules import STANDARD, Rules, rules_or_preset
from keypeg.core.scores import AnyScore, Marks, Row, Score
from keypeg.core.text import counted
from keypeg.engine import position as engine
from keypeg.engine.caches import BOARDS, cached_property, rules_key
from keypeg.engine.codes import Codes, decode, encode, guess_array
from keypeg.engine.limits import MAX_LISTED
from keypeg.engine.score_matrix import BYTES_PER_CODE
from keypeg.engine.scorers import legal_guesses
from keypeg.reading.codes import parse_guess
from keypeg.reading.rows import format_rows, parse_rows
from keypeg.reading.scores import ScoreLike
from keypeg.reading.transcripts import RowLike

# Up to this many codes, a plain loop groups them more quickly than NumPy does.
_MOST_CODES_LOOPED = 100
# A larger array of part sizes would take most of a gigabyte.
_MOST_SIZES = 100_000_000


class Position:
    """A game as a strategy sees it: the rules, the rows so far, and the codes that fit them.

    Its lists are the caller's own, so changing one affects no method and no other position.
    """

    def __init__(self, rules: Rules | str = STANDARD, rows: Iterable[RowLike] = ()) -> None:
        rules = rules_or_preset(rules)
        parsed = parse_rows(rules, rows)
        self._inner, self._rows = engine.Position(rules, parsed), parsed

    @classmethod
    def _wrapping(cls, inner: engine.Position, rows: tuple[Row, ...]) -> "Position":
        position = cls.__new__(cls)
        position._inner, position._rows = inner, rows
        return position

    @property
    def rules(self) -> Rules:
        return self._inner.rules

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._rows

    @cached_property
    def codes(self) -> list[str]:
        """The secrets that give every row its score, lowest first."""
        return list(self._codes)

    @cached_property
    def guesses(self) -> list[str]:
        """The guesses that the rules allow here, lowest first."""
        if self.rules.rows_bind_guesses:
            return decode(self.rules, self._legal_guesses())
        return list(_guess_list(self.rules).numbers)

    @property
    def scores(self) -> Sequence[AnyScore]:
        """The score that each column of `part_sizes` stands for."""
        return self.rules.feedback_rule.scores

    def split(self, guess: str) -> dict[AnyScore, list[str]]:
        """The codes, grouped by the score that they give to the guess. A win is a part too."""
        inner = self._inner
        column, scores = inner.column(parse_guess(inner.rules, guess)), inner.scorer.scores
        if len(column) <= _MOST_CODES_LOOPED:
            parts = defaultdict(list)
            for index, code in zip(column.tolist(), self._codes, strict=True):
                parts[index].append(code)
            return {scores[index]: parts[index] for index in sorted(parts)}
        order = column.argsort(kind="stable")
        grouped, indexes = self._code_objects[order], column[order]
        starts = [0, *(np.flatnonzero(indexes[1:] != indexes[:-1]) + 1).tolist(), len(column)]
        return {
            scores[indexes.item(start)]: grouped[start:end].tolist()
            for start, end in pairwise(starts)
        }

    def part_sizes(self, guesses: Iterable[str] | None = None) -> NDArray[np.intp]:
        """How many codes give each guess each score: a row for a guess, and a column for a score.

        By default the rows are those of all the legal `guesses`.
        """
        if isinstance(guesses, str):
            raise MalformedError(f"The guesses come as a list, as [{guesses!r}].")
        scorer, inner = self._inner.scorer, self._inner
        wanted = self._legal_guesses() if guesses is None else self._encoded(list(guesses))
        if len(wanted) * len(self.scores) > _MOST_SIZES:
            raise TooLargeError(
                f"{counted(len(wanted), 'guess')} with {len(self.scores):,} scores each make too "
                f"large an array: the limit is {_MOST_SIZES:,} sizes. Ask for fewer, or use split."
            )
        if not len(wanted):
            return np.zeros((0, len(self.scores)), np.intp)
        sizes = scorer.part_sizes(inner.listed(), wanted, inner.control)
        if scorer.scores is self.scores:
            return sizes
        return sizes[:, [scorer.index(score) for score in self.scores]]

    def after(self, guess: str, score: ScoreLike) -> "Position":
        """The position once this row has been added, for a strategy that looks ahead."""
        if isinstance(score, Score | Marks) and score in self.scores:
            row = Row(parse_guess(self.rules, guess), score)
        else:
            (row,) = parse_rows(self.rules, [(guess, score)])
        return self._wrapping(self._inner.after(row), (*self.rows, row))

    def __repr__(self) -> str:
        count = self._inner.count
        codes = "too many codes to count" if count is None else counted(count, "code")
        when = f"after {format_rows(self.rules, self.rows)}" if self.rows else "at the start"
        return f"<Position: {codes} {when}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.rules, self.rows)

    @cached_property
    def _codes(self) -> list[str]:
        return self._inner.codes()

    @cached_property
    def _code_objects(self) -> NDArray[np.object_]:
        return np.array(self._codes, object)

    def _legal_guesses(self) -> Codes:
        rules = self.rules
        if rules.guesses_are_candidates:
            return self._inner.listed()
        return legal_guesses(rules, self._inner.rows, _guess_list(rules).array)

    def _encoded(self, guesses: list[str]) -> Codes:
        if self.rules.guess_count > MAX_LISTED:
            return np.array([encode(self.rules, parse_guess(self.rules, g)) for g in guesses])
        legal = _guess_list(self.rules)
        try:
            numbers = [legal.numbers[guess] for guess in guesses]
        except (KeyError, TypeError):
            numbers = [legal.numbers[parse_guess(self.rules, guess)] for guess in guesses]
        return legal.array[numbers]


class _GuessList:
    """Every guess of a board, as an array and as a dictionary from its text to its row there."""

    def __init__(self, rules: Rules) -> None:
        self.array = guess_array(rules)
        self.numbers = {guess: number for number, guess in enumerate(decode(rules, self.array))}


def _guess_list(rules: Rules) -> _GuessList:
    if rules.guess_count > MAX_LISTED:
        raise TooLargeError(
            f"This board has too many guesses to list: {rules.guess_count:,}, "
            f"and the limit is {MAX_LISTED:,}."
        )
    size = rules.guess_count * BYTES_PER_CODE
    return BOARDS.get((_GuessList, rules_key(rules)), lambda: _GuessList(rules), lambda _: size)
