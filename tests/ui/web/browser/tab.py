"""A browser tab, used as a person would use it: by what things are, and what they are called."""

import re
import time

from playwright.sync_api import expect

from keypeg.core.presets import PRESETS
from keypeg.formats.game_id import game_id

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
PATIENCE_MILLISECONDS = 60_000

STANDARD = PRESETS["standard"]
SECRET = "1357"
CHALLENGE = f"/g/{game_id(STANDARD, SECRET)}"

_SETTLED = "#page:not([aria-busy], :has([data-at-once]))"
# A page takes two quicker presses on one spot for a double tap.
_SECONDS_BETWEEN_PRESSES = 0.35


class Tab:
    """Within `with`, no page may log an error, raise one, or ask another host for anything."""

    def __init__(self, chromium, address, device, **options):
        self.page = chromium.new_context(base_url=address, **DEVICES[device], **options).new_page()
        self.has_touch = device == "phone"
        self.faults = []
        self._address, self._last_press = address, 0
        self.page.set_default_timeout(PATIENCE_MILLISECONDS)
        self.page.on("console", self._check_message)
        self.page.on("request", self._check_request)
        self.page.on("pageerror", lambda error: self.faults.append(error.message))

    def __enter__(self):
        self.faults.clear()
        self.page.context.clear_cookies()
        self.page.emulate_media(color_scheme="light", reduced_motion="reduce")
        return self

    def __exit__(self, *_):
        self.page.evaluate("location.origin === 'null' || sessionStorage.clear()")
        self.page.goto("about:blank")
        assert not self.faults, self.faults

    def visit(self, path):
        self.page.goto(path)
        self.settle()

    def settle(self):
        """Wait until no request is on its way, and the computer has moved."""
        self.page.wait_for_selector(_SETTLED)

    def find(self, role, name):
        """The name need only begin with these words."""
        return self.page.get_by_role(role, name=re.compile(rf"^{re.escape(name)}(?!\w)"))

    def touch(self, element):
        if self.has_touch:
            element.tap()
        else:
            element.click()

    def press(self, name, role="button"):
        time.sleep(max(0, self._last_press + _SECONDS_BETWEEN_PRESSES - time.monotonic()))
        self.touch(self.find(role, name).first)
        self._last_press = time.monotonic()
        self.settle()

    def follow(self, name):
        with self.page.expect_navigation():
            self.press(name, "link")
        self.settle()

    def peg(self, name):
        return self.find("group", "Pegs").get_by_role("button", name=name, exact=True)

    def place(self, number):
        return self.find("button", f"Place {number}")

    def put(self, code):
        """A phone's pegs are tapped, and a desktop's are typed."""
        expect(self.place(1)).to_be_visible()
        if self.has_touch:
            for symbol in code:
                self.peg(symbol).tap()
        else:
            self.page.keyboard.type(code)

    def play(self, code, button="Play"):
        self.put(code)
        self.press(button)

    def score(self, score, button="Score"):
        for label, number in zip(("exact", "misplaced"), score, strict=True):
            self.touch(self.find("radiogroup", label).get_by_role("radio", name=str(number)))
        self.press(button)

    def pending_guess(self):
        return self.rows()[-1][0]

    def rows(self):
        """What a screen reader is told of each row: its code, and then its score if it has one."""
        rows = self.find("group", "Row").evaluate_all(
            "rows => rows.map(row => [...row.querySelectorAll('[role=img]')].map(x => x.ariaLabel))"
        )
        return [
            (code.replace(" ", ""), *(tuple(map(int, re.findall(r"\d+", s))) for s in scores))
            for code, *scores in filter(None, rows)
        ]

    def draft(self):
        """The row that is being filled, with a dot for each empty place."""
        names = self.find("button", "Place").evaluate_all("all => all.map(x => x.ariaLabel)")
        return "".join(name.partition(": ")[2].replace("empty", ".") for name in names)

    def sees(self, words):
        expect(self.page.get_by_role("main")).to_contain_text(words, use_inner_text=True)

    def is_headed(self, words):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(words)

    def _check_message(self, message):
        # Chromium also logs each refusal, such as that of a code with too few pegs.
        is_refusal = re.search(r"responded with a status of 4(00|09|22)", message.text)
        if message.type == "error" and not is_refusal:
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _check_request(self, request):
        if not request.url.startswith(f"{self._address}/"):
            self.faults.append(f"A request went to {request.url}")


def scored(*guesses, secret=SECRET):
    return [(guess, STANDARD.score(secret, guess)) for guess in guesses]
