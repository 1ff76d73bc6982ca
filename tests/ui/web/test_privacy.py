"""What a browser must never learn: a secret, or anything of another visitor's."""

import re
from random import Random

import pytest

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.coach.puzzles import puzzles
from keypeg.formats.game_id import game_id
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.sessions.commands import Guess
from tests.ui.web.client import Client, begin_match
from tests.ui.web.inner_server import InnerServer, folder_of, history_of

# No code of these letters can turn up in a page by chance.
RULES = Rules(4, "JQXZ")


def shows(client, secret, rules=RULES):
    """Whether any response held the code: as text, as a game id, or as a row of pegs."""
    for response in client.seen:
        pegs = "".join(re.findall(r'<span\s[^>]*data-symbol="(.)"', response))
        rows = [pegs[start : start + rules.pegs] for start in range(0, len(pegs), rules.pegs)]
        as_text = secret in response and re.search(rf"(?<![\w.:-]){secret}(?![\w.])", response)
        if as_text or secret in rows or game_id(rules, secret) in response:
            return True
    return False


def look_everywhere(client, path):
    for other in ("/", "/play/resume", "/play/stats", "/play/calendar", "/play/invite"):
        client.get(other)
    for ending in (
        "/review",
        "/review/1",
        "/lesson",
        "/help",
        "/retry/1",
        "/position",
        "?show",
        "?fix=1",
        "",
    ):
        client.get(path + ending)


@pytest.fixture(autouse=True)
def _fixed_daily(monkeypatch):
    monkeypatch.setattr("keypeg.play.series.daily_secret", lambda *_: "7358")


@pytest.mark.parametrize("place", ["break", "ladder", "match/start", "daily"])
def test_a_secret_is_sent_only_when_the_game_is_over(guest, home, place):
    guest.set(Symbols=RULES.symbols)
    guest.open("/daily" if place == "daily" else f"/play/{place}")
    rules, wrong = (Rules(), "1111") if place == "daily" else (RULES, "JJJJ")
    path = guest.guess(wrong).path
    [record] = history_of(guest, home).games().values()
    assert guest.send(do="Guess", code="no code").status == 422
    look_everywhere(guest, path)
    assert not shows(guest, record.secret, rules)
    while "Resign" in guest.page.commands:
        guest.do("Resign")
    assert shows(guest, record.secret, rules)


def test_an_unfinished_game_is_not_reviewed_and_keeps_its_secret_beside_another(guest, home):
    guest.set(Symbols=RULES.symbols)
    guest.open("/play/break")
    path = guest.guess("JJJJ").path
    assert "until it is over" in guest.get(f"{path}/review").text
    assert "no finished game" in guest.get("/play/review").text
    guest.open("/play/break")
    guest.guess("JJJJ")
    look_everywhere(guest, path)
    record = history_of(guest, home).game(1)
    assert not record.aids
    assert not shows(guest, record.secret)


def test_a_puzzle_keeps_its_answer(guest, home):
    guest.set(Symbols=RULES.symbols, Puzzles="easy")
    path = guest.open("/play/puzzle/start").path
    seed = history_of(guest, home).journal(path.rpartition("/")[2]).opening["seed"]
    rules = Rules.from_json(history_of(guest, home).setting("menu")["rules"])
    answer = next(puzzles(rules, "easy", Random(seed))).answer
    look_everywhere(guest, path)
    assert guest.send(do="ShowSolution").status == 422
    assert not shows(guest, answer)
    guest.do("Resign")
    assert shows(guest, answer)


def test_only_its_maker_sees_the_code_of_a_match_before_its_game_is_over(guest):
    host, friend, stranger = guest, Client(guest.server), Client(guest.server)
    host.set(Symbols=RULES.symbols)
    path = begin_match(host, friend)
    for maker, breaker, secret in ((friend, host, "QZXQ"), (host, friend, "ZZJX")):
        maker.open(path)
        maker.do("GiveSecret", code=secret)
        breaker.open(path)
        breaker.guess("JJJJ")
        assert breaker.send(do="AskGuess").status == 422
        for client in (maker, breaker, stranger):
            look_everywhere(client, path)
            assert shows(client, secret) == (client is maker)
        breaker.do("Resign")
        maker.open(path)
        assert shows(breaker, secret)
        assert shows(maker, secret)
        if "NextGame" in maker.page.commands:
            maker.do("NextGame"), breaker.do("NextGame")


