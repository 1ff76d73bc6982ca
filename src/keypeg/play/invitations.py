"""An invitation to a match between two devices, which has a history file of its own.

It holds the terms, who has taken the two seats, and who has left. A rematch is a new series in the
same file, so one link serves for as long as the two play.
"""

from dataclasses import replace
from typing import NamedTuple

from keypeg.core.errors import IllegalError
from keypeg.core.roles import Kind, Outcome, Role
from keypeg.history.records import SeriesRecord
from keypeg.play.forgiving_history import ForgivingHistory
from keypeg.play.player import Player
from keypeg.play.player_names import read_name, told_apart
from keypeg.play.series import Plan
from keypeg.play.settings import Settings

# Version 1 knew neither of leaving nor of rematches.
_KEY, _VERSION = "invitation", 2
_ROLES = {True: Role.BREAK_FRIEND, False: Role.MAKE_FRIEND}  # by whether the player broke the code


class Seat(NamedTuple):
    holder: str  # whatever the front end knows a person by
    name: str  # which may be empty


class Invitation(NamedTuple):
    """The host has seat 0. `keeper` is no person, but holds the history that both play in."""

    keeper: Player
    plan: Plan  # of the latest match
    seats: tuple[Seat, ...] = ()
    left: frozenset[int] = frozenset()  # the sides that have left

    @classmethod
    def new(cls, keeper: Player, settings: Settings) -> "Invitation":
        return cls(keeper, Plan(settings.rules, Kind.MATCH, terms=settings.for_two.terms))

    @classmethod
    def read(cls, keeper: Player) -> "Invitation | None":
        if not (stored := keeper.history.strict.setting(_KEY)):
            return None
        if stored["version"] > _VERSION:
            raise IllegalError("This match was begun by a newer keypeg. Upgrade keypeg to play it.")
        seats = tuple(Seat(*seat) for seat in stored["seats"])
        return cls(keeper, Plan.from_json(stored["plan"]), seats, frozenset(stored.get("left", ())))

    @property
    def is_full(self) -> bool:
        return len(self.seats) == 2

    @property
    def is_cancelled(self) -> bool:
        return bool(self.left) and not self.is_full

    @property
    def names(self) -> tuple[str, str]:
        """What the two are called, once both seats are taken."""
        return told_apart(*(seat.name for seat in self.seats))

    def side_of(self, holder: str) -> int | None:
        return next((side for side, seat in enumerate(self.seats) if seat.holder == holder), None)

    def seat(self, holder: str, typed_name: str) -> "Invitation":
        if self.is_full:
            raise IllegalError("This match already has its two players.")
        if self.is_cancelled:
            raise IllegalError("This invitation has been cancelled.")
        return self._replace(seats=(*self.seats, Seat(holder, read_name(typed_name))))._stored()

    def leave(self, side: int) -> "Invitation":
        """If nobody has taken the other seat, this cancels the invitation."""
        return self._replace(left=self.left | {side})._stored()

    def rematch(self) -> "Invitation":
        return self._replace(plan=self.plan.again())._stored()

    def series(self) -> SeriesRecord:
        """The games of the latest match, once both seats are taken."""
        key = _series_key(self.plan.replays)
        if stored := self.keeper.history.strict.series(key):
            return stored
        plan = replace(self.plan, terms=replace(self.plan.terms, players=self.names))
        return SeriesRecord(key, plan.to_json(), (plan.deal(0, self.keeper.clock()),))

    def before_latest_game(self) -> SeriesRecord:
        """The games as they stood at the last result, which may be that of the match before."""
        series = self.series()
        if earlier := series.games[:-1]:
            return replace(series, games=earlier)
        return self.keeper.history.strict.series(_series_key(self.plan.replays - 1)) or series

    def copy_for(self, side: int, history: ForgivingHistory, name: str) -> SeriesRecord | None:
        """The latest match as a player's own history is to keep it, unless it has it already.

        A game under way is left out, as it holds a secret. `name` tells this invitation from
        any other.
        """
        series = self.series()
        games = tuple(
            replace(
                record,
                role=_ROLES[self.plan.terms.breaker(position) == side],
                outcome=record.outcome or Outcome.LEFT,
            )
            for position, record in enumerate(series.games)
            if record.outcome or (self.left and record.game.rows)
        )
        key = f"{series.key} {name}"
        kept = history.series(key) or SeriesRecord(key, series.plan, (), finished=True)
        return replace(kept, games=games) if len(games) > len(kept.games) else None

    def _stored(self) -> "Invitation":
        contents = {"plan": self.plan.to_json(), "seats": self.seats, "left": sorted(self.left)}
        self.keeper.history.strict.remember(_KEY, {"version": _VERSION, **contents})
        return self


def _series_key(rematches: int) -> str:
    return f"{_KEY} {rematches}" if rematches else _KEY
