"""A board of words is spoken of in words and letters, and other boards as ever."""

import re

import pytest

from keypeg.core.rules import PRESETS, STANDARD
from keypeg.play.display.vocabulary import reworded
from tests.scripting import call


def test_names_and_guesses_are_never_reworded():
    said = [
        reworded(rules, "{} broke the code, {}. Codemaker next.", "Peg {0}", "broke")
        for rules in (PRESETS["words"], STANDARD)
    ]
    assert said == [
        "Peg {0} found the word, broke. Setter next.",
        "Peg {0} broke the code, broke. Codemaker next.",
    ]


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("break --secret guard", "help; xxxxx; cran; crane; guard"),
        ("break --evil", "crane; resign"),
        ("make", "help; GGGGG"),
        ("match --against human --bonus 1", "lambs; guard; help; guard"),
    ],
)
def test_a_game_of_words_names_no_code_peg_or_colour(command, typed):
    said = call(f"{command} --preset words", typed)
    assert not re.findall(r"(?i)\b(?:code|peg|colour|brok|break).*", said)
