"""Choosing among the guesses of a list that are as good for its secrets, or nearly.

A word that people know is preferred. In a game that is played elsewhere, so is one that also does
most for the rarer words. A proved guess is given up only for one that does clearly better in all.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from keypeg.coach.rarer_words import Answers, level_of, obscurity, weight_of
from keypeg.core.rules import GUESSES, Rules
from keypeg.core.tree import least_total
from keypeg.engine.codes import Codes, are_among, decode, guess_array
from keypeg.engine.position import Position
from keypeg.engine.scorers import legal_guesses
from keypeg.engine.strategies.strategy import LAST_GUESS, Choice
from keypeg.engine.strategies.weighted_search import WeightedSearch

WEIGHTED = "weighted"  # as the `method` of a hint
# Among this many of the best guesses, some are likely to be known words.
WORDS_RANKED = 200

# Among more codes than this, two guesses are seldom equal.
_MOST_CODES = 100
_MOST_TRIED = 30
# The most candidates beside which the rarer words are weighed, and the most words in all.
_MOST_CANDIDATES, _MOST_WORDS = 40, 60
_MOST_WEIGHED = 10
# In guesses: what a lost game costs, what must be saved on average to give up a proved guess, and
# what it is worth that the guess is not an obscure word.
_LOSS, _CLEAR_GAIN, _WORTH_OF_A_KNOWN_WORD = 10, 0.15, 0.02
# A guess is nearly as good as another if it leaves at most this many times as many words, and
# this many more, on average.
_NEARLY_TIMES, _NEARLY_MORE = 1.25, 0.5


def familiar_equal(
    position: Position, best: str, total: int, guesses_left: int | None = None
) -> str:
    """The best known word that is proved to reach the `total` of the best guess, or else that."""
    rules = position.rules
    if not (rules.codes and rules.extra_guesses and obscurity(best)):
        return best
    guesses, obscurities = _legal_words(position)
    equals = _equal_guesses(position, total, guesses_left, guesses, obscurities, obscurity(best))
    return next(equals, best)


def familiar_choice(position: Position, choice: Choice, guesses_left: int | None) -> Choice:
    if not (total := _proved_total(position, choice)):
        return choice
    return choice._replace(guess=familiar_equal(position, choice.guess, total, guesses_left))


def familiar_first(position: Position, ranked: Sequence[str]) -> list[str]:
    """The known words lead among those guesses that are nearly as good as the first."""

    def average_left(guess: str) -> float:
        parts = position.split(guess)
        parts.pop(position.rules.feedback_rule.win, None)
        return sum(size * size for size in parts.values()) / position.estimate

    most = average_left(ranked[0]) * _NEARLY_TIMES + _NEARLY_MORE
    near = bisect(ranked, most, key=average_left)
    return [*sorted(ranked[:near], key=obscurity), *sorted(ranked[near:], key=obscurity)]


def minding_rarer_words(answers: Answers, choice: Choice, guesses_left: int | None) -> Choice:
    """`choice` is the best guess if each of the candidates is as likely, and no other word is."""
    position = answers.candidates
    if not answers.rarer or (position.estimate > _MOST_CANDIDATES and not answers.stand_in):
        return choice
    words = [*answers.secrets.codes(), *answers.rarer][:_MOST_WORDS]
    weights = {word: weight_of(answers.rules, word) for word in words}
    (guesses, obscurities), weight = _legal_words(position), sum(weights.values())
    search = WeightedSearch(position, weights, guesses, guesses_left or GUESSES[-1], _LOSS)

    def demerit(guess: str) -> float:
        return round(search.cost(guess) / weight + _WORTH_OF_A_KNOWN_WORD * obscurity(guess), 9)

    least = (search.bounds() / weight + _WORTH_OF_A_KNOWN_WORD * obscurities).round(9)
    promising = search.named(np.argsort(least, kind="stable")[:_MOST_WEIGHED])
    best = min([choice.guess, *promising], key=demerit)
    if best == choice.guess or choice.method == LAST_GUESS:  # where any candidate is as good
        return choice._replace(guess=best)
    if total := _proved_total(position, choice):
        equals = _equal_guesses(position, total, guesses_left, guesses, least)
        equal = min([choice.guess, *islice(equals, _MOST_WEIGHED)], key=demerit)
        if demerit(equal) - demerit(best) <= (0 if answers.stand_in else _CLEAR_GAIN):
            return choice._replace(guess=equal)
    claim = "It allows for how likely each word is, and is not proved best."
    return Choice(best, WEIGHTED, claim=claim)


def _proved_total(position: Position, choice: Choice) -> int | None:
    """The guesses that all the candidates take in sum, if it is proved to be the least."""
    if choice.proved and position.estimate <= 2:
        return least_total(position.estimate)
    return round(choice.expected * position.estimate) if choice.proved and choice.expected else None


def _equal_guesses(
    position: Position,
    total: int,
    guesses_left: int | None,
    guesses: Codes,
    ranks: NDArray[np.float64],
    below: float = np.inf,
) -> Iterator[str]:
    """Guesses that are sure to reach the total in time, of the few that have the lowest ranks."""
    if position.estimate > _MOST_CODES:
        return
    weights = dict.fromkeys(position.codes(), 1)
    search = WeightedSearch(position, weights, guesses, guesses_left or GUESSES[-1], loss=total)
    bounds = search.bounds()
    order = np.lexsort((bounds, ranks))
    hopeful = order[((bounds <= total) & (ranks < below))[order]]
    yield from (word for word in search.named(hopeful[:_MOST_TRIED]) if search.cost(word) <= total)


def _legal_words(position: Position) -> tuple[Codes, NDArray[np.float64]]:
    """The legal guesses, the commonest first, and the obscurity of each."""
    guesses, obscurities = _commonest_first(position.rules)
    if not position.rules.rows_bind_guesses:
        return guesses, obscurities
    is_legal = are_among(guesses, legal_guesses(position.rules, position.rows))
    return guesses[is_legal], obscurities[is_legal]


@lru_cache(maxsize=2)
def _commonest_first(rules: Rules) -> tuple[Codes, NDArray[np.float64]]:
    guesses = guess_array(rules)
    words = decode(rules, guesses)
    order = np.argsort([*map(level_of, words)], kind="stable")
    return guesses[order], np.array([*map(obscurity, words)])[order]
