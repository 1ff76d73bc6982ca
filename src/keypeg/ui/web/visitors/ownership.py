"""The token by which a browser shows that it belongs to the person who runs the server."""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from keypeg.files import data_folder

TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def web_folder() -> Path:
    """Only its user may read it. It may not exist, if it cannot be made."""
    folder = data_folder() / "web"
    with suppress(OSError):  # the history warns of a folder that cannot be written
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


class Ownership:
    """The token is kept in a file, so that the owner's browser is known after a restart."""

    def __init__(self) -> None:
        self.token = _stored_token(web_folder() / "token")
        self._single_use: str | None = None
        # A browser sends its cookies to every port, where another keypeg may have another token.
        self.cookie = f"keypeg-owner-{hashlib.sha256(self.token.encode()).hexdigest()[:8]}"

    def single_use_token(self) -> str:
        """One for a browser's command line, which other users of the computer can read."""
        self._single_use = new_token()
        return self._single_use

    def is_token(self, text: str) -> bool:
        return _are_equal(text, self.token)

    def admits(self, text: str) -> bool:
        """Whether an address with this text makes a browser the owner."""
        if self._single_use and _are_equal(text, self._single_use):
            self._single_use = None
            return True
        return self.is_token(text)


def _are_equal(text: str, token: str) -> bool:
    return bool(TOKEN.fullmatch(text)) and secrets.compare_digest(text, token)


def _stored_token(path: Path) -> str:
    """If it cannot be stored, it lasts as long as the server."""
    with suppress(OSError, ValueError):
        if TOKEN.fullmatch(token := path.read_text("ascii")):
            return token
    token = new_token()
    with suppress(OSError), open(path, "w", opener=_open_privately) as file:
        file.write(token)
    return token


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
