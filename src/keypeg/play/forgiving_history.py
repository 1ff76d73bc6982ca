"""The history as play uses it: trouble with the file gets one warning, and play goes on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from threading import RLock, Timer
from typing import Any, TypeVar

from keypeg.history.database import HistoryError, LockedError
from keypeg.history.puzzles import store_puzzle
from keypeg.history.records import PuzzleRecord, SeriesRecord
from keypeg.history.statistics import Streak, daily_streak
from keypeg.history.store import ChangedElsewhereError, History
from keypeg.play.series.plan import Plan

Result = TypeVar("Result")

_SECONDS_BETWEEN_RETRIES = 0.5
_WHILE_LOCKED = "You can play on, and your moves are saved if the lock ends before you quit."


class ForgivingHistory:
    """What cannot be stored is held back in memory, and is stored as soon as the file allows it.

    `strict` is the same history for readers that have nothing to show without it.
    """

    def __init__(self, path: Path, *, is_quick: bool = False) -> None:
        self._warnings: list[str] = []
        self._has_failed = False
        self.strict = History(path, self._warnings.append, Plan.from_json, is_quick=is_quick)
        self._held_series: dict[str, SeriesRecord] = {}  # by key, in the order of play
        self._held_settings: dict[str, object] = {}
        self._held_puzzles: list[PuzzleRecord] = []
        # A series that is stored late gets a revision that its session does not know of yet.
        self._late_revisions: dict[tuple[str, int], int] = {}
        self._mutex = RLock()  # retries run in another thread
        self._retry: Timer | None = None

    def take_warnings(self) -> list[str]:
        """Return the warnings that the front end has not shown yet, and forget them."""
        taken = self._warnings.copy()
        del self._warnings[: len(taken)]
        return taken

    def save(self, series: SeriesRecord) -> SeriesRecord:
        with self._mutex:
            revision = self._late_revisions.pop((series.key, series.revision), series.revision)
            series = replace(series, revision=revision)
            self._held_series.pop(series.key, None)
            if self.catch_up() and (saved := self._attempt(lambda: self.strict.save(series), None)):
                return saved
            self._held_series[series.key] = series
            return series

    def remember(self, name: str, value: object) -> None:
        with self._mutex:
            self._held_settings[name] = value
            self.catch_up()

    def add_puzzle(self, puzzle: PuzzleRecord) -> None:
        with self._mutex:
            self._held_puzzles.append(puzzle)
            self.catch_up()

    def catch_up(self) -> bool:
        """Store what was held back, and say whether all of it is stored. Call it before leaving."""
        with self._mutex:
            self._attempt(self._store_held, None)
            return not (self._held_series or self._held_settings or self._held_puzzles)

    def series(self, key: str) -> SeriesRecord | None:
        with self._mutex:
            return self._held_series.get(key) or self._attempt(
                lambda: self.strict.series(key), None
            )

    def series_between(self, first_key: str, last_key: str) -> list[SeriesRecord]:
        with self._mutex:
            held = self._held_series
            stored: list[SeriesRecord] = self._attempt(
                lambda: self.strict.series_between(first_key, last_key), []
            )
            return [
                *(series for series in held.values() if first_key <= series.key <= last_key),
                *(series for series in stored if series.key not in held),
            ]

    def unfinished(self) -> list[SeriesRecord]:
        """The unfinished series, starting with the one that was played last."""
        with self._mutex:
            held = self._held_series
            stored: list[SeriesRecord] = self._attempt(self.strict.unfinished, [])
            return [
                *(series for series in reversed(held.values()) if not series.finished),
                *(series for series in stored if series.key not in held),
            ]

    def is_empty(self) -> bool:
        """Whether it is known that no game has been played."""
        return not self._held_series and self._attempt(lambda: not self.strict.games(1), False)

    def daily_streak(self, today: date) -> Streak:
        return self._attempt(lambda: daily_streak(self.strict, today), Streak())

    def setting(self, name: str) -> Any:
        return self._attempt(lambda: self.strict.setting(name), None)

    def _store_held(self) -> None:
        for key, series in list(self._held_series.items()):
            # If another keypeg has moved first, the session finds that out at its next move.
            with suppress(ChangedElsewhereError):
                self._late_revisions[key, series.revision] = self.strict.save(series).revision
            del self._held_series[key]
        for name, value in list(self._held_settings.items()):
            self.strict.remember(name, value)
            del self._held_settings[name]
        while self._held_puzzles:
            store_puzzle(self.strict, self._held_puzzles[0])
            del self._held_puzzles[0]

    def _attempt(self, work: Callable[[], Result], otherwise: Result) -> Result:
        with self._mutex:
            try:
                return work()
            except LockedError as error:
                self._warn_once(f"{error} {_WHILE_LOCKED}")
                self._retry_soon()
            except HistoryError as error:
                self._warn_once(f"{error} You can play on, but games are not being saved.")
            return otherwise

    def _warn_once(self, warning: str) -> None:
        if not self._has_failed:
            self._warnings.append(warning)
        self._has_failed = True

    def _retry_soon(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = Timer(_SECONDS_BETWEEN_RETRIES, self.catch_up)
        self._retry.daemon = True
        self._retry.start()
