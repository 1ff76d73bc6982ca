import pytest

import keypeg
from keypeg.core.notation.rows import format_row
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import Awaiting, Fix, GiveRows, Think, Undo

BULLS = keypeg.PRESETS["bulls"]


def told(*commands):
    session = AssistantSession(BULLS, "simple")
    for command in commands:
        if session.view.awaiting == Awaiting.COMPUTER:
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
