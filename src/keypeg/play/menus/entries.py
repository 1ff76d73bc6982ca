"""Everything that the menus offer, and how it is arranged.

What is slow to import is loaded only when it is chosen.
"""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from keypeg.core.roles import Kind, Role
from keypeg.core.rules import Rules
from keypeg.history.records import Daily
from keypeg.play.dailies import Standing, finished_today
from keypeg.play.display.boards import short_title
from keypeg.play.display.help_texts import MAIN_TOPICS, ROLE_TOPICS, TOPICS, Topic
from keypeg.play.display.vocabulary import reworded
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.items import Destination, Entry, Form, HelpPages, Menu, Prompt
from keypeg.play.menus.past_games import PastGames
from keypeg.play.menus.unfinished import RESUME, last_entries, latest_entries, unfinished
from keypeg.play.player import Player
from keypeg.play.sessions.game import GameSession
from keypeg.play.sharing import Challenge, comes_before_the_id

_MORE = ("match", "ladder", "evil", "zx", "id", "review", "assistant", "calendar", "drill")
_MORE_BY_KEY = {"C": "challenge", "L": "learn", "G": "games", "W": "word-games"}
# These are played on the board of the settings, and so speak in its terms.
_ON_THE_BOARD = ("break", "make", "puzzle", "evil", "challenge", "id")


def main_menu(help_topics: Menu) -> Menu:
    """The first menu of the full screen."""
    return Menu(
        "k e y p e g",
        lambda player: [
            *_entries_on_top(player),
            *(entry_for(player, word) for word in ("break", "make")),
            *_further_entries(player, "ZX Master Mind, matches, the assistant"),
            ENTRIES["topics"]._replace(open=lambda _: help_topics),
        ],
    )


def numbered_menu() -> Menu:
    """The first menu of line mode. Scripts rely on the numbers of its first seven entries.

    What is unfinished comes last, where it renumbers nothing.
    """

    def entries(player: Player) -> list[Entry]:
        return [
            Entry("quit", "Quit", lambda _: None),
            *(_topic_entry(word, TOPICS[word]) for word in MAIN_TOPICS),
            *(entry_for(player, word) for word in ("break", "make", "zx")),
            *_further_entries(player, "Matches, the assistant, drills", "zx"),
            ENTRIES["topics"],
            *last_entries(unfinished(player)),
        ]

    def footnote(player: Player) -> str:
        offer = "New here? Type learn for a lesson of five minutes, or 5 to play at once."
        return offer if player.is_offered_lesson else ""

    return Menu("keypeg: Mastermind", entries, footnote)


def _further_entries(player: Player, under_more: str, *above: str) -> list[Entry]:
    """What follows the plain games on either first menu. More leaves out the words `above`."""
    words = words_entry(player)
    return [
        _entry_with_todays_result(player, Daily.CODE),
        words._replace(key="W"),
        _entry_with_todays_result(player, Daily.WORD)._replace(key="D"),
        entry_for(player, "puzzle"),
        Entry("more", "More", partial(_more_menu, {*above, words.word}), under_more),
        ENTRIES["stats"],
        ENTRIES["settings"]._replace(detail=f"Board: {short_title(player.settings.rules)}"),
    ]


def entry_for(player: Player, word: str) -> Entry:
    entry = ENTRIES[word]
    return _in_terms_of(player.settings.rules, entry) if word in _ON_THE_BOARD else entry


def words_entry(player: Player) -> Entry:
    """Where Words is the board, the first entry of the menu plays it already."""
    return ENTRIES["word-games" if Daily.on(player.settings.rules) is Daily.WORD else "words"]


def offered(player: Player, words: Iterable[str]) -> list[Entry]:
    """The entries with these words that suit the board. A list has no ladder to climb."""
    has_list = bool(player.settings.rules.codes)
    return [entry_for(player, word) for word in words if not (word == "ladder" and has_list)]


def _in_terms_of(rules: Rules, entry: Entry) -> Entry:
    return entry._replace(label=reworded(rules, entry.label), detail=reworded(rules, entry.detail))


def _more_menu(on_first_menu: set[str], player: Player) -> Menu:
    entries = offered(player, _MORE)
    entries += [entry_for(player, word)._replace(key=key) for key, word in _MORE_BY_KEY.items()]
    return Menu("More", lambda _: [it for it in entries if it.word not in on_first_menu])


def help_menu(rules: Rules | None = None, **own_topics: Topic) -> Menu:
    """`rules` are those of the game in hand. A front end may add topics, such as its keys."""
    usual = [_topic_entry(word, topic, rules) for word, topic in TOPICS.items()]
    own = [_topic_entry(word, it)._replace(key=word[0].upper()) for word, it in own_topics.items()]
    return Menu("Help", lambda _: [*usual, *own])


