"""The menus for someone who plays Words, whether or not that is their board."""

import re
from dataclasses import replace

import pytest

from keypeg.core.rules import PRESETS, STANDARD
from keypeg.play.menus.entries import ENTRIES, help_menu, main_menu, numbered_menu
from keypeg.play.menus.items import Draft, follow
from keypeg.play.sessions.commands import Resign

WORDS = PRESETS["words"]
MAIN = main_menu(help_menu())


def entries(player, *path):
    menu, _ = follow(MAIN, path, player)
    return {entry.word: entry for entry in menu.entries(player)}


def said_by(form, player):
    fields = form.fields(Draft(player.settings))
    return " ".join(f"{f.title} {f.note} {[*(f.choices or {}).values()]}" for f in fields)


@pytest.mark.parametrize("word", ["match", "duel"])
def test_a_match_of_words_has_its_terms_and_leaves_the_board_alone(player, word):
    form, _ = follow(ENTRIES["word-games"].open(player), [word], player)
    assert "A missed word counts 7." in said_by(form, player)
    assert form.starts[0].open(player).view.rules == WORDS
    assert player.settings.rules == STANDARD


def test_on_the_board_words_nothing_is_offered_twice_or_in_vain(player):
    player.change_settings(replace(player.settings, rules=WORDS))
    assert entries(player).keys() & {"words", "word-games"} == {"word-games"}
    assert "ladder" not in entries(player, "more")


@pytest.mark.parametrize("path", ["settings rules", "settings other", "more match", "puzzle"])
def test_on_the_board_words_no_form_speaks_of_codes_or_pegs(player, path):
    player.change_settings(replace(player.settings, rules=WORDS))
    form, _ = follow(MAIN, path.split(), player)
    assert not re.findall(r"(?i)\b(?:code|peg|colour|break)\w*", said_by(form, player))


def test_a_lost_daily_has_no_mark_of_a_win(player):
    session = entries(player)["daily-word"].open(player)
    session.do(Resign())
    session.do(Resign())
    entry = entries(player)["daily-word"]
    assert (entry.detail, entry.is_won) == ("Lost", False)


@pytest.mark.parametrize("first", [MAIN, numbered_menu()], ids=["nested", "numbered"])
@pytest.mark.parametrize("rules", [STANDARD, WORDS], ids=["pegs", "words"])
def test_more_repeats_nothing_of_the_first_menu(player, first, rules):
    player.change_settings(replace(player.settings, rules=rules))
    more, _ = follow(first, ["more"], player)
    words = [entry.word for menu in (first, more) for entry in menu.entries(player)]
    assert {word for word in words if words.count(word) > 1} <= {"learn"}  # a newcomer's offer
