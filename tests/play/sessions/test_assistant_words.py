"""The assistant for somebody who is in the middle of a game of Wordle."""

import pytest

from keypeg import PRESETS
from keypeg.cli.front_end import local_player
from keypeg.play.display.keyboard import known_marks
from keypeg.play.sessions.assistant_board import guesses_alone
from keypeg.play.sessions.commands import (
    ChooseBoard,
    GiveRows,
    GiveScore,
    GiveSecret,
    Guess,
    PlayAgain,
    Think,
    Undo,
    Win,
)
from keypeg.play.sessions.corrections import repair_label
from keypeg.play.sessions.review import ReviewSession
from keypeg.play.sessions.session import Awaiting
from tests.play.sessions.test_assistant_board import after, resumed, rows, said

GUANO = "crane --GG-\nfloat --YY-\npiano --GGG"
CYPER = "crane GY--Y\ntiger ---GG\ncider G--GG\nmoist -----\nbulky ----Y"


def reviewed(view):
    assert view.can_review
    return ReviewSession.of_view(view).do(Think()).review


def test_its_name_opens_the_board_of_words_which_stays_for_another_game():
    assert after("wordle").rules == PRESETS["words"]
    view = after("crane GGGGG", PlayAgain())
    assert (view.awaiting, view.rules) == (Awaiting.GUESS, PRESETS["words"])


@pytest.mark.parametrize("start", [["crane --GG-"], ["Wordle", GiveRows("crane --GG-")]])
def test_the_players_hard_mode_holds(start):
    player = local_player()
    player.change_settings(player.settings.with_hard_words(True))
    view = after(*start)
    assert (view.suggestion[2:4], view.heading) == ("an", "Assistant, hard mode")
    assert after(*start, GiveRows("moist -----")).suggestion[2:4] == "an"


def test_hard_mode_is_a_field_and_is_remembered():
    assert after("crane --GG-", ChooseBoard(hard="yes")).suggestion[2:4] == "an"
    assert not after("crane --GG-", ChooseBoard(hard="no")).rules.wordle_hard
    fields = after("wordle").fields
    assert (fields[0].label, fields[0].value) == ("Hard mode", "no")
    assert "peg" not in repr([field.choices.values() for field in fields if field.choices])


def test_guesses_alone_are_asked_for_their_marks_in_turn():
    view = after("Wordle 1,234 3/6\ncrane\ntiger\ncyper", GiveScore("GY--Y"))
    assert (rows(view), view.pending) == ("crane=GY--Y", "tiger")
    assert resumed().win_label == "It was CYPER"


def test_the_last_of_the_guesses_may_be_the_answer():
    view = after("crane\ntiger\ncyper", Win())
    assert rows(view) == "crane=GY--Y tiger=---GG cyper=GGGGG"
    assert (view.notes, reviewed(view).won) == ((), True)


def test_a_few_words_may_be_a_list_after_all():
    [offer] = after("SPIES SPARE TRIES").offers
    assert [*after("SPIES SPARE TRIES", offer.change).words] == ["SPARE", "SPIES", "TRIES"]


@pytest.mark.parametrize("text", ["crane gybbb", "green black white white", "a b c d e"])
def test_marks_and_colours_are_no_guesses(text):

    assert guesses_alone(text, {}, PRESETS["words"]) is None


def test_a_probable_answer_is_confirmed_or_played_past():
    assert PlayAgain not in after(GUANO).allowed
    assert said(after(GUANO, Win())) == ["Solved in 4 guesses."]
    assert after(GUANO, Guess("guano"), GiveScore("--GGG"), Guess("llano")).pending == "llano"


def test_an_answer_that_no_list_has_is_played_to_the_end():
    assert after(CYPER).contradiction
    assert after(CYPER, Guess("cyper")).awaiting == Awaiting.SCORE
    assert reviewed(after(CYPER, Guess("cyper"), Win())).won


def test_the_word_that_won_puts_a_slip_right():
    view = after("crane --GG-\nslang --GG-\nguano GGGGG", Win())
    assert (view.game.rows[1].score, said(view)) == ("--GGY", ["Solved in 3 guesses."])
    assert [note[:15] for note in view.notes] == ["Row 2 was wrong"]


def test_a_lost_game_ends_with_the_word_that_was_shown():
    lost = (CYPER, GiveRows("fuzzy ----Y"))
    assert after(*lost).is_out_of_guesses
    view = after(*lost, GiveSecret("cyper"))
    assert (said(view), reviewed(view).won) == (["The word was cyper."], False)
    assert len(after(*lost, GiveSecret("cyper"), Undo()).game.rows) == 6


@pytest.mark.parametrize(
    ("played", "guess", "marks"),
    [
        ("crane --GG-", "plant", "--GG-"),
        ("crane --GG-", "nanna", "-Y-G-"),
        ("speed --YY-", "eerie", "YY---"),
        ("crane --GG-", "moist", None),
    ],
)
def test_a_word_starts_with_the_marks_that_are_known(played, guess, marks):
    assert known_marks(after(played).game, guess) == marks


def test_a_slip_is_named_by_its_letter_and_its_correction_by_its_word():
    view = after("crane --GG-\nplant --GY-")
    assert said(view)[0].startswith("Rows 1 and 2 disagree about N")
    found = view.contradiction
    assert "Row 2: plant --GG-, not --GY-" in [repair_label(found, it) for it in found.repairs]


def test_tiles_need_no_sentence_about_their_board_nor_a_notice_of_a_title():
    assert after("wordle").shows_board
    view = after("Wordle 1,234 1/6\n\ncrane 🟩🟩🟩🟩🟩")
    assert (view.shows_board, said(view)) == (False, ["Solved in 1 guess."])
