"""One person at the server: their history, and the sessions that they have open."""

import os
import re
import secrets
import threading
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from keypeg.core.roles import Role
from keypeg.core.rules import Rules
from keypeg.engine.control import Control
from keypeg.files import MEGABYTE
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.player import Player
from keypeg.play.settings import Settings
from keypeg.play.texts import Page, Texts
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.site import Site
from keypeg.ui.web.visitors.journal import Journal, read_journal

KEY = re.compile("[0-9a-f]{32}")
_TEXTS = Texts()
_NOT_SAVED = "The server cannot save your games just now. You can play on."


class WebPlayer(Player):
    """Looking at a page stores nothing, so nothing is noted as read or as offered."""

    is_newcomer = False

    def unread_briefing(self, rules: Rules, role: Role) -> tuple[Page, ...]:
        """A drawn board explains itself, and its help is one tap away."""
        return ()

    @property
    def is_offered_lesson(self) -> bool:
        return self.is_newcomer and self.history.is_empty()

    def stop_offering_lesson(self) -> None:
        """The offer ends when the visitor has opened any board."""


class Visitor:
    """`folder` holds the journals and invitations, and a guest's history too. It may not exist."""

    def __init__(self, folder: Path, history: Path, site: Site) -> None:
        self.folder, self.is_guest = folder, site.is_shared
        # A move would wait for the disk four times, which a slow one cannot do for 200 guests.
        self.history = ForgivingHistory(history, is_quick=self.is_guest)
        self.codes_in_memory = 0
        self.notices: list[str] = []  # on how their last form was read, for the next page to show
        self._site_for_friends = site.address if site.is_shared else ""
        self._boards = folder / "boards"
        self._journals: dict[str, Journal] = {}  # in memory, with the latest last
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        return self.folder.name

    def player(self) -> Player:
        """A new player for each request, so that settings changed in a terminal show at once."""
        seed = secrets.randbits(62)
        player = WebPlayer(self.history, texts=_TEXTS, seed=seed, site=self._site_for_friends)
        player.is_newcomer = not (self._journals or os.path.lexists(self._boards))
        return player

    def history_stamp(self) -> int:
        """When the history changed last. If a change slips past, the next move still finds it."""
        with suppress(OSError):
            return self.history.strict.database.path.stat().st_mtime_ns
        return 0

    def take_warnings(self) -> list[str]:
        notices, self.notices = self.notices, []
        return [*self._storage_warnings(), *notices]

    def _storage_warnings(self) -> list[str]:
        """A guest is not told where the server keeps its files."""
        warnings = self.history.take_warnings()
        if warnings and not self.is_guest:
            return warnings
        is_saved = not warnings and all(journal.is_saved for journal in self._journals.values())
        return [] if is_saved else [_NOT_SAVED]

    def journal_path(self, key: str) -> Path:
        if not KEY.fullmatch(key):
            raise RefusedError(HTTPStatus.NOT_FOUND, "There is no such board.")
        return self._boards / f"{key}.jsonl"

    def has_board(self, key: str) -> bool:
        return key in self._journals or os.path.lexists(self.journal_path(key))

    def journal_in_memory(self, key: str) -> Journal | None:
        journal = self._journals.get(key)
        return journal and self._keep(journal)

    def restore(self, key: str, control: Control) -> Journal:
        if journal := read_journal(self.journal_path(key), self.player(), control):
            return self._keep(journal)
        raise RefusedError(
            HTTPStatus.NOT_FOUND,
            "That board is not open in this browser. Any unfinished game is in the menu.",
        )

    def open(self, journal: Journal) -> None:
        """Start a journal, and drop the oldest if there are too many."""
        journal.save()
        self._keep(journal)
        idle = (path for path in self._boards.glob("*.jsonl") if path.stem not in self._journals)
        keep_latest(idle, limits.OPEN_BOARDS - len(self._journals))

    def _keep(self, journal: Journal) -> Journal:
        with self._lock:
            journal = self._journals.get(journal.key, journal)
            latest = [*(each for each in self._journals.values() if each is not journal), journal]
            del latest[: -limits.OPEN_BOARDS_IN_MEMORY]
            self._journals = {each.key: each for each in latest}
            self.codes_in_memory = sum(limits.codes_in(each.session.view) for each in latest)
        return journal

    def check_thinking(self, rules: Rules) -> None:
        if self.is_guest:
            limits.check_guest_board(rules)

    def check_settings(self, settings: Settings) -> None:
        if self.is_guest:
            limits.check_guest_settings(settings)

    def check_room(self) -> None:
        """Call this before anything new is stored. A game that is under way can be finished."""
        if self.is_guest and _bytes_in(self.folder) > limits.GUEST_BYTES:
            raise RefusedError(
                HTTPStatus.INSUFFICIENT_STORAGE,
                f"Your games fill the {limits.GUEST_BYTES // MEGABYTE} MB that a guest may store "
                "here. To start afresh as a new guest, clear this site's cookie.",
            )


def keep_latest(paths: Iterable[Path], count: int) -> None:
    """Remove all the files but those that were changed last."""
    with suppress(OSError):
        for path in sorted(paths, key=os.path.getmtime, reverse=True)[count:]:
            path.unlink()


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(OSError):  # SQLite's own journal comes and goes
            total += path.stat().st_size
    return total
