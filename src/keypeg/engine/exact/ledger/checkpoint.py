"""The file that holds a proof's ledger: a line of JSON for the board, then one for each answer.

    11223=0,1 34456 >= 39012 41.7s 5c1e09d2

This says that after 11223 has scored 0 exact and 1 misplaced, playing 34456 gives a total of at
least 39012, which took 41.7 CPU seconds to prove. Several guesses may share a lower bound, and a
tree may follow the seconds. The last word is a checksum, because one changed digit could turn into
a false proof.

Answers are appended as they come, and now and then the file is compacted.
"""

import base64
import codecs
import errno
import hashlib
import json
import os
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from keypeg.core.errors import IllegalError, KeypegError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import Marks, Row, Score
from keypeg.core.text import printable
from keypeg.engine.exact.ledger.pieces import Answer, Subject
from keypeg.engine.limits import INFINITE
from keypeg.files import MEGABYTE, replacing
from keypeg.formats.tree_file import read_rules_with_limit, rules_with_limit

FORMAT = 2
# Format 1 is a first line alone, whose `entries` are those of the transposition table in Base64.
# Each is two little-endian 64-bit words, laid out as `TranspositionTable` says. Such files still
# resume, so that layout and the keys of sets must stay. A new kind of line needs a new format.
_READABLE_FORMATS = (1, FORMAT)
_KIND = "keypeg checkpoint"
_ANY_GUESS, _IMPOSSIBLE = "(any)", "impossible"
_MOST_GUESSES_A_LINE, _MOST_SECONDS_A_LINE, _LEAST_SECONDS = 24, 60, 0.001
_LINE = re.compile(
    r"(?P<first>\S+)=(?:(?P<exact>\d{1,3}),(?P<misplaced>\d{1,3})|(?P<marks>[GY-]+)) "
    r"(?:\(any\)|\(beam (?P<beam>[1-9]\d{0,2})\)|(?P<guess>\S+)(?P<others>(?: \S+)*?)) "
    r"(?P<relation>>=|=|<=) (?P<total>\d{1,7}|impossible) (?P<seconds>\d{1,12}\.\d+)s(?P<tree>.*)"
)

_MOST_BYTES = 64 * MEGABYTE
_MOST_SUPERSEDED_LINES, _MOST_APPENDED = 500, 2000
_SECONDS_BETWEEN_SYNCS = 2.0
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Ledger(NamedTuple):
    """The content of a checkpoint. `answers` are keyed by their line numbers, which start at 2."""

    rules: Rules
    limit: int | None
    entries: bytes
    answers: dict[int, Answer]

    def separate_answers(self) -> list[Answer]:
        return [each for answer in self.answers.values() for each in answer.separated()]


