import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from keypeg.history.records import Daily
from keypeg.play.dailies import next_code
from keypeg.play.opponents import daily_secret
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import Guess
from keypeg.play.sessions.game import GameSession

WAITS = [
    ("Asia/Kathmandu", "2026-12-31 18:48:01", "5 h 12 min"),
    ("Pacific/Kiritimati", "2026-06-01 23:59:59", "1 min"),
    ("Europe/London", "2026-03-29 00:30", "22 h 30 min"),  # the clocks go forward
    ("America/New_York", "2026-11-01 00:30", "24 h 30 min"),  # and back
    ("America/Santiago", "2026-09-05 23:00", "1 h 0 min"),  # the next day has no midnight
]


def line_after_winning_at(player, now):
    player.clock = lambda: now
    assert next_code(player, Daily.CODE).line == "Today's code is waiting for you."
    GameSession.start(player, Plan.daily(now.date())).do(Guess(daily_secret(now.date())))
    return next_code(player, Daily.CODE).line


@pytest.mark.parametrize(("zone", "now", "wait"), WAITS)
def test_the_next_code_comes_when_the_players_day_ends(player, zone, now, wait):
    now = datetime.fromisoformat(now).replace(tzinfo=ZoneInfo(zone))
    assert line_after_winning_at(player, now) == f"Next code in {wait}."


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the system's zone cannot be changed")
@pytest.mark.parametrize(("zone", "now", "wait"), WAITS)
def test_the_same_holds_by_the_systems_clock(player, zone, now, wait):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            now = datetime.fromisoformat(now).astimezone()
            assert line_after_winning_at(player, now) == f"Next code in {wait}."
    finally:
        time.tzset()
