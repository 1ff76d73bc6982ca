"""What is said at the end of a game."""

from keypeg import Game, Rules
from keypeg.coach.reviews.review import review
from keypeg.core.presets import PRESETS
from keypeg.play.sessions.commands import Resign
from tests.play.sessions.short_game import CARELESS, play, said
from tests.support import run


def test_a_game_ends_with_its_headline_and_only_a_win_is_cheered(player):
    lost = play(player, CARELESS, Resign())
    assert "Rows 2 and 3 each used a digit that was already ruled out." in said(lost)
    assert not lost.cheer
    assert play(player, "112 345").cheer == "Cracked it, with 8 guesses to spare!"
    assert play(player, "", Resign()).headline == ""


def test_zx_and_a_large_board_end_without_a_headline(player):
    zx = play(player, "012 345", rules=PRESETS["zx"])
    assert (zx.cheer, zx.headline) == ("", "")
    large = play(player, "11111111 12345678", rules=Rules(8), secret="12345678")
    assert (bool(large.cheer), large.headline) == (True, "")


def test_the_headline_needs_no_compiled_code():
    done = run("break", "--secret", 5678, typed="1122\n1134\n5678\n", env={"PYTHONVERBOSE": "1"})
    assert "*** Cracked it" in done.stdout
    assert "Row 2 used a digit that was already ruled out." in done.stdout
    assert "import 'numpy'" in done.stderr
    assert "import 'numba'" not in done.stderr


def test_one_small_slip_does_not_spoil_the_praise(player):
    won = play(player, "1122 7258", rules=PRESETS["standard"], secret="7258")
    assert won.headline.startswith("Well played, though row 1 tested too few")


def test_a_game_that_was_given_up_is_not_called_well_played():
    assert review(PRESETS["standard"], Game(rows=["1122=10"]).rows).lesson[0].startswith("Row 1")
