"""What menus and forms are made of, and how words lead through them to a destination."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from keypeg.core.errors import KeypegError, MalformedError, TooLargeError
from keypeg.core.roles import Role
from keypeg.core.rules import Rules
from keypeg.core.text import counted, listed, quote
from keypeg.formats.texts_file import Page
from keypeg.history.records import JournalRecord
from keypeg.play.display.boards import OfferedBoard
from keypeg.play.display.narration import Report
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.past_games import PastGames, read_number
from keypeg.play.player import Player
from keypeg.play.player_names import read_name
from keypeg.play.sessions.session import AnySession, Session
from keypeg.play.settings import Settings

NO_LIST = "none"
_MOST_DIGITS = 30


class Draft(NamedTuple):
    """Settings that the player has yet to be given."""

    settings: Settings
    notices: tuple[str, ...] = ()  # on how the last answer was read

    def changed(self, **changes: Any) -> "Draft":
        return self._replace(settings=replace(self.settings, **changes))


@dataclass(frozen=True)
class Field:
    """One line of a form. It shows a value, and turns an answer into changed settings.

    The words of `choices` are the answers, and each is shown as the text beside it, which may be
    typed too.
    """

    label: str
    kind: Literal["choice", "number", "text"]
    value: str
    apply: Callable[[Any], Draft]
    choices: Mapping[str, str] | None = None
    note: str = ""
    advice: str = ""  # on how to answer, for when the field is asked by itself
    question: str = ""  # its title, where that differs from the label, which scripts may type
    on_sheet: bool = True  # the full screen passes over a form that has no such field
    # A field whose answer names a file also takes the text of that file.
    paste: Callable[[str], Draft] | None = None
    boards: Mapping[str, OfferedBoard] = field(default_factory=dict)  # to draw for the choices
    folds_under: str = ""  # the title under which a page may hide it, as few people change it
    if_empty: str = ""  # what is shown for a text that may be left empty, as a name may

    @property
    def title(self) -> str:
        return self.question or self.label

    @property
    def shown(self) -> str:
        return self.choices[self.value] if self.choices else self.value or self.if_empty

    def answer(self, typed: str) -> Draft:
        if self.choices:
            by_text = {text.lower(): word for word, text in self.choices.items()}
            is_text = typed.lower() in by_text and typed.lower() not in self.choices
            word = by_text[typed.lower()] if is_text else choose_word(typed, self.choices)
            return self.apply(word)
        if self.kind == "text":
            return self.apply(typed)
        if not typed.removeprefix("-").isdecimal():
            raise MalformedError(f"{quote(typed)} is not a number.")
        if len(typed) > _MOST_DIGITS:
            raise TooLargeError(f"{quote(typed)} is far too large.")
        return self.apply(int(typed))

    def step(self, by: int) -> Draft:
        """Go to the next number or choice, or to the one before."""
        if not self.choices:
            return self.apply(int(self.value) + by)
        words = list(self.choices)
        return self.apply(words[(words.index(self.value) + by) % len(words)])


def choose_word(typed: str, words: Collection[str]) -> str:
    """The word that was typed, whole or by its first letters."""
    start = typed.lower()
    matching = [start] if start in words else [word for word in words if word.startswith(start)]
    if len(matching) != 1:
        raise MalformedError(f"Type {listed(words, 'or')}.")
    return matching[0]


def choice_field(
    label: str, choices: Iterable[str], value: str, apply: Callable[[str], Draft], **more: Any
) -> Field:
    shown = choices if isinstance(choices, Mapping) else {word: word for word in choices}
    return Field(label, "choice", value, apply, shown, **more)


def number_field(label: str, value: int, apply: Callable[[int], Draft], **more: Any) -> Field:
    return Field(label, "number", str(value), apply, **more)


def switch_field(label: str, is_on: bool, apply: Callable[[bool], Draft], **more: Any) -> Field:
    value = "yes" if is_on else "no"
    return choice_field(label, ["yes", "no"], value, lambda word: apply(word == "yes"), **more)


def name_field(label: str, name: str, apply: Callable[[str], Draft], if_empty: str) -> Field:
    def read(typed: str) -> Draft:
        return apply("" if typed.lower() == "none" else read_name(typed))

    return Field(label, "text", name, read, advice="Type a name, or none.", if_empty=if_empty)


def list_field(
    draft: Draft,
    label: str,
    codes: Sequence[str],
    noun: str,
    apply: Callable[[Sequence[str]], Draft],
    are_extra: bool = False,
    **more: Any,
) -> Field:
    """A list of codes, from a file or a paste. `apply` is given no codes to drop the list."""
    from keypeg.reading.lists import CodeFile, Wanted, parse_code_file, read_code_file

    shown = counted(len(codes), noun) if codes else NO_LIST
    pegs = draft.settings.rules.pegs
    wanted = Wanted(played=[pegs], are_extra=True) if are_extra else Wanted(usual=pegs)

    def taken(found: CodeFile) -> Draft:
        return apply(found.codes)._replace(notices=tuple(found.notices))

    def read(path: str) -> Draft:
        if path == shown:
            return draft
        if path.lower() == NO_LIST:
            return apply(())
        return taken(read_code_file(Path(path).expanduser().absolute(), wanted))

    def paste(text: str) -> Draft:
        is_none = text.strip().lower() == NO_LIST
        return apply(()) if is_none else taken(parse_code_file(text, wanted))

    advice = f"Type the name of a file that lists them, or {NO_LIST}."
    return Field(label, "text", shown, read, advice=advice, paste=paste, **more)


class Entry(NamedTuple):
    """One thing to choose. `word` is its permanent name, which a player or a script can type."""

    word: str
    label: str
    open: "Callable[[Player], Destination]"
    detail: str = ""
    key: str = ""  # in place of a number, so that it can come and go without renumbering the rest
    is_offer: bool = False  # a front end may show an offer beside the list, and not in it
    is_won: bool = False  # for a front end to mark
    note: str = ""  # more about it, for a front end that has a cursor


class Menu(NamedTuple):
    """A list of entries. It is built anew each time it is shown, as it depends on the history."""

    title: str
    entries: Callable[[Player], Sequence[Entry]]
    footnote: Callable[[Player], str] = lambda _: ""


class Form(NamedTuple):
    """Settings to change, and then the ways of going on with them, if there are any.

    An answer may add fields or take some away, so they are listed anew after each.
    """

    title: str
    fields: Callable[[Draft], Iterable[Field]]
    starts: Sequence[Entry] = ()
    zx_title_screen: Sequence[Page] | None = None  # for a form that has the ZX81's look
    pegs_of: Callable[[Settings], Rules] | None = None  # the board whose pegs are drawn with it
    # Where there are these, a front end that draws shows only the first field, which is a choice
    # of boards. They lead to forms that have the other fields.
    below: Sequence[Entry] = ()


class Prompt(NamedTuple):
    """A request for one line of text. `answer` returns the next destination, or raises an error."""

    label: str
    advice: str
    answer: "Callable[[str], Destination]"
    word: Callable[[str], str]  # the short form of an answer, for an address
    is_preamble: Callable[[str], bool]  # of a paste whose answer comes on a later line


class HelpPages(NamedTuple):
    pages: Sequence[Page]
    role: Role | None = None  # if they are the rules of that role, which a front end may draw


# A journal is restored by the front end, as that may be slow. None leads back to where the player
# came from.
Destination: TypeAlias = (
    Menu
    | Form
    | Prompt
    | HelpPages
    | Report
    | Calendar
    | PastGames
    | AnySession
    | JournalRecord
    | None
)


class NoSuchPlaceError(KeypegError):
    """A word leads nowhere."""


def follow(
    start: Destination, words: Sequence[str], player: Player
) -> tuple[Destination, Sequence[str]]:
    """Each word chooses an entry, answers a question, or names a day or a past game.

    Any words that are left when a session is reached are returned with it.
    """
    place = start
    for index, word in enumerate(words):
        match place:
            case Menu(_, entries):
                place = _chosen(entries(player), word).open(player)
            case Form(starts=starts, below=below):
                place = _chosen([*starts, *below], word).open(player)
            case Prompt(_, _, answer):
                place = answer(word)
            case Calendar():
                place = place.play(place.read(word))
            case PastGames():
                place = place.open(read_number(word))
            case Session():
                return place, words[index:]
            case _:
                raise _no_such_place(word)
    return place, ()


def _chosen(entries: Sequence[Entry], word: str) -> Entry:
    for entry in entries:
        if entry.word == word:
            return entry
    raise _no_such_place(word)


def _no_such_place(word: str) -> NoSuchPlaceError:
    return NoSuchPlaceError(f"There is nothing here by the name {quote(word)}.")
