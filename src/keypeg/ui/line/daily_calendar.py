"""The calendar in line mode: a month is printed, and a day is asked for."""

from collections.abc import Iterator
from functools import partial

from keypeg.play.menus.daily_calendar import LEGEND, WEEKDAYS, Calendar, Day, Month
from keypeg.play.sessions.game.session import GameSession
from keypeg.ui.line.console import Console
from keypeg.ui.line.routes import run_session

_ADVICE = "Type a day to open it, back or next for another month, or Enter to leave."
_TURNS = {"back": -1, "b": -1, "previous": -1, "p": -1, "next": 1, "n": 1}


def run_calendar(console: Console, calendar: Calendar) -> None:
    while True:
        month = calendar.month()
        console.warn(*calendar.player.history.take_warnings())
        console.show(*_grid(month), "")
        console.say(LEGEND, *month.summary, _ADVICE)
        chosen = console.ask("Day> ", partial(_read, calendar), _ADVICE, may_be_empty=True)
        if chosen is None:
            return
        console.gap()
        if isinstance(chosen, Calendar):
            calendar = chosen
        else:
            run_session(console, calendar.player, chosen)
            console.gap()


def _read(calendar: Calendar, typed: str) -> Calendar | GameSession | None:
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
