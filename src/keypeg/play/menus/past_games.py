"""The list of past games, a page at a time. Each game leads to its review."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from keypeg.coach.graded_row import skill_for
from keypeg.coach.wording import marked
from keypeg.core.errors import MalformedError
from keypeg.core.roles import CODEMAKERS, Kind, Outcome, Role
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import quote
from keypeg.engine.control import Control
from keypeg.history.grades import GradedGame, count_all_games, page_of_games
from keypeg.history.records import GameRecord
from keypeg.history.store import History
from keypeg.play.display.boards import board_title, short_title
from keypeg.play.display.vocabulary import code_of, reworded
from keypeg.play.player import Player
from keypeg.play.series import maker_and_breaker, spoken_date
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.session import AnySession

GAMES_ON_A_PAGE = 15
_MOST_DIGITS = 18

_KINDS = {Kind.DAILY: "Daily code", Kind.LADDER: "Ladder", Kind.MATCH: "Match"}
_ROLES = {Role.EVIL: "Evil", Role.MAKE: "Your code"}


def friendly_date(started: str, today: date) -> str:
    """`Today`, `Yesterday` or `25 December`, with the year if it is not this one."""
    day = date.fromisoformat(started[:10])
    near = {0: "Today", 1: "Yesterday"}.get((today - day).days)
    return near or spoken_date(day).removesuffix(f" {today.year}")


def written_skill(game: GradedGame) -> str:
    """It is empty unless the game was played out and has been graded. `~` marks an estimate."""
    grade = game.grade
    if grade is None or grade.cost is None or not game.record.game.over:
        return ""
    return marked(str(skill_for(grade.cost)), grade.proved)


def _outcome_phrase(record: GameRecord) -> str:
    """As `Won in 5`. Where the person may not be the codebreaker, it is said of the code."""
    guesses = len(record.game.rows)
    if record.role in (*CODEMAKERS, Role.DUEL):
        phrases = {Outcome.BROKEN: f"Broken in {guesses}", Outcome.UNBROKEN: "Not broken"}
    else:
        phrases = {Outcome.BROKEN: f"Won in {guesses}"}
    if record.outcome in phrases:
        return reworded(record.game.rules, phrases[record.outcome])
    return record.result.capitalize()


def _about(record: GameRecord, parts_played: str | None, board: str) -> str:
    parts = (
        reworded(record.game.rules, _KINDS.get(record.kind, "")),
        parts_played,
        board if record.kind != Kind.DAILY else None,
        "played late" if record.late else None,
        "with help" if record.had_help else None,
    )
    return " · ".join(filter(None, parts))


def _parts_played(history: History, game: GradedGame) -> str | None:
    role, rules = game.record.role, game.record.game.rules
    if not (names := maker_and_breaker(history, game.number, role)):
        return reworded(rules, _ROLES.get(role, ""))
    maker, breaker = names
    if role == Role.BREAK_FRIEND:
        return code_of(maker, rules)
    whose = "your" if role == Role.MAKE_FRIEND else f"{maker}'s"
    return reworded(rules, "{} guesses {} code", breaker, whose)


@dataclass(frozen=True)
class ListedGame:
    """It holds no secret of an unfinished game."""

    number: int
    day: str
    result: str
    outcome: str
    about: str  # what was played, and on which board
    brief: str  # the same without the board's lesser rules
    skill: str
    code: str  # a sentence of its pegs
    rules: Rules
    is_own_code: bool  # whether the person made it, so that its fate is no verdict on their play

    @classmethod
    def of(cls, game: GradedGame, player: Player) -> "ListedGame":
        record, parts_played = game.record, _parts_played(player.history.strict, game)
        return cls(
            game.number,
            friendly_date(record.started, player.today),
            record.result,
            _outcome_phrase(record),
            _about(record, parts_played, board_title(record.game.rules)),
            _about(record, parts_played, short_title(record.game.rules)),
            written_skill(game),
            say(as_pegs(record.shown_secret) if record.shown_secret else ""),
            record.game.rules,
            record.role in CODEMAKERS,
        )

    @property
    def is_unfinished(self) -> bool:
        return self.result == "unfinished"

    @property
    def look(self) -> str:
        """The result by which a page may colour the game."""
        return "" if self.is_own_code and not self.is_unfinished else self.result


@dataclass(frozen=True)
class PastGames:
    """Page 1 has the newest games. The history is not read until the page is looked at."""

    TITLE = "Past games"

    player: Player
    page: int = 1
    graded: Sequence[GradedGame] | None = None  # the page, after some of it has been graded

    @cached_property
    def pages(self) -> int:
        return max(1, math.ceil(count_all_games(self.player.history.strict) / GAMES_ON_A_PAGE))

    @cached_property
    def games(self) -> list[ListedGame]:
        return [ListedGame.of(game, self.player) for game in self._stored]

    @property
    def heading(self) -> str:
        if self.pages == 1:
            return self.TITLE
        return f"{self.TITLE}, page {self.page:,} of {self.pages:,}"

    @property
    def lacks_grades(self) -> bool:
        return bool(self._ungraded)

    def grading_only(self, may_grade: Callable[[Rules], bool]) -> "PastGames":
        """The same page, in which games on other boards do not wait for a grade."""
        games = [
            game if game.grade or may_grade(game.record.game.rules) else game.never_graded()
            for game in self._stored
        ]
        return replace(self, graded=games)

    def graded_further(self, control: Control | None) -> "PastGames":
        """This takes a few seconds at most, so it may leave some games for the next call."""
        from keypeg.play.progress import grade_more

        done = grade_more(self.player.history.strict, self._ungraded, control)
        by_number = {game.number: game for game in done}
        return replace(self, graded=[by_number.get(game.number, game) for game in self._stored])

    def at(self, page: int) -> "PastGames":
        """That page, or the nearest that there is, as the history now stands."""
        return PastGames(self.player, min(max(page, 1), self.pages))

    def open(self, number: int) -> AnySession:
        """The game's review. An unfinished game is played on, since a review would be a hint."""
        from keypeg.play.sessions.review import ReviewSession

        history = self.player.history.strict
        if not history.numbered_game(number).outcome and (series := history.series_of_game(number)):
            return GameSession(self.player, series)
        return ReviewSession.of_stored(history, number)

    @cached_property
    def _stored(self) -> Sequence[GradedGame]:
        skipped = (self.page - 1) * GAMES_ON_A_PAGE
        return self.graded or page_of_games(self.player.history.strict, GAMES_ON_A_PAGE, skipped)

    @property
    def _ungraded(self) -> list[GradedGame]:
        return [game for game in self._stored if game.record.is_gradable and not game.grade]


def read_number(typed: str, noun: str = "game") -> int:
    if not (typed.isdecimal() and len(typed) <= _MOST_DIGITS):
        raise MalformedError(f"{quote(typed)} is not the number of a {noun}.")
    return int(typed)
