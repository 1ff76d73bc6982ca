"""A puzzle, the assistant and the lesson wait, and the menu of each terminal offers them."""

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.engine.control import Control
from keypeg.play.menus.unfinished import unfinished
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import GiveRows, Think
from keypeg.play.sessions.journal import Journal, keep_if_it_can_wait
from tests.scripting import call, scored
from tests.support import statistics_of
from tests.ui.tui.driver import board, piloted


def standings():
    return [each.standing for each in unfinished(local_player())]


def test_a_puzzle_comes_back_with_its_rows_and_is_counted_once():
    output = call("puzzle --preset original --level easy", "resign; y; hint")
    assert standings() == ["Puzzle 2 (easy)"]
    again = call("resume", "resign; n")
    assert scored(again) == scored(output.partition("Puzzle 2")[2]) != []
    assert (standings(), statistics_of(local_player()).puzzles["easy"].resigned) == ([], 2)


def test_the_lesson_goes_on_at_its_step():
    call("learn", "red; green")
    assert "Resume: Lesson, step 3 of 9" in call("")
    assert "Yes!" in call("", "resume; 12").partition("step 3 of 9: giving")[2]


def test_the_assistant_waits_behind_a_game_until_its_rows_are_cleared():
    call("break --seed 1", "1122")
    call("", "assistant; ; ; ; RRGG 10; RBYY")
    assert standings() == ["The assistant, after RRGG and 1 more row", "You break the code, row 2"]
    assert "You break the code" in call("resume")
    assert "Score for RBYY>" in call("", "waiting; resign")
    assert standings() == ["You break the code, row 2"]


@piloted
async def test_the_full_screen_offers_what_was_left_with_escape():
    async with board() as user:
        await user.type("4")
        rows = user.view.game.rows
        await user.type("<escape>57\nrrgg\n10\n<escape><escape>")
        assert "The assistant, after RRGG" in user.text
        await user.type("s")
        await user.settle()
        assert (user.view.heading, user.view.game.rows) == ("Puzzle (medium)", rows)
        await user.type("<escape>r")
        await user.settle()
        assert user.guesses == ["RRGG"]


def test_two_keypegs_that_go_on_with_one_session_each_keep_their_rows():
    player, here = local_player(), AssistantSession(Rules(3, "1234"), teaches=True)
    keep_if_it_can_wait(player, here)
    for command in (Think(), GiveRows("112 10"), Think()):
        here.do(command)

    def restored():
        records = (each.open(player) for each in unfinished(player))
        return [Journal.restore(player, record, Control()).session for record in records]

    [there] = restored()
    there.do(GiveRows("133 10")), here.do(GiveRows("144 10"))
    assert [session.view.game for session in restored()] == [here.view.game, there.view.game]
