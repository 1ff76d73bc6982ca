"""The history as play uses it: trouble with the file gets a warning, and play goes on."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from threading import RLock, Timer
from typing import Any, TypeVar

from keypeg.core.text import counted
from keypeg.history.database import HistoryError
from keypeg.history.records import Daily, JournalRecord, PuzzleRecord, SeriesRecord, WaitingJournal
from keypeg.history.statistics import Streak, daily_streak
from keypeg.history.store import ChangedElsewhereError, History
from keypeg.play.series import Plan
from keypeg.reading.rows import format_row

Result = TypeVar("Result")

PLAY_ON = "You can play on: your moves are saved as soon as that is over."
_SECONDS_BETWEEN_RETRIES = 0.5
_OVERTAKEN = "This game went on in another keypeg before it could be saved here"


class ForgivingHistory:
    """What cannot be stored is held back in memory, and is stored as soon as the file allows it.

    Series, journals and settings that are read from here include what is held back. `strict` is
    the history itself, which raises HistoryError, for readers that have nothing to show without it.

    """

    def __init__(self, path: Path) -> None:
        self._notices: list[str] = []
        self.strict = History(path, self._notices.append, Plan.from_json)
        self._trouble = ""  # why the file cannot be used, until all is stored again
        self._is_trouble_told = False
        # Each of these is in the order of play.
        self._held_series: dict[str, SeriesRecord] = {}
        self._held_journals: dict[str, JournalRecord] = {}
        self._held_changes: list[tuple[str, Callable[[Any], object]]] = []
        self._held_puzzles: list[PuzzleRecord] = []
        # A series that is stored late gets a revision that its session does not know of yet.
        self._late_revisions: dict[tuple[str, int], int] = {}
        self._mutex = RLock()  # retries run in another thread
        self._retry: Timer | None = None

    # What a front end tells its player.

    @property
    def warning(self) -> str:
        """What a screen shows for as long as it holds."""
        return self._trouble and f"{self._trouble} {PLAY_ON}"

    def take_notices(self) -> list[str]:
        """What has happened since the last call, and needs saying once."""
        taken = self._notices.copy()
        del self._notices[: len(taken)]
        return taken

    def take_warnings(self) -> list[str]:
        """For a front end that prints lines: the notices, and the warning each time it begins."""
        with self._mutex:
            lines = self.take_notices()
            if self._trouble and not self._is_trouble_told:
                self._is_trouble_told = True
                lines.append(self.warning)
            return lines

    def close(self) -> list[str]:
        """Store what was held back. Return lines that name whatever is lost, and say why."""
        with self._mutex:
            self.catch_up()
            lines = self.take_notices()
            if lost := [f"  {name}" for name in self._names_of_held()]:
                lines += [f"{self._trouble} This is not saved:", *lost]
            return lines

    # Writing.

    def save(self, series: SeriesRecord) -> SeriesRecord:
        with self._mutex:
            revision = self._late_revisions.pop((series.key, series.revision), series.revision)
            series = replace(series, revision=revision, touched=time.time_ns())
            self._held_series.pop(series.key, None)

            def store() -> SeriesRecord:
                self._store_held()  # first, to keep the order of play
                return self.strict.save(series)

            return self._attempt(store, None) or self._held_series.setdefault(series.key, series)

    def save_journal(self, journal: JournalRecord) -> None:
        with self._mutex:
            self._held_journals.pop(journal.key, None)
            self._held_journals[journal.key] = replace(journal, touched=time.time_ns())
            self.catch_up()

    def change_setting(self, name: str, change: Callable[[Any], object]) -> None:
        with self._mutex:
            self._held_changes.append((name, change))
            self.catch_up()

    def add_puzzle(self, puzzle: PuzzleRecord) -> None:
        with self._mutex:
            self._held_puzzles.append(puzzle)
            self.catch_up()

    @property
    def is_saved(self) -> bool:
        held = self._held_series, self._held_journals, self._held_changes, self._held_puzzles
        return not any(held)

    def catch_up(self) -> bool:
        """Store what was held back, and say whether all of it is stored."""
        with self._mutex:
            self._attempt(self._store_held, None)
            return self.is_saved

    # Reading.

    def series(self, key: str) -> SeriesRecord | None:
        with self._mutex:
            held = self._held_series.get(key)
            return held or self._attempt(lambda: self.strict.series(key), None)

    def series_between(self, first_key: str, last_key: str) -> list[SeriesRecord]:
        found = self._with_held_series(lambda: self.strict.series_between(first_key, last_key))
        return [series for series in found if first_key <= series.key <= last_key]

    def unfinished(self) -> list[SeriesRecord]:
        """The unfinished series, starting with the one that was played last."""
        return [
            each for each in self._with_held_series(self.strict.unfinished) if not each.finished
        ]

    def journal(self, key: str) -> JournalRecord | None:
        with self._mutex:
            held = self._held_journals.get(key)
            return held or self._attempt(lambda: self.strict.journal(key), None)

    def waiting_journals(self) -> list[WaitingJournal]:
        """The one that was played last comes first."""
        with self._mutex:
            held = self._held_journals
            stored: list[WaitingJournal] = self._attempt(self.strict.waiting_journals, [])
            latest = (WaitingJournal(j.key, j.standing, j.touched) for j in reversed(held.values()))
            return [
                *(journal for journal in latest if journal.standing),
                *(journal for journal in stored if journal.key not in held),
            ]

    def is_empty(self) -> bool:
        """Whether it is known that nothing has been played."""
        activities = {it.opening.get("activity") for it in [*self._held_journals.values()]}
        has_held = self._held_series or activities - {"assistant"}
        return not has_held and self._attempt(self.strict.is_empty, False)

    def daily_streak(self, today: date, daily: Daily = Daily.CODE) -> Streak:
        return self._attempt(lambda: daily_streak(self.strict, today, daily), Streak())

    def setting(self, name: str) -> Any:
        with self._mutex:
            value: Any = self._attempt(lambda: self.strict.setting(name), None)
            for changed, change in self._held_changes:
                value = change(value) if changed == name else value
            return value

    def _with_held_series(self, read: Callable[[], list[SeriesRecord]]) -> list[SeriesRecord]:
        with self._mutex:
            held = self._held_series
            stored: list[SeriesRecord] = self._attempt(read, [])
            return [*reversed(held.values()), *(each for each in stored if each.key not in held)]

    def _store_held(self) -> None:
        for key, series in list(self._held_series.items()):
            try:
                self._late_revisions[key, series.revision] = self.strict.save(series).revision
            except ChangedElsewhereError:
                self._notices.append(f"{_OVERTAKEN}: {_name_of(series)}.")
            del self._held_series[key]
        for key, journal in list(self._held_journals.items()):
            self.strict.save_journal(journal)
            del self._held_journals[key]
        while self._held_changes:
            self.strict.change_setting(*self._held_changes[0])
            del self._held_changes[0]
        while self._held_puzzles:
            self.strict.save_puzzle(self._held_puzzles[0])
            del self._held_puzzles[0]

    def _attempt(self, work: Callable[[], Result], otherwise: Result) -> Result:
        with self._mutex:
            try:
                result = work()
            except HistoryError as error:
                self._trouble = str(error)
                self._retry_soon()
                return otherwise
            if self.is_saved:
                self._trouble, self._is_trouble_told = "", False
            return result

    def _retry_soon(self) -> None:
        def retry() -> None:
            with self._mutex:
                self._retry = None
                if not self.is_saved:
                    self.catch_up()

        if not self._retry:
            self._retry = Timer(_SECONDS_BETWEEN_RETRIES, retry)
            self._retry.daemon = True
            self._retry.start()

    def _names_of_held(self) -> Iterator[str]:
        yield from map(_name_of, self._held_series.values())
        yield from (each.standing for each in self._held_journals.values() if each.standing)
        if self._held_puzzles:
            yield f"The result of {counted(len(self._held_puzzles), 'puzzle')}"
        if self._held_changes:
            yield "The settings"


def _name_of(series: SeriesRecord) -> str:
    """Its last game with the rows, so that the player has them at least."""
    last = series.games[-1]
    rows = " ".join(format_row(last.game.rules, row) for row in last.game.rows)
    name = f"A {series.kind} game, {last.result}"
    return f"{name} ({rows})" if rows else name
