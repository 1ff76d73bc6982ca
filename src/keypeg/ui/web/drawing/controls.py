"""What a board takes from its player just now. It follows from the commands that a view allows."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from keypeg.play.sessions import commands
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Awaiting, Command
from keypeg.play.sessions.corrections import SECRET_INSTRUCTION, fix_instruction
from keypeg.play.sessions.retry import RetryView
from keypeg.ui.web.drawing.pegs import MARK_NAMES, line_of

_GUESS_LABELS = {"puzzle": "Answer", "lesson": "Answer", "drill": "Grade", "assistant": "Next"}


class Input(NamedTuple):
    """The main thing to enter. `row` is where it goes on the board, and 0 is behind the shield."""

    kind: Literal["code", "score", "color"]
    command: type[Command]
    label: str
    row: int | None
    instruction: str = ""  # if the player has asked to enter this, in place of the usual
    query: str = ""  # with which they asked


class Dial(NamedTuple):
    """One part of a score, as a choice among values that each have a name."""

    label: str
    choices: Mapping[str, str]
    default: str  # the name of a value


def input_for(view: View, activity: str, query: Mapping[str, str]) -> Input | None:
    """The query may ask to `fix` a row, or to `show` the secret."""
    rows = len(view.game.rows)
    if commands.Fix in view.allowed and query.get("fix") in [*map(str, range(1, rows + 1))]:
        row = int(query["fix"])
        return Input("score", commands.Fix, "Fix", row, fix_instruction(row), f"?fix={row}")
    if commands.GiveSecret in view.allowed and "show" in query:
        return Input("code", commands.GiveSecret, "Check", 0, SECRET_INSTRUCTION, "?show")
    is_comparing = isinstance(view, RetryView) and not view.is_playing_on
    label = "Compare" if is_comparing else _GUESS_LABELS.get(activity, "Play")
    return {
        Awaiting.GUESS: Input("code", commands.Guess, label, rows + 1),
        Awaiting.ANSWER: Input("code", commands.Guess, label, 0),
        Awaiting.SECRET: Input("code", commands.GiveSecret, "Hide it", 0),
        Awaiting.SCORE: Input("score", commands.GiveScore, "Score", rows + 1),
        Awaiting.COLOR: Input("color", commands.NameColor, "", None),
    }.get(view.awaiting)


def dials(view: View, entry: Input) -> Iterator[Dial]:
    """They start at the score that is being fixed, or else at no key peg."""
    rules = view.rules
    rows = dict(enumerate(view.game.rows, 1))
    line = line_of(rules, *rows[entry.row]) if entry.row in rows else line_of(rules, "")
    numbers = {str(number): str(number) for number in range(rules.pegs + 1)}
    for label in rules.feedback_rule.labels:
        yield Dial(label, numbers, str(dict(line.numbers).get(label, 0)))
    if line.has_marks:
        for place, key in enumerate(line.keys, 1):
            yield Dial(f"place {place}", MARK_NAMES, key)
