"""Breaking a code on the full screen."""

from datetime import date
from threading import Event

import pytest
from textual import events

from keypeg.cli.front_end import local_player
from keypeg.core.roles import Kind, Outcome, Role
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.formats.game_id import read_game_id
from keypeg.play.opponents import daily_secret
from keypeg.play.series import Plan, Terms
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.endings import Lesson
from keypeg.play.sessions.game_view import GameView
from tests.support import resumed
from tests.ui.tui.driver import board, piloted

GAME = Plan(secret="3632")


@piloted
async def test_a_game_from_the_briefing_to_the_lifted_shield_and_on_to_another():
    async with board(GAME) as user:
        assert "I have hidden" in user.message
        await user.type("1122\n363")
        assert user.part("picture").count("?") == 4
        await user.type("2\n")
        assert "?" not in user.part("picture")
        assert "You broke the code in 2 guesses!" in user.text
        [line] = user.app.parting_lines["id"]
        assert read_game_id(line.removeprefix("Game id: ")) == (STANDARD, "3632")
        await user.type("\n")
        assert user.guesses == []
        assert "I have hidden" not in user.message


@piloted
async def test_a_refusal_says_why_and_costs_no_turn():
    async with board(Plan(PRESETS["bulls"], secret="0123")) as user:
        for keys, reason in [
            ("4567\n4567\n", "already played in row 1"),
            ("12345\n", "has 5 digits"),
            ("1122\n", "may not repeat"),
            ("123x\n", "'x' is not a symbol"),
            ("12\n", "has 2 digits"),
        ]:
            await user.type(keys)
            assert reason in user.message
            assert user.guesses == ["4567"]


@piloted
async def test_the_mouse_places_drags_holds_crosses_out_and_plays():
    async with board(GAME) as user:
        await user.click("3", "tray")
        await user.click("5", "tray")
        x, y = user.find(" 3 ", "picture")
        await user.drag(user.find("2", "tray"), (x + 15, y))
        await user.click("3", "tray")
        await user.drag((x, y), (x, y), button=3)
        await user.click("8", "tray", button=3)
        await user.click("Enter", "picture")
        assert user.guesses == ["3532"]
        assert "=3=" in user.part("picture")
        assert "×8×" in user.part("tray")
        await user.click("undo", "keys")
        assert user.guesses == []


@piloted
async def test_hints_go_by_steps_and_keep_the_half_typed_row():
    async with board(GAME) as user:
        await user.type("1122\n3456\n7381\n6332\n77?")
        assert f"Look at row {user.view.suspects[0]}" in user.message
        assert list(user.screen.input.entry.line().pegs) == ["7", "7", "", ""]
        await user.type("<tab><tab>\n")
        assert user.view.outcome == Outcome.BROKEN


@piloted
async def test_assist_holds_a_guess_back_once():
    async with board(Plan(secret="3632", assist=True)) as user:
        await user.type("1122\n5555\n")
        assert "5555 contradicts row 1" in user.message
        await user.type("\n")
        assert user.guesses == ["1122", "5555"]


@piloted
async def test_resigning_takes_the_key_twice_in_a_row():
    async with board(Plan(role=Role.EVIL)) as user:
        await user.type("1122\n<ctrl+r>1<ctrl+r>")
        assert user.view.outcome is None
        assert "again to resign" in user.message
        await user.type("<ctrl+r>")
        assert "A code that fits every row" in user.message


@pytest.mark.parametrize("symbols", ["ABCDEFGHIJKLMNOP", "qhurwbxyz", "漢字🔴é"])
@piloted
async def test_no_symbol_is_a_command(symbols):
    async with board(
        Plan(STANDARD.vary(pegs=2, symbols=symbols, guesses=20), secret=symbols[:2])
    ) as user:
        await user.type("".join(f"{symbol}{symbol.swapcase()}\n" for symbol in symbols))
        assert user.guesses == [symbol * 2 for symbol in symbols]


@piloted
async def test_a_paste_plays_each_of_its_lines():
    async with board(GAME) as user:
        user.app.post_message(events.Paste("1 1 2 2\r\n3456\n36"))
        await user.type("32\n")
        assert user.guesses == ["1122", "3456", "3632"]


