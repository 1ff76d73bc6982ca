"""Answering the simplest questions about a few secrets with no search.

A set of n secrets totals at least 2n - 1, and just that if one of them, as a guess, tells all the
others apart. Otherwise it totals at least 2n, which a candidate reaches if it leaves only one pair.
No other guess does better, and a candidate wins a tie.
"""

from keypeg.engine.exact.search import Question
from keypeg.engine.exact.tables.score_table import ScoreTable, secret_count

_MOST_SECRETS = 12
# One guess, and then two more for a pair.
_GUESSES_NEEDED = 3


def best_by_inspection(table: ScoreTable, question: Question) -> tuple[int, int] | None:
    """The total and the guess that the tie rule picks, or None if only a search can tell."""
    members, guesses_left, opening, _ = question
    size = secret_count(table, members)
    if size > _MOST_SECRETS or guesses_left < _GUESSES_NEEDED or opening is not None:
        return None
    if table.beam_widths[size]:  # the totals of a beam search must stay those that it found
        return None
    members = members[:size]
    candidates = table.winning_guess.take(members)
    replies = table.scores[members, candidates[:, None]].tolist()
    part_counts = [*map(len, map(set, replies))]
    if (most := max(part_counts)) < size - 1:
        return None
    return 3 * size - 1 - most, candidates.item(part_counts.index(most))
