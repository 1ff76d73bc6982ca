"""Leafing through the past games or the calendar in line mode, to open one of their games."""

from collections.abc import Callable, Iterator
from functools import partial

from keypeg.play.dailies import WEEKDAYS, Day
from keypeg.play.display.narration import NO_GAMES_YET
from keypeg.play.menus.daily_calendar import LEGEND, Calendar, Month
from keypeg.play.menus.past_games import PastGames, read_number
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.session import AnySession
from keypeg.ui.line.console import Console
from keypeg.ui.reports.tables import drawable, table

_GAME_HELP = "Type a game's number to open it, or press Enter to leave."
_PAGE_HELP = "Type older, newer or page N for other games."
_PAGE_TURNS = {"older": 1, "o": 1, "newer": -1, "n": -1}
_DAY_HELP = "Type a day to open it, back or next for another month, or Enter to leave."
_MONTH_TURNS = {"back": -1, "b": -1, "previous": -1, "p": -1, "next": 1, "n": 1}


def browse_games(console: Console, listing: PastGames, run: Callable[[AnySession], None]) -> None:
    if not listing.games:
        console.say(NO_GAMES_YET)
        return
    while True:
        listing = listing.graded_further(console.control)
        advice = [_GAME_HELP, _PAGE_HELP] if listing.pages > 1 else [_GAME_HELP]
        console.say(listing.heading, *_games_table(listing), *advice)
        read = partial(_read_game, listing)
        chosen = console.ask("Game> ", read, " ".join(advice), may_be_empty=True)
        if chosen is None:
            return
        console.gap()
        if isinstance(chosen, PastGames):
            listing = chosen
        else:
            run(chosen)
            console.gap()
            listing = listing.at(listing.page)


def _games_table(listing: PastGames) -> list[str]:
    dot = drawable(" · ", ", ")
    rows = [
        (game.number, game.day, game.outcome, game.skill or "-", game.about.replace(" · ", dot))
        for game in listing.games
    ]
    return table(("No.", "Day", "Result", "Skill", "Game"), rows)


def _read_game(listing: PastGames, typed: str) -> PastGames | AnySession | None:
    match typed.lower().split():
        case []:
            return None
        case [word] if word in _PAGE_TURNS:
            return listing.at(listing.page + _PAGE_TURNS[word])
        case ["page", number]:
            return listing.at(read_number(number, "page"))
    return listing.open(read_number(typed))


def browse_calendar(
    console: Console, calendar: Calendar, run: Callable[[AnySession], None]
) -> None:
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
            run(chosen)
            console.gap()


def _read_day(calendar: Calendar, typed: str) -> Calendar | GameSession | None:
    if step := _MONTH_TURNS.get(typed.lower()):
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
