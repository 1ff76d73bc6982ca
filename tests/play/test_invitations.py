import shutil

import pytest

from keypeg.core.errors import KeypegError
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.invitations import Invitation
from keypeg.play.player import Player
from keypeg.play.sessions.commands import Guess, PlayAgain
from keypeg.play.sessions.seat import SeatSession
from keypeg.play.settings import Settings
from tests.scripting import SAMPLES


@pytest.fixture
def keeper(tmp_path):
    return Player(ForgivingHistory(tmp_path / "match.sqlite3"))


@pytest.fixture
def invitation(keeper):
    assert Invitation.read(keeper) is None
    return Invitation.new(keeper, Settings()).seat("a", "Ada")


@pytest.mark.parametrize(
    ("typed", "names"),
    [(" Bo \n Peep", ("Ada", "Bo Peep")), ("", ("Ada", "Player 2")), ("Ada", ("Ada 1", "Ada 2"))],
)
def test_any_name_or_none_will_do(keeper, invitation, typed, names):
    invitation.seat("b", typed)
    assert Invitation.read(keeper).names == names


def test_a_name_that_is_too_long_takes_no_seat(keeper, invitation):
    with pytest.raises(KeypegError, match="up to 20"):
        invitation.seat("b", "x" * 21)
    assert not Invitation.read(keeper).is_full


def test_a_third_person_gets_no_seat(keeper, invitation):
    with pytest.raises(KeypegError, match="two players"):
        invitation.seat("b", "Bo").seat("c", "Cy")
    assert [Invitation.read(keeper).side_of(holder) for holder in "abc"] == [0, 1, None]


def test_nobody_can_join_once_the_host_has_left(keeper, invitation):
    invitation.leave(0)
    with pytest.raises(KeypegError, match="cancelled"):
        Invitation.read(keeper).seat("b", "Bo")


def test_a_match_of_version_1_is_played_out_and_has_a_rematch(keeper, tmp_path):
    """Release 1.1.0 wrote it. Ada has broken Bo's code in two, and has set her own."""
    shutil.copy(SAMPLES / "invitation-1.sqlite3", tmp_path / "match.sqlite3")
    ada, bo = (SeatSession(Invitation.read(keeper), side) for side in (0, 1))
    assert (ada.view.standing, ada.view.secret, bo.view.secret) == ("Bo's turn", "1357", None)
    assert bo.do(Guess("1357")).scoreboard.totals == (2, 1)
    bo.do(PlayAgain())
    assert SeatSession(Invitation.read(keeper), 0).view.standing == "Bo asks for a rematch"
