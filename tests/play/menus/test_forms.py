"""The forms. A change of one setting changes nothing else that the player chose."""

import pytest

from keypeg.cli.front_end import local_player
from keypeg.core.errors import KeypegError
from keypeg.core.rules import PRESETS
from keypeg.play.display.boards import NAMED_BOARDS
from keypeg.play.menus.forms import settings_fields, zx_fields
from keypeg.play.menus.items import Draft
from keypeg.play.settings import Settings


def change(player, label, typed, fields=settings_fields):
    field = next(each for each in fields(Draft(player.settings)) if each.label == label)
    player.change_settings((field.paste or field.answer)(typed).settings)
    return player.settings.rules


@pytest.mark.parametrize(
    ("preset", "limit"), [("standard", None), ("bulls", None), ("original", 6)]
)
@pytest.mark.parametrize(
    ("label", "on", "off"),
    [("Feedback", "exact", "pegs"), ("Holes", "both", "none"), ("Pegs", "5", "4")],
)
def test_the_guess_limit_follows_the_board_unless_it_was_set(player, preset, limit, label, on, off):
    change(player, "Board", preset)
    before = change(player, "Guesses", str(limit)) if limit else player.settings.rules
    for _ in range(2):
        varied = change(player, label, on)
        assert varied.guesses == limit if limit else varied.guesses >= before.guesses
        assert change(player, label, off) == before


def test_a_larger_board_gets_more_guesses_and_zx_keeps_a_limit_that_was_set(player):
    assert [change(player, "Pegs", pegs).guesses for pegs in "654"] == [14, 12, 10]
    for label, typed, guesses in (("Digits", "4", 12), ("Guesses", "7", 7), ("Digits", "3", 7)):
        change(player, label, typed, zx_fields)
        assert player.settings.zx_rules.guesses == guesses


def test_word_lists_come_back_with_the_custom_board(player):
    change(player, "Codes", "cat cot cut")
    change(player, "Extra guesses", "oat out")
    own = change(player, "Guesses", "4")
    for label, typed in (("Board", "bulls"), ("Pegs", "5"), ("Board", "original")):
        change(player, label, typed)
    assert player.settings.rules == PRESETS["original"]
    assert change(local_player(), "Board", "custom") == own
    assert change(local_player(), "Hard", "yes").guesses == 4


@pytest.mark.parametrize(
    ("way", "repeats", "guess_repeats"),
    [("no", False, "refuse"), ("only", False, "allow"), ("blanked", False, "blank")],
)
def test_each_way_with_repeats_is_set_and_taken_back(player, way, repeats, guess_repeats):
    rules = change(player, "Repeats", way)
    assert (rules.repeats, rules.guess_repeats) == (repeats, guess_repeats)
    assert change(player, "Repeats", "yes") == Settings().rules


def test_stepping_through_the_boards_meets_each_and_comes_round(player):
    def round_trip(steps):
        for _ in range(steps):
            player.change_settings(next(settings_fields(Draft(player.settings))).step(1).settings)
            yield player.settings.rules

    first, *others = (board.rules for board in NAMED_BOARDS.values())
    assert [*round_trip(len(PRESETS))] == [*others, first]
    own = change(player, "Pegs", "7")
    assert [*round_trip(len(PRESETS) + 1)] == [first, *others, own]


def test_two_keypegs_each_store_only_what_they_changed():
    one, other = local_player(), local_player()
    assert one.settings == other.settings == Settings()
    change(one, "Hard", "yes"), change(one, "Assist", "yes")
    change(other, "Symbols", "RGBYOP")
    stored = local_player().settings
    assert (stored.rules.hard, stored.assist, stored.rules.symbols) == (True, True, "RGBYOP")


def test_two_changes_that_cannot_both_hold_leave_the_later():
    one, other = local_player(), local_player()
    assert one.settings == other.settings
    change(one, "Repeats", "no")
    assert change(other, "Pegs", "9") == local_player().settings.rules
    assert other.settings.rules.pegs == 9


def test_hard_play_as_in_wordle_is_offered_under_marks_and_goes_with_them(player):
    with pytest.raises(KeypegError, match="Type yes or no"):
        change(player, "Hard", "wordle")
    words = change(player, "Board", "words")
    assert change(player, "Hard", "yes") == words.vary(hard=True)
    assert change(player, "Hard", "wordle") == words.vary(wordle_hard=True)
    assert not change(player, "Feedback", "pegs").rows_bind_guesses


def test_the_players_signs_serve_every_board_and_leave_it_a_preset(player):
    change(player, "Board", "beginner")
    assert change(player, "Marks", "2 1 0") == PRESETS["beginner"]
    with pytest.raises(KeypegError, match="three different signs"):
        change(player, "Marks", "21")
    change(player, "Board", "words")
    settings = local_player().settings
    assert (settings.plan().rules.marks, settings.assistant_rules.marks) == ("210", "210")
    change(player, "Marks", "usual")
    assert not player.settings.plan().rules.marks


@pytest.mark.parametrize("pasted", ["crane slate guano", "planet garden silver"])
def test_another_list_keeps_the_guess_limit(player, pasted):
    change(player, "Board", "words")
    rules = change(player, "Codes", pasted)
    assert (len(rules.codes), rules.guesses) == (3, 6)
