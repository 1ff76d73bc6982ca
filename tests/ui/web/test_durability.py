"""No answered move is lost to a kill, a damaged file, a second front end or a full disk."""

import resource
import sqlite3
import sys

import pytest

from keypeg.cli.front_end import local_player
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.game.session import GameSession
from tests.support import run
from tests.ui.web.client import Client, begin_match
from tests.ui.web.inner_server import folder_of, history_of
from tests.ui.web.server_process import Server

# Under this setting, a guess that repeats a colour cannot win by chance.
UNWINNABLE = {"Repeats": "only in guesses"}
# Each kind of board, with what is done on it.
MOVES = {
    "make": [("GiveScore", {"score": "10"})],
    "match/start": [("Guess", {"code": "1122"}), ("Resign", {}), ("NextGame", {})],
    "ladder": [("Guess", {"code": "1122"})],
    "break": [("Resign", {}), ("PlayAgain", {}), ("Guess", {"code": "1122"})],
    "puzzle/start": [("Resign", {}), ("PlayAgain", {}), ("AskHint", {})],
    "learn": [("AskHint", {})] * 4,
    "assistant/start": [("GiveRows", {"text": "1122 01\n2344 01"}), ("Guess", {"code": "3151"})],
    "drill": [("Resign", {}), ("PlayAgain", {})],
}


def lose_a_game(client):
    client.open("/play/break")
    client.guess("1122", "1112", "1222")
    return client.do("Resign")


def test_a_kill_loses_no_move_on_any_kind_of_board(home):
    with Server(home, "--share") as server:
        guests = {place: Client(server) for place in [*MOVES, "review", "retry", "host", "friend"]}
        for place, guest in guests.items():
            is_scored_by_hand = place in ("make", "assistant/start")
            guest.set(Colours="5", Puzzles="easy", **{} if is_scored_by_hand else UNWINNABLE)
        lose_a_game(guests["drill"])
        for place, moves in MOVES.items():
            guests[place].open(f"/play/{place}")
            for command, fields in moves:
                guests[place].do(command, **fields)
        for place in ("review", "retry"):
            guests[place].open(f"{lose_a_game(guests[place]).path}/review")
        guests["retry"].open(f"{guests['retry'].page.path}/retry/2")
        guests["retry"].guess("3345")
        match = begin_match(guests["host"], guests["friend"])
        guests["friend"].do("GiveSecret", code="1234")
        guests["host"].open(match)
        guests["host"].guess("1122")
        guests["friend"].open(match)
        pages = {place: guest.page for place, guest in guests.items()}
        # What happens later must not change a board that is brought back.
        for _ in range(3):
            lose_a_game(guests["drill"])
        guests["puzzle/start"].set(Pegs="3", Puzzles="hard")

        server.restart()

        for place, before in pages.items():
            after = guests[place].open(before.path)
            assert (after.text, after.hidden.get("position")) == (
                before.text,
                before.hidden.get("position"),
            ), place
        assert "Played" not in guests["puzzle/start"].get("/play/stats").text
        assert "resigned 1." in guests["puzzle/start"].page.text


def test_a_form_from_before_a_restart_still_plays(owner):
    owner.open("/play/make")
    owner.do("GiveScore", score="10")
    owner.server.restart()
    owner.do("GiveScore", score="10")
    [record] = local_player().history.strict.games().values()
    assert [score for _, score in record.game.rows] == [(1, 0), (1, 0)]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_form_sent_twice_plays_once(owner, restarts):
    """A hint leaves the position as it was, so only the mark of its form tells that it is done."""
    for place, fields in [("learn", {"do": "AskHint"}), ("break", {"do": "Guess", "code": "1122"})]:
        form = owner.get(path := f"/play/{place}").hidden | fields
        once = owner.post(path, form)
        if restarts:
            owner.server.restart()
        twice = owner.post(path, form)
        assert (twice.position, "Tip:" in twice.text) == (once.position, place == "learn")
    [record] = local_player().history.strict.games().values()
    assert len(record.game.rows) == 1


def test_a_script_gets_the_page_in_answer_to_its_form(owner):
    form = "do=Guess&code=1122&mark={mark}&position={position}"
    body = form.format(**owner.get("/play/break").hidden)
    page = owner.request("POST", "/play/break", body, prefer="return=representation")
    [address] = [attrs["data-url"] for _, attrs in page.tags if "data-url" in attrs]
    assert (page.path, page.text) == ("/play/break", owner.get(address).text)


def test_an_invitation_or_a_joining_sent_twice_counts_once(guest):
    form = guest.get("/play/invite").hidden | {"start": "invite", "name": "Ada"}
    path = guest.post("/play/invite", form).path
    assert guest.post("/play/invite", form).path == path
    assert "Join" not in guest.post(path, {"name": "Ada again"}).text
    (friend := Client(guest.server)).get(path)
    assert friend.post(path, {"name": "Bo"}).text == friend.post(path, {"name": "Bo"}).text


