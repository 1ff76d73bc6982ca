from collections import defaultdict
from itertools import product
from random import Random

import pytest

from keypeg.core.rules import Rules
from keypeg.engine.codes import guess_array
from keypeg.engine.position import Position
from keypeg.engine.strategies.weighted_search import WeightedSearch

LOSS = 10


def least_cost(rules, weights, left, first=None):
    """By trying every guess in every position."""
    if not left:
        return LOSS * sum(weights.values())

    def cost(guess):
        parts = defaultdict(dict)
        for word in weights.keys() - {guess}:
            parts[rules.score(word, guess)][word] = weights[word]
        return sum(weights.values()) + sum(least_cost(rules, p, left - 1) for p in parts.values())

    return cost(first) if first else min(map(cost, rules.guess_space))


@pytest.mark.parametrize(("seed", "left"), [*product(range(4), (1, 2, 3))])
def test_a_cost_is_no_less_than_the_least_and_a_bound_no_more(seed, left):
    rng = Random(seed)
    words = rng.sample(["".join(each) for each in product("abcd", repeat=3)], 12)
    rules = Rules(feedback=("marks", "exact")[seed % 2], codes=words[:8], extra_guesses=words[8:])
    weights = {word: rng.choice([1, 0.2, 0.01]) for word in rules.codes}
    search = WeightedSearch(Position(rules, ()), weights, guess_array(rules), left, LOSS)
    for guess, bound in zip(rules.guess_space, search.bounds(), strict=True):
        least = least_cost(rules, weights, left, guess)
        assert bound - 1e-9 <= least <= search.cost(guess) + 1e-9
        if left <= 2:
            assert bound == pytest.approx(search.cost(guess))
