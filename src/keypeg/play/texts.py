"""The help screens and briefings, by title: the built-in ones, and a file's in their place."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from keypeg.core.errors import MalformedError
from keypeg.core.presets import PRESETS, STANDARD
from keypeg.core.roles import Outcome, Role
from keypeg.core.rules import Rules
from keypeg.core.text import listed, printable, quote
from keypeg.files import read_text
from keypeg.formats.texts_file import Page, parse_texts
from keypeg.play.briefings import write_briefing

__all__ = ["MAIN_TOPICS", "TOPICS", "Page", "Texts", "Topic", "ending_title"]


class Topic(NamedTuple):
    title: str
    description: str


TOPICS = {
    "idea": Topic("GameInfo", "The idea of the game"),
    "board": Topic("GameOrigins", "The board game"),
    "program": Topic("ProgramInfo", "How this program plays"),
    "codebreaker": Topic("CodebreakerRules", "Breaking a code"),
    "codemaker": Topic("CodemakerRules", "Making a code"),
    "zx": Topic("ZxInfo", "ZX Master Mind"),
    "modes": Topic("Modes", "More ways to play, and other rules"),
    "coach": Topic("Coach", "Hints and reviews"),
}

MAIN_TOPICS = ("idea", "board", "program")

# Each of these items spells out one board's rules. It would be false of another board.
_BRIEFINGS = {
    (STANDARD, Role.BREAK): "CodebreakerRules",
    (STANDARD, Role.MAKE): "CodemakerRules",
    (PRESETS["zx"], Role.BREAK): "ZxCodebreakerRules",
    (PRESETS["zx"], Role.MAKE): "ZxCodemakerRules",
}
_ROLE_TOPICS = {"CodebreakerRules": Role.BREAK, "CodemakerRules": Role.MAKE}


def ending_title(rules: Rules, role: Role, outcome: Outcome) -> str | None:
    """The title of the text that is shown after this game, or None if there is no such text."""
    is_broken = outcome == Outcome.BROKEN
    if role == Role.MAKE:
        return "Apology" if outcome == Outcome.UNBROKEN else None
    if rules.scoring == "zx":
        return "ZxWin" if is_broken else "ZxLoss"
    return None


class Texts:
    def __init__(self, path: str | None = None) -> None:
        self._replacements = _load(path) if path is not None else {}

    @cached_property
    def _items(self) -> dict[str, tuple[Page, ...]]:
        return _load(Path(__file__).with_name("texts.txt")) | self._replacements

    def pages(self, title: str) -> tuple[Page, ...]:
        return self._items[title]

    def briefing(self, rules: Rules, role: Role) -> tuple[Page, ...]:
        """What a newcomer needs to know before playing this role on this board."""
        if title := _BRIEFINGS.get((rules, role)):
            return self.pages(title)
        # For a codebreaker, the line of rules with which every game starts says enough.
        return (write_briefing(rules, role),) if role == Role.MAKE else ()

    def help_pages(self, title: str, rules: Rules) -> tuple[Page, ...]:
        """The pages of a help topic. The built-in rules of each role are reworded for the board."""
        if title in _ROLE_TOPICS and rules != STANDARD and title not in self._replacements:
            return (write_briefing(rules, _ROLE_TOPICS[title])._replace(waits=True),)
        return self.pages(title)

    def topic(self, name: str) -> tuple[Page, ...]:
        """The pages of a topic, or of any item by its title, in either letter case."""
        titles = {title.lower(): title for title in self._items}
        titles |= {topic: title for topic, (title, _) in TOPICS.items()}
        if name.lower() not in titles:
            raise MalformedError(f"There is no topic {quote(name)}. Try {listed(TOPICS, 'or')}.")
        return self.pages(titles[name.lower()])


def _load(path: str | Path) -> dict[str, tuple[Page, ...]]:
    text = read_text(path, "texts file")
    try:
        return parse_texts(text)
    except MalformedError as error:
        raise MalformedError(f"The texts file {printable(str(path))}, {error}") from None
