"""The list of past games, and their reviews, whose addresses last as long as the history."""

from collections.abc import Sequence

from starlette.responses import Response

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control
from keypeg.play.menus.past_games import PastGames, read_number
from keypeg.play.sessions.commands import Think
from keypeg.play.sessions.review import StoredReviewSession
from keypeg.ui.web.invitation_pages import copy_games_of_matches, lacks_games_of_matches
from keypeg.ui.web.session_pages import GAMES_PATH, journal_path, new_board
from keypeg.ui.web.visit import Slow, Visit

# Beside the first and the last, the pages that a page links to are this far away from it.
_STEPS = (-10, -1, 0, 1, 10)


def past_games_page(
    visit: Visit, place: PastGames | StoredReviewSession, words: Sequence[str]
) -> Response | Slow:
    return _list(visit, place) if isinstance(place, PastGames) else _review(visit, place, words)


def _list(visit: Visit, newest: PastGames) -> Response | Slow:
    """The page sends a form to have games fetched from matches and graded, as both are stored."""
    lacks_games = lacks_games_of_matches(visit)
    if lacks_games and visit.is_post:
        copy_games_of_matches(visit)
    listing = newest.at(read_number(visit.form.get("page", "1"), "page"))
    listing = listing.grading_only(visit.visitor.may_think_about)
    near = (listing.page + step for step in _STEPS)
    pages = sorted({1, listing.pages, *(page for page in near if 1 <= page <= listing.pages)})
    query = f"?page={listing.page}" if listing.page > 1 else ""

    def page(error: KeypegError | None = None, shown: PastGames = listing) -> Response:
        # On a history that cannot be written, the same games would be graded for ever.
        is_stuck = shown is not listing and listing.at(listing.page).games != shown.games
        grades_more = (shown.lacks_grades and not is_stuck) or (lacks_games and not visit.is_post)
        return visit.page(
            "games.html", error, listing=shown, pages=pages, query=query, grades_more=grades_more
        )

    def grade(control: Control) -> Response:
        visit.visitor.check_room()
        return page(None, listing.graded_further(control))

    return Slow(grade, page) if visit.is_post and listing.lacks_grades else page()


def _review(visit: Visit, session: StoredReviewSession, words: Sequence[str]) -> Response | Slow:
    """It is worked out for each request, so it needs no journal and a GET can show it.

    The words may begin with `from` and the key of the board that it is to lead back to.
    """
    if not visit.path.startswith(GAMES_PATH):
        return visit.redirect("/".join([GAMES_PATH, str(session.number), *words]))
    back = GAMES_PATH
    if len(words) >= 2 and words[0] == "from":
        if origin := visit.visitor.history.journal(words[1]):
            back = journal_path(origin)
        words = words[2:]

    def grade(control: Control) -> Response | Slow:
        session.do(Think(), control)
        return new_board(visit, session, words, back)

    visit.visitor.check_thinking(session.view.rules)
    return Slow(grade, visit.refuse)
