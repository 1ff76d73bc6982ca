"""The calendar and the statistics on the full screen."""

from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.entries import ENTRIES
from tests.play.graded_games import CAREFUL, CARELESS, forget_grades, play
from tests.support import NOW, player_on
from tests.ui.tui.driver import board, piloted


@piloted
async def test_a_past_day_is_played_from_the_calendar():
    player = player_on(NOW.date())
    async with board(session=Calendar(player, player.today), player=player) as user:
        await user.type("[<up><left>")
        assert user.message.startswith("2026-11-17: not played.")
        await user.click("30", "picture")
        await user.type("\n<ctrl+r><ctrl+r><escape>")
        assert user.message.startswith("2026-11-30: lost.")
        assert "[30x]" in user.text


@piloted
async def test_the_statistics_grade_old_games_and_draw_their_costs(home):
    player = player_on(NOW.date())
    for guesses in (CARELESS, CAREFUL):
        play(player, guesses)
    forget_grades(home)
    async with board(player=player) as user:
        user.app.visit(ENTRIES["stats"].open(player))
        await user.settle()
        assert "0 |██" in user.text
        assert "Playing a ruled-out" in user.text