def test_a_guest_cannot_reach_another_guests_board_or_history(guest, home):
    guest.open("/play/break")
    board = guest.guess("1122")
    other = Client(guest.server)
    for ending in ("", "/review", "/retry/1"):
        assert other.get(board.path + ending).status == 404
        assert other.post(board.path + ending, board.hidden | {"do": "Resign"}).status == 404
    assert "no unfinished game" in other.get("/play/resume").text
    assert "no finished game" in other.get("/play/review").text
    # The same key opens a board of their own.
    other.get("/play/break")
    assert other.do("Guess", code="3344", nonce=board.path.rpartition("/")[2]).path == board.path
    assert guest.get(board.path).position == board.position != other.page.position


def test_the_name_in_an_invitation_does_not_serve_as_its_hosts_cookie(guest, home):
    guest.open("/play/break")
    board, forger = guest.guess("1122"), Client(guest.server)
    name = folder_of(guest, home).name
    for cookie in (name, name.ljust(43, "0"), "owner", "../owner", f"../guests/{name}"):
        forger.cookies = {"keypeg": cookie}
        assert forger.get(board.path).status == 404


def test_only_the_token_makes_an_owner_who_stays_one_until_it_is_given_up(owner, home):
    ENTRIES["break"].open(local_player(seed=1)).do(Guess("1122"))
    other = Client(owner.server)
    assert other.get(f"/?token={'x' * 43}").status == other.get("/?token=%C3%A9").status == 403
    assert ("Resume" in other.get("/").text, "You are a guest" in other.page.text) == (False, True)
    assert not [response for response in other.seen if owner.server.token in response]
    owner.server.restart()
    assert ("Resume" in owner.get("/").text, "You are a guest" in owner.page.text) == (True, False)
    assert owner.server.token not in owner.page.html
    assert other.get(f"/daily?token={owner.server.token}").path == "/daily"
    assert "Resume" in other.get("/").text
    assert "You are a guest" in other.get("/?token=").text
    assert (home / "web" / "token").stat().st_mode & 0o077 == 0


def test_the_owner_of_a_shared_server_has_their_own_games_and_invites_a_guest(guest):
    ENTRIES["break"].open(local_player(seed=1)).do(Guess("1122"))
    owner = Client(guest.server).as_owner()
    assert "9 guesses left" in owner.get("/play/resume").text
    assert "Ada breaks your code" in guest.get(begin_match(owner, guest)).text


def test_a_guest_cannot_reach_what_the_owner_has_played(owner, home):
    guest = Client(owner.server)
    ENTRIES["break"].open(local_player(seed=1)).do(Guess("1122"))
    owner.open("/play/resume")
    board = owner.guess("3344")
    guest.cookies = {"keypeg": owner.cookies["keypeg"]}
    assert guest.get(board.path).status == 404
    assert "no unfinished game" in guest.get("/play/resume").text
    before = (home / "history.sqlite3").read_bytes()
    guest.open("/play/break")
    guest.guess("5566")
    assert (home / "history.sqlite3").read_bytes() == before


def test_only_the_two_players_can_use_a_match_and_each_only_in_turn(guest):
    friend, third = Client(guest.server), Client(guest.server)
    path = begin_match(guest, friend)
    move = friend.page.hidden | {"do": "GiveSecret", "code": "1234"}
    assert third.get(path).status == third.get(f"{path}/review").status == 403
    assert third.post(path, move).status == third.post(path, {"name": "Cy"}).status == 403
    assert guest.post(path, move).status == 409
    guest.open(path)
    assert "other player's move" in guest.send(do="GiveSecret", code="1234").text
    assert friend.post(path, move).status == 200


def test_a_guest_is_not_told_where_the_files_are(home):
    with InnerServer(is_shared=True) as server:
        guest = Client(server)
        guest.get("/")
        (folder_of(guest, home) / "history.sqlite3").mkdir(parents=True)
        assert "cannot read or save" in guest.get("/play/stats").text
        guest.open("/play/break")
        guest.guess("1122")
    assert not [response for response in guest.seen if str(home) in response]


def test_only_its_owner_can_read_the_folder_of_the_server(guest, home):
    assert (home / "web").stat().st_mode & 0o077 == 0
