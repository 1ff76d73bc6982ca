"""Transactions on the history file, and what happens when the file is in trouble."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import TypeVar

from keypeg.core.errors import KeypegError
from keypeg.history.schema import ForeignFileError, NewerVersionError, migrate, needs_migration

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]

_SECONDS_TO_WAIT_FOR_A_LOCK = 2
_LOST_PARTS = ("no such table", "no such column")
_DAMAGE_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
# A commit then outlasts a power cut. FULL does not sync the removal of the rollback journal, and on
# macOS a plain sync stops at the drive's cache: https://sqlite.org/pragma.html#pragma_synchronous
_DURABLE = ("PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON")


class HistoryError(KeypegError):
    """The history cannot be used just now. The file is as it was."""


class DamagedRecordError(Exception):
    """A stored value is not one that keypeg writes."""


class Database:
    """Each transaction has a connection to itself, so it serves any thread and any process."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path, self._warn = path, warn
        self._was_locked = False  # a lock is waited for once, and not again until a write works

    def read(self, work: Work[Result]) -> Result:
        return self._guarded(work, writing=False)

    def write(self, work: Work[Result]) -> Result:
        result = self._guarded(work, writing=True)
        self._was_locked = False
        return result

    def _guarded(self, work: Work[Result], *, writing: bool) -> Result:
        try:
            identity = self._identity()
            try:
                return self._transact(work, identity, writing=writing)
            except (sqlite3.Error, ForeignFileError, DamagedRecordError) as error:
                if not _is_damage(error):
                    raise
            # Another keypeg may have met the same damage and started a new file already.
            if self._identity() == identity:
                self._set_aside()
            return self._transact(work, self._identity(), writing=writing)
        except NewerVersionError:
            raise HistoryError(
                f"The history {self.path} was written by a newer keypeg, and is left alone. "
                "Upgrade keypeg to use it."
            ) from None
        except (OSError, sqlite3.Error, ForeignFileError, DamagedRecordError) as error:
            if _is_lock(error):
                self._was_locked = True
                raise HistoryError(f"Another program has locked the history {self.path}.") from None
            cause = getattr(error, "strerror", None) or error
            raise HistoryError(f"The history {self.path} cannot be used: {cause}.") from None

    def _connect(self, *, exists: bool, writing: bool) -> sqlite3.Connection:
        if writing and not exists:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Looking at a history that does not exist creates nothing.
        target = self.path if writing or exists else ":memory:"
        timeout = 0 if self._was_locked else _SECONDS_TO_WAIT_FOR_A_LOCK
        return sqlite3.connect(target, timeout=timeout, isolation_level=None)

    def _transact(self, work: Work[Result], identity: int | None, *, writing: bool) -> Result:
        with closing(self._connect(exists=identity is not None, writing=writing)) as db:
            if not writing:
                db.execute("BEGIN")
                if not needs_migration(db):
                    return work(db)
                db.execute("COMMIT")
            try:
                for setting in _DURABLE:
                    db.execute(setting)
                # A deferred transaction that turns to writing fails when another writer is waiting.
                db.execute("BEGIN IMMEDIATE")
                migrate(db)
                result = work(db)
                db.execute("COMMIT")
                return result
            except sqlite3.OperationalError as error:
                if writing or _is_damage(error):
                    raise
                self._was_locked |= _is_lock(error)
                db.rollback()
                return _read_migrated_copy(db, work)

    def _identity(self) -> int | None:
        """The file's inode, or None if there is no file."""
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _set_aside(self) -> None:
        stem = f"{self.path.name}.damaged-{time.strftime('%Y%m%d')}"
        names = (self.path.with_name(f"{stem}-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self.path.rename(aside)
        self._warn(f"The history was damaged. It is kept as {aside}, and a new one begins.")


def _read_migrated_copy(db: sqlite3.Connection, work: Work[Result]) -> Result:
    """Read an old file that cannot be migrated in place, because it is read-only or locked."""
    # A backup would wait for a lock without end, so the file is first locked by an ordinary read.
    db.execute("BEGIN")
    needs_migration(db)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        db.backup(copy)
        migrate(copy)
        return work(copy)


def _is_lock(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error) and not str(error).startswith(_LOST_PARTS):
        # An error with no code is Python's own: it met stored text that is not UTF-8.
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE_CODES
    return True
