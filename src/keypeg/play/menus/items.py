"""Menus, forms, and the other places to which a choice can lead."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from keypeg.core.rules import Rules
from keypeg.history.records import JournalRecord
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.fields import Draft, Field
from keypeg.play.player import Player
from keypeg.play.reports import Report
from keypeg.play.sessions.base import AnySession
from keypeg.play.settings import Settings
from keypeg.play.texts import Page


class Entry(NamedTuple):
    """One thing to choose. `word` is its permanent name, which a player or a script can type."""

    word: str
    label: str
    open: "Callable[[Player], Destination]"
    detail: str = ""
    key: str = ""  # in place of a number, so that it can come and go without renumbering the rest
    is_offer: bool = False  # an offer is never the entry that Enter chooses at first
    is_done: bool = False  # for a front end to mark


class Menu(NamedTuple):
    """A list of entries. It is built anew each time it is shown, as it depends on the history."""

    title: str
    entries: Callable[[Player], Sequence[Entry]]
    footnote: Callable[[Player], str] = lambda _: ""


class Form(NamedTuple):
    """Settings to change, and then the ways of going on with them, if there are any.

    A front end keeps a `Draft`, replaces it with each answer, and hands its settings to the player.
    """

    title: str
    fields: Callable[[Draft], Iterable[Field]]
    starts: Sequence[Entry] = ()
    zx_title_screen: Sequence[Page] | None = None  # for a form that has the ZX81's look
    pegs_of: Callable[[Settings], Rules] | None = None  # the board whose pegs are drawn with it


class Question(NamedTuple):
    """A request for one line of text. `answer` returns the next destination, or raises an error."""

    label: str
    advice: str
    answer: "Callable[[str], Destination]"
    word: Callable[[str], str]  # the short form of an answer, for an address
    is_preamble: Callable[[str], bool]  # of a paste whose answer comes on a later line


class Reading(NamedTuple):
    pages: Sequence[Page]


# A journal is restored by the front end, as that may be slow. None leads back to where the player
# came from.
Destination: TypeAlias = (
    Menu | Form | Question | Reading | Report | Calendar | AnySession | JournalRecord | None
)
