"""One person at the server: their history, and the sessions that they have open."""

import re
import threading
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from keypeg.core.errors import IllegalError
from keypeg.core.roles import Role
from keypeg.core.rules import Rules
from keypeg.engine.control import Control
from keypeg.engine.strategies.perfect import Optimal
from keypeg.engine.strategies.registry import STRATEGIES
from keypeg.files import MEGABYTE
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.player import Player
from keypeg.play.sessions.base import AnySession
from keypeg.play.settings import Settings
from keypeg.play.texts import Page, Texts
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.site import Site
from keypeg.ui.web.visitors.journal import Journal, read_journal
from keypeg.ui.web.visitors.openings import Opening, new_seed

KEY = re.compile("[0-9a-f]{32}")
_TEXTS = Texts()
_NOT_SAVED = "The server cannot save your games just now. You can play on."


class WebPlayer(Player):
    def unread_briefing(self, rules: Rules, role: Role) -> tuple[Page, ...]:
        """A drawn board explains itself, and its help is one tap away."""
        return ()


class _UnchangingHistory(ForgivingHistory):
    def remember(self, name: str, value: object) -> None:
        """Showing a menu would note that the lesson has been offered."""


class Visitor:
    """`folder` holds the journals and invitations, and a guest's history too. It may not exist."""

    def __init__(self, folder: Path, history: Path, site: Site) -> None:
        self.folder, self.is_guest = folder, site.is_shared
        self._site_for_friends = site.address if site.is_shared else ""
        self.history = ForgivingHistory(history)
        self._unchanging = _UnchangingHistory(history)
        self._journals: dict[str, Journal] = {}  # in memory, with the latest last
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        return self.folder.name

    def player(self, *, only_looks: bool = False) -> Player:
        """A new player for each request, so that settings changed in a terminal show at once."""
        history = self._unchanging if only_looks else self.history
        return WebPlayer(history, texts=_TEXTS, seed=new_seed(), site=self._site_for_friends)

    def take_warnings(self) -> list[str]:
        """A guest is not told where the server keeps its files."""
        warnings = [*self.history.take_warnings(), *self._unchanging.take_warnings()]
        return [_NOT_SAVED] if warnings and self.is_guest else warnings[:1]

    def journal_path(self, key: str) -> Path:
        if not KEY.fullmatch(key):
            raise RefusedError(HTTPStatus.NOT_FOUND, "There is no such board.")
        return self.folder / "sessions" / f"{key}.jsonl"

    def journal_in_memory(self, key: str) -> Journal | None:
        journal = self._journals.get(key)
        return journal and self._keep(journal)

    def restore(self, key: str, control: Control | None = None) -> Journal:
        if journal := read_journal(self.journal_path(key), self.player(), control):
            return self._keep(journal)
        raise RefusedError(
            HTTPStatus.NOT_FOUND,
            "That board is not open in this browser. Any unfinished game is in the menu.",
        )

    def open(self, key: str, opening: Opening, session: AnySession) -> Journal:
        """Start a journal, and drop the oldest if there are too many."""
        journal = Journal(self.journal_path(key), opening, session)
        journal.begin()
        with suppress(OSError):
            by_age = sorted(journal.path.parent.iterdir(), key=lambda path: path.stat().st_mtime)
            for path in by_age[: -limits.OPEN_BOARDS]:
                if path.stem not in self._journals:
                    path.unlink()
        return self._keep(journal)

    def _keep(self, journal: Journal) -> Journal:
        with self._lock:
            journal = self._journals.pop(journal.key, journal)
            latest = [*self._journals.items(), (journal.key, journal)]
            self._journals = dict(latest[-limits.OPEN_BOARDS_IN_MEMORY :])
        return journal

    def check_board(self, rules: Rules) -> None:
        if self.is_guest:
            limits.check_guest_board(rules)

    def check_settings(self, settings: Settings) -> None:
        for rules in (settings.rules, settings.zx_rules, settings.box):
            self.check_board(rules)
        if self.is_guest and isinstance(STRATEGIES[settings.strategy], Optimal):
            raise IllegalError(
                f"The strategy {settings.strategy} has no limit on its time or memory, so a shared "
                "server does not offer it. With auto I play as well as I can."
            )

    def check_room(self) -> None:
        if self.is_guest and _bytes_in(self.folder) > limits.GUEST_BYTES:
            raise RefusedError(
                HTTPStatus.INSUFFICIENT_STORAGE,
                f"Your games fill the {limits.GUEST_BYTES // MEGABYTE} MB that a guest may store "
                "here. To start afresh as a new guest, clear this site's cookie.",
            )


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(OSError):  # SQLite's own journal comes and goes
            total += path.stat().st_size
    return total
