"""A review in line mode, and the retry of its rows."""

import re

from keypeg.coach.reviews.review import Review
from keypeg.play.sessions.commands import Guess, Think
from keypeg.play.sessions.review import RetrySession, ReviewSession
from keypeg.ui.line.console import Console, is_terminal
from keypeg.ui.line.pegs import draw_rows
from keypeg.ui.reports.advice import review_lines

_ROW = re.compile(r"row\s*([0-9]{1,4})\b\s*(.*)", re.IGNORECASE)
_RETRY_HELP = "Type a guess, or row 2 to go to that row, or press Enter to stop."


class ReviewDialogue:
    def __init__(self, console: Console, session: ReviewSession) -> None:
        self.console, self.session = console, session

    def graded(self) -> Review:
        if self.session.view.review is None:
            self.console.warn(*self.session.do(Think(), self.console.control).notes)
        assert self.session.view.review
        return self.session.view.review

    def show(self) -> None:
        with self.console.narrowed(None):  # the table is wider than a ZX81
            self.console.say(*review_lines(self.graded()))

    def run(self) -> None:
        self.show()
        if self.graded().costliest or is_terminal():
            self.offer_retry(self.graded().costliest or 1)

    def obey(self, typed: str) -> bool:
        """Carry out `review`, or `retry` with an optional row and guess. Return False otherwise."""
        match typed.lower().split(maxsplit=1):
            case ["review" | "r"]:
                self.show()
                if row := self.graded().costliest:
                    self.console.say(f"Type retry to try row {row} again, or retry row N.")
            case ["retry", *rest]:
                self.graded()
                row, guess = _row_and_guess("".join(rest))
                if guess:
                    self._compare(self.session.retry(row), guess)
                else:
                    self.offer_retry(row)
            case _:
                return False
        return True

    def offer_retry(self, row: int | None = None) -> None:
        """Take other guesses for that row, or else for the costliest, until an empty line."""
        retry = self._open(row)

        def read(typed: str) -> bool:
            nonlocal retry
            row, guess = _row_and_guess(typed)
            retry = retry if row is None else self._open(row)
            if guess:
                self._compare(retry, guess)
            return bool(typed)

        while self.console.ask("Retry> ", read, _RETRY_HELP, may_be_empty=True):
            pass

    def _open(self, row: int | None) -> RetrySession:
        console, retry = self.console, self.session.retry(row)
        view = retry.view
        console.gap()
        console.say(
            f"Try another guess for row {view.row_count}, type row N for another row, "
            "or press Enter to stop."
        )
        console.show(*draw_rows(view.rules, "Row", view.game.rows, styled=console.styled))
        return retry

    def _compare(self, retry: RetrySession, guess: str) -> None:
        self.console.say(*retry.do(Guess(guess), self.console.control).tries[-1].sentences)


def _row_and_guess(typed: str) -> tuple[int | None, str]:
    found = _ROW.fullmatch(typed)
    return (int(found[1]), found[2]) if found else (None, typed)
