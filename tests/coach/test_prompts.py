import pytest

import keypeg
from keypeg import PRESETS, Row
from keypeg.coach.prompts import game_prompt, puzzle_prompt
from keypeg.core.scores import IllegalGuess
from keypeg.reading.replies import read_reply

ORIGINAL = PRESETS["original"]


def rows(rules, secret, *guesses):
    return [Row(guess, keypeg.score(secret, guess, rules)) for guess in guesses]


@pytest.mark.parametrize(
    ("rules", "secret", "guess", "said"),
    [
        (ORIGINAL, "3632", "3322", "3322 scored 2 exact, 1 misplaced"),
        (PRESETS["zx"], "123", "132", "132 scored 3 right number, 1 right place"),
        (PRESETS["words"], "crane", "react", "react scored YYGY-"),
        (ORIGINAL.vary(feedback="common"), "1234", "4321", "4321 scored 4 in common"),
    ],
)
def test_a_row_names_each_number_of_its_score(rules, secret, guess, said):
    assert f"\nRow 1: {said}\n" in game_prompt(rules, rows(rules, secret, guess))


@pytest.mark.parametrize(
    "options",
    [
        {"repeats": False},
        {"repeats": False, "guess_repeats": "allow"},
        {"repeats": False, "guess_repeats": "blank"},
        {"feedback": "each"},
        {"holes": "guess"},
        {"holes": "both"},
        {"hard": True},
        {"no_leading_zero": True},
        {"guesses": 3},
        {"ignore_accents": True},
        {"extra_guesses": ["1111"]},
    ],
)
def test_every_rule_is_told(options):
    digits = ORIGINAL.vary(colors=10)
    assert game_prompt(digits.vary(**options), []) != game_prompt(digits, [])


def test_a_short_list_is_given():
    rules = ORIGINAL.vary(codes=["abc", "abd", "xyz"])
    assert "abc, abd, xyz" in game_prompt(rules, [])


def test_it_asks_for_a_guess_until_the_game_ends():
    rules, refused = ORIGINAL.vary(guesses=2), IllegalGuess("12", "It is too short.")
    going_on = game_prompt(rules, [refused])
    assert "Row 1: refused. It is too short.\n\nYou have 1 guess left." in going_on
    assert game_prompt(rules, [refused, refused]).endswith("no guesses left.")
    assert game_prompt(rules, [refused, *rows(rules, "1234", "1234")]).endswith("found the code.")


@pytest.mark.parametrize("options", [{}, {"hard": True}, {"wordle_hard": True}])
def test_a_model_that_copies_its_prompt_plays_no_word(options):
    rules = PRESETS["words"].vary(**options)
    refused = [read_reply(rules, reply) for reply in ("", "Guess: abc", "XYZZY")]
    for line in game_prompt(rules, refused).splitlines():
        assert isinstance(read_reply(rules, line), IllegalGuess), line


def test_a_puzzle_has_its_rows_and_not_its_answer():
    made = keypeg.puzzle(seed=1)
    prompt = puzzle_prompt(PRESETS["standard"], made.rows)
    assert all(row.guess in prompt for row in made.rows)
    assert made.answer not in prompt
