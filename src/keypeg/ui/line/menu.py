"""Menus as numbered lists, and forms as one question after another."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.text import listed
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.fields import Draft, Field, choose_word
from keypeg.play.menus.items import Destination, Entry, Form, Menu, Question, Reading
from keypeg.play.menus.layouts import numbered_menu
from keypeg.play.player import Player
from keypeg.play.reports import Report
from keypeg.play.wording import board_name
from keypeg.ui.line.console import Answer, Console, Leave
from keypeg.ui.line.daily_calendar import run_calendar
from keypeg.ui.line.pegs import ZX_COLUMNS
from keypeg.ui.line.routes import run_session
from keypeg.ui.reports.records import report_lines

_MENU_HELP = "Type an item's number. In a game, type menu to come back here."
_KEEP = "Press Enter to keep what is in brackets, or type menu to go back."


def run_main_menu(console: Console, player: Player) -> None:
    menu = numbered_menu()
    while True:
        with suppress(Leave):
            title = f"{menu.title} (board: {board_name(player.settings.rules)})"
            entry = _choose(console, player, menu._replace(title=title))
            try:
                if (destination := entry.open(player)) is None:
                    return
                while destination is not None:
                    destination = _visit(console, player, destination)
            except KeypegError as error:
                console.say(str(error))
        console.gap()


def _visit(console: Console, player: Player, destination: Destination) -> Destination:
    """Show one destination, and return the next one, or None to go back to the menu."""
    match destination:
        case Menu():
            return _choose(console, player, destination).open(player)
        case Form():
            return _fill_in(console, player, destination)
        case Question(label, advice, answer, _, is_preamble):
            return console.ask(
                f"{label}> ",
                lambda typed: destination if is_preamble(typed) else answer(typed),
                f"{advice} Or type menu to go back.",
            )
        case Reading(pages):
            console.page_through(pages)
        case Calendar():
            run_calendar(console, destination)
        case Report():
            report = destination.improve(console.control) if destination.improve else destination
            console.say(*report_lines(report, console.width))
            console.pause()
        case _:
            run_session(console, player, destination)
    return None


def _choose(console: Console, player: Player, menu: Menu) -> Entry:
    entries, footnote = menu.entries(player), menu.footnote(player)
    console.warn(*player.history.take_warnings())
    labels = (f"{entry.label} (done)" if entry.is_done else entry.label for entry in entries)
    console.say(menu.title, *(f"{n:>3}. {label}" for n, label in enumerate(labels, 1)))
    if footnote:
        console.say(footnote)
    chosen = console.ask("Choice> ", partial(_find, entries), _MENU_HELP)
    console.gap()
    return chosen


def _find(entries: Sequence[Entry], typed: str) -> Entry:
    """An entry of this list by its number or its word, or any other entry by its word."""
    numbered = {str(number): entry for number, entry in enumerate(entries, 1)}
    known = ENTRIES | {entry.word: entry for entry in entries} | numbered
    if entry := known.get(typed.lower().rstrip(".")):
        return entry
    raise MalformedError(f"Type the number of an item, from 1 to {len(entries)}, or quit.")


def _fill_in(console: Console, player: Player, form: Form) -> Destination:
    draft, position = Draft(player.settings), 0
    with console.narrowed(None if form.zx_title_screen is None else ZX_COLUMNS):
        console.page_through(form.zx_title_screen or ())
        # An answer may change the fields after it, so they are listed afresh each time.
        while position < len(fields := list(form.fields(draft))):
            field, position = fields[position], position + 1
            if field.asked:
                note = "" if field.on_sheet else field.note
                console.say(*filter(None, [note, field.advice]))
                question, answer = field.question or field.label, partial(_answer, draft, field)
                draft = _ask(console, question, field.value, answer, field.choices)
                console.warn(*draft.notices)
                draft = draft._replace(notices=())
        player.change_settings(draft.settings)
        starts = {entry.word: entry for entry in form.starts}
        word = next(iter(starts), None)
        if word and len(starts) > 1:
            first = word
            word = _ask(console, "Play", first, lambda t: choose_word(t or first, starts), starts)
    return starts[word].open(player) if word else None


def _answer(draft: Draft, field: Field, typed: str) -> Draft:
    """A number that is kept has not been chosen, so it may still follow other settings."""
    return draft if field.kind == "number" and not typed else field.answer(typed or field.value)


def _ask(
    console: Console,
    question: str,
    present: str,
    read: Callable[[str], Answer],
    choices: Mapping[str, object] | None,
) -> Answer:
    """The present answer is shown in brackets, and `read` is given no text to keep it."""
    if choices:
        console.say(f"{question}: {listed(choices, 'or')}?")
    prompt = f"{question} [{present}]> "
    return console.ask(prompt, read, _KEEP, may_be_empty=True)
