"""Pages with no script, with a notch, on a low screen, and with text that comes late."""

import pytest
from playwright.sync_api import expect

from tests.ui.web.browser.tab import CHALLENGE, SECRET, Tab, scored

LESSON = "Row 1 told you less than it might have. " * 30


@pytest.fixture
def plain(chromium, server):
    tab = Tab(chromium, server.address, "phone", java_script_enabled=False)
    tab.page.emulate_media(reduced_motion="reduce")
    yield tab
    tab.page.context.close()
    assert tab.faults == []


def test_both_roles_are_played_with_no_script(plain):
    plain.visit(CHALLENGE)
    for guess in ("1122", SECRET):
        plain.find("textbox", "Your code").fill(guess)
        with plain.page.expect_navigation():
            plain.page.keyboard.press("Enter")
    assert plain.rows() == scored("1122", SECRET)

    plain.page.goto("/play/make")
    plain.find("button", "Go on").click()
    plain.find("radiogroup", "exact").get_by_role("radio", name="4").click()
    plain.find("button", "Score").click()
    plain.find("button", "Go on").click()
    expect(plain.find("button", "Another game")).to_be_visible()


def test_a_sheet_is_opened_closed_and_used_with_no_script(plain):
    plain.visit(CHALLENGE)
    for link, is_open in (("More", True), ("Close", False), ("More", True)):
        plain.find("link", link).click()
        expect(plain.find("button", "Resign")).to_be_visible(visible=is_open)
    plain.find("button", "Resign").click()
    expect(plain.find("button", "Another game")).to_be_visible()
    expect(plain.page.get_by_role("dialog")).to_have_count(0)


def test_a_game_can_be_played_when_a_script_is_blocked(phone):
    phone.page.route("**/keys.js", lambda route: route.fulfill(content_type="text/plain", body=""))
    phone.visit(CHALLENGE)
    assert phone.find("textbox", "Your code").is_visible()
    phone.find("textbox", "Your code").fill("1122")
    with phone.page.expect_navigation():
        phone.find("button", "Play").tap()
    assert phone.rows() == scored("1122")
    phone.faults[:] = [fault for fault in phone.faults if "MIME type" not in fault]


@pytest.mark.parametrize(
    ("path", "name"), [(CHALLENGE, "Play"), ("/play/settings", "Play on this board")]
)
def test_the_controls_keep_clear_of_a_notch_on_any_side(chromium, server, path, name):
    with Tab(chromium, server.address, "phone") as phone:
        insets = dict.fromkeys(("top", "right", "bottom", "left"), 30)
        phone.protocol.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        phone.visit(path)
        for control in (phone.find("link", "Menu"), phone.page.get_by_text(name, exact=True)):
            box = control.bounding_box()
            assert 30 <= box["x"] <= 330 - box["width"]
            assert 30 <= box["y"] <= 610 - box["height"]


def test_a_sheet_scrolls_on_a_low_screen(chromium, server):
    with Tab(chromium, server.address, "phone") as phone:
        phone.page.set_viewport_size({"width": 640, "height": 240})
        phone.visit(CHALLENGE)
        phone.press("More")
        expect(phone.page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
        phone.press("Close")
        expect(phone.page.get_by_role("dialog")).to_have_count(0)


def is_lesson(request):
    return request.url.endswith("/lesson")


def win(tab):
    """Return the place of the lesson."""
    tab.visit(CHALLENGE)
    tab.play(SECRET)
    return tab.page.locator("[data-later]")


def test_the_lesson_is_shown_and_announced_and_moves_no_button(tab):
    with tab.slow_network(is_lesson) as network:
        place = win(tab)
        before = tab.find("button", "Another game").bounding_box()
        assert place.is_hidden()
        network.answer(body=LESSON)
    expect(place).to_have_text(LESSON)
    expect(tab.page.locator("[aria-live]")).to_have_text(LESSON)
    assert tab.find("button", "Another game").bounding_box() == before


def test_a_lesson_that_is_refused_takes_no_room(phone):
    with phone.slow_network(is_lesson) as network:
        place = win(phone)
        network.answer(status=422, body="No lesson.")
    assert place.is_hidden()


def test_nothing_waits_for_the_lesson_and_the_next_page_gives_it_up(phone):
    with phone.slow_network(is_lesson) as network:
        win(phone)
        request = network.next_held().request
        with phone.page.expect_event("requestfailed", lambda failed: failed == request):
            phone.press("Another game")
    assert phone.draft() == "...."
