"""The calendar, and the past dailies that it leads to."""

from datetime import date, timedelta

import pytest

from keypeg import KeypegError
from keypeg.play.dailies import Standing
from keypeg.play.menus.daily_calendar import Calendar, read_date
from keypeg.play.menus.entries import help_menu, main_menu, numbered_menu
from keypeg.play.opponents import daily_secret
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess, Resign, Undo
from keypeg.play.sessions.game import GameSession
from tests.scripting import call, games, recorded
from tests.support import NOW, player_on

TODAY = NOW.date()


def play(day, *commands, on=TODAY):
    session = GameSession.start(player_on(on), Plan.daily(day))
    for command in commands:
        session.do(Guess(daily_secret(day)) if command == "win" else command)
    return session


def ago(days):
    return TODAY - timedelta(days)


def test_a_past_day_neither_mends_nor_ends_a_streak(player):
    for day in (ago(2), TODAY):
        play(day, "win", on=day)
    won, lost = play(ago(1), "win").view, play(ago(3), Resign(), Resign()).view
    assert player.history.daily_streak(TODAY) == (1, 1)
    assert won.share[-1] == lost.share[-1] == "Played late"


def test_a_daily_begun_on_its_day_counts_when_it_is_finished_later(player):
    play(ago(1), Guess("1122"), on=ago(1))
    assert play(ago(1), "win").view.share[-1] == "Streak: 1 day"
    assert player.history.daily_streak(TODAY) == (1, 1)


def test_a_past_day_says_that_it_is_outside_the_streak_and_gives_help_at_once():
    view = play(ago(1), Guess("1122"), Undo()).view
    assert view.game.rows == ()
    assert "does not count" in view.caution


def test_the_command_plays_the_code_that_a_date_always_gave_and_only_once():
    secret = recorded("dailies")["2025-03-01"]
    first = call("daily --date 2025-03-01", f"1122; {secret}")
    result = first[first.index("keypeg daily 2025-03-01 2/10") :]
    assert call("daily --date 2025-03-01", "1111").endswith(result)
    assert call("history --share 1") == result
    assert [game["result"] for game in games()] == ["won"]


def test_a_future_day_is_refused():
    with pytest.raises(KeypegError, match="not out yet"):
        play(ago(-1))


@pytest.mark.parametrize("typed", ["2026-12-24", "2026/12/24", "Yesterday"])
def test_a_date_is_read(typed):
    assert read_date(typed, TODAY) == ago(1)


@pytest.mark.parametrize("typed", ["", "03/04/2025", "2026-02-29", "0000-01-01", "2026-12"])
def test_an_unclear_or_impossible_date_is_refused(typed):
    with pytest.raises(KeypegError, match=r"not a date|no such day"):
        read_date(typed, TODAY)


def test_the_calendar_shows_how_each_day_went(player):
    play(ago(4), "win", on=ago(4))
    play(ago(3), "win")
    play(ago(2), Resign(), Resign())
    play(ago(1), Guess("1122"))
    month = Calendar(player, TODAY).month()
    assert [day and day.date.day for day in month.weeks[0]] == [None, 1, 2, 3, 4, 5, 6]
    assert [day.standing for day in month.weeks[3][:6]] == list(Standing)
    assert month.day(ago(3)).status == "won in 1 guess, played late"
    assert month.summary[0] == "Played 3 of 25 days, won 2."


def test_the_calendar_shows_a_day_that_could_not_be_stored(player, home):
    home.write_text("a file where the folder should be")
    calendar = Calendar(player, TODAY)
    session = calendar.play(TODAY)
    session.do(Resign()), session.do(Resign())
    assert calendar.month().day(TODAY).standing == Standing.LOST


@pytest.mark.parametrize(
    ("start", "step", "end"),
    [
        (date(2024, 3, 31), -1, date(2024, 2, 29)),
        (date(2025, 12, 1), 1, date(2026, 1, 1)),
        (date(2026, 11, 30), 1, TODAY),
        (ago(5), 1, ago(5)),
        (date(1, 1, 9), -1, date(1, 1, 9)),
    ],
)
def test_the_calendar_turns_by_months_and_stops_at_its_ends(player, start, step, end):
    turned = Calendar(player, start).turned(step)
    assert turned.chosen == turned.month().day(end).date


def test_a_day_is_played_from_the_calendar_in_line_mode():
    output = call("daily --calendar --date 2025-04-30", "31; back; 1; 6445; ")
    assert "The days of this month are 1 to 30." in output
    assert output.rpartition("March 2025\n")[2].splitlines()[1].split() == ["1+", "2"]


@pytest.mark.parametrize("menu", [main_menu(help_menu()), numbered_menu()])
def test_the_menu_marks_the_daily_once_it_is_done(player, menu):
    def done(player):
        return [entry.word for entry in menu.entries(player) if entry.is_won]

    play(ago(1), "win")
    play(TODAY, Guess("1122"))
    assert done(player) == []
    play(TODAY, "win")
    assert (done(player), done(player_on(ago(-1)))) == (["daily"], [])
