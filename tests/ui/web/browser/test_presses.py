"""A press does one thing, once, to what was on the screen.

No test races the clock: each event bears its own time, and a slow reply is one that is held.
"""

import time
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support import sweep
from tests.ui.web.browser.tab import CHALLENGE, DEVICES, SECRET, centre, scored

_LEAPS = count(1000, 10)


def far_ahead():
    """A time that is near no other press or arrival of a page, so that only the gaps count."""
    return time.time() + next(_LEAPS)


def tap_twice(tab, name, gap=0.23, role="button"):
    """The second tap comes after the reply, when the next screen is under the thumb."""
    (x, y), moment = centre(tab.find(role, name)), far_ahead()
    for spot, delay in (((x, y), 0), ((x + 6, y - 6), gap)):
        tab.tap_at(spot, moment + delay)
        tab.settle()


def scores_given(tab):
    return sum(len(row) > 1 for row in tab.rows())


@pytest.mark.parametrize(("gap", "scores"), sweep([(0.4, 1), (0.6, 2), (0.1, 1), (0.23, 1)], 2))
def test_two_taps_on_score_are_one_unless_there_was_time_to_look(phone, gap, scores):
    phone.visit("/play/make")
    tap_twice(phone, "Score", gap)
    assert scores_given(phone) == scores


def test_a_double_tap_moves_a_dialog_asks_for_a_hint_or_wins_and_does_no_more(phone):
    phone.visit(CHALLENGE)
    phone.put(SECRET)
    for name in ("More", "Close"):
        tap_twice(phone, name)
        assert phone.find("button", "Resign").is_visible() == (name == "More")
        assert (phone.rows(), phone.draft()) == ([], SECRET)

    asked = []
    phone.page.route("**", lambda route: (asked.append(route.request.method), route.continue_()))
    tap_twice(phone, "Hint", 0.4)
    assert asked.count("POST") == 1

    tap_twice(phone, "Play")
    assert phone.rows() == scored(SECRET)


def test_a_double_tap_on_go_on_does_not_score_the_next_games_guess(phone):
    phone.visit("/play/match")
    phone.press("Start the match")
    phone.is_headed("You break the code")
    phone.press("More")
    phone.press("Resign")
    phone.press("Yes, resign")
    tap_twice(phone, "Go on")
    phone.is_headed("You make the code")
    assert (scores_given(phone), len(phone.pending_guess())) == (0, 4)


def test_a_double_tap_on_undo_takes_back_one_score(phone):
    phone.visit("/play/make")
    phone.score((1, 0))
    phone.score((0, 1))
    tap_twice(phone, "Undo")
    assert scores_given(phone) == 1


def test_a_double_tap_on_a_link_does_nothing_on_the_page_that_it_opens(phone):
    """The link is laid over the spot where that page has a field."""
    phone.visit("/play/settings/rules")
    spot, moment = centre(phone.find("textbox", "Symbols")), far_ahead()
    phone.find("link", "Back").evaluate(
        """(link, [x, y]) => {
            link.href = location.href;
            Object.assign(link.style, { position: "fixed", left: `${x - 9}px`, top: `${y - 9}px` });
        }""",
        spot,
    )
    with phone.page.expect_navigation():
        phone.tap_at(spot, moment)
    focused = []
    for gap in (0.3, 0.9):
        phone.tap_at(spot, moment + gap)
        focused.append(phone.page.evaluate("document.activeElement.name"))
    assert focused == [None, "Symbols"]


def test_taps_before_a_slow_reply_and_just_after_it_score_nothing(phone):
    phone.visit("/play/make")
    spot = centre(phone.find("button", "Score"))
    with phone.slow_network() as network:
        for seconds_ago in (2, 1):
            phone.tap_at(spot, time.time() - seconds_ago)
        network.let_one_through()
        network.next_held()  # the computer's turn
        phone.page.evaluate("""new MutationObserver(() => window.arrived ??= Date.now())
            .observe(document.body, { childList: true })""")
    phone.settle()
    phone.tap_at(spot, phone.page.evaluate("arrived") / 1000 + 0.2)
    phone.settle()
    assert scores_given(phone) == 1


def test_a_press_that_begins_on_one_screen_and_ends_on_the_next_is_dropped(phone):
    phone.visit("/play/make")
    spot, moment = centre(phone.find("button", "Score")), far_ahead()
    with phone.slow_network():
        phone.tap_at(spot, moment)
        phone.finger("touchStart", spot, moment + 1)
    phone.settle()
    phone.finger("touchEnd", None, moment + 1.1)
    phone.settle()
    assert scores_given(phone) == 1


