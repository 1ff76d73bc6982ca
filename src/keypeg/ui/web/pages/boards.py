"""Showing a session, and carrying out a form that was sent to it."""

from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from starlette.responses import Response

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control
from keypeg.play.review_wording import reason_paragraphs
from keypeg.play.series.share import way_to_play
from keypeg.play.sessions.base import AnySession, Transition
from keypeg.play.sessions.commands import AskGuess, AskHint, Awaiting, Command, PlayAgain, Think
from keypeg.play.sessions.game.view import GameView
from keypeg.ui.web.drawing.controls import input_for
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.pages.visit import Slow, Visit
from keypeg.ui.web.visitors.commands import digest, position_of, read_command

_MOVED_ON = "The board had moved on, so nothing more was played. Here it is as it stands."


@dataclass
class Board:
    """A session at an address. `back` is the path of the board that led to it, if one did."""

    visit: Visit
    session: AnySession
    path: str
    back: str = ""
    is_watched: bool = False  # whether the page looks out for another player's moves

    @property
    def position(self) -> str:
        return position_of(self.session.view)

    @property
    def game_identity(self) -> str:
        """The page's script keeps the pegs of each game apart by this."""
        return digest(self.path, self.session.view.heading)

    def answer(self) -> Response | Slow:
        if not self.visit.is_post:
            return self.page()
        try:
            self._check_room(command := read_command(self.visit.form))
            if self.session.is_slow(command) or self._awaits_computer:
                self.visit.visitor.check_thinking(self.session.view.rules)
                return Slow(lambda control: self._carry_out(command, control), self.page)
            return self._carry_out(command, None)
        except KeypegError as error:
            return self.page(error)

    def page(self, error: KeypegError | None = None) -> Response:
        view, activity = self.session.view, self.session.activity
        may_think = self.visit.visitor.may_think_about(view.rules)
        if not may_think:
            view = replace(view, allowed=view.allowed - {AskHint, AskGuess}, can_review=False)
        # A query sets what is being entered. That ends with its move, and not with a refusal.
        is_done = self.visit.is_post and (not error or self._is_stale)
        entry = input_for(view, activity, {} if is_done else self.visit.request.query_params)
        game_id = getattr(view, "game_id", None)
        return self.visit.page(
            "review.html" if activity == "review" else "board.html",
            error,
            path=self.path,
            query=entry.query if entry else "",
            back=self.back,
            view=view,
            activity=activity,
            allowed={command.__name__ for command in view.allowed},
            position=self.position,
            game_identity=self.game_identity,
            input=entry,
            challenge=game_id and way_to_play(game_id, self.visit.player.site),
            reason_paragraphs=reason_paragraphs,
            is_watched=self.is_watched,
            has_lesson=may_think and isinstance(view, GameView) and view.has_lesson,
            sent={} if is_done or not error else self.visit.form,
        )

    @property
    def _awaits_computer(self) -> bool:
        return self.session.view.awaiting is Awaiting.COMPUTER

    @property
    def _is_stale(self) -> bool:
        return self.visit.form.get("position") != self.position

    def _check_room(self, command: Command) -> None:
        if isinstance(command, PlayAgain):
            self.visit.visitor.check_room()

    def _carry_out(self, command: Command, control: Control | None) -> Response:
        # After a restart, the computer's guess must be made again before it can be scored.
        if self._awaits_computer and (isinstance(command, Think) or self._is_stale):
            self._commit(self.session.prepare(Think(), control))
        if not isinstance(command, Think):
            if self._is_stale:
                raise RefusedError(HTTPStatus.CONFLICT, _MOVED_ON)
            self._commit(self.session.prepare(command, control))
        return self.page() if self.visit.wants_page else self.visit.redirect(self.path)

    def _commit(self, transition: Transition[Any]) -> None:
        if not self.session.commit(transition):
            raise RefusedError(HTTPStatus.CONFLICT, _MOVED_ON)
