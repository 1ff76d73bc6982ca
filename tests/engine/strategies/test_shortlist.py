import random

import numpy as np
import pytest

from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.symbols import default_symbols
from keypeg.engine import codes as space
from keypeg.engine.control import Control, StoppedError
from keypeg.engine.scorers import scorer_for
from keypeg.engine.strategies import shortlist
from keypeg.engine.strategies.registry import STRATEGIES
from keypeg.engine.symmetry import distinct_guesses
from tests.engine.strategies.reference import COSTS, plain_ranking
from tests.support import fitting_codes, random_rows, random_rules, sweep


def rank_guesses(rules, candidates, guesses, strategy, count, control=None):
    cost = STRATEGIES[strategy].cost
    return shortlist.rank_guesses(rules, candidates, guesses, cost, count, control or Control())


def array(rules, codes):
    return np.array([space.encode(rules, code) for code in codes])


@pytest.mark.parametrize("seed", sweep(range(40), 8))
def test_agrees_with_the_definitions_with_and_without_symmetry(seed, plain_or_compiled):
    rng = random.Random(seed)
    rules = random_rules(rng, 260)
    rows = random_rows(rng, rules, rng.randint(1, 2))
    candidates = fitting_codes(rules, rows)
    codes = array(rules, candidates)
    reduced = distinct_guesses(rules, [row.guess for row in rows])
    for strategy in COSTS:
        expected = plain_ranking(rules, candidates, list(rules.guess_space), strategy)
        for count in (1, 6, 1000):
            ranked = rank_guesses(rules, codes, space.guess_array(rules), strategy, count)
            assert ranked == expected[:count]
        assert rank_guesses(rules, codes, reduced, strategy, 1) == expected[:1]


@pytest.mark.parametrize(
    "rules",
    [
        Rules(12, default_symbols(16)),
        Rules(12, "01"),
        Rules(10, "cab"),
        Rules(7, "1234"),
        Rules(9, default_symbols(16), repeats=False, guess_repeats="blank"),
    ],
    ids=lambda rules: f"{rules.pegs}x{rules.colors}",
)
def test_samples_of_wide_boards_may_be_in_any_order_and_repeat(rules, plain_or_compiled):
    rng = random.Random(rules.pegs)
    draw = rng.choices if rules.repeats else rng.sample
    candidates = list({"".join(draw(rules.symbols, k=rules.pegs)): 0 for _ in range(70)})
    guesses = ["".join(rng.choices(rules.symbols, k=rules.pegs)) for _ in range(80)]
    guesses += candidates[:20] * 2
    in_order = sorted(set(guesses), key=lambda code: [*map(rules.symbols.index, code)])
    for strategy in COSTS:
        ranked = rank_guesses(rules, array(rules, candidates), array(rules, guesses), strategy, 4)
        assert ranked == plain_ranking(rules, candidates, in_order, strategy)[:4]


@pytest.mark.parametrize("strategy", COSTS)
def test_parts_too_large_for_a_byte_or_the_table_of_lower_bounds(strategy):
    rules = PRESETS["super"]
    secrets, guesses = space.secret_array(rules)[:30_000], space.guess_array(rules)[::1201]

    def merit(guess):
        sizes = np.bincount(scorer_for(rules).column(secrets, guess))
        return COSTS[strategy](sizes[sizes > 0].tolist()), len(sizes) <= rules.pegs * 6

    expected = sorted(space.decode(rules, guesses), key=merit)
    assert rank_guesses(rules, secrets, guesses, strategy, 3) == expected[:3]


def test_a_stopped_control_gives_no_answer():
    control = Control()
    control.stop()
    codes = space.secret_array(STANDARD)
    with pytest.raises(StoppedError):
        rank_guesses(STANDARD, codes, codes, "knuth", 1, control)
