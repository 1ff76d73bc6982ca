"""People give their names in each front end."""

from keypeg.core.roles import Kind
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.series import Plan, Terms
from keypeg.play.sessions.commands import GiveSecret, Guess, NextGame, TakeOver
from keypeg.play.sessions.game import GameSession
from tests.scripting import call
from tests.support import NOW, player_on
from tests.ui.tui.driver import board, piloted


def test_line_mode_takes_two_names_and_can_drop_one():
    assert "Bo, set a code while Ada looks" in call("", "duel; your name Ada; friend Bo; ; quit")
    assert "Player 2, set a code while Ada" in call("", "duel; friend none; ; quit")


def test_the_name_in_the_settings_signs_a_challenge():
    assert "RXP+Ada\n" in call("", "settings; name Ada; ; challenge; 1234; quit")


def test_a_script_is_not_asked_for_a_name_and_its_message_can_be_pasted():
    assert "to your friend:\nkeypeg break --game " in call("", "challenge; 1234; n; quit")
    message = "Can you break Sam's code?; keypeg break --game KFN4S-9NSJ0-HR7+Sam"
    output = call("", f"id; {message}; 3632")
    assert "not a game id" not in output
    assert "keypeg challenge: Sam's code 1/10" in output


@piloted
async def test_the_full_screen_asks_once_who_a_challenge_is_from():
    player = player_on(NOW.date())
    async with board(session=ENTRIES["challenge"].open(player), player=player) as user:
        await user.type("1234\n")
        await user.type("<escape>\n[b]Sam\n")
        assert "Can you break [b]Sam's code?" in user.text
        await user.type("<ctrl+y>")
        assert user.message.startswith("Copied")
        await user.type("\n5678\n")
        assert "Can you break [b]Sam's code?" in user.text


@piloted
async def test_the_full_screen_takes_two_names():
    player = player_on(NOW.date())
    async with board(session=ENTRIES["duel"].open(player), player=player) as user:
        await user.type("<down>\nSam\n<down>\nsam\n<down>\n")
        assert user.message.startswith("sam 2, set a code")


@piloted
async def test_long_and_wide_names_keep_the_table_of_points_straight():
    terms = Terms(1, "human", players=("小明", "W" * 20))
    async with board(Plan(kind=Kind.MATCH, terms=terms)) as user:
        await user.type("1234\n\n1234\n")
        assert f"Points    小明   {'W' * 12}\n" in user.text + "\n"
    output = call("match --names 小明 Bo --rounds 1", "1234; 1234; quit")
    assert "Points   小明  Bo\nRound 1     1   -" in output


def test_the_turn_passes_from_the_codemaker_to_the_codebreaker():
    plan = Plan(kind=Kind.MATCH, terms=Terms(against="human"))
    session = GameSession.start(player_on(NOW.date()), plan)
    commands = GiveSecret("1234"), TakeOver(), Guess("1234"), NextGame()
    assert session.view.mover == 1
    assert [session.do(command).mover for command in commands] == [0, 0, None, 0]
