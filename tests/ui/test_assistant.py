"""The assistant as people reach it, from the menu of each front end."""

import asyncio
import re

import pytest
from textual import events

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import GiveRows, Think
from keypeg.play.settings import Settings
from tests.scripting import call
from tests.ui.tui.driver import board, piloted
from tests.ui.web.client import Client
from tests.ui.web.inner_server import InnerServer


def test_a_box_is_described_in_words_and_remembered():
    box = "3 pegs, colours Red, green, pink and brown, 12 guesses; "
    output = call("", f"assistant; {box}; red red pink; nothing; hint; hint; secret green red red")
    assert "Row  1> RRM  00   red red pink" in output
    assert "Row 1 was wrong: RRM (red red pink) scores 11, not 00." in output
    assert "Next guess" not in output
    again = call("", "assistant")
    assert "I start on 3 pegs, 4 colours, with repeats: RGMN (red green pink brown)" in again


def test_line_mode_keeps_a_text_that_it_cannot_read_until_its_line_is_mended():
    assert "Line 2 has a guess of 3 pegs" in call("", "assistant; 1122 10; 134 01; ; menu")
    output = call("", "resume; line 2 1344 01; ; change; colours 8")
    assert "I take it to be 4 pegs, 6 colours, with repeats: 123456." in output
    assert "If your game has 8 colours, 200 codes fit." in output
    assert "200 codes are possible" in output


def test_words_that_are_ruled_out_look_so_in_each_front_end():
    text = "SPIES 3/5\nSPARE\nTRIES\nFRIES"
    assert "Ruled out: SPARE SPIES" in call("", "assistant; " + text.replace("\n", "; ") + "; ; ")

    with InnerServer() as server:
        (owner := Client(server).as_owner()).open("/play/assistant")
        html = owner.do("ChooseBoard", text=text).html
        assert re.findall(r"<s>(\w+)</s>[^/]*, ruled out", html) == ["SPARE", "SPIES"] * 2

    async def on_the_full_screen():
        async with board(session=AssistantSession.with_box(local_player())) as user:
            user.app.post_message(events.Paste(text))
            await user.settle()
            return user.part("tray")

    assert asyncio.run(on_the_full_screen()).split() == ["FRIES", "×SPARE", "×SPIES", "TRIES"]


@piloted
async def test_the_full_screen_mends_a_line_in_the_box_and_changes_the_board():
    async with board(session=AssistantSession.with_box(local_player())) as user:
        await user.type("112 10\n1344 01\n5555 00\n\n")
        assert user.message.startswith("Line 1 has a guess of 3 pegs")
        await user.type("<up><up><up><right>1<tab>")
        await user.type("<ctrl+x><down>\n8\n<down>\n")
        assert (user.view.rules.colors, user.view.game.rows[0].guess) == (8, "1112")
        assert len(user.app.screens) == 1


@piloted
async def test_the_full_screen_keeps_what_was_left_in_the_box():
    async with board() as user:
        await user.type("571122 1<escape><escape>")
        await user.type("r")
        await user.settle()
        assert "1122 1" in user.part("picture")


def test_a_board_that_was_chosen_for_games_is_the_assistants_too():
    assert "5,040 codes are possible" in call("--preset bulls", "assistant; ; ; ")


@piloted
async def test_the_full_screen_teaches_and_checks_the_scores_against_the_code():
    async with board() as user:
        await user.type("57colours: red green blue\n\nred red green green\n10\n?")
        assert user.message.startswith("Look at row 1")
        await user.type("<ctrl+o>blue blue blue red\n")
        assert "RRGG (red red green green) scores 01, not 10" in user.message
        await user.type("<ctrl+o>BBBR\nGGGG\n")
        assert user.view.pending == "GGGG"
        await user.type("40\n?BBBR\n")
        assert "Row 2 was wrong" in user.message
    assert local_player().settings.box.symbols == "RGB"


LOCK = ["123 10", "456 00", "789 00", "230 00"]


