"""A session that outlasts the server: a file with its opening, and then a line for each command.

The same commands give the same session, so it is brought back by carrying them out again. A game
needs no lines, because the history stores each of its moves.
"""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control, StoppedError
from keypeg.play.player import Player
from keypeg.play.sessions.base import AnySession
from keypeg.play.sessions.game.session import GameSession
from keypeg.ui.web.visitors.commands import SentCommand, as_command
from keypeg.ui.web.visitors.openings import Opening, game_opening, reopen

_FORMS_REMEMBERED = 4


@dataclass
class Journal:
    path: Path
    opening: Opening
    session: AnySession
    # The one-time marks of the latest forms, by which a form that is sent twice is known.
    forms_done: deque[str] = field(default_factory=lambda: deque(maxlen=_FORMS_REMEMBERED))

    @property
    def key(self) -> str:
        return self.path.stem

    def begin(self) -> None:
        self._write("w", self.opening)

    def add(self, command: SentCommand) -> None:
        """Note a command that the session has just carried out."""
        if not isinstance(self.session, GameSession):
            self._write("a", command)
        elif self.session.key != self.opening["series"]:
            self.opening = game_opening(self.session)
            self.begin()

    def _write(self, mode: str, line: object) -> None:
        # On a full disk the session lives on in memory, and the history gives the warning.
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open(mode, encoding="ascii") as file:
                file.write(json.dumps(line) + "\n")


def is_of_a_game(path: Path) -> bool:
    """Whether the journal is quick to read, since there is nothing to carry out again."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(9) == b'{"series"'
    return False


def read_journal(path: Path, player: Player, control: Control | None) -> Journal | None:
    """Return None if the file is missing, or is not one that this version can follow."""
    try:
        first, *later = path.read_text(encoding="ascii").split("\n")[:-1]
        journal = Journal(path, opening := json.loads(first), reopen(opening, player, control))
        for line in later:
            journal.session.repeat(as_command(json.loads(line)), control)
    except StoppedError:
        raise
    except (OSError, ValueError, LookupError, TypeError, KeypegError):
        return None
    return journal
