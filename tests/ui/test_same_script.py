"""One script, played through the sessions and through each front end, says and stores the same."""

import asyncio
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest

from keypeg import Rules
from keypeg.cli.front_end import local_player
from keypeg.coach.puzzles import puzzles
from keypeg.play.menus.entries import ENTRIES, main_menu, numbered_menu
from keypeg.play.menus.items import Form
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import (
    AskHint,
    ChooseBoard,
    Fix,
    GiveScore,
    Guess,
    NextGame,
    PlayAgain,
    PlayOn,
    Resign,
    Think,
    Undo,
)
from keypeg.play.sessions.review import ReviewSession
from keypeg.play.sessions.session import Awaiting
from keypeg.play.settings import Settings
from keypeg.ui.tui.keys import HELP
from tests.scripting import call
from tests.support import NOW
from tests.ui.tui.driver import board
from tests.ui.web.client import Client
from tests.ui.web.inner_server import InnerServer

RULES = Rules(3, "1234")
SECRET = Plan(RULES, seed=1).deal(0, NOW).secret
ANSWER = next(puzzles(RULES, "medium", Random(1))).answer


class Retry(NamedTuple):
    """Open the review, and then this row of it."""

    row: int


# For each entry of the menu: what is done there, and some of what must be said.
SCRIPTS = {
    "break": (
        [Guess("112"), AskHint(), Undo(), Guess(SECRET), PlayAgain(), Guess("444"), Resign()],
        ["Look at row 1", "Row 1 is taken back", "in 1 guess!", "You resigned"],
    ),
    "evil": (
        [Guess("111"), Guess("123"), Guess("122"), Resign(), Retry(2), Guess("234"), PlayOn()],
        [
            "A code that fits every row",
            "broken",
            "guesses later than",
            "is the same as before",
        ],
    ),
    "make": (
        [*[GiveScore("00")] * 4, Undo(), GiveScore("30")],
        ["something does not add up", "Row 4 is taken back", "I broke your code"],
    ),
    "ladder": (
        [Guess(SECRET), NextGame(), Guess("1122"), Resign()],
        ["The next rung has 4 pegs", "Ladder, rung 2 of 10", "You climbed 1 rung"],
    ),
    "puzzle": (
        [Guess("444"), Guess(ANSWER), PlayAgain(), Resign()],
        ["444 breaks row", f"Right: the code is {ANSWER}!", "Puzzle 2 (medium)", "The code was"],
    ),
    "drill": (
        [Guess("111"), PlayAgain(), Resign()],
        ["is a mistake", "Drill 2", "I would play"],
    ),
    "assistant": (
        [
            *(Guess("112"), GiveScore("00"), Guess("334"), GiveScore("00"), Fix(2, "20")),
            *(Guess("444"), GiveScore("10"), Undo(), AskHint(), Guess("333"), GiveScore("30")),
        ],
        [
            "8 codes are possible",
            "No code fits all the rows",
            "3 codes are",
            "Look at row",
            "Solved in 3 guesses",
        ],
    ),
}


def through_sessions(entry, script):
    player, said = local_player(seed=1), []
    session = ENTRIES[entry].open(player)
    if isinstance(session, Form):
        session = session.starts[0].open(player)
    if entry == "assistant":
        session.do(ChooseBoard())

    def settle():
        if session.view.awaiting == Awaiting.COMPUTER:
            session.do(Think())
        view = session.view
        said.append(str([view.heading, view.notes, view.narration, getattr(view, "ending", "")]))

    settle()
    for step in script:
        if isinstance(step, Retry):
            session = ReviewSession(session.view.game, session.view.secret)
            settle()
            session = session.retry(step.row)
        else:
            session.do(step)
        settle()
    return " ".join(said)