class Checkpoint:
    """Keeps a ledger's file up to date while a proof runs.

    An existing file is checked first, and is never overwritten if it is refused. A path that cannot
    be written fails at once. A full disk does not stop the search: the answers are kept, each later
    write tries them all again, and `failure` says why the file is behind.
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
                file.write(_first_line(self.ledger))
                file.writelines(map(answer_line, _packed(self._answers.values())))
            self.failure, self._superseded, self._appended = None, 0, 0
        except KeypegError as error:
            if only_room_may_fail and getattr(error.__context__, "errno", None) not in _NO_ROOM:
                raise
            if self.failure is None:
                self._on_notice(f"{error} The search goes on, and will try again.")
            self.failure = error
        self._sync_due = time.monotonic() + _SECONDS_BETWEEN_SYNCS

    def what_is_saved(self) -> str:
        """What to tell someone who has stopped the proof."""
        if self.failure:
            return f"{self.failure} The answers since the last write are lost."
        return f"The proof so far is saved in {self._name}.\nRun the same solve again to go on."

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


def read_ledger(path: str | Path, kind: type[Rules] = Rules) -> Ledger:
    """Read either format. A last line that a kill has cut short is passed over.

    A `MalformedError` has only the reason, for the caller to word.
    """
    try:
        with Path(path).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        name = printable(str(path))
        raise KeypegError(f"Cannot read the checkpoint {name}: {error.strerror}.") from None
    if len(data) > _MOST_BYTES:
        raise MalformedError(f"it is over {_MOST_BYTES // MEGABYTE} MB, so is not a checkpoint")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    first, *lines = data.split(b"\n")
    ledger = _parse_first_line(first, kind)
    for number, line in enumerate(lines, 2):
        if answer := _parse_answer(ledger.rules, line.decode(errors="replace").strip()):
            ledger.answers[number] = answer
        elif line.strip() and number <= len(lines):
            raise MalformedError(f"line {number} is damaged")
    return ledger


def _parse_first_line(line: bytes, kind: type[Rules]) -> Ledger:
    try:
        content = json.loads(line)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("kind") != _KIND:
        raise MalformedError("it is damaged, or is not a checkpoint")
    if content.get("format") not in _READABLE_FORMATS:
        raise MalformedError("it was written by another version of keypeg")
    if content.pop("sha256", None) != _digest(content):
        raise MalformedError("it is damaged")
    rules, limit = read_rules_with_limit(content["rules"], kind)
    return Ledger(rules, limit, base64.b64decode(content["entries"]), {})


def _parse_answer(rules: Rules, line: str) -> Answer | None:
    text, _, checksum = line.rpartition(" ")
    match = _LINE.fullmatch(text)
    if not match or checksum != _checksum(text):
        return None
    marks, exact, misplaced = match.group("marks", "exact", "misplaced")
    row = Row(match["first"], Marks(marks) if marks else Score(int(exact), int(misplaced)))
    subject = Subject(row, match["guess"], int(match["beam"] or 0))
    tree, others = tuple(match["tree"].split()), tuple((match["others"] or "").split())
    codes = {row.guess, subject.guess or row.guess, *others, *tree}
    are_legal = all(code in rules.guess_space for code in codes)
    if not are_legal or row.score not in rules.feedback_rule.scores:
        return None
    total = INFINITE if match["total"] == _IMPOSSIBLE else int(match["total"])
    return Answer(subject, total, match["relation"] != ">=", float(match["seconds"]), tree, others)


def _first_line(ledger: Ledger) -> str:
    content = {
        "kind": _KIND,
        "format": FORMAT,
        "rules": rules_with_limit(ledger.rules, ledger.limit),
        "entries": base64.b64encode(ledger.entries).decode(),
    }
    return json.dumps({**content, "sha256": _digest(content)}) + "\n"


def answer_line(answer: Answer) -> str:
    text = " ".join([claim(answer), f"{answer.seconds:.3f}s", *answer.tree])
    return f"{text} {_checksum(text)}\n"


def claim(answer: Answer) -> str:
    """Return the start of an answer's line, which says what it shows."""
    (first, score), guess, beam = answer.subject
    played = " ".join([guess or _ANY_GUESS, *answer.other_guesses])
    relation = "=" if answer.is_exact else ">="
    if beam:  # its total can be reached, but may not be the least
        played, relation = f"(beam {beam})", "<="
    total = _IMPOSSIBLE if answer.total == INFINITE else answer.total
    scored = score if isinstance(score, Marks) else f"{score.exact},{score.misplaced}"
    return f"{first}={scored} {played} {relation} {total}"


def _packed(answers: Iterable[Answer]) -> Iterator[Answer]:
    """Join the answers that give one lower bound to different guesses after the same row.

    A line joins answers of similar CPU time, up to a minute in all. So it is quick to check, and an
    equal share of its time is about right for each piece.
    """
    alike: dict[tuple[Row, int], list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.subject.guess is None or answer.is_exact:
            yield answer
        else:
            alike[answer.subject.row, answer.total].append(answer)
    for group in alike.values():
        group.sort(key=lambda answer: -answer.seconds)
        while group:
            fitting = int(_MOST_SECONDS_A_LINE / (group[0].seconds + _LEAST_SECONDS))
            count = max(1, min(fitting, _MOST_GUESSES_A_LINE))
            line, group = group[:count], group[count:]
            others = tuple(str(answer.subject.guess) for answer in line[1:])
            yield line[0]._replace(seconds=sum(each.seconds for each in line), other_guesses=others)


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _digest(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
