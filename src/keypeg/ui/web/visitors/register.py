"""Telling visitors apart. A browser is known by the random token in its cookie."""

import hashlib
import re
import secrets
import shutil
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from keypeg.files import data_folder
from keypeg.history.store import own_history_path
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.site import Site
from keypeg.ui.web.visitors.visitor import KEY, Visitor

OWNER = "owner"
IDLE_SECONDS = limits.IDLE_DAYS * 24 * 60 * 60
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
        self._visitors: dict[str, Visitor] = {}  # with the latest last
        self._lock = threading.Lock()

    def visitor(self, browser: str) -> Visitor:
        """A guest is kept in memory only once they have stored something."""
        if not self._is_shared:
            return self._kept(OWNER)
        return self._kept(browser) if self.knows(browser) else self._new(browser)

    def knows(self, browser: str) -> bool:
        return self._folder_of(browser).exists()

    def admit(self, browser: str) -> Visitor:
        """The visitor who is about to change something. A guest's idle time starts again."""
        if self._is_shared:
            if not self.knows(browser):
                self._check_room()
            with suppress(OSError):  # the history warns of a folder that cannot be written
                self._folder_of(browser).mkdir(mode=0o700, parents=True, exist_ok=True)
                self._folder_of(browser).touch()
        return self.visitor(browser)

    def host_of_invitation(self, name: str) -> Visitor | None:
        is_here = KEY.fullmatch(name) and self.knows(name) if self._is_shared else name == OWNER
        return self._kept(name) if is_here else None

    def remove_idle_guests(self) -> int:
        """Return how many guests are left."""
        left = 0
        for folder in self._folder.glob("guests/*"):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime < IDLE_SECONDS:
                    left += 1
                else:
                    shutil.rmtree(folder)
        return left

    def _check_room(self) -> None:
        if self.remove_idle_guests() >= limits.GUESTS:
            raise RefusedError(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"This server has {limits.GUESTS:,} guests, which is all that it takes.",
            )

    def _kept(self, name: str) -> Visitor:
        with self._lock:
            visitor = self._visitors.pop(name, None) or self._new(name)
            self._visitors[name] = visitor
            if len(self._visitors) > limits.GUESTS_IN_MEMORY:
                del self._visitors[next(iter(self._visitors))]
            return visitor

    def _new(self, name: str) -> Visitor:
        folder = self._folder_of(name)
        history = folder / "history.sqlite3" if self._is_shared else own_history_path()
        return Visitor(folder, history, self._site)

    def _folder_of(self, name: str) -> Path:
        return self._folder / "guests" / name if self._is_shared else self._folder / OWNER
