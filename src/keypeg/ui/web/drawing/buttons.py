"""The buttons of a board, one for each command that its view allows."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from keypeg.core.language.scores import ONE_NUMBER_ADVICE
from keypeg.play.sessions import commands
from keypeg.play.sessions.assistant import AssistantView
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Command
from keypeg.play.sessions.corrections import other_rules, repair_label
from keypeg.play.sessions.game.view import GameView
from keypeg.play.wording import resign_label
from keypeg.ui.web.drawing.controls import Input
from keypeg.ui.web.drawing.pegs import Line, line_of

_REPAIRS_SHOWN = 6


class Button(NamedTuple):
    """It sends a `command`, with any `query` as its arguments, or else it is a link to `path`.

    With neither, it is a link to the same board with that query.
    """

    label: str
    command: type[Command] | None = None
    path: str = ""
    query: str = ""
    id: str = ""
    icon: str = ""
    look: str = ""
    key: str = ""
    is_pressed_at_once: bool = False  # by the page's script


class RepairButton(NamedTuple):
    button: Button
    row: int
    line: Line  # the row as it would be


def main_button(view: View, activity: str, entry: Input | None, error: str) -> Button | None:
    """The one that Enter presses. After an error, the computer waits to be told to go on."""
    if entry:
        button = Button(entry.label, entry.command) if entry.label else None
    elif commands.Think in view.allowed:
        button = Button("Go on", commands.Think, is_pressed_at_once=not error)
    elif commands.NextGame in view.allowed:
        button = Button("Go on", commands.NextGame)
    elif commands.TakeOver in view.allowed:
        button = Button("Ready", commands.TakeOver)
    elif commands.PlayAgain in view.allowed:
        button = Button(f"Another {view.repeats_as}", commands.PlayAgain)
    elif activity == "lesson":
        button = Button("Play a real game", path="/play/break")
    else:
        button = Button("Menu", path="/") if view.is_over else None
    # Once a challenge is made, the button that shares it stands out instead.
    look = "" if activity == "challenge" and view.is_over else "primary"
    return button and button._replace(id="go", look=look)


def side_buttons(view: View, entry: Input | None, path: str) -> Iterator[Button]:
    """Those that stand beside the main one. `path` is that of the board."""
    allowed = view.allowed
    if entry and entry.instruction:
        yield Button("Cancel")
        return
    if commands.AskHint in allowed:
        yield Button("Hint", commands.AskHint, id="hint", icon="hint", key="?")
    if commands.Undo in allowed and not view.is_over:
        yield Button("Undo the last row", commands.Undo, id="undo", icon="undo", look="square")
    if commands.GiveSecret in allowed and view.contradiction:
        yield Button("Enter the true code", query="show", look="wide")
    if commands.PlayOn in allowed:
        yield Button("Play on", commands.PlayOn, id="play-on")
    if commands.ShowSolution in allowed:
        yield Button("Solution", commands.ShowSolution)
    if view.is_over and view.can_review and view.game.rows:
        yield Button("Review", path=f"{path}/review", id="review")


def more_buttons(view: View, activity: str, path: str) -> Iterator[Button]:
    """Those that are needed less often."""
    allowed = view.allowed
    if commands.AskGuess in allowed:
        yield Button("Tell me the best guess", commands.AskGuess)
    if commands.ListCodes in allowed:
        yield Button("List the possible codes", commands.ListCodes)
    if commands.ChooseHelp in allowed and isinstance(view, AssistantView):
        label = "Tell me each guess" if view.teaches else "Teach me, with hints"
        yield Button(label, commands.ChooseHelp, query=f"teaches={'no' if view.teaches else 'yes'}")
    if commands.GiveSecret in allowed and view.game.rows:
        yield Button("Check the scores against the code", query="show")
    if commands.Undo in allowed and view.is_over:
        yield Button("Undo the last row", commands.Undo)
    if view.can_review and not view.is_over:
        yield Button("Review", path=f"{path}/review")
    for number, record in enumerate(view.earlier if isinstance(view, GameView) else (), 1):
        if record.game.rows:
            yield Button(f"Review game {number}", path=f"{path}/review/{number}")
    yield Button("How to play", path=f"{path}/help")
    if commands.Resign in allowed:
        yield Button(resign_label(activity), commands.Resign, look="danger")


def feedback_buttons(view: View, error: str) -> Iterator[Button]:
    """One for each other way of scoring that a message suggests."""

    def button(label: str, **arguments: str) -> Button:
        return Button(label, commands.ChooseFeedback, query=urlencode(arguments), look="small")

    if commands.ChooseFeedback not in view.allowed:
        return
    if ONE_NUMBER_ADVICE in error:  # the paste that was refused is sent again
        yield button("Switch to exact", feedback="exact")
    elif view.contradiction:
        for label, command in other_rules(view):
            yield Button(label, type(command), query=urlencode(vars(command)), look="small")
    elif ONE_NUMBER_ADVICE in view.notes:
        yield button("Switch to exact", feedback="exact", text="")


def repairs(view: View) -> Iterator[RepairButton]:
    """The likeliest corrections of a wrong score."""
    if not view.contradiction:
        return
    write = view.rules.feedback_rule.write
    for repair in view.contradiction.repairs[:_REPAIRS_SHOWN]:
        guess = view.game.rows[repair.row - 1].guess
        label = repair_label(view.contradiction, repair)
        query = urlencode({"row": repair.row, "score": write(repair.score)})
        button = Button(label, commands.Fix, query=query, look="repair")
        yield RepairButton(button, repair.row, line_of(view.rules, guess, repair.score))
