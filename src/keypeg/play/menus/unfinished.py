"""What waits to be finished, and the entries by which a menu offers it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from heapq import merge
from typing import NamedTuple
from zlib import crc32

from keypeg.core.errors import IllegalError
from keypeg.core.roles import Kind, Role
from keypeg.core.rules import STANDARD
from keypeg.game import Game
from keypeg.history.records import Daily, SeriesRecord, WaitingJournal
from keypeg.play.display.boards import short_title
from keypeg.play.display.vocabulary import reworded
from keypeg.play.menus.items import Destination, Entry, Menu
from keypeg.play.player import Player
from keypeg.play.series import Plan
from keypeg.play.sessions.game import GameSession

NOTHING_TO_RESUME = "There is no unfinished game."

_RESUME_KEYS = "RST"  # of the unfinished things that a first screen has room for
_NANOSECONDS = 10**9


class Unfinished(NamedTuple):
    """A game, puzzle, lesson or assistant that waits in the history."""

    key: str
    standing: str  # as "You break the code, row 2"
    touched: int
    when: str  # it was last played, as "yesterday"
    open: Callable[[Player], Destination]
    game: Game | None = None  # as it stands, if this is a game
    is_todays_code: bool = False

    @property
    def word(self) -> str:
        """Its name in an address. That never changes, so an old page leads to the right one."""
        return f"{crc32(self.key.encode()):08x}"

    @property
    def detail(self) -> str:
        """With its name, this tells it from others of its kind."""
        stage = self.standing.removeprefix(self.name).removeprefix(", ")
        detail = ", ".join(filter(None, [stage, self.note]))
        return detail[:1].upper() + detail[1:]

    @property
    def line(self) -> str:
        """For a place with no room for the note. The usual board goes without saying."""
        rules = self.game.rules if self.game else STANDARD
        return self.standing if rules == STANDARD else f"{self.standing} ({short_title(rules)})"

    @property
    def name(self) -> str:
        return self.standing.rpartition(", ")[0] or self.standing

    @property
    def note(self) -> str:
        board = short_title(self.game.rules) if self.game else ""
        return ", ".join(filter(None, [board, self.when]))


def unfinished(player: Player) -> list[Unfinished]:
    """What was played last comes first."""
    games = (_game(player, series) for series in player.history.unfinished())
    others = (_journal(player, journal) for journal in player.history.waiting_journals())
    return [*merge(games, others, key=lambda each: each.touched, reverse=True)]


def to_resume(waiting: Sequence[Unfinished]) -> Unfinished | None:
    """The latest game, or if there is none, the latest of the rest."""
    return min(waiting, key=lambda each: each.game is None, default=None)


def _game(player: Player, series: SeriesRecord) -> Unfinished:
    def go_on(player: Player) -> GameSession:
        """The series is read again, since it may have moved on while the menu was shown."""
        return GameSession(player, player.history.series(series.key) or series)

    last = series.games[-1]
    row = "" if last.outcome else f", row {len(last.game.rows) + 1}"
    standing, when = _name(series) + row, _when(player, series.touched)
    is_todays = any(series.key == daily.key(player.today) for daily in Daily)
    return Unfinished(series.key, standing, series.touched, when, go_on, last.game, is_todays)


def _name(series: SeriesRecord) -> str:
    """The heading of the game that waits, or a shorter name that fits a line of a menu."""
    plan, last = Plan.from_json(series.plan), series.games[-1]
    position = len(series.games) if last.outcome else len(series.games) - 1
    if plan.kind == Kind.MATCH:
        terms = plan.terms
        sides = " v ".join(terms.names) if terms.against == "human" else "you v the computer"
        stage = f", round {position // 2 + 1}" if terms.rounds > 1 else ""
        return f"Match: {sides}{stage}"
    if plan.role == Role.EVIL:
        return reworded(plan.rules, "Evil codemaker")
    return plan.heading(position)


def _journal(player: Player, journal: WaitingJournal) -> Unfinished:
    def go_on(player: Player) -> Destination:
        if record := player.history.journal(journal.key):
            return record
        raise IllegalError(NOTHING_TO_RESUME)

    when = _when(player, journal.touched)
    return Unfinished(journal.key, journal.standing, journal.touched, when, go_on)


def _when(player: Player, touched: int) -> str:
    """An older history does not say when a game was last played."""
    if not touched:
        return ""
    day = datetime.fromtimestamp(touched / _NANOSECONDS, player.clock().tzinfo).date()
    days = max(0, (player.today - day).days)
    return {0: "today", 1: "yesterday"}.get(days, f"{days:,} days ago")


def latest_entries(waiting: Sequence[Unfinished]) -> list[Entry]:
    """For the top of a menu: the latest few, each with a key, and a list of any others."""
    shown = len(_RESUME_KEYS) - (len(waiting) > len(_RESUME_KEYS))
    latest = zip(waiting[:shown], _RESUME_KEYS, strict=False)
    return [
        *(Entry(e.word, "Resume", e.open, e.standing, key, note=e.note) for e, key in latest),
        *_also_waiting(waiting[shown:]),
    ]


def last_entries(waiting: Sequence[Unfinished]) -> list[Entry]:
    """For the end of a numbered menu: what `keypeg resume` would open, and then the others."""
    if not (latest := to_resume(waiting)):
        return []
    others = [each for each in waiting if each is not latest]
    entries = [RESUME._replace(detail=latest.line), *_also_waiting(others)]
    return [entry._replace(label=f"{entry.label}: {entry.detail}", detail="") for entry in entries]


def every_entry(player: Player) -> list[Entry]:
    """A menu is never empty, even after the last of them ends."""
    return [Entry(e.word, e.name, e.open, e.detail) for e in unfinished(player)] or [RESUME]


def _also_waiting(others: Sequence[Unfinished]) -> list[Entry]:
    """One entry for all of these, if there are any."""
    if len(others) == 1:
        return [ALL_WAITING._replace(open=others[0].open, detail=others[0].line)]
    return [ALL_WAITING._replace(detail=f"{len(others):,} more")] if others else []


def _resume(player: Player) -> Destination:
    if latest := to_resume(unfinished(player)):
        return latest.open(player)
    raise IllegalError(NOTHING_TO_RESUME)


RESUME = Entry("resume", "Resume", _resume)
ALL_WAITING = Entry("waiting", "Also waiting", lambda _: Menu("Unfinished", every_entry), key="A")
