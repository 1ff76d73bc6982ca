"""Finding a destination by the words of the menus that lead to it."""

from datetime import date

import pytest

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.formats.game_id import game_id
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.items import Menu
from keypeg.play.menus.navigation import NoSuchPlaceError, follow
from keypeg.play.sessions.commands import Guess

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