def test_a_quick_player_loses_no_tap(phone):
    phone.visit(CHALLENGE)
    moment = far_ahead()
    for guess in ("1111", "2233"):
        for target in (*map(phone.peg, guess), phone.find("button", "Play")):
            phone.tap_at(centre(target), moment := moment + 0.05)
        phone.settle()
    assert phone.rows() == scored("1111", "2233")


def test_a_doubled_or_held_enter_scores_once(desktop):
    desktop.visit("/play/make")
    for scores, (gap, is_held) in enumerate([(0.23, False), (2, True)], 1):
        moment = far_ahead()
        desktop.key_at("1", moment)
        desktop.key_at("Enter", moment)
        desktop.settle()
        desktop.key_at("Enter", moment + gap, is_held=is_held)
        desktop.settle()
        assert scores_given(desktop) == scores


def test_keys_typed_during_a_slow_move_wait_for_it_and_a_doubled_enter_counts_once(desktop):
    desktop.visit("/play/make")
    with desktop.slow_network():
        desktop.page.keyboard.type("10\n01\n\n")
    desktop.settle()
    assert [row[1:] for row in desktop.rows()] == [((1, 0),), ((0, 1),), ()]


def test_while_a_row_is_on_its_way_it_cannot_be_changed_but_the_page_can_be_left(phone):
    phone.visit(CHALLENGE)
    phone.put("1122")
    buttons = [phone.find("button", name) for name in ("Play", "Erase", "Hint")]
    spots = [centre(each) for each in (*buttons, phone.place(1), phone.peg("5"))]
    with phone.slow_network() as network:
        for spot in spots:
            phone.tap_at(spot)
        expect(buttons[0]).to_have_css("opacity", "0.5")
        assert phone.page.locator("#code").input_value() == "1122"
        assert len(network.sent) == 1
        with phone.page.expect_navigation():
            phone.find("link", "Menu").tap()
    expect(phone.find("link", "Break a code")).to_be_visible()


@pytest.mark.parametrize("tab", DEVICES, indirect=True)
def test_pegs_are_placed_while_a_hint_is_on_its_way(tab):
    tab.visit(CHALLENGE)
    with tab.slow_network():
        tab.touch(tab.find("button", "Hint"))
        tab.put("12")
        assert tab.draft() == "12.."
    tab.settle()
    assert tab.draft() == "12.."


def test_pegs_that_are_tapped_during_a_slow_move_are_for_the_next_row(phone):
    phone.visit(CHALLENGE)
    phone.put("1122")
    with phone.slow_network():
        phone.touch(phone.find("button", "Play"))
        for symbol in "13":
            phone.tap_at(centre(phone.peg(symbol)))
    phone.settle()
    phone.put("57")
    assert phone.draft() == "1357"


def test_quick_taps_turn_the_steps_of_a_solution(phone):
    phone.visit("/play/puzzle/start")
    for name in ("More", "Resign", "Yes, resign"):
        phone.press(name)
    moment = far_ahead()
    for _ in range(2):
        phone.tap_at(centre(phone.find("button", "Read on")), moment := moment + 0.2)
        phone.settle()
    phone.sees("Step 3 of")


def test_a_dialog_that_is_opened_during_a_slow_move_stays_open(phone):
    phone.visit(CHALLENGE)
    phone.put("1122")
    with phone.slow_network():
        phone.touch(phone.find("button", "Play"))
        phone.touch(phone.find("button", "More"))
    phone.settle()
    assert phone.find("button", "Resign").is_visible()


def test_a_refresh_in_a_match_swallows_no_press(desktop):
    desktop.poll_sooner()
    watch = 'id="page" data-watch="/alive" data-position="stale"'
    desktop.edit_pages(lambda page: page.replace('id="page"', watch))
    desktop.visit(CHALLENGE)
    with desktop.slow_network(lambda request: request.url.endswith(CHALLENGE)) as network:
        network.next_held()
        desktop.peg("5").hover()
        desktop.page.mouse.down()
        network.let_one_through()
        desktop.page.mouse.up()
        desktop.put("678")
        network.next_held()
        desktop.find("button", "Play").click()
    desktop.settle()
    assert desktop.rows() == scored("5678")
