"""The assistant's box, and the board that it takes a text to be about."""

import pytest

from keypeg import PRESETS, KeypegError, Rules
from keypeg.cli.front_end import local_player
from keypeg.engine.control import Control
from keypeg.formats.game_id import game_id
from keypeg.play.menus.entries import unfinished
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import (
    AllowRepeats,
    AskGuess,
    ChooseBoard,
    ChooseHelp,
    Fix,
    GiveRows,
    KeepText,
    PlayAgain,
    Resign,
    Think,
    Undo,
)
from keypeg.play.sessions.journal import Journal, keep_if_it_can_wait
from keypeg.play.sessions.session import Awaiting
from keypeg.reading.lines import row_in_words
from keypeg.reading.rows import format_rows, read_rows
from tests.reading.test_boards import RIDDLE, TERMINAL


def after(*commands):
    player = local_player()
    keep_if_it_can_wait(player, session := AssistantSession.with_box(player))
    for command in commands:
        session.do(ChooseBoard(command) if isinstance(command, str) else command)
        if session.view.awaiting == Awaiting.COMPUTER:
            session.do(Think())
    return session.view


def said(view):
    return [block.text for block in view.narration]


def rows(view):
    return format_rows(view.rules, view.game.rows)


def resumed():
    player = local_player()
    return Journal.restore(player, unfinished(player)[0].open(player), Control()).session.view


def test_the_one_code_that_fits_is_the_headline_and_stands_on_the_shield():
    view = after(RIDDLE)
    assert (view.narration, view.uncovered) == ((("The code is 042.", "headline"),), "042")
    assert view.board == "I take it to be 3 digits, no repeats: 0123456789."


def test_whoever_asks_for_hints_is_not_shown_the_code():
    view = after(ChooseBoard(RIDDLE, help="teach"))
    assert (said(view), view.uncovered) == (["Only 1 code is possible."], None)


def test_an_answer_that_rests_on_an_assumption_says_so_until_that_is_settled():
    text = "456 00\n789 00\n345 00\n145 10\n425 10"
    view = after(text)
    assert said(view) == ["The code is probably 120.", "If your game allows repeats, 3 codes fit."]
    assert said(after(text, ChooseBoard(repeats="no"))) == ["The code is 120."]
    assert after(text, view.offers[0].change).advice.codes == ("120", "121", "122")


def test_a_board_that_was_passed_over_is_named():
    view = after("1122 00\n3344 00\n5566 00")
    assert "If your game has 6 colours, a score is wrong." in said(view)


def test_counts_that_may_be_of_either_kind_name_the_other_answer():
    view = after("slate 1\nplant\nsteal\nrocks")
    assert said(view) == [
        "The word is probably steal.",
        "If letters count in any place, rocks fits.",
    ]
    assert said(after("slate 1\nplant\nsteal\nrocks", view.offers[0].change)) == [
        "The word is rocks."
    ]


def test_a_contradiction_offers_more_colours_if_those_would_do():
    view = after("1122 00\n3344 00", GiveRows("5566 00"))
    assert [offer.label for offer in view.offers] == ["Use 8 colours"]


def test_the_rows_are_kept_and_read_again_when_the_board_changes():
    view = after("My game\n1122 1 black", ChooseBoard(colors="8"))
    assert (view.rules.colors, view.text) == (8, "My game\n1122 1 black")
    later = GiveRows("1344 01"), GiveRows("5555 00"), Undo(), Fix(1, "20"), GiveRows("6543")
    view = after("My game\n1122 1 black", *later, ChooseBoard(colors="0-9", guesses="12"))
    assert (rows(view), view.pending, view.rules.guesses) == ("1122=20 1344=01", "6543", 12)
    view = after(TERMINAL, GiveRows("PRICE 2"), ChooseBoard(feedback="common"))
    assert (len(view.words), rows(view)) == (6, "SPIES=3 PRICE=2")


