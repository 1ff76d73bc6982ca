"""Journals store commands by name. Add to this list, but never change what it has."""

import json

import pytest

from keypeg.play.sessions.commands import command_from_json, command_to_json

BOARD = ("text", "pegs", "colors", "repeats", "feedback", "guesses", "help", "marks", "hard")
BARE = "AllowRepeats AskGuess AskHint ListCodes NextGame PlayAgain Resign ShowSolution Undo Win"
STORED = [
    *({"do": name} for name in BARE.split()),
    {"do": "ChooseBoard", **dict.fromkeys(BOARD, "")},
    {"do": "ChooseFeedback", "feedback": "exact", "text": ""},
    {"do": "ChooseHelp", "teaches": True},
    {"do": "Fix", "row": 1, "score": "10"},
    {"do": "GiveName", "name": "Sam"},
    {"do": "GiveRows", "text": "1122=10"},
    {"do": "GiveScore", "score": "10", "guess": None},
    {"do": "GiveSecret", "code": "1234"},
    {"do": "Guess", "code": "1122"},
    {"do": "KeepText", "text": "682"},
    {"do": "NameColor", "color": "R"},
    {"do": "PlayOn", "code": None},
]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["do"])
def test_a_stored_command_is_still_read(stored):
    written = json.loads(json.dumps(command_to_json(command_from_json(stored))))
    assert written.items() >= stored.items()
