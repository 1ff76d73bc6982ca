"""One player's side of a match by invitation. Both see the rows, and neither sees the code."""

from dataclasses import replace

from keypeg.history.database import HistoryError
from keypeg.play.narration import Copyable
from keypeg.play.series.wording import match_cheer, verdict
from keypeg.play.sessions.base import Transition
from keypeg.play.sessions.commands import Awaiting, Command, GiveSecret, Guess, NextGame, Resign
from keypeg.play.sessions.game.invitation import Invitation
from keypeg.play.sessions.game.session import GameSession
from keypeg.play.sessions.game.state import GameState
from keypeg.play.sessions.game.view import GameView

# Hints and undo are left out, since the other player could not agree to them.
_FAIR: frozenset[type[Command]] = frozenset([GiveSecret, Guess, Resign, NextGame])


class SeatSession(GameSession):
    def __init__(self, invitation: Invitation, side: int) -> None:
        self._side = side
        super().__init__(invitation.keeper, invitation.series())

    def _record(self, transition: Transition[GameState]) -> None:
        """The other player learns of a move from the file, so it cannot be held back in memory."""
        super()._record(transition)
        if not self._player.history.catch_up():
            raise HistoryError("That move cannot be saved just now, so it was not played.")

    def _describe(self, state: GameState) -> GameView:
        view, terms, games = super()._describe(state), self.plan.terms, self._series.games
        breaks = terms.breaker(len(games) - 1) == self._side
        view = replace(
            view,
            allowed=view.allowed & _FAIR,
            repeats_as="",
            cheer=match_cheer(self.plan, games, self._side) or view.cheer * breaks,
            narration=tuple(block for block in view.narration if not isinstance(block, Copyable)),
        )
        other = terms.names[1 - self._side]
        if view.awaiting == Awaiting.SECRET:
            # One player may go on before the other has read how the last game ended.
            view = replace(view, notes=verdict(self.plan, games[:-1]) if games[:-1] else ())
            if breaks:
                return _waiting(view, f"{other} is setting a code.")
            return replace(view, instruction=f"Set a code for {other} to break.")
        if view.awaiting == Awaiting.GUESS and not breaks:
            return _waiting(view, f"{other} is breaking your code. {view.instruction}")
        return view


def _waiting(view: GameView, instruction: str) -> GameView:
    return replace(view, awaiting=Awaiting.OPPONENT, allowed=frozenset(), instruction=instruction)
