"""A session that outlasts the server: a file with its opening, and then a line for each command.

The same commands give the same session, so it is brought back by carrying them out again. A game
needs no lines, because the history stores each of its moves.
"""

import json
from collections import deque
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control, StoppedError
from keypeg.files import replacing
from keypeg.play.player import Player
from keypeg.play.sessions.base import AnySession
from keypeg.play.sessions.game.session import GameSession
from keypeg.ui.web import limits
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.visitors.commands import SentCommand, as_command, position_of
from keypeg.ui.web.visitors.openings import Opening, game_opening, reopen

_VERSION = 1
_FORMS_REMEMBERED = 4
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, KeypegError)


class Journal:
    def __init__(self, path: Path, opening: Opening, session: AnySession) -> None:
        self.path, self.opening, self.session = path, opening, session
        self.is_saved = True
        self.history_stamp = 0  # from when the session last read or wrote the history
        # The one-time marks of the latest forms, by which a form that is sent twice is known.
        self.forms_done: deque[str] = deque(maxlen=_FORMS_REMEMBERED)
        self._lines: list[str] = []

    @property
    def key(self) -> str:
        return self.path.stem

    def check_room(self) -> None:
        """The length is limited because it sets the time that a board takes to come back."""
        size = sum(map(len, self._lines))
        if len(self._lines) >= limits.BOARD_COMMANDS or size >= limits.BOARD_CHARACTERS:
            raise RefusedError(
                HTTPStatus.INSUFFICIENT_STORAGE,
                "This board has taken all the moves that it can. Start a new one from the menu.",
            )

    def add(self, command: SentCommand, mark: str) -> None:
        """Note a command that the session has just carried out."""
        self.forms_done.append(mark)
        if not isinstance(self.session, GameSession):
            line = {"command": command, "mark": mark, "position": position_of(self.session.view)}
            self._lines.append(json.dumps(line))
        elif self.session.key != self.opening["series"]:
            self.opening = game_opening(self.session)
        elif self.is_saved:
            return
        self.save()

    def save(self) -> None:
        """On a full disk the session lives on in memory, and a later command saves it whole."""
        first = json.dumps({"version": _VERSION, "opening": self.opening})
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # No move waits for the disk here, since what must last is in the history.
            with replacing(self.path, "journal", syncs=False) as file:
                file.writelines(f"{line}\n" for line in (first, *self._lines))
            self.is_saved = True
        except (OSError, KeypegError):
            self.is_saved = False

    def replay(self, lines: list[str], control: Control) -> None:
        """Stop at a line that is damaged, or that no longer leads where it once did."""
        for text in control.checking(lines):
            try:
                line = json.loads(text)
                mark, position = line["mark"], line["position"]
                self.session.repeat(as_command(line["command"]), control)
            except StoppedError:
                raise
            except _DAMAGE:
                return
            self._lines.append(text)
            self.forms_done.append(mark)
            if position != position_of(self.session.view):
                return


def is_slow_to_read(path: Path) -> bool:
    with suppress(*_DAMAGE):
        return "series" not in _read(path)[0]
    return False


def read_journal(path: Path, player: Player, control: Control) -> Journal | None:
    """Return None if the file is missing, or is not one that this version can follow."""
    try:
        opening, lines = _read(path)
        journal = Journal(path, opening, reopen(opening, player, control))
    except StoppedError:
        raise
    except _DAMAGE:
        return None
    journal.replay(lines, control)
    return journal


def _read(path: Path) -> tuple[Opening, list[str]]:
    first, *later = path.read_text("ascii", errors="replace").splitlines()
    if (header := json.loads(first))["version"] != _VERSION:
        raise ValueError("another version")
    return header["opening"], later
