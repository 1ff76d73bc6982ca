import pytest

import keypeg
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    ChooseFeedback,
    ChooseHelp,
    Fix,
    GiveRows,
    GiveSecret,
    Guess,
    Think,
    Undo,
)
from keypeg.play.sessions.session import Awaiting
from keypeg.reading.rows import format_row

BULLS = keypeg.PRESETS["bulls"]
WORDS = keypeg.Rules(feedback="marks", codes=("crane", "giant", "grant", "plant", "slate"))


def told(*commands, rules=BULLS, teaches=False):
    session = AssistantSession(rules, "simple", teaches=teaches)
    for command in commands:
        if session.view.awaiting == Awaiting.COMPUTER and not isinstance(command, Think):
            session.do(Think())
        session.do(GiveRows(command) if isinstance(command, str) else command)
    return session.view


def rows(view):
    return " ".join(format_row(BULLS, row) for row in view.game.rows)


@pytest.mark.parametrize(
    "text",
    [
        "5072=11\n5819=02",
        "Guess #1:\nYour guess: 5072\nAnswer: 1 bull and 1 cow\n5819\nno bulls, 2 cows.",
        "5072\nBulls: 1\nCows: 1\n5819\nBulls: 0\nCows: 2",
        "guess,cows,bulls\n5072,1,1\n5819,2,0",
        '{"guess": "5072", "score": [1, 1]}\n{"guess": "5819", "bulls": 0, "cows": 2}',
        "5072 1A1B\n5819 2B",
    ],
)
def test_rows_read_alike_line_by_line_pasted_whole_and_in_the_library(text):
    assert rows(told(*text.splitlines())) == rows(told(text)) == "5072=11 5819=02"
    for given in (text, text.splitlines()):
        assert keypeg.hint(given, BULLS, strategy="simple").rows == told(text).game.rows


def test_a_score_alone_is_for_the_suggested_guess():
    assert rows(told("1 bull", "2 cows")) == "0123=10 0456=02"


def test_a_later_row_settles_a_lone_b():
    assert "For 2 misplaced, write 0A2B" in told("4567 2B").notes[0]
    view = told("4567 2B", "0123 1A")
    assert (rows(view), view.notes) == (
        "4567=02 0123=10",
        ("That changes an earlier row. Read as: 4567=02",),
    )
    assert rows(told("0123 1A", "4567 00", Fix(2, "2B"))) == "0123=10 4567=02"


def test_a_paste_may_end_in_a_guess_that_waits():
    assert told("0123=10\n4567").pending == "4567"
    view = told("0123=10\n4567", Undo())
    assert (rows(view), view.pending) == ("0123=10", None)


def test_a_contradiction_takes_no_more_rows():
    with pytest.raises(keypeg.KeypegError, match="No code fits"):
        told("0123=10", "0123=00", "4567=00")


def taught(*commands):
    return told(*commands, rules=keypeg.PRESETS["tabletop"], teaches=True)


def test_when_it_teaches_a_guess_comes_only_after_the_other_hints():
    row = "red red green green: nothing"
    view = taught(row, Think())
    assert (view.suggestion, view.advice) == (None, None)
    assert [each.text for each in view.narration] == ["256 codes are possible."]
    rungs = [taught(row, *[AskHint()] * times) for times in (1, 2, 3, 4)]
    assert (rungs[0].notes[0][:13], rungs[0].suspects) == ("Look at row 1", (1,))
    assert "no red or green" in rungs[1].notes[0]
    assert [view.suggestion for view in rungs] == [None, None, None, "BBBB"]
    assert rungs[3].notes[0] == "Try BBBB (blue blue blue blue)."


def test_when_it_teaches_a_score_alone_is_only_for_a_guess_that_was_asked_for():
    with pytest.raises(keypeg.KeypegError, match="Give the guess before its score"):
        taught("10")
    assert taught(AskGuess(), "10").game.rows == (("RRRR", (1, 0)),)


def test_the_way_of_helping_changes_in_the_middle_of_a_game():
    view = taught("RRGG=00", ChooseHelp(teaches=False), Think())
    assert (view.suggestion, len(view.game.rows)) == ("BBBB", 1)
    assert told("0123=10", ChooseHelp(teaches=True), Think()).suggestion is None


@pytest.mark.parametrize("teaches", [False, True])
def test_the_secret_names_and_corrects_the_wrong_scores(teaches):
    given = "0123 1A", "4567=02", "0189=00"
    assert told(*given, Think(), teaches=teaches).awaiting == Awaiting.REPAIR
    view = told(*given, GiveSecret("0498"), Think(), teaches=teaches)
    assert view.notes[:2] == (
        "Row 2 was wrong: 4567 scores 01, not 02.",
        "Row 3 was wrong: 0189 scores 12, not 00.",
    )
    assert (rows(view), view.awaiting) == ("0123=10 4567=01 0189=12", Awaiting.GUESS)


def test_the_secret_also_checks_scores_that_agree_with_each_other():
    assert told("0123=10", GiveSecret("0456")).notes == ("Every score is right for that code.",)
    view = told("0123=10", "4567=01", GiveSecret("0123"))
    assert (rows(view), view.secret) == ("0123=40", "0123")


@pytest.mark.parametrize(
    "commands",
    [
        ["guess,score\nAUDIO,Y----\nmoist,----G"],
        ["Guess: audio\nScore: Y----\nmoist ⬛⬛⬛⬛🟩"],
        ["audio=Y---- moist=----G"],
        [Guess("audio"), "yxxxx", "moist", "xxxxg"],
    ],
)
def test_words_that_the_list_lacks_still_narrow_it_down(commands):
    assert told(*commands, Think(), rules=WORDS).advice.codes == ("grant", "plant")


def test_a_word_that_the_list_lacks_is_forgotten_with_its_row():
    assert told("audio=Y----", Undo(), rules=WORDS).rules == WORDS


@pytest.mark.parametrize(
    ("commands", "read"),
    [
        (["1234=10\n2341=00\n5678=10\n6785=10\n9012=00", ChooseFeedback("exact")], [1, 0, 1, 1, 0]),
        (["1234 1\n5678 2", ChooseFeedback("exact")], [1, 2]),
        ([ChooseFeedback("exact", "1234 3/4")], [3]),
    ],
)
def test_the_rows_are_read_again_under_another_feedback_rule(commands, read):
    view = told(*commands, Think())
    assert (view.rules.feedback, view.contradiction) == ("exact", None)
    assert [row.score for row in view.game.rows] == [(exact, 0) for exact in read]


def test_the_two_numbers_of_each_score_can_be_swapped():
    view = told("1234=03\n2341=30\n3412=30", ChooseFeedback("pegs"))
    assert rows(view) == "1234=30 2341=03 3412=03"
