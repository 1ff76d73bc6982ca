"""Words in line mode and on the full screen, in either role."""

import re

import pytest

from keypeg.cli.front_end import local_player
from keypeg.core.roles import Outcome, Role
from keypeg.core.rules import PRESETS
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import GiveScore, Think
from keypeg.play.sessions.game import GameSession
from keypeg.ui.tui.picture import Look
from tests.scripting import call
from tests.ui.tui.driver import board, piloted

WORDS = PRESETS["words"]


def test_a_legal_word_is_a_guess_even_if_it_looks_like_a_command():
    said = call("break --preset words --secret guard", "hints; leave; quits; board; rows; rules")
    assert re.findall(r"Guess \d> (\w{5})  ", said)[-5:] == [
        *("hints", "leave", "quits", "board", "rules")
    ]
    assert "Exact: a d r u\nAbsent: b e h" in said


def test_the_assistant_takes_such_words_as_guesses_too():
    rows = "board; -----; teach; -Y---; retry; -Y---"
    said = call("--preset words", f"assistant; tell; {rows}; teach me; rows")
    assert all(re.search(rf"Row \d> {word}", said) for word in ("board", "teach", "retry"))


def test_words_is_on_the_first_screen_of_line_mode():
    assert re.search(r"Words +Plays like Wordle(?s:.*)You find the word", call("", "words"))


@piloted
async def test_the_full_screen_marks_its_keyboard_and_keeps_a_refused_word():
    async with board(Plan(WORDS, secret="guard"), look=Look(colors="none")) as user:
        await user.type("cranq\n")
        assert "CRANQ is not in the list" in user.message
        await user.type("<backspace>")
        await user.click("E", "tray")
        await user.click("Enter", "tray")
        assert user.guesses == ["crane"]
        assert all(key in user.part("tray") for key in ("*A*", "(R)", "-C-"))


@piloted
async def test_one_key_of_the_first_menu_starts_it():
    async with board() as user:
        await user.type("w")
        assert user.view.rules == WORDS


@piloted
async def test_a_slip_that_only_rare_words_fit_is_found_by_showing_the_word():
    async with board(Plan(WORDS.vary(guesses=9), role=Role.MAKE, seed=1)) as user:
        while not user.view.caution:
            await user.type(f"{WORDS.score('lambs', user.view.pending)}\n")
        await user.type("?label\n")
        assert "was wrong" in user.message


@pytest.mark.parametrize("word", ["lambs", "hiked"])
def test_the_computer_finds_a_legal_word_that_is_not_among_the_secrets(word):
    assert word not in WORDS.secret_space
    session = GameSession.start(
        local_player(), Plan(WORDS.vary(guesses=12), role=Role.MAKE, seed=1)
    )
    cautions = []
    while not (view := session.do(Think())).is_over:
        cautions.append(view.caution)
        session.do(GiveScore(WORDS.score(word, view.pending)))
    assert (view.outcome, view.secret) == (Outcome.BROKEN, word)
    assert sum("trying rarer ones" in caution for caution in cautions) == 1


def test_a_challenge_says_what_to_choose_in_place_of_a_plural():
    said = call("--preset words", "challenge; boats")
    assert "boats cannot be the secret. Choose an everyday word" in said


def test_the_statistics_have_a_rate_of_wins_and_six_bars():
    call("break --preset words --seed 1", "crane; resign")
    secret = Plan(WORDS, seed=1).deal(0, local_player().clock()).secret
    call("break --preset words --seed 1", secret)
    assert re.search(r"won 1, win rate 50%(?s:.*)\n +6  0", call("stats"))


def test_hard_mode_is_switched_before_the_first_guess_in_line_mode():
    said = call("break --preset words --secret guard", "hard mode; crane; moist; hard mode")
    assert re.search(r"In hard mode(?s:.*)crane(?s:.*)must(?s:.*)is switched before", said)


@piloted
async def test_hard_mode_is_switched_by_a_key_of_the_full_screen():
    async with board(Plan(WORDS, secret="guard")) as user:
        await user.type("cra<ctrl+t>")
        assert "hard mode: on" in user.part("keys")
        await user.type("ne\n")
        assert "5 guesses left in hard mode" in user.message