def test_a_form_whose_text_was_replaced_states_only_the_fields_that_were_changed():
    fields = {field.name: field.value for field in after(RIDDLE).fields}
    assert after(RIDDLE, ChooseBoard(RIDDLE, **fields)).board.startswith("The board is")
    view = after(RIDDLE, ChooseBoard("RGBY 10", **fields | {"repeats": "yes"}))
    assert (view.rules.symbols, view.rules.pegs) == ("RGBYWK", 4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (ChooseBoard(pegs="4"), "Line 1 has a guess of 3 pegs, not 4"),
        (ChooseBoard(pegs="x"), "'x' is not a number of pegs"),
        (ChooseBoard(colors="red beige"), "I do not know the colour 'beige'"),
        (ChooseBoard(colors="red blue red"), "You have named red twice"),
        (ChooseBoard(colors="6"), "more than 6"),
        (ChooseBoard(feedback="loud"), "pegs"),
    ],
)
def test_a_change_that_cannot_be_is_refused(change, cause):
    with pytest.raises(KeypegError, match=cause):
        after(RIDDLE, change)


def test_a_later_row_widens_a_board_that_was_only_assumed():
    assert after("1122 10", GiveRows("1378 01")).rules.symbols == "12345678"
    with pytest.raises(KeypegError, match="'7' is not a symbol"):
        after("6 colours\n1122 10", GiveRows("1378 01"))
    assert after("cranes giants slates", GiveRows("chants --GGGG")).answer == "giants"


@pytest.mark.parametrize(
    ("text", "added", "cause"),
    [
        ("682 one is right", "614 one is right but misplaced", "^An earlier row does not say"),
        ("682 one is right", "614 one is right and well placed", "^An earlier row does not say"),
        ("1122 1 black", "1378 two are right", "^That row does not say whether they are in"),
        ("1122 10", "1344 01\n13X4 01", "^Line 2 has 'X' in its guess"),
    ],
)
def test_a_later_row_is_refused_for_its_own_fault_and_keeps_its_words(text, added, cause):
    with pytest.raises(KeypegError, match=cause):
        after(text, GiveRows(added))


def test_scores_that_name_their_pegs_are_not_taken_to_be_swapped_or_lumped():
    def offered(score):
        text = "\n".join(f"{guess} {score}" for guess in ("1113", "1131", "1311", "3111"))
        return {label for label, _ in after("1122 0", GiveRows(text)).other_rules}

    assert offered("01") >= {"Swap the numbers", "Switch to common"}
    assert offered("1 white") == offered("○") == set()


def test_marks_with_no_list_are_solved_on_the_packaged_one():
    view = after("CRANE ⬛🟨⬛⬛🟩\nSLIME ⬛⬛🟨⬛🟩")
    assert (view.rules, rows(view)) == (PRESETS["words"], "crane=-Y--G slime=--Y-G")


def test_the_star_of_a_shared_result_is_hard_mode_until_the_title_loses_it():
    view = after(text := "Wordle 1,234 3/6*\nCRANE ⬛🟨⬛⬛🟩")
    assert (view.board.endswith("in hard mode."), "Line 1" in str(said(view))) == (True, False)
    assert not after(text, text.replace("*", "")).rules.wordle_hard


def test_words_of_another_length_wait_in_the_box_for_a_list():
    view = after(text := "PLANET ⬛⬛🟨⬛🟩🟩")
    assert (view.awaiting, view.text) == (Awaiting.BOARD, text)
    assert after(text, f"{text}\nbasket rocket").answer.lower() == "basket"


def test_a_list_of_words_speaks_of_words():
    text = "crane --Y--\nhabit vivid topaz moldy"
    assert said(after(text))[1].startswith("It is one of the last two words")
    assert said(after(ChooseBoard(text, help="teach"))) == ["2 words are possible."]
    assert said(after("plant giant\nchant 0"))[0].startswith("No word in the list fits")


