"""axe finds no fault in any kind of page, in either theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.ui.web.browser.tab import CHALLENGE, SECRET

# A theme changes only colours, so the other rules need not run again in the second one.
_RULES_BY_THEME = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
_VIOLATIONS = """async options => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.flatMap(rule => rule.nodes.map(x => `${x.html} ${x.failureSummary}`));
}"""


class Audit:
    """Gathers the violations of all the pages, so that one run shows them all."""

    def __init__(self):
        self.script, self.violations = Axe().axe_script, []

    def __call__(self, tab):
        page = tab.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(self.script)
        for theme, rules in _RULES_BY_THEME.items():
            page.emulate_media(color_scheme=theme)
            found = page.evaluate(_VIOLATIONS, rules)
            self.violations += [f"{page.title()}, {theme}: {fault}" for fault in found]


@pytest.fixture
def audit():
    audit = Audit()
    yield audit
    if audit.violations:
        pytest.fail("\n".join(audit.violations), pytrace=False)


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/play/topics",
        "/play/topics/coach",
        "/play/settings",
        "/play/id",
        "/play/calendar",
        "/play/zx",
        "/play/zx/break",
        "/play/make",
        "/play/learn",
        "/play/puzzle/start",
        "/play/drill",
        "/play/challenge",
        f"{CHALLENGE}/help",
    ],
)
def test_a_page_as_it_opens(phone, audit, path):
    phone.visit(path)
    audit(phone)


def test_the_pages_of_a_game_and_its_records(tab, audit):
    tab.visit(CHALLENGE)
    tab.play("1533")
    tab.put("12")
    tab.press("Play")
    audit(tab)
    tab.press("More")
    audit(tab)
    tab.page.keyboard.press("Escape")
    tab.play("34")
    tab.play(SECRET)
    audit(tab)
    tab.follow("Review")
    audit(tab)
    for path in ("/play/stats", "/"):
        tab.visit(path)
        audit(tab)


def test_the_pages_of_an_invitation(phone, desktop, audit):
    host, friend = phone, desktop
    host.visit("/play/invite")
    audit(host)
    host.find("textbox", "Your name").fill("Ann")
    host.press("Make an invitation")
    audit(host)
    friend.visit(host.page.url)
    audit(friend)


def test_the_assistant_and_its_box_for_rows(phone, audit):
    phone.visit("/play/assistant/start")
    audit(phone)
    phone.press("Paste rows")
    audit(phone)


def test_the_keyboard_and_the_marks_of_a_word_game(phone, audit):
    phone.visit("/play/assistant")
    phone.find("textbox", "Word list").fill("cat dog cot")
    phone.press("Start")
    phone.play("act", "Next")
    audit(phone)
    phone.page.keyboard.type("YYG\n")
    phone.sees("Only 1 code")
    audit(phone)


def test_a_refusal(phone, audit):
    phone.visit("/g/nonsense")
    audit(phone)
