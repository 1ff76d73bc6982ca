"""Line mode's menus, and the way from each entry to what it opens."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from keypeg.core.errors import KeypegError, MalformedError
from keypeg.history.records import JournalRecord
from keypeg.play.display.narration import Report
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.entries import ENTRIES, numbered_menu
from keypeg.play.menus.items import Destination, Entry, Form, HelpPages, Menu, Prompt
from keypeg.play.menus.past_games import PastGames, read_number
from keypeg.play.player import Player
from keypeg.play.sessions.journal import Journal, keep_if_it_can_wait
from keypeg.ui.line.browsing import browse_calendar, browse_games
from keypeg.ui.line.console import Console, Leave, conversation
from keypeg.ui.line.forms import fill_in, numbered_lines
from keypeg.ui.reports.past_games import report_lines
from keypeg.ui.streams import warn

_MENU_HELP = "Type an item's number. In a game, type menu to come back here."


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
            return fill_in(console, player, destination)
        case Prompt(label, advice, answer, _, is_preamble):
            return console.ask(
                f"{label}> ",
                lambda typed: destination if is_preamble(typed) else answer(typed),
                f"{advice} Or type menu to go back.",
            )
        case HelpPages(pages):
            console.page_through(pages)
        case Calendar():
            browse_calendar(console, destination, partial(_run_session, console, player))
        case PastGames():
            browse_games(console, destination, partial(_run_session, console, player))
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
    items = [(f"{it.label} (done)" if it.is_won else it.label, it.detail) for it in entries]
    console.say(menu.title, *numbered_lines(items))
    if footnote:
        console.say(footnote)
    chosen = console.ask("Choice> ", partial(_find_entry, entries), _MENU_HELP)
    console.gap()
    return chosen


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
