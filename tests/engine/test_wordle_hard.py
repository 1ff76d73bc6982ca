"""Wordle's hard play, against brute force that knows only the plain rule."""

import math
from functools import cache
from random import Random

import pytest

import keypeg
from keypeg import Game, KeypegError, Rules
from keypeg.core.rules import PRESETS
from keypeg.core.tree import Node
from keypeg.engine.codes import decode, guess_array, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.kernel.score_table import build_table
from keypeg.engine.exact.search import ExactSearch
from keypeg.engine.exact.short_search import short_search
from keypeg.engine.exact.wins import most_wins
from keypeg.engine.position import Position
from keypeg.engine.scorers import legal_guesses
from keypeg.engine.solution import verify
from keypeg.engine.values import by_new_search
from keypeg.reading.rows import parse_rows
from tests import plain_rules as plain
from tests.support import sweep

BEGINNER = PRESETS["beginner"].vary(wordle_hard=True)
# Whoever plays one of these is held to its last four letters.
TRAP = Rules(
    feedback="marks",
    codes=("bight", "fight", "light", "might", "night"),
    extra_guesses=("flmbn",),
    wordle_hard=True,
)


class BruteForce:
    """Its one shortcut is that n secrets need at least 2n - 1 guesses."""

    def __init__(self, rules):
        self.rules = rules
        self.total, self.wins, self.later = map(cache, (self._total, self._wins, self._later))

    def _later(self, guesses, guess, score):
        return plain.legal(self.rules, [(guess, score)], guesses)

    def _parts(self, secrets, guesses, guess):
        for score, part in plain.parts(self.rules, secrets, guess).items():
            if set(score) != {"G"}:
                yield part, self.later(guesses, guess, score)

    def _total(self, secrets, guesses, left):
        best = math.inf
        for guess in (*secrets, *guesses) if left else ():
            sizes = list(map(len, plain.parts(self.rules, secrets, guess).values()))
            if 3 * len(secrets) - len(sizes) - (guess in secrets) < best:
                best = min(best, self.total_after(secrets, guesses, left, guess))
        return best

    def total_after(self, secrets, guesses, left, guess):
        parts = self._parts(secrets, guesses, guess)
        return len(secrets) + sum(self.total(*part, left - 1) for part in parts)

    def _wins(self, secrets, guesses, left):
        if left == 1:
            return 1
        return max(self.wins_after(secrets, guesses, left, guess) for guess in guesses)

    def wins_after(self, secrets, guesses, left, guess):
        parts = self._parts(secrets, guesses, guess)
        return (guess in secrets) + sum(self.wins(*part, left - 1) for part in parts)


def word_list(rng):
    """Most words differ from one word in a place or two, as in the traps of real lists."""
    pegs, letters = rng.choice([3, 4, 5]), "abcdefghij"[: rng.choice([4, 7, 10])]
    base = rng.choices(letters, k=pegs)

    def word(changes):
        places = rng.choices(range(pegs), [8] + [1] * (pegs - 1), k=changes)
        return "".join(rng.choice(letters) if at in places else p for at, p in enumerate(base))

    codes = [word(rng.randint(1, 4)) for _ in range(rng.randint(10, 22))]
    extra = [word(rng.choice([2, 6, 40])) for _ in range(rng.choice([0, 20, 20, 90]))]
    return Rules(feedback="marks", codes=codes, extra_guesses=extra, wordle_hard=True)


def small_board(rng):
    pegs, colors = rng.choice([(2, 6), (3, 3), (3, 4), (4, 2)])
    rules = Rules(pegs, "012345"[:colors], feedback="marks", wordle_hard=True)
    variations = [{}, {}, {"holes": "guess"}, {"no_leading_zero": True}]
    if pegs <= colors:
        variations += [{"repeats": False, "guess_repeats": way} for way in ("allow", "blank")]
    return rules.vary(**rng.choice(variations))


@pytest.fixture(params=sweep(range(40), 4))
def rng(request):
    return Random(request.param)


@pytest.fixture
def rules(rng):
    return rng.choice([word_list, word_list, small_board])(rng)


def test_the_fast_filter_and_the_game_keep_to_the_plain_rule(rng, rules):
    rows, _ = plain.random_rows(rng, rules, rng.randint(1, 3))
    game, legal = Game(rules, rows), plain.legal(rules, rows)
    assert tuple(decode(rules, legal_guesses(rules, game.rows))) == legal
    assert tuple(keypeg.Position(rules, rows).guesses) == legal
    assert tuple(guess for guess in rules.guess_space if not game.hard_objection(guess)) == legal