def through_lines(entry, script):
    def typed(step):
        match step:
            case Guess(text) | GiveScore(text):
                return [text]
            case Fix(row, score):
                return [f"fix {row} {score}"]
            case Retry(row):
                return ["review", f"retry row {row}"]
        words = {
            AskHint: ["hint"],
            Undo: ["undo"],
            Resign: ["resign"],
            PlayAgain: ["y"],
            PlayOn: ["play on"],
        }
        return words.get(type(step), [])  # through a pipe, the next game of a series just begins

    form = [""] * {"puzzle": 1, "assistant": 1}.get(entry, 0)
    lines = [entry, *form, *(line for step in script for line in typed(step))]
    return call("--seed 1", "; ".join(lines))


def through_the_full_screen(entry, script):
    async def play():
        async with board(size=(100, 40)) as user:
            said = []
            await user.type(keys_to(entry, main_menu(HELP), user.player))
            await user.type("\n" * (entry == "assistant"))
            for step in script:
                for keys in keystrokes(step, user):
                    await user.type(keys)
                    said += [user.part("heading"), user.part("tray"), user.message]
            return " ".join(said)

    return asyncio.run(play())


def through_the_web(entry, script):
    with patch("secrets.randbits", return_value=1), InnerServer() as server:
        client = Client(server).as_owner()
        client.open(f"/play/{entry}" + "/start" * (entry == "puzzle"))
        if entry == "assistant":
            client.do("ChooseBoard")
        said = [client.page.text]
        for step in script:
            if isinstance(step, Retry):
                said.append(client.open(f"{client.page.path}/review").text)
                client.open(f"{client.page.path}/retry/{step.row}")
            else:
                fields = {name: value for name, value in vars(step).items() if value}
                client.do(type(step).__name__, **fields)
            said.append(client.page.text)
        return " ".join(said)


def keys_to(word, menu, player):
    numbers = count(1)
    for entry in menu.entries(player):
        key = entry.key or str(next(numbers))
        if entry.word == word:
            return key
        if entry.word in ("more", "topics") and (keys := keys_to(word, entry.open(player), player)):
            return f"{key}{keys}"
    return None


def keystrokes(step, user):
    match step:
        case Guess(text) | GiveScore(text):
            return [f"{text}\n"]
        case Fix(row, score):
            return ["<down>" * row + f"{score}\n"]
        case Retry(row):
            return ["?", "<up>" * 9 + "<down>" * (row - 1) + "\n"]
        case Resign():
            return ["<ctrl+r><ctrl+r>"]
    return [{AskHint: "?", Undo: "<ctrl+z>", PlayOn: "<tab>"}.get(type(step), "\n")]


@pytest.mark.parametrize("entry", SCRIPTS)
def test_a_script_says_and_stores_the_same_everywhere(entry, tmp_path, monkeypatch):
    script, sentences = SCRIPTS[entry]
    stored = []
    for play in (through_sessions, through_lines, through_the_full_screen, through_the_web):
        monkeypatch.setenv("KEYPEG_HOME", str(tmp_path / play.__name__))
        local_player().change_settings(Settings(RULES, strategy="simple"))
        said = play(entry, script)
        assert [each for each in sentences if each not in said] == [], (play.__name__, said)
        games = local_player().history.strict.games().values()
        stored.append([replace(record, started="") for record in games])
    assert stored[0] == stored[1] == stored[2] == stored[3]
    assert bool(stored[0]) == (entry not in ("puzzle", "drill", "assistant"))


@pytest.mark.parametrize("menu", [main_menu(HELP), numbered_menu()], ids=["nested", "numbered"])
def test_each_layout_offers_every_entry(menu):
    """Nothing is unfinished here, and the other rules are in the settings."""
    player = local_player()
    missing = [word for word in (*ENTRIES, "coach") if not keys_to(word, menu, player)]
    on_a_form = [entry.word for entry in ENTRIES["word-games"].open(player).starts]
    assert [word for word in missing if word not in on_a_form] == ["resume", "variations"]