@piloted
async def test_a_second_person_sets_a_code_unseen():
    plan = Plan(STANDARD.vary(symbols="RGBYOP"), Kind.MATCH, terms=Terms(1, against="human"))
    async with board(plan) as user:
        await user.type("rrgz")
        assert not set("RG") & set(user.part("picture"))
        assert "'z'" not in user.message
        await user.type("g\n")
        assert user.message.startswith("The code is hidden. Hand over to Player 1.")
        await user.type("\nrrgg\n\nyyyy\n\nrrrr\nyyyy\n")
        assert "Player 1 wins the match by 1 point!" in user.text
        assert "Total 1 2" in user.message


@piloted
async def test_the_ladder_adds_a_peg():
    async with board(Plan(kind=Kind.LADDER, secret="1234")) as user:
        await user.type("1234\n\n11223\n")
        assert user.part("heading") == "Ladder, rung 2 of 9"
        assert user.guesses == ["11223"]


@piloted
async def test_a_daily_has_one_try_and_a_result_to_copy():
    day = date(2026, 1, 1)
    async with board(Plan.daily(day)) as user:
        await user.type(f"{daily_secret(day)}\n<ctrl+y>")
        assert user.app.clipboard.startswith("keypeg daily 2026-01-01 1/10\n🟩🟩🟩🟩")
        assert "Today's code is waiting for you." in user.message
        await user.type("\n")
        assert user.message.startswith("Today: not played.")
    async with board(Plan.daily(day)) as user:
        assert "You broke the code" in user.text
        assert list(user.app.parting_lines.values()) == [user.view.share]


@piloted
async def test_the_zx_game_has_an_opening_and_two_endings():
    async with board(Plan(PRESETS["zx"].vary(guesses=2), secret="123", seed=1)) as user:
        assert "STEVEN REID" in user.text
        await user.type("113\n123\n")
        assert "1 - 1 3 2 1" in user.part("picture")
        assert "YOU WIN" in user.message
        await user.type("\n111\n222\n")
        assert "YOU LOSE" in user.message


@piloted
async def test_a_zx_game_explains_a_blank_and_offers_one_more_digit():
    async with board(Plan(PRESETS["zx"], secret="123")) as user:
        await user.type("113\n")
        assert "ONLY THE LAST 1 COUNTS" in user.message
        await user.type("123\n+0123")
        assert user.view.rules.pegs == 4


@piloted
async def test_the_lesson_is_added_when_it_is_ready_and_holds_up_no_key(monkeypatch):
    is_ready = Event()
    monkeypatch.setattr(
        GameView, "lesson", lambda *_: is_ready.wait(60) and Lesson(90, "The lesson.")
    )
    async with board(Plan(secret="1122")) as user:
        await user.type("1122\n<ctrl+y>")
        assert ("Copied" in user.message, "The lesson." in user.message) == (True, False)
        is_ready.set()
        await user.until(lambda: "The lesson." in user.message)
        await user.type("\n")
        assert "The lesson." not in user.message


@piloted
async def test_a_move_made_in_another_keypeg_is_shown():
    async with board(GAME) as user:
        await user.type("1122\n")
        resumed(local_player()).do(Guess("3456"))
        await user.type("7777\n")
        assert "another keypeg" in user.message
        assert user.guesses == ["1122", "3456"]


@piloted
async def test_trouble_with_the_history_is_a_warning(home, monkeypatch):
    monkeypatch.setattr("keypeg.play.forgiving_history._SECONDS_BETWEEN_RETRIES", 0.02)
    monkeypatch.setattr("keypeg.ui.tui.screen._SECONDS_BETWEEN_LOOKS_AT_THE_HISTORY", 0.05)
    home.write_text("a file where the folder should be")
    async with board(GAME) as user:
        await user.type("1122\n")
        assert "You can play on" in user.message
        assert user.guesses == ["1122"]
        home.unlink()
        await user.until(lambda: "You can play on" not in user.message)
        assert resumed(local_player()).view.game == user.view.game


@piloted
async def test_colours_are_typed_and_pasted_by_name():
    async with board(Plan(PRESETS["tabletop"].vary(symbols="RGBYWKONS"), secret="SSSS")) as user:
        await user.type("red green black blue\nGREYgreenbrown r\ngrbk\n")
        user.app.post_message(events.Paste("red green blue black\n🔴🔴🟢⚪"))
        await user.type("\n")
        assert user.guesses == ["RGKB", "SGNR", "GRBK", "RGBK", "RRGW"]
