"""The entries in two arrangements: short menus for a screen, and one numbered list for lines."""

from collections.abc import Iterable

from keypeg.core.rules import Rules
from keypeg.play.menus.entries import ENTRIES, marked, topic_entry
from keypeg.play.menus.items import Entry, Menu
from keypeg.play.menus.unfinished import also_waiting, first_entries, to_resume, unfinished
from keypeg.play.player import Player
from keypeg.play.texts import MAIN_TOPICS, TOPICS, Topic
from keypeg.play.wording import board_name

_FIRST_GAMES = ("break", "make", "daily", "puzzle")
_MORE = ("match", "ladder", "evil", "zx", "id", "review", "assistant", "calendar", "drill")
_CHALLENGE = ENTRIES["challenge"]._replace(key="C")
_LESSON = ENTRIES["learn"]._replace(key="L")
_OFFER = _LESSON._replace(label="New here?", detail="Learn to play in five minutes", is_offer=True)
# Scripts choose from the numbered list by number, and it fills a screen of 24 lines. So a new
# entry goes at the end of this one below it.
_NUMBERED_MORE = ("learn", "calendar", "drill", "challenge")
_NUMBERED_LABELS = {
    "break": "You break the code",
    "make": "You make the code",
    "zx": "ZX Master Mind",
    "match": "A match",
    "daily": "Today's code",
    "puzzle": "A puzzle",
    "ladder": "The ladder",
    "evil": "The evil codemaker",
    "id": "A friend's game id",
    "review": "Review the last game",
    "stats": "Statistics",
    "settings": "Board settings",
    "resume": "Resume: {latest}",
    "assistant": "An assistant for a game played elsewhere",
}


def help_menu(rules: Rules | None = None, **own_topics: Topic) -> Menu:
    """`rules` are those of the game in hand. A front end may add topics, such as its keys."""
    topics = (TOPICS | own_topics).items()
    return Menu("Help", lambda _: [topic_entry(word, topic, rules) for word, topic in topics])


def main_menu(help_topics: Menu) -> Menu:
    def entries(player: Player) -> list[Entry]:
        more = Menu("More", lambda _: [*_named(_MORE), _CHALLENGE, _LESSON])
        board = board_name(player.settings.rules)
        fixed = [
            *_named(_FIRST_GAMES),
            Entry("more", more.title, lambda _: more, "Games, assistant, drills and a lesson"),
            ENTRIES["stats"],
            ENTRIES["settings"]._replace(detail=f"Board: {board}"),
            Entry("topics", "Help", lambda _: help_topics, "The rules, and the keys"),
        ]
        return [*entries_on_top(player), *(marked(each, player) for each in fixed)]

    return Menu("k e y p e g", entries)


def entries_on_top(player: Player) -> list[Entry]:
    """What is unfinished, or else the lesson for a newcomer."""
    return first_entries(unfinished(player)) or [_OFFER] * player.is_offered_lesson


def numbered_menu() -> Menu:
    more = Menu("More", lambda _: _named(_NUMBERED_MORE), lambda _: "Or type menu to go back.")

    def entries(player: Player) -> list[Entry]:
        waiting = unfinished(player)
        resumed = to_resume(waiting)
        latest = resumed.standing if resumed else "no game is unfinished"
        return [
            Entry("quit", "Quit", lambda _: None),
            *(topic_entry(word, TOPICS[word]) for word in MAIN_TOPICS),
            *(
                marked(ENTRIES[word]._replace(label=label.format(latest=latest)), player)
                for word, label in _NUMBERED_LABELS.items()
            ),
            Entry("topics", "All the help topics", lambda _: help_menu()),
            ENTRIES["variations"],
            Entry("more", "More: the lesson, the daily calendar, drills", lambda _: more),
            # This entry is not always there, so it stays last, where it renumbers no other.
            *(
                each._replace(label=f"{each.label}: {each.detail}")
                for each in also_waiting([each for each in waiting if each is not resumed])
            ),
        ]

    offer = "New here? Type learn for a lesson of five minutes, or 5 to play at once."
    return Menu("keypeg: Mastermind", entries, lambda player: offer * player.is_offered_lesson)


def _named(words: Iterable[str]) -> list[Entry]:
    return [ENTRIES[word] for word in words]
