"""Making a code on the full screen, and scoring the computer's guesses."""

import asyncio
import re
import threading

import pytest

from keypeg.core.roles import Outcome, Role
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.play.series import Plan
from keypeg.play.sessions import game as making
from keypeg.play.sessions.session import Awaiting
from tests.support import resumed
from tests.ui.tui.driver import board, piloted

GAME = Plan(PRESETS["original"], role=Role.MAKE, strategy="simple", seed=1)


async def score(user, secret):
    """Score as if this were the secret, until the game ends or a score is doubted."""
    while (view := user.view).pending:
        truth = view.rules.score(secret, view.pending)
        await user.type(view.rules.feedback_rule.write(truth) + "\n")


async def slip_in_row_one(user):
    """Returns the secret, of which the first row's score is not true."""
    secret = next(code for code in ("1234", "3456") if user.view.pending[0] in code)
    await user.type("00\n")
    await score(user, secret)
    assert user.view.awaiting == Awaiting.REPAIR
    return secret


@piloted
async def test_the_computer_breaks_a_zx_code():
    async with board(Plan(PRESETS["zx"], role=Role.MAKE, strategy="simple", seed=1)) as user:
        await score(user, "012")
        assert "I BROKE YOUR CODE IN" in user.message


@piloted
async def test_it_apologises_when_it_runs_out():
    async with board(Plan(STANDARD.vary(guesses=1), role=Role.MAKE, strategy="simple")) as user:
        await user.type("00\n")
        assert "Sorry" in user.message


@piloted
async def test_a_score_is_typed_in_any_form_or_clicked_and_an_impossible_one_is_refused():
    async with board(GAME) as user:
        await user.type("31\n")
        assert "No code can score 31" in user.message
        await user.type("b\n")
        x, y = user.find("1", "tray")
        await user.drag((x, y + 1), (x, y + 1))
        await user.click("Enter", "keys")
        assert [row.score for row in user.view.game.rows] == [(1, 0), (0, 1)]


@piloted
async def test_suspect_rows_are_marked_and_one_can_be_fixed():
    async with board(GAME) as user:
        secret = await slip_in_row_one(user)
        assert user.player.texts.pages("Error")[0].text in user.message
        marked = [n for n in range(1, 11) if f" {n}?" in user.text]
        assert marked == list(user.view.contradiction.suspects)
        await user.type("1")
        assert "Choose the row" in user.message
        truth = GAME.rules.score(secret, user.guesses[0])
        await user.type(f"<down>{GAME.rules.feedback_rule.write(truth)}\n")
        await score(user, secret)
        assert user.view.secret == secret


@piloted
async def test_a_correction_is_taken_with_tab():
    async with board(GAME) as user:
        await slip_in_row_one(user)
        repair = user.view.contradiction.repairs[1]
        await user.type("<tab><tab>\n")
        assert user.view.game.rows[repair.row - 1].score == repair.score
        assert user.view.contradiction is None


@piloted
async def test_showing_the_code_names_the_wrong_row():
    async with board(GAME) as user:
        secret = await slip_in_row_one(user)
        await user.type(f"?{secret}\n")
        assert "Row 1 was wrong" in user.message
        await score(user, secret)
        assert user.view.outcome == Outcome.BROKEN


@pytest.fixture
def slow_second_guess(monkeypatch):
    """The computer thinks over its second guess until it is let go, whatever it is told."""
    released, controls, real = threading.Event(), [], making.computer_guess

    def computer_guess(game, strategy, seed, control):
        if len(game.rows) == 1:
            controls.append(control)
            control.on_notice("Compiling, this once.")
            released.wait(120)
        return real(game, strategy, seed, None)

    monkeypatch.setattr(making, "computer_guess", computer_guess)
    monkeypatch.setattr("keypeg.ui.tui.screen._SECONDS_BEFORE_STATUS", 0.01)
    monkeypatch.setattr("keypeg.ui.tui.app._SECONDS_BEFORE_JUMPING_QUEUE", 0.01)
    yield released, controls
    released.set()


async def leave_it_thinking(user, keys):
    user.send(keys)
    await user.until(lambda: "Compiling, this once." in user.text)


@piloted
async def test_the_screen_lives_and_keys_wait_while_it_thinks(slow_second_guess):
    async with board(GAME) as user:
        await leave_it_thinking(user, "00\n10\n")
        slow_second_guess[0].set()
        await user.settle()
        assert [row.score for row in user.view.game.rows] == [(0, 0), (1, 0)]


@piloted
async def test_an_undo_stops_the_thinking_and_its_answer_is_dropped(slow_second_guess):
    released, controls = slow_second_guess
    async with board(GAME) as user:
        first = user.view.pending
        await leave_it_thinking(user, "00\n")
        await user.type("<ctrl+z>")
        assert controls[0].stop_flag[0]
        threads = threading.active_count()
        released.set()
        await user.until(lambda: threading.active_count() < threads)
        assert (user.guesses, user.view.pending) == ([], first)


@pytest.mark.parametrize("key", ["escape", "ctrl+q", "ctrl+c"])
@piloted
async def test_leaving_does_not_wait_for_the_thinking(slow_second_guess, key):
    async with board(GAME) as user:
        await leave_it_thinking(user, "00\n")
        await user.type(f"10<{key}>")
        assert not user.app.screens
        assert user.app.interrupted == (key == "ctrl+c")
        assert slow_second_guess[1][0].stop_flag[0]
        assert len(resumed(user.player).view.game.rows) == 1


@piloted
async def test_a_mistyped_winning_score_can_be_taken_back():
    async with board(GAME) as user:
        await user.type("40\n")
        assert user.view.outcome == Outcome.BROKEN
        await user.type("<ctrl+z>")
        await score(user, "3632")
        assert "I broke your code" in user.text


@piloted
async def test_the_colours_to_choose_from_are_shown_until_the_first_score():
    async with board(Plan(PRESETS["tabletop"], role=Role.MAKE)) as user:
        assert re.search("R.*G.*B.*Y.*W.*K", user.part("tray"))
        await user.type("00\n")
        assert "K" not in user.part("tray")


@piloted
async def test_an_escape_among_keys_typed_ahead_drops_none_of_them(slow_second_guess):
    async with board() as user:
        await leave_it_thinking(user, "200\n")
        thinking = user.screen
        user.send("10\n<escape>1")
        await asyncio.sleep(0.05)  # which is longer than a lone Escape would wait
        slow_second_guess[0].set()
        await user.settle()
        assert [row.score for row in thinking.view.game.rows] == [(0, 0), (1, 0)]
