"""Whatever a form or an address holds, it is text, and it gets a page or a clear refusal."""

import re
import secrets
from itertools import count
from urllib.parse import quote

import pytest

from keypeg.ui.web.static_files import STATIC_PATH
from tests.support import sweep
from tests.ui.web.client import Client
from tests.ui.web.inner_server import files_in

MARKUP = "<q x=\"'>{{7*7}}"
ODD = [
    "",
    " ",
    "-1",
    "0",
    "٣",
    "²",
    "9" * 5000,
    "\0\x1b[2J\u202e",
    "😀 é",
    "../..",
    "x" * 20_000,
]
DEALS = 5
COMMANDS = {
    "ChooseBoard": ["text", "pegs", "colors", "repeats", "feedback", "guesses", "help"],
    "Guess": ["code"],
    "GiveSecret": ["code"],
    "GiveScore": ["score", "score0", "score1", "guess"],
    "Fix": ["row", "score"],
    "GiveRows": ["text"],
    "NameColor": ["color"],
}
OFFERED = {
    "break": ["Guess"],
    "make": ["GiveScore", "Fix", "GiveSecret"],
    "puzzle/start": ["Guess"],
    "learn": ["NameColor", "GiveScore", "Guess"],
    "assistant": ["NameColor", "GiveScore", "Guess", "GiveRows", "Fix", "ChooseBoard"],
}
USUAL = {"row": "1", "score": "00"}


def check_clear(page):
    assert page.status in (200, 404, 409, 422), page
    assert page.status == 200 or 'id="error"' in page.html, page
    assert not re.search(r"<q\b", page.html)


@pytest.fixture(params=sweep(range(DEALS), 1))
def deal(request):
    """Each call deals markup and a share of the odd values. Over all deals, a call gets each."""
    turns = count(request.param)
    return lambda: [MARKUP, *ODD[next(turns) % DEALS :: DEALS]]


@pytest.mark.parametrize("place", ["settings", "match", "zx", "puzzle", "invite"])
def test_odd_answers_to_each_field_of_a_form(guest, deal, place):
    fields = guest.get(path := f"/play/{place}").fields
    assert fields
    for name in [*fields, "start"]:
        for value in deal():
            extra = {"start": "invite", "nonce": secrets.token_hex(16)} if place == "invite" else {}
            page = guest.post(path, extra | {name: value[:1500] if name == "start" else value})
            if name != "start" or page.status != 414:
                check_clear(page)


@pytest.mark.parametrize("place", OFFERED)
def test_odd_arguments_to_each_command_of_a_board(guest, deal, place):
    guest.set(Pegs="3", Colours="4", Puzzles="easy")
    guest.open(f"/play/{place}")
    if place == "make":
        guest.do("GiveScore", score="01")
    if place == "assistant":
        guest.do("ChooseBoard", text="112 01")
    for command in OFFERED[place]:
        for name in COMMANDS[command]:
            usual = {key: text for key, text in USUAL.items() if not name.startswith(key)}
            for value in deal():
                check_clear(guest.send(do=command, **usual | {name: value}))


def test_odd_values_of_the_fields_that_every_form_has(guest, deal):
    guest.open("/play/break")
    for path in ("/play/break", guest.guess("1122").path):
        usual = guest.get(path).hidden | {"do": "Guess", "code": "3344"}
        for name in ("do", "nonce", "position"):
            for value in [None, "Command", "Awaiting", "dataclass", "__class__", *deal()]:
                form = usual | {name: value}
                page = guest.post(
                    path, {key: text for key, text in form.items() if text is not None}
                )
                check_clear(page)
                assert page.status != 200


def test_odd_parts_of_each_address(guest, deal):
    guest.open("/play/break")
    board = guest.guess("1122").path
    routes = [
        *("/{}", "/g/{}", "/play/{}", "/play/id/{}", "/play/id?answer={}", "/play/topics/{}"),
        *("/play/calendar/{}", "/play/calendar?month={}", "/play/break/{}", STATIC_PATH + "/{}"),
        *("/board/{}", f"{board}/retry/{{}}", f"{board}?fix={{}}", "/match/{0}-{0}"),
    ]
    for route in routes:
        for value in [*deal(), "0001-01-01", "9999-12-31", "V" + "z" * 90]:
            check_clear(guest.get(route.format(quote(value[:900], safe=""))))


def test_a_body_that_is_no_form_is_refused(guest):
    assert guest.request("POST", "/play/settings", b"\xff\xfe").status == 400
    assert guest.request("POST", "/play/break", b'{"do": "Resign"}').status == 422
    assert guest.request("DELETE", "/play/break").status == 405


def test_a_refused_first_form_stores_nothing(guest, home):
    before, hidden = files_in(home), guest.get("/play/break").hidden
    for path, form in [
        ("/play/break", {"do": "Guess", "code": "no code"}),
        ("/play/break", {"do": "Resign", "position": "stale"}),
        ("/play/learn", {"do": "Resign"}),
        ("/play/nowhere", {}),
        ("/play/settings", {"Pegs": "99"}),
        ("/play/invite", {"start": "invite", "name": "n" * 21}),
        (f"/board/{hidden['nonce']}", {"do": "Resign"}),
    ]:
        assert guest.post(path, hidden | form).status in (404, 409, 422), path
    assert files_in(home) == before


def test_names_stay_text_on_every_page_of_a_match(guest):
    friend = Client(guest.server)
    guest.set("/play/invite", Rounds="1")
    path = guest.send(start="invite", name=MARKUP).path
    assert MARKUP in friend.get(path).text
    friend.send(name="<q>\x1b[2J\u202e")
    for maker, breaker in ((friend, guest), (guest, friend)):
        maker.open(path)
        maker.do("GiveSecret", code="1234")
        breaker.open(path)
        breaker.guess("1234")
        for player in (breaker, maker):
            player.open(path)
            player.send(do="NextGame")
    assert MARKUP in friend.get("/play/invite").text
    assert MARKUP in friend.get(path).text
    for response in guest.seen + friend.seen:
        assert not [text for text in ("<q", "\x1b", "\u202e") if text in response]


def test_a_pasted_list_stays_text(guest):
    guest.set(Codes="<q>\n<qq\n&lt")
    guest.open("/play/assistant")
    guest.do("ChooseBoard")
    assert "&LT" in guest.do("ListCodes").text.upper()
    assert not [response for response in guest.seen if "<q" in response.lower()]


def test_no_field_or_address_names_a_file(owner, tmp_path, home):
    (words := tmp_path / "words.txt").write_text("zebra\nquart\n")
    (code := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    for name in ("Codes", "Extra guesses", "My strategy", "Board", "Feedback", "start"):
        for value in (words, code, f"{code}:pick", "-"):
            assert "2 codes" not in owner.post("/play/settings", {name: value}).html
        owner.set(Board="standard")
    assert not (tmp_path / "ran").exists()

    owner.open("/play/break")
    key = owner.guess("1122").path.rpartition("/")[2]
    for up in ("../", "..%2f", "%2e%2e/", "..%5c"):
        for path in (
            f"{STATIC_PATH}/{up}app.py",
            f"{STATIC_PATH}/{up * 20}{words}",
            f"{STATIC_PATH}/{words}",
            f"/board/{up}boards/{key}",
            f"/match/owner-{up * 3}history",
            f"/play/topics/{up}texts.txt",
        ):
            assert owner.get(path).status == 404, path
    owner.get("/play/break")
    assert owner.send(do="Resign", nonce="../../../escaped").status == 422
    assert not [*tmp_path.rglob("escaped*")]
