from collections import Counter
from itertools import islice
from random import Random
from statistics import median

import pytest

from keypeg import PRESETS, Game, KeypegError, NoAnswerError, Rules, puzzle
from keypeg.coach.deductions import code_named
from keypeg.coach.puzzles import LEVELS, puzzles
from keypeg.game import check_hard_play
from tests.coach.deductions.plain import assert_sound
from tests.coach.games import board_under, under_every_feedback
from tests.support import fitting_codes


def some(rules, level, count):
    return list(islice(puzzles(rules, level, Random(1)), count))


@under_every_feedback(12, quick=3)
def test_a_puzzle_has_one_answer_and_no_row_to_spare(feedback, seed):
    rules = board_under(feedback, Random(f"{feedback} {seed}"))
    for made in some(rules, LEVELS[seed % 3], 2):
        assert code_named(rules, made.steps) == made.answer
        assert_sound(rules, made.rows, made.steps)
        assert fitting_codes(rules, made.rows) == [made.answer]
        assert made.answer not in [row.guess for row in made.rows]
        for spare in made.rows:
            assert len(fitting_codes(rules, [row for row in made.rows if row != spare])) > 1


@pytest.mark.parametrize("preset", ["original", "zx"])
def test_a_puzzle_shows_no_blanked_peg_and_has_one_answer_on_a_preset(preset):
    rules = PRESETS[preset]
    made = puzzle(rules, seed=1)
    assert fitting_codes(rules, made.rows) == [made.answer]
    assert all(rules.as_scored(guess) == guess for guess, _ in made.rows)


def test_each_level_takes_far_more_effort_than_the_one_below():
    easy, medium, hard = (median(p.effort for p in some(Rules(), level, 15)) for level in LEVELS)
    assert 1.5 * easy < medium < hard / 1.5


def test_neither_the_answer_nor_the_order_of_rows_has_a_pattern():
    made = some(Rules(3, "1234"), "medium", 120)
    assert min(Counter("".join(p.answer for p in made)).values()) > 65
    last_is_nearer = sum(p.rows[-1].score > p.rows[0].score for p in made)
    first_is_nearer = sum(p.rows[-1].score < p.rows[0].score for p in made)
    assert abs(last_is_nearer - first_is_nearer) < 30


def test_a_wrong_answer_is_told_a_row_that_it_breaks():
    made = puzzle(seed=4)
    [*_, near] = (c for c in fitting_codes(made.rules, made.rows[:-1]) if c != made.answer)
    assert f"breaks row {len(made.rows)}" in made.objection(near)
    assert made.objection(made.answer) is None
    assert puzzle(seed=4) == made


def test_where_scores_ignore_places_an_answer_has_as_few_anagrams_as_the_board_allows():
    jotto = Rules(4, "12345", feedback="common")
    assert max(len(made.rows) for made in some(jotto, "easy", 8)) == 5
    assert len(puzzle(jotto.vary(repeats=False)).rows) == 23
    with pytest.raises(KeypegError, match="each of 119 wrong orders"):
        puzzle(jotto.vary(pegs=5, repeats=False))


def test_a_run_repeats_no_puzzle_in_any_order_of_its_rows():
    made = some(Rules(2, "123"), "medium", 40)
    assert len({frozenset(each.rows) for each in made}) == 40


def test_a_board_that_has_run_out_says_so_each_time_it_is_asked():
    run = puzzles(Rules(1, "123"), "easy", Random(1))
    assert {next(run).answer for _ in range(3)} == {"1", "2", "3"}
    for _ in range(2):
        with pytest.raises(NoAnswerError, match="only 3 puzzles"):
            next(run)


def test_hard_play_changes_no_puzzle_so_its_rows_are_legal_by_its_own_rules():
    made = puzzle(Rules(hard=True), level="hard", seed=1)
    assert made == puzzle(level="hard", seed=1)
    check_hard_play(made.rules, made.rows)


def test_a_prompt_has_the_rows_and_not_the_answer():
    made = puzzle(seed=1)
    assert all(guess in made.prompt for guess, _ in made.rows)
    assert made.answer not in made.prompt
    assert made.to_json()["prompt"] == made.prompt


def test_a_board_too_large_is_refused():
    with pytest.raises(KeypegError, match="too large"):
        puzzle(Rules(pegs=9))


@pytest.mark.parametrize("level", LEVELS)
def test_a_word_puzzle_has_familiar_rows_and_no_other_legal_word_fits(level):
    words = PRESETS["words"]
    for made in some(words, level, 2):
        assert all(guess in words.secret_space for guess, _ in made.rows)
        game = Game(words, made.rows)
        assert [word for word in words.guess_space if not game.broken_rows(word)] == [made.answer]
        assert code_named(words, made.steps) == made.answer
        assert made.objection("jiffy").startswith("jiffy does not fit. Row ")


def test_a_harder_word_puzzle_leaves_far_more_ways_to_fill_its_places():
    easy, medium, hard = (
        median(made.effort for made in some(PRESETS["words"], level, 5)) for level in LEVELS
    )
    assert 3 * easy < medium < hard / 3


def test_a_list_of_long_words_has_puzzles_too():
    word = "abcdefghijklmnopqrst"
    assert len(puzzle(Rules(codes=[word, word[::-1]], feedback="marks")).rows) == 1


def test_a_legal_word_that_no_row_can_tell_from_the_answer_is_right_too():
    rules = Rules(codes=["cat", "cod"], extra_guesses=["cab", "cap", "cop"], feedback="marks")
    made = next(each for each in some(rules, "easy", 2) if each.answer == "cat")
    assert made.objection("cab") is None
    assert made.objection("cop")