def test_only_the_likeliest_doubt_is_told_until_the_answer_hangs_on_them():
    view = after("1234 1 correct\n5678 2 correct\n1278 3 correct")
    assert said(view)[2:] == ["If colours count in any place, 72 codes fit."]


@pytest.mark.parametrize(
    ("commands", "standings"),
    [
        ([RIDDLE], []),
        ([ChooseBoard(RIDDLE, help="teach")], ["The assistant, after 682 and 4 more rows"]),
        ([ChooseBoard(RIDDLE, help="teach"), AskGuess()], []),
        (["1122 10"], ["The assistant, after 1122"]),
        (["plants giants slates"], ["The assistant, with giants and 2 more words"]),
        ([KeepText("Go, crack it\n682")], ["The assistant, 'Go crack it'"]),
    ],
)
def test_it_waits_under_its_own_name_until_its_answer_is_shown(commands, standings):
    after(*commands)
    assert [each.standing for each in unfinished(local_player())] == standings


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), Rules(feedback="marks", codes=("giant", "plant"))]
)
def test_the_example_of_a_row_can_be_read(rules):
    assert read_rows(rules, [row_in_words(rules)]).rows[0].score == rules.feedback_rule.example


def test_words_that_are_ruled_out_are_marked():
    assert [word for word, is_left in after(TERMINAL).words.items() if is_left] == [
        "FRIES",
        "TRIES",
    ]


def test_a_shared_challenge_brings_its_board():
    rules = Rules(3, "1234")
    view = after(f"keypeg challenge 2/10\n112 🟩🟨⬜\nkeypeg break --game {game_id(rules, '123')}")
    assert (view.rules, rows(view)) == (rules, "112=11")


def test_a_described_board_a_long_list_and_the_way_of_helping_are_remembered():
    assert after("3 pegs, colours: red, green and pink", ChooseHelp(teaches=False)).suggestion
    after(" ".join(a + b + "ant" for a in "abcdefg" for b in "hlmnor"))
    after(RIDDLE)
    assert after("chant --GGG").rules.secret_count == 42
    assert after("1122 10").rules.symbols == "123456"
    after("3 pegs, colours: red, green and pink")
    view = after("")
    assert (view.rules.symbols, view.teaches, view.board[:12]) == ("RGM", False, "The board is")


def test_a_pasted_board_goes_with_its_rows_and_a_described_one_stays():
    assert (
        after(RIDDLE, PlayAgain()).awaiting == after(TERMINAL, Resign()).awaiting == Awaiting.BOARD
    )
    view = after("5 pegs", GiveRows("RRGGB 10"), Resign())
    assert (view.awaiting, view.rules.pegs, rows(view)) == (Awaiting.GUESS, 5, "")
    assert not unfinished(local_player())


@pytest.mark.parametrize(
    "commands",
    [
        [ChooseBoard("Crack it!\n" + RIDDLE, help="teach")],
        [TERMINAL, GiveRows("SPARE 2")],
        ["1122 10", GiveRows("1378 01"), GiveRows("5566")],
        ["123 10\n456 00", GiveRows("789 00"), AllowRepeats()],
        [KeepText("1122 10\n13")],
    ],
)
def test_it_comes_back_as_it_was_left(commands):
    assert after(*commands) == resumed()


def test_a_games_own_signs_are_named_in_the_form_and_serve_later_rows():
    with pytest.raises(KeypegError, match="marks VOX"):
        after("crane __-+_")
    assert rows(after(ChooseBoard("crane __-+_\nmarks +-_", marks="210"))) == "crane=--YG-"
    view = after(ChooseBoard("crane __-+_", marks="+-_"), GiveRows("night -____"), Fix(1, "___+_"))
    assert (view.rules, rows(view)) == (PRESETS["words"], "crane=---G- night=Y----")
    assert (resumed().rules.marks, rows(resumed())) == ("+-_", rows(view))
