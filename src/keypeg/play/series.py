"""What is to be played: one game, a daily, a ladder or a match, and each game of it in turn."""

import calendar
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from itertools import zip_longest
from random import Random, SystemRandom
from typing import Any, Literal, NamedTuple, get_args

from keypeg.core.checks import check_choice, check_range, known_fields
from keypeg.core.errors import IllegalError
from keypeg.core.roles import BY_INVITATION, Aid, Kind, Outcome, Role
from keypeg.core.rules import GUESSES, PEGS, STANDARD, Rules
from keypeg.core.text import counted, listed
from keypeg.engine.strategies.registry import check_playable
from keypeg.game import Game
from keypeg.history.records import Daily, GameRecord, challenge_key
from keypeg.history.store import History
from keypeg.play.display.narration import Table
from keypeg.play.display.vocabulary import code_of, reworded
from keypeg.play.opponents import check_evil_board, daily_secret
from keypeg.play.player_names import told_apart

Opponent = Literal["computer", "human"]
Points = Literal["guesses", "maker"]
First = Literal["you", "opponent"]


_ACTIONS = {
    Role.BREAK: "You break the code",
    Role.EVIL: "You break a code that keeps changing",
    Role.MAKE: "You make the code",
}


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
    players: tuple[str, str] | None = None  # the names that two people gave, which may be empty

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
        return told_apart(*self.players or ("", ""))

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


