"""The file that holds a proof's ledger. Answers are appended, and now and then it is compacted."""

import errno
import os
import time
from collections.abc import Callable
from pathlib import Path

from keypeg.core.errors import IllegalError, KeypegError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.text import printable
from keypeg.engine.exact.pieces.ledger_format import (
    Ledger,
    answer_line,
    first_line,
    packed,
    parse_ledger,
)
from keypeg.engine.exact.pieces.piece import Answer, Subject
from keypeg.files import MEGABYTE, replacing

_MOST_BYTES = 64 * MEGABYTE
_MOST_SUPERSEDED_LINES, _MOST_APPENDED = 500, 2000
_SECONDS_BETWEEN_SYNCS = 2.0
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def read_ledger(path: str | Path, kind: type[Rules] = Rules) -> Ledger:
    """Read a checkpoint. A `MalformedError` has only the reason, for the caller to word."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        name = printable(str(path))
        raise KeypegError(f"Cannot read the checkpoint {name}: {error.strerror}.") from None
    if len(data) > _MOST_BYTES:
        raise MalformedError(f"it is over {_MOST_BYTES // MEGABYTE} MB, so is not a checkpoint")
    return parse_ledger(data, kind)


class Checkpoint:
    """An existing file is checked first, and is never overwritten if it is refused.

    A path that cannot be written fails at once. A full disk does not stop the search: the answers
    are kept, each later write tries them all again, and `failure` says why the file is behind.
    """

    def __init__(
        self, path: str | Path, rules: Rules, limit: int | None, on_notice: Callable[[str], None]
    ) -> None:
        self._path, self._name, self._on_notice = Path(path), printable(str(path)), on_notice
        self.failure: KeypegError | None = None
        is_there = self._is_there()
        self.ledger = self._read(rules, limit) if is_there else Ledger(rules, limit, b"", {})
        self._answers: dict[Subject, Answer] = {}
        self._superseded, self._appended, self._sync_due = 0, 0, 0.0
        for answer in self.ledger.separate_answers():
            self._merge(answer)
        self.compact(only_room_may_fail=True)
        if is_there:
            on_notice("Going on from the checkpoint.")

    def add(self, answer: Answer) -> None:
        self._merge(answer)
        self._appended += 1
        is_tidy = self._superseded <= _MOST_SUPERSEDED_LINES and self._appended <= _MOST_APPENDED
        if self.failure is None and is_tidy:
            self._append(answer)
        elif self.failure is None or time.monotonic() >= self._sync_due:
            self.compact()

    def compact(self, only_room_may_fail: bool = False) -> None:
        """Write the file again, whole or not at all, with each subject only once.

        A failure is kept in `failure`. With `only_room_may_fail`, any but a full disk is raised.
        """
        try:
            with replacing(self._path, "checkpoint") as file:
                file.write(first_line(self.ledger))
                file.writelines(map(answer_line, packed(self._answers.values())))
            self.failure, self._superseded, self._appended = None, 0, 0
        except KeypegError as error:
            if only_room_may_fail and getattr(error.__context__, "errno", None) not in _NO_ROOM:
                raise
            if self.failure is None:
                self._on_notice(f"{error} The search goes on, and will try again.")
            self.failure = error
        self._sync_due = time.monotonic() + _SECONDS_BETWEEN_SYNCS

    def _append(self, answer: Answer) -> None:
        try:
            # This does not create the file, so one that has been moved away is written whole.
            with os.fdopen(os.open(self._path, os.O_WRONLY | os.O_APPEND), "wb") as file:
                file.write(answer_line(answer).encode())
                if time.monotonic() >= self._sync_due:
                    file.flush()
                    os.fsync(file.fileno())
                    self._sync_due = time.monotonic() + _SECONDS_BETWEEN_SYNCS
        except OSError:
            self.compact()

    def _merge(self, answer: Answer) -> None:
        known = self._answers.get(answer.subject)
        self._answers[answer.subject] = known.merged_with(answer) if known else answer
        self._superseded += known is not None

    def _is_there(self) -> bool:
        try:
            if self._path.exists() and not self._path.is_file():
                raise self._refusal("it is not a file")
            return self._path.exists()
        except OSError as error:
            raise KeypegError(
                f"Cannot use the checkpoint {self._name}: {error.strerror}."
            ) from None

    def _read(self, rules: Rules, limit: int | None) -> Ledger:
        try:
            ledger = read_ledger(self._path, type(rules))
        except MalformedError as error:
            raise self._refusal(str(error)) from None
        if (ledger.rules.fingerprint, ledger.limit) != (rules.fingerprint, limit):
            raise self._refusal("it belongs to a search with other rules or another guess limit")
        return ledger

    def _refusal(self, reason: str) -> KeypegError:
        return IllegalError(
            f"Cannot go on from the checkpoint {self._name}: {reason}. "
            "It is left as it is; name another file to start afresh."
        )
