"""One game in progress: its record, and what is not worth storing."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from keypeg.core.game import Game
from keypeg.core.notation.scores import ScoreLike
from keypeg.core.roles import Aid, Role
from keypeg.history.records import GameRecord
from keypeg.play.sessions.commands import Awaiting, Command
from keypeg.play.sessions.hint_ladder import HintLadder

if TYPE_CHECKING:
    from keypeg.coach.repairs import Contradiction


@dataclass(frozen=True)
class GameState:
    record: GameRecord
    notes: tuple[str, ...] = ()  # what the last command had to say
    pending: str | None = None  # the computer's guess, not yet scored
    contradiction: "Contradiction | None" = None
    hints: HintLadder = field(default_factory=HintLadder)
    is_handing_over: bool = False  # whether the codemaker still has the device
    warned_of: str | None = None  # the guess that assist held back
    to_confirm: type[Command] | None = None  # what was asked for once, in a daily
    typed_scores: tuple[ScoreLike, ...] = ()  # they show how to read a later one, such as 2B

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def awaiting(self) -> Awaiting:
        record = self.record
        if record.outcome:
            return Awaiting.NOTHING
        if self.is_handing_over:
            return Awaiting.HAND_OVER
        if record.role != Role.MAKE:
            is_unset = record.role == Role.DUEL and record.secret is None
            return Awaiting.SECRET if is_unset else Awaiting.GUESS
        if self.contradiction:
            return Awaiting.REPAIR
        return Awaiting.SCORE if self.pending else Awaiting.COMPUTER

    def moved(self, *notes: str, **changes: Any) -> "GameState":
        """Change the record, and drop the hints, warnings and pending guess of the old one."""
        record, hints = replace(self.record, **changes), self.hints.restarted()
        return GameState(record, notes, hints=hints, typed_scores=self.typed_scores)

    def undone(self) -> "GameState":
        return self.moved(f"Row {len(self.game.rows)} is taken back.", game=self.game.undo())

    def aided(self, aid: Aid) -> "GameState":
        return replace(self, record=self.record.aided(aid))
