"""What a board takes from its player, and its buttons. Both follow from what its view allows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from keypeg.core.roles import Kind
from keypeg.history.records import Daily
from keypeg.play.display.boards import pegs_phrase
from keypeg.play.display.keyboard import known_marks
from keypeg.play.display.vocabulary import reworded
from keypeg.play.menus.entries import CALENDARS
from keypeg.play.sessions.assistant_view import AssistantView
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    ChooseBoard,
    ChooseHelp,
    Command,
    Fix,
    GiveScore,
    GiveSecret,
    Guess,
    Leave,
    ListCodes,
    NameColor,
    NextGame,
    PlayAgain,
    PlayLarger,
    PlayOn,
    Resign,
    ShowSolution,
    SwitchHardMode,
    TakeOver,
    Think,
    Undo,
    Win,
)
from keypeg.play.sessions.corrections import (
    SECRET_INSTRUCTION,
    fix_instruction,
    repair_label,
)
from keypeg.play.sessions.drill import DrillView
from keypeg.play.sessions.game_view import GameView
from keypeg.play.sessions.review import BACK_TO_THE_REVIEW, RetryView
from keypeg.play.sessions.seat import SeatView
from keypeg.play.sessions.session import Awaiting, View, resign_label
from keypeg.ui.web.peg_drawing import DrawnRow, drawn_row

_PRICES_OF_RESIGNING: dict[str, str] = {
    Kind.SINGLE: "You lose this game.",
    Kind.LADDER: "That ends the whole ladder.",
    Kind.MATCH: "You lose this game of the match.",
    "puzzle": "You see the answer, and the puzzle counts as unsolved.",
    "assistant": "That takes every row off the board.",
    "lesson": "You can take it again, from its start.",
}

_REPAIRS_SHOWN, _REPAIRS_BY_A_KEYBOARD = 6, 4


class Input(NamedTuple):
    """The main thing to enter. `row` is where it goes on the board, and 0 is behind the shield."""

    kind: Literal["code", "score", "color", "text"]
    command: type[Command]
    label: str
    row: int | None
    instruction: str = ""  # if the player has asked to enter this, in place of the usual
    query: str = ""  # with which they asked


def input_for(view: View, query: Mapping[str, str]) -> Input | None:
    """The query may ask to `fix` a row, to `show` the secret, or to `change` the board.

    Once the assistant has shown the code, it takes another `row` only on request.
    """
    rows = len(view.game.rows)
    if Fix in view.allowed and query.get("fix") in [*map(str, range(1, rows + 1))]:
        row = int(query["fix"])
        return Input("score", Fix, "Fix", row, fix_instruction(row), f"?fix={row}")
    if GiveSecret in view.allowed and "show" in query:
        return Input(
            "code", GiveSecret, "Check", 0, reworded(view.rules, SECRET_INSTRUCTION), "?show"
        )
    if isinstance(view, AssistantView):
        if "change" in query:
            return Input("text", ChooseBoard, "", None, query="?change")
        if view.awaiting is Awaiting.BOARD:
            return Input("text", ChooseBoard, "", None)
        if view.is_answered:
            return Input("code", Guess, "Next", rows + 1, query="?row") if "row" in query else None
        if Guess in view.allowed:
            return Input("code", Guess, "Next", rows + 1)
    return {
        Awaiting.GUESS: Input("code", Guess, _guess_label(view), rows + 1),
        Awaiting.ANSWER: Input("code", Guess, "Answer", 0),
        Awaiting.SECRET: Input("code", GiveSecret, "Hide it", 0),
        Awaiting.SCORE: Input("score", GiveScore, "Score", rows + 1),
        Awaiting.COLOR: Input("color", NameColor, "", None),
    }.get(view.awaiting)


def _guess_label(view: View) -> str:
    if isinstance(view, RetryView) and not view.is_playing_on:
        return "Compare"
    if isinstance(view, DrillView):
        return "Grade"
    return "Enter" if view.rules.codes else "Play"


def first_choices(view: View, entry: Input) -> Sequence[str]:
    """The dials start at the score that is being fixed, or else at the least that it can be."""
    feedback, rows = view.rules.feedback_rule, dict(enumerate(view.game.rows, 1))
    score = rows[entry.row].score if entry.row in rows else known_marks(view.game, view.pending)
    return feedback.choices(score or feedback.scores[0])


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
    is_disabled: bool = False  # it only keeps its place, so that the others do not move


class RepairButton(NamedTuple):
    button: Button
    row: int
    drawn: DrawnRow  # the row as it would be


def main_button(view: View, activity: str, entry: Input | None, error: str) -> Button | None:
    """The one that Enter presses. After an error, the computer waits to be told to go on."""
    if entry:
        button = Button(entry.label, entry.command) if entry.label else None
    elif Think in view.allowed:
        button = Button("Go on", Think, is_pressed_at_once=not error)
    elif NextGame in view.allowed:
        button = Button("Go on", NextGame)
    elif TakeOver in view.allowed:
        button = Button("Ready", TakeOver)
    elif PlayAgain in view.allowed:
        button = Button("Accept" if _is_asked(view) else view.again_label, PlayAgain)
    elif Leave in view.allowed and view.is_over:
        button = Button("Close the match", Leave)
    elif isinstance(view, GameView) and view.daily:
        button = Button("Calendar", path=f"/play/{CALENDARS[view.daily]}")
    elif activity == "lesson":
        button = Button("Play a real game", path="/play/break")
    else:
        button = Button("Menu", path="/") if view.is_over and activity != "retry" else None
    return button and button._replace(id="go", look=_main_look(view))


def _main_look(view: View) -> str:
    """It stands back where a larger board is offered, or a result waits to be shared."""
    if PlayLarger in view.allowed:
        return "wide"
    return "" if is_for_sharing(view) else "primary"


def is_for_sharing(view: View) -> bool:
    """Whether the button that shares stands out, in place of the main one."""
    return bool(view.share) and view.awaiting is Awaiting.NOTHING and PlayLarger not in view.allowed


def _is_asked(view: View) -> bool:
    return isinstance(view, SeatView) and view.rematch == "offered"


def side_buttons(view: View, activity: str, entry: Input | None, path: str) -> Iterator[Button]:
    """Those that stand beside the main one. `path` is that of the board."""
    allowed = view.allowed
    if entry and entry.instruction:
        yield Button("Cancel")
        return
    yield from _tools(view, activity)
    is_stuck = view.contradiction and Guess not in allowed
    is_late = isinstance(view, AssistantView) and view.is_out_of_guesses
    if GiveSecret in allowed and (is_stuck or is_late):
        yield Button(f"Enter the true {view.rules.code_noun}", query="show", look="wide")
    if PlayOn in allowed:
        yield Button("Play on", PlayOn, id="play-on")
    if _is_asked(view):
        yield Button("No thanks", Leave)
    elif isinstance(view, SeatView) and view.rematch == "asked" and not entry:
        yield Button("Cancel the rematch", Leave, look="wide")
    if ShowSolution in allowed:
        yield Button("Solution", ShowSolution)
    if isinstance(view, RetryView) and view.is_over:
        yield Button(BACK_TO_THE_REVIEW, path=f"{path}/review", id="go", look="primary")
    elif isinstance(view, DrillView) and view.past_game:
        yield Button(f"Game {view.past_game.number}", path=f"{path}/review", id="review")
    elif view.is_over and view.can_review and view.game.rows:
        yield Button("Review", path=f"{path}/review", id="review")


def _tools(view: View, activity: str) -> Iterator[Button]:
    """Whichever would give the code away says so."""
    allowed, is_last = view.allowed, bool(view.hints and view.hints.next_is_the_code)
    tool = partial(Button, look="tool")
    if AskHint in allowed:
        yield tool("Reveal" if is_last else "Hint", AskHint, id="hint", icon="hint", key="?")
    if AskGuess in allowed and not (isinstance(view, AssistantView) and view.advice):
        label = "Reveal" if activity == "puzzle" and not is_last else "Suggest"
        yield tool(label, AskGuess, id="suggest", icon="suggest", is_disabled=is_last)
    if SwitchHardMode in allowed:  # it has the place of Undo, for which there is no row yet
        label = f"Hard mode: {'on' if view.rules.rows_bind_guesses else 'off'}"
        yield tool(label, SwitchHardMode, id="hard")
        return
    will_undo = activity in ("game", "assistant") and AskHint in allowed
    if will_undo or (Undo in allowed and not view.is_over):
        yield tool("Undo", Undo, id="undo", icon="undo", is_disabled=Undo not in allowed)


def more_buttons(view: View, activity: str, path: str) -> Iterator[Button]:
    """Those that are needed less often."""
    allowed, noun = view.allowed, view.rules.code_noun
    if isinstance(view, AssistantView):
        yield from _more_for_the_assistant(view)
    if GiveSecret in allowed and view.game.rows:
        yield Button(f"Check the scores against the {noun}", query="show")
    if Undo in allowed and view.is_over:
        yield Button("Undo the last row", Undo)
    if isinstance(view, RetryView) and not view.is_over:
        yield Button(BACK_TO_THE_REVIEW, path=f"{path}/review")
    elif view.can_review and not view.is_over:
        yield Button("Review", path=f"{path}/review")
    for number, record in enumerate(view.earlier if isinstance(view, GameView) else (), 1):
        if record.game.rows:
            yield Button(f"Review game {number}", path=f"{path}/review/{number}")
    if isinstance(view, GameView) and Daily.on(view.rules) is Daily.WORD:
        yield Button("More word games", path="/play/word-games")
    yield Button("How to play", path=f"{path}/help")
    if Resign in allowed and not resignation(view, activity):
        yield Button(resign_label(activity), Resign, look="danger")
    if isinstance(view, SeatView) and view.is_unfinished and not view.is_deserted:
        yield Button("Leave the match", path=f"{path}/leave", look="danger")


def _more_for_the_assistant(view: AssistantView) -> Iterator[Button]:
    if view.is_answered:
        yield Button("Add a row", query="row")
    elif ListCodes in view.allowed:
        yield Button(f"List the possible {view.rules.code_noun}s", ListCodes)
    if not view.shows_board:
        yield Button("Change the board", query="change")
    if ChooseHelp in view.allowed:
        label = "Tell me each guess" if view.teaches else "Teach me, with hints"
        yield Button(label, ChooseHelp, query=f"teaches={'no' if view.teaches else 'yes'}")


class Resignation(NamedTuple):
    label: str
    price: str


def resignation(view: View, activity: str) -> Resignation | None:
    """What a page asks before it sends Resign. A daily asks for itself."""
    price = _PRICES_OF_RESIGNING.get(view.kind if isinstance(view, GameView) else activity)
    return Resignation(resign_label(activity), price) if price and Resign in view.allowed else None


def larger_button(view: View) -> Button | None:
    if not (isinstance(view, GameView) and view.larger):
        return None
    return Button(f"Now try {pegs_phrase(view.larger)}", PlayLarger, id="larger", look="primary")


def rule_buttons(view: View) -> Iterator[Button]:
    """The short way to a win, and one for each other board that a message suggests."""
    if not isinstance(view, AssistantView):
        return
    if Win in view.allowed:
        yield Button(view.win_label, Win, id="win", look="small")
    for label, command in view.other_rules:
        yield Button(label, type(command), query=urlencode(vars(command)), look="small")


def repairs(view: View) -> Iterator[RepairButton]:
    """The likeliest corrections of a wrong score, in the order of their rows."""
    if not view.contradiction:
        return
    most = _REPAIRS_BY_A_KEYBOARD if Guess in view.allowed else _REPAIRS_SHOWN
    for repair in sorted(view.contradiction.repairs[:most], key=attrgetter("row")):
        guess = view.game.rows[repair.row - 1].guess
        label = repair_label(view.contradiction, repair)
        query = urlencode({"row": repair.row, "score": view.rules.as_typed(repair.score)})
        button = Button(label, Fix, query=query, look="repair")
        yield RepairButton(button, repair.row, drawn_row(view.rules, guess, repair.score))
