"""Random mixtures of the other rules, against a plain scorer and brute force."""

import json
from itertools import product
from random import Random

import pytest

import keypeg
from keypeg.coach.deductions import deduce
from keypeg.engine.codes import decode, guess_array, secret_array
from keypeg.engine.exact.wins import most_wins
from keypeg.engine.position import Position
from keypeg.formats.game_id import game_id, has_game_id, read_game_id
from keypeg.play.opponents import computer_guess
from keypeg.reading.rows import format_row, parse_rows
from tests import plain_rules as plain
from tests.coach.deductions.plain import assert_complete, assert_sound
from tests.support import sweep


@pytest.fixture(params=sweep(range(10, 22), 4))
def rng(request):
    return Random(request.param)


@pytest.fixture
def rules(rng):
    return plain.random_rules(rng)


@pytest.fixture
def played(rng, rules):
    rows, _ = plain.random_rows(rng, rules, rng.randint(1, 2))
    return rows, plain.fitting(rules, plain.plain_secrets(rules), rows)


def test_the_codes_that_the_rules_allow(rng, rules):
    for space, array, codes in (
        (rules.secret_space, secret_array(rules), plain.plain_secrets(rules)),
        (rules.guess_space, guess_array(rules), plain.plain_guesses(rules)),
    ):
        assert tuple(space) == codes == tuple(decode(rules, array))
        assert space.count == len(codes)
        assert {space.draw(rng) for _ in range(20 * len(codes))} == set(codes)
    assert keypeg.Rules.from_json(json.loads(json.dumps(rules.to_json()))) == rules


def test_the_scores_that_the_rules_give(rules):
    for secret, guess in product(plain.plain_guesses(rules), repeat=2):
        assert rules.score(secret, guess) == plain.plain_score(rules, secret, guess)


def test_rows_are_read_as_they_are_printed(rules, played):
    rows, codes = played
    printed = [format_row(rules, row) for row in parse_rows(rules, rows)]
    assert tuple(keypeg.possible_codes(printed, rules)) == codes
    assert tuple(keypeg.possible_codes("\n".join(printed), rules)) == codes
    as_json = json.dumps(keypeg.hint(rows, rules, strategy="simple").to_json())
    assert tuple(keypeg.possible_codes(as_json, rules)) == codes


def test_what_is_certain(rules, played):
    rows = parse_rows(rules, played[0])
    steps = deduce(rules, rows)
    assert_sound(rules, rows, steps)
    assert_complete(rules, rows, steps)


def test_the_optimal_tree_has_the_least_total_and_survives_a_file(rules, tmp_path):
    least = plain.BruteForce(rules).total(plain.plain_secrets(rules), plain.plain_guesses(rules))
    solution = keypeg.solve(rules, "optimal")
    assert solution.total == least
    solution.save(tmp_path / "tree.json")
    assert keypeg.verify(tmp_path / "tree.json").total == least
    assert keypeg.solve(rules, "optimal", checkpoint=tmp_path / "ledger").total == least


def test_a_hint_is_legal_and_best(rules, played):
    rows, codes = played
    advice, guesses = keypeg.hint(rows, rules), plain.legal(rules, rows)
    brute = plain.BruteForce(rules)
    assert advice.proved
    assert {advice.guess, *(other.guess for other in advice.runners_up)} <= set(guesses)
    assert brute.total_after(codes, guesses, advice.guess) == brute.total(codes, guesses)
    guess = most_wins(Position(rules, parse_rows(rules, rows)), 2)
    assert len(plain.parts(rules, codes, guess)) == max(
        len(plain.parts(rules, codes, other)) for other in guesses
    )


def test_knuth_keeps_to_his_rule_at_every_node(rules):
    def check(node, codes, rows):
        def rank(guess):
            return max(map(len, plain.parts(rules, codes, guess).values())), guess not in codes

        assert node.guess == min(plain.legal(rules, rows), key=rank)
        for score, reply in node.replies.items():
            row = (node.guess, score)
            check(reply, plain.fitting(rules, codes, [row]), [*rows, row])

    check(keypeg.solve(rules, "knuth").tree, plain.plain_secrets(rules), [])


@pytest.mark.parametrize("strategy", ["simple", "most-parts", "expected-size", "entropy"])
def test_the_other_heuristics_make_sound_trees(rules, strategy):
    solution = keypeg.solve(rules, strategy)
    assert keypeg.verify(solution).distribution == solution.distribution


def test_a_review_gives_the_true_cost(rules, played):
    rows, _ = played
    secrets, guesses = plain.plain_secrets(rules), plain.plain_guesses(rules)
    brute = plain.BruteForce(rules)
    extra = brute.total_after(secrets, guesses, rows[0][0]) - brute.total(secrets, guesses)
    cost = 1 if extra == float("inf") else extra / len(secrets)
    assert keypeg.review(rows, rules).rows[0].cost == pytest.approx(cost)


def test_the_computer_in_disguise_plays_legally_and_perfectly(rng, rules):
    secrets, seed, total = plain.plain_secrets(rules), rng.getrandbits(32), 0
    waiting = [(keypeg.Game(rules), secrets)]
    while waiting:
        game, codes = waiting.pop()
        guess, total = computer_guess(game, "auto", seed, None), total + len(codes)
        assert guess in plain.legal(rules, game.rows)
        for score, part in plain.parts(rules, codes, guess).items():
            if not (later := game.play(guess, score)).won:
                waiting.append((later, part))
    assert total == plain.BruteForce(rules).total(secrets, plain.plain_guesses(rules))


def test_a_puzzle_has_one_answer(rng, rules):
    made = keypeg.puzzle(rules, seed=rng.getrandbits(32))
    assert plain.fitting(rules, plain.plain_secrets(rules), made.rows) == (made.answer,)


def test_a_game_id_keeps_the_rules(rng, rules):
    secret = rules.secret_space.draw(rng)
    assert has_game_id(rules) == (not rules.codes and not rules.extra_guesses)
    if has_game_id(rules):
        assert read_game_id(game_id(rules, secret)) == (rules, secret)
        assert game_id(rules, secret).startswith("V" if rules.variations else "K")
