"""The people at a server: what is kept for them, and what a guest may use.

The owner shares the history of the terminal. Each guest has a history of their own.
"""

import os
import re
import secrets
import shutil
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from weakref import WeakValueDictionary

from keypeg.core.errors import IllegalError, TooLargeError
from keypeg.core.roles import Role
from keypeg.core.rules import Rules
from keypeg.engine.strategies.perfect import Optimal
from keypeg.engine.strategies.registry import STRATEGIES
from keypeg.files import MEGABYTE, data_folder
from keypeg.formats.texts_file import Page
from keypeg.history.store import own_history_path
from keypeg.play.display.help_texts import Texts
from keypeg.play.forgiving_history import PLAY_ON, ForgivingHistory
from keypeg.play.player import Player
from keypeg.play.sessions.assistant_view import AssistantView
from keypeg.play.sessions.journal import Journal
from keypeg.play.sessions.session import View
from keypeg.play.settings import Settings
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.site import Site

OWNER = "owner"
IDLE_SECONDS = limits.IDLE_DAYS * 24 * 60 * 60
KEY = re.compile("[0-9a-f]{32}")  # of a guest, a board or an invitation

_SECONDS_BETWEEN_REMOVALS = 60 * 60
_FORMS_REMEMBERED = 4
_TEXTS = Texts()
_NOT_SAVED = f"The server cannot save your games just now. {PLAY_ON}"
_SET_ASIDE = "Some of your games could not be read or saved."


class WebPlayer(Player):
    """Looking at a page stores nothing, so nothing is noted as read or as offered."""

    def unread_briefing(self, rules: Rules, role: Role) -> tuple[Page, ...]:
        """A drawn board explains itself, and its help is one tap away."""
        return ()

    @property
    def is_offered_lesson(self) -> bool:
        return self.history.is_empty()

    def stop_offering_lesson(self) -> None:
        """The offer ends when the visitor has played on any board."""


@dataclass
class OpenBoard:
    """A journal in memory."""

    journal: Journal
    history_stamp: int = 0  # from when it last read or wrote the history
    # The nonces of the latest forms, by which a form that is sent twice is known.
    forms_done: deque[str] = field(default_factory=lambda: deque(maxlen=_FORMS_REMEMBERED))


class Visitor:
    """`folder` holds their invitations, and a guest's history too. It may not exist."""

    def __init__(self, folder: Path, history: Path, site: Site, *, is_guest: bool) -> None:
        self.folder, self.is_guest = folder, is_guest
        self.history = ForgivingHistory(history)
        self.codes_in_memory = 0
        self.notices: list[str] = []  # on how their last form was read, for the next page to show
        self._site_for_friends = site.address if site.is_shared else ""
        self._boards: dict[str, OpenBoard] = {}  # with the latest last
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        return self.folder.name

    def player(self) -> Player:
        """A new player for each request, so that settings changed in a terminal show at once."""
        seed = secrets.randbits(62)
        return WebPlayer(self.history, texts=_TEXTS, seed=seed, site=self._site_for_friends)

    def history_stamp(self) -> int:
        """When the history changed last. If a change slips past, the next move still finds it."""
        with suppress(OSError):
            return self.history.strict.database.path.stat().st_mtime_ns
        return 0

    def take_warnings(self) -> list[str]:
        """A guest is not told where the server keeps its files."""
        notices, self.notices = self.notices, []
        warning, events = self.history.warning, self.history.take_notices()
        if self.is_guest:
            warning = _NOT_SAVED if warning else ""
            events = [_SET_ASIDE] if events else []
        return [*filter(None, [warning, *events, *notices])]

    def board_in_memory(self, key: str) -> OpenBoard | None:
        """It is brought up to date with any other keypeg, or else forgotten."""
        if (board := self._boards.get(key)) is None:
            return None
        # Reading the history is slow, so it is done only if the file has changed.
        if (stamp := self.history_stamp()) != board.history_stamp:
            if not board.journal.is_current:
                return None
            board.history_stamp = stamp
            board.journal.session.refresh()
        return self.keep(board)

    def keep(self, board: OpenBoard) -> OpenBoard:
        with self._lock:
            self._boards.pop(key := board.journal.record.key, None)
            latest = [*self._boards.items(), (key, board)][-limits.OPEN_BOARDS_IN_MEMORY :]
            self._boards = dict(latest)
            views = (each.journal.session.view for each in self._boards.values())
            self.codes_in_memory = sum(map(_codes_in, views))
        return board

    def may_think_about(self, rules: Rules) -> bool:
        return not self.is_guest or _codes_to_think_about(rules) <= limits.GUEST_CODES

    def check_thinking(self, rules: Rules) -> None:
        if not self.may_think_about(rules):
            raise TooLargeError(
                f"This board has {_codes_to_think_about(rules):,} codes, and for a guest I "
                f"think about boards of up to {limits.GUEST_CODES:,}. "
                "You can still break a code on it."
            )

    def check_board(self, rules: Rules) -> None:
        """Whether the assistant may take up this board."""
        self._check_list(rules)
        self.check_thinking(rules)

    def _check_list(self, rules: Rules) -> None:
        if self.is_guest and (listed := _listed_codes(rules)) > limits.GUEST_LISTED_CODES:
            raise TooLargeError(
                f"That is a list of {listed:,} codes, and a guest may have up to "
                f"{limits.GUEST_LISTED_CODES:,}."
            )

    def check_settings(self, settings: Settings) -> None:
        if not self.is_guest:
            return
        self._check_list(settings.rules)
        if isinstance(STRATEGIES[settings.strategy], Optimal):
            raise IllegalError(
                f"The strategy {settings.strategy} has no limit on its time or memory, so it is "
                "not offered to guests. With auto I play as well as I can."
            )

    def check_room(self) -> None:
        """Call this before anything new is stored. A game that is under way can be finished."""
        if self.is_guest and _bytes_in(self.folder) > limits.GUEST_BYTES:
            raise RefusedError(
                HTTPStatus.INSUFFICIENT_STORAGE,
                f"Your games fill the {limits.GUEST_BYTES // MEGABYTE} MB that a guest may store "
                "here. To start afresh as a new guest, clear this site's cookie.",
            )


