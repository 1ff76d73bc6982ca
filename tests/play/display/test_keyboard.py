"""The keyboard of a list has a key for every symbol, laid out as its players know them."""

import pytest

from keypeg.core.rules import PRESETS, STANDARD
from keypeg.game import Game
from keypeg.play.display.keyboard import lines_of_keys, shows_capitals


def listing(codes):
    return STANDARD.vary(feedback="marks", codes=codes)


def test_a_key_shows_the_best_mark_that_its_letter_has_had():
    game = Game(PRESETS["words"], ["eerie=--Y-G", "react=YYGY-"])
    marks = dict(key for line in lines_of_keys(game) for key in line)
    assert [marks[letter] for letter in "eriz"] == ["G", "Y", "-", ""]


def test_an_accent_that_is_ignored_marks_the_plain_key():
    game = Game(listing("été thé").vary(ignore_accents=True), ["thé=Y-G"])
    assert ("e", "G") in lines_of_keys(game)[0]


@pytest.mark.parametrize(
    ("codes", "lines"),
    [
        ("cat dog", "qwertyuiop asdfghjkl zxcvbnm"),
        ("CAT DOG", "QWERTYUIOP ASDFGHJKL ZXCVBNM"),
        ("año sol", "qwertyuiop asdfghjklñ zxcvbnm"),
        ("bär öde tür", "äöü qwertyuiop asdfghjkl zxcvbnm"),
        ("кот дом", "йцукенгшщзхъ фывапролджэ ячсмитьбю"),
        ("1+2=3 8/4=2", "1234567890 +/="),
        ("אבגדהו זחטיכל", "אבגדהו זחטיכל"),
    ],
)
def test_the_layout_follows_the_alphabet(codes, lines):
    keys = lines_of_keys(Game(listing(codes)))
    assert ["".join(key.symbol for key in line) for line in keys] == lines.split()


def test_tiles_show_capitals_only_where_each_letter_has_its_own():
    lists = ("cat dog", "maß mal", "kır kir")
    assert [shows_capitals(listing(codes)) for codes in lists] == [True, False, False]
