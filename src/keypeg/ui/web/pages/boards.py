"""Showing a session, and carrying out a form that was sent to it."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from starlette.responses import Response

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control
from keypeg.play.review_wording import reason_paragraphs
from keypeg.play.series.share import way_to_play
from keypeg.play.sessions.base import AnySession, Transition
from keypeg.play.sessions.commands import Awaiting, Command, PlayAgain, Think
from keypeg.ui.web.drawing.controls import input_for
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.pages.visit import Slow, Visit
from keypeg.ui.web.visitors.commands import SentCommand, as_command, position_of, sent_command

_THINK = {"do": Think.__name__}
_MOVED_ON = "The board had moved on, so nothing more was played. Here it is as it stands."


@dataclass
class Board:
    """A session at an address."""

    visit: Visit
    session: AnySession
    path: str
    is_watched: bool = False  # whether the page looks out for another player's moves

    def answer(self) -> Response | Slow:
        self._refresh()
        if not self.visit.is_post:
            return self.page()
        try:
            sent = sent_command(self.visit.form)
            self._check_room(command := as_command(sent))
            if self.session.is_slow(command) or self._awaits_computer:
                self.visit.visitor.check_thinking(self.session.view.rules)
                return Slow(lambda control: self._carry_out(sent, control), self.page)
            return self._carry_out(sent, None)
        except KeypegError as error:
            return self.page(error)

    def page(self, error: KeypegError | None = None) -> Response:
        view, activity = self.session.view, self.session.activity
        game_id = getattr(view, "game_id", None)
        return self.visit.page(
            "review.html" if activity == "review" else "board.html",
            error,
            path=self.path,
            view=view,
            activity=activity,
            allowed={command.__name__ for command in view.allowed},
            position=position_of(view),
            input=input_for(view, activity, self.visit.request.query_params),
            challenge=game_id and way_to_play(game_id, self.visit.player.site),
            reason_paragraphs=reason_paragraphs,
            is_watched=self.is_watched,
            sent=self.visit.form if error else {},
        )

    @property
    def _awaits_computer(self) -> bool:
        return self.session.view.awaiting is Awaiting.COMPUTER

    def _refresh(self) -> None:
        self.session.refresh()

    def _check_room(self, command: Command) -> None:
        if isinstance(command, PlayAgain):
            self.visit.visitor.check_room()

    def _carry_out(self, sent: SentCommand, control: Control | None) -> Response:
        # After a restart, the computer's guess must be made again before it can be scored.
        if self._awaits_computer:
            self._commit(_THINK, self.session.prepare(Think(), control))
        if sent != _THINK:
            if self.visit.form.get("position") != position_of(self.session.view):
                raise RefusedError(HTTPStatus.CONFLICT, _MOVED_ON)
            self._commit(sent, self.session.prepare(as_command(sent), control))
        return self.page() if self.visit.wants_page else self.visit.redirect(self.path)

    def _commit(self, sent: SentCommand, transition: Transition[Any]) -> None:
        if not self.session.commit(transition):
            raise RefusedError(HTTPStatus.CONFLICT, _MOVED_ON)
