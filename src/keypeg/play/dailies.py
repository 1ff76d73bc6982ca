"""The daily codes and words of one player: how each day went, and how long it is until the next."""

import calendar
import math
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from enum import Enum
from typing import NamedTuple

from keypeg.core.roles import Outcome
from keypeg.core.text import counted
from keypeg.history.records import Daily, GameRecord
from keypeg.play.player import Player

WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")


class Standing(Enum):
    """How a day's code stands. Each value is its mark in the calendar, and what that means."""

    WON = ("*", "won")
    WON_APART = ("+", "won late or with help")
    LOST = ("x", "lost")
    BEGUN = ("?", "unfinished")
    UNPLAYED = ("", "not played")
    FUTURE = ("", "not out yet")

    def __init__(self, mark: str, meaning: str) -> None:
        self.mark, self.meaning = mark, meaning


class Day(NamedTuple):
    date: date
    standing: Standing
    status: str  # in words, as "won in 4 guesses"
    is_today: bool

    @property
    def weekday(self) -> str:
        return WEEKDAYS[self.date.weekday()]

    @property
    def name(self) -> str:
        """As `Friday 25 December`."""
        day = self.date
        return f"{calendar.day_name[day.weekday()]} {day.day} {calendar.month_name[day.month]}"


def days_between(player: Player, daily: Daily, first: date, last: date) -> list[Day]:
    series = player.history.series_between(daily.key(first), daily.key(last))
    records, today = {each.key: each.games[0] for each in series}, player.today
    dates = map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))
    return [_day(each, records.get(daily.key(each)), today) for each in dates]


def week_up_to(player: Player, daily: Daily, last: date) -> Sequence[Day]:
    first = date.fromordinal(max(1, last.toordinal() - len(WEEKDAYS) + 1))
    return days_between(player, daily, first, last)


def finished_today(player: Player, daily: Daily) -> Day | None:
    """How today's code went, if it is done."""
    today = player.today
    series = player.history.series(daily.key(today))
    return _day(today, series.games[0], today) if series and series.finished else None


class NextCode(NamedTuple):
    """The wait for the next daily. It is 0 `seconds` until today's has been finished."""

    daily: Daily
    seconds: int = 0

    @property
    def offer(self) -> str:
        return f"Today's {self.daily.noun} is waiting for you."

    @property
    def line(self) -> str:
        if not self.seconds:
            return self.offer
        hours, minutes = divmod(math.ceil(self.seconds / 60), 60)
        wait = f"{hours} h {minutes} min" if hours else f"{minutes} min"
        return f"Next {self.daily.noun} in {wait}."


def next_code(player: Player, daily: Daily) -> NextCode:
    now = player.clock()
    if not finished_today(player, daily):
        return NextCode(daily)
    # The system's time comes with the offset of this moment, which may change before midnight.
    is_system_time = now.tzinfo == now.astimezone().tzinfo
    midnight = datetime.combine(
        now.date() + timedelta(days=1), time(), None if is_system_time else now.tzinfo
    )
    return NextCode(daily, math.ceil(midnight.timestamp() - now.timestamp()))


def _day(day: date, record: GameRecord | None, today: date) -> Day:
    standing = _standing(record, is_future=day > today)
    status = standing.meaning
    if record and record.outcome == Outcome.BROKEN:
        status = f"won in {counted(len(record.game.rows), 'guess')}"
        if record.had_help:
            status += ", with help"
        if record.late:
            status += ", played late"
    return Day(day, standing, status, is_today=day == today)


def _standing(record: GameRecord | None, *, is_future: bool) -> Standing:
    if not record:
        return Standing.FUTURE if is_future else Standing.UNPLAYED
    if record.outcome == Outcome.BROKEN:
        return Standing.WON_APART if record.aids or record.late else Standing.WON
    return Standing.LOST if record.outcome else Standing.BEGUN
