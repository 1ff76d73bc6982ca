"""Telling visitors apart. A browser is known by the random token in its cookie."""

import hashlib
import os
import shutil
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from weakref import WeakValueDictionary

from keypeg.history.store import own_history_path
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.site import Site
from keypeg.ui.web.visitors.ownership import TOKEN, new_token, web_folder
from keypeg.ui.web.visitors.visitor import KEY, Visitor

OWNER = "owner"
IDLE_SECONDS = limits.IDLE_DAYS * 24 * 60 * 60
_SECONDS_BETWEEN_REMOVALS = 60 * 60


def token_from(cookie: str) -> str:
    return cookie if TOKEN.fullmatch(cookie) else new_token()


def browser_name(token: str) -> str:
    """A name that is safe to store and to show, since the token cannot be worked out from it."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Register:
    """The owner has the name `OWNER`, and each guest has that of their browser."""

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
            # One whose moves are not all saved has them nowhere else.
            while self._is_memory_full() and (
                oldest := next((n for n, v in self._latest.items() if v.history.is_saved), None)
            ):
                del self._latest[oldest]
            self._latest[name] = self._in_use[name] = visitor
            return visitor

    def _is_memory_full(self) -> bool:
        codes = sum(visitor.codes_in_memory for visitor in self._latest.values())
        return len(self._latest) >= limits.GUESTS_IN_MEMORY or codes > limits.CODES_IN_MEMORY

    def _new(self, name: str) -> Visitor:
        folder = self._folder_of(name)
        history = own_history_path() if name == OWNER else folder / "history.sqlite3"
        return Visitor(folder, history, self._site, is_guest=name != OWNER)

    def _folder_of(self, name: str) -> Path:
        return self._folder / OWNER if name == OWNER else self._folder / "guests" / name
