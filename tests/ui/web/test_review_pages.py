"""The list of past games, and the addresses of their reviews."""

import pytest

from keypeg.play.menus import past_games
from tests.play.graded_games import CAREFUL, CARELESS, play
from tests.support import NOW, player_on
from tests.ui.web.client import Client
from tests.ui.web.inner_server import InnerServer
from tests.ui.web.test_boards import CHALLENGE, link


@pytest.fixture
def player():
    return player_on(NOW.date())


def test_a_review_has_an_address_that_lasts_and_looking_stores_nothing(player, home):
    play(player, CARELESS)
    with InnerServer() as server:
        before = (home / "history.sqlite3").read_bytes()
        owner = Client(server).as_owner()
        address = link(owner.get("/play/games"), '<span class="what">')
        first = owner.get(address).text
        for page in ("/codes/0", "/codes/4", "/retry/1"):
            assert owner.get(address + page).status == 200
        assert (home / "history.sqlite3").read_bytes() == before
        assert owner.get("/play/review").path == address
    play(player, CAREFUL)
    with InnerServer() as server:
        assert Client(server).as_owner().get(address).text == first


def test_the_list_has_its_games_graded_a_page_at_a_time(player, owner, monkeypatch):
    monkeypatch.setattr(past_games, "GAMES_ON_A_PAGE", 1)
    play(player, CARELESS), play(player, CAREFUL)
    assert "54 skill" not in owner.get(link(owner.get("/play/games"), "Page 2")).text
    assert "54 skill" in owner.send().text
    assert "Work out" not in owner.get("/play/games?page=99").text
    assert "Work out" in owner.get("/play/games").text


def test_a_guest_sees_only_their_own_games(player, guest):
    play(player, CARELESS)
    assert "No games yet" in guest.get("/play/games").text
    assert "There is no game 1" in guest.get("/play/games/1").text


def test_an_unfinished_game_is_played_on_and_has_no_pages_of_a_review(guest):
    guest.open(CHALLENGE)
    guest.guess("4552")
    assert "6151" not in guest.get("/play/games").html
    assert "Guess" in guest.get("/play/games/1").commands
    assert {guest.get(f"/play/games/1/{page}/1").status for page in ("codes", "retry")} == {404}


def test_a_retry_leads_back_to_its_review_and_that_to_its_board(guest):
    guest.open(CHALLENGE)
    end = guest.guess("4552", "6151")
    review = guest.open(link(end, "Review"))
    assert review.path.startswith("/play/games/1/")
    guest.open(link(review, "Retry row 1"))
    over = guest.do("PlayOn", code="6151")
    assert guest.get(link(over, "Back to the review")).path == review.path
    assert link(guest.page, "Back to the board") == end.path


def test_a_drill_and_the_statistics_lead_to_their_game(player, owner):
    play(player, CARELESS)
    owner.open("/play/drill")
    assert "Review of game 1" in owner.get(link(owner.do("Resign"), "Game 1")).text
    assert link(owner.get("/play/stats"), "See game 1").startswith("/play/games/1#row-")
