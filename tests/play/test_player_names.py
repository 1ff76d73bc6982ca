import pytest

from keypeg.core.errors import KeypegError
from keypeg.play.player_names import read_name, received_name, told_apart


@pytest.mark.parametrize("name", ["Zoë", "👩\u200d💻", "علی\u200cرضا", "<b>&[red]", "é" * 20, ""])
def test_a_name_keeps_its_spelling(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Bo \n\tPeep\u2028", "Bo Peep"),
        ("\x1b[2JBo\x07\x9b", "[2JBo"),
        ("\u202eBo\u2067\ufff9\udc80", "Bo"),
        ("Zoe\u0308", "Zoë"),
        ("\u200d \u0301", ""),
    ],
)
def test_whatever_cannot_be_seen_is_dropped(typed, name):
    assert read_name(typed) == name


def test_a_long_name_is_refused_when_typed_and_cut_when_received():
    with pytest.raises(KeypegError, match="up to 20"):
        read_name("x" * 21)
    assert received_name("x" * 19 + " yz") == "x" * 19


@pytest.mark.parametrize(
    ("given", "called"),
    [
        (("Ada", "Bo"), ("Ada", "Bo")),
        (("", "Bo"), ("Player 1", "Bo")),
        (("Sam", "SAM"), ("Sam 1", "SAM 2")),
        (("Player 2", ""), ("Player 2 1", "Player 2 2")),
    ],
)
def test_two_players_are_never_called_the_same(given, called):
    assert told_apart(*given) == called
