"""The terms of a match and its scoreboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from keypeg.core.checks import check_choice, check_range, known_fields
from keypeg.core.roles import Outcome, Role
from keypeg.core.rules import GUESSES
from keypeg.history.records import GameRecord

Opponent = Literal["computer", "human"]
Points = Literal["guesses", "maker"]
First = Literal["you", "opponent"]


@dataclass(frozen=True)
class Terms:
    """In each round both sides break one code. Side 0 is the person, or player 1."""

    rounds: int = 2
    against: Opponent = "computer"
    points: Points = "guesses"
    penalty: int = 1
    bonus: int = 0
    bonus_within: int = 4
    first: First = "you"
    players: tuple[str, str] | None = None  # the names of two people, if they have given them

    def __post_init__(self) -> None:
        check_range("rounds", self.rounds, range(1, 100))
        check_range("penalty points", self.penalty, range(100))
        check_range("bonus points", self.bonus, range(100))
        check_range("guesses for the bonus", self.bonus_within, GUESSES)
        check_choice("opponent", self.against, get_args(Opponent))
        check_choice("way of counting", self.points, get_args(Points))
        check_choice("side that breaks first", self.first, get_args(First))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Terms":
        players = data.get("players")
        return cls(**known_fields(cls, data | {"players": players and tuple(players)}))

    @property
    def names(self) -> tuple[str, str]:
        if self.against == "computer":
            return "You", "Computer"
        return self.players or ("Player 1", "Player 2")

    def breaker(self, position: int) -> int:
        """The side that breaks the code in the match's game at this position, from 0."""
        return (position + (self.first == "opponent")) % 2

    def role(self, position: int) -> Role:
        if self.against == "human":
            return Role.DUEL
        return Role.MAKE if self.breaker(position) else Role.BREAK

    def count(self, record: GameRecord) -> int:
        """The points for a finished game: its guesses, with any penalty or bonus."""
        # A codemaker who resigns concedes that the next guess breaks the code.
        is_conceded = (record.role, record.outcome) == (Role.MAKE, Outcome.RESIGNED)
        if record.outcome != Outcome.BROKEN and not is_conceded:
            return record.game.rules.guesses + self.penalty
        guesses = min(len(record.game.rows) + is_conceded, record.game.rules.guesses)
        return guesses - (self.bonus if guesses <= self.bonus_within else 0)


class Scoreboard(NamedTuple):
    terms: Terms
    points: tuple[tuple[int, ...], tuple[int, ...]]  # each side's, round by round

    @classmethod
    def of(cls, terms: Terms, games: Sequence[GameRecord]) -> "Scoreboard":
        points: tuple[list[int], list[int]] = ([], [])
        for position, record in enumerate(games):
            if record.outcome:
                breaker = terms.breaker(position)
                side = 1 - breaker if terms.points == "maker" else breaker
                points[side].append(terms.count(record))
        return cls(terms, (tuple(points[0]), tuple(points[1])))

    @property
    def totals(self) -> tuple[int, int]:
        return sum(self.points[0]), sum(self.points[1])

    @property
    def finished(self) -> bool:
        return all(len(side) == self.terms.rounds for side in self.points)

    @property
    def leader(self) -> int | None:
        """The side that is ahead, or None in a tie."""
        if self.totals[0] == self.totals[1]:
            return None
        return self.totals.index((max if self.terms.points == "maker" else min)(self.totals))
