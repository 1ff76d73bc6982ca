"""What a sheet of puzzles says. The browser's tests print it."""

import pytest

from keypeg import PRESETS, Rules
from keypeg.engine.control import Control
from keypeg.ui.web.worksheet import Worksheet
from tests.ui.web.client import Page

WORDS = PRESETS["words"]


def sheet_of(rules, count=1):
    return Page("", 200, {}, Worksheet.make(rules, "easy", count, 1, Control()).as_file())


def test_a_file_stands_alone_and_a_users_list_stays_text():
    sheet = sheet_of(Rules(codes=["<i>", "<p>", "a&b", "<a>"], feedback="marks"))
    assert all(code in sheet.text for code in ("<i>", "<p>", "a&b", "<a>"))
    assert not {tag for tag, _ in sheet.tags} & {"a", "script", "img"}
    assert {attrs["href"] for _, attrs in sheet.tags if "href" in attrs} == {"data:,"}
    assert "url(" not in sheet.html
    assert "@import" not in sheet.html


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (Rules(), "A colour may repeat. right colour, right place. right colour, wrong place."),
        (PRESETS["zx"], "No digit repeats in it. First number: how many digits are in the code."),
        (PRESETS["bagels"], "Every copy in a guess earns a key peg"),
        (PRESETS["bulls"].vary(pegs=2, no_leading_zero=True), "It does not start with 0."),
        (Rules(3, "123", feedback="common"), "It is none of the rows."),
        (Rules(3, "123", holes="guess"), "A hole, _, matches nothing."),
        (WORDS, "Find the common word of 5 letters"),
        (WORDS.vary(codes=WORDS.codes[:100]), " ".join(WORDS.codes[:100])),
        (Rules(codes=["cat"]), "Puzzle 1 Cross out cat Answer"),
    ],
)
def test_a_sheet_gives_all_that_a_pupil_must_know(rules, said):
    assert said in sheet_of(rules).text.rpartition("Answers")[0]


def test_the_answers_say_which_letter_each_colour_of_the_solutions_has():
    assert "W is white and K is black." in sheet_of(PRESETS["tabletop"]).text


def test_pictures_that_differ_only_in_colour_become_letters():
    text = sheet_of(Rules(3, "🔴🟢🔵")).text
    assert "out of the colours R G B" in text
    assert not {*text} & {*"🔴🟢🔵"}
