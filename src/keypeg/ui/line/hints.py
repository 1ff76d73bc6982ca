"""Hints in line mode: the page that is open, and the words that turn it."""

from functools import partial

from keypeg.core.errors import IllegalError
from keypeg.play.sessions.commands import AskHint, AskWhy, ReadHint
from keypeg.play.sessions.hint_ladder import HintPage, Rung
from keypeg.play.sessions.session import View
from keypeg.ui.line.console import Console
from keypeg.ui.line.pegs import draw_code
from keypeg.ui.reports.advice import grid_lines

_TURNS = {"hint back": -1, "hint next": 1}


def read_hint_request(view: View, typed: str) -> AskHint | None:
    """What the line asks of the hints that have been given, if anything."""
    word, _, rest = typed.partition(" ")
    if view.hints and (by := _TURNS.get(typed.lower())):
        return ReadHint(view.hints.number + by)
    if word.lower() != "why":
        return None
    if AskWhy in view.allowed:
        return AskWhy(rest)
    if rest and AskHint in view.allowed:
        which = "a later" if view.rules.codes else "the third"
        raise IllegalError(f"That asks about the grid, which comes with {which} hint.")
    return None


def show_notes(console: Console, view: View) -> None:
    """The notes on the last command, and all else that a hint shows."""
    page = view.hints.page if view.hints else None
    if not (view.hints and page):
        console.say(*view.notes)
    elif page.rung == Rung.WHY:  # the grid is still in sight, and there is room for every step
        console.say(*view.hints.passages(Rung.WHY))
    else:
        _show_page(console, view, page)


def _show_page(console: Console, view: View, page: HintPage) -> None:
    draw = partial(draw_code, view.rules, styled=console.styled)
    if page.rung in (Rung.STEP, Rung.EARLIER):
        console.say(f"{page.title}:")
    console.say(*page.lines)
    if page.codes:
        console.show(" ".join(map(draw, page.codes)))
    if page.grid:
        console.show(*grid_lines(page.grid, page.cells, draw))
    if page.rung == Rung.KNOWN and page.grid and (cells := page.grid.decided):
        if view.rules.codes:  # the grid of a word is mostly letters that are known
            cells = [cell for cell in cells if cell.place and page.grid.state(cell) == "ruled out"]
        if cells:
            example = cells[0].typed
            console.say(f"A dot is ruled out. To see why, name the place first: why {example}.")
    elif page.rung == Rung.STEP:
        advice = "Type hint next, or hint back."
        if AskHint in view.allowed:
            advice += f" Or type hint to skip to the {view.rules.code_noun}."
        console.say(advice)


def show_solution(console: Console, view: View) -> None:
    if view.hints:
        steps = view.hints.passages(Rung.STEP)
        console.say("How to work it out:", *(f"{n}. {step}" for n, step in enumerate(steps, 1)))
