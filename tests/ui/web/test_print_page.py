"""Print, under Puzzles."""

import pytest

from keypeg import PRESETS
from keypeg.engine.control import Control
from keypeg.ui.web import limits
from keypeg.ui.web.worksheet import Worksheet
from tests.ui.web.client import Page

PRINT = "/play/puzzle/print"


def test_the_page_has_the_sheet_of_the_command(guest):
    page = guest.get(f"{PRINT}?board=zx&level=hard&count=2&seed=-7")
    file = Worksheet.make(PRESETS["zx"], "hard", 2, -7, Control()).as_file()
    assert Page("", 200, {}, file.partition("<body>")[2]).text in page.text


def test_a_new_sheet_follows_the_settings_and_gets_an_address_that_gives_it_again(guest):
    guest.post("/play/settings/rules", {"Pegs": "3"})
    page = guest.post("/play/puzzle", {"Puzzles": "easy", "start": "print"})
    assert page.path == f"{PRINT}?board=own&level=easy&count=8&seed=1"
    assert "Sheet 1 · 3 pegs, 8 colours · easy" in page.text


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("count=101", "from 1 to 100"),
        ("count=<b>", "'<b>' is not a number"),
        ("level=dire", "easy, medium or hard"),
        ("board=big", "not 'big'"),
        ("board=super", "for a guest"),
    ],
)
def test_a_refusal_keeps_the_choices_on_offer(guest, query, reason, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_CODES", 5000)
    page = guest.get(f"{PRINT}?seed=1&{query}")
    assert page.status == 422
    assert reason in page.text
    assert "Make this sheet" in page.text
