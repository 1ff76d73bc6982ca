"""The assistant as someone with a real box reaches it: from the menu, in colour names."""

import pytest

from keypeg.cli.front_end import local_player
from tests.released.driver import call
from tests.ui.tui.driver import board, piloted


def test_a_box_is_described_in_words_and_remembered():
    box = "box; no; Red, green, pink and brown; 3; ; 12; teach"
    output = call("", f"assistant; {box}; red red pink; nothing; hint; hint; secret green red red")
    assert "Row  1> RRM  00   red red pink" in output
    assert "the code has no red or pink" in output
    assert "Row 1 was wrong: RRM (red red pink) scores 11, not 00." in output
    assert "Next guess" not in output
    again = call("", "assistant; ; ; ; ")
    assert "3 pegs of RGMN (red, green, pink, brown), repeats allowed, 12 guesses" in again
    assert "(board: standard)" in again


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("rgbyop", "RGBYOP (red, green, blue, yellow, orange, purple)"),
        ("red beige", "I do not know the colour 'beige'"),
        ("red blue red", "You have named red twice"),
        ("red", "from 2 to 16"),
    ],
)
def test_the_colours_of_a_box_are_read_or_refused(typed, said):
    assert said in call("", f"assistant; ; no; {typed}; ; ; ; ; ")


def test_a_board_that_was_chosen_for_games_is_the_assistants_too():
    assert "5,040 codes are possible" in call("--preset bulls", "assistant; ; ; ")


@piloted
async def test_the_full_screen_teaches_and_checks_the_scores_against_the_code():
    async with board() as user:
        await user.type("57<down><down>\nred green blue\n<up><up>\nred red green green\n10\n?")
        assert user.message.startswith("Look at row 1")
        await user.type("<ctrl+o>blue blue blue red\n")
        assert "RRGG (red red green green) scores 01, not 10" in user.message
        await user.type("<ctrl+o>BBBR\nGGGG\n")
        assert user.view.pending == "GGGG"
        await user.type("40\n?BBBR\n")
        assert "Row 2 was wrong" in user.message
    assert local_player().settings.box.symbols == "RGB"
