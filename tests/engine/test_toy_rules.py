"""Under rules that the engine has never seen, every answer is that of brute force.

Nothing that is sound only for the classic rules may reach them.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, fields
from random import Random

import pytest

import keypeg
from keypeg.coach.deductions import deduce
from keypeg.core.errors import IllegalError, TooLargeError
from keypeg.core.rules import NOT_IN_FINGERPRINT, PRESETS, Rules
from keypeg.core.scores import Row
from keypeg.core.spaces import Symmetry
from keypeg.engine.books.book import book_par
from keypeg.engine.exact.wins import most_wins
from keypeg.engine.position import Position
from keypeg.engine.strategies.registry import choose
from keypeg.formats.game_id import game_id
from tests.coach.deductions.plain import assert_complete, assert_sound
from tests.engine.exact.reference import Reference
from tests.engine.strategies.reference import HEURISTICS, plain_tree
from tests.support import fitting_codes, random_rows, sweep
from tests.toys import TOY_FEEDBACK, BannedEnding, toy_rules

ORIGINAL = PRESETS["original"]

pytestmark = pytest.mark.usefixtures("toy_feedback")


@pytest.fixture(params=sweep(range(40), 10))
def rng(request):
    return Random(request.param)


@pytest.fixture
def rules(rng):
    """One in three has Jotto's feedback, under which a full count need not win."""
    toy = toy_rules(rng)
    return toy.vary(feedback="common", guesses=99) if rng.random() < 1 / 3 else toy


def small_position(rng, rules):
    rows = ()
    while len(codes := tuple(fitting_codes(rules, rows))) > 16:
        rows = random_rows(rng, rules, rng.randint(1, 3))
    return rows, codes


@pytest.fixture(params=sweep(["banned", "too-low"], 1))
def lookalike(request):
    """A board with the pegs and colours of `original`, which has a book."""
    if request.param == "banned":
        return BannedEnding(4, "123456", banned="5")
    return Rules(4, "123456", feedback=request.param)


def test_the_codes_that_fit_and_what_is_certain(rng, rules):
    rows = random_rows(rng, rules, 2)
    codes = fitting_codes(rules, rows)
    assert keypeg.possible_codes(rows, rules) == codes
    steps = deduce(rules, rows)
    assert_sound(rules, rows, steps)
    assert_complete(rules, rows, steps)


@pytest.mark.parametrize("strategy", HEURISTICS)
def test_each_heuristic_solves_and_hints_by_its_definition(rules, strategy):
    tree = plain_tree(rules, strategy)
    assert keypeg.solve(rules, strategy).tree == tree
    for score, reply in tree.replies.items():
        assert keypeg.hint([(tree.guess, score)], rules, strategy=strategy).guess == reply.guess


@pytest.mark.parametrize("strategy", ["auto", "optimal"])
def test_a_hint_that_is_called_proved_is_best(rng, rules, strategy):
    rows, codes = small_position(rng, rules)
    advice, reference = (
        keypeg.hint(rows, rules.vary(guesses=99), strategy=strategy),
        Reference(rules),
    )
    assert advice.proved
    assert reference.total_after(codes, advice.guess) == reference.total(codes, math.inf)
    assert advice.prospect.can_win == (advice.guess in codes)
    assert advice.prospect.scores == len({rules.score(code, advice.guess) for code in codes})


def test_values_and_most_wins(rng, rules):
    rows, codes = small_position(rng, rules)
    reference = Reference(rules)
    value = keypeg.position_value(rows, rules)
    assert (value.total, value.guess) == (
        reference.total(codes, math.inf),
        reference.best_guess(codes),
    )
    guess = most_wins(Position(rules, rows), 2)
    assert reference.wins_after(codes, guess, 2) == reference.wins(codes, 2)


def test_a_review(rng, rules):
    rows, codes = small_position(rng, rules)
    guess = rules.guess_space.draw(rng)
    rows = (*rows, Row(guess, rules.score(codes[0], guess)))
    graded, reference = keypeg.review(rows, rules), Reference(rules)
    assert graded.proved
    extra = reference.total_after(codes, rows[-1].guess) - reference.total(codes, math.inf)
    assert graded.rows[-1].cost == pytest.approx(extra / len(codes))
    assert graded.rows[-1].possible_before == len(codes)


def test_the_repairs_of_a_wrong_score(rng, rules):
    secret, other = rng.sample(list(rules.secret_space), 2)
    rows = [Row(guess, rules.score(secret, guess)) for guess in (other, secret)]
    rows += [Row(other, rules.feedback_rule.win), *random_rows(rng, rules, 1)]
    expected = Counter()
    for code in rules.secret_space:
        broken = keypeg.Game(rules, rows).broken_rows(code)
        if len(broken) == 1:
            expected.update((number, truth.score) for number, truth in broken.items())
    advice = keypeg.hint(rows, rules)
    assert advice.possible == 0
    assert {(each.row, each.score): each.possible for each in advice.repairs} == expected


