"""What is said beside a board."""

import re
from collections.abc import Iterator

from keypeg.core.text import counted
from keypeg.play.narration import Block, Paragraph
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Awaiting
from keypeg.play.sessions.game.view import GameView
from keypeg.ui.web.drawing.controls import Input

_LONGEST_EMPHASIS = 100  # in characters
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")
# Some sentences name an option of the command line, which a browser does not have.
_IN_PLACE_OF_OPTIONS = {
    r"--feedback (\w+)": r"the Feedback setting “\1”",
    r"To load it, use: keypeg .*": "Only a terminal can load it.",
}


def without_options(text: str) -> str:
    for option, words in _IN_PLACE_OF_OPTIONS.items():
        text = re.sub(option, words, text)
    return text


def messages(view: View, entry: Input | None) -> Iterator[Block]:
    """A long paragraph is emphasised only in its first sentence."""
    for block in _blocks(view, entry):
        if not isinstance(block, Paragraph):
            yield block
        elif block.tone in ("strong", "refusal") and len(block.text) > _LONGEST_EMPHASIS:
            first, *rest = _SENTENCE_END.split(without_options(block.text), maxsplit=1)
            yield Paragraph(first, block.tone)
            yield from map(Paragraph, rest)
        else:
            yield Paragraph(without_options(block.text), block.tone)


def _blocks(view: View, entry: Input | None) -> Iterator[Block]:
    if isinstance(view, GameView) and view.welcome.notice:
        yield Paragraph(view.welcome.notice, "warning")
    if view.notes:
        first, *later = view.notes
        yield Paragraph(first, "strong" if len(first) <= _LONGEST_EMPHASIS else "")
        if later:
            yield Paragraph(" ".join(later))
    if entry and entry.instruction:
        yield Paragraph(entry.instruction, "strong")
        return
    if instruction := view.instruction or _how_to_begin(view):
        yield Paragraph(instruction, "strong")
    yield from view.narration
    if view.contradiction:
        choice = "a correction, or a row to fix" if view.contradiction.repairs else "a row to fix"
        yield Paragraph(f"Choose {choice}.", "quiet")


def _how_to_begin(view: View) -> str:
    if view.awaiting is not Awaiting.GUESS or view.game.rows or view.notes:
        return ""
    guess = "a word" if view.rules.codes else counted(view.rules.pegs, "peg")
    return f"Guess the hidden code: choose {guess}."
