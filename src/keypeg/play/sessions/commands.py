"""What a front end can ask of a session. Codes and scores are sent as they were typed.

Journals store each command by the names of its class and fields, so those can never change.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from keypeg.reading.scores import ScoreLike


class Command:
    pass


@dataclass(frozen=True)
class Guess(Command):
    """A guess, or the answer to a puzzle."""

    code: str


@dataclass(frozen=True)
class GiveScore(Command):
    """Scores the guess that is waiting. The assistant can be told of another `guess` with it."""

    score: ScoreLike
    guess: str | None = None


class Win(Command):
    """Tells the assistant that its answer was right, or else the last word that it was given."""


@dataclass(frozen=True)
class NameColor(Command):
    """Answers a question of the lesson with one colour."""

    color: str


@dataclass(frozen=True)
class GiveRows(Command):
    """A line or a paste for the assistant: whole rows, a guess alone or a score alone."""

    text: str


@dataclass(frozen=True)
class ChooseBoard(Command):
    """Has the assistant work out its board from a `text`, and from what the other fields state.

    Whatever is empty stays as it is. `help` is `teach` or `tell`.
    """

    text: str = ""
    pegs: str = ""
    colors: str = ""
    repeats: str = ""
    feedback: str = ""
    guesses: str = ""
    help: str = ""
    marks: str = ""
    hard: str = ""


@dataclass(frozen=True)
class KeepText(Command):
    """Has a text wait in the assistant's box, unread."""

    text: str


@dataclass(frozen=True)
class Fix(Command):
    row: int
    score: ScoreLike


@dataclass(frozen=True)
class GiveSecret(Command):
    """Sets a code for a second person, or shows the computer which scores were wrong."""

    code: str


@dataclass(frozen=True)
class GiveName(Command):
    """Says who a challenge is from. The name may be empty."""

    name: str


class Undo(Command):
    pass


class AskHint(Command):
    """Asks for the next rung of the ladder of hints."""


class AskGuess(AskHint):
    """Asks for the last rung at once: a guess, and the reason for it."""


@dataclass(frozen=True)
class ReadHint(AskHint):
    """Turns to a page of the hints that have been given, or to a step of a worked solution."""

    number: int


@dataclass(frozen=True)
class AskWhy(AskHint):
    """Chooses a cell of the grid: a place and a colour, or a colour alone."""

    cell: str


class ShowSolution(Command):
    """Asks how a puzzle that has been solved is worked out."""


@dataclass(frozen=True)
class ChooseHelp(Command):
    """Has the assistant wait to be asked for hints, or else name a guess after each row."""

    teaches: bool


@dataclass(frozen=True)
class ChooseFeedback(Command):
    """Has the assistant read its rows under another feedback rule, and then any pasted `text`."""

    feedback: str
    text: str = ""


class AllowRepeats(Command):
    """Has the assistant take it that the code may repeat a symbol."""


@dataclass(frozen=True)
class PlayOn(Command):
    """Plays a retried game on to its end, from this `code`, or else from the last one tried."""

    code: str | None = None


class SwitchHardMode(Command):
    """Turns hard mode on or off, for a game of Words that has no row yet and for later ones."""


class TakeOver(Command):
    """Says that the codebreaker has the device on which the code was set."""


class ListCodes(Command):
    """Asks for every code that is still possible."""


class Resign(Command):
    """Gives up whatever is under way, so that it no longer waits."""


class Leave(Command):
    """Ends a match between two devices, for both of its players."""


class Think(Command):
    """Lets the computer do its slow work: make a move, a puzzle, a hint or a review."""


class NextGame(Command):
    """Goes on to the next game of a match, a ladder or a set of puzzles."""


class PlayAgain(Command):
    """Starts another game, match or ladder like the one that has just ended."""


class PlayLarger(PlayAgain):
    """Starts another game, whose code has one more peg."""


COMMANDS: Mapping[str, type[Command]] = {
    name: kind
    for name, kind in vars().items()
    if isinstance(kind, type) and issubclass(kind, Command)
}


def command_to_json(command: Command) -> dict[str, Any]:
    return {"do": type(command).__name__, **vars(command)}


def command_from_json(data: Mapping[str, Any]) -> Command:
    return COMMANDS[data["do"]](**{name: value for name, value in data.items() if name != "do"})
