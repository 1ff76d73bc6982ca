"""Whole boards, against published optima and a search with no shortcuts."""

import math
import threading
from functools import cache
from random import Random

import pytest

import keypeg
from keypeg.core.errors import NoAnswerError, TooLargeError
from keypeg.core.feedback.registry import FEEDBACK_RULES
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.engine.books import book
from keypeg.engine.control import Control, SolveRequest, StoppedError
from keypeg.engine.exact.proof import solve_optimal
from keypeg.engine.exact.wins import most_wins
from keypeg.engine.position import Position
from keypeg.engine.solution import verify
from tests.support import sweep

ORIGINAL = PRESETS["original"]
PUBLISHED = {
    2: [8, 21, 45, 81, 132, 198, 284, 388, 517],
    3: [18, 73, 206, 451, 854],
    4: [44, 246, 905, 2463, 5625, 11228],
    5: [97, 816],
}


def total(rules, **options):
    """Of the tree itself, replayed against every secret."""
    return verify(rules, solve_optimal(rules, SolveRequest(**options)), options.get("limit")).total


class HardReference:
    """The search with no shortcuts, which also keeps the guesses that are still legal."""

    def __init__(self, rules):
        self.score, self.win = cache(rules.score), rules.feedback_rule.win
        self.start = tuple(rules.secret_space), tuple(rules.guess_space)
        self.total, self.wins = cache(self._total), cache(self._wins)
        self.positions_after = cache(self._positions_after)

    def _positions_after(self, codes, legal, guess):
        positions = {self.score(code, guess): ([], []) for code in codes}
        for side, some in enumerate((codes, legal)):
            for code in some:
                positions.get(self.score(code, guess), ([], []))[side].append(code)
        return [[*map(tuple, sides)] for score, sides in positions.items() if score != self.win]

    def wins_after(self, codes, legal, guess, left):
        later = self.positions_after(codes, legal, guess)
        return (guess in codes) + sum(self.wins(*position, left - 1) for position in later)

    def _total(self, codes, legal, left):
        if left == 0:
            return math.inf
        if len(codes) == 1:
            return 1
        splits = (self.positions_after(codes, legal, guess) for guess in legal)
        return len(codes) + min(
            sum(self.total(*position, left - 1) for position in split)
            for split in splits
            if split[0][0] != codes
        )

    def _wins(self, codes, legal, left):
        return max(self.wins_after(codes, legal, guess, left) for guess in legal) if left else 0


def random_words(rng, count, length, letters):
    words = set()
    while len(words) < count:
        words.add("".join(rng.choices(letters, k=length)))
    return rng.sample(sorted(words), count)


def hard_rules(seed):
    rng = Random(seed)
    feedback = [*FEEDBACK_RULES][seed % len(FEEDBACK_RULES)]
    if seed % 3 == 0:
        return Rules(3, "123", feedback=feedback, hard=True)
    if seed % 3 == 1:
        return Rules(2, "12345", feedback=feedback, holes="guess", hard=True)
    words = random_words(rng, 44, 3, "abcd")
    return Rules().vary(codes=words[:20], extra_guesses=words[20:], feedback=feedback, hard=True)


@pytest.mark.parametrize("pegs", PUBLISHED)
def test_published_optima(pegs):
    boards = [STANDARD.vary(pegs=pegs, colors=2 + more) for more in range(len(PUBLISHED[pegs]))]
    assert [total(rules) for rules in boards] == PUBLISHED[pegs]


def test_zx_is_searched_and_not_read_from_its_book(monkeypatch):
    monkeypatch.setattr(book, "_BOOK_NAMES", None)
    assert total(PRESETS["zx"]) == 3575


@pytest.mark.parametrize("pegs", [2, 3, 4])
def test_anagrams_that_no_score_tells_apart_are_tried_in_turn(pegs):
    rules = Rules(pegs, "1234"[:pegs], False, "refuse", feedback="common")
    assert total(rules) == sum(range(1, math.factorial(pegs) + 1))


def test_a_limit_costs_the_original_board_one_guess():
    assert total(ORIGINAL, limit=6) == 5625
    assert total(ORIGINAL, limit=5) == 5626


