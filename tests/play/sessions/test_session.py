"""Bringing a session back after a restart, or up to date with another keypeg."""

import pytest

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.sessions.commands import AskHint, Guess, NextGame, PlayAgain, Resign, Think
from keypeg.play.sessions.drill import DrillSession
from keypeg.play.sessions.puzzle import PuzzleSession
from keypeg.play.settings import Settings
from tests.support import resumed, statistics_of

SMALL = Rules(3, "1234")


def test_repeated_commands_give_the_same_view_and_are_not_counted_again():
    player = local_player()
    first, again = (PuzzleSession(SMALL, "easy", 1, player=player) for _ in range(2))
    for command in (Think(), AskHint(), Resign()):
        again.repeat(command)
        assert first.do(command) == again.view
    assert statistics_of(player).puzzles["easy"].resigned == 1


def test_a_refresh_takes_up_moves_from_elsewhere_and_otherwise_keeps_the_notes():
    here = ENTRIES["break"].open(local_player(seed=1))
    here.do(Guess("1122"))
    hinted = here.do(AskHint())
    here.refresh()
    assert here.view is hinted
    there = resumed(local_player()).do(Guess("3344"))
    here.refresh()
    assert here.view.game == there.game
    assert len(here.do(Guess("5566")).game.rows) == 3


def test_drills_from_the_same_games_are_the_same_after_more_are_played():
    player = local_player(seed=1)
    player.change_settings(Settings(SMALL))

    def lose(*guesses):
        game = ENTRIES["break"].open(player)
        for command in (*map(Guess, guesses), Resign()):
            game.do(command)

    first = DrillSession(player, None, 1)
    dealt = first.do(Think())
    lose("111", "222")
    assert DrillSession(player, None, 1).do(Think()) != dealt
    assert (
        DrillSession(player, None, 1, game_numbers=first.opening["game_numbers"]).do(Think())
        == dealt
    )


@pytest.mark.parametrize(("count", "go_on"), [(None, PlayAgain()), (5, NextGame())])
def test_puzzles_end_when_the_board_has_run_out_of_them(count, go_on):
    session = PuzzleSession(Rules(1, "12"), "easy", 1, count)
    for command in (Think(), Resign(), go_on) * 2:
        session.do(command)
    view = session.do(Think())
    assert (view.is_over, view.allowed, session.standing) == (True, set(), "")
    assert "only 2 puzzles" in view.notes[0]
