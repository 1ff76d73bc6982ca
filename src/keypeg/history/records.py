"""What is kept of a game, of the series that it belongs to, of a puzzle and of a session."""

import json
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum
from typing import Any, NamedTuple

from keypeg.core.roles import CODEMAKERS, Aid, Kind, Outcome, Role, person_won
from keypeg.core.rules import PRESETS, Rules
from keypeg.game import Game


class Daily(Enum):
    """The boards that have a code for each day. Each has its own streak and calendar."""

    CODE = ("standard", "daily ")
    WORD = ("words", "daily word ")

    def __init__(self, preset: str, prefix: str) -> None:
        self.preset, self.prefix, self.rules = preset, prefix, PRESETS[preset]

    @classmethod
    def on(cls, rules: Rules) -> "Daily | None":
        """The daily of this board, if it has one. Hard play shares its code and its streak."""
        board = rules.to_json()
        board = {name: board[name] for name in board.keys() - {"hard", "wordle_hard"}}
        return next((daily for daily in cls if daily.rules.to_json() == board), None)

    @property
    def noun(self) -> str:
        return self.rules.code_noun

    @property
    def title(self) -> str:
        return f"Daily {self.noun}"

    @property
    def word(self) -> str:
        """Its permanent name in menus and in links."""
        return "-".join(self.prefix.split())

    def key(self, day: date) -> str:
        """The key of a day's series. Each date has one, so its code can be played only once."""
        return self.prefix + day.isoformat()


@dataclass(frozen=True)
class GameRecord:
    game: Game
    kind: Kind
    role: Role
    started: str  # local time with its offset, in ISO 8601
    secret: str | None = None
    strategy: str | None = None
    seed: int = 0  # of the computer's choices, so that a resumed game makes the same ones
    aids: frozenset[Aid] = frozenset()
    outcome: Outcome | None = None
    hinted_rows: frozenset[int] = frozenset()  # the numbers of the rows before which a hint came
    late: bool = False  # whether it is a daily that was begun after its day

    def aided(self, aid: Aid) -> "GameRecord":
        hinted = {len(self.game.rows) + 1} if aid == Aid.HINT else set()
        return replace(self, aids=self.aids | {aid}, hinted_rows=self.hinted_rows | hinted)

    @property
    def had_help(self) -> bool:
        """Whether a hint or an undo was taken. A given secret alone changes no choice."""
        return bool(self.aids - {Aid.GIVEN_SECRET})

    @property
    def is_gradable(self) -> bool:
        """Whether it is over, and someone at this device made a guess in it."""
        return bool(self.role not in CODEMAKERS and self.outcome and self.game.rows)

    @property
    def shown_secret(self) -> str | None:
        return self.secret if self.outcome else None

    @property
    def is_streak_at_stake(self) -> bool:
        """Whether help would now cost the player their daily streak."""
        return self.kind == Kind.DAILY and not (self.aids or self.outcome or self.late)

    @property
    def result(self) -> str:
        """How it went for the person, in a word."""
        if self.outcome in (Outcome.BROKEN, Outcome.UNBROKEN):
            return "won" if person_won(self.role, self.outcome) else "lost"
        return self.outcome or "unfinished"


@dataclass(frozen=True)
class SeriesRecord:
    key: str
    plan: dict[str, Any]
    games: tuple[GameRecord, ...]
    finished: bool = False
    revision: int = 0  # how many times it has been stored
    touched: int = 0  # when it was last played, in nanoseconds

    @property
    def kind(self) -> Kind:
        return self.games[0].kind


def challenge_key(rules: Rules, secret: str) -> str:
    """The key of a challenge's series. Each has one key, so that it can be tried only once."""
    return f"challenge {secret} {json.dumps(rules.to_json())}"


@dataclass(frozen=True)
class JournalRecord:
    """A session, as how it was opened and the commands since. Both are JSON."""

    key: str
    opening: dict[str, Any]
    commands: tuple[dict[str, Any], ...] = ()
    standing: str = ""  # where it stands, if it is waiting to be finished
    touched: int = field(default=0, compare=False)


class WaitingJournal(NamedTuple):
    """What a menu needs to know of a journal, which may hold long word lists."""

    key: str
    standing: str
    touched: int


class PuzzleRecord(NamedTuple):
    """A puzzle that was solved or resigned."""

    ended: str  # local time with its offset, in ISO 8601
    rules: Rules
    level: str
    solved: bool
    wrong_answers: int
    hinted: bool
