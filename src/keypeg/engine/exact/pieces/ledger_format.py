"""The text of a checkpoint: a line of JSON that names the board, and then a line for each answer.

    11223=0,1 34456 >= 39012 41.7s 5c1e09d2

This says that after 11223 has scored 0 exact and 1 misplaced, playing 34456 gives a total of at
least 39012, which took 41.7 CPU seconds to prove. Several guesses may share a lower bound, and a
tree may follow the seconds. The last word is a checksum, because one changed digit could turn into
a false proof.
"""

import base64
import codecs
import hashlib
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from keypeg.core.errors import MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import Marks, Row, Score
from keypeg.engine.exact.limits import INFINITE
from keypeg.engine.exact.pieces.piece import Answer, Subject
from keypeg.formats.tree_file import read_rules_with_limit, rules_with_limit

FORMAT = 2
# Format 1 is a first line alone, with entries of the transposition table.
_READABLE_FORMATS = (1, FORMAT)
_KIND = "keypeg checkpoint"
_ANY_GUESS, _IMPOSSIBLE = "(any)", "impossible"
_MOST_GUESSES_A_LINE, _MOST_SECONDS_A_LINE, _LEAST_SECONDS = 24, 60, 0.001
_LINE = re.compile(
    r"(?P<first>\S+)=(?:(?P<exact>\d{1,3}),(?P<misplaced>\d{1,3})|(?P<marks>[GY-]+)) "
    r"(?:\(any\)|\(beam (?P<beam>[1-9]\d{0,2})\)|(?P<guess>\S+)(?P<others>(?: \S+)*?)) "
    r"(?P<relation>>=|=|<=) (?P<total>\d{1,7}|impossible) (?P<seconds>\d{1,12}\.\d+)s(?P<tree>.*)"
)


class Ledger(NamedTuple):
    """The content of a checkpoint. `answers` are keyed by their line numbers, which start at 2."""

    rules: Rules
    limit: int | None
    entries: bytes
    answers: dict[int, Answer]

    def separate_answers(self) -> list[Answer]:
        return [each for answer in self.answers.values() for each in answer.separated()]


def first_line(ledger: Ledger) -> str:
    content = {
        "kind": _KIND,
        "format": FORMAT,
        "rules": rules_with_limit(ledger.rules, ledger.limit),
        "entries": base64.b64encode(ledger.entries).decode(),
    }
    return json.dumps({**content, "sha256": _digest(content)}) + "\n"


def packed(answers: Iterable[Answer]) -> Iterator[Answer]:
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


def answer_line(answer: Answer) -> str:
    text = " ".join([claim(answer), f"{answer.seconds:.3f}s", *answer.tree])
    return f"{text} {_checksum(text)}\n"


def claim(answer: Answer) -> str:
    """Return the start of an answer's line, which says what it shows."""
    (first, score), guess, beam = answer.subject
    played = f"(beam {beam})" if beam else " ".join([guess or _ANY_GUESS, *answer.other_guesses])
    relation = "<=" if beam else "=" if answer.is_exact else ">="
    total = _IMPOSSIBLE if answer.total == INFINITE else answer.total
    scored = score if isinstance(score, Marks) else f"{score.exact},{score.misplaced}"
    return f"{first}={scored} {played} {relation} {total}"


def parse_ledger(data: bytes, kind: type[Rules] = Rules) -> Ledger:
    """Read either format. A last line that a kill has cut short is passed over."""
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
    if row.score not in rules.feedback_rule.scores or any(
        code not in rules.guess_space for code in codes
    ):
        return None
    total = INFINITE if match["total"] == _IMPOSSIBLE else int(match["total"])
    return Answer(subject, total, match["relation"] != ">=", float(match["seconds"]), tree, others)


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _digest(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
