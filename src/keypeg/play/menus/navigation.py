"""Finding a destination by the words that lead to it, as an address in a browser gives them."""

from collections.abc import Sequence

from keypeg.core.errors import KeypegError
from keypeg.core.text import quote
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.items import Destination, Entry, Form, Menu, Question
from keypeg.play.player import Player
from keypeg.play.sessions.base import Session


class NoSuchPlaceError(KeypegError):
    """A word leads nowhere."""


def follow(
    start: Destination, words: Sequence[str], player: Player
) -> tuple[Destination, Sequence[str]]:
    """Each word chooses an entry, answers a question, or names a day of the calendar.

    Any words that are left when a session is reached are returned with it.
    """
    place = start
    for index, word in enumerate(words):
        match place:
            case Menu(_, entries):
                place = _chosen(entries(player), word).open(player)
            case Form(_, _, starts):
                place = _chosen(starts, word).open(player)
            case Question(_, _, answer):
                place = answer(word)
            case Calendar():
                place = place.play(place.read(word))
            case Session():
                return place, words[index:]
            case _:
                _chosen((), word)
    return place, ()


def _chosen(entries: Sequence[Entry], word: str) -> Entry:
    for entry in entries:
        if entry.word == word:
            return entry
    raise NoSuchPlaceError(f"There is nothing here by the name {quote(word)}.")
