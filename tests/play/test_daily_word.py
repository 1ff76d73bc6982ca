"""The daily word has a streak, a calendar and a result of its own."""

import json
from datetime import date, timedelta

import pytest

from keypeg.core.errors import IllegalError, MalformedError
from keypeg.core.rules import PRESETS
from keypeg.history.records import Daily
from keypeg.play.dailies import Standing
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.items import Draft
from keypeg.play.opponents import daily_secret
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess, SwitchHardMode, Undo
from keypeg.play.sessions.game import GameSession
from keypeg.play.sharing import Challenge
from tests.scripting import call

WORDS = PRESETS["words"]


def win(player, *guesses):
    session = ENTRIES["daily-word"].open(player)
    for guess in (*guesses, daily_secret(player.today, Daily.WORD)):
        session.do(Guess(guess))
    return session.view


def test_the_days_deal_out_the_list_without_a_repeat():
    first = date.fromordinal(len(WORDS.codes) * 300)
    words = [daily_secret(first + timedelta(days), Daily.WORD) for days in range(150)]
    assert len(set(words) & set(WORDS.codes)) == len(words)
    assert words != sorted(words)


def test_a_date_has_the_same_word_in_every_release():
    assert daily_secret(date(2026, 12, 31), Daily.WORD) == "tense"


def test_it_leaves_the_daily_code_and_its_streak_alone(player):
    assert win(player).ending.result == "A streak begins!"
    streaks = [player.history.daily_streak(player.today, daily) for daily in Daily]
    assert streaks == [(0, 0), (1, 1)]
    months = [ENTRIES[word].open(player).month() for word in ("calendar", "word-calendar")]
    standings = [month.day(player.today).standing for month in months]
    assert standings == [Standing.UNPLAYED, Standing.WON]
    assert not ENTRIES["daily"].open(player).view.is_over


def test_its_result_is_a_grid_that_gives_no_letter_away(player):
    heading, first, last, streak = share = win(player, "aahed").share
    assert (heading, streak) == (f"keypeg daily word {player.today} 2/6", "Streak: 1 day")
    assert (len(first), first.strip("🟩🟨⬜"), last) == (5, "", "🟩" * 5)
    with pytest.raises(MalformedError, match="the daily word, which needs no id"):
        Challenge.read("\n".join(share))


def test_hard_mode_has_the_same_word_and_the_same_one_try(player):
    [switch] = ENTRIES["word-games"].open(player).fields(Draft(player.settings))
    player.change_settings(switch.answer("yes").settings)
    assert player.settings.rules == PRESETS["standard"]
    assert ENTRIES["words"].open(player).view.rules.wordle_hard
    assert win(player).share[0].endswith(" 1/6*")
    assert GameSession.start(player, Plan.daily(player.today, WORDS)).view.is_over


def test_no_other_board_has_a_daily(player):
    with pytest.raises(IllegalError, match="Only the boards standard and words"):
        GameSession.start(player, Plan.daily(player.today, WORDS.vary(guesses=7)))


def test_the_command_plays_it_and_the_statistics_count_it():
    said = call("daily --preset words", daily_secret(date.today(), Daily.WORD))
    assert "You found the word" in said
    assert "Next word in" in said
    totals = json.loads(call("stats --json"))
    assert (totals["daily_word_streak"]["current"], totals["daily_streak"]["current"]) == (1, 0)


@pytest.mark.parametrize(("was_hard", "left"), [(False, "left."), (True, "left in hard mode.")])
def test_a_daily_that_has_begun_keeps_its_mode_and_says_so(player, was_hard, left):
    def view_with(is_hard):
        player.change_settings(player.settings.with_hard_words(is_hard))
        return ENTRIES["daily-word"].open(player).view

    view_with(was_hard)
    ENTRIES["daily-word"].open(player).do(Guess("aahed"))
    assert not view_with(was_hard).welcome.notice
    view = view_with(not was_hard)
    assert "began with hard mode" in view.welcome.notice
    assert view.instruction == f"5 guesses {left}"


def test_the_switch_changes_a_stored_game_and_the_games_after_it(player):
    session = ENTRIES["daily-word"].open(player)
    for command in (Guess("aahed"), Undo(), Undo(), SwitchHardMode()):
        session.do(command)
    assert all(ENTRIES[word].open(player).view.rules.wordle_hard for word in ("resume", "words"))
    assert not session.do(SwitchHardMode()).rules.wordle_hard
    assert not player.settings.hard_words


def test_a_challenge_has_no_switch(player):
    session = GameSession.start(player, Challenge(WORDS, "guard").plan())
    assert SwitchHardMode not in session.view.allowed
