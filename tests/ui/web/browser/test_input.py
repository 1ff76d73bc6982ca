"""The ways to play a row: by keys, by dragging, by one thumb, and with no script at all."""

from playwright.sync_api import expect

from keypeg.formats.game_id import game_id
from tests.ui.web.browser.tab import CHALLENGE, SECRET, STANDARD, centre, scored


def tab_to(tab, element):
    for _ in range(40):
        if element.evaluate("element => element === document.activeElement"):
            return
        tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {element}")


def drag(tab, source, target):
    if not tab.has_touch:
        source.drag_to(target, steps=3)
        return
    start, end = centre(source), centre(target)
    tab.finger("touchStart", start)
    tab.finger("touchMove", end)
    tab.finger("touchEnd")


def test_the_keyboard_alone_breaks_a_code_and_opens_its_review(desktop):
    keyboard = desktop.page.keyboard
    desktop.visit(CHALLENGE)
    for key in ("1", "2", "8", "Backspace", "ArrowUp", "ArrowRight", "4"):
        keyboard.press(key)
    assert desktop.draft() == "1214"
    keyboard.type(f"\n{SECRET}\n")  # without waiting for the first score
    review = desktop.find("link", "Review")
    expect(review).to_be_visible()
    assert desktop.rows() == scored("1214", SECRET)
    tab_to(desktop, review)
    keyboard.press("Enter")
    expect(desktop.find("link", "Retry row 2")).to_be_visible()


def test_the_keyboard_alone_gets_from_the_first_page_to_a_score(desktop):
    desktop.visit("/")
    tab_to(desktop, desktop.find("link", "Make a code"))
    desktop.page.keyboard.press("Enter")
    expect(desktop.find("button", "Score")).to_be_visible()
    desktop.page.keyboard.type("12\n")
    expect(desktop.find("group", "Row 2")).to_be_visible()
    assert desktop.rows()[0][1] == (1, 2)


def test_pegs_are_dragged_into_the_row_along_it_and_off_it(tab):
    tab.visit(CHALLENGE)
    drag(tab, tab.peg("5"), tab.place(3))
    drag(tab, tab.peg("2"), tab.place(1))
    assert tab.draft() == "2.5."
    drag(tab, tab.place(1), tab.place(3))
    assert tab.draft() == "5.2."
    drag(tab, tab.place(1), tab.page.get_by_role("heading", level=1))
    assert tab.draft() == "..2."


def test_backspace_takes_back_a_part_of_a_score_and_the_next_dial_is_marked(desktop):
    desktop.visit("/play/make")
    marked = []
    for key in ("2", "Backspace", "Backspace", "1", "0"):
        desktop.page.keyboard.press(key)
        marked += desktop.page.locator(".dial.next .label").all_inner_texts()
    desktop.press("Score")
    assert desktop.rows()[0][1] == (1, 0)
    assert marked == ["misplaced", "exact", "exact", "misplaced", "exact"]


def test_each_mark_of_a_long_row_stands_under_its_own_peg(phone):
    phone.visit(f"/g/{game_id(STANDARD.vary(pegs=12, feedback='marks'), SECRET * 3)}")
    phone.page.keyboard.type("123456781234\n")
    for place in (0, 11):
        hole = phone.page.locator(".played .hole").nth(place)
        peg, mark = centre(hole.locator(".peg")), centre(hole.locator(".key"))
        assert abs(mark[0] - peg[0]) < 1
        assert mark[1] > peg[1] + 12


def test_a_whole_standard_game_fits_a_phone_without_scrolling(phone):
    phone.page.emulate_media(reduced_motion="no-preference")
    board = phone.find("region", "The board")
    overflow = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    guesses = [symbol * 4 for symbol in STANDARD.symbols] + ["1234", "5678"]
    phone.visit(CHALLENGE)
    for guess in [*guesses, None]:
        assert phone.page.locator("html").evaluate(overflow) == [0, 0]
        assert phone.page.evaluate("[innerWidth, innerHeight]") == [360, 640]
        if guess:
            assert board.evaluate(overflow) == [0, 0]
            expect(phone.find("button", "Play")).to_be_in_viewport(ratio=1)
            phone.page.keyboard.type(f"{guess}\n")
            phone.settle()
    assert phone.rows() == scored(*guesses)


def test_a_screen_reader_is_told_each_score(desktop):
    desktop.visit(CHALLENGE)
    desktop.play("1533")
    expect(desktop.page.locator("[aria-live]")).to_contain_text("1 exact, 2 misplaced")
