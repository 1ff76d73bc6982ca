"""One process serves many players."""

from datetime import datetime

from keypeg import PRESETS
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.opponents import daily_secret
from keypeg.play.player import Player
from keypeg.play.sessions.commands import Guess
from keypeg.play.settings import Settings
from tests.support import resumed


def test_players_share_no_history_settings_briefing_or_date(tmp_path, home):
    def player(name, time):
        return Player(ForgivingHistory(tmp_path / name), lambda: datetime.fromisoformat(time))

    east, west = player("east", "2031-01-01T09:00+13:00"), player("west", "2030-12-31T12:00-08:00")
    east.change_settings(Settings(PRESETS["bulls"]))
    dailies = [ENTRIES["daily"].open(each) for each in (east, west)]
    assert all(daily.view.welcome.briefing for daily in dailies)
    assert dailies[0].do(Guess(daily_secret(east.today))).share[0].endswith("2031-01-01 1/10")
    assert dailies[1].do(Guess("1122")).heading == "Daily code, 31 December 2030"

    assert [each.history.daily_streak(each.today) for each in (east, west)] == [(1, 1), (0, 0)]
    assert resumed(east) is None
    assert west.history.strict.game(1).started == "2030-12-31T12:00:00-08:00"
    assert ENTRIES["break"].open(west).view.rules == PRESETS["standard"]
    assert not home.exists()
