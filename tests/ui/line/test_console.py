"""Printing and prompting, mostly on a real pty."""

import re

import pexpect
import pyte
import pytest

from keypeg import score
from tests.support import on_a_terminal, sweep, wait_until_reading, without_signs_of_life

NO_COLOR = {"NO_COLOR": "1"}


def start(*arguments, env=None):
    game = on_a_terminal(*arguments, env=env)
    game.delaybeforesend = None  # each answer waits for its prompt instead
    game.ptyproc.delayafterclose = 0
    return game


def finish(game):
    game.expect(pexpect.EOF)
    assert "Traceback" not in game.before
    with game:
        return game.wait()


def test_rows_run_down_the_screen_in_colour():
    game = start("break", "--plain", "--symbols", "RGBY", "--secret", "RGBY")
    seen = ""
    for prompt, typed in [("1> ", "r r g g"), ("2> ", "rgby"), ("review", "n")]:
        game.expect(prompt)
        seen += game.before + game.after
        game.sendline(typed)
    assert finish(game) == 0
    if without_signs_of_life(lines := seen.replace("\r", "")) != lines:
        pytest.skip("the machine was so busy that a line of progress came between the rows")
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(seen)
    first = screen.display.index("Guess  1> RRGG  11  ●○".ljust(80))
    assert screen.display[first + 1].startswith("Guess  2> RGBY  40")
    assert [screen.buffer[first + 1][column].bg for column in (10, 13)] == ["d70000", "ffff00"]


@pytest.mark.parametrize("env", [NO_COLOR | {"KEYPEG_PLAIN": "1"}, {"TERM": "dumb"}])
def test_a_whole_game_as_codemaker_has_no_escape_sequence(env):
    game = start("make", env=env)
    game.expect("Press Enter")
    game.sendline()
    while game.expect([r"Guess \d+: (\d+)\r", "Another game"]) == 0:
        assert "\x1b" not in game.before
        game.sendline("{}{}".format(*score("3632", game.match[1])))
    assert "I broke your code, 3632" in game.before
    game.sendline("quit")
    assert finish(game) == 0


def test_help_is_paged_and_a_guess_typed_at_a_pause_is_played():
    game = start("--plain", "--seed", 1, env=NO_COLOR)
    for prompt, typed in [("Choice", "3"), ("1 of 3.*Enter", ""), ("2 of 3.*Enter", "5")]:
        game.expect(prompt)
        game.sendline(typed)
    game.expect("ten guesses.*Enter")
    assert "3 of 3" not in game.before
    game.sendline("1122")
    game.expect(r"1> 1122  \d\d")
    game.sendline("quit")
    assert finish(game) == 0


def test_a_second_person_types_the_secret_unseen():
    game = start("match", "--plain", "--against", "human", env=NO_COLOR)
    game.expect("unseen")
    game.sendline("8765")
    game.expect("Guess  1> ")
    assert "8765" not in game.before
    game.sendline("8756")
    game.expect("8756  22")
    game.sendeof()
    assert finish(game) == 0


# A prompt, a pause and a prompt that does not echo are each read in their own way.
@pytest.mark.parametrize(
    ("command", "key", "status"),
    sweep(
        [
            ("match --against human", "c", 130),
            ("", "d", 0),
            ("", "c", 130),
            ("make", "c", 130),
            ("make", "d", 0),
        ],
        quick=2,
    ),
)
def test_ctrl_c_and_ctrl_d_leave_cleanly(command, key, status):
    game = start(*command.split(), "--plain", env=NO_COLOR)
    game.expect(r"(> |go on\. )$")
    wait_until_reading(game)
    game.sendcontrol(key)
    assert finish(game) == status


def test_the_assistant_follows_a_physical_board():
    game = start("hint", "--preset", "original", "--strategy", "knuth", env=NO_COLOR)
    for expected, typed in [
        ("Next guess: 1122", "10"),
        ("256 codes.*Next guess: 1344", "1344"),
        ("Score for 1344", "undo"),
        ("Row  2> ", "1344"),
        ("Score for 1344", "01"),
        ("44 codes", "fix 2 00"),
        ("Next guess", "fix 2 01"),
        ("44 codes", "list"),
        ("6632", "3526=12"),
        ("7 codes", "1462 30"),
        ("Fix> ", "11"),
        ("Type fix.*Fix> ", "fix 4 11"),
        ("The code is 3632", "undo"),
        ("7 codes", "3632=40"),
        ("Solved in 4 guesses", "undo"),
        ("7 codes", "3632=40"),
        ("Solved in 4 guesses", "n"),
    ]:
        game.expect(re.compile(expected, re.DOTALL))
        game.sendline(typed)
    assert finish(game) == 0


def test_the_lesson_comes_after_the_question_that_ends_a_game():
    game = start("break", "--plain", "--preset", "original", "--secret", "6151")
    for guess in ("4552", "4114", "4643", "6151"):
        game.sendline(guess)
    for said in ("You broke the code", "Another game", "gamble that paid off", "Another game"):
        game.expect(said)
    game.sendline("n")
    assert finish(game) == 0


def test_resigning_the_daily_asks_first():
    game = start("daily", "--plain")
    game.expect("Press Enter")
    game.sendline("resign")
    game.expect("daily streak|tried only once")
    game.sendline("resign")
    game.expect("You resigned")
    game.sendline("quit")
    assert finish(game) == 0
