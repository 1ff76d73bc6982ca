"""A visitor's own boards, and the pages about any board.

A GET only shows a new session. The first POST opens it, with a journal and an address of its own.
"""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from starlette.responses import PlainTextResponse, Response

from keypeg.core.errors import IllegalError
from keypeg.core.game import Game
from keypeg.core.roles import Role
from keypeg.engine.control import Control
from keypeg.history.records import JournalRecord
from keypeg.play.menus.navigation import NoSuchPlaceError
from keypeg.play.sessions.base import AnySession, Transition
from keypeg.play.sessions.commands import Awaiting, Command, Resign, Think
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.game.view import GameView
from keypeg.play.sessions.journal import Journal
from keypeg.play.sessions.review import ReviewSession
from keypeg.ui.web import limits
from keypeg.ui.web.drawing.help import how_to_play
from keypeg.ui.web.limits import RefusedError
from keypeg.ui.web.pages.boards import Board
from keypeg.ui.web.pages.visit import Slow, Visit
from keypeg.ui.web.visitors.commands import digest, position_of
from keypeg.ui.web.visitors.visitor import OpenBoard

_NOT_OPEN = "That board is not open in this browser. Whatever is unfinished is in the menu."


def board(visit: Visit) -> Response | Slow:
    if answer := _open_board(visit, visit.request.path_params["key"], visit.words):
        return answer
    raise RefusedError(HTTPStatus.NOT_FOUND, _NOT_OPEN)


def new_board(
    visit: Visit, session: AnySession, words: Sequence[str] = (), back: str = ""
) -> Response | Slow:
    """The mark of the first form becomes the key, so a form that is sent twice opens one board."""
    roles = session.plan.roles if isinstance(session, GameSession) else set()
    if session.view.awaiting is Awaiting.COMPUTER or roles & {Role.MAKE, Role.EVIL}:
        visit.visitor.check_thinking(session.view.rules)
    if visit.is_post and not words and (answer := _open_board(visit, visit.mark, ())):
        return answer
    return answer_at(_OwnBoard(visit, session, visit.path_before(words), back), words)


def answer_at(board: Board, words: Sequence[str]) -> Response | Slow:
    """The board itself, or the page about it that the words after its address name."""
    visit, session, view = board.visit, board.session, board.session.view
    earlier = view.earlier if isinstance(view, GameView) else ()
    match words:
        case []:
            return board.answer()
        case ["help"]:
            explained = how_to_play(view, session.activity)
            return visit.page("how_to_play.html", back=board.path, view=view, how=explained)
        case ["lesson"] if isinstance(view, GameView) and view.has_lesson:
            visit.visitor.check_thinking(view.rules)
            return Slow(lambda c: PlainTextResponse(view.lesson(c)), visit.refuse, is_awaited=False)
        case ["review"] if view.can_review:
            return _review(board, view.game, view.secret)
        case ["review"]:
            raise IllegalError("This game cannot be reviewed until it is over.")
        case ["review", text] if number := _number(text, len(earlier)):
            return _review(board, earlier[number - 1].game, earlier[number - 1].shown_secret)
        case ["retry", text] if isinstance(session, ReviewSession) and view.review:
            if row := _number(text, view.row_count):
                return new_board(visit, session.retry(row), back=board.path)
    raise NoSuchPlaceError("There is no such page.")


def journal_path(record: JournalRecord) -> str:
    return f"/board/{record.key}"


def _number(text: str, most: int) -> int | None:
    return next((number for number in range(1, most + 1) if str(number) == text), None)


def _review(board: Board, game: Game, secret: str | None) -> Response | Slow:
    return new_board(board.visit, ReviewSession(game, secret), back=board.path)


class _OwnBoard(Board):
    """A board that gets a journal with its first command."""

    opened: OpenBoard | None = None

    @property
    def position(self) -> str:
        if isinstance(self.session, GameSession):
            return position_of(self.session.view, self.session.plan.replays)
        commands = self.opened.journal.record.commands if self.opened else ()
        return position_of(self.session.view, len(commands))

    @property
    def game_identity(self) -> str:
        """A stored game is the same game at whatever address it is opened."""
        if isinstance(self.session, GameSession) and self.session.is_stored:
            return digest(self.session.key, self.session.view.heading)
        return super().game_identity

    def _check_room(self, command: Command) -> None:
        if self.opened:
            if not isinstance(command, Resign):  # or it would wait in the menu for ever
                limits.check_journal(self.opened.journal.record)
            super()._check_room(command)
        else:
            self.visit.visitor.check_room()

    def _commit(self, transition: Transition[Any]) -> None:
        visit = self.visit
        opened = self.opened or OpenBoard(
            Journal.start(visit.player, self.session, visit.mark, back=self.back)
        )
        super()._commit(transition)
        self.opened, self.path = visit.visitor.keep(opened), journal_path(opened.journal.record)
        opened.history_stamp = visit.visitor.history_stamp()
        # The computer's move may be followed by a refusal, and then the form has not been done.
        if not isinstance(transition.command, Think):
            opened.forms_done.append(visit.mark)


def _open_board(visit: Visit, key: str, words: Sequence[str]) -> Response | Slow | None:
    """The answer of the board with that key, if the visitor has one."""

    def answer(opened: OpenBoard) -> Response | Slow:
        record = opened.journal.record
        if visit.is_post and visit.mark in opened.forms_done:
            return visit.redirect(journal_path(record))
        back = record.opening.get("back", "")
        own = _OwnBoard(visit, opened.journal.session, journal_path(record), back)
        own.opened = opened
        return answer_at(own, words)

    visitor = visit.visitor
    if opened := visitor.board_in_memory(key):
        return answer(opened)
    if (stored := visitor.stored_journal(key)) is None:
        return None
    if stored.opening.get("activity") == GameSession.activity:
        return answer(visitor.restore(stored, Control()))
    return Slow(lambda control: answer(visitor.restore(stored, control)), visit.refuse)
