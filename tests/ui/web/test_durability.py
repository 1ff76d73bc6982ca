"""No answered move is lost to a kill, a damaged file, a second front end or a full disk."""

import json
import resource
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest

from keypeg.cli.front_end import local_player
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.journal import read_journal_file
from tests.scripting import call
from tests.support import resumed, wait_until
from tests.ui.web.client import Client, begin_match
from tests.ui.web.inner_server import InnerServer, folder_of, history_of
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
    "learn": [*[("AskHint", {})] * 3, ("NextGame", {}), ("AskHint", {})],
    "assistant": [("ChooseBoard", {"text": "1122 01\n2344 01"}), ("Guess", {"code": "3151"})],
    "drill": [("Resign", {}), ("PlayAgain", {})],
}
# How the key of each sample journal starts.
OLD_BOARDS = {
    "left": "97e8", "challenge": "f974", "puzzle": "3222", "lesson": "382a",
    "assistant": "8d85", "review": "7b0e", "retry": "9ed1", "drill": "30eb",
}  # fmt: skip


def lose_a_game(client):
    client.open("/play/break")
    client.guess("1122", "1112", "1222")
    return client.do("Resign")


def test_a_kill_loses_no_move_on_any_kind_of_board(home):
    with Server(home, "--share") as server:
        guests = {place: Client(server) for place in [*MOVES, "review", "retry", "host", "friend"]}
        for place, guest in guests.items():
            is_scored_by_hand = place in ("make", "assistant")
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

    with InnerServer(is_shared=True) as successor:
        for place, before in pages.items():
            guests[place].server = successor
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
    """A hint leaves the position as it was, so only the nonce of its form tells that it is done."""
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
    form = "do=Guess&code=1122&nonce={nonce}&position={position}"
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


@pytest.fixture
def old_boards(home):
    """Put in place what release 1.1 stored, and give the path of each board by its opening."""
    sample = Path(__file__).with_name("journals-1")
    folder = Path(shutil.copytree(sample / "boards", home / "web" / "owner" / "boards"))
    shutil.copy(sample / "history.sqlite3", home)
    return {name: next(folder.glob(f"{start}*")) for name, start in OLD_BOARDS.items()}


@pytest.mark.parametrize(
    ("name", "said", "command", "fields"),
    [
        ("left", "This game was left.", "PlayAgain", {}),
        ("challenge", "8 guesses left", "Guess", {"code": "1234"}),
        ("puzzle", "Look at row", "AskHint", {}),
        ("lesson", "Tip: Take one peg at a time.", "GiveScore", {"score": "12"}),
        ("assistant", "44 codes are possible.", "Undo", {}),
        ("retry", "1 2 5 6 1 0", "Resign", {}),
        ("drill", "4 7 2 7 0 1", "Resign", {}),
    ],
)
def test_a_journal_of_version_1_opens_and_goes_on(old_boards, owner, name, said, command, fields):
    path = f"/board/{old_boards[name].stem}"
    assert said in owner.get(path).text
    after = owner.do(command, **fields)
    owner.server.restart()
    assert owner.get(path).text == after.text


def test_a_journal_of_version_1_has_numbers_and_choices_as_text(old_boards):
    commands = [{"do": "Fix", "row": "2", "score": "00"}, {"do": "ChooseHelp", "teaches": "no"}]
    with old_boards["assistant"].open("a") as file:
        file.writelines(json.dumps({"command": command}) + "\n" for command in commands)
    assert read_journal_file(old_boards["assistant"]).commands[-2:] == (
        {"do": "Fix", "row": 2, "score": "00"},
        {"do": "ChooseHelp", "teaches": False},
    )


def test_a_journal_of_version_1_keeps_the_score_of_a_hinted_guess(old_boards, request):
    """Two hints could lead to a guess then."""
    commands = [{"do": "ChooseHelp", "teaches": "yes"}, {"do": "AskHint"}, {"do": "AskHint"}]
    commands.append({"do": "GiveRows", "text": "01"})
    with old_boards["assistant"].open("a") as file:
        file.writelines(json.dumps({"command": command}) + "\n" for command in commands)
    owner = request.getfixturevalue("owner")  # whose first visit reads the files
    assert "Fix the score of row 3" in owner.get(f"/board/{old_boards['assistant'].stem}").html


