"""Help as a page shows it: how to play on one board, and the topics, with their examples drawn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from keypeg.core.colors import COLOR_WORDS, symbol_of_color
from keypeg.core.roles import Role
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.formats.texts_file import Page
from keypeg.play.display.help_texts import example_codes, explain_drawn_board
from keypeg.play.display.vocabulary import reworded
from keypeg.play.series import terms_line
from keypeg.play.sessions.game_view import GameView
from keypeg.play.sessions.session import View
from keypeg.ui.web.peg_drawing import DrawnRow, drawn_row

_BREAK = "Find the hidden code, in as few guesses as you can."
# What to do in each role or other activity, and the help topic that says more.
_TASKS: dict[str, tuple[str, str]] = {
    Role.BREAK: (_BREAK, "idea"),
    Role.EVIL: (f"{_BREAK} It keeps changing, but always fits every score so far.", "modes"),
    Role.MAKE: ("Think of a code and keep it to yourself. Score each of my guesses.", "idea"),
    Role.DUEL: ("One of you sets a code, and the other finds it. I give the scores.", "idea"),
    "puzzle": ("Exactly one code gives every row its score. Find it.", "modes"),
    "challenge": ("Set a code, and send it to a friend to break.", "modes"),
    "assistant": ("Enter each guess that you play elsewhere, and then its score.", "coach"),
    "drill": ("Enter the guess that you would play next, and I grade it.", "coach"),
    "retry": ("Try another guess in this row, and I compare it with yours.", "coach"),
    "review": ("Each row is graded by what it cost.", "coach"),
    "lesson": ("Answer each question. A hint helps if you are stuck.", "board"),
}

_SCREEN_NUMBER = re.compile(r"Screen \d+ of \d+")
_COLUMN_GAP = re.compile(" {2,}")
_CONTINUED_LINE = re.compile(r"\n {3,}")
_BOX = PRESETS["tabletop"].vary(symbols="RGBYOPWK")  # for the colours that an example names
_STANDARD_SCORES = {STANDARD.feedback_rule.write(s): s for s in STANDARD.feedback_rule.scores}


class HowToPlay(NamedTuple):
    """The example is a `code`, and a `guess` with the score that the code gives it."""

    rules: Rules
    paragraphs: list[str]
    topic: str
    code: DrawnRow
    guess: DrawnRow


def how_to_play(view: View, activity: str) -> HowToPlay:
    task = view.role if isinstance(view, GameView) else activity
    how = how_to(task, view.rules, has_limit=activity in ("game", "retry", "challenge"))
    if isinstance(view, GameView) and view.scoreboard:
        how.paragraphs.append(terms_line(view.scoreboard.terms, view.rules))
    return how


def how_to(task: str, rules: Rules, *, has_limit: bool = True) -> HowToPlay:
    """`task` is a role in a game, or another activity."""
    (aim, topic), (code, guess) = _TASKS[task], example_codes(rules)
    if rules.scoring == "zx":
        topic = "zx"
    elif rules.has_packaged_lists and topic == "idea":
        topic = "words"
    return HowToPlay(
        rules,
        [reworded(rules, aim), *explain_drawn_board(rules, has_limit=has_limit)],
        topic,
        drawn_row(rules, code),
        drawn_row(rules, guess, rules.score(code, guess)),
    )


class ProsePart(NamedTuple):
    """A table has `cells` in place of `text`. Any pegs in them are those of `rules`."""

    kind: Literal["heading", "text", "table"]
    text: str = ""
    cells: Sequence[Sequence[str]] = ()
    rules: Rules = STANDARD


def prose(pages: Iterable[Page]) -> Iterator[ProsePart]:
    """An indented paragraph is a table, in which two or more spaces part the columns."""
    for page in pages:
        paragraphs = [each for each in page.text.split("\n\n") if each.strip()]
        for paragraph in paragraphs:
            is_first_of_many = paragraph is paragraphs[0] and len(paragraphs) > 1
            if _SCREEN_NUMBER.fullmatch(paragraph.strip()):
                continue
            if paragraph.startswith(" "):
                lines = _CONTINUED_LINE.sub(" ", paragraph).splitlines()
                yield _table([_COLUMN_GAP.split(line.strip()) for line in lines])
            elif is_first_of_many and paragraph[-1].isalnum():
                yield ProsePart("heading", paragraph)
            else:
                yield ProsePart("text", paragraph)


def _table(rows: list[list[str]]) -> ProsePart:
    """An example has the rows of the standard board, or the names of colours."""
    if all(code in STANDARD.secret_space for code, *_ in rows):
        return ProsePart("table", cells=[*map(_scored_row, rows)])
    return ProsePart("table", cells=[[*map(_color, row)] for row in rows], rules=_BOX)


def _scored_row(row: list[str]) -> list[str]:
    code, *others = row
    if others and (score := _STANDARD_SCORES.get(others[0])):
        return [say(as_pegs(code)), say(STANDARD.as_keys(score)), *others[1:]]
    return [say(as_pegs(code)), "", *others]


def _color(cell: str) -> str:
    symbol = symbol_of_color(cell, _BOX.symbols) if cell in COLOR_WORDS else None
    return say(as_pegs(symbol, cell)) if symbol else cell
