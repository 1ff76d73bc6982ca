"""One player's side of a match by invitation. Both see the rows, and neither sees the code."""

from dataclasses import replace

from keypeg.engine.control import Control
from keypeg.history.records import SeriesRecord
from keypeg.play.narration import Copyable
from keypeg.play.sessions.base import Transition
from keypeg.play.sessions.commands import AskGuess, AskHint, Awaiting, Command, NextGame, PlayAgain
from keypeg.play.sessions.game.invitation import Invitation
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.game.state import GameState
from keypeg.play.sessions.game.view import GameView

# The other player could not agree to these.
_ONE_SIDED = frozenset([AskHint, AskGuess, PlayAgain])
# The setting that holds the side which has yet to go on from a result, and that game's number.
_STAYING = "staying"


class SeatSession(GameSession):
    """Each player leaves a game's result when they choose, so one may be a game behind."""

    def __init__(self, invitation: Invitation, side: int) -> None:
        self._seat, self._history = side, invitation.keeper.history.strict
        self._whole = series = invitation.series()
        self._is_behind = self._history.setting(_STAYING) == [side, len(series.games) - 1]
        if self._is_behind:
            series = replace(series, games=series.games[:-1])
        super().__init__(invitation.keeper, series)

    @property
    def is_own_turn(self) -> bool:
        return bool(self.view.allowed)

    @property
    def _side(self) -> int:
        return self._seat

    def refresh(self) -> None:
        """It is read anew for each request."""

    def _apply(self, state: GameState, command: Command, control: Control | None) -> GameState:
        if self._is_behind:
            return GameState(self._whole.games[-1])
        return replace(super()._apply(state, command, control), is_handing_over=False)

    def _record(self, transition: Transition[GameState]) -> None:
        if self._is_behind:
            self._history.remember(_STAYING, None)
            self._is_behind = False
            self._take_up(self._whole)
            return
        if isinstance(transition.command, NextGame):
            self._history.remember(_STAYING, [1 - self._seat, len(self._series.games)])
        super()._record(transition)

    def _save(self, series: SeriesRecord) -> SeriesRecord:
        """The other player learns of a move from the file, so it cannot be held back in memory."""
        return self._history.save(series)

    def _describe(self, state: GameState) -> GameView:
        view, terms = super()._describe(state), self.plan.terms
        breaks, other = terms.breaker(len(view.earlier)) == self._seat, terms.names[1 - self._seat]
        view = replace(
            view,
            allowed=view.allowed - _ONE_SIDED,
            repeats_as="",
            narration=tuple(block for block in view.narration if not isinstance(block, Copyable)),
        )
        if view.awaiting == Awaiting.SECRET and breaks:
            return _waiting(view, f"{other} is setting a code.")
        if view.awaiting == Awaiting.SECRET:
            return replace(view, instruction=f"Set a code for {other} to break.")
        if view.awaiting == Awaiting.GUESS and not breaks:
            return _waiting(view, f"{other} is breaking your code. {view.instruction}")
        return view


def _waiting(view: GameView, instruction: str) -> GameView:
    return replace(view, awaiting=Awaiting.OPPONENT, allowed=frozenset(), instruction=instruction)
