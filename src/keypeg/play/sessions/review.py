"""The review of a game, and another try at any of its rows."""

from contextlib import suppress
from dataclasses import dataclass

from keypeg.coach.reviews.review import Review, review
from keypeg.core.errors import IllegalError
from keypeg.core.game import Game
from keypeg.core.roles import Aid, Role
from keypeg.engine.control import Control
from keypeg.history.database import HistoryError
from keypeg.history.store import History
from keypeg.play.narration import Paragraph
from keypeg.play.sessions.base import Opening, Session, Transition, View
from keypeg.play.sessions.commands import Awaiting, Command, Think
from keypeg.play.sessions.retry import RetrySession


@dataclass(frozen=True, kw_only=True)
class ReviewView(View):
    review: Review | None  # until the computer has thought


class ReviewSession(Session[Review | None, ReviewView]):
    activity = "review"

    def __init__(
        self, game: Game, secret: str | None = None, unfinished: tuple[History, int] | None = None
    ) -> None:
        """`secret` is given only if the player has been shown it.

        `unfinished` says where the game is stored, if its code is still to be broken.
        """
        self._game, self.secret, self._unfinished = game, secret, unfinished
        super().__init__(None)

    @classmethod
    def of_stored(cls, history: History, number: int | None = None) -> "ReviewSession":
        """Review the game of that number, or else the last one that was finished."""
        number = history.last_finished() if number is None else number
        if number is None:
            raise IllegalError("There is no finished game to review yet.")
        record = history.numbered_game(number)
        is_help = not record.outcome and record.role != Role.MAKE
        return cls(record.game, record.shown_secret, (history, number) if is_help else None)

    @property
    def opening(self) -> Opening:
        return {"rules": self._game.rules.to_json(), "rows": self._game.rows, "secret": self.secret}

    def retry(self, row: int | None = None) -> RetrySession:
        """Another try at that row, or else at the costliest."""
        graded = self.view.review
        assert graded
        if row is None and (row := graded.costliest) is None:
            raise IllegalError("No move cost anything, so name the row that you want to retry.")
        return RetrySession(graded, row, self.secret)

    def _apply(self, state: Review | None, command: Command, control: Control | None) -> Review:
        graded = review(self._game.rules, self._game.rows, control)
        # These are kept once they have been read, so a front end that draws them does not wait.
        _ = graded.lesson, graded.reasons, graded.steps
        return graded

    def _record(self, transition: Transition[Review | None]) -> None:
        if self._unfinished:
            history, number = self._unfinished
            with suppress(HistoryError):  # a history that cannot be written has no record to guard
                history.add_aid(number, Aid.HINT)

    def _describe(self, state: Review | None) -> ReviewView:
        is_help = state and self._unfinished
        return ReviewView(
            heading="Review",
            awaiting=Awaiting.NOTHING if state else Awaiting.COMPUTER,
            allowed=frozenset([] if state else [Think]),
            game=self._game,
            row_count=len(self._game.rows),
            notes=("This game is unfinished, so its review counts as a hint.",) if is_help else (),
            narration=(Paragraph("\n".join(state.summary)),) if state else (),
            review=state,
        )