@dataclass(frozen=True)
class Plan:
    """How a series is to be played. The history stores it, so its fields keep their names."""

    rules: Rules = STANDARD
    kind: Kind = Kind.SINGLE
    role: Role = Role.BREAK  # a match takes its roles from the terms
    terms: Terms = Terms()
    strategy: str = "auto"
    secret: str | None = None  # of the first game, if one was given
    seed: int | None = None
    assist: bool = False
    fixed_guesses: bool = False  # whether a ladder keeps its guess limit as it grows
    day: date | None = None
    replays: int = 0  # so that another game with the same seed has another secret
    is_challenge: bool = False  # whether the given secret came from a game id
    sender: str = ""  # the name that came with that id

    @classmethod
    def daily(cls, day: date, rules: Rules = STANDARD, *, assist: bool = False) -> "Plan":
        return cls(rules, Kind.DAILY, day=day, assist=assist)

    @property
    def which_daily(self) -> Daily:
        if daily := Daily.on(self.rules):
            return daily
        presets = listed([each.preset for each in Daily])
        raise IllegalError(f"Only the boards {presets} have a code for each day.")

    def check(self, today: date) -> None:
        """Raise an error at the start if the day has not come, or the board does not suit."""
        if self.day and self.day > today:
            raise IllegalError(
                f"The {self.which_daily.noun} for {spoken_date(self.day)} is not out yet: "
                f"today is {spoken_date(today)}."
            )
        if self.kind == Kind.LADDER and (self.rules.codes or self.rules.extra_guesses):
            refusal = "A ladder adds a peg at each rung, so it cannot climb on a list."
            raise IllegalError(reworded(self.rules, refusal))
        if Role.EVIL in self.roles:
            check_evil_board(self.rules)
        if Role.MAKE in self.roles:
            check_playable(self.rules, self.strategy)

    @property
    def roles(self) -> set[Role]:
        return {self._role(0), self._role(1)}

    @property
    def key(self) -> str | None:
        """The key in the history of a code that can be tried only once: a daily or a challenge."""
        if self.is_challenge and self.secret:
            return challenge_key(self.rules, self.secret)
        return self.which_daily.key(self.day) if self.day else None

    def again(self) -> "Plan":
        """Whoever breaks second knows what to beat, so a rematch gives that to the other side."""
        first: First = "opponent" if self.terms.first == "you" else "you"
        terms = replace(self.terms, first=first) if self.kind == Kind.MATCH else self.terms
        return replace(self, terms=terms, secret=None, is_challenge=False, replays=self.replays + 1)

    def larger(self) -> "Plan":
        return replace(self.again(), rules=self.rules.vary(pegs=self.rules.pegs + 1))

    @property
    def spare_pegs(self) -> int:
        """How many pegs can be added to the board."""
        rules = self.rules
        most = PEGS[-1] if rules.repeats else min(PEGS[-1], len(rules.secret_symbols))
        return 0 if rules.codes or rules.extra_guesses else max(0, most - rules.pegs)

    @property
    def length(self) -> int:
        """The largest number of games that the series can have."""
        if self.kind == Kind.LADDER:
            return 1 + self.spare_pegs
        return 2 * self.terms.rounds if self.kind == Kind.MATCH else 1

    def is_finished(self, games: Sequence[GameRecord]) -> bool:
        outcome = games[-1].outcome
        fell = self.kind == Kind.LADDER and outcome != Outcome.BROKEN
        return outcome is not None and (fell or len(games) == self.length)

    def deal(self, position: int, now: datetime) -> GameRecord:
        """Set up the game at this position in the series, where the first position is 0."""
        seeded = Random(f"{self.seed} {self.replays} {position}")
        rng = SystemRandom() if self.seed is None else seeded
        rules, role = self.rules_at(position), self._role(position)
        given = self.secret if position == 0 else None
        of_the_day = self.day and daily_secret(self.day, self.which_daily)
        secret = of_the_day or given or rules.secret_space.draw(rng)
        return GameRecord(
            game=Game(rules),
            kind=self.kind,
            role=role,
            started=now.isoformat(timespec="seconds"),
            secret=secret if role == Role.BREAK else None,
            strategy=self.strategy if role == Role.MAKE else None,
            seed=rng.getrandbits(62),
            aids=frozenset([Aid.GIVEN_SECRET] if given else []),
            late=self.day is not None and self.day < now.date(),
        )

    def heading(self, position: int, action: str = "") -> str:
        """The title of the game at this position. `action` replaces the words for who does what."""
        if self.day:
            return f"{self.which_daily.title}, {spoken_date(self.day)}"
        if self.kind == Kind.LADDER:
            return f"Ladder, rung {position + 1} of {self.length}"
        action = action or self._action(position)
        if self.kind == Kind.MATCH:
            return f"Round {position // 2 + 1} of {self.terms.rounds}: {action}"
        return action

    def _action(self, position: int) -> str:
        if (role := self._role(position)) == Role.DUEL:
            names, breaker = self.terms.names, self.terms.breaker(position)
            return reworded(self.rules, "{} breaks {}'s code", names[breaker], names[1 - breaker])
        if self.is_challenge and self.sender:
            return code_of(self.sender, self.rules)
        return reworded(self.rules, _ACTIONS[role])

    def _role(self, position: int) -> Role:
        return self.terms.role(position) if self.kind == Kind.MATCH else self.role

    def rules_at(self, position: int) -> Rules:
        if self.kind != Kind.LADDER:
            return self.rules
        guesses = self.rules.guesses if self.fixed_guesses else None
        return self.rules.vary(pegs=self.rules.pegs + position, guesses=guesses)

    def to_json(self) -> dict[str, Any]:
        return {
            **vars(self),
            "terms": asdict(self.terms),
            "rules": self.rules.to_json_with_marks(),
            "day": self.day and self.day.isoformat(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        typed = {
            "rules": Rules.from_json(data["rules"]),
            "kind": Kind(data["kind"]),
            "role": Role(data["role"]),
            "terms": Terms.from_json(data["terms"]),
            "day": data["day"] and date.fromisoformat(data["day"]),
        }
        return cls(**known_fields(cls, data | typed))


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
    def table(self) -> Table:
        rounds = zip_longest(*self.points, fillvalue="-")
        rows = [(f"Round {number}", *points) for number, points in enumerate(rounds, 1)]
        return Table(("Points", *self.terms.names), [*rows, ("Total", *self.totals)])

    @property
    def rounds_begun(self) -> int:
        return max(map(len, self.points))

    @property
    def aim(self) -> str:
        """Halfway through a round, the totals cannot yet be compared."""
        aim = f"The {'higher' if self.terms.points == 'maker' else 'lower'} total wins."
        is_halfway = len(self.points[0]) != len(self.points[1])
        return f"Round {self.rounds_begun} is half played. {aim}" if is_halfway else aim

    @property
    def finished(self) -> bool:
        return all(len(side) == self.terms.rounds for side in self.points)

    @property
    def leader(self) -> int | None:
        """The side that is ahead, or None in a tie."""
        if self.totals[0] == self.totals[1]:
            return None
        best = max(self.totals) if self.terms.points == "maker" else min(self.totals)
        return self.totals.index(best)


def maker_and_breaker(history: History, number: int, role: Role) -> tuple[str, str] | None:
    """Their names, if the game was between two people."""
    if role not in (Role.DUEL, *BY_INVITATION) or not (series := history.series_of_game(number)):
        return None
    terms = Plan.from_json(series.plan).terms
    breaker = terms.breaker(history.position_of(number))
    return terms.names[1 - breaker], terms.names[breaker]


def spoken_date(day: date) -> str:
    """As `25 December 2026`."""
    return f"{day.day} {calendar.month_name[day.month]} {day.year}"


def terms_line(terms: Terms, rules: Rules) -> str:
    counting = {
        "guesses": "Each guess costs the codebreaker a point, and the lower total wins.",
        "maker": "Each guess gives the codemaker a point, and the higher total wins.",
    }[terms.points]
    line = f"{counting} An unbroken code counts {rules.guesses + terms.penalty}."
    if terms.bonus:
        within = counted(terms.bonus_within, "guess")
        line += f" A code broken within {within} counts {terms.bonus} less."
    return reworded(rules, line)
