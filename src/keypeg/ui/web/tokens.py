"""How a server tells browsers apart.

A browser is known by the random token in its cookie. One that has also shown the server's own
token is the owner. Any other is a guest.
"""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from keypeg.ui.web.visitors import web_folder

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


class Ownership:
    """The token that makes a browser the owner. It is kept in a file, to outlast a restart."""

    def __init__(self) -> None:
        self.token = _stored_token(web_folder() / "token")
        self._single_use: str | None = None
        # A browser sends its cookies to every port, where another keypeg may have another token.
        self.cookie = f"keypeg-owner-{hashlib.sha256(self.token.encode()).hexdigest()[:8]}"

    def single_use_token(self) -> str:
        """One for a browser's command line, which other users of the computer can read."""
        self._single_use = _new_token()
        return self._single_use

    def is_token(self, text: str) -> bool:
        return _are_equal(text, self.token)

    def admits(self, text: str) -> bool:
        """Whether an address with this text makes a browser the owner."""
        if self._single_use and _are_equal(text, self._single_use):
            self._single_use = None
            return True
        return self.is_token(text)


def token_from(cookie: str) -> str:
    """A browser that has no token yet gets a new one."""
    return cookie if _TOKEN.fullmatch(cookie) else _new_token()


def browser_name(token: str) -> str:
    """A name that is safe to store and to show, since the token cannot be worked out from it."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def _new_token() -> str:
    return secrets.token_urlsafe(32)


def _are_equal(text: str, token: str) -> bool:
    return bool(_TOKEN.fullmatch(text)) and secrets.compare_digest(text, token)


def _stored_token(path: Path) -> str:
    """If it cannot be stored, it lasts as long as the server."""
    with suppress(OSError, ValueError):
        if _TOKEN.fullmatch(token := path.read_text("ascii")):
            return token
    token = _new_token()
    with suppress(OSError), open(path, "w", opener=_open_privately) as file:
        file.write(token)
    return token


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
