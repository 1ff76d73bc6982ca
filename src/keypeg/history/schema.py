"""The database's layout. A release may add a migration, and must never change an old one."""

import sqlite3

_APPLICATION_ID = int.from_bytes(b"kpeg")

# The statements at index N take a file from version N to N + 1.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {_APPLICATION_ID}",
        """CREATE TABLE series (
            key TEXT PRIMARY KEY,
            plan TEXT NOT NULL,
            finished INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            touched INTEGER NOT NULL
        )""",
        "CREATE INDEX unfinished_series ON series (touched) WHERE NOT finished",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            series TEXT NOT NULL REFERENCES series,
            position INTEGER NOT NULL,
            kind TEXT NOT NULL,
            role TEXT NOT NULL,
            started TEXT NOT NULL,
            rules TEXT NOT NULL,
            rows TEXT NOT NULL,
            guesses INTEGER NOT NULL,
            secret TEXT,
            strategy TEXT,
            seed INTEGER NOT NULL,
            aids TEXT NOT NULL,
            outcome TEXT,
            UNIQUE (series, position)
        )""",
        "CREATE INDEX results ON games (rules, role, number, outcome, guesses, aids)",
        "CREATE INDEX ladder_games ON games (number) WHERE kind = 'ladder'",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE games ADD COLUMN hinted_rows TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN late INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE puzzles (
            number INTEGER PRIMARY KEY,
            ended TEXT NOT NULL,
            rules TEXT NOT NULL,
            level TEXT NOT NULL,
            solved INTEGER NOT NULL,
            wrong_answers INTEGER NOT NULL,
            hinted INTEGER NOT NULL
        )""",
        """CREATE TABLE grades (
            game INTEGER PRIMARY KEY REFERENCES games,
            cost REAL,
            proved INTEGER NOT NULL,
            mistakes TEXT NOT NULL
        )""",
        # A game that was given up can go on in a keypeg that still has it open.
        """CREATE TRIGGER outdated_grades AFTER UPDATE OF rows ON games WHEN old.rows != new.rows
        BEGIN DELETE FROM grades WHERE game = old.number; END""",
    ),
    (
        """CREATE TABLE journals (
            key TEXT PRIMARY KEY,
            opening TEXT NOT NULL,
            commands TEXT NOT NULL,
            standing TEXT NOT NULL,
            touched INTEGER NOT NULL
        )""",
        # The first try at each challenge gets the key by which its game id finds it.
        """CREATE TEMP TABLE challenges AS
            SELECT series AS old, 'challenge ' || secret || ' ' || rules AS new, min(number)
            FROM games JOIN series ON key = series
            WHERE position = 0 AND secret IS NOT NULL AND plan LIKE '%"is_challenge": true%'
            GROUP BY new""",
        """UPDATE series SET key = (SELECT new FROM challenges WHERE old = key)
            WHERE key IN (SELECT old FROM challenges)""",
        """UPDATE games SET series = (SELECT new FROM challenges WHERE old = series)
            WHERE series IN (SELECT old FROM challenges)""",
        "DROP TABLE challenges",
        # In hard play a guess that tells nothing now pays for the guesses that it forbids.
        """DELETE FROM grades
            WHERE game IN (SELECT number FROM games WHERE rules LIKE '%"hard": true%')""",
    ),
    (
        # A review now leaves out searches that are likely to fail, which changes some estimates.
        """DELETE FROM grades
            WHERE NOT proved OR game IN (SELECT number FROM games WHERE rules LIKE '%"codes":%')""",
    ),
]


class NewerVersionError(Exception):
    """The file was written by a later keypeg."""


class ForeignFileError(Exception):
    """The file is a database, but not a keypeg history."""


def needs_migration(db: sqlite3.Connection) -> bool:
    version = _version(db)
    if version > len(MIGRATIONS):
        raise NewerVersionError
    is_ours = db.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
    if not is_ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise ForeignFileError
    return version < len(MIGRATIONS)


def migrate(db: sqlite3.Connection) -> None:
    """Bring the file up to date, inside the caller's write transaction."""
    while needs_migration(db):  # another keypeg may have migrated it since the caller looked
        version = _version(db)
        for statement in MIGRATIONS[version]:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {version + 1}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
