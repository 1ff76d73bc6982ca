"""Fields, and finding a destination by the words that lead to it."""

from datetime import date

import pytest

from keypeg import KeypegError, Rules
from keypeg.cli.front_end import local_player
from keypeg.formats.game_id import game_id
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.items import (
    Draft,
    Menu,
    NoSuchPlaceError,
    choose_word,
    follow,
    list_field,
    number_field,
)
from keypeg.play.sessions.commands import Guess
from keypeg.play.settings import Settings

MENU = Menu("All", lambda _: [*ENTRIES.values()])
SMALL = Rules(3, "1234")


def test_a_word_is_chosen_by_any_start_that_only_it_has():
    words = ["bulls", "bagels", "bag"]
    assert [choose_word(typed, words) for typed in ("BU", "bage", "bag")] == words
    with pytest.raises(KeypegError, match="Type bulls, bagels or bag"):
        choose_word("b", words)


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


def test_words_lead_through_menus_forms_questions_and_the_calendar():
    player = local_player()

    def reached(*words):
        return follow(MENU, words, player)[0]

    assert reached() is MENU
    assert reached("zx", "make").view.rules.scoring == "zx"
    assert reached("id", game_id(SMALL, "344")).do(Guess("344")).game.won
    assert reached("calendar", "2024-02-29").plan.day == date(2024, 2, 29)
    assert follow(MENU, ["break", "review", "2"], player)[1] == ["review", "2"]


@pytest.mark.parametrize("words", [["nowhere"], ["zx", "nowhere"], ["stats", "nowhere"]])
def test_a_word_that_leads_nowhere_is_named(words):
    with pytest.raises(NoSuchPlaceError, match="nowhere"):
        follow(MENU, words, local_player())
