"""axe finds no fault in any kind of page, in either theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support import sweep
from tests.ui.web.browser.endings import lose_a_match, win_a_zx_game, win_the_daily
from tests.ui.web.browser.tab import CHALLENGE, SECRET
from tests.ui.web.browser.test_hints import climb_to_the_grid

# A theme changes only colours, so the other rules need not run again in the second one.
_RULES_BY_THEME = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
_VIOLATIONS = """async options => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.flatMap(rule => rule.nodes.map(x => `${x.html} ${x.failureSummary}`));
}"""
# The first group has the pages with most controls. The others are made of the same parts.
PAGES = [
    ["/play/settings", "/play/calendar", "/play/make", "/g/nonsense"],
    ["/play/settings/rules", "/play/modes", "/play/waiting", "/play/topics/program"],
    ["/", "/play/topics", "/play/topics/coach", "/play/id", "/play/learn", f"{CHALLENGE}/help"],
    ["/play/zx", "/play/zx/break", "/play/puzzle/start", "/play/drill", "/play/duel"],
    ["/daily-word", "/play/word-games", "/play/word-games/make", "/play/words/help"],
    ["/play/word-games/invite", "/play/puzzle/print?board=words", "/play/puzzle/print?count=1"],
]


@pytest.fixture(params=sweep(_RULES_BY_THEME, 1))
def audit(request):
    """Gathers the violations of all the pages, so that one run shows them all."""
    theme, script, violations = request.param, Axe().axe_script, []

    def audit(tab):
        page = tab.page
        if not page.evaluate("'axe' in window"):
            # Given in this way, the script is compiled once for all pages.
            tab.protocol.send("Runtime.evaluate", {"expression": script})
        page.emulate_media(color_scheme=theme)
        found = page.evaluate(_VIOLATIONS, _RULES_BY_THEME[theme])
        violations.extend(f"{page.title()}: {fault}" for fault in found)

    yield audit
    if violations:
        pytest.fail("\n".join(violations), pytrace=False)


@pytest.mark.parametrize("paths", sweep(PAGES, 1))
def test_pages_as_they_open(phone, audit, paths):
    for path in paths:
        phone.visit(path)
        audit(phone)


def test_the_pages_of_a_game_and_its_records(tab, audit):
    tab.visit(CHALLENGE)
    tab.play("1533")
    tab.put("12")
    tab.press("Play")
    audit(tab)
    for opener in ("More", "Resign"):
        tab.press(opener)
        audit(tab)
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.type(f"34\n{SECRET}\n")
    tab.sees("Another game")
    audit(tab)
    tab.follow("Review")
    tab.page.locator("summary").first.click()
    audit(tab)
    for path in ("/play/games", "/play/games/1/codes/2", "/play/stats", "/"):
        tab.visit(path)
        audit(tab)


def test_the_endings_of_a_daily_a_match_and_a_zx_game(phone, audit):
    for end in (win_the_daily, lose_a_match, win_a_zx_game):
        end(phone)
        audit(phone)


def test_a_hint_with_its_grid(phone, audit):
    climb_to_the_grid(phone, "1122", "3344", "1536", "1783")
    audit(phone)
    phone.press("4 in place 2")
    audit(phone)


def test_the_pages_of_an_invitation(phone, desktop, audit):
    host, friend = phone, desktop
    host.visit("/play/invite")
    audit(host)
    host.find("textbox", "Your name").fill("Ann")
    host.press("Make an invitation")
    audit(host)
    friend.visit(host.page.url)
    audit(friend)
    friend.press("Join the match")
    friend.play("1234", "Hide it")
    audit(friend)
    friend.visit(f"{friend.page.url}/leave")
    audit(friend)
    friend.press("Leave the match")
    host.sees("has left the match")
    audit(host)
    friend.visit(host.page.url)
    audit(friend)


def test_the_pages_of_a_challenge(phone, audit):
    phone.visit("/play/challenge")
    phone.play("1234", "Hide it")
    audit(phone)
    phone.press("Go on")
    audit(phone)


def test_the_assistant_and_its_box_for_rows(phone, audit):
    phone.visit("/play/assistant")
    audit(phone)
    phone.find("textbox", "Paste a riddle").fill("SPIES 3\nSPARE\nTRIES\nFRIES")
    phone.press("Work it out")
    audit(phone)
    phone.press("Paste rows")
    audit(phone)
    phone.find("textbox", "Paste rows").fill("FRIES 4")
    phone.press("Add the rows")
    audit(phone)
    phone.find("link", "I take it").click()
    phone.is_headed("Your board")
    audit(phone)


def test_the_keyboard_and_the_marks_of_a_word_game(phone, audit):
    phone.visit("/play/assistant")
    phone.find("textbox", "Paste a riddle").fill("Wordle\ncat dog cot")
    phone.press("Work it out")
    phone.play("act", "Next")
    audit(phone)
    phone.page.keyboard.type("YYG\n")
    phone.sees("The word is")
    audit(phone)


def test_the_marks_and_corrections_of_a_word_played_elsewhere(phone, audit):
    phone.visit("/play/word-assistant")
    phone.sees("Enter each word")
    phone.page.keyboard.type("crane\n--GG-\nplant\n")
    phone.sees("What did PLANT score?")
    audit(phone)
    phone.page.keyboard.type("--GY-\n")
    phone.find("button", "Row 2: plant --GG-").wait_for()
    audit(phone)


def test_the_grid_of_a_word(phone, audit):
    phone.visit("/play/word-games/puzzle")
    while not phone.page.locator(".grid").count():
        phone.press("Hint")
    audit(phone)
