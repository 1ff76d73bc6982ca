"""What a player has left unfinished, and the entries that lead back to it."""

from collections.abc import Callable, Sequence
from heapq import merge
from typing import NamedTuple
from zlib import crc32

from keypeg.core.errors import IllegalError
from keypeg.history.journals import WaitingJournal
from keypeg.history.records import SeriesRecord
from keypeg.play.menus.items import Destination, Entry, Menu
from keypeg.play.player import Player
from keypeg.play.series.plan import Plan
from keypeg.play.series.wording import heading
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.wording import board_name

NOTHING_TO_RESUME = "There is no unfinished game."
_KEYS = "RST"  # of the entries that a first screen has room for


class Unfinished(NamedTuple):
    key: str
    standing: str
    board: str  # the name of a game's board
    touched: int
    open: Callable[[Player], Destination]

    def entry(self, label: str, detail: str, key: str = "") -> Entry:
        """Its word is the same whatever else is played, so an old page leads to the right one."""
        return Entry(f"{crc32(self.key.encode()):08x}", label, self.open, detail, key)


def unfinished(player: Player) -> list[Unfinished]:
    """What was played last comes first."""
    games = map(_game, player.history.unfinished())
    others = map(_journal, player.history.waiting_journals())
    return [*merge(games, others, key=lambda each: each.touched, reverse=True)]


def to_resume(waiting: Sequence[Unfinished]) -> Unfinished | None:
    """The latest game, or if there is none, the latest of the rest."""
    return min(waiting, key=lambda each: not each.board, default=None)


def resume(player: Player) -> Destination:
    if latest := to_resume(unfinished(player)):
        return latest.open(player)
    raise IllegalError(NOTHING_TO_RESUME)


def first_entries(waiting: Sequence[Unfinished]) -> list[Entry]:
    """The latest few, of which the last gives way to a list if there are more."""
    shown = len(_KEYS) - (len(waiting) > len(_KEYS))
    latest = zip(waiting[:shown], _KEYS, strict=False)
    return [
        *(each.entry("Resume", each.standing, key) for each, key in latest),
        *also_waiting(waiting[shown:]),
    ]


def also_waiting(others: Sequence[Unfinished]) -> list[Entry]:
    """One entry for all of these, if there are any."""
    if len(others) == 1:
        return [Entry("waiting", "Also waiting", others[0].open, others[0].standing, "W")]
    return [ALL_WAITING._replace(detail=f"{len(others):,} more")] * bool(others)


def every_entry(player: Player) -> list[Entry]:
    entries = [
        each.entry(each.standing + f" ({each.board})" * bool(each.board), "")
        for each in unfinished(player)
    ]
    # A menu is never empty, even after the last of them ends.
    return entries or [Entry("resume", "Resume", resume)]


ALL_WAITING = Entry("waiting", "Also waiting", lambda _: Menu("Unfinished", every_entry), key="W")


def _game(series: SeriesRecord) -> Unfinished:
    def go_on(player: Player) -> GameSession:
        """The series is read again, since it may have moved on while the menu was shown."""
        return GameSession(player, player.history.series(series.key) or series)

    last, name = series.games[-1], heading(Plan.from_json(series.plan), series.games)
    row = "" if last.outcome else f", row {len(last.game.rows) + 1}"
    standing, board = name.partition(":")[0] + row, board_name(last.game.rules)
    return Unfinished(series.key, standing, board, series.touched, go_on)


def _journal(journal: WaitingJournal) -> Unfinished:
    def go_on(player: Player) -> Destination:
        if record := player.history.journal(journal.key):
            return record
        raise IllegalError(NOTHING_TO_RESUME)

    return Unfinished(journal.key, journal.standing, "", journal.touched, go_on)
