"""The lesson in each front end, and the offer of it to a newcomer."""

from keypeg.cli.front_end import local_player
from keypeg.play.menus.entries import main_menu
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.lesson import LessonSession
from keypeg.ui.tui.keys import HELP
from tests.play.sessions.lesson_answers import RIGHT_ANSWERS
from tests.scripting import call, games
from tests.support import run
from tests.ui.tui.driver import board, piloted

SECRET = "GRG"  # of the lesson's game, under seed 1


def test_the_lesson_runs_through_a_pipe_without_the_compiler():
    typed = "\n".join([*RIGHT_ANSWERS, "RGB", "hint", "hint", SECRET])
    done = run("learn", "--seed", 1, typed=typed, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Row 3> RBG  ??   red blue green" in done.stdout
    assert "You win! You broke the code, green red green, in 2 guesses." in done.stdout
    assert "keypeg.play.sessions.lesson" in done.stderr
    assert "numba" not in done.stderr
    assert games() == []
    assert "New here?" not in call("")


def test_line_mode_offers_the_lesson_once_and_asks_nothing_for_it():
    assert call("", "2; 2").count("New here?") == 3
    assert "New here?" not in call("")


def test_the_offer_ends_with_the_first_game_or_with_the_lesson(tmp_path, monkeypatch):
    assert call("--seed 1", "5; 1122; menu").count("New here?") == 1
    monkeypatch.setenv("KEYPEG_HOME", str(tmp_path / "other"))
    output = call("", "learn; menu")
    assert (output.count("New here?"), output.count("step 1 of")) == (1, 1)


def test_someone_who_has_played_is_not_offered_the_lesson():
    GameSession.start(local_player(), Plan(secret="1122")).do(Guess("1122"))
    assert main_menu(HELP).entries(local_player())[0].word == "break"


@piloted
async def test_the_lesson_is_one_key_from_a_newcomers_menu_and_can_be_clicked():
    async with board() as user:
        assert "New here?" in user.text
        await user.type("l")
        await user.click("R", "tray")
        await user.click("Enter", "keys")
        await user.type("\ngreen\n\n21\n")
        assert user.message.startswith("Nearly!")
        assert user.message.endswith("What is its score?")
        await user.type(f"<up>12\n\n10\n\n02\n\ny\n\nblue\n\ngreen blue blue\n\n{SECRET}\n")
        assert "You win!" in user.message
        await user.type("\n")
        assert "New here?" not in user.text
        await user.type("\n")
        assert user.part("heading") == "You break the code"


@piloted
async def test_pressing_only_enter_ends_in_a_win():
    async with board(session=LessonSession(1)) as user:
        await user.type("\n" * (5 * 8 + 4 * 5))
        assert "We win!" in user.message
