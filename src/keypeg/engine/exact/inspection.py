"""The total of a set that takes no search, because one of its candidates all but tells it apart.

Most sets are of this kind. No list of guesses is needed, so it serves boards of any size.
"""

from collections.abc import Iterable, Sequence

from keypeg.core.tree import Value, least_total
from keypeg.engine.exact.kernel.score_table import Members, ScoreTable, secret_count
from keypeg.engine.limits import NO_LIMIT
from keypeg.engine.position import Position

# Only marks can tell this many apart, and seldom more.
_MOST_INSPECTED = 2000


def inspect(replies: Iterable[Sequence[int]], size: int, left: int) -> tuple[int, int] | None:
    """The total of a set and which candidate to play, or None if only a search can tell.

    `replies` has, for each candidate in order, the scores that the set gives it. One that tells all
    apart reaches `least_total`. Failing that, the set needs one guess more, which a candidate
    reaches if it leaves only one pair. No other guess does better, and a candidate wins a tie.
    """
    if size <= 2:
        return (least_total(size), 0) if left >= size else None
    one_pair = None
    for candidate, scores in enumerate(replies):
        parts = len(set(scores))
        if parts == size and left >= 2:
            return least_total(size), candidate
        if parts == size - 1 and left >= 3:
            one_pair = one_pair or (least_total(size) + 1, candidate)
    return one_pair


def inspected_value(position: Position, guess: str | None, left: int = NO_LIMIT) -> Value | None:
    """The value if it takes no search. A given `guess` takes none if it leaves only pairs."""
    size, feedback = position.count, position.rules.feedback_rule
    if not size or size > min(_MOST_INSPECTED, 2 * len(feedback.scores)):
        return None
    if guess is not None:
        parts = [part for score, part in position.split(guess).items() if score != feedback.win]
        is_plain = max(parts, default=0) < min(3, left)
        return Value(size + sum(map(least_total, parts)), size, guess) if is_plain else None
    if size > len(feedback.scores) + 1:
        return None
    if found := inspect(position.scores_among_candidates(), size, left):
        total, candidate = found
        return Value(total, size, position.codes(candidate + 1)[-1])
    return None


def inspected_column(table: ScoreTable, members: Members, left: int) -> int | None:
    """The best guess if it takes no search, for a set of a score table."""
    size = secret_count(table, members)
    # The totals of a beam search must stay those that it found.
    if size > table.branching + 2 or table.beam_widths[size]:
        return None
    candidates = table.winning_guess.take(members[:size])
    found = inspect(table.scores[members[:size], candidates[:, None]].tolist(), size, left)
    return candidates.item(found[1]) if found else None
