"""A match by invitation as one of its players has it: all the rows, and never the other's code."""

from dataclasses import dataclass, replace
from typing import Literal

from keypeg.engine.control import Control
from keypeg.history.records import SeriesRecord
from keypeg.play.display.narration import Paragraph
from keypeg.play.display.vocabulary import reworded
from keypeg.play.invitations import Invitation
from keypeg.play.sessions.commands import Command, Leave, NextGame, PlayAgain
from keypeg.play.sessions.game import GameSession
from keypeg.play.sessions.game_view import GameState, GameView
from keypeg.play.sessions.session import Awaiting, Transition

# When one player goes on from a result, this setting holds the side of the other, who is still
# looking at it, and the position of the game that waits for them.
_STAYING = "staying"


@dataclass(frozen=True, kw_only=True)
class SeatView(GameView):
    """Its `secret` is the codemaker's own code from the moment that it is set."""

    other: str  # the name of the other player
    is_breaking: bool
    standing: str = ""  # in a few words, for a list of matches
    rematch: Literal["", "asked", "offered"] = ""  # by this player, or to them
    is_deserted: bool = False  # whether the other player has left, so that only closing remains

    @property
    def is_unfinished(self) -> bool:
        return Leave in self.allowed

    @property
    def is_own_turn(self) -> bool:
        return self.is_unfinished and self.awaiting != Awaiting.OPPONENT

    @property
    def has_lesson(self) -> bool:
        return self.is_breaking and not self.is_deserted and super().has_lesson

    @property
    def _whose_lesson(self) -> str:
        return ""


class SeatSession(GameSession):
    """Each player leaves a game's result when they choose, so one may be a game behind."""

    view: SeatView

    def __init__(self, invitation: Invitation, side: int) -> None:
        self._invitation, self._seat = invitation, side
        self._history = invitation.keeper.history.strict
        self._latest = invitation.series()
        staying, position = self._history.setting(_STAYING) or (None, None)
        self._staying = staying if position == len(self._latest.games) - 1 else None
        shown = invitation.before_latest_game() if self._is_behind else self._latest
        super().__init__(invitation.keeper, shown)

    @property
    def _side(self) -> int:
        return self._seat

    @property
    def _is_behind(self) -> bool:
        return self._staying == self._seat

    def refresh(self) -> None:
        """It is read anew for each request."""

    def _apply(self, state: GameState, command: Command, control: Control | None) -> GameState:
        if isinstance(command, Leave):
            return state
        if self._is_behind:
            return GameState(self._latest.games[-1])
        return replace(super()._apply(state, command, control), is_handing_over=False)

    def _record(self, transition: Transition[GameState]) -> None:
        command = transition.command
        if isinstance(command, Leave):
            self._invitation = self._invitation.leave(self._seat)
        elif self._is_behind:
            self._history.remember(_STAYING, None)
            self._staying = None
            self._take_up(self._latest)
        elif isinstance(command, PlayAgain):
            self._go_ahead(0)
            self._invitation = self._invitation.rematch()
            self._take_up(self._invitation.series())
        else:
            if isinstance(command, NextGame):
                self._go_ahead(len(self._series.games))
            super()._record(transition)

    def _go_ahead(self, position: int) -> None:
        self._staying = 1 - self._seat
        self._history.remember(_STAYING, [self._staying, position])

    def _save(self, series: SeriesRecord) -> SeriesRecord:
        """The other player learns of a move from the file, so it cannot be held back in memory."""
        return self._history.save(series)

    def _describe(self, state: GameState) -> SeatView:
        game, terms = super()._describe(state), self.plan.terms
        other = terms.names[1 - self._seat]
        is_breaking = terms.breaker(len(game.earlier)) == self._seat
        parts = "You break {}'s code" if is_breaking else "{} breaks your code"
        view = replace(
            SeatView(**vars(game), other=other, is_breaking=is_breaking),
            heading=self.plan.heading(len(game.earlier), reworded(game.rules, parts, other)),
            secret=game.secret if is_breaking else state.record.secret,
            game_id=None,
        )
        has_other_left = 1 - self._seat in self._invitation.left
        if self._series.finished:
            return self._after_match(view, has_other_left=has_other_left)
        # Whoever has yet to see a result is told afterwards.
        if has_other_left and not self._is_behind:
            return self._deserted(replace(view, secret=state.record.secret))
        view = self._with_turn(view)
        return replace(view, allowed=view.allowed | {Leave})

    def _with_turn(self, view: SeatView) -> SeatView:
        if view.is_over:
            return replace(view, standing="Your turn")
        is_own = view.mover == self._seat
        turn = "Your turn" if is_own else f"{view.other}'s turn"
        if self._is_rematch_open and not is_own:
            said = f"Waiting for {view.other} to accept the rematch."
        elif view.awaiting == Awaiting.SECRET:
            said = reworded(view.rules, "{} to set a code.", turn)
        else:
            said = f"{turn}. {view.guesses_left}"
        view = replace(
            view, standing=turn, instruction=said, rematch="asked" if self._is_rematch_open else ""
        )
        if is_own:
            return view
        # A codemaker who watches needs no reminder of the rules.
        narration = view.narration if view.is_breaking else ()
        return replace(view, awaiting=Awaiting.OPPONENT, allowed=frozenset(), narration=narration)

    @property
    def _is_rematch_open(self) -> bool:
        """Whether this player has asked for a rematch, and the other has yet to take it up."""
        return self._staying == 1 - self._seat and len(self._series.games) == 1

    def _after_match(self, view: SeatView, *, has_other_left: bool) -> SeatView:
        view = replace(view, standing=view.ending.headline if view.ending else "")
        if has_other_left:
            notes = (f"{view.other} has left.",)
            return replace(view, allowed=frozenset(), repeats_as="", notes=notes)
        if not self._is_behind:
            return view
        asks = f"{view.other} asks for a rematch"
        return replace(
            view,
            allowed=view.allowed | {Leave},
            standing=asks,
            notes=(f"{asks}.",),
            rematch="offered",
        )

    def _deserted(self, view: SeatView) -> SeatView:
        deed = "has declined the rematch" if self._is_rematch_open else "has left the match"
        return replace(
            view,
            awaiting=Awaiting.NOTHING,
            allowed=frozenset([Leave]),
            instruction="",
            narration=(Paragraph(f"{view.other} {deed}.", "headline"), *view.score_tables),
            ending=None,
            mover=None,
            standing=f"{view.other} {deed}",
            is_deserted=True,
        )