@pytest.mark.parametrize("limit", [3, 4, 7])
def test_the_optimal_tree_has_the_least_total(rules, limit, tmp_path):
    least = BruteForce(rules).total(plain.plain_secrets(rules), plain.plain_guesses(rules), limit)
    for checkpoint in (None, tmp_path / "ledger")[: 1 + (limit == 4)]:
        if least == math.inf:
            with pytest.raises(KeypegError, match="No strategy"):
                keypeg.solve(rules, "optimal", guesses=limit, checkpoint=checkpoint)
        else:
            assert (
                keypeg.solve(rules, "optimal", guesses=limit, checkpoint=checkpoint).total == least
            )


def assert_valued_truly(rules, rows, left):
    position, brute = Position(rules, parse_rows(rules, rows)), BruteForce(rules)
    codes, guesses = tuple(position.codes()), plain.legal(rules, rows)
    if (least := brute.total(codes, guesses, left)) == math.inf:
        wins = brute.wins_after(codes, guesses, left, guess := most_wins(position, left))
        assert guess in guesses
        assert wins == brute.wins(codes, guesses, left)
        return
    value = by_new_search(position, None, left, None)
    by_tie_rule = sorted(guesses, key=lambda guess: guess not in codes)
    best = next(g for g in by_tie_rule if brute.total_after(codes, guesses, left, g) == least)
    assert (value.total, value.guess) == (least, best)
    assert short_search(position, None, left) == (least, best)


def test_a_position_has_its_true_value_or_else_the_most_wins(rng, rules):
    for left in (2, 3, 6):
        assert_valued_truly(rules, plain.random_rows(rng, rules, 1)[0], left)


@pytest.mark.parametrize("seed", sweep(range(12), 2))
def test_positions_of_the_beginners_board(seed):
    rng, rows = Random(seed), []
    while not 5 <= len(plain.fitting(BEGINNER, plain.plain_secrets(BEGINNER), rows)) <= 16:
        rows, _ = plain.random_rows(rng, BEGINNER, rng.randint(1, 2))
    assert_valued_truly(BEGINNER, rows, rng.choice([3, 5]))


@pytest.mark.parametrize("colors", sweep([4, 5, 6], 1))
def test_symmetry_changes_no_tree(colors):
    rules = BEGINNER.vary(colors=colors)
    as_a_list = rules.vary(codes=list(rules.secret_space))
    assert rules.symmetry.colors
    assert not as_a_list.symmetry.colors
    assert keypeg.solve(rules, "optimal").tree == keypeg.solve(as_a_list, "optimal").tree


def test_rows_that_leave_the_same_words_may_leave_other_guesses():
    rules = TRAP.vary(extra_guesses=["flmbn", "zzzzz", "zight"])
    assert keypeg.position_value(["zzzzz=-----"], rules).total == 10
    assert keypeg.position_value(["zight=-GGGG"], rules).total == 15


def test_guesses_that_split_alike_may_cost_differently():
    costs = keypeg.guess_costs([], TRAP.vary(extra_guesses=["flmbn", "zzzzz", "zight"]))
    assert (costs["flmbn"], costs["zzzzz"], costs["zight"]) == (0, 1, 2)


def test_a_total_is_remembered_with_its_demands():
    rules, control = TRAP.vary(extra_guesses=["flmbn", "zight"]), Control()
    table = build_table(rules, secret_array(rules), guess_array(rules), control)
    search = ExactSearch(rules, table, control)
    assert search.best(search.question(5)) == (10, "flmbn")
    assert search.best(search.question(6, "zight")) == (5 + 15, "zight")


@pytest.mark.parametrize("strategy", ["simple", "knuth", "most-parts", "expected-size", "entropy"])
def test_the_heuristics_play_legally(rules, strategy):
    solution = keypeg.solve(rules, strategy)
    assert keypeg.verify(solution).distribution == solution.distribution


def test_a_tree_that_drops_a_green_fails_its_replay():
    tree = Node("night", {"-GGGG": Node("flmbn")})
    with pytest.raises(KeypegError, match="The letter I must stay in place 2"):
        verify(TRAP, tree, None)
