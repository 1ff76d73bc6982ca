"""What a front end can ask of a session. Codes and scores are passed as they were typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from keypeg.core.notation.scores import ScoreLike


class Awaiting(Enum):
    """What a session needs next. Each value is the reason for refusing any other command."""

    SECRET = "the codemaker must set a code"
    GUESS = "it is your guess"
    ANSWER = "the puzzle needs its answer"
    SCORE = "the guess needs a score"
    COLOR = "the question needs a colour"
    REPAIR = "a wrong score must be put right"
    COMPUTER = "it is my move"  # the front end sends Think
    HAND_OVER = "the codebreaker must take the device"
    OPPONENT = "it is the other player's move"
    NEXT_GAME = "this game is over, and the next is waiting"
    NOTHING = "this game is over"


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


@dataclass(frozen=True)
class NameColor(Command):
    """Answers a question of the lesson with one colour."""

    color: str


@dataclass(frozen=True)
class GiveRows(Command):
    """A line or a paste for the assistant: whole rows, a guess alone or a score alone."""

    text: str


@dataclass(frozen=True)
class Fix(Command):
    row: int
    score: ScoreLike


@dataclass(frozen=True)
class GiveSecret(Command):
    """Sets a code for a second person, or shows the computer which scores were wrong."""

    code: str


class Undo(Command):
    pass


class AskHint(Command):
    """Asks for the next rung of the ladder of hints."""


class AskGuess(AskHint):
    """Asks for the last rung at once: a guess, and the reasons for it."""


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


class TakeOver(Command):
    """Says that the codebreaker has the device on which the code was set."""


class ListCodes(Command):
    """Asks for every code that is still possible."""


class Resign(Command):
    """Gives up whatever is under way, so that it no longer waits."""


class Think(Command):
    """Lets the computer do its slow work: make a move, a puzzle, a hint or a review."""


class NextGame(Command):
    """Goes on to the next game of a match, a ladder or a set of puzzles."""


class PlayAgain(Command):
    """Starts another game, match or ladder like the one that has just ended."""


COMMANDS: Mapping[str, type[Command]] = {
    name: kind
    for name, kind in vars().items()
    if isinstance(kind, type) and issubclass(kind, Command)
}


def command_to_json(command: Command) -> dict[str, Any]:
    """Journals store this, so the names of commands and of their fields must stay readable."""
    return {"do": type(command).__name__, **vars(command)}


def command_from_json(data: Mapping[str, Any]) -> Command:
    return COMMANDS[data["do"]](**{name: value for name, value in data.items() if name != "do"})
