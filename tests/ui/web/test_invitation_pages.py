"""Inviting, cancelling, leaving and playing again, in browsers without scripts."""

import pytest

from keypeg.ui.web import invitation_pages
from tests.ui.web.client import Client, begin_match


@pytest.fixture
def friend(guest):
    return Client(guest.server)


def invite(host):
    host.get("/play/invite")
    return host.send(start="invite", name="Ada").path


def play_out(host, friend):
    host.set("/play/invite", Rounds="1")
    path = begin_match(host, friend)
    moves = [(friend, "GiveSecret"), (host, "Guess"), (host, "NextGame"), (host, "GiveSecret")]
    for client, command in [*moves, (friend, "NextGame"), (friend, "Guess")]:
        client.get(path)
        client.do(command, code="2468")
    return path


def test_each_player_sees_which_side_is_their_own(guest, friend):
    path = begin_match(guest, friend)
    assert "You Bo" in guest.get(path).text
    assert "Ada You" in friend.get(path).text
    friend.do("GiveSecret", code="2468")
    guest.get(path)
    assert "You 1 Bo –" in guest.guess("2468").text


def test_a_match_shows_no_points_until_there_are_some(guest):
    guest.open("/play/match/start")
    assert "Computer" not in guest.guess("1111").text
    guest.do("Resign")
    assert "You 11 in points Computer" in guest.do("NextGame").text


def test_a_cancelled_invitation_says_so_and_waits_no_more(guest, friend):
    path = invite(guest)
    assert "Your invitation" in guest.get("/").text
    friend.get(path)
    for _ in range(2):
        assert "Your invitation is cancelled" in guest.post(path, {"cancel": "yes"}).text
    assert "Ada has cancelled" in friend.send(name="Bo").text
    for client in (guest, friend):
        assert path not in client.get("/").html + client.get("/play/invite").html


def test_cancelling_too_late_or_as_a_stranger_ends_nothing(guest, friend):
    path = invite(guest)
    friend.post(path, {"cancel": "yes"})
    assert "Player 2's turn" in guest.post(path, {"cancel": "yes"}).text
    assert Client(guest.server).post(path, {"do": "Leave"}).status == 403
    assert "Your turn" in friend.get(path).text


def test_the_first_page_names_the_player_who_is_waited_for(guest, friend):
    begin_match(guest, friend)
    assert "Bo's turn Match with Bo" in guest.get("/").text


def test_a_name_is_remembered_on_both_sides(guest, friend):
    begin_match(guest, friend)
    assert guest.get("/play/invite").fields["name"] == "Ada"
    assert friend.get(invite(guest)).fields["name"] == "Bo"


def test_a_player_who_leaves_is_asked_first_and_the_other_is_told(guest, friend):
    path = begin_match(guest, friend)
    news = guest.get(f"{path}/position").html
    assert "Leave the match with Ada" in friend.get(f"{path}/leave").text
    assert guest.get(f"{path}/position").html == news
    assert path not in friend.do("Leave").html
    assert "is over" in friend.get(path).text
    assert guest.get(f"{path}/position").html != news
    assert "Bo has left the match" in guest.get("/").text
    guest.get(path)
    assert "Bo has left" not in guest.do("Leave").text


def test_both_may_ask_for_a_rematch_at_once(guest, friend):
    path = play_out(guest, friend)
    news = guest.get(f"{path}/position").html
    guest.get(path)
    friend.do("PlayAgain")
    assert guest.request("GET", f"{path}/position").html != news
    assert "Your turn to set a code" in guest.do("PlayAgain").text
    assert "Ada's turn to set a code" in friend.get(path).text


def test_a_name_keeps_its_spelling_in_a_form_and_can_be_emptied(guest):
    for name, called in (("👩\u200d💻", "👩\u200d💻"), ("", "Player 2")):
        guest.set("/play/duel", Friend=name)
        assert f"{called}, set a code" in guest.get("/play/duel/start").text


@pytest.mark.parametrize("owners_seat", [None, 0, 1])
def test_both_players_keep_the_games_of_a_match_outside_their_statistics(guest, owners_seat):
    host, friend = (
        Client(guest.server).as_owner() if seat == owners_seat else Client(guest.server)
        for seat in range(2)
    )
    play_out(host, friend)
    for client, other, own, theirs in ((host, "Bo", 1, 2), (friend, "Ada", 2, 1)):
        client.get("/play/games")
        listed = client.send().text
        assert f"Game {own} · Match · {other}'s code" in listed
        assert f"Game {theirs} · Match · {other} guesses your code" in listed
        assert listed.count("skill") == 1
        assert "Skill" in client.get(f"/play/games/{own}").text
        assert "No games yet" in client.get("/play/stats").text


def test_a_game_is_listed_only_once_its_code_is_no_secret(guest, friend):
    path = begin_match(guest, friend)
    for client, command, code in [(friend, "GiveSecret", "2468"), (guest, "Guess", "1111")]:
        client.get(path)
        client.do(command, code=code)
    assert "No games yet" in guest.get("/play/games").text
    friend.get(f"{path}/leave")
    friend.do("Leave")
    assert "Left" in guest.get("/play/games").text


def test_a_match_that_was_never_copied_is_fetched_by_the_list(guest, friend, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(invitation_pages, "_copy_games", lambda *_: None)
        play_out(guest, friend)
    assert "Ada's code" not in friend.get("/play/games").text
    assert "Ada's code" in friend.send().text
    assert "Work out" not in friend.get("/play/games").text


def test_a_friend_is_invited_to_words_without_a_change_of_board(guest, friend):
    assert "/play/word-games/invite" in guest.get("/play/invite").html
    guest.get("/play/word-games")
    assert "both find one word" in guest.send(start="invite").text
    path = guest.send(start="invite", name="Ada").path
    assert "Ada invites you to a match of Words" in friend.get(path).text
    assert "Board Standard" in guest.get("/").text