def _codes_to_think_about(rules: Rules) -> int:
    return max(rules.secret_count, rules.guess_count)


def _codes_in(view: View) -> int:
    """A session's memory goes on its word lists, and on the codes that the assistant has listed."""
    return _listed_codes(view.rules) + (len(view.codes) if isinstance(view, AssistantView) else 0)


def _listed_codes(rules: Rules) -> int:
    """The packaged lists are in memory once, however many people play with them."""
    return 0 if rules.has_packaged_lists else len(rules.codes) + len(rules.extra_guesses)


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(OSError):  # SQLite's own journal comes and goes
            total += path.stat().st_size
    return total


class Register:
    """All visitors, by name. The owner has the name `OWNER`, and a guest that of their browser."""

    def __init__(self, site: Site) -> None:
        self._site, self._folder = site, web_folder()
        self._latest: dict[str, Visitor] = {}  # those kept in memory, with the latest last
        # A visitor who is dropped from there while a request is answered must not be made twice.
        self._in_use: WeakValueDictionary[str, Visitor] = WeakValueDictionary()
        self._lock = threading.Lock()
        self._remove_idle_guests()

    def visitor(self, name: str) -> Visitor:
        """A guest who has only looked at pages takes no memory."""
        is_known = name in self._latest or self.has_stored(name)
        return self._kept(name) if is_known else self._new(name)

    def has_stored(self, name: str) -> bool:
        return name == OWNER or os.path.lexists(self._folder_of(name))

    def admit(self, name: str) -> Visitor:
        """The visitor who is about to change something. A guest's idle time starts again."""
        if name != OWNER:
            try:
                os.utime(self._folder_of(name))
            except OSError:
                self._check_room()
        return self._kept(name)

    def host_of_invitation(self, name: str) -> Visitor | None:
        is_name = name == OWNER or KEY.fullmatch(name)
        return self._kept(name) if is_name and self.has_stored(name) else None

    def close(self) -> list[str]:
        """Store all that was held back. Return lines that name whatever is lost."""
        with self._lock:
            return [line for each in self._latest.values() for line in each.history.close()]

    def _check_room(self) -> None:
        if time.monotonic() - self._last_removal >= _SECONDS_BETWEEN_REMOVALS:
            self._remove_idle_guests()
        if len([*self._folder.glob("guests/*")]) >= limits.GUESTS:
            raise RefusedError(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"This server has {limits.GUESTS:,} guests, which is all that it takes.",
            )

    def _remove_idle_guests(self) -> None:
        self._last_removal = time.monotonic()
        for folder in self._folder.glob("guests/*"):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > IDLE_SECONDS:
                    shutil.rmtree(folder)
                    with self._lock:
                        self._latest.pop(folder.name, None)
                        self._in_use.pop(folder.name, None)

    def _kept(self, name: str) -> Visitor:
        with self._lock:
            visitor = self._latest.pop(name, None) or self._in_use.get(name) or self._new(name)
            while self._is_memory_full() and (oldest := self._oldest_saved()):
                del self._latest[oldest]
            self._latest[name] = self._in_use[name] = visitor
            return visitor

    def _oldest_saved(self) -> str | None:
        """A visitor whose moves are not all saved must stay, since they are nowhere else."""
        return next((name for name, each in self._latest.items() if each.history.is_saved), None)

    def _is_memory_full(self) -> bool:
        codes = sum(visitor.codes_in_memory for visitor in self._latest.values())
        return len(self._latest) >= limits.GUESTS_IN_MEMORY or codes > limits.CODES_IN_MEMORY

    def _new(self, name: str) -> Visitor:
        folder = self._folder_of(name)
        history = own_history_path() if name == OWNER else folder / "history.sqlite3"
        return Visitor(folder, history, self._site, is_guest=name != OWNER)

    def _folder_of(self, name: str) -> Path:
        return self._folder / OWNER if name == OWNER else self._folder / "guests" / name


def web_folder() -> Path:
    """Only its user may read it. It may not exist, if it cannot be made."""
    folder = data_folder() / "web"
    with suppress(OSError):  # the history warns of a folder that cannot be written
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder
