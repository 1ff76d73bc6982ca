"""What is on a phone's screen stands where it can be seen and reached."""

from playwright.sync_api import expect

from keypeg.formats.game_id import game_id
from tests.ui.web.browser.tab import CHALLENGE, SECRET, STANDARD, centre, scored

OVERFLOWS = """["html", "[aria-label='The board']"]
    .map(selector => document.querySelector(selector))
    .map(x => [x.scrollWidth - x.clientWidth, x.scrollHeight - x.clientHeight])"""


def test_a_whole_standard_game_fits_a_phone_without_scrolling(phone):
    guesses = [symbol * 4 for symbol in STANDARD.symbols] + ["1234", "5678"]
    phone.visit(CHALLENGE)
    # Moving pegs must fit too, but they take long to draw, so the middle rows are still.
    for some in (guesses[:1], guesses[1:-2], guesses[-2:-1], guesses[-1:]):
        assert phone.page.evaluate(OVERFLOWS) == [[0, 0], [0, 0]]
        expect(phone.find("button", "Play")).to_be_in_viewport(ratio=1)
        phone.page.emulate_media(reduced_motion="reduce" if some[1:] else "no-preference")
        for guess in some:
            phone.page.keyboard.type(f"{guess}\n")
            phone.settle()
    assert phone.page.evaluate(OVERFLOWS)[0] == [0, 0]
    assert phone.page.evaluate("[innerWidth, innerHeight]") == [360, 640]
    assert phone.rows() == scored(*guesses)


def test_each_mark_of_a_long_row_stands_under_its_own_peg(phone):
    phone.visit(f"/g/{game_id(STANDARD.vary(pegs=12, feedback='marks'), SECRET * 3)}")
    phone.page.keyboard.type("123456781234\n")
    for place in (0, 11):
        hole = phone.page.locator(".played .hole").nth(place)
        peg, mark = centre(hole.locator(".peg")), centre(hole.locator(".key"))
        assert abs(mark[0] - peg[0]) < 1
        assert mark[1] > peg[1] + 12


def test_the_first_page_and_the_named_boards_need_no_scrolling(phone):
    phone.page.request.post("/play/settings", form={"Pegs": 6})
    for path in ("/play/break", "/play/ladder", "/play/break"):
        phone.visit(path)
        phone.play("112233")
    phone.visit("/")
    expect(phone.find("link", "Past games")).to_be_in_viewport(ratio=1)
    phone.visit("/play/settings")
    assert phone.page.evaluate("document.documentElement.scrollHeight") == 640


def test_the_controls_keep_clear_of_a_notch_on_any_side(phone):
    phone.add_notches(30)
    for path, name in [(CHALLENGE, "Play"), ("/play/settings", "Play on this board")]:
        phone.visit(path)
        for control in (phone.find("link", "Menu"), phone.page.get_by_text(name, exact=True)):
            box = control.bounding_box()
            assert 30 <= box["x"] <= 330 - box["width"]
            assert 30 <= box["y"] <= 610 - box["height"]


def test_a_phone_on_its_side_shows_a_codemaker_all_that_is_said(phone):
    phone.resize(640, 360)
    phone.visit("/play/make")
    expect(phone.page.get_by_text("right colour, wrong place")).to_be_in_viewport(ratio=0.9)


def test_a_dialog_scrolls_on_a_low_screen(phone):
    phone.resize(640, 240)
    phone.visit(CHALLENGE)
    phone.press("More")
    expect(phone.page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    phone.press("Close")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
