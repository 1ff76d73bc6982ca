"""A board as plain data for the templates: its rows, tray and messages."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from keypeg.core.rules import Rules
from keypeg.core.sentences import say
from keypeg.play.display.boards import pegs_phrase
from keypeg.play.display.keyboard import known_marks, lines_of_keys, shows_capitals
from keypeg.play.display.narration import Block, Paragraph
from keypeg.play.display.peg_colors import LETTER_COLOR
from keypeg.play.display.vocabulary import reworded
from keypeg.play.sessions.assistant_view import AssistantView
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.game_view import GameView
from keypeg.play.sessions.lesson import LessonView
from keypeg.play.sessions.seat import SeatView
from keypeg.play.sessions.session import Awaiting, View
from keypeg.ui.web.controls import Input
from keypeg.ui.web.peg_drawing import DrawnRow, Peg, drawn_row, key_classes

# A board of many guesses shows this many rows, and then grows as it is played.
_ROWS_AT_FIRST, _ROWS_AHEAD = 12, 2
# The assistant shows fewer, and no empty row while the reasons for a guess need the room.
_ASSISTANT_ROWS_AT_FIRST = 4
_MOST_PEGS_WITH_LARGE_KEYS, _MOST_PEGS_WITH_KEYS, _MOST_PEGS_IN_A_LINE = 4, 6, 15
_LONGEST_NOTES_IN_FULL_SIZE = 220  # in characters

_LONGEST_CHOICE = 20

_LONGEST_EMPHASIS, _LONGEST_HEAD_OF_A_HINT = 100, 40  # in characters
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


class BoardRow(NamedTuple):
    """A `pending` row waits for its score, and an `open` one for its pegs."""

    number: int
    state: Literal["played", "pending", "open", "empty"]
    drawn: DrawnRow
    is_current: bool = False
    is_suspect: bool = False


def board_rows(view: View, entry: Input | None) -> Iterator[BoardRow]:
    rules, played = view.rules, view.game.rows
    current = entry.row if entry else None
    for number, (guess, score) in enumerate(played, 1):
        drawn = drawn_row(rules, guess, score)
        yield BoardRow(number, "played", drawn, number == current, number in view.suspects)
    blank, first = drawn_row(rules, ""), len(played) + 1
    if isinstance(view, AssistantView):
        is_short = view.suggestion or rules.codes
        last = max(0 if is_short else _ASSISTANT_ROWS_AT_FIRST, current or 0)
    else:
        last = max(_ROWS_AT_FIRST, first + _ROWS_AHEAD)
    for number in range(first, min(last, view.row_count) + 1):
        if number == first and view.pending:
            drawn = drawn_row(rules, view.pending, known_marks(view.game, view.pending))
            yield BoardRow(number, "pending", drawn._replace(spoken_score=""), number == current)
        elif number == current:
            yield BoardRow(number, "open", blank, is_current=True)
        else:
            yield BoardRow(number, "empty", blank)


def rules_classes(rules: Rules) -> str:
    """The classes by which the style sheets draw the pegs of these rules."""
    classes = {
        "zx": rules.scoring == "zx",
        "words": bool(rules.codes),
        "capitals": shows_capitals(rules),
        "marks": rules.feedback_rule.gives_marks,
    }
    return " ".join(name for name, holds in classes.items() if holds)


def board_classes(view: View) -> str:
    """The classes by which the style sheets tell one kind of board from another."""
    rules = view.rules
    classes = {
        rules_classes(rules): True,
        "small-keys": rules.pegs > _MOST_PEGS_WITH_LARGE_KEYS,
        "many-pegs": rules.pegs > _MOST_PEGS_WITH_KEYS,
        "two-lines": rules.pegs > _MOST_PEGS_IN_A_LINE,
        "begun": bool(view.game.rows),
        "hinting": view.hints is not None,
        "wordy": sum(map(len, view.notes)) > _LONGEST_NOTES_IN_FULL_SIZE,
        "over": view.is_over,
        "triumph": _is_triumph(view),
    }
    return " ".join(name for name, holds in classes.items() if holds)


def _is_triumph(view: View) -> bool:
    """Whether the person at this screen has just won a game, or solved a puzzle or the lesson."""
    if isinstance(view, GameView):
        return bool(view.ending and view.ending.is_won)
    is_praised = any(isinstance(b, Paragraph) and b.tone == "praise" for b in view.narration)
    is_step = isinstance(view, LessonView) and view.awaiting is Awaiting.NEXT_GAME
    return view.is_over and not is_step and is_praised and bool(view.secret)


def side_names(view: GameView) -> Sequence[str]:
    """In a match, a player who has the screen alone is called You, as against the computer."""
    assert view.scoreboard
    names = view.scoreboard.terms.names
    if isinstance(view, SeatView):
        return [name if name == view.other else "You" for name in names]
    return names


def keyboard(view: View) -> list[list[tuple[Peg, str]]]:
    """The lines of keys, each with the class of its mark."""
    return [
        [(Peg(symbol, LETTER_COLOR, symbol), key_classes(mark)) for symbol, mark in line]
        for line in lines_of_keys(view.game)
    ]


def codes_to_choose(view: View) -> list[str]:
    """The guesses of a list that is so short that choosing one is easier than spelling it."""
    rules = view.rules
    # In Wordle, the word that was played may be any other.
    is_open = view.takes_unlisted_words and rules.feedback_rule.gives_marks
    is_short = bool(rules.codes) and rules.guess_count <= _LONGEST_CHOICE
    return [*rules.guess_space] if is_short and not is_open else []


def messages(view: View, entry: Input | None) -> Iterator[Block]:
    """A long paragraph is emphasised only in its first sentence."""
    for block in _blocks(view, entry):
        match block:
            case Paragraph(text, "strong" | "refusal" as tone) if len(text) > _LONGEST_EMPHASIS:
                first, *rest = map(say, _SENTENCE_END.split(say(text).marked, maxsplit=1))
                yield Paragraph(first, tone)
                yield from map(Paragraph, rest)
            case _:
                yield block


def _blocks(view: View, entry: Input | None) -> Iterator[Block]:
    if isinstance(view, GameView) and view.welcome.notice:
        yield Paragraph(view.welcome.notice, "warning")
    if view.notes and not view.hints:
        first, *later = view.notes
        yield Paragraph(first, "strong" if len(first) <= _LONGEST_EMPHASIS else "")
        if later:
            yield Paragraph(say(*later))
    if entry and entry.instruction:
        yield Paragraph(entry.instruction, "strong")
        return
    if instruction := view.instruction or _how_to_begin(view):
        yield Paragraph(instruction, "strong")
    if view.blanking:
        yield Paragraph(view.blanking)
    yield from view.narration
    if view.hints:  # these stand last, next to their grid
        is_headed = len(view.notes[0]) <= _LONGEST_HEAD_OF_A_HINT
        yield Paragraph(view.notes[0], "strong" if is_headed else "")
        yield from map(Paragraph, view.notes[1:])
    if view.contradiction and Guess in view.allowed:
        yield Paragraph("Go on, or choose a row to fix.", "quiet")
    elif view.contradiction:
        likely = "a likely correction, or " if view.contradiction.repairs else ""
        yield Paragraph(f"Choose {likely}any row to fix.", "quiet")


def _how_to_begin(view: View) -> str:
    if isinstance(view, AssistantView | LessonView):
        return ""
    if view.awaiting is not Awaiting.GUESS or view.game.rows or view.notes:
        return ""
    if view.rules.has_packaged_lists:  # its tiles, its keyboard and its reminder say it all
        return ""
    return reworded(view.rules, "Guess the code: choose {}.", pegs_phrase(view.rules))
