"""The list of past games, and its form in line mode."""

from datetime import date

import pytest

import keypeg
from keypeg.core.errors import KeypegError
from keypeg.play.menus import past_games
from keypeg.play.menus.items import follow
from keypeg.play.menus.past_games import PastGames, friendly_date
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess, Resign, Think
from keypeg.play.sessions.game import GameSession
from tests.play.graded_games import CAREFUL, CARELESS, SMALL, play
from tests.scripting import call


@pytest.mark.parametrize(
    ("started", "said"),
    [
        ("2026-03-04T23:59:00-08:00", "Today"),
        ("2026-03-03T00:01:00+13:00", "Yesterday"),
        ("2026-01-02T12:00:00+00:00", "2 January"),
        ("2025-12-31T12:00:00+00:00", "31 December 2025"),
    ],
)
def test_a_game_is_dated_by_the_clock_of_its_player(started, said):
    assert friendly_date(started, date(2026, 3, 4)) == said


def test_every_kind_of_game_is_listed_and_only_the_players_guesses_get_a_skill(player):
    game = play(player, CARELESS).view.game
    play(player, "", Resign())
    call("make --pegs 3 --colors 4 --strategy random --seed 1", "30")
    play(player, "111")
    listing = PastGames(player)
    assert (listing.lacks_grades, {each.skill for each in listing.games}) == (True, {""})
    assert not listing.graded_further(None).lacks_grades
    assert [(each.number, each.outcome, each.skill) for each in listing.at(1).games] == [
        (4, "Unfinished", ""),
        (3, "Broken in 1", ""),
        (2, "Resigned", ""),
        (1, "Won in 4", str(keypeg.review(game.rows, SMALL).skill)),
    ]
    assert listing.open(2).do(Think()).review.skill is None
    assert "these are my guesses" in listing.open(3).do(Think()).review.lesson[0]


def test_an_unfinished_game_keeps_its_code_and_is_played_on_without_help(player):
    play(player, "111")
    listing = PastGames(player)
    assert listing.games[0].code == ""
    assert (listing.open(1).activity, listing.open(1).view.secret) == ("game", None)
    assert not player.history.strict.game(1).had_help


def test_pages_hold_every_game_once_and_stop_at_the_ends(player, monkeypatch):
    monkeypatch.setattr(past_games, "GAMES_ON_A_PAGE", 2)
    for _ in range(5):
        play(player, CAREFUL)
    pages = (PastGames(player).at(page).games for page in (-1, 2, 99))
    assert [[game.number for game in page] for page in pages] == [[5, 4], [3, 2], [1]]
    shown = call("", "games; older; page 3; page x")
    assert ("page 2 of 3" in shown, "page 3 of 3" in shown) == (True, True)
    assert "not the number of a page" in shown


@pytest.mark.parametrize("word", ["0", "2", "-1", "x", "²", "9" * 5000])
def test_a_word_that_is_no_games_number_is_refused(player, word):
    play(player, CAREFUL)
    with pytest.raises(KeypegError):
        follow(PastGames(player), [word], player)


def test_line_mode_opens_a_review_and_comes_back_and_the_history_then_has_its_skill(player):
    skill = str(keypeg.review(play(player, CARELESS).view.game.rows, SMALL).skill)
    assert skill not in call("history").splitlines()[1].split()[3:]
    shown = call("", "games; 1; ; ")
    assert (shown.count("Won in 4"), "Retry>" in shown) == (2, True)
    assert skill in call("history").splitlines()[1].split()[3:]


def test_a_game_that_was_given_up_shows_no_skill(player):
    play(player, CAREFUL.split()[0], Resign())
    listing = PastGames(player).graded_further(None)
    assert (listing.games[0].skill, listing.open(1).do(Think()).review.scores_line) == ("", "")


def test_the_daily_of_an_earlier_day_is_told_from_todays(player):
    for day in (date(2020, 1, 1), player.today):
        GameSession.start(player, Plan.daily(day)).do(Guess("1122"))
    about = [game.about for game in PastGames(player).games]
    assert about == ["Daily code", "Daily code · played late"]