@pytest.mark.parametrize("ending", [b"", b"\0\0\xff\n"])
def test_a_journal_that_is_cut_off_keeps_its_whole_lines_and_goes_on(owner, home, ending):
    owner.open("/play/learn")
    first = owner.do("AskHint")
    second = owner.do("AskHint")
    [journal] = home.glob("web/owner/boards/*")
    journal.write_bytes(journal.read_bytes()[:-20] + ending)
    owner.server.restart()
    assert owner.get(first.path).text == first.text != second.text
    owner.do("AskHint")
    owner.server.restart()
    assert owner.get(first.path).text == second.text


def test_a_journal_that_cannot_be_read_is_a_missing_board(owner, home):
    owner.open("/play/break")
    path = owner.guess("1122").path
    [journal] = home.glob("web/owner/boards/*")
    whole = journal.read_text()
    owner.server.restart()
    for text in ["", whole[:50], "[]", "7", whole.replace('"version": 1', '"version": 2')]:
        journal.write_text(text)
        assert "unfinished game is in the menu" in owner.get(path).text
    assert "9 guesses left" in owner.get("/play/resume").text


def test_a_game_goes_from_the_terminal_to_the_browser_and_back(owner):
    run("break", "--secret", "1234", typed="1122\n")
    assert "9 guesses left" in owner.open("/play/resume").text
    stale = owner.guess("3344")
    assert "3344" in run("resume", typed="5566\n").stdout
    assert owner.send(do="Guess", code="7788").status == 409
    assert "7 guesses left" in owner.get(stale.path).text
    assert "in 4 guesses" in owner.guess("1234").text


def test_a_move_elsewhere_is_found_even_if_the_clock_hides_it(owner, monkeypatch):
    monkeypatch.setattr("keypeg.ui.web.visitors.visitor.Visitor.history_stamp", lambda _: 1)
    ENTRIES["break"].open(local_player(seed=1)).do(Guess("1122"))
    owner.open("/play/resume")
    owner.guess("3344")
    GameSession.resume(local_player()).do(Guess("5566"))
    assert "went on in another keypeg" in owner.send(do="Guess", code="7788").text
    assert "7 guesses left" in owner.page.text


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_on_a_full_disk_play_goes_on_and_is_saved_when_there_is_room(home):
    with Server(home, "--share") as server:
        player, learner, host, friend = (Client(server) for _ in range(4))
        player.set(**UNWINNABLE)
        begin_match(host, friend)
        pid, size = server.process.pid, resource.RLIMIT_FSIZE
        usual = resource.prlimit(pid, size, (0, resource.getrlimit(size)[1]))
        player.open("/play/break")
        assert "cannot save" in player.guess("1122").text
        learner.open("/play/learn")
        assert "cannot save" in learner.do("AskHint").text
        # The other player could never see this move, so it is refused.
        assert friend.send(do="GiveSecret", code="1234").status == 503

        resource.prlimit(pid, size, usual)
        pages = [player.guess("3344"), learner.do("AskHint")]
        friend.open(host.page.path)
        friend.do("GiveSecret", code="1234")
        server.restart()
        for client, page in zip((player, learner), pages, strict=True):
            assert "cannot save" not in page.text
            assert client.get(page.path).text == page.text
    [record] = history_of(player, home).games().values()
    assert len(record.game.rows) == 2


@pytest.mark.parametrize("who", ["owner", "guest"])
def test_play_goes_on_where_no_folder_can_be_made(who, request, home):
    home.write_text("a file is in the way")
    client = request.getfixturevalue(who)
    client.open("/play/break")
    assert "8 guesses left" in client.guess("1122", "3344").text
    assert "You can play on" in client.page.text
    assert "8 guesses left" in client.get("/play/resume").text
    client.get("/play/invite")
    assert client.send(start="invite").status == 503


def test_an_invitation_of_version_1_still_opens(guest, home):
    """Its link has been given to a friend, so this stored text must never stop working."""
    stored = (
        '{"version": 1, "plan": {"rules": {"pegs": 3, "symbols": "1234", "repeats": true, '
        '"guess_repeats": "allow", "guesses": 10, "scoring": "pegs"}, "kind": "match", '
        '"role": "break", "terms": {"rounds": 1, "against": "human"}, "day": null}, '
        '"seats": [["someone", "Ada"]]}'
    )
    guest.get("/play/invite")
    path = guest.send(start="invite").path
    [file] = folder_of(guest, home).glob("matches/*")
    for text, words in [(stored, "Ada invites you"), (stored.replace(": 1,", ": 2,", 1), "newer")]:
        with sqlite3.connect(file) as db:
            db.execute("UPDATE settings SET value = ? WHERE name = 'invitation'", [text])
        db.close()
        assert words in Client(guest.server).get(path).text
