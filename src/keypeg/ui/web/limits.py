"""What a server takes on, and how it refuses the rest."""

import time
from http import HTTPStatus

from keypeg.core.errors import KeypegError, TooLargeError
from keypeg.core.rules import Rules
from keypeg.files import MEGABYTE

REQUEST_BYTES = MEGABYTE
REQUEST_FIELDS = 100
SECONDS_TO_SEND = 20
CONNECTIONS = 2000

MOVES_WAITING = 400
THOUGHTS_WAITING = 40
SECONDS_OF_THOUGHT = 60

GUESTS = 1000
GUESTS_IN_MEMORY = 400
IDLE_DAYS = 90
GUEST_BYTES = 20 * MEGABYTE
GUEST_CODES = 100_000
OPEN_BOARDS = 12
OPEN_BOARDS_IN_MEMORY = 3

REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 20, 100
# A whole class may arrive from one address, before any of them is a guest.
STRANGERS_AN_ADDRESS = 10
_MOST_RATES_KEPT = 10_000


class RefusedError(KeypegError):
    """A refusal that has an HTTP status of its own."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def check_guest_board(rules: Rules) -> None:
    if (codes := max(rules.secret_count, rules.guess_count)) > GUEST_CODES:
        raise TooLargeError(
            f"This board has {codes:,} codes, and a shared server takes up to {GUEST_CODES:,}."
        )


class RateLimit:
    """A token bucket for each sender."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._buckets: dict[str, tuple[float, float]] = {}  # the tokens left, and when

    def charge(self, sender: str) -> None:
        now = time.monotonic()
        tokens, then = self._buckets.pop(sender, (self._at_once, now))
        tokens = min(self._at_once, tokens + (now - then) * self._a_second)
        self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens), now
        if len(self._buckets) > _MOST_RATES_KEPT:
            del self._buckets[next(iter(self._buckets))]
        if tokens < 1:
            raise RefusedError(
                HTTPStatus.TOO_MANY_REQUESTS, "That is too many requests. Wait a moment."
            )
