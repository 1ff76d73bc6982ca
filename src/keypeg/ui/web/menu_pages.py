"""The destinations of the menu. An address gives the words that lead to one."""

from collections.abc import Sequence
from urllib.parse import quote

from starlette.responses import Response

from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control
from keypeg.history.records import Daily, JournalRecord
from keypeg.play.dailies import WEEKDAYS, Standing, next_code
from keypeg.play.display.help_texts import TOPICS
from keypeg.play.display.narration import Report
from keypeg.play.menus.daily_calendar import Calendar, read_date
from keypeg.play.menus.entries import CALENDARS, ENTRIES
from keypeg.play.menus.items import (
    Destination,
    Form,
    HelpPages,
    Menu,
    NoSuchPlaceError,
    Prompt,
    follow,
)
from keypeg.play.menus.past_games import PastGames
from keypeg.play.menus.unfinished import ALL_WAITING, every_entry
from keypeg.play.player import Player
from keypeg.play.sessions.review import StoredReviewSession
from keypeg.ui.web.first_page import (
    GROUPS,
    INVITE,
    PAGE_ENTRIES,
    first_page,
    group_page,
    group_path,
    unfinished_page,
)
from keypeg.ui.web.form_pages import answer_form
from keypeg.ui.web.help_pages import how_to
from keypeg.ui.web.print_page import PRINT
from keypeg.ui.web.review_pages import past_games_page
from keypeg.ui.web.session_pages import journal_path, new_board
from keypeg.ui.web.visit import Slow, Visit

# Only a browser can invite or print, so it adds those to the forms with these words.
_BROWSERS_OWN_STARTS = {"word-games": INVITE, "puzzle": PRINT}


def place(visit: Visit) -> Response | Slow:
    return _place(visit, visit.words) if visit.words else first_page(visit)


def daily(which: Daily, visit: Visit) -> Response | Slow:
    return _place(visit, [which.word, *visit.words])


def challenge(visit: Visit) -> Response | Slow:
    return _place(visit, ["id", visit.request.path_params["game_id"], *visit.words])


def _place(visit: Visit, words: Sequence[str]) -> Response | Slow:
    player = visit.player
    if group := GROUPS.get("/".join(words)):
        return group_page(visit, group)
    if words == [ALL_WAITING.word]:
        return unfinished_page(visit)
    destination, rest = _destination_of(words, player)
    match destination:
        case Menu(title, entries):
            return visit.page("menu.html", title=title, entries=entries(player))
        case Form():
            return _form(visit, destination)
        case Prompt():
            return _question(visit, destination)
        case HelpPages(pages, role):
            how = role and how_to(role, player.settings.rules)
            heading = TOPICS[words[-1]].description if how and words[-1] in TOPICS else "Help"
            return visit.page(
                "reading.html", heading=heading, pages=pages, how=how, back="/play/topics"
            )
        case Report():
            return _report(visit, destination)
        case Calendar():
            return _calendar(visit, destination)
        case PastGames() | StoredReviewSession():
            return past_games_page(visit, destination, rest)
        case JournalRecord():
            return visit.redirect(journal_path(destination))
        case None:
            raise NoSuchPlaceError("There is no such page.")
        case session:
            is_from_a_menu = words == visit.words  # and not from a link that was sent
            return new_board(visit, session, rest, group_path(words[0]) if is_from_a_menu else "")


def _destination_of(words: Sequence[str], player: Player) -> tuple[Destination, Sequence[str]]:
    """Only unfinished games need the history, so it is read only if one of them may be meant."""
    is_fixed = words[0] in PAGE_ENTRIES
    menu = Menu("keypeg", (lambda _: [*PAGE_ENTRIES.values()]) if is_fixed else every_entry)
    return follow(menu, words, player)


def _form(visit: Visit, form: Form) -> Response:
    def next_path() -> str:
        return f"{visit.path}/{quote(visit.form.get('start', ''), safe='')}".removesuffix("/")

    if own := _BROWSERS_OWN_STARTS.get("/".join(visit.words)):
        form = form._replace(starts=[*form.starts, own])
    template = "boards.html" if form.below else "form.html"
    back = visit.path.rpartition("/")[0] if len(visit.words) > 1 else group_path(visit.words[0])
    return answer_form(visit, form.fields, template, next_path, form=form, back=back)


def _question(visit: Visit, question: Prompt) -> Response:
    typed, error = visit.form.get("answer", ""), None
    if typed:
        try:
            return visit.redirect(f"{visit.path}/{quote(question.word(typed), safe='')}")
        except KeypegError as refusal:
            error = refusal
    back = group_path(visit.words[0]) if visit.words else ""
    return visit.page("question.html", error, question=question, typed=typed, back=back)


def _report(visit: Visit, report: Report) -> Response | Slow:
    def page(error: KeypegError | None = None, shown: Report = report) -> Response:
        return visit.page("report.html", error, report=shown, entries=ENTRIES)

    def improve(control: Control) -> Response:
        assert report.improve
        visit.visitor.check_room()
        better = report.improve(control)
        # On a history that cannot be written, the same games would be graded for ever.
        is_stuck = better.sections == report.sections
        return page(None, better._replace(improve=None) if is_stuck else better)

    return Slow(improve, page) if visit.is_post and report.improve else page()


def _calendar(visit: Visit, calendar: Calendar) -> Response:
    if typed := visit.form.get("month"):
        calendar = calendar._replace(chosen=read_date(typed, calendar.player.today)).moved(0)
    later = calendar.turned(1).chosen
    return visit.page(
        "calendar.html",
        title=ENTRIES[CALENDARS[calendar.daily]].label,
        back=group_path(CALENDARS[calendar.daily]),
        month=calendar.month(),
        earlier=calendar.turned(-1).chosen,
        later=later if later.month != calendar.chosen.month else None,
        weekdays=WEEKDAYS,
        upcoming=next_code(calendar.player, calendar.daily),
        standings=[standing for standing in Standing if standing.mark],
    )