@pytest.mark.parametrize(("opening", "limit"), [(None, 4), (None, 1), ("1111", 5)])
def test_a_limit_that_no_strategy_meets(opening, limit):
    with pytest.raises(NoAnswerError, match=f"No strategy .*every secret in {limit} guess"):
        solve_optimal(ORIGINAL, SolveRequest(opening=opening, limit=limit))


def test_an_opening_that_tells_nothing_costs_a_guess_for_every_secret():
    rules = Rules(4, "RGBY", repeats=False)
    assert total(rules, opening="GGGG") == total(rules) + 24


@pytest.mark.parametrize("rules", [ORIGINAL, PRESETS["zx"]], ids=["original", "zx"])
def test_the_tree_is_the_same_on_any_number_of_threads(rules):
    one, *others = (solve_optimal(rules, SolveRequest(jobs=jobs)) for jobs in (1, 2, 7))
    assert others == [one, one]


def test_progress_closes_in_on_the_total_from_both_sides(monkeypatch):
    monkeypatch.setattr("keypeg.engine.exact.search._WORK_OF_A_QUICK_TRY", 0)
    seen = []
    solve_optimal(Rules(4, "1234567"), SolveRequest(control=Control(on_progress=seen.append)))
    lower_bounds, shares = [p.lower_bound for p in seen], [p.done / p.total for p in seen]
    assert lower_bounds == sorted(lower_bounds)
    assert lower_bounds[0] < lower_bounds[-2] <= 11228 == min(p.upper_bound for p in seen)
    assert shares == sorted(shares)


def test_a_long_search_stops_when_told_and_leaves_no_thread_at_work(monkeypatch):
    monkeypatch.setattr("keypeg.engine.exact.search._WORK_OF_A_QUICK_TRY", 0)
    control, before = Control(), set(threading.enumerate())
    control.on_progress = lambda _: control.stop()
    with pytest.raises(StoppedError):
        solve_optimal(STANDARD, SolveRequest(control=control))
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive()


@pytest.mark.parametrize(
    "rules", [Rules(5, "123456789"), Rules(7, "1234567", repeats=False)], ids=str
)
def test_too_many_secrets_or_guesses_are_refused(rules):
    with pytest.raises(TooLargeError, match="too large for the optimal strategy"):
        solve_optimal(rules, SolveRequest())


@pytest.mark.parametrize("seed", sweep(range(30), 5))
def test_hard_play_against_the_search_with_no_shortcuts(seed):
    rules = hard_rules(seed)
    reference = HardReference(rules)
    for left in (math.inf, 4, 3):
        request = SolveRequest(limit=None if left == math.inf else left)
        total = reference.total(*reference.start, left)
        if total == math.inf:
            with pytest.raises(NoAnswerError):
                solve_optimal(rules, request)
        else:
            assert verify(rules, solve_optimal(rules, request)).total == total
    wins = reference.wins_after(*reference.start, most_wins(Position(rules, []), 3), 3)
    assert wins == reference.wins(*reference.start, 3)


@pytest.mark.parametrize("seed", sweep([0, 14, 4, 13], 2))
def test_hard_play_gives_the_same_tree_in_pieces(seed, tmp_path):
    rules = hard_rules(seed)
    in_pieces = solve_optimal(rules, SolveRequest(checkpoint=tmp_path / "proof"))
    assert in_pieces == solve_optimal(rules, SolveRequest())


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({"pegs": 3, "colors": 5, "hard": True}, 455),
        ({"pegs": 4, "colors": 6, "hard": True}, 5660),
        ({"pegs": 3, "colors": 3, "feedback": "exact"}, 95),
        ({"pegs": 3, "colors": 4, "feedback": "exact"}, 280),
        ({"pegs": 3, "colors": 5, "feedback": "each"}, 438),
        ({"pegs": 3, "colors": 6, "feedback": "marks"}, 693),
        ({"pegs": 4, "colors": 2, "holes": "guess"}, 40),
        ({"pegs": 4, "colors": 2}, 44),
        ({"pegs": 4, "colors": 5, "holes": "both"}, 5625),
    ],
    ids=str,
)
def test_the_least_totals_under_other_rules(options, total):
    """Those of hard play are published, in optimal_strategy.html of supermastermind/playonline."""
    assert keypeg.solve(Rules().vary(**options), "optimal").total == total
