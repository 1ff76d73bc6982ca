"""Other sites cannot read or drive this one, and looking at it changes nothing."""

import json
import re
import secrets
from urllib.parse import urljoin

import pytest

from keypeg.ui.web import app
from keypeg.ui.web.static_files import STATIC_PATH
from tests.ui.web.client import Client, begin_match, crawl
from tests.ui.web.inner_server import InnerServer, files_in

PUBLIC = "https://games.example.org/keypeg"


@pytest.mark.parametrize("who", ["owner", "guest"])
def test_no_get_of_a_newcomer_changes_any_file(who, request, home):
    client = request.getfixturevalue(who)
    before = files_in(home)
    assert len(crawl(client, "/", "/daily", "/play/calendar/yesterday")) > 25
    assert files_in(home) == before


@pytest.mark.parametrize("who", ["owner", "guest"])
def test_no_get_of_any_route_changes_any_file(who, request, home):
    client = request.getfixturevalue(who)
    client.set(Pegs="3", Colours="4")
    match = begin_match(client, Client(client.server))
    client.open("/play/break")
    client.guess("111")
    game = client.do("Resign")
    [game_id] = re.findall(r"(?:/g/|--game )(\S+)", game.text)
    review = client.open(f"{game.path}/review")
    boards = [client.open(f"/play/{word}").path for word in ("drill", "puzzle/start", "make")]
    before = files_in(home)
    client.server.restart()  # so that each board has to be brought back
    as_a_form = f"?do=Resign&nonce={secrets.token_hex(16)}&position={game.position}&Pegs=5&start=x"
    paths = [
        *("/", "/daily", f"/g/{game_id}", match, f"{match}/review", game.path, review.path),
        *boards,
        "/play/puzzle/print",
        "/play/puzzle/print",
    ]
    pages = crawl(client, *paths, *(path + as_a_form for path in [*paths, "/play/settings"]))
    assert files_in(home) == before
    for route in app._PAGES:
        assert any(re.fullmatch(re.sub(r"\{.*?\}", ".+", route), path) for path in pages), route


def test_every_response_is_guarded_and_no_page_names_another_host(guest):
    pages = crawl(guest, "/", "/alive", "/nowhere", f"{STATIC_PATH}/nothing.js")
    pages["refused"] = guest.request("GET", "/", host="other.example")
    for path, page in pages.items():
        assert path.startswith("/") or path == "refused"
        assert not path.startswith("//")
        policy = page.headers["content-security-policy"]
        assert {"default-src 'none'", "frame-ancestors 'none'"} <= {*policy.split("; ")}
        assert {*re.findall(r" ([^ ;]+)", policy.replace("; ", ";"))} == {"'self'", "'none'"}
        assert page.headers["x-content-type-options"] == "nosniff"
        assert "access-control-allow-origin" not in page.headers
        if "text/html" in page.headers.get("content-type", ""):
            # The policy would block these, so the page would be broken.
            assert not [a for _, attrs in page.tags for a in attrs if re.match("on|style$", a)]
    assert pages["/"].headers["cache-control"] == "no-store"


def test_the_cookie_is_hidden_from_scripts_and_from_other_sites(guest):
    first, *flags = guest.get("/").headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=lax", "path=/"} <= {*flags}
    assert "secure" not in flags
    assert guest.get("/").headers["set-cookie"].lower().startswith(first)
    assert not Client(guest.server).get("/").headers["set-cookie"].lower().startswith(first)


def test_a_foreign_host_is_refused(owner, guest):
    """Only the header is foreign. Every request goes to loopback."""
    for host, for_owner, for_guest in [
        ("localhost:8421", 200, 200),
        ("[::1]:8421", 200, 200),
        ("192.0.2.7:8421", 400, 200),
        ("other.example", 400, 400),
        ("localhost.other.example", 400, 400),
        ("127.0.0.1.other.example", 400, 400),
        ("[", 400, 400),
        ("", 400, 400),
    ]:
        assert owner.request("GET", "/", host=host).status == for_owner, host
        assert guest.request("GET", "/", host=host).status == for_guest, host


def test_a_form_from_another_site_is_refused(owner, home):
    before = files_in(home)
    for headers in [
        {"origin": "http://other.example"},
        {"origin": "null"},
        {"origin": f"http://127.0.0.1:{owner.server.port + 1}"},
        {"origin": f"{owner.server.address}.other.example"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ]:
        assert owner.request("POST", "/play/settings/rules", "Pegs=5", **headers).status == 403, (
            headers
        )
    assert files_in(home) == before
    own = {"origin": owner.server.address, "sec-fetch-site": "same-origin"}
    assert owner.request("POST", "/play/settings/rules", "Pegs=5", **own).fields["Pegs"] == "5"


def test_behind_a_proxy_every_address_has_the_public_folder():
    with InnerServer(is_shared=True, url=PUBLIC) as server:
        guest = Client(server, host="games.example.org", origin="https://games.example.org")
        assert all(path.startswith("/keypeg/") for path in crawl(guest, "/keypeg/"))
        flags = guest.get("/keypeg").headers["set-cookie"].lower().split("; ")
        assert {"secure", "path=/keypeg"} <= {*flags}
        guest.open("/daily")  # as a proxy sends it that takes the folder off
        guest.do("Resign")
        assert guest.do("Resign").path.startswith("/keypeg/board/")
        assert f"{PUBLIC}/daily" in guest.page.html
        assert guest.get(f"/keypeg/?token={server.token}").path == "/keypeg/"
        guest.get("/keypeg/play/invite")
        assert f"{PUBLIC}/match/" in guest.send(start="invite").html


def test_a_browser_keeps_the_static_files_but_no_page(guest):
    for path, page in crawl(guest, "/play/settings").items():
        is_kept = "immutable" in page.headers["cache-control"]
        assert is_kept == path.startswith(STATIC_PATH), path
    manifest = guest.get(f"{STATIC_PATH}/manifest.json")
    assert urljoin(manifest.path, json.loads(manifest.html)["start_url"]) == "/"
