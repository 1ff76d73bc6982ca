"""Puzzles, reviews and the statistics on the full screen."""

from random import Random

from keypeg.cli.front_end import local_player
from keypeg.coach.puzzles import puzzles
from keypeg.core.feedback.rule import KEYHOLE
from keypeg.core.rules import STANDARD
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.drill import DrillSession
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.puzzle import PuzzleSession
from tests.play.graded_games import CAREFUL, CARELESS, forget_grades, play
from tests.support import NOW, player_on
from tests.ui.tui.driver import board, piloted

SMALL = STANDARD.vary(pegs=3, colors=4)


@piloted
async def test_a_puzzle_names_the_row_that_a_wrong_answer_breaks():
    first, second = (p for p, _ in zip(puzzles(SMALL, "easy", Random(1)), range(2), strict=False))
    async with board(session=PuzzleSession(SMALL, "easy", 1, 2)) as user:
        await user.type(f"{first.rows[0].guess}\n")
        assert "breaks row 1" in user.message
        await user.type(f"{first.answer}\n")
        assert "Right" in user.message
        await user.type("\n<ctrl+r><ctrl+r>")
        assert user.message == f"The code was {second.answer}. {second.steps[0].text}"
        await user.type("<right>")
        assert f"Step 2 of {len(second.steps)}" in user.part("tray")
        await user.type("\n")
        assert not user.app.screens


@piloted
async def test_a_board_too_large_for_puzzles_says_so():
    async with board(player=local_player(rules=STANDARD.vary(pegs=12))) as user:
        await user.type("4")
        assert "too large" in user.message


@piloted
async def test_a_review_offers_the_costliest_row_again():
    async with board(Plan(SMALL, secret="213")) as user:
        await user.type("123\n444\n213\n?")
        assert "wasted" in user.part("picture")
        assert ("Skill" in user.part("picture"), "Par" in user.message) == (True, False)
        await user.type("f")
        assert ("Cost" in user.part("picture"), "Par" in user.message) == (True, True)
        assert "retry row 2" in user.part("keys")
        await user.type("\n213\n")
        assert "sooner than 444" in user.message
        await user.type("<tab>")
        assert "back to the review" in user.part("keys")
        await user.type("\nc<right>")
        assert ("After row 2" in user.text, "213" in user.message) == (True, True)


@piloted
async def test_the_last_game_is_reviewed_and_counted_from_the_menu():
    async with board() as user:
        await user.type("56")
        assert "no finished game to review" in user.message
        plan = Plan(SMALL, seed=1)  # a game on a given code would be left out of the chart
        GameSession.start(local_player(), plan).do(Guess(plan.deal(0, NOW).secret))
        await user.type("6")
        assert "Broken in 1 guess" in user.text
        await user.type("<escape><escape>6")
        assert "Played 1, won 1" in user.part("picture")
        assert "▇ 1" in user.part("picture")


@piloted
async def test_the_statistics_grade_old_games_and_draw_their_skill(home):
    player = player_on(NOW.date())
    for guesses in (CARELESS, CAREFUL):
        play(player, guesses)
    forget_grades(home)
    async with board(player=player) as user:
        user.app.visit(ENTRIES["stats"].open(player))
        await user.settle()
        assert "100 |" in user.text
        assert "a guess tested too few" in user.text
        await user.type("1")
        assert "Review of game 2" in user.text


@piloted
async def test_past_games_are_graded_as_they_are_listed_and_open_their_reviews():
    player = player_on(NOW.date())
    for guesses in (CARELESS, CAREFUL):
        play(player, guesses)
    async with board(player=player) as user:
        user.app.visit(ENTRIES["games"].open(player))
        await user.settle()
        assert "1 Today Won in 4 54" in user.part("picture")
        await user.type("<down>\n")
        assert "Review of game 1" in user.text
        await user.type("<escape>")
        assert "Past games" in user.text


@piloted
async def test_a_drills_answer_has_no_key_holes():
    player = local_player(seed=1)
    async with board(session=DrillSession(player, STANDARD, 1), player=player) as user:
        hole = user.screen.look.key_peg(KEYHOLE)[0]
        before = user.part("picture").count(hole)
        await user.type("1234\n")
        assert user.part("picture").count(hole) <= before - 4
