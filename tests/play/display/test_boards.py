import pytest

from keypeg import Rules
from keypeg.core.rules import PRESETS
from keypeg.core.sentences import Drawing, parts_of
from keypeg.play.display.boards import NAMED_BOARDS, board_title, code_line, rules_line


@pytest.mark.parametrize(
    ("rules", "line", "noun"),
    [
        (Rules(), "4 pegs, 8 colours (1 to 8), repeats allowed, 10 guesses.", "colour"),
        (Rules(2, "ACGT"), "2 pegs, 4 colours (A, C, G and T), repeats allowed", "colour"),
        (Rules(2, "RGB"), "2 pegs, 3 colours (R red, G green, B blue), repeats", "colour"),
        (PRESETS["bulls"], "4 digits, no repeats, 10 guesses.", "digit"),
        (Rules(codes=("cat", "dog")), "2 words of 3 letters (cat dog), 10 guesses.", "letter"),
    ],
)
def test_the_rules_and_the_legend_have_one_word_for_a_symbol(rules, line, noun):
    assert code_line(rules).startswith(line)
    assert rules.symbol_noun == noun
    assert rules.feedback_rule.key_legend[0].meaning == f"right {noun}, right place"


def test_the_colours_of_a_board_can_be_drawn():
    assert Drawing("pegs", "12345678", "(1 to 8)") in parts_of(rules_line(Rules()))


def test_every_board_has_a_title():
    assert NAMED_BOARDS.keys() == PRESETS.keys()
    assert board_title(PRESETS["bulls"]) == "Bulls and Cows"
    assert board_title(Rules(6, hard=True)) == "6 pegs, 8 colours, hard play, 10 guesses"


def test_a_player_is_shown_a_short_list():
    assert "(crane crate grate irate slate trace)" in rules_line(
        Rules().vary(codes="crane crate grate slate trace irate")
    )
    assert "1000" not in rules_line(Rules().vary(codes=map(str, range(1000, 1100))))
