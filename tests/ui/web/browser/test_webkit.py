"""The main journeys in WebKit, on a screen of a phone's size."""

import pytest

from tests.support import fitting_codes
from tests.ui.web.browser.tab import CHALLENGE, SECRET, STANDARD, scored

pytestmark = pytest.mark.sweep

DIALOG_BOX = """(({ x, y, width, height }) => [x, y, width, height])(
    document.querySelector("dialog[open]").getBoundingClientRect()
)"""


def test_a_code_is_broken_without_scrolling_and_reviewed(webkit):
    webkit.visit(CHALLENGE)
    webkit.play("1111")
    sizes = "const x = document.documentElement; return [x.scrollWidth, x.scrollHeight]"
    assert webkit.session.run(sizes) == [360, 640]
    webkit.play(SECRET)
    assert webkit.rows() == scored("1111", SECRET)
    webkit.follow("Review")
    webkit.sees("was best")


def test_a_code_is_made_and_a_wrong_score_is_fixed(webkit):
    webkit.follow("Make a code")
    [(guess,)] = webkit.rows()
    webkit.score((0, 1))
    webkit.press("Fix the score of row 1")
    webkit.score((4, 0), "Fix")
    assert webkit.rows() == [(guess, (4, 0))]
    webkit.sees("Another game")


@pytest.mark.parametrize(
    ("path", "presses"), [(CHALLENGE, ["More"]), ("/play/assistant", ["Start", "Paste rows"])]
)
def test_a_dialog_stands_as_it_does_in_chromium(webkit, phone, path, presses):
    for tab in (webkit, phone):
        tab.visit(path)
        for name in presses:
            tab.press(name)
    box = webkit.session.run(f"return {DIALOG_BOX}")
    # The engines may break a line of text in different places.
    assert box == pytest.approx(phone.page.evaluate(DIALOG_BOX), abs=25)
    webkit.press("Close")
    assert not webkit.has("dialog[open]")


def test_rows_are_pasted(webkit):
    webkit.visit("/play/assistant")
    webkit.fill("Paste a riddle", "RRGG 1 1")
    webkit.press("Work it out")
    assert webkit.rows()[0] == ("redredgreengreen", (1, 1))


def test_settings_are_stepped_and_then_played(webkit):
    webkit.follow("Settings")
    webkit.follow("Change the rules")
    plus = webkit.find("+", "#field-colours + button")
    for _ in range(4):
        webkit.touch(plus)
    webkit.follow("Play on this board")
    assert webkit.session.run("return tray.children.length") == 12


def test_a_puzzle_is_solved(webkit):
    webkit.follow("More games")
    webkit.follow("Puzzles")
    webkit.press("Start")
    [answer] = fitting_codes(STANDARD, webkit.rows())
    webkit.play(answer, "Answer")
    webkit.sees("Another puzzle")
