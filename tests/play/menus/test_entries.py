"""What the entries of the menus start, and how they offer what is unfinished."""

import time
from itertools import takewhile

import pytest

from keypeg import KeypegError
from keypeg.core.roles import Kind, Role
from keypeg.play.menus.entries import ENTRIES, help_menu, main_menu, numbered_menu
from keypeg.play.menus.unfinished import every_entry
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import AskHint, GiveScore, Guess, Resign, Think, Undo
from tests.play.waiting_games import DAILY, SINGLE, play, win
from tests.scripting import call, games
from tests.support import resumed, statistics_of

LONG_PLANS = [DAILY, Plan(kind=Kind.MATCH, seed=1), Plan(kind=Kind.LADDER, seed=1)]
FIRST_SCREEN = main_menu(help_menu())


@pytest.mark.parametrize(
    ("options", "typed", "limits"),
    [
        ("", "zx; ; ; ladder; 024", ["10", "10"]),
        ("", "settings; guesses 10; ; ladder; 1815", ["10", "10"]),
        ("--guesses 10", "ladder; 1815", ["10", "10"]),
        ("", "settings; guesses; ; ; ladder; 1815", ["10", "12"]),
        ("", "settings; guesses 7; board standard; ; ladder; 1815", ["10", "12"]),
    ],
)
def test_a_ladder_keeps_a_guess_limit_that_was_chosen(options, typed, limits):
    call(f"--seed 1 {options}", f"{typed}; resign")
    assert [game["guess_limit"] for game in games()] == limits


def offered(player):
    return [*takewhile(lambda entry: entry.word != "break", FIRST_SCREEN.entries(player))]


@pytest.mark.parametrize("plan", [*LONG_PLANS, Plan(seed=2)])
def test_a_game_waits_while_another_is_played(player, plan):
    play(player, plan, Guess("1122"))
    practice = play(player, SINGLE, AskHint(), Guess("3344"))
    assert resumed(player).view.game == practice.view.game
    assert player.history.strict.game(1).shown_secret is None
    for entry in (offered(player)[1], numbered_menu().entries(player)[-1]):
        assert entry.open(player).view.game.rows[0].guess == "1122"
    view = entry.open(player).do(win(plan))
    assert (view.kind, len(view.game.rows), view.game.won) == (plan.kind, 2, True)
    assert practice.do(win(SINGLE)).game.won
    assert statistics_of(player).won == statistics_of(player).played == 2


def test_the_first_screen_stays_short_and_leads_to_all_that_wait(player):
    for count, plan in enumerate([*LONG_PLANS, SINGLE, Plan(seed=2)], 1):
        play(player, plan, Guess("1122"))
        assert len(offered(player)) == min(count, 3)
    more = offered(player)[-1]
    assert (more.label, more.detail) == ("Also waiting", "3 more")
    kinds = [each.open(player).view.kind for each in more.open(player).entries(player)]
    assert kinds == [Kind.SINGLE, Kind.SINGLE, Kind.LADDER, Kind.MATCH, Kind.DAILY]


def test_an_entry_keeps_its_word_when_other_games_are_played(player):
    play(player, DAILY, Guess("1122"))
    [first] = offered(player)
    play(player, SINGLE, Guess("3344"))
    assert [entry.word == first.word for entry in every_entry(player)] == [False, True]


def test_a_game_in_which_the_person_scores_waits_until_it_is_resigned(player):
    session = play(player, Plan(role=Role.MAKE), Think(), GiveScore("10"), Think())
    assert resumed(player).view.game == session.view.game
    assert Undo not in session.do(Resign()).allowed
    assert (resumed(player), player.history.strict.game(1).result) == (None, "resigned")


def test_resume_takes_the_game_played_last_whatever_the_clock_says(player, monkeypatch):
    ladder = play(player, LONG_PLANS[2], Guess("1122"))
    play(player, SINGLE, Guess("3344"))
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    ladder.do(Guess("5566"))
    assert resumed(player).view.game == ladder.view.game


def test_review_takes_the_last_finished_game_in_which_the_person_guessed(player):
    play(player, DAILY, Guess("1122"))
    with pytest.raises(KeypegError, match="no finished game"):
        ENTRIES["review"].open(player)
    won = play(player, SINGLE, win(SINGLE))
    play(player, Plan(role=Role.MAKE), Think(), GiveScore("40"), Think())
    play(player, Plan(seed=2), Guess("3344"))
    assert ENTRIES["review"].open(player).do(Think()).game == won.view.game
    assert not any(record.aids for record in player.history.strict.games().values())


def test_zx_is_named_on_the_first_screen_and_on_the_way_to_its_game(player):
    [more] = (each for each in FIRST_SCREEN.entries(player) if "ZX Master Mind" in each.detail)
    [zx] = (each for each in more.open(player).entries(player) if each.label == "ZX Master Mind")
    assert zx.open(player).title == zx.label
    assert "ZX Master Mind" in call("--preset zx", "settings").split("Choice> ")[1]
