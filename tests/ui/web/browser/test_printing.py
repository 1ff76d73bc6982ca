"""A sheet of puzzles, as a browser prints it."""

import re
import subprocess

import pytest

from keypeg import PRESETS, Rules
from keypeg.engine.control import Control
from keypeg.ui.web.worksheet import Worksheet
from tests.support import sweep
from tests.ui.web.browser.programs import can_read_pdf

BOARDS = {
    "12 pegs": Rules(12, "12"),
    "23 rows": PRESETS["bulls"].vary(feedback="common"),
    "16 colours": Rules().vary(colors=16, pegs=3, feedback="exact"),
    "12 marks": Rules(12, "12", feedback="marks"),
    "holes": Rules(holes="both"),
    **PRESETS,
}
_NARROWEST_PAGE = 687  # A4 without its margins, in pixels

pytestmark = pytest.mark.skipif(not can_read_pdf(), reason="needs Poppler's pdftotext")


def printed(tab, paper):
    """The text of each page."""
    command, pdf = ["pdftotext", "-", "-"], tab.page.pdf(format=paper)
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    return text.split("\f")[:-1]


def test_print_under_puzzles_gives_two_pages_and_then_the_answers(phone):
    phone.visit("/play/puzzle")
    phone.press("Print a sheet")
    phone.page.evaluate("() => { print = () => { window.isPrinted = true; }; }")
    phone.press("Print")
    assert phone.page.evaluate("isPrinted && document.documentElement.scrollWidth <= 360")

    phone.visit("/play/puzzle/print?seed=1")
    first, second, third, *_ = printed(phone, "Letter")  # which is the shorter paper
    assert first.startswith("Mastermind puzzles")
    assert "Print" not in first
    assert [page.count("Puzzle ") for page in (first, second, third)] == [4, 4, 0]
    assert not re.search("Answers|Solution|2773", first + second)
    assert third.startswith("Answers")
    phone.follow("Back")
    phone.is_headed("Puzzles")


@pytest.mark.parametrize("board", sweep(BOARDS, 1))
def test_no_puzzle_is_cut_by_a_page_or_by_its_edge(desktop, board):
    desktop.resize(_NARROWEST_PAGE, 900)
    desktop.page.set_content(Worksheet.make(BOARDS[board], "hard", 6, 1, Control()).as_file())
    desktop.page.emulate_media(media="print")
    widest = desktop.page.evaluate("document.documentElement.scrollWidth")
    desktop.page.emulate_media(media="null")
    assert widest <= _NARROWEST_PAGE
    for paper in ("A4", "Letter"):
        pages = [page for page in printed(desktop, paper) if "Puzzle " in page]
        assert sum(page.count("Puzzle ") for page in pages) == 6
        for page in pages:
            assert page.count("Puzzle ") == page.count("Answer") == page.count("Working")
            assert "Solution" not in page
