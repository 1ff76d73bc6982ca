"""Everything that a menu offers. What is slow to import is loaded only when it is chosen."""

from collections.abc import Callable
from operator import attrgetter

from keypeg.core.roles import Kind, Role
from keypeg.core.rules import Rules
from keypeg.formats.game_id import game_id, read_game_id
from keypeg.play.menus.daily_calendar import Calendar, finished_today
from keypeg.play.menus.items import Destination, Entry, Form, Question, Reading
from keypeg.play.menus.unfinished import resume
from keypeg.play.player import Player
from keypeg.play.series.plan import Plan
from keypeg.play.series.share import comes_before_the_id
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.texts import Topic


def _game(
    kind: Kind = Kind.SINGLE, role: Role = Role.BREAK, *, zx: bool = False
) -> Callable[[Player], GameSession]:
    """Starts a game by the remembered settings."""
    return lambda player: GameSession.start(
        player, player.settings.plan(kind, role, zx=zx, seed=player.seed)
    )


def _daily(player: Player) -> Destination:
    return GameSession.start(player, Plan.daily(player.today, assist=player.settings.assist))


def _calendar(player: Player) -> Destination:
    return Calendar(player, player.today, player.settings.assist)


def marked(entry: Entry, player: Player) -> Entry:
    """The entry as a menu shows it now: that of the daily says so when today's code is done."""
    if entry.word == "daily" and (status := finished_today(player)):
        return entry._replace(is_done=True, detail=f"Done: {status}")
    return entry


def _game_id(player: Player) -> Destination:
    def play(typed: str) -> Destination:
        rules, secret = read_game_id(typed)
        plan = Plan(rules, secret=secret, assist=player.settings.assist, is_challenge=True)
        return GameSession.start(player, plan)

    advice = "Type the id, or paste what your friend sent."
    return Question(
        "Game id", advice, play, lambda typed: game_id(*read_game_id(typed)), comes_before_the_id
    )


def _challenge(player: Player) -> Destination:
    from keypeg.play.sessions.challenge import ChallengeSession

    return ChallengeSession(player.settings.rules, player.site)


def _match(_player: Player) -> Destination:
    from keypeg.play.menus.forms import match_fields

    return Form("Match", match_fields, [Entry("start", "Start the match", _game(Kind.MATCH))])


def _zx(player: Player) -> Destination:
    from keypeg.play.menus.forms import zx_fields

    starts = [
        Entry("break", "Break my code", _game(zx=True)),
        Entry("make", "Make a code", _game(role=Role.MAKE, zx=True)),
        Entry("ladder", "Ladder", _game(Kind.LADDER, zx=True)),
    ]
    player.unread("ZxOpening")  # so that the game does not show it again
    return Form("", zx_fields, starts, zx_title_screen=player.texts.pages("ZxOpening"))


def _puzzles(_player: Player) -> Destination:
    from keypeg.play.menus.forms import puzzle_fields
    from keypeg.play.sessions.puzzle import PuzzleSession

    def start(player: Player) -> Destination:
        return PuzzleSession(
            player.settings.rules, player.settings.puzzle_level, player.seed, player=player
        )

    return Form("Puzzles", puzzle_fields, [Entry("start", "Start", start)])


def _settings(_player: Player) -> Destination:
    from keypeg.play.menus.forms import settings_fields

    return Form("Settings", settings_fields, pegs_of=attrgetter("rules"))


def _other_rules(_player: Player) -> Destination:
    from keypeg.play.menus.forms import other_rules_fields

    return Form("Other rules", other_rules_fields)


def _review(player: Player) -> Destination:
    from keypeg.play.sessions.review import ReviewSession

    return ReviewSession.of_stored(player.history.strict)


def _drills(player: Player) -> Destination:
    from keypeg.play.sessions.drill.session import DrillSession

    return DrillSession(player, None, player.seed)


def _assistant(_player: Player) -> Destination:
    from keypeg.play.menus.assistant_form import assistant_fields

    def start(player: Player) -> Destination:
        from keypeg.play.sessions.assistant import AssistantSession

        return AssistantSession(player.settings.assistant_rules, teaches=player.settings.teaches)

    starts = [Entry("start", "Start", start)]
    return Form("Assistant", assistant_fields, starts, pegs_of=attrgetter("assistant_rules"))


def _lesson(player: Player) -> Destination:
    from keypeg.play.sessions.lesson.session import LessonSession

    player.stop_offering_lesson()
    return LessonSession(player.seed)


def _statistics(player: Player) -> Destination:
    from keypeg.play.records import Records

    return Records.read(player.history.strict, player.today).report()


def topic_entry(word: str, topic: Topic, rules: Rules | None = None) -> Entry:
    """A help topic for these rules, or else for the board in the player's settings."""

    def read(player: Player) -> Destination:
        return Reading(player.texts.help_pages(topic.title, rules or player.settings.rules))

    return Entry(word, topic.description, read)


ENTRIES = {
    entry.word: entry
    for entry in (
        Entry("resume", "Resume", resume),
        Entry("break", "Break a code", _game(), "I hide it, and you find it"),
        Entry("make", "Make a code", _game(role=Role.MAKE), "You hide it, and I find it"),
        Entry("daily", "Daily code", _daily, "The same for everyone, one try"),
        Entry("calendar", "Daily calendar", _calendar, "See and play past days"),
        Entry("puzzle", "Puzzles", _puzzles, "Just one code fits the rows"),
        Entry("match", "Match", _match, "Rounds, with the roles exchanged"),
        Entry("ladder", "Ladder", _game(Kind.LADDER), "One more peg after each win"),
        Entry("evil", "Evil", _game(role=Role.EVIL), "The code dodges your guesses"),
        Entry("zx", "ZX Master Mind", _zx, "Three digits, as on the ZX81"),
        Entry("id", "Game id", _game_id, "Break a code that a friend sent"),
        Entry("challenge", "Challenge", _challenge, "Send a friend a code of your own"),
        Entry("review", "Review", _review, "Grade your last finished game"),
        Entry("drill", "Drills", _drills, "Practise on your own mistakes"),
        Entry("assistant", "Assistant", _assistant, "Help with a real board, or an app"),
        Entry("learn", "Learn to play", _lesson, "A lesson of five minutes"),
        Entry("stats", "Statistics", _statistics, "Your wins, costs and mistakes"),
        Entry("settings", "Settings", _settings),
        Entry("variations", "Other rules: feedback, word lists, holes, hard", _other_rules),
    )
}
