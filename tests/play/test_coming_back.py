"""Finding a session by its words, and bringing it back or up to date."""

from datetime import date

import pytest

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.core.errors import KeypegError
from keypeg.formats.game_id import game_id
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.fields import Draft, list_field, number_field
from keypeg.play.menus.items import Menu
from keypeg.play.menus.navigation import NoSuchPlaceError, follow
from keypeg.play.sessions.commands import AskHint, Guess, Resign, Think
from keypeg.play.sessions.drill.session import DrillSession
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.puzzle import PuzzleSession
from keypeg.play.settings import Settings
from tests.support import statistics_of

MENU = Menu("All", lambda _: [*ENTRIES.values()])
SMALL = Rules(3, "1234")


def test_words_lead_through_menus_forms_questions_and_the_calendar():
    player = local_player()
    assert follow(MENU, [], player) is MENU
    assert follow(MENU, ["zx", "make"], player).view.rules.scoring == "zx"
    assert follow(MENU, ["id", game_id(SMALL, "344")], player).do(Guess("344")).game.won
    assert follow(MENU, ["calendar", "2024-02-29"], player).plan.day == date(2024, 2, 29)


@pytest.mark.parametrize("words", [["nowhere"], ["zx", "nowhere"], ["break", "nowhere"]])
def test_a_word_that_leads_nowhere_is_named(words):
    with pytest.raises(NoSuchPlaceError, match="nowhere"):
        follow(MENU, words, local_player())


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
    there = GameSession.resume(local_player()).do(Guess("3344"))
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
    assert DrillSession(player, None, 1, game_numbers=first.game_numbers).do(Think()) == dealt


def test_a_list_is_typed_as_a_file_and_pasted_as_text(tmp_path):
    (file := tmp_path / "words.txt").write_text("cat\ndog\n")
    draft = Draft(Settings())
    field = list_field(draft, "Codes", (), "code", lambda codes: draft.changed(word_list=codes))
    assert field.answer(str(file)) == field.paste(file.read_text())
    assert len(field.paste("cat\ndog\n").settings.word_list) == 2
    assert field.paste(" None\n") == draft


def test_a_number_of_thousands_of_digits_is_refused():
    with pytest.raises(KeypegError, match="far too large"):
        number_field("Pegs", 4, int).answer("9" * 5000)
