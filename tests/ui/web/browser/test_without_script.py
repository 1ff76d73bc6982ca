"""Every page can be used in a browser that runs no script, or that blocks one."""

import pytest
from playwright.sync_api import expect

from tests.ui.web.browser.tab import CHALLENGE, SECRET, Tab, scored
from tests.ui.web.browser.test_words import GUARD


@pytest.fixture(scope="module")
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


def test_a_word_is_typed_and_its_keyboard_is_marked_with_no_script(plain):
    plain.visit(GUARD)
    plain.find("textbox", "Your word").fill("crane")
    with plain.page.expect_navigation():
        plain.page.keyboard.press("Enter")
    expect(plain.peg("a")).to_have_accessible_description("exact")


def test_a_dialog_is_opened_closed_and_used_with_no_script(plain):
    plain.visit("/play/break")
    for link, is_open in (("More", True), ("Close", False), ("More", True)):
        plain.find("link", link).click()
        expect(plain.find("link", "Resign")).to_be_visible(visible=is_open)
    plain.find("link", "Resign").click()
    plain.find("button", "Yes, resign").click()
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
