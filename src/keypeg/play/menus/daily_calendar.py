"""The calendar of daily codes: how each day went, and the way to play any that has come."""

import calendar
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from keypeg.core.errors import MalformedError
from keypeg.core.rules import STANDARD, Rules
from keypeg.core.text import counted, quote
from keypeg.history.records import Daily
from keypeg.history.statistics import Streak
from keypeg.play.dailies import Day, Standing, days_between
from keypeg.play.player import Player
from keypeg.play.series import Plan
from keypeg.play.sessions.game import GameSession

_DAYS_AGO = {"today": 0, "yesterday": 1}
LEGEND = "   ".join(f"{each.mark} {each.meaning}" for each in Standing if each.mark)


class Month(NamedTuple):
    title: str
    weeks: Sequence[Sequence[Day | None]]  # from Monday, with None for a day of another month
    summary: tuple[str, ...]

    def day(self, wanted: date) -> Day:
        return next(day for week in self.weeks for day in week if day and day.date == wanted)


class Calendar(NamedTuple):
    """The calendar, open at the month of the `chosen` day, which is never in the future."""

    player: Player
    chosen: date
    assist: bool = False
    rules: Rules = STANDARD

    @property
    def daily(self) -> Daily:
        return Plan.daily(self.chosen, self.rules).which_daily

    def month(self) -> Month:
        """Read from the history each time, since a game may have been played meanwhile."""
        first = self.chosen.replace(day=1)
        days = days_between(self.player, self.daily, first, first.replace(day=_length(first)))
        weeks = [
            [days[number - 1] if number else None for number in week]
            for week in calendar.Calendar().monthdayscalendar(first.year, first.month)
        ]
        title = f"{calendar.month_name[first.month]} {first.year}"
        return Month(title, weeks, (*self._summary(days),))

    def moved(self, days: int) -> "Calendar":
        ordinal = min(self.chosen.toordinal() + days, self.player.today.toordinal())
        return self._replace(chosen=date.fromordinal(max(1, ordinal)))

    def turned(self, step: int) -> "Calendar":
        """Go to the next month if `step` is 1, or to the month before if it is -1."""
        day = self.chosen.day
        other = self.moved(_length(self.chosen) - day + 1 if step > 0 else -day)
        return other.moved(min(day, _length(other.chosen)) - other.chosen.day)

    def read(self, typed: str) -> date:
        """A day of the open month by its number, or else any day as `read_date` takes it."""
        if not re.fullmatch("[0-9]{1,2}", typed):
            return read_date(typed, self.player.today)
        if not 1 <= int(typed) <= _length(self.chosen):
            raise MalformedError(f"The days of this month are 1 to {_length(self.chosen)}.")
        return self.chosen.replace(day=int(typed))

    def play(self, day: date) -> GameSession:
        """A day that was begun goes on, and one that is finished shows its result."""
        return GameSession.start(self.player, Plan.daily(day, self.rules, assist=self.assist))

    def _summary(self, days: Sequence[Day]) -> Iterator[str]:
        standings = [day.standing for day in days if day.standing != Standing.FUTURE]
        won = standings.count(Standing.WON) + standings.count(Standing.WON_APART)
        played = won + standings.count(Standing.LOST)
        yield f"Played {played} of {counted(len(standings), 'day')}, won {won}."
        if (streak := self.player.history.daily_streak(self.player.today, self.daily)).longest:
            yield _streak_line(streak, self.daily)
        yield "A past day can still be played, but it does not count towards the streak."


def read_date(typed: str, today: date) -> date:
    """The year comes first, because 03/04 is a different day in different countries."""
    if (ago := _DAYS_AGO.get(typed.lower())) is not None:
        return date.fromordinal(today.toordinal() - ago)
    if found := re.fullmatch("([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", typed):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
        raise MalformedError(f"There is no such day as {typed}.")
    advice = f"Write it as {today}, or yesterday."
    raise MalformedError(f"{quote(typed)} is not a date.", at_a_terminal=advice)


def _length(month: date) -> int:
    return calendar.monthrange(month.year, month.month)[1]


def _streak_line(streak: Streak, daily: Daily) -> str:
    days = counted(streak.current, "day")
    return f"{daily.prefix.capitalize()}streak: {days}; longest {streak.longest}."
