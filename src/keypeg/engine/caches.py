"""What a process keeps of its work: two stores, each within a limit on memory.

Nothing that is kept changes a result. A child that is forked gets a copy of each store, and one
that is spawned starts with none.
"""

import os
import sys
import threading
from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import LRUCache

from keypeg.core.rules import Rules
from keypeg.files import MEGABYTE

Kept = TypeVar("Kept")


class Store:
    """Keeps values up to a total size, and drops the one that was used longest ago to make room."""

    def __init__(self, limit: int) -> None:
        self._entries = LRUCache[Hashable, tuple[Any, int]](limit, getsizeof=itemgetter(1))
        self._lock = threading.RLock()
        if hasattr(os, "register_at_fork"):
            # A fork waits for the lock, so that a child never inherits a change that is half made.
            release = self._lock.release
            os.register_at_fork(
                before=self._lock.acquire, after_in_parent=release, after_in_child=release
            )

    def get(self, key: Hashable, make: Callable[[], Kept], size: Callable[[Kept], int]) -> Kept:
        """Return the value for this key, which is made if it is missing.

        `size` gives the most bytes that the value can grow to. `make` runs outside the lock, so two
        threads may both make a value. Both then get the one that was stored first.
        """
        value: Kept
        with self._lock:
            try:
                value = self._entries[key][0]
                return value
            except KeyError:
                pass
        value = make()
        entry = value, size(value)
        if entry[1] <= self._entries.maxsize:
            with self._lock:
                value = self._entries.setdefault(key, entry)[0]
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


# The tables of a board, and the answers about single positions.
BOARDS = Store(448 * MEGABYTE)
# Answers are seldom wanted again after their game, and more would make a long run's memory creep.
ANSWERS = Store(4 * MEGABYTE)


def rules_key(rules: Rules) -> Hashable:
    """A key for the stores. Boards with one fingerprint may still write their codes differently."""
    spelling = (rules.codes, rules.extra_guesses) if rules.spellings else ()
    return rules.fingerprint, rules.symbols, spelling


def clear_caches() -> None:
    BOARDS.clear()
    ANSWERS.clear()


# Before Python 3.12, `functools.cached_property` holds one lock for all the objects of a class. So
# threads wait for each other's positions, and a child that is forked meanwhile waits for ever.
if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property
else:

    class cached_property:  # noqa: N801 (it stands in for the standard one)
        def __init__(self, find: Callable[[Any], Any]) -> None:
            self._find, self.__doc__ = find, find.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self._find.__name__, self._find(instance))