def test_what_release_1_1_stored_is_over_or_goes_on_as_it_should(old_boards, owner):
    assert "Guess" not in owner.get(f"/board/{old_boards['left'].stem}").commands
    assert "Par, the average" in owner.get(f"/board/{old_boards['review'].stem}").text
    assert "8 guesses left" in owner.get("/g/KW85G-CCCK9-RXP").text


def test_a_journal_file_that_is_cut_off_keeps_its_whole_lines_or_is_missing(owner, old_boards):
    file, whole = old_boards["lesson"], old_boards["lesson"].read_bytes()
    for damaged in [b"", whole[:50], b"[]", b"7", whole.replace(b'"version": 1', b'"version": 2')]:
        file.write_bytes(damaged)
        assert owner.get(f"/board/{file.stem}").status == 404
    file.write_bytes(whole[:-20] + b"\0\xff\n")
    assert "green earns a white" in owner.get(f"/board/{file.stem}").text


def test_a_game_goes_from_the_terminal_to_the_browser_and_back(owner):
    call("break --secret 1234", "1122")
    assert "9 guesses left" in owner.open("/play/resume").text
    stale = owner.guess("3344")
    assert "3344" in call("resume", "5566")
    assert owner.send(do="Guess", code="7788").status == 409
    assert "7 guesses left" in owner.get(stale.path).text
    assert "in 4 guesses" in owner.guess("1234").text


def test_a_move_elsewhere_is_found_even_if_the_clock_hides_it(owner, monkeypatch):
    monkeypatch.setattr("keypeg.ui.web.visitors.Visitor.history_stamp", lambda _: 1)
    ENTRIES["break"].open(local_player(seed=1)).do(Guess("1122"))
    owner.open("/play/resume")
    owner.guess("3344")
    resumed(local_player()).do(Guess("5566"))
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
    with InnerServer(is_shared=True) as successor:
        for client, page in zip((player, learner), pages, strict=True):
            client.server = successor
            assert "cannot save" not in page.text
            assert client.get(page.path).text == page.text
    [record] = history_of(player, home).games().values()
    assert len(record.game.rows) == 2


def test_every_page_warns_while_a_move_is_unsaved_and_it_is_stored_with_no_other(
    owner, home, monkeypatch
):
    monkeypatch.setattr("keypeg.play.forgiving_history._SECONDS_BETWEEN_RETRIES", 0.02)
    obstacle = home / "history.sqlite3-journal"  # where SQLite must make a file for each write
    owner.open("/g/KW85G-CCCK9-RXP")
    for rows, guess in enumerate(("1122", "1234"), 1):
        obstacle.mkdir()
        path = owner.guess(guess).path
        for page in ("/", "/play/settings", f"{path}/help", path):
            assert "You can play on" in owner.get(page).text
        obstacle.rmdir()
        wait_until(lambda path=path: "You can play on" not in owner.get(path).text)
        assert len(local_player().history.strict.game(1).game.rows) == rows


@pytest.mark.parametrize("who", ["owner", "guest"])
def test_play_goes_on_where_no_folder_can_be_made(who, request, home):
    home.write_text("a file is in the way")
    client = request.getfixturevalue(who)
    client.open("/play/break")
    assert "8 guesses left" in client.guess("1122", "3344").text
    assert "You can play on" in client.page.text
    assert "8 guesses left" in client.get("/play/resume").text
    assert client.post("/play/invite", {"start": "invite", "nonce": "0" * 32}).status == 503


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
    for text, words in [(stored, "Ada invites you"), (stored.replace(": 1,", ": 3,", 1), "newer")]:
        with sqlite3.connect(file) as db:
            db.execute("UPDATE settings SET value = ? WHERE name = 'invitation'", [text])
        db.close()
        assert words in Client(guest.server).get(path).text
