"""The first page: a game to start, today's code, what is unfinished, and the groups of the rest."""

from typing import NamedTuple

from starlette.responses import Response

from keypeg.engine.control import Control
from keypeg.history.records import Daily
from keypeg.play.display.boards import short_title
from keypeg.play.menus.entries import (
    ENTRIES,
    LESSON_OFFER,
    entry_for,
    offered,
    todays_code,
    words_entry,
)
from keypeg.play.menus.items import Entry
from keypeg.play.menus.unfinished import ALL_WAITING, Unfinished, unfinished
from keypeg.play.sessions.journal import adopt_journal_files, has_files_to_adopt
from keypeg.ui.web.invitation_pages import ListedMatch, unfinished_matches
from keypeg.ui.web.visit import Slow, Visit

_LINES_OF_UNFINISHED = 3  # which is as many as a small phone shows without scrolling


class Group(NamedTuple):
    """A tile of the first page, which leads to the entries with these words."""

    label: str
    detail: str
    icon: str
    words: tuple[str, ...]


GROUPS = {
    "modes": Group(
        "More games",
        "Puzzles, ZX, evil",
        "puzzle",
        ("puzzle", "match", "ladder", "evil", "zx", "word-games", "calendar", "word-calendar"),
    ),
    "friends": Group(
        "With a friend", "Match, challenge", "invite", ("invite", "duel", "challenge", "id")
    ),
    "coach": Group(
        "Coach",
        "Learn, or get help",
        "learn",
        ("assistant", "word-assistant", "learn", "drill", "review"),
    ),
}
# An invitation has pages of its own, so its entry only lends its words to its group.
INVITE = Entry("invite", "Play a friend", lambda _: None, "A match, each on your own device")
PAGE_ENTRIES = {entry.word: entry for entry in (*ENTRIES.values(), INVITE, ALL_WAITING)}


def first_page(visit: Visit) -> Response | Slow:
    folder = visit.visitor.folder / "boards"

    def adopt(control: Control) -> Response:
        adopt_journal_files(visit.player, folder, control)
        return _page(visit)

    if has_files_to_adopt(visit.player, folder):
        return Slow(adopt, lambda _: _page(visit))
    return _page(visit)


def group_path(word: str) -> str:
    """The address of the group that offers this entry, if one does."""
    return next((f"/play/{name}" for name, group in GROUPS.items() if word in group.words), "")


def group_page(visit: Visit, group: Group) -> Response:
    entries = [INVITE] if INVITE.word in group.words else []
    entries += offered(visit.player, filter(ENTRIES.__contains__, group.words))
    return visit.page("group.html", title=group.label, entries=entries)


def unfinished_page(visit: Visit) -> Response:
    return visit.page("unfinished.html", waiting=_waiting(visit))


def _waiting(visit: Visit) -> list[ListedMatch | Unfinished]:
    """A friend who waits for a move comes first. Each daily has a place of its own."""
    matches = unfinished_matches(visit)
    return [
        *(each for each in matches if each.is_own_turn),
        *(each for each in unfinished(visit.player) if not each.is_todays_code),
        *(each for each in matches if not each.is_own_turn),
    ]


def _page(visit: Visit) -> Response:
    player, waiting = visit.player, _waiting(visit)
    is_new = player.is_offered_lesson
    # The offer of the lesson takes a line, and so does the link to those that do not fit.
    room = _LINES_OF_UNFINISHED - 1 if is_new else _LINES_OF_UNFINISHED
    shown = waiting if len(waiting) <= room else waiting[: room - 1]
    return visit.page(
        "home.html",
        entries=PAGE_ENTRIES,
        groups=GROUPS,
        board=short_title(player.settings.rules),
        today={daily: todays_code(player, daily) for daily in Daily},
        breaking=entry_for(player, "break"),
        words=words_entry(player),
        making=entry_for(player, "make"),
        waiting=shown,
        more_waiting=len(waiting) - len(shown),
        offer=is_new and LESSON_OFFER,
    )
