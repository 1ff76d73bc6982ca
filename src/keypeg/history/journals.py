"""The journals from which sessions come back. Only the latest are kept, unless they are waiting."""

import json
import sqlite3
from typing import NamedTuple

from keypeg.history.columns import decoding
from keypeg.history.records import JournalRecord
from keypeg.history.store import History

KEPT_THOUGH_NOT_WAITING = 12


class WaitingJournal(NamedTuple):
    """What a menu needs to know of a journal, which may hold long word lists."""

    key: str
    standing: str
    touched: int


def store_journal(history: History, journal: JournalRecord) -> None:
    texts = json.dumps(journal.opening), json.dumps(journal.commands)

    def write(db: sqlite3.Connection) -> None:
        # A replaced row gets the highest rowid, so rowids give the order of play.
        db.execute(
            "INSERT OR REPLACE INTO journals VALUES (?, ?, ?, ?, ?)",
            (journal.key, *texts, journal.standing, journal.touched),
        )
        db.execute(
            "DELETE FROM journals WHERE rowid IN (SELECT rowid FROM journals "
            "WHERE standing = '' ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (KEPT_THOUGH_NOT_WAITING,),
        )

    history.database.write(write)


def find_journal(history: History, key: str) -> JournalRecord | None:
    def read(db: sqlite3.Connection) -> JournalRecord | None:
        query = "SELECT opening, commands, standing, touched FROM journals WHERE key = ?"
        for opening, commands, standing, touched in db.execute(query, (key,)):
            with decoding():
                opened, done = dict(json.loads(opening)), tuple(map(dict, json.loads(commands)))
                return JournalRecord(key, opened, done, standing, touched)
        return None

    return history.database.read(read)


def waiting_journals(history: History) -> list[WaitingJournal]:
    """The one that was played last comes first."""
    query = "SELECT key, standing, touched FROM journals WHERE standing != '' ORDER BY rowid DESC"
    return history.database.read(lambda db: [*map(WaitingJournal._make, db.execute(query))])
