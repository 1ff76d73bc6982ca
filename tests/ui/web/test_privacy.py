"""What a browser must never learn: a secret, or anything of another visitor's."""

import json
import re
from random import Random

import pytest

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.coach.puzzles import puzzles
from keypeg.formats.game_id import game_id
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.sessions.commands import Guess
from tests.ui.web.client import Client, Page, begin_match
from tests.ui.web.inner_server import InnerServer, folder_of, history_of

# No code of these letters can turn up in a page by chance.
RULES = Rules(4, "JQXZ")


def shows(client, secret, rules=RULES):
    """Whether any response held the code: as text, as a game id, or as a row of pegs."""
    for response in client.seen:
        tags = Page("", 200, {}, response).tags
        pegs = "".join(attrs.get("data-symbol", "") if tag == "span" else "" for tag, attrs in tags)
        rows = [pegs[start : start + rules.pegs] for start in range(0, len(pegs), rules.pegs)]
        as_text = re.search(rf"(?<![\w.:-]){secret}(?![\w.])", response)
        if as_text or secret in rows or game_id(rules, secret) in response:
            return True
    return False


def look_everywhere(client, path):
    for other in ("/", "/play/resume", "/play/stats", "/play/calendar", "/play/invite"):
        client.get(other)
    for ending in ("/review", "/retry/1", "/position", "?show", "?fix=1", ""):
        client.get(path + ending)


@pytest.fixture(autouse=True)
def _fixed_daily(monkeypatch):
    monkeypatch.setattr("keypeg.play.series.plan.daily_secret", lambda _: "7358")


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
    guest.do("Resign")
    assert shows(guest, record.secret, rules)


def test_a_game_that_was_left_and_its_review_keep_the_secret(guest, home):
    guest.set(Symbols=RULES.symbols)
    guest.open("/play/break")
    path = guest.guess("JJJJ").path
    assert "until it is over" in guest.get(f"{path}/review").text
    review = guest.open("/play/review")
    assert "counts as a hint" in review.text
    [record] = history_of(guest, home).games().values()
    assert record.had_help
    guest.open(f"{review.path}/retry/1")
    assert "I do not know the real code" in guest.do("PlayOn").text
    assert not shows(guest, record.secret)
    assert record.secret not in "".join(
        path.read_text() for path in folder_of(guest, home).glob("boards/*")
    )


def test_a_puzzle_keeps_its_answer(guest, home):
    guest.set(Symbols=RULES.symbols, Puzzles="easy")
    path = guest.open("/play/puzzle/start").path
    [journal] = folder_of(guest, home).glob("boards/*")
    seed = json.loads(journal.read_text().splitlines()[0])["opening"]["seed"]
    rules = Rules.from_json(history_of(guest, home).setting("menu")["rules"])
    answer = next(puzzles(rules, "easy", Random(seed))).answer
    look_everywhere(guest, path)
    assert guest.send(do="ShowSolution").status == 422
    assert not shows(guest, answer)
    guest.do("Resign")
    assert shows(guest, answer)


def test_neither_seat_of_a_match_sees_a_code_before_its_game_is_over(guest):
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
            assert not shows(client, secret)
        breaker.do("Resign")
        maker.open(path)
        assert shows(breaker, secret)
        assert shows(maker, secret)
        if "NextGame" in maker.page.commands:
            maker.do("NextGame")


def test_a_guest_cannot_reach_another_guests_board_or_history(guest, home):
    guest.open("/play/break")
    board = guest.guess("1122")
    other = Client(guest.server)
    for ending in ("", "/review", "/retry/1"):
        assert other.get(board.path + ending).status == 404
        assert other.post(board.path + ending, board.hidden | {"do": "Resign"}).status == 404
    assert "no unfinished game" in other.get("/play/resume").text
    assert "no game to review" in other.get("/play/review").text
    # The same key opens a board of their own.
    other.get("/play/break")
    assert other.do("Guess", code="3344", mark=board.path.rpartition("/")[2]).path == board.path
    assert guest.get(board.path).position == board.position != other.page.position


def test_the_name_in_an_invitation_does_not_serve_as_its_hosts_cookie(guest, home):
    guest.open("/play/break")
    board, forger = guest.guess("1122"), Client(guest.server)
    name = folder_of(guest, home).name
    for cookie in (name, name.ljust(43, "0"), "owner", "../owner", f"../guests/{name}"):
        forger.cookie = f"keypeg={cookie}"
        assert forger.get(board.path).status == 404


def test_a_guest_cannot_reach_what_the_owner_has_played(owner, guest, home):
    ENTRIES["break"].open(local_player(seed=1)).do(Guess("1122"))
    owner.open("/play/resume")
    board = owner.guess("3344")
    owner.get("/play/invite")
    match = owner.send(start="invite").path
    guest.cookie = owner.cookie
    assert guest.get(board.path).status == guest.get(match).status == 404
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
