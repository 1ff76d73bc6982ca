"""A series of games being played, and the series after it. Each move is stored as it is made."""

import os
from dataclasses import replace

from keypeg.core.errors import IllegalError
from keypeg.core.roles import Outcome, Role
from keypeg.core.text import printable
from keypeg.engine.control import Control
from keypeg.history.records import GameRecord, SeriesRecord
from keypeg.history.store import ChangedElsewhereError
from keypeg.play.opponents.codebreaker import is_loaded
from keypeg.play.player import Player
from keypeg.play.series.plan import Plan
from keypeg.play.sessions.base import Opening, Session, Transition
from keypeg.play.sessions.commands import (
    AskHint,
    Command,
    Fix,
    GiveScore,
    GiveSecret,
    Guess,
    NextGame,
    PlayAgain,
    Resign,
    TakeOver,
    Think,
    Undo,
)
from keypeg.play.sessions.game import breaking, making
from keypeg.play.sessions.game.state import GameState
from keypeg.play.sessions.game.view import GameView, Welcome, describe

_NOT_LOADED = "I play auto, as {0} is not loaded. To load it, use: keypeg resume --strategy {0}"


class OvertakenError(IllegalError):
    """Another keypeg moved first. The view now shows the game as that one left it."""


class GameSession(Session[GameState, GameView]):
    activity = "game"

    def __init__(self, player: Player, series: SeriesRecord) -> None:
        self._player, self._welcome = player, Welcome()
        self._take_up(series)
        super().__init__(GameState(series.games[-1]))

    @classmethod
    def start(cls, player: Player, plan: Plan) -> "GameSession":
        """Nothing is stored before the first move. A daily or a challenge is taken up again."""
        plan.check(player.today)
        begun = player.history.series(plan.key) if plan.key else None
        return cls(player, begun or _new_series(plan, plan.deal(0, player.clock())))

    @property
    def key(self) -> str:
        """The name of the series in the history."""
        return self._series.key

    @property
    def is_stored(self) -> bool:
        return self._series.touched > 0

    @property
    def opening(self) -> Opening:
        """The history has the moves. The plan serves until the first of them is made."""
        return {"series": self.key, "plan": self._series.plan}

    def is_slow(self, command: Command) -> bool:
        return isinstance(command, Think | AskHint) or self.view.role == Role.EVIL

    def refresh(self) -> None:
        stored = self._player.history.series(self.key)
        if stored and stored.revision != self._series.revision:
            self._go_on_from(stored)

    def _go_on_from(self, series: SeriesRecord) -> None:
        self._take_up(series)
        self._show(GameState(series.games[-1]))

    def _apply(self, state: GameState, command: Command, control: Control | None) -> GameState:
        if isinstance(command, NextGame):
            return GameState(self.plan.deal(len(self._series.games), self._player.clock()))
        if isinstance(command, PlayAgain):
            return GameState(self.plan.again().deal(0, self._player.clock()))
        if state.record.role == Role.MAKE:
            return _make(state, command, control)
        return _break(state, command, self.plan.assist, control)

    def _describe(self, state: GameState) -> GameView:
        return describe(self._player, self.plan, self._series, state, self._welcome, self._side)

    @property
    def _side(self) -> int | None:
        return None if Role.DUEL in self.plan.roles else 0

    def _record(self, transition: Transition[GameState]) -> None:
        record, games = transition.after.record, self._series.games
        if isinstance(transition.command, PlayAgain):
            self._take_up(_new_series(self.plan.again(), record))
        elif isinstance(transition.command, NextGame):
            self._store((*games, record))
            self._take_up(self._series)
        elif record != games[-1]:
            self._store((*games[:-1], record))
            self._welcome = Welcome(briefing=self._welcome.briefing)

    def _take_up(self, series: SeriesRecord) -> None:
        """Switch to this series, and prepare the welcome for its last game."""
        self.plan, self._series = Plan.from_json(series.plan), series
        player, record = self._player, series.games[-1]
        is_new, rules = series.revision == 0, record.game.rules
        strategy = self.plan.strategy
        has_begun = record.game.rows or record.outcome
        self._welcome = Welcome(
            title_screen=player.unread("ZxOpening") if is_new and rules.scoring == "zx" else (),
            briefing=() if has_begun else player.unread_briefing(rules, record.role),
            notice="" if is_loaded(strategy) else _NOT_LOADED.format(printable(strategy)),
        )

    def _save(self, series: SeriesRecord) -> SeriesRecord:
        return self._player.history.save(series)

    def _store(self, games: tuple[GameRecord, ...]) -> None:
        series = replace(self._series, games=games, finished=self.plan.is_finished(games))
        try:
            self._series = self._save(series)
        except ChangedElsewhereError:
            self._go_on_from(self._player.history.series(series.key) or self._series)
            raise OvertakenError(
                "This game went on in another keypeg, so that move was not played. "
                "Here is the game as it stands."
            ) from None


def _new_series(plan: Plan, first: GameRecord) -> SeriesRecord:
    return SeriesRecord(plan.key or os.urandom(8).hex(), plan.to_json(), (first,))


def _break(state: GameState, command: Command, assist: bool, control: Control | None) -> GameState:
    if question := breaking.ask_first(state, command):
        return question
    match command:
        case GiveSecret(code):
            return breaking.set_secret(state, code)
        case TakeOver():
            return replace(state, is_handing_over=False)
        case Guess(code):
            return breaking.guess(state, code, assist=assist, control=control)
        case AskHint():
            return breaking.give_hint(state, command, control)
        case Undo():
            return breaking.undo(state)
        case Resign():
            return breaking.resign(state, control)
    raise AssertionError(command)


def _make(state: GameState, command: Command, control: Control | None) -> GameState:
    match command:
        case Think():
            return making.think(state, control)
        case GiveScore(score):
            return making.give_score(state, score)
        case Fix(row, score):
            return making.fix(state, row, score)
        case Undo():
            return making.undo(state)
        case GiveSecret(code):
            return making.show_secret(state, code)
        case Resign():
            return state.moved(outcome=Outcome.RESIGNED)
    raise AssertionError(command)
