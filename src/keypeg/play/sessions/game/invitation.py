"""A match between two people at different devices. It has a history file of its own."""

from dataclasses import replace
from typing import NamedTuple

from keypeg.core.errors import IllegalError, TooLargeError
from keypeg.core.roles import Kind
from keypeg.core.text import printable, tidy
from keypeg.history.records import SeriesRecord
from keypeg.play.player import Player
from keypeg.play.series.plan import Plan
from keypeg.play.settings import Settings

LONGEST_NAME = 20
_KEY, _VERSION = "invitation", 1


class Seat(NamedTuple):
    holder: str  # whatever the front end knows a person by
    name: str


class Invitation(NamedTuple):
    """The host has seat 0. `keeper` is no person, but holds the history that both play in."""

    keeper: Player
    plan: Plan
    seats: tuple[Seat, ...] = ()

    @classmethod
    def new(cls, keeper: Player, settings: Settings) -> "Invitation":
        terms = replace(settings.terms, against="human")
        return cls(keeper, Plan(settings.rules, Kind.MATCH, terms=terms))

    @classmethod
    def read(cls, keeper: Player) -> "Invitation | None":
        if not (stored := keeper.history.strict.setting(_KEY)):
            return None
        if stored["version"] > _VERSION:
            raise IllegalError("This match was begun by a newer keypeg. Upgrade keypeg to play it.")
        seats = tuple(Seat(*seat) for seat in stored["seats"])
        return cls(keeper, Plan.from_json(stored["plan"]), seats)

    @property
    def is_full(self) -> bool:
        return len(self.seats) == 2

    def side_of(self, holder: str) -> int | None:
        return next((side for side, seat in enumerate(self.seats) if seat.holder == holder), None)

    def seat(self, holder: str, typed_name: str) -> None:
        if self.is_full:
            raise IllegalError("This match already has its two players.")
        name = printable(" ".join(tidy(typed_name).split())) or f"Player {len(self.seats) + 1}"
        if len(name) > LONGEST_NAME:
            raise TooLargeError(f"A name may have up to {LONGEST_NAME} characters.")
        if any(seat.name.casefold() == name.casefold() for seat in self.seats):
            raise IllegalError("The other player has that name. Choose another.")
        seats = (*self.seats, Seat(holder, name))
        stored = {"version": _VERSION, "plan": self.plan.to_json(), "seats": seats}
        self.keeper.history.strict.remember(_KEY, stored)

    def series(self) -> SeriesRecord:
        """The games so far, once both seats are taken."""
        if stored := self.keeper.history.strict.series(_KEY):
            return stored
        host, guest = self.seats
        plan = replace(self.plan, terms=replace(self.plan.terms, players=(host.name, guest.name)))
        return SeriesRecord(_KEY, plan.to_json(), (plan.deal(0, self.keeper.clock()),))
