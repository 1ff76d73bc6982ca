"""Unfinished games, and the streaks that must not be lost by accident."""

import time
from datetime import date, timedelta

import pytest

from keypeg import KeypegError
from keypeg.core.roles import Kind
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.layouts import help_menu, main_menu, numbered_menu
from keypeg.play.opponents.codemaker import daily_secret
from keypeg.play.series.plan import Plan
from keypeg.play.sessions.commands import AskHint, Guess, Resign, Undo
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.review import ReviewSession
from tests.support import NOW, player_on, statistics_of

DAY = date(2026, 12, 25)
DAILY, SINGLE = Plan.daily(DAY), Plan(seed=1)
LONG_PLANS = [DAILY, Plan(kind=Kind.MATCH, seed=1), Plan(kind=Kind.LADDER, seed=1)]
MENUS = pytest.mark.parametrize("menu", [main_menu(help_menu()), numbered_menu()])


def play(player, plan, *commands):
    session = GameSession.start(player, plan)
    for command in commands:
        session.do(command)
    return session


def win(plan):
    return Guess(plan.deal(0, NOW).secret)


def waiting_entry(menu, player):
    return next((entry for entry in menu.entries(player) if entry.word == "waiting"), None)


@MENUS
@pytest.mark.parametrize("plan", LONG_PLANS)
def test_a_daily_a_match_or_a_ladder_waits_in_the_menu(player, plan, menu):
    play(player, plan, Guess("1122"))
    assert waiting_entry(menu, player) is None
    practice = play(player, SINGLE)
    assert not practice.view.welcome.warning
    practice.do(Guess("3344"))
    assert GameSession.resume(player).view.kind == Kind.SINGLE
    view = waiting_entry(menu, player).open(player).do(win(plan))
    assert (view.kind, len(view.game.rows), view.game.won) == (plan.kind, 2, True)
    assert practice.do(win(SINGLE)).game.won
    assert statistics_of(player).won == statistics_of(player).played == 2


@MENUS
def test_several_waiting_games_are_listed_with_the_latest_first(player, menu):
    for plan in [*LONG_PLANS, SINGLE]:
        play(player, plan, Guess("1122"))
    entry = waiting_entry(menu, player)
    assert entry.detail == "1 ladder, 1 match and 1 daily code"
    kinds = [each.open(player).view.kind for each in entry.open(player).entries(player)]
    assert kinds == [Kind.SINGLE, Kind.LADDER, Kind.MATCH, Kind.DAILY]


def test_resume_and_review_take_the_game_played_last_whatever_the_clock_says(player, monkeypatch):
    ladder = play(player, LONG_PLANS[2], Guess("1122"))
    play(player, SINGLE, Guess("3344"))
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    ladder.do(Guess("5566"))
    assert GameSession.resume(player).view.game == ladder.view.game
    assert ENTRIES["review"].open(player).view.game == ladder.view.game


@pytest.mark.parametrize("wish", [AskHint(), Undo()])
def test_help_in_a_daily_must_be_asked_for_twice_in_a_row(player, wish):
    daily = play(player, DAILY, Guess("1122"))
    assert "ends your daily streak" in daily.do(wish).notes[0]
    daily.do(Guess("3344"))
    assert "ends your daily streak" in daily.do(wish).notes[0]
    assert not player.history.strict.game(1).aids
    assert "streak" not in daily.do(wish).notes[0]
    assert player.history.strict.game(1).aids
    assert "streak" not in daily.do(Undo()).notes[0]


def test_a_review_or_assist_ends_no_daily_streak_unannounced(player):
    daily = play(player, Plan.daily(DAY, assist=True), Guess("1122"))
    assert "daily streak" in daily.view.caution
    with pytest.raises(KeypegError, match="daily streak") as refusal:
        ENTRIES["review"].open(player)
    assert refusal.value.number == 1
    assert ReviewSession.of_stored(player.history.strict, 1).view.game == daily.view.game


@pytest.mark.parametrize(("ending", "streak"), [(Resign(), (1, 1)), (win(SINGLE), (2, 2))])
def test_an_aided_loss_ends_a_streak_and_an_aided_win_adds_nothing(player, ending, streak):
    play(player, SINGLE, win(SINGLE))
    play(player, SINGLE, Guess("1122"), Undo(), ending)
    play(player, SINGLE, win(SINGLE))
    assert statistics_of(player).boards[0].streak == streak


@pytest.mark.parametrize(("days_back", "streak"), [(0, (3, 3)), (2, (1, 3)), (9, (0, 3))])
def test_the_longest_daily_streak_outlives_a_date_that_moves_back(player, days_back, streak):
    for day in (DAY - timedelta(ago) for ago in (2, 1, 0)):
        play(player_on(day), Plan.daily(day), Guess(daily_secret(day)))
    assert player.history.daily_streak(DAY - timedelta(days_back)) == streak
