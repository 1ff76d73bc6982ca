"""A game record as the columns of the games table, and back."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from keypeg.core.errors import KeypegError
from keypeg.core.game import game_of
from keypeg.core.roles import Aid, Kind, Outcome, Role
from keypeg.core.rules import Rules
from keypeg.core.scores import Row, score_from_json
from keypeg.history.database import DamagedRecordError
from keypeg.history.records import GameRecord

GAME_COLUMNS = (
    "kind, role, started, rules, rows, guesses, secret, strategy, seed, aids, outcome, "
    "hinted_rows, late"
)


def to_columns(record: GameRecord) -> tuple[Any, ...]:
    game = record.game
    return (
        record.kind,
        record.role,
        record.started,
        json.dumps(game.rules.to_json()),
        json.dumps(game.rows),
        len(game.rows),
        record.secret,
        record.strategy,
        record.seed,
        " ".join(sorted(record.aids)),
        record.outcome,
        " ".join(map(str, sorted(record.hinted_rows))),
        record.late,
    )


def from_columns(columns: tuple[Any, ...]) -> GameRecord:
    kind, role, started, rules, rows, _, secret, strategy, seed, aids, outcome, hinted, late = (
        columns
    )
    with decoding():
        scored = tuple(Row(guess, score_from_json(score)) for guess, score in json.loads(rows))
        return GameRecord(
            game=game_of(stored_rules(rules), scored),
            kind=Kind(kind),
            role=Role(role),
            started=started,
            secret=secret,
            strategy=strategy,
            seed=seed,
            aids=frozenset(map(Aid, aids.split())),
            outcome=Outcome(outcome) if outcome else None,
            hinted_rows=frozenset(map(int, hinted.split())),
            late=bool(late),
        )


@lru_cache(maxsize=64)  # a board with a long word list takes megabytes
def stored_rules(text: str) -> Rules:
    return Rules.from_json(json.loads(text))


@contextmanager
def decoding() -> Iterator[None]:
    """Whatever goes wrong in reading stored values is damage to the file."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, KeypegError) as error:
        raise DamagedRecordError("a stored record cannot be read") from error
