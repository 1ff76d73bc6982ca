"""Past each limit comes a refusal that names it, and the server goes on."""

import asyncio
import os
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import product
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from keypeg import KeypegError, Rules
from keypeg.formats.game_id import game_id
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RateLimit, RefusedError
from keypeg.ui.web.site import Site
from keypeg.ui.web.visit import Slow
from keypeg.ui.web.visitors import Register
from keypeg.ui.web.workers import Workers
from tests.ui.web.client import Client
from tests.ui.web.inner_server import InnerServer, folder_of


def check_refused(page, status, words):
    assert (page.status, words in page.text) == (status, True), page


def played(client, place="break"):
    client.open(f"/play/{place}")
    return client.guess("1122")


def first_line_after(server, *pieces):
    """Send the start of a request, and read how the answer begins."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(
            b"POST /play/settings HTTP/1.1\r\nhost: localhost\r\n" + b"".join(pieces)
        )
        return connection.makefile("rb").readline()


def test_a_large_form_is_refused_before_it_is_sent(owner, guest):
    for server in (owner.server, guest.server):
        assert b"413" in first_line_after(server, b"content-length: 9999999999\r\n\r\n")


def test_a_form_in_chunks_is_refused_once_it_is_too_large(owner, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BYTES", 15)
    chunk = b"8\r\nPegs=444\r\n"
    assert b"413" in first_line_after(
        owner.server, b"transfer-encoding: chunked\r\n\r\n", chunk * 2
    )


def test_a_form_that_never_arrives_is_given_up(owner, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SEND", 0.01)
    assert b"408" in first_line_after(owner.server, b"content-length: 9\r\n\r\nPegs")


def test_too_many_fields_too_long_an_address_and_too_long_a_paste(owner):
    check_refused(owner.post("/play/settings", dict.fromkeys(range(101))), 400, "cannot be read")
    check_refused(owner.get("/?" + "a=1&" * 500), 414, "2,000 characters")
    owner.open("/play/assistant")
    check_refused(owner.send(do="ChooseBoard", text="a" * 200_001), 422, "200,000 characters")
    check_refused(owner.send(do="GiveRows", text="RRGG 00\n" * 1300), 422, "10,000 characters")


def test_connections_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    with InnerServer() as server, socket.create_connection(("127.0.0.1", server.port)):
        assert Client(server).get("/").status == 503


def test_a_rate_allows_a_burst_and_then_a_steady_flow(monkeypatch):
    now, rate = [0.0], RateLimit(2, 3)

    def accepted(sender, requests=1):
        try:
            rate.charge(sender, requests)
        except RefusedError:
            return False
        return True

    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    assert [accepted("a") for _ in range(4)] == [True, True, True, False]
    assert accepted("b")
    now[0] = 1
    assert [accepted("a", 3), accepted("a", 2), accepted("a")] == [False, True, False]
    now[0] = 100
    assert [accepted("a", 3), accepted("a")] == [True, False]


def test_a_rate_remembers_only_the_latest_senders(monkeypatch):
    monkeypatch.setattr(limits, "_MOST_RATES_KEPT", 2)
    rate = RateLimit(0, 1)
    for sender in "abca":
        rate.charge(sender, 1)
    with pytest.raises(RefusedError):
        rate.charge("c", 1)


def test_a_hasty_guest_is_refused_and_a_new_cookie_is_no_way_round(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 6)
    monkeypatch.setattr(limits, "STRANGERS_AN_ADDRESS", 2)
    with InnerServer(is_shared=True) as server:
        hasty, calm = Client(server), Client(server)
        played(hasty), played(calm)  # each is three requests, of which two come as a stranger
        assert [hasty.get("/").status for _ in range(4)] == [200, 200, 200, 429]
        assert hasty.page.headers["retry-after"]
        assert [Client(server).get("/").status for _ in range(9)] == [200] * 8 + [429]
        assert calm.get("/").status == 200
        check_refused(calm.post("/play/settings", {"x": "x" * 50_000}), 429, "too many requests")


def test_a_long_page_counts_as_many_requests(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 20)
    with InnerServer(is_shared=True) as server:
        (guest := Client(server)).open("/play/assistant")
        path = guest.do("ChooseBoard", text="RRGG 00\n" * 100).path
        assert 429 in [guest.get(path).status for _ in range(5)]


def test_thinking_is_bounded_and_never_holds_up_a_move(monkeypatch):
    monkeypatch.setattr(limits, "THOUGHTS_WAITING", 1)
    monkeypatch.setattr("keypeg.ui.web.workers._SECONDS_FOR_A_THOUGHT_TO_STOP", 0.02)
    done = threading.Event()

    def until_done(has_begun):
        return lambda _: has_begun.set() or done.wait(60)

    async def crowd():
        def think(browser, work):
            visit = SimpleNamespace(browser=browser, until_left=asyncio.Event().wait)
            return workers.answer(lambda _: Slow(work, on_refusal=str), visit)

        workers, thoughts = Workers(), []
        try:
            for browser in "ab":
                has_begun = threading.Event()
                thoughts.append(asyncio.create_task(think(browser, until_done(has_begun))))
                assert await asyncio.to_thread(has_begun.wait, 60)
            # One of these takes the only place in the queue.
            late = [asyncio.create_task(think(browser, lambda _: "thought")) for browser in "cd"]
            assert "busy" in await next(asyncio.as_completed(late))
            assert "still thinking" in await think("a", print)
            assert await workers.answer(lambda _: "moved", None) == "moved"
        finally:
            done.set()
        assert await asyncio.gather(*thoughts) == [True, True]
        assert "thought" in await asyncio.gather(*late)
        assert await think("a", lambda _: "thought") == "thought"

    asyncio.run(crowd())


def test_a_thought_that_takes_too_long_is_stopped_and_changes_nothing(guest, monkeypatch):
    def endless(_state, _request, control):
        while not control.check():
            time.sleep(0.001)

    monkeypatch.setattr("keypeg.play.sessions.game.give_hint", endless)
    monkeypatch.setattr(limits, "SECONDS_OF_THOUGHT", 0.02)
    before = played(guest)
    check_refused(guest.send(do="AskHint"), 503, "so I stopped")
    assert guest.page.position == before.position != guest.guess("3344").position


def test_a_notice_is_for_its_own_browser_while_its_thought_lasts(guest, monkeypatch):
    seen = []

    def compiling(_state, _request, control):
        control.on_notice("About a minute.")
        seen.extend(each.get("/notice").text for each in (guest, Client(guest.server)))
        raise KeypegError("No hint.")

    monkeypatch.setattr("keypeg.play.sessions.game.give_hint", compiling)
    played(guest)
    guest.send(do="AskHint")
    assert [*seen, guest.get("/notice").text] == ["About a minute.", "", ""]


def test_a_thought_is_stopped_when_its_page_is_left(guest, monkeypatch):
    has_begun = threading.Event()

    def endless(_state, _request, control):
        has_begun.set()
        while not control.check():
            time.sleep(0.001)

    monkeypatch.setattr("keypeg.play.sessions.game.give_hint", endless)
    monkeypatch.setattr("keypeg.ui.web.workers._SECONDS_FOR_A_THOUGHT_TO_STOP", 20)
    page = played(guest)
    with closing(HTTPConnection("127.0.0.1", guest.server.port)) as connection:
        form = urlencode(page.hidden | {"do": "AskHint"})
        connection.request("POST", page.path, form, {"cookie": guest.cookie})
        assert has_begun.wait(60)
    assert "Exactly one code fits" in guest.open("/play/puzzle/start").text


def test_one_form_sent_many_times_at_once_plays_once(guest):
    form = guest.get("/play/break").hidden | {"do": "Guess", "code": "1122"}
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda _: guest.post("/play/break", form), range(6)))
    assert len({(page.status, page.path, page.position) for page in pages}) == 1
    assert "9 guesses left" in pages[0].text


def test_a_full_server_keeps_its_guests_and_takes_no_more(guest, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", 1)
    played(guest)
    (late := Client(guest.server)).open("/play/break")
    check_refused(late.send(do="Guess", code="1122"), 503, "all that it takes")
    guest.guess("3344")


def test_idle_guests_are_removed_and_a_move_keeps_a_guest(guest, home, monkeypatch):
    idle, returning = Client(guest.server), Client(guest.server)
    for client, days in ((guest, 89), (idle, 91), (returning, 91)):
        played(client)
        os.utime(folder_of(client, home), (time.time() - days * 24 * 3600,) * 2)
    returning.guess("3344")
    monkeypatch.setattr("keypeg.ui.web.visitors._SECONDS_BETWEEN_REMOVALS", 0)
    played(Client(guest.server))
    assert [folder_of(c, home).exists() for c in (guest, idle, returning)] == [True, False, True]
    assert idle.get(idle.page.path).status == 404


def test_a_guest_with_no_room_can_finish_a_game_but_start_nothing(guest, monkeypatch):
    played(guest)
    monkeypatch.setattr(limits, "GUEST_BYTES", 1000)
    guest.do("Resign")
    check_refused(guest.send(do="PlayAgain"), 507, "that a guest may store")
    for path, form in [
        ("break", {"do": "Resign"}),
        ("settings", {"Pegs": 3}),
        ("invite", {"start": 1}),
    ]:
        guest.get(f"/play/{path}")
        check_refused(guest.send(**form), 507, "that a guest may store")


def test_the_oldest_boards_and_invitations_are_dropped(guest, monkeypatch):
    monkeypatch.setattr("keypeg.history.store._ENDED_JOURNALS_KEPT", 4)
    monkeypatch.setattr(limits, "INVITATIONS", 2)
    puzzle = guest.open("/play/puzzle/start").path
    boards = [played(guest).path for _ in range(6)]
    assert [guest.get(path).status for path in boards] == [404] * 2 + [200] * 4
    assert guest.get(puzzle).status == 200
    assert guest.get("/play/waiting").text.count("Row 2") == 6
    matches = [guest.get("/play/invite") and guest.send(start="invite").path for _ in range(3)]
    assert [guest.get(path).status for path in matches] == [404, 200, 200]


@pytest.mark.parametrize(("limit", "value"), [("BOARD_COMMANDS", 2), ("BOARD_CHARACTERS", 30)])
def test_a_board_takes_only_so_many_moves(owner, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    owner.open("/play/learn")
    owner.do("AskHint"), owner.do("AskHint")
    check_refused(owner.send(do="AskHint"), 507, "Start a new one")
    owner.do("Resign")


def test_a_guest_cannot_choose_what_would_take_all_the_server(owner, guest):
    words = "\n".join(map("".join, product("abcdefgh", repeat=5)))
    for form, cause in [
        ({"My strategy": "optimal"}, "not offered to guests"),
        ({"Codes": words}, "up to 20,000"),
    ]:
        check_refused(guest.post("/play/settings", form), 422, cause)
    guest.open("/play/assistant")
    spelled = words.replace("b", "k").replace("g", "m").replace("\n", " ")
    check_refused(guest.send(do="ChooseBoard", text=spelled), 422, "up to 20,000")
    check_refused(guest.send(do="ChooseBoard", text="8 pegs, 8 colours"), 422, "up to 100,000")
    owner.set(Pegs="6", **{"My strategy": "optimal"})


def test_a_guest_plays_on_a_large_board_without_the_coach(guest):
    guest.set(Pegs="8", Colours="12")
    for place in ("make", "evil", "match/start", "puzzle/start"):
        assert guest.get(f"/play/{place}").status == 422
    guest.open("/play/break")
    assert "AskHint" not in guest.guess("AABBCCDD").commands
    guest.open(f"/g/{game_id(Rules(8, '12345678'), '12345678')}")
    guest.guess("11223344")
    check_refused(guest.send(do="AskHint"), 422, "up to 100,000")
    path = guest.guess("12345678").path
    assert '/review"' not in guest.page.html
    for page in ("review", "lesson"):
        check_refused(guest.get(f"{path}/{page}"), 422, "up to 100,000")


def test_what_is_dropped_from_memory_comes_back(guest, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS_IN_MEMORY", 1)
    guest.open("/play/learn")
    before = guest.do("AskHint")
    played(Client(guest.server))
    assert guest.get(before.path).text == before.text


def test_memory_holds_only_so_many_guests_and_listed_codes(monkeypatch):
    monkeypatch.setattr(limits, "GUESTS_IN_MEMORY", 3)
    register = Register(Site("http://localhost", is_shared=True))
    for name in "abcd":
        register.admit(name).codes_in_memory = 1
    assert [register.visitor(name).codes_in_memory for name in "abcd"] == [0, 1, 1, 1]
    register.admit("b").codes_in_memory = limits.CODES_IN_MEMORY
    register.admit("e")
    assert [register.visitor(name).codes_in_memory for name in "cd"] == [0, 0]
