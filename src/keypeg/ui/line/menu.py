"""Line mode outside a session: its menus, forms and calendar, and the way to each dialogue."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from keypeg.core.errors import KeypegError, MalformedError
from keypeg.core.text import listed
from keypeg.history.records import JournalRecord
from keypeg.play.dailies import WEEKDAYS, Day
from keypeg.play.display.narration import Report
from keypeg.play.menus.daily_calendar import LEGEND, Calendar, Month
from keypeg.play.menus.entries import ENTRIES, numbered_menu
from keypeg.play.menus.items import (
    Destination,
    Draft,
    Entry,
    Field,
    Form,
    HelpPages,
    Menu,
    Prompt,
    choose_word,
)
from keypeg.play.menus.past_games import PastGames, read_number
from keypeg.play.player import Player
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.journal import Journal, keep_if_it_can_wait
from keypeg.ui.line.console import Answer, Console, Leave, conversation
from keypeg.ui.line.games_dialogue import browse
from keypeg.ui.line.pegs import ZX_COLUMNS
from keypeg.ui.reports.past_games import report_lines
from keypeg.ui.streams import warn

_MENU_HELP = "Type an item's number. In a game, type menu to come back here."
_FORM_HELP = (
    "Type a setting's number or name, with its new value if you like. "
    "Press Enter when all is right, or type menu to go back."
)
_FIELD_HELP = "Press Enter to keep what is in brackets, or type menu to go back."
_DAY_HELP = "Type a day to open it, back or next for another month, or Enter to leave."
_TURNS = {"back": -1, "b": -1, "previous": -1, "p": -1, "next": 1, "n": 1}
_MOST_ASKED_IN_TURN = 2  # the fields of a longer form are listed, for the player to pick from


def menu(player: Player) -> None:
    first = numbered_menu()
    with _console_for(player) as console:
        while True:
            with suppress(Leave):
                entry = _choose(console, player, first)
                if entry.word == "quit":
                    return
                try:
                    _go_to(console, player, entry.open(player))
                except KeypegError as error:
                    console.say(str(error))
            console.gap()


def play(player: Player, first: Destination) -> None:
    with _console_for(player) as console:
        _go_to(console, player, first)


@contextmanager
def _console_for(player: Player) -> Iterator[Console]:
    try:
        with conversation() as console:
            yield console
    finally:
        for line in player.history.close():
            warn(line)


def _go_to(console: Console, player: Player, destination: Destination) -> None:
    while destination is not None:
        destination = _visit(console, player, destination)


def _visit(console: Console, player: Player, destination: Destination) -> Destination:
    """Show one destination, and return the next one, if it leads to one."""
    match destination:
        case Menu():
            return _choose(console, player, destination).open(player)
        case Form():
            return _fill_in(console, player, destination)
        case Prompt(label, advice, answer, _, is_preamble):
            return console.ask(
                f"{label}> ",
                lambda typed: destination if is_preamble(typed) else answer(typed),
                f"{advice} Or type menu to go back.",
            )
        case HelpPages(pages):
            console.page_through(pages)
        case Calendar():
            _run_calendar(console, destination)
        case PastGames():
            browse(console, destination, partial(_run_session, console, player))
        case Report():
            report = destination.improve(console.control) if destination.improve else destination
            console.say(*report_lines(report, console.width))
            if report.links:
                console.say("", f"Type game {report.links[0].number} to review that game.")
            console.pause()
        case _:
            _run_session(console, player, destination)
    return None


def _run_session(console: Console, player: Player, session: Any) -> None:
    """Each dialogue is imported only when it is needed, which keeps the start quick."""
    if isinstance(session, JournalRecord):
        session = Journal.restore(player, session, console.control).session
    keep_if_it_can_wait(player, session)
    match session.activity:
        case "game":
            from keypeg.ui.line.game_dialogue import GameDialogue

            GameDialogue(console, player, session).run()
        case "assistant":
            from keypeg.ui.line.assistant_dialogue import AssistantDialogue

            AssistantDialogue(console, player, session).run()
        case "review":
            from keypeg.ui.line.review_dialogue import ReviewDialogue

            ReviewDialogue(console, session).run()
        case activity:
            from keypeg.ui.line.practice_dialogues import DIALOGUES

            DIALOGUES[activity](console, player, session).run()


def _choose(console: Console, player: Player, menu: Menu) -> Entry:
    entries, footnote = menu.entries(player), menu.footnote(player)
    console.warn(*player.history.take_warnings())
    items = [(each.label + " (done)" * each.is_won, each.detail) for each in entries]
    console.say(menu.title, *_numbered(items))
    if footnote:
        console.say(footnote)
    chosen = console.ask("Choice> ", partial(_find_entry, entries), _MENU_HELP)
    console.gap()
    return chosen


def _numbered(items: Sequence[tuple[str, str]]) -> list[str]:
    """Labels, and in a column beside them their details or values."""
    width = max((len(label) for label, detail in items if detail), default=0)
    return [
        f"{number:>3}. {label:{width}}  {detail}".rstrip()
        for number, (label, detail) in enumerate(items, 1)
    ]


def _find_entry(entries: Sequence[Entry], typed: str) -> Entry:
    """An entry of this list by its number or its word, any other by its word, or a past game."""
    numbered = {str(number): entry for number, entry in enumerate(entries, 1)}
    known = ENTRIES | {entry.word: entry for entry in entries} | numbered
    if entry := known.get(typed.lower().rstrip(".")):
        return entry
    match typed.lower().split():
        case ["game" | "games", number]:
            return Entry("", "", lambda player: PastGames(player).open(read_number(number)))
    raise MalformedError(f"Type the number of an item, from 1 to {len(entries)}, or quit.")


def _fill_in(console: Console, player: Player, form: Form) -> Destination:
    """Each change is remembered at once."""
    with console.narrowed(None if form.zx_title_screen is None else ZX_COLUMNS):
        console.page_through(form.zx_title_screen or ())
        if (count := len(_fields(player, form))) > _MOST_ASKED_IN_TURN:
            _change_from_list(console, player, form)
        else:
            for position in range(count):
                _keep(console, player, _ask_field(console, _fields(player, form)[position]))
        start = _choose_start(console, form.starts)
    return start.open(player) if start else None


def _fields(player: Player, form: Form) -> list[Field]:
    return [*form.fields(Draft(player.settings))]


def _change_from_list(console: Console, player: Player, form: Form) -> None:
    """After a change only the lines that differ are said, which spares a screen reader the rest."""

    def lines(fields: Sequence[Field]) -> list[str]:
        return [*_numbered([(field.label, field.shown) for field in fields]), fields[0].note]

    def change(typed: str) -> bool:
        if typed:
            field, value = _find_field(_fields(player, form), typed)
            _keep(console, player, field.answer(value) if value else _ask_field(console, field))
        return bool(typed)

    said = lines(_fields(player, form))
    ending = "start" if form.starts else "go back"
    console.say(form.title, *said, f"Type a number to change it, or press Enter to {ending}.")
    while console.ask("Change> ", change, _FORM_HELP, may_be_empty=True):
        before, said = said, lines(_fields(player, form))
        console.say(*(line for line in said if line not in before))
    if form.starts:
        console.gap()


def _find_field(fields: Sequence[Field], typed: str) -> tuple[Field, str]:
    """The field whose number or whole label starts the line, and the rest of the line."""
    known = {str(number): field for number, field in enumerate(fields, 1)}
    known |= {_plainly(field.label): field for field in fields}
    words = typed.split(" ")
    for count in range(len(words), 0, -1):  # `bonus within 3` is not about the bonus
        if field := known.get(_plainly(" ".join(words[:count]))):
            return field, " ".join(words[count:]).strip()
    raise MalformedError(f"Type a setting's name, or its number from 1 to {len(fields)}.")


def _plainly(label: str) -> str:
    """So that `name` finds `Your name`, and `colors` finds `Colours`."""
    return re.sub(r"^(your|my) |\.$", "", label.lower()).replace("colour", "color")


def _ask_field(console: Console, field: Field) -> Draft | None:
    if advice := field.advice or field.note:
        console.say(advice)
    return _ask(console, field.title, field.value, field.answer, field.choices)


def _keep(console: Console, player: Player, draft: Draft | None) -> None:
    if draft:
        player.change_settings(draft.settings)
        console.warn(*draft.notices)


def _choose_start(console: Console, starts: Sequence[Entry]) -> Entry | None:
    if len(starts) < 2:
        return next(iter(starts), None)
    known, first = {entry.word: entry for entry in starts}, starts[0].word
    return known[_ask(console, "Play", first, partial(choose_word, words=known), known) or first]


def _ask(
    console: Console,
    question: str,
    present: str,
    read: Callable[[str], Answer],
    choices: Collection[str] | None,
) -> Answer | None:
    """Returns None if the present answer, which is shown in brackets, is kept."""
    if choices:
        console.say(f"{question}: {listed(choices, 'or')}?")
    return console.ask(
        f"{question} [{present}]> ",
        lambda typed: read(typed) if typed else None,
        _FIELD_HELP,
        may_be_empty=True,
    )


def _run_calendar(console: Console, calendar: Calendar) -> None:
    while True:
        month = calendar.month()
        console.warn(*calendar.player.history.take_warnings())
        console.show(*_grid(month), "")
        console.say(LEGEND, *month.summary, _DAY_HELP)
        chosen = console.ask("Day> ", partial(_read_day, calendar), _DAY_HELP, may_be_empty=True)
        if chosen is None:
            return
        console.gap()
        if isinstance(chosen, Calendar):
            calendar = chosen
        else:
            _run_session(console, calendar.player, chosen)
            console.gap()


def _read_day(calendar: Calendar, typed: str) -> Calendar | GameSession | None:
    if step := _TURNS.get(typed.lower()):
        return calendar.turned(step)
    return calendar.play(calendar.read(typed)) if typed else None


def _grid(month: Month) -> Iterator[str]:
    yield month.title
    yield "".join(f" {name}  " for name in WEEKDAYS).rstrip()
    yield from ("".join(map(_cell, week)).rstrip() for week in month.weeks)


def _cell(day: Day | None) -> str:
    if day is None:
        return " " * 5
    text = f"{day.date.day:>2}{day.standing.mark:1}"
    return f"[{text}]" if day.is_today else f" {text} "
