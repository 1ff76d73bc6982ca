"""The rows of a drawn board, and the looks that follow from its view."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from keypeg.core.rules import Rules
from keypeg.play.narration import Paragraph
from keypeg.play.sessions.assistant import AssistantView
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Awaiting
from keypeg.play.sessions.game.view import GameView
from keypeg.play.sessions.lesson.session import LessonView
from keypeg.ui.web.drawing.controls import Input
from keypeg.ui.web.drawing.pegs import Line, line_of

# A board of many guesses shows this many rows, and then grows as it is played.
_ROWS_AT_FIRST, _ROWS_AHEAD = 12, 2
# The assistant shows fewer, and no empty row while the reasons for a guess need the room.
_ASSISTANT_ROWS_AT_FIRST = 4
_MOST_PEGS_WITH_LARGE_KEYS, _MOST_PEGS_WITH_KEYS, _MOST_PEGS_IN_A_LINE = 4, 6, 15
_LONGEST_NOTES_IN_FULL_SIZE = 220  # in characters


class BoardRow(NamedTuple):
    """A `pending` row waits for its score, and an `open` one for its pegs."""

    number: int
    state: Literal["played", "pending", "open", "empty"]
    line: Line
    is_current: bool = False
    is_suspect: bool = False


def board_rows(view: View, entry: Input | None) -> Iterator[BoardRow]:
    rules, played = view.rules, view.game.rows
    current = entry.row if entry else None
    for number, (guess, score) in enumerate(played, 1):
        line = line_of(rules, guess, score)
        yield BoardRow(number, "played", line, number == current, number in view.suspects)
    blank, first = line_of(rules, ""), len(played) + 1
    if isinstance(view, AssistantView):
        last = max(0 if view.suggestion else _ASSISTANT_ROWS_AT_FIRST, current or 0)
    else:
        last = max(_ROWS_AT_FIRST, first + _ROWS_AHEAD)
    for number in range(first, min(last, view.row_count) + 1):
        if number == first and view.pending:
            yield BoardRow(number, "pending", line_of(rules, view.pending), number == current)
        elif number == current:
            yield BoardRow(number, "open", blank, is_current=True)
        else:
            yield BoardRow(number, "empty", blank)


def style_of(rules: Rules) -> str:
    """The classes by which the style sheets draw the pegs of these rules."""
    styles = {
        "zx": rules.scoring == "zx",
        "words": bool(rules.codes),
        "marks": rules.feedback_rule.gives_marks,
    }
    return " ".join(name for name, holds in styles.items() if holds)


def looks_of(view: View) -> str:
    """The classes by which the style sheets tell one kind of board from another."""
    rules = view.rules
    looks = {
        style_of(rules): True,
        "small-keys": rules.pegs > _MOST_PEGS_WITH_LARGE_KEYS,
        "many-pegs": rules.pegs > _MOST_PEGS_WITH_KEYS,
        "two-lines": rules.pegs > _MOST_PEGS_IN_A_LINE,
        "begun": bool(view.game.rows),
        "wordy": sum(map(len, view.notes)) > _LONGEST_NOTES_IN_FULL_SIZE,
        "over": view.is_over,
        "triumph": _is_triumph(view),
    }
    return " ".join(name for name, holds in looks.items() if holds)


def _is_triumph(view: View) -> bool:
    """Whether the person at this screen has just won a game, or solved a puzzle or the lesson."""
    if isinstance(view, GameView) and (view.result or view.rules.scoring != "zx"):
        return bool(view.cheer)
    is_praised = any(isinstance(b, Paragraph) and b.tone == "praise" for b in view.narration)
    is_step = isinstance(view, LessonView) and view.awaiting is Awaiting.NEXT_GAME
    return view.is_over and not is_step and is_praised and bool(view.secret)