def _topic_entry(word: str, topic: Topic, rules: Rules | None = None) -> Entry:
    """A help topic for these rules, or else for the board in the player's settings."""

    def read(player: Player) -> Destination:
        pages = player.texts.help_pages(topic.title, rules or player.settings.rules)
        return HelpPages(pages, ROLE_TOPICS.get(topic.title))

    return Entry(word, topic.description, read)


class TodaysCode(NamedTuple):
    state: str
    streak: str  # as "3-day streak", if there is one
    is_won: bool = False


def todays_code(player: Player, daily: Daily) -> TodaysCode:
    days = player.history.daily_streak(player.today, daily).current
    streak = f"{days:,}-day streak" if days else ""
    if day := finished_today(player, daily):
        return TodaysCode(day.status.capitalize(), streak, day.standing != Standing.LOST)
    if series := player.history.series(daily.key(player.today)):
        state = f"Go on at row {len(series.games[0].game.rows) + 1}"
    else:
        state = "Not played yet" if days else ENTRIES[daily.word].detail
    return TodaysCode(state, streak)


def _entry_with_todays_result(player: Player, daily: Daily) -> Entry:
    state, streak, is_won = todays_code(player, daily)
    detail = ", ".join(filter(None, [state, streak]))
    return ENTRIES[daily.word]._replace(detail=detail, is_won=is_won)


def _entries_on_top(player: Player) -> list[Entry]:
    """What is unfinished, or for a newcomer, the lesson."""
    if waiting := unfinished(player):
        return latest_entries(waiting)
    return [LESSON_OFFER] if player.is_offered_lesson else []


def _game(
    kind: Kind = Kind.SINGLE, role: Role = Role.BREAK, *, zx: bool = False, words: bool = False
) -> Callable[[Player], GameSession]:
    """Starts a game by the remembered settings."""
    return lambda player: GameSession.start(
        player, player.settings.playing(words).plan(kind, role, zx=zx, seed=player.seed)
    )


def _calendar(daily: Daily, player: Player) -> Calendar:
    settings = player.settings
    rules = settings.for_words.rules if daily is Daily.WORD else daily.rules
    return Calendar(player, player.today, settings.assist, rules)


def _entry_to_play_today(daily: Daily, detail: str) -> Entry:
    def play(player: Player) -> Destination:
        return _calendar(daily, player).play(player.today)

    return Entry(daily.word, daily.title, play, detail)


def _word_games(_player: Player) -> Destination:
    """The games of Words, for which nobody should have to change their board."""
    from keypeg.play.menus.forms import word_fields

    def on_words(word: str, start: Callable[[Player], Destination], key: str = "") -> Entry:
        return _in_terms_of(Daily.WORD.rules, ENTRIES[word]._replace(open=start, key=key))

    starts = [
        on_words("break", _game(words=True)),
        *(ENTRIES[word] for word in ("daily-word", "word-assistant", "word-calendar")),
        on_words("make", _game(role=Role.MAKE, words=True)),
        on_words("evil", _game(role=Role.EVIL, words=True)),
        on_words("puzzle", partial(_puzzle, words=True)),
        on_words("drill", partial(_drills, words=True)),
        on_words("match", partial(_match, words=True)),
        on_words("duel", partial(_duel, words=True), "T"),
        on_words("challenge", partial(_challenge, words=True), "C"),
    ]
    return Form("Word games", word_fields, starts)


def _game_id(player: Player) -> Destination:
    def play(typed: str) -> Destination:
        return GameSession.start(player, Challenge.read(typed).plan(assist=player.settings.assist))

    advice = "Type the id, or paste what your friend sent."
    return Prompt(
        "Game id", advice, play, lambda typed: Challenge.read(typed).signed_id, comes_before_the_id
    )


def _challenge(player: Player, *, words: bool = False) -> Destination:
    from keypeg.play.sessions.challenge import ChallengeSession

    return ChallengeSession(player, player.settings.playing(words).rules, player.settings.name)


def _match(_player: Player, *, words: bool = False) -> Destination:
    from keypeg.play.menus.forms import match_fields

    starts = [Entry("start", "Start the match", _game(Kind.MATCH, words=words))]
    return Form("Match", partial(match_fields, words=words), starts)


def _duel(_player: Player, *, words: bool = False) -> Destination:
    from keypeg.play.menus.forms import duel_fields

    def start(player: Player) -> Destination:
        return GameSession.start(player, player.settings.playing(words).for_two.plan(Kind.MATCH))

    starts = [Entry("start", "Start the match", start)]
    return Form("Two at one device", partial(duel_fields, words=words), starts)


def _zx(player: Player) -> Destination:
    from keypeg.play.menus.forms import zx_fields

    starts = [
        Entry("break", "Break my code", _game(zx=True)),
        Entry("make", "Make a code", _game(role=Role.MAKE, zx=True)),
        Entry("ladder", "Ladder", _game(Kind.LADDER, zx=True)),
    ]
    player.unread("ZxOpening")  # so that the game does not show it again
    return Form(
        "ZX Master Mind", zx_fields, starts, zx_title_screen=player.texts.pages("ZxOpening")
    )


