"""A visitor's own sessions. A GET only shows a new one, and the first POST opens it."""

from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from keypeg.core.errors import IllegalError
from keypeg.engine.control import Control
from keypeg.play.sessions.base import AnySession, Transition, View
from keypeg.play.sessions.commands import Awaiting, Command, Think
from keypeg.play.sessions.review import ReviewSession
from keypeg.ui.web.pages.boards import Board
from keypeg.ui.web.pages.visit import Slow, Visit
from keypeg.ui.web.visitors.commands import SentCommand
from keypeg.ui.web.visitors.journal import Journal, is_slow_to_read
from keypeg.ui.web.visitors.openings import Opening, opening_of, retry_opening


def board(visit: Visit) -> Response | Slow:
    return _with_journal(visit, _key(visit), lambda journal: _answer(visit, journal))


def review(visit: Visit) -> Response | Slow:
    return _with_journal(visit, _key(visit), lambda journal: review_of(visit, journal.session.view))


def retry(visit: Visit) -> Response | Slow:
    def open_retry(journal: Journal) -> Response | Slow:
        session, row = journal.session, visit.request.path_params["row"]
        if not (isinstance(session, ReviewSession) and session.view.review):
            raise IllegalError("A row can be tried again only from the review of its game.")
        return new_board(visit, session.retry(row), lambda: retry_opening(journal.opening, row))

    return _with_journal(visit, _key(visit), open_retry)


def review_of(visit: Visit, view: View) -> Response | Slow:
    if not view.can_review:
        raise IllegalError("This game cannot be reviewed until it is over.")
    session = ReviewSession(view.game, view.secret)
    return new_board(visit, session, lambda: opening_of(session, visit.player))


def new_board(visit: Visit, session: AnySession, opening: Callable[[], Opening]) -> Response | Slow:
    """The mark of the first form becomes the key, so a form that is sent twice opens one board."""
    if session.view.awaiting is Awaiting.COMPUTER:
        visit.visitor.check_thinking(session.view.rules)
    if visit.is_post and visit.visitor.has_board(visit.mark):
        return _with_journal(visit, visit.mark, lambda journal: _answer(visit, journal))
    return _OwnBoard(visit, session, visit.path, opening).answer()


class _OwnBoard(Board):
    """A board with a journal. A new one has only an opening, until a command is carried out."""

    def __init__(
        self, visit: Visit, session: AnySession, path: str, journal: Journal | Callable[[], Opening]
    ) -> None:
        super().__init__(visit, session, path)
        self._journal = journal

    def _refresh(self) -> None:
        """Reading the history is slow, so it is done only if the file has changed."""
        stamp = self.visit.visitor.history_stamp()
        if isinstance(self._journal, Journal) and stamp != self._journal.history_stamp:
            self._journal.history_stamp = stamp
            super()._refresh()

    def _check_room(self, command: Command) -> None:
        if isinstance(self._journal, Journal):
            self._journal.check_room()
            super()._check_room(command)
        else:
            self.visit.visitor.check_room()

    def _commit(self, sent: SentCommand, transition: Transition[Any]) -> None:
        visitor, mark = self.visit.visitor, self.visit.mark
        if not isinstance(self._journal, Journal):
            self._journal = Journal(visitor.journal_path(mark), self._journal(), self.session)
            self.path = _path(self._journal)
            visitor.open(self._journal)
        super()._commit(sent, transition)
        self._journal.history_stamp = visitor.history_stamp()
        # The computer's move may be followed by a refusal, and then the form has not been done.
        self._journal.add(sent, "" if isinstance(transition.command, Think) else mark)


def _key(visit: Visit) -> str:
    return str(visit.request.path_params["key"])


def _path(journal: Journal) -> str:
    return f"/board/{journal.key}"


def _with_journal(
    visit: Visit, key: str, then: Callable[[Journal], Response | Slow]
) -> Response | Slow:
    visitor = visit.visitor
    if journal := visitor.journal_in_memory(key):
        return then(journal)
    if is_slow_to_read(visitor.journal_path(key)):
        return Slow(lambda control: then(visitor.restore(key, control)), visit.refuse)
    return then(visitor.restore(key, Control()))


def _answer(visit: Visit, journal: Journal) -> Response | Slow:
    if visit.is_post and visit.mark in journal.forms_done:
        return visit.redirect(_path(journal))
    return _OwnBoard(visit, journal.session, _path(journal), journal).answer()
