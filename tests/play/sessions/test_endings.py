"""What ends something is its headline."""

from datetime import date, timedelta

import pytest

from keypeg import PRESETS, Rules
from keypeg.core.roles import Kind, Role
from keypeg.play.opponents import daily_secret
from keypeg.play.series import Plan, Terms
from keypeg.play.sessions.commands import Guess, NextGame, PlayLarger, Resign, Undo
from keypeg.play.sessions.game import GameSession
from tests.play.sessions.short_game import play, said
from tests.scripting import call
from tests.support import NOW, player_on, resumed, score_honestly

TODAY, ZX = NOW.date(), PRESETS["zx"]
WIN, RESIGN, HELPED = ["win"], [Resign(), Resign()], [Guess("1122"), Undo(), Undo(), "win"]


def daily(day, commands=(), on=None):
    session = GameSession.start(player_on(on or day), Plan.daily(day))
    for command in commands:
        session.do(Guess(daily_secret(day)) if command == "win" else command)
    return session.view


@pytest.mark.parametrize(
    ("guesses", "then", "headline", "in_full"),
    [
        ("112 345", [], "You broke the code in 2 guesses!", "You broke the code, 345, in 2"),
        ("112 134", [], "You ran out of guesses.", "You lost. The code was 345."),
        ("112", [Resign()], "You resigned.", "You resigned. The code was 345."),
    ],
)
def test_a_game_ends_in_one_sentence(player, guesses, then, headline, in_full):
    view = play(player, guesses, *then, rules=Rules(3, "12345", guesses=2))
    assert (view.ending.headline, view.narration) == (headline, ())
    assert view.ending.full_verdict.startswith(in_full)
    assert view.ending.is_won == view.game.won


def test_a_code_that_the_computer_fails_to_break_is_a_win(player):
    session = GameSession.start(player, Plan(Rules(guesses=1), role=Role.MAKE, strategy="simple"))
    view = score_honestly(session, "8765")
    assert (view.ending.headline, view.ending.is_won) == ("Unbreakable!", True)
    assert view.narration[0].pages == player.texts.pages("Apology")


@pytest.mark.parametrize(
    ("days", "headline", "remark"),
    [
        ([WIN], "A streak begins!", "You broke the code in 1 guess!"),
        ([WIN, WIN, WIN], "3-day streak!", "You broke the code in 1 guess!"),
        ([WIN, WIN, RESIGN, WIN], "A streak begins!", "Your longest streak is 2 days."),
        ([WIN, WIN, RESIGN], "Your 2-day streak ends.", "You resigned."),
        ([WIN, HELPED], "Your 1-day streak ends.", "Only a win without help adds to a streak."),
        ([WIN, [], RESIGN], "You resigned.", "Only a win without help adds to a streak."),
    ],
)
def test_a_daily_ends_with_its_streak_whenever_it_is_opened(days, headline, remark):
    for ago, commands in reversed([*enumerate(reversed(days))]):
        view = daily(TODAY - timedelta(ago), commands)
    assert view.ending.headline == headline
    assert said(view).endswith(remark)
    assert [day.date for day in view.ending.week] == [TODAY - timedelta(6 - n) for n in range(7)]
    later = daily(TODAY, on=TODAY + timedelta(30))
    assert (later.ending.headline, later.narration) == (headline, view.narration)


@pytest.mark.parametrize("day", [TODAY - timedelta(1), date.min])
def test_a_past_day_ends_without_a_streak(day):
    view = daily(day, WIN, on=TODAY)
    assert view.ending.headline == "You broke the code in 1 guess!"
    assert said(view) == "A past day does not count towards your streak."


def test_line_mode_draws_the_week_and_says_when_the_next_code_comes():
    output = call("daily", daily_secret(date.today()))
    assert "A streak begins!" in output
    assert f"{date.today().day}*\n\nNext code in " in output


def test_a_zx_win_offers_one_more_digit_until_there_are_none_left(player):
    session = GameSession.start(player, Plan(ZX, seed=1))
    for digits in range(3, 11):
        assert (session.view.rules.pegs, session.view.row_count) == (digits, 4 + 2 * digits)
        session.do(Guess("1" * digits))
        session = resumed(player)
        view = session.do(Guess(session.plan.deal(0, NOW).secret))
        assert (PlayLarger in view.allowed) == (digits < 10)
        if view.larger:
            session.do(PlayLarger())


def test_nothing_else_offers_one_more_digit(player):
    assert not play(player, "012", Resign(), rules=ZX).larger
    assert not play(player, "345").larger
    assert not play(player, "345", rules=ZX, kind=Kind.LADDER).larger
    assert not play(player, "345", rules=ZX.vary(codes=["345", "678"])).larger


def test_line_mode_takes_up_the_offer_and_explains_each_blank():
    output = " ".join(call("break --preset zx --secret 123", "113; 123; more; 1122").split())
    assert "1> -13 21 only last 1 counts" in output
    assert "Type more to try 4 digits." in output
    assert "only last 1 and last 2 count" in output


def test_a_board_says_why_its_latest_guess_has_dashes(player):
    assert play(player, "113", rules=ZX).blanking == "Repeats are blanked: only the last 1 counts."
    assert not play(player, "113 123", rules=ZX).blanking
    assert not play(player, "113").blanking


def test_a_zx_game_does_not_claim_a_match_that_is_still_open(player):
    view = play(player, "345", rules=ZX, kind=Kind.MATCH, terms=Terms(1))
    assert (view.ending.text, view.ending.headline) == ((), "You broke the code in 1 guess!")


def test_a_ladder_ends_with_the_rungs_that_were_climbed(player):
    assert said(play(player, "345", kind=Kind.LADDER)) == "The next rung has 4 pegs."
    view = play(player, "345", NextGame(), Resign(), kind=Kind.LADDER)
    assert (view.ending.headline, said(view)) == ("You climbed 1 rung.", "You resigned.")