def test_a_puzzle_has_one_answer_and_no_row_to_spare(rng, rules):
    made = keypeg.puzzle(rules, seed=rng.random())
    assert fitting_codes(rules, made.rows) == [made.answer]
    assert all(guess in rules.guess_space for guess, _ in made.rows)
    for spared in made.rows:
        assert len(fitting_codes(rules, [row for row in made.rows if row != spared])) > 1


def test_the_optimal_tree_of_a_whole_board(rules):
    rules = rules if rules.secret_count <= 27 else rules.vary(pegs=2, symbols=rules.symbols[:4])
    codes = tuple(rules.secret_space)
    assert keypeg.solve(rules, "optimal").total == Reference(rules).total(codes, math.inf)


def test_a_rule_as_symmetric_as_the_classic_one_gets_no_book():
    """Only the name of the feedback rule tells this board's fingerprint from that of `original`."""
    rules = Rules(4, "123456", feedback="variety")
    assert rules.symmetry == ORIGINAL.symmetry
    assert book_par(rules) is None


def test_late_positions_along_the_books_own_line_are_valued_afresh(lookalike):
    assert book_par(lookalike) is None
    reference, compared = Reference(lookalike), 0
    for secret in Random(1).sample(list(lookalike.secret_space), 3):
        rows = []
        while len(codes := tuple(fitting_codes(lookalike, rows))) > 9:
            guess = choose(lookalike, rows, "knuth").guess if rows else "1123"  # as the book opens
            rows.append(Row(guess, lookalike.score(secret, guess)))
        if len(codes) > 2:
            advice, least = keypeg.hint(rows, lookalike), reference.total(codes, math.inf)
            assert advice.proved
            assert reference.total_after(codes, advice.guess) == least
            assert keypeg.position_value(rows, lookalike).total == least
            compared += 1
    assert compared


@pytest.mark.sweep
def test_par_in_a_review_is_that_of_these_rules():
    rules = Rules(4, "123456", feedback="too-low")
    graded = keypeg.review([("1123", rules.score("1124", "1123"))], rules)
    assert graded.par != pytest.approx(5625 / 1296, abs=0.01)
    assert graded.par < keypeg.solve(rules, "knuth").average + 0.25


def test_a_tree_file_carries_the_rule(tmp_path):
    rules = Rules(3, "1234", feedback="too-low")
    solution = keypeg.solve(rules, "optimal")
    solution.save(tmp_path / "tree.json")
    assert keypeg.verify(tmp_path / "tree.json").distribution == solution.distribution


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("feedback", TOY_FEEDBACK)
def test_a_checkpoint_serves_only_its_own_rules(tmp_path, first, feedback):
    both = Rules(3, "123"), Rules(3, "123", feedback=feedback)
    keypeg.solve(both[first], "optimal", checkpoint=tmp_path / "checkpoint")
    with pytest.raises(IllegalError, match="other rules"):
        keypeg.solve(both[1 - first], "optimal", checkpoint=tmp_path / "checkpoint")


def test_a_board_that_would_need_the_sieve_is_refused():
    rules = Rules(8, "12345678", feedback="too-low")
    for call in (keypeg.hint, keypeg.possible_codes, keypeg.review):
        with pytest.raises(TooLargeError):
            call(["11111111=70"], rules)


def test_no_game_id_drops_a_new_field():
    with pytest.raises(IllegalError, match="no game id"):
        game_id(BannedEnding(4, "123456", banned="5"), "1234")


def test_an_illegal_code_is_refused_in_the_rules_own_words():
    with pytest.raises(IllegalError, match="A guess may not end in 3"):
        keypeg.score("1234", "1243", BannedEnding(4, "123456", banned="3"))


def test_a_new_field_is_in_the_fingerprint_and_ends_all_symmetry_unless_it_opts_out():
    @dataclass(frozen=True)
    class Extended(Rules):
        twist: int = 0
        theme: str = field(default="", metadata=NOT_IN_FINGERPRINT)

    for same in (Extended(4, "123456"), Extended(4, "ABCDEF", guesses=3, theme="dark")):
        assert (same.fingerprint, same.is_classic) == (ORIGINAL.fingerprint, True)
    twisted = Extended(4, "123456", twist=1)
    assert twisted.fingerprint != ORIGINAL.fingerprint
    assert (twisted.symmetry, twisted.is_classic) == (Symmetry(), False)


def test_only_the_limit_and_the_notation_opt_out_of_the_fingerprint():
    opted_out = [each.name for each in fields(Rules) if each.metadata == NOT_IN_FINGERPRINT]
    assert opted_out == ["guesses", "scoring", "ignore_accents"]
    accented = Rules(feedback="marks", codes=("métal", "petit"))
    assert accented.vary(ignore_accents=True).fingerprint != accented.fingerprint


def test_the_spelling_of_the_symbols_counts_where_colours_are_not_interchangeable():
    rising, falling = (Rules(2, symbols, feedback="too-low") for symbols in ("123", "321"))
    assert rising.fingerprint != falling.fingerprint