def test_repeats_are_offered_when_only_they_fit_in_each_front_end():
    form = "assistant; 3 digits, no repeats; tell"
    output = call("", f"{form}; {'; '.join(LOCK[:3])}; allow repeats; {LOCK[3]}")
    assert "Or type: allow repeats, or switch to exact." in output
    assert "All the rows fit if the code may repeat a digit." in output
    assert "so a score must be wrong" not in output
    assert "The code is 111" in output

    with InnerServer() as server:
        (owner := Client(server).as_owner()).open("/play/assistant")
        owner.do("ChooseBoard", text="3 digits, no repeats", help="tell")
        assert "Allow repeats" in owner.do("GiveRows", text="\n".join(LOCK)).text
        assert "The code is 1 1 1" in owner.do("AllowRepeats").text

    async def on_the_full_screen():
        async with board(session=AssistantSession(Settings().digits, teaches=True)) as user:
            await user.type("\n".join(LOCK[:3]).replace(" ", "\n") + "\n")
            await user.click("allow repeats", "keys")
            await user.type(LOCK[3].replace(" ", "\n") + "\n")
            return user.message

    assert "Only 1 code is possible." in asyncio.run(on_the_full_screen())


def test_a_game_that_is_played_here_is_offered_no_other_rules():
    output = call("make --seed 1", "00; 00; 00")
    assert "so a score must be wrong" in output
    assert "All the rows fit" not in output


@pytest.mark.parametrize("length", range(4, 10))
@pytest.mark.parametrize("mark", [">", ""])
def test_a_fallout_paste_is_one_row_whatever_the_length_of_its_words(length, mark):
    words = [word * 3 for word in ("SPIES", "SPARE", "TRIES")]
    guess, *_ = codes = [word[:length] for word in words]
    session = AssistantSession(Rules(codes=codes, feedback="exact"), teaches=True)
    session.do(Think())
    view = session.do(GiveRows(f"{mark}{guess}\n{mark}Entry denied.\n{mark}Likeness=2"))
    assert (view.game.rows, view.rules.extra_guesses) == (((guess, (2, 0)),), ())


def test_a_terminal_solves_marks_that_have_no_list():
    text, known = "CRANE -Y--G\nSLIME --Y-G", "Next guess"

    async def on_the_full_screen():
        async with board(session=AssistantSession.with_box(local_player())) as user:
            await user.type(text + "\n\n")
            return user.text

    assert known in asyncio.run(on_the_full_screen())
    assert known in call("", f"assistant; {text.replace(chr(10), '; ')}; ; quit")


def test_wordle_is_followed_to_an_answer_that_no_list_has_in_each_front_end():
    rows = ["crane GY--Y", "tiger ---GG", "bulky ----Y", "cyper"]
    assert "Solved in 4" in call("", f"word-assistant; {'; '.join(rows)}; that was it")

    with InnerServer() as server:
        (owner := Client(server).as_owner()).open("/play/word-games/word-assistant")
        assert 'aria-label="Keyboard"' in owner.do("GiveRows", text="\n".join(rows[:3])).html
        assert "That was it" in owner.do("Guess", code="cyper").text
        assert "Solved in 4" in owner.do("Win").text

    async def on_the_full_screen():
        async with board(session=AssistantSession.with_box(local_player())) as user:
            await user.type("<ctrl+w>" + "\n".join(rows).replace(" ", "\n") + "\n<ctrl+w>")
            return user.message

    assert "Solved in 4" in asyncio.run(on_the_full_screen())


@piloted
async def test_the_full_screen_goes_between_a_word_and_the_corrections():
    async with board(session=AssistantSession.for_words(local_player())) as user:
        await user.type("crane\n--GG-\nplant\n--GY-\n<tab><escape><up>--GG-\nslang\n\n")
        assert user.view.game.rows[1:] == (("plant", "--GG-"), ("slang", "--GG-"))


def test_a_page_offers_the_word_that_won_against_an_earlier_row():
    with InnerServer() as server:
        (owner := Client(server).as_owner()).open("/play/assistant")
        page = owner.do("ChooseBoard", text="slang --GG-\nguano GGGGG")
        assert "It was GUANO" in page.text
        assert "Solved in 2" in owner.do("Win").text