def _puzzles(_player: Player) -> Destination:
    from keypeg.play.menus.forms import puzzle_fields

    return Form("Puzzles", puzzle_fields, [Entry("start", "Start", _puzzle)])


def _puzzle(player: Player, *, words: bool = False) -> Destination:
    from keypeg.play.sessions.puzzle import PuzzleSession

    settings = player.settings.playing(words)
    return PuzzleSession(settings.rules, settings.puzzle_level, player.seed, player=player)


def _settings(_player: Player) -> Destination:
    from keypeg.play.menus.forms import own_board_fields, play_fields, settings_fields

    def part(word: str, form: Form, detail: str, key: str) -> Entry:
        return Entry(word, form.title, lambda _: form, detail, key)

    own_board = Form("Change the rules", own_board_fields, pegs_of=attrgetter("rules"))
    below = [
        part("rules", own_board, "Pegs, colours, words, scoring", "C"),
        part("other", Form("Other settings", play_fields), "How I guess, assist, puzzles", "O"),
    ]
    return Form("Settings", settings_fields, below=below)


def _review(player: Player) -> Destination:
    from keypeg.play.sessions.review import ReviewSession

    return ReviewSession.of_stored(player.history.strict)


def _drills(player: Player, *, words: bool = False) -> Destination:
    from keypeg.play.sessions.drill import DrillSession

    return DrillSession(player, player.settings.for_words.rules if words else None, player.seed)


def _assistant(player: Player) -> Destination:
    from keypeg.play.sessions.assistant import AssistantSession

    return AssistantSession.with_box(player)


def _word_assistant(player: Player) -> Destination:
    from keypeg.play.sessions.assistant import AssistantSession

    return AssistantSession.for_words(player)


def _lesson(player: Player) -> Destination:
    from keypeg.play.sessions.lesson import LessonSession

    player.stop_offering_lesson()
    return LessonSession(player.seed)


def _statistics(player: Player) -> Destination:
    from keypeg.play.menus.statistics_report import Records

    return Records.read(player.history.strict, player.today).report()


_PAST_DAYS = "See and play past days"
CALENDARS = {Daily.CODE: "calendar", Daily.WORD: "word-calendar"}
ENTRIES = {
    entry.word: entry
    for entry in (
        RESUME,
        Entry("break", "Break a code", _game(), "I hide it, and you find it"),
        Entry("make", "Make a code", _game(role=Role.MAKE), "You hide it, and I find it"),
        _entry_to_play_today(Daily.CODE, "One a day, the same for everyone"),
        _entry_to_play_today(Daily.WORD, "One a day, with a streak of its own"),
        Entry("calendar", "Daily calendar", partial(_calendar, Daily.CODE), _PAST_DAYS),
        Entry("word-calendar", "Word calendar", partial(_calendar, Daily.WORD), _PAST_DAYS),
        Entry("words", "Words", _game(words=True), "Plays like Wordle"),
        Entry("word-games", "Word games", _word_games, "The daily word, hard mode and more"),
        Entry("puzzle", "Puzzles", _puzzles, "Just one code fits the rows"),
        Entry("match", "Match", _match, "Rounds, with the roles exchanged"),
        Entry("duel", "Two at one device", _duel, "A match, passing it back and forth"),
        Entry("ladder", "Ladder", _game(Kind.LADDER), "One more peg after each win"),
        Entry("evil", "Evil", _game(role=Role.EVIL), "The code dodges your guesses"),
        Entry("zx", "ZX Master Mind", _zx, "Three digits, as on the ZX81"),
        Entry("id", "Game id", _game_id, "Break a code that a friend sent"),
        Entry("challenge", "Challenge", _challenge, "Send a friend a code of your own"),
        Entry("review", "Review", _review, "Grade your last finished game"),
        Entry("games", PastGames.TITLE, PastGames, "Every game, with its review"),
        Entry("drill", "Drills", _drills, "Practise on your own mistakes"),
        Entry("assistant", "Assistant", _assistant, "Help with a real board, or an app"),
        Entry("word-assistant", "Help with Wordle", _word_assistant, "Enter your rows so far"),
        Entry("learn", "Learn to play", _lesson, "A lesson of five minutes"),
        Entry("stats", "Statistics", _statistics, "Your wins, skill and mistakes"),
        Entry("settings", "Settings", _settings),
        Entry("topics", "Help", lambda _: help_menu(), "The rules, and how to play"),
        # Scripts may type this word. No menu shows it, as the settings hold the other rules.
        Entry("variations", "Other rules", _settings),
    )
}
LESSON_OFFER = Entry(
    "learn", "New here?", _lesson, "Learn to play in five minutes", "L", is_offer=True
)
