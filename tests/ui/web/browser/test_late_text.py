"""The lesson of a game takes thinking, and so comes after the page that it belongs on."""

from playwright.sync_api import expect

from tests.ui.web.browser.tab import CHALLENGE, SECRET

LESSON = "Row 1 told you less than it might have. " * 30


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


def test_nothing_waits_for_the_lesson_and_one_that_is_refused_takes_no_room(phone):
    with phone.slow_network(is_lesson) as network:
        place = win(phone)
        network.answer(status=422, body="No lesson.")
        assert place.is_hidden()

        phone.page.reload()
        request = network.next_held().request
        with phone.page.expect_event("requestfailed", lambda failed: failed == request):
            phone.press("Another game")
    assert phone.draft() == "...."


def test_a_review_that_is_slow_to_come_says_so(phone):
    win(phone)
    # A page cannot be looked at while the next one loads, so the link is kept from being followed.
    phone.page.evaluate("addEventListener('click', (click) => click.preventDefault())")
    phone.touch(phone.find("link", "Review"))
    expect(phone.page.locator("#toast")).to_have_text("Thinking…")
    phone.page.route("**/notice", lambda route: route.fulfill(body="About a minute."))
    expect(phone.page.locator("#toast")).to_have_text("About a minute.")
