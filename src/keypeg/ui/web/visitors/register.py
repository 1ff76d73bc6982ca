"""Telling visitors apart. A browser is known by the random token in its cookie."""

import hashlib
import os
import re
import secrets
import shutil
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from weakref import WeakValueDictionary

from keypeg.files import data_folder
from keypeg.history.store import own_history_path
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.site import Site
from keypeg.ui.web.visitors.visitor import KEY, Visitor

OWNER = "owner"
IDLE_SECONDS = limits.IDLE_DAYS * 24 * 60 * 60
_SECONDS_BETWEEN_REMOVALS = 60 * 60
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


def token_from(cookie: str) -> str:
    return cookie if _TOKEN.fullmatch(cookie) else secrets.token_urlsafe(32)


def browser_name(token: str) -> str:
    """A name that is safe to store and to show, since the token cannot be worked out from it."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Register:
    """A shared server has only guests, and any other has only its owner."""

    def __init__(self, site: Site) -> None:
        self._site, self._is_shared, self._folder = site, site.is_shared, data_folder() / "web"
        self._latest: dict[str, Visitor] = {}  # those kept in memory, with the latest last
        # A visitor who is dropped from there while a request is answered must not be made twice.
        self._in_use: WeakValueDictionary[str, Visitor] = WeakValueDictionary()
        self._lock = threading.Lock()
        with suppress(OSError):  # the history warns of a folder that cannot be written
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._is_shared:
            self._remove_idle_guests()

    def visitor(self, browser: str) -> Visitor:
        """A browser that has only looked at pages takes no memory."""
        if not self._is_shared:
            return self._kept(OWNER)
        is_known = browser in self._latest or self.has_stored(browser)
        return self._kept(browser) if is_known else self._new(browser)

    def has_stored(self, browser: str) -> bool:
        return os.path.lexists(self._folder_of(browser))

    def admit(self, browser: str) -> Visitor:
        """The visitor who is about to change something. A guest's idle time starts again."""
        if not self._is_shared:
            return self._kept(OWNER)
        try:
            os.utime(self._folder_of(browser))
        except OSError:
            self._check_room()
        return self._kept(browser)

    def host_of_invitation(self, name: str) -> Visitor | None:
        is_here = (
            KEY.fullmatch(name) and self.has_stored(name) if self._is_shared else name == OWNER
        )
        return self._kept(name) if is_here else None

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
            while self._is_memory_full():
                del self._latest[next(iter(self._latest))]
            self._latest[name] = self._in_use[name] = visitor
            return visitor

    def _is_memory_full(self) -> bool:
        codes = sum(visitor.codes_in_memory for visitor in self._latest.values())
        return len(self._latest) >= limits.GUESTS_IN_MEMORY or codes > limits.CODES_IN_MEMORY

    def _new(self, name: str) -> Visitor:
        folder = self._folder_of(name)
        history = folder / "history.sqlite3" if self._is_shared else own_history_path()
        return Visitor(folder, history, self._site)

    def _folder_of(self, name: str) -> Path:
        return self._folder / "guests" / name if self._is_shared else self._folder / OWNER
