"""A visitor's own sessions. A GET only shows a new one, and the first POST opens it."""

from collections.abc import Callable

from starlette.responses import Response

from keypeg.core.errors import IllegalError
from keypeg.play.sessions.base import AnySession, View
from keypeg.play.sessions.review import ReviewSession
from keypeg.ui.web.pages.boards import Board
from keypeg.ui.web.pages.visit import Slow, Visit
from keypeg.ui.web.visitors.commands import SentCommand
from keypeg.ui.web.visitors.journal import Journal, is_of_a_game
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
    visitor = visit.visitor
    visitor.check_board(session.view.rules)
    if not visit.is_post:
        return Board(visit, session, visit.path).page()
    key = visit.form.get("mark", "")
    if not visitor.journal_path(key).exists():
        visitor.check_room()
        visitor.open(key, opening(), session)
    return _with_journal(visit, key, lambda journal: _answer(visit, journal))


def _key(visit: Visit) -> str:
    return str(visit.request.path_params["key"])


def _with_journal(
    visit: Visit, key: str, then: Callable[[Journal], Response | Slow]
) -> Response | Slow:
    visitor = visit.visitor
    path = visitor.journal_path(key)
    if journal := visitor.journal_in_memory(key):
        return then(journal)
    if is_of_a_game(path) or not path.exists():
        return then(visitor.restore(key))
    return Slow(lambda control: then(visitor.restore(key, control)), visit.refuse)


def _answer(visit: Visit, journal: Journal) -> Response | Slow:
    path, mark = f"/board/{journal.key}", visit.form.get("mark", "")

    def note(sent: SentCommand) -> None:
        journal.add(sent)
        journal.forms_done.append(mark)

    if visit.is_post and mark and mark in journal.forms_done:
        return visit.redirect(path)
    return Board(visit, journal.session, path, note).answer()
