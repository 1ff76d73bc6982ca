"""The exact search of small positions. It is plain NumPy, so it waits for nothing to compile.

Each set has a lower bound on its total, and so has each guess on it. To *tighten* a set is to try
the guesses that may still reach its bound. If one does, the bound is the total. If none does, the
bound rises. To *try* a guess is to tighten its parts in turn, until their bounds add up to too much
or are all totals. So no part is searched further than it takes to refute the guess above it.
Those two methods, `_tighten` and `_try`, are the whole search. The rest gives them a start:

- A set is first *inspected*, since most are settled by one of their own candidates.
- It is then *scanned*, which bounds all its guesses at once by the parts that they make.
- Of the guesses that split the position alike, or that a symmetry makes alike, only one is tried.

Totals and guesses are those of the compiled search, which is for the positions that this gives up.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keypeg.core.scores import Row
from keypeg.core.tree import least_total
from keypeg.engine.codes import are_among, decode
from keypeg.engine.exact.inspection import inspect, inspected_value
from keypeg.engine.limits import INFINITE, MAX_GUESSES, OverBudgetError
from keypeg.engine.position import Position
from keypeg.engine.scorers import ScoreIndexes, legal_guesses, use_what_was_revealed
from keypeg.engine.symmetry import distinct_guesses, useful_guesses

# The guesses that led from the position to a set, each with a member of the part that it left.
_Path: TypeAlias = tuple[tuple[int, int], ...]

# A byte can name each candidate of a position, and each part that a guess makes of it.
MOST_CODES = 255
# A position that is over both of these limits is seldom settled within the work, and is not tried.
_MOST_CODES_ALWAYS_TRIED, _MOST_PAIRS_TRIED = 100, 2_000_000
# As a bound, this says that the guesses will run out. It is above any total, and fits in 16 bits.
_TOO_LATE = 30_000
_WIN = 0
# Work is counted in units of a nanosecond or two, so a search gives up after about a second.
_MOST_WORK = 800_000_000
_WORK_PER_STEP, _WORK_PER_MEMBER, _BYTES_PER_WORK = 3000, 400, 16
_WORK_PER_GUESS_SCANNED, _WORK_PER_GUESS_THINNED, _WORK_PER_GUESS_LISTED = 4, 50, 250
_WORK_PER_REFUTATION, _WORK_TO_THIN = 20_000, 300_000


class Best(NamedTuple):
    """A total, and the guess that reaches it. There is none if the total is `INFINITE`."""

    total: int
    guess: str | None


def short_search(position: Position, guess: str | None, left: int) -> Best | None:
    """The best, with `guess` played first if it is given, or None if that is too much work."""
    if position.rules.guess_count > MAX_GUESSES or not position.count:
        return None
    with suppress(OverBudgetError):
        if guess is None:
            return _best(position, left, _Budget(_MOST_WORK))
        return _best_after(position, guess, left, _Budget(_MOST_WORK))
    return None


@dataclass
class _Budget:
    work: int

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise OverBudgetError


def _best(position: Position, left: int, budget: _Budget) -> Best:
    if value := inspected_value(position, None, left):
        return Best(value.total, value.guess)
    size, pairs = position.estimate, position.estimate * position.rules.guess_count
    if size > MOST_CODES or (size > _MOST_CODES_ALWAYS_TRIED and pairs > _MOST_PAIRS_TRIED):
        raise OverBudgetError
    return _Search(position, budget).best(left)


def _best_after(position: Position, guess: str, left: int, budget: _Budget) -> Best:
    """Each part is a position of its own, so only the parts need be small."""
    parts = position.split(guess)
    parts.pop(position.rules.feedback_rule.win, None)
    total = position.estimate if left else INFINITE
    for score in sorted(parts, key=parts.__getitem__, reverse=True):  # to give up soonest
        if total < INFINITE:
            total += _best(position.after(Row(guess, score)), left - 1, budget).total
    return Best(total, guess) if total < INFINITE else Best(INFINITE, None)


@dataclass(slots=True, eq=False)
class _Set:
    """Some of the position's candidates, and what is known of their total."""

    mask: int  # a bit for each member
    size: int
    left: int  # the guesses left
    path: _Path  # the first that led to it
    branching: int  # no guess leaves more parts of this set, or of any part of it
    lower: int
    is_exact: bool = False
    members: bytes = b""  # once it has been inspected
    bounds: NDArray[np.int16] | None = None  # for each guess, once it has been scanned
    times_tightened: int = 0
    is_thinned: bool = False  # whether symmetry has ruled out the guesses that it can


