"""A match between two people at different devices, as sessions."""

import pytest

from keypeg import Rules
from keypeg.core.errors import KeypegError
from keypeg.history.database import HistoryError
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.invitations import Invitation
from keypeg.play.player import Player
from keypeg.play.series import Terms
from keypeg.play.sessions.commands import (
    AskHint,
    GiveSecret,
    Guess,
    Leave,
    NextGame,
    PlayAgain,
    Undo,
)
from keypeg.play.sessions.game import OvertakenError
from keypeg.play.sessions.seat import SeatSession
from keypeg.play.sessions.session import Awaiting
from keypeg.play.settings import Settings


@pytest.fixture
def read(tmp_path):
    """Reads an invitation from Ada afresh, as each request does."""

    def keeper():
        return Player(ForgivingHistory(tmp_path / "match.sqlite3"))

    Invitation.new(keeper(), Settings(Rules(3, "1234"), terms=Terms(rounds=1))).seat("a", "Ada")
    return lambda: Invitation.read(keeper())


@pytest.fixture
def seat(read):
    read().seat("b", "Bo")
    return lambda holder: SeatSession(read(), read().side_of(holder))


def play_out(seat):
    """Ada wins by a point."""
    seat("b").do(GiveSecret("344"))
    seat("a").do(Guess("344"))
    seat("a").do(NextGame())
    seat("a").do(GiveSecret("123"))
    for command in (NextGame(), Guess("111"), Guess("123")):
        seat("b").do(command)


def test_each_side_moves_in_its_turn_and_only_the_codemaker_sees_the_code(seat):
    for maker, breaker, code in (("b", "a", "344"), ("a", "b", "241")):
        assert seat(breaker).view.awaiting == Awaiting.OPPONENT
        seat(maker).do(GiveSecret(code))
        for guess in ("112", code):
            assert seat(maker).view.secret == code
            assert repr(code) not in repr(seat(breaker).view)
            for holder, command in ((maker, Guess(guess)), (breaker, AskHint()), (breaker, Undo())):
                with pytest.raises(KeypegError):
                    seat(holder).do(command)
            assert seat(breaker).do(Guess(guess)).game == seat(maker).view.game
        assert (seat(breaker).view.has_lesson, seat(maker).view.has_lesson) == (True, False)
        if maker == "b":
            seat(maker).do(NextGame())
            seat(breaker).do(NextGame())


def test_each_is_told_whose_turn_it_is(seat):
    def told():
        return [(seat(holder).view.standing, seat(holder).view.instruction) for holder in "ab"]

    assert told() == [
        ("Bo's turn", "Bo's turn to set a code."),
        ("Your turn", "Your turn to set a code."),
    ]
    seat("b").do(GiveSecret("344"))
    seat("a").do(Guess("112"))
    assert told() == [
        ("Your turn", "Your turn. 9 guesses left."),
        ("Ada's turn", "Ada's turn. 9 guesses left."),
    ]
    assert [seat(holder).view.heading for holder in "ab"] == [
        "Round 1 of 1: You break Bo's code",
        "Round 1 of 1: Ada breaks your code",
    ]


def test_a_finished_match_waits_for_nobody(seat):
    play_out(seat)
    winner, loser = seat("a").view, seat("b").view
    assert ("win" in winner.standing, loser.standing[:8]) == (True, "Ada wins")
    assert winner.allowed == loser.allowed == {PlayAgain}


@pytest.mark.parametrize(("asker", "other"), ["ab", "ba"])
def test_a_rematch_is_asked_for_and_taken_up(read, seat, asker, other):
    for maker, breaker in ("ab", "ba"):
        if maker == "a":
            play_out(seat)
        result = seat(other).view
        assert seat(asker).do(PlayAgain()) == seat(asker).view
        assert seat(other).view.standing.endswith("asks for a rematch")
        assert (seat(other).view.game, seat(other).view.is_own_turn) == (result.game, True)
        assert ("accept the rematch" in seat(asker).view.instruction) == (asker == breaker)
        assert seat(other).do(PlayAgain()).scoreboard.totals == (0, 0)
        for setter, guesser in ((maker, breaker), (breaker, maker)):
            seat(setter).do(GiveSecret("222"))
            if NextGame in seat(guesser).do(Guess("222")).allowed:
                seat(setter).do(NextGame())
                seat(guesser).do(NextGame())
        assert read().series().finished


def test_whoever_is_left_alone_is_told_and_sees_the_code(seat):
    seat("b").do(GiveSecret("344"))
    seat("b").do(Leave())
    view = seat("a").view
    assert view.narration[0].text == "Bo has left the match."
    assert (view.secret, view.allowed, view.is_own_turn) == ("344", {Leave}, True)


def test_a_result_is_still_seen_by_a_player_who_was_left_behind(seat):
    seat("b").do(GiveSecret("344"))
    for command in (Guess("344"), NextGame(), Leave()):
        seat("a").do(command)
    assert seat("b").view.game.won
    assert seat("b").do(NextGame()).standing == "Ada has left the match"


@pytest.mark.parametrize(
    ("leaver", "other", "said"), [("b", "a", "Bo has declined"), ("a", "b", "Ada has left")]
)
def test_a_rematch_can_be_declined_or_given_up(seat, leaver, other, said):
    play_out(seat)
    seat("a").do(PlayAgain())
    seat(leaver).do(Leave())
    view = seat(other).view
    assert said in f"{view.standing} {view.notes}"
    assert view.allowed <= {Leave}


@pytest.mark.parametrize(("hasty", "slow"), ["ab", "ba"])
def test_each_player_leaves_a_result_when_they_choose(seat, hasty, slow):
    seat("b").do(GiveSecret("344"))
    seat("a").do(Guess("344"))
    result = seat(slow).view
    seat(hasty).do(NextGame())
    if hasty == "a":
        seat("a").do(GiveSecret("123"))
    assert (seat(slow).view, result.can_review, result.is_own_turn) == (result, True, True)
    following = seat(slow).do(NextGame())
    assert following == seat(slow).view
    assert following.awaiting == (Awaiting.GUESS if hasty == "a" else Awaiting.SECRET)
    assert [record.game for record in following.earlier] == [result.game]


def test_when_both_go_on_at_once_one_game_begins(read, seat):
    seat("b").do(GiveSecret("344"))
    seat("a").do(Guess("344"))
    first, second = seat("a"), seat("b")
    first.do(NextGame())
    with pytest.raises(OvertakenError):
        second.do(NextGame())
    assert len(read().series().games) == 2


def test_a_move_that_cannot_be_stored_is_not_played(seat, monkeypatch):
    def fail(*_):
        raise HistoryError("The disk is full.")

    monkeypatch.setattr("keypeg.history.store.History.save", fail)
    with pytest.raises(HistoryError, match="full"):
        seat("b").do(GiveSecret("344"))
    assert seat("b").view.awaiting == Awaiting.SECRET