class _Search:
    """The search of one position. It keeps every set that it meets."""

    def __init__(self, position: Position, budget: _Budget) -> None:
        self._position, self._spend = position, budget.spend
        self._table = _Table(position, budget)
        self._is_hard = position.rules.rows_bind_guesses
        self._sets: dict[tuple[int, int, _Path], _Set] = {}

    def best(self, left: int) -> Best:
        size = self._position.estimate
        whole = _Set((1 << size) - 1, size, left, (), size, 0, members=bytes(range(size)))
        guess = None
        while not whole.is_exact:
            guess = self._tighten(whole)
        if guess is None:
            return Best(INFINITE, None)
        return Best(whole.lower, self._table.name(guess))

    def _tighten(self, codes: _Set) -> int | None:
        """Learn more of a set's total. Return the first guess that reaches its bound, if any."""
        self._position.control.check()
        codes.times_tightened += 1
        if not codes.members:
            self._inspect(codes)
            return None
        if codes.bounds is None:
            codes.bounds = self._scan(codes)
        else:
            for guess in self._hopeful(codes, codes.bounds):
                if (total := self._try(codes, guess)) <= codes.lower:
                    codes.is_exact, codes.bounds = True, None
                    return guess
                codes.bounds[guess] = min(total, _TOO_LATE)
        codes.lower = max(codes.lower, int(codes.bounds.min()))
        if codes.lower > codes.size * codes.left:
            codes.lower, codes.is_exact = _TOO_LATE, True
        return None

    def _try(self, codes: _Set, guess: int) -> int:
        """The guess's total if it reaches the set's bound, and else a higher bound for it."""
        self._spend(_WORK_PER_STEP)
        total, unsettled = codes.size, []
        for mask in self._table.parts(guess):
            mask &= codes.mask
            if (size := mask.bit_count()) <= 2:
                total += _size_bound(size, 1, codes.left - 1)
                continue
            part = self._part(codes, guess, mask, size)
            total += part.lower
            if not part.is_exact:
                unsettled.append(part)
        while unsettled and total <= codes.lower:
            # A first rise is the cheapest, and so is that of a small part.
            part = min(unsettled, key=lambda part: (part.times_tightened, part.size))
            before = part.lower
            self._tighten(part)
            total += part.lower - before
            if part.is_exact:
                unsettled.remove(part)
        return total

    def _hopeful(self, codes: _Set, bounds: NDArray[np.int16]) -> list[int]:
        """The guesses that may reach the set's bound. If they are many, symmetry thins them out."""
        rules, table = self._position.rules, self._table
        self._spend(_WORK_PER_STEP + len(bounds) // _BYTES_PER_WORK)
        hopeful = np.flatnonzero(bounds <= codes.lower)
        work = _WORK_TO_THIN + _WORK_PER_GUESS_THINNED * rules.guess_count
        is_worth_it = rules.symmetry.colors and len(hopeful) * _WORK_PER_REFUTATION > work
        if is_worth_it and not codes.is_thinned:
            self._spend(work)
            played = [row.guess for row in self._position.rows]
            played += [table.name(guess) for guess, _ in codes.path]
            bounds[~are_among(table.guesses, distinct_guesses(rules, played))] = _TOO_LATE
            codes.is_thinned, hopeful = True, np.flatnonzero(bounds <= codes.lower)
        return list(hopeful.tolist())

    def _part(self, codes: _Set, guess: int, mask: int, size: int) -> _Set:
        """A part is made once, however many guesses leave it."""
        left = min(codes.left - 1, size)  # no set has a use for more guesses
        path = (*codes.path, (guess, mask.bit_length() - 1))
        if (key := (mask, left, path if self._is_hard else ())) not in self._sets:
            lower = _size_bound(size, codes.branching, left)
            self._sets[key] = _Set(mask, size, left, path, codes.branching, lower)
        return self._sets[key]

    def _inspect(self, codes: _Set) -> None:
        self._spend(_WORK_PER_STEP + _WORK_PER_MEMBER * codes.size)
        codes.members = members = _members(codes.mask)
        if codes.size <= codes.branching + 2:
            replies = (members.translate(self._table.translations[guess]) for guess in members)
            found = inspect(replies, codes.size, codes.left)
            codes.lower = found[0] if found else max(codes.lower, least_total(codes.size) + 1)
            codes.is_exact = found is not None

    def _scan(self, codes: _Set) -> NDArray[np.int16]:
        """Return a bound for each guess, and note the set's branching."""
        table, size, members = self._table, codes.size, np.frombuffer(codes.members, np.uint8)
        bits = table.bits.take(members, axis=0)
        guesses = len(table.guesses)
        self._spend(
            4 * _WORK_PER_STEP + _WORK_PER_GUESS_SCANNED * guesses + bits.size // _BYTES_PER_WORK
        )
        parts = np.bitwise_count(np.bitwise_or.reduce(bits)).sum(axis=0, dtype=np.int16)
        if self._is_hard:
            self._spend(20 * _WORK_PER_STEP)
            legal = table.legal(codes.path)
            parts, all_parts = np.zeros_like(parts), parts
            parts[legal] = all_parts[legal]
        codes.branching = int(parts.max())
        # All need this guess, and each part then needs its `least_total`. A winner is in no part.
        bounds: NDArray[np.int16] = 3 * size - parts
        bounds[members] -= 2
        if size > 2 * codes.branching:
            bounds = self._bounds_from_sizes(codes, table.labels.take(members, axis=0))
        is_useless = parts < 2  # it is illegal, or it tells nothing
        is_useless[members] = False
        bounds[is_useless] = _TOO_LATE
        return bounds

    def _bounds_from_sizes(self, codes: _Set, labels: NDArray[np.uint8]) -> NDArray[np.int16]:
        """Counting members is slower than counting parts, but sees that large parts need more."""
        sizes = range(codes.size + 1)
        by_size = np.array([_size_bound(size, codes.branching, codes.left - 1) for size in sizes])
        totals = np.full(labels.shape[1], codes.size)
        for label in range(_WIN + 1, int(labels.max()) + 1):
            self._spend(_WORK_PER_STEP + len(totals) + labels.size // _BYTES_PER_WORK)
            totals += by_size.take((labels == label).view(np.uint8).sum(axis=0, dtype=np.uint8))
        return totals.clip(max=_TOO_LATE).astype(np.int16)


@cache
def _size_bound(size: int, branching: int, left: int) -> int:
    """The first guess finds one secret at most, and each later one `branching` times as many."""
    total, found = 0, 1
    for _ in range(left):
        total, size, found = total + size, max(size - found, 0), found * branching
        if not size:
            break
    return _TOO_LATE if size else total


def _members(mask: int) -> bytes:
    members = bytearray()
    while mask:
        members.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return bytes(members)


class _Table:
    """How each guess splits a position's candidates.

    The candidates are the first guesses, so the tie rule picks the lowest number. A *label* stands
    for a score: each guess numbers the parts that it leaves from 1, in the order of their members.
    """

    def __init__(self, position: Position, budget: _Budget) -> None:
        self._rules, self._scorer = rules, scorer = position.rules, position.scorer
        secrets = position.listed()
        guesses = legal_guesses(rules, position.rows, useful_guesses(rules, secrets))
        budget.spend(len(guesses) * (_WORK_PER_GUESS_LISTED + len(secrets) ** 2 // _BYTES_PER_WORK))
        guesses = np.concatenate([secrets, guesses[~are_among(guesses, secrets)]])
        scores = np.concatenate([*position.control.checking(scorer.table_blocks(secrets, guesses))])
        labels = _labels(scores, scorer.index(rules.feedback_rule.win))
        if not rules.rows_bind_guesses:  # or guesses that split alike may allow different ones next
            kept = _first_of_equal_columns(labels)
            guesses, labels = guesses[kept], labels.take(kept, axis=1)
        self.guesses, self.labels = guesses, labels
        # By candidate, byte and guess: one bit for the label. A shift of 8 or more leaves no bit.
        firsts = np.arange(_WIN + 1, int(labels.max()) + 1, 8, dtype=np.uint8)
        self.bits = np.uint8(1) << (labels[:, None, :] - firsts[:, None])
        # For each candidate as a guess, what `bytes.translate` needs to turn members into labels.
        self.translations = [bytes(row).ljust(256) for row in labels[:, : len(secrets)].T.tolist()]
        self._parts: dict[int, list[int]] = {}
        self._legal: dict[_Path, NDArray[np.intp]] = {(): np.arange(len(guesses))}

    def parts(self, guess: int) -> list[int]:
        """What the guess leaves of the whole position. A part has a bit for each of its members."""
        if guess not in self._parts:
            masks = defaultdict[int, int](int)
            for member, label in enumerate(self.labels[:, guess].tolist()):
                masks[label] |= 1 << member
            self._parts[guess] = [mask for label, mask in masks.items() if label != _WIN]
        return self._parts[guess]

    def legal(self, path: _Path) -> NDArray[np.intp]:
        """The guesses that hard play allows at the end of a path."""
        if path not in self._legal:
            rules, before, (guess, member) = self._rules, self.legal(path[:-1]), path[-1]
            played, codes = self.name(guess), self.guesses[before]
            row = Row(played, rules.score(self.name(member), played))
            if rules.hard:
                self._legal[path] = before[self._scorer.fits(codes, row)]
            else:
                self._legal[path] = before[use_what_was_revealed(rules, codes, [row])]
        return self._legal[path]

    def name(self, guess: int) -> str:
        return decode(self._rules, self.guesses[guess, None])[0]


def _labels(scores: ScoreIndexes, win: int) -> NDArray[np.uint8]:
    labels, used = np.zeros(scores.shape, np.uint8), np.zeros(scores.shape[1], np.uint8)
    for member, row in enumerate(scores):
        same = (scores[:member] == row).view(np.uint8)
        earlier = np.multiply(same, labels[:member], out=same).max(axis=0, initial=0)
        is_new = (earlier == 0) & (row != win)
        used += is_new
        labels[member] = earlier + used * is_new
    return labels


def _first_of_equal_columns(labels: NDArray[np.uint8]) -> NDArray[np.intp]:
    columns = np.ascontiguousarray(labels.T).view(f"V{len(labels)}").ravel().tolist()
    firsts = dict(zip(reversed(columns), reversed(range(len(columns))), strict=True))
    return np.sort(np.fromiter(firsts.values(), np.intp))
