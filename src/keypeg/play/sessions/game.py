"""A series of games being played, in either role. Each move is stored as it is made.

The moves themselves are functions from one `GameState` to the next.
"""

import os
from dataclasses import replace
from random import Random

from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.roles import Aid, Kind, Outcome, Role
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs, say
from keypeg.core.text import printable
from keypeg.engine.control import Control
from keypeg.game import check_row_number, game_of, is_truly_won
from keypeg.history.records import GameRecord, SeriesRecord
from keypeg.history.store import ChangedElsewhereError
from keypeg.play.display.boards import HARD_MODE, secret_advice
from keypeg.play.display.vocabulary import reworded
from keypeg.play.opponents import (
    computer_guess,
    evil_score,
    evil_secret,
    loaded_strategy,
    rarer_guess,
)
from keypeg.play.player import Player
from keypeg.play.series import Plan
from keypeg.play.sessions.commands import (
    AskGuess,
    AskHint,
    Command,
    Fix,
    GiveScore,
    GiveSecret,
    Guess,
    NextGame,
    PlayAgain,
    PlayLarger,
    Resign,
    SwitchHardMode,
    TakeOver,
    Think,
    Undo,
)
from keypeg.play.sessions.corrections import corrected
from keypeg.play.sessions.game_view import GameState, GameView, Welcome, describe, is_fair
from keypeg.play.sessions.session import Opening, Session, Transition
from keypeg.reading.codes import code_in_words, parse_secret
from keypeg.reading.scores import ScoreLike, read_score

# What each is called, and how to insist on it.
_STREAK_ENDERS: dict[type[Command], tuple[str, str]] = {
    AskHint: ("A hint", "Ask again for the hint"),
    AskGuess: ("A hint", "Ask again for the hint"),
    Undo: ("Taking a row back", "Undo again to do it anyway"),
    Resign: ("Resigning", "Resign again to give up"),
}


class OvertakenError(IllegalError):
    """Another keypeg moved first. The view now shows the game as that one left it."""


class GameSession(Session[GameState, GameView]):
    activity = "game"

    def __init__(self, player: Player, series: SeriesRecord, asked: Rules | None = None) -> None:
        """`asked` are the rules that were asked for, which a daily that has begun cannot take."""
        self._player, self._welcome = player, Welcome()
        self._take_up(series)
        is_hard = self.plan.rules.rows_bind_guesses
        is_under_way = series.games[-1].game.rows and not series.finished
        if is_under_way and asked and asked.rows_bind_guesses != is_hard:
            remark = f"This game began with hard mode {'on' if is_hard else 'off'}, and stays so."
            self._welcome = self._welcome._replace(remark=remark)
        super().__init__(self._state_of(series))

    @classmethod
    def start(cls, player: Player, plan: Plan) -> "GameSession":
        """Nothing is stored before the first move. A daily or a challenge is taken up again."""
        plan.check(player.today)
        begun = player.history.series(plan.key) if plan.key else None
        series = begun or _new_series(plan, plan.deal(0, player.clock()))
        return cls(player, series, asked=plan.rules)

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

    def prepare(self, command: Command, control: Control | None = None) -> Transition[GameState]:
        if not is_fair(type(command), self.view.role):
            raise IllegalError("Between two people there are no hints, and every guess counts.")
        if isinstance(command, SwitchHardMode) and SwitchHardMode not in self.view.allowed:
            raise IllegalError("Hard mode is switched before the first guess of a game of Words.")
        return super().prepare(command, control)

    def is_slow(self, command: Command) -> bool:
        return isinstance(command, Think | AskHint) or self.view.role == Role.EVIL

    def refresh(self) -> None:
        stored = self._player.history.series(self.key)
        if stored and stored.revision != self._series.revision:
            self._go_on_from(stored)

    def _state_of(self, series: SeriesRecord) -> GameState:
        """A stored game has only its board, and the plan has the player's signs for marks."""
        record, marks = series.games[-1], self.plan.rules.marks
        if marks != record.game.rules.marks:
            game = game_of(replace(record.game.rules, marks=marks), record.game.rows)
            record = replace(record, game=game)
        return GameState(record)

    def _go_on_from(self, series: SeriesRecord) -> None:
        self._take_up(series)
        self._show(self._state_of(series))

    def _apply(self, state: GameState, command: Command, control: Control | None) -> GameState:
        if isinstance(command, NextGame):
            return GameState(self.plan.deal(len(self._series.games), self._player.clock()))
        if isinstance(command, PlayAgain):
            return GameState(self._plan_for(command).deal(0, self._player.clock()))
        if state.record.role == Role.MAKE:
            return _make(state, command, control)
        if question := _ask_first(state, command, has_streak=self._has_streak):
            return question
        return _break(state, command, self.plan.assist, control)

    def _plan_for(self, command: PlayAgain) -> Plan:
        return self.plan.larger() if isinstance(command, PlayLarger) else self.plan.again()

    def _describe(self, state: GameState) -> GameView:
        return describe(self._player, self.plan, self._series, state, self._welcome, self._side)

    @property
    def _side(self) -> int | None:
        return None if Role.DUEL in self.plan.roles else 0

    def _record(self, transition: Transition[GameState]) -> None:
        record, games = transition.after.record, self._series.games
        if isinstance(transition.command, PlayAgain):
            self._take_up(_new_series(self._plan_for(transition.command), record))
        elif isinstance(transition.command, NextGame):
            self._store((*games, record))
            self._take_up(self._series)
        elif isinstance(transition.command, SwitchHardMode):
            self._change_rules(record)
        elif record != games[-1]:
            self._store((*games[:-1], record))
            self._welcome = Welcome(briefing=self._welcome.briefing)

    def _change_rules(self, record: GameRecord) -> None:
        player, rules = self._player, record.game.rules
        player.change_settings(player.settings.with_hard_words(rules.wordle_hard))
        plan = replace(self.plan, rules=rules)
        self._take_up(replace(self._series, plan=plan.to_json(), games=(record,)))
        if self.is_stored:
            self._store((record,))

    def _take_up(self, series: SeriesRecord) -> None:
        """Switch to this series, and prepare the welcome for its last game."""
        self.plan, self._series = Plan.from_json(series.plan), series
        player, record = self._player, series.games[-1]
        is_new, rules = series.revision == 0, record.game.rules
        strategy, day = self.plan.strategy, self.plan.day
        self._has_streak = bool(
            day
            and not record.late
            and player.history.daily_streak(day, self.plan.which_daily).current
        )
        has_begun = record.game.rows or record.outcome
        self._welcome = Welcome(
            title_screen=player.unread("ZxOpening") if is_new and rules.scoring == "zx" else (),
            briefing=() if has_begun else player.unread_briefing(rules, record.role),
            missing_strategy="" if loaded_strategy(strategy) == strategy else printable(strategy),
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


# A person breaks the code.


def _break(state: GameState, command: Command, assist: bool, control: Control | None) -> GameState:
    match command:
        case GiveSecret(code):
            return _set_secret(state, code)
        case TakeOver():
            return replace(state, is_handing_over=False)
        case SwitchHardMode():
            return _switch_hard_mode(state)
        case Guess(code):
            return _guess(state, code, assist=assist, control=control)
        case AskHint():
            return give_hint(state, command, control)
        case Undo():
            return state.aided(Aid.UNDO).undone()
        case Resign():
            return _end(state, Outcome.RESIGNED, control)
    raise AssertionError(command)


def _ask_first(state: GameState, command: Command, *, has_streak: bool) -> GameState | None:
    """What would end a daily or its streak is done only when it is asked for twice in a row."""
    if type(command) not in _STREAK_ENDERS or state.to_confirm is type(command):
        return None
    record, (name, insisting) = state.record, _STREAK_ENDERS[type(command)]
    if record.is_streak_at_stake and has_streak:
        price = f"{name} ends your daily streak."
    elif isinstance(command, Resign) and record.kind == Kind.DAILY:
        price = reworded(record.game.rules, "A daily code can be tried only once.")
    elif record.is_streak_at_stake:
        price = "Only a win without help starts a daily streak."
    else:
        return None
    notes = (price, f"{insisting}, or play on.")
    return replace(state, to_confirm=type(command), notes=notes)


def _switch_hard_mode(state: GameState) -> GameState:
    is_on = not state.game.rules.rows_bind_guesses
    rules = replace(state.game.rules, hard=False, wordle_hard=is_on)
    return state.moved(HARD_MODE if is_on else "Hard mode is off.", game=game_of(rules, ()))


def _set_secret(state: GameState, typed: str) -> GameState:
    rules = state.game.rules
    try:
        return replace(state.moved(secret=parse_secret(rules, typed)), is_handing_over=True)
    except KeypegError:
        # The usual refusal quotes what was typed, which the codebreaker must not see.
        if rules.code_noun == "word":
            raise IllegalError(f"That cannot be the secret. {secret_advice(rules)}") from None
        repeats = "" if rules.repeats else f", with no {rules.symbol_noun} twice"
        zero = ", not starting with 0" if rules.no_leading_zero else ""
        raise IllegalError(
            f"That is not a code. A secret is {code_in_words(rules, 'secret')}{repeats}{zero}."
        ) from None


def _guess(state: GameState, typed: str, *, assist: bool, control: Control | None) -> GameState:
    game, secret = state.game, state.record.secret
    code = game.check_guess(typed)
    if assist and code != state.warned_of and (warning := _warning(state, code)):
        return replace(state.aided(Aid.HINT), warned_of=code, notes=(warning,))
    score = game.rules.score(secret, code) if secret else evil_score(game, code, control)
    played = state.moved(game=game.play(code, score))
    if not played.game.over:
        return played
    return _end(played, Outcome.BROKEN if played.game.won else Outcome.UNBROKEN, control)


def _warning(state: GameState, code: str) -> str | None:
    game, rules = state.game, state.game.rules
    if not (truths := game.broken_rows(code)):
        return None
    number = min(truths)
    truth, given = (rules.as_keys(row.score) for row in (truths[number], game.rows[number - 1]))
    return say(
        f"{as_pegs(code)} contradicts row {number}: if it were the {rules.code_noun}, that row "
        f"would have scored {truth}, not {given}. Enter it again to play it anyway."
    )


def _end(state: GameState, outcome: Outcome, control: Control | None) -> GameState:
    game = state.game
    secret = state.record.secret or evil_secret(game, Random(state.record.seed), control)
    return state.moved(outcome=outcome, secret=secret)


def give_hint(state: GameState, request: AskHint, control: Control | None) -> GameState:
    hints = state.hints.after(request, state.game, control)
    return replace(state.aided(Aid.HINT), hints=hints, notes=())


# A person scores the computer's guesses.


def _make(state: GameState, command: Command, control: Control | None) -> GameState:
    match command:
        case Think():
            return _think(state, control)
        case GiveScore(score):
            return _give_score(state, score)
        case Fix(row, score):
            return _fix(state, row, score)
        case Undo():
            return _reopened(state).undone()
        case GiveSecret(code):
            return _show_secret(state, code)
        case Resign():
            return state.moved(outcome=Outcome.RESIGNED)
    raise AssertionError(command)


def _think(state: GameState, control: Control | None) -> GameState:
    """Make the next guess, end the game, or find that no code fits the scores."""
    # The person has yet to read the notes on the command that led here.
    after = _after_thought(state, control)
    return replace(after, notes=state.notes, typed_scores=state.typed_scores)


def _after_thought(state: GameState, control: Control | None) -> GameState:
    game, record = state.game, state.record
    if is_truly_won(game):
        return state.moved(outcome=Outcome.BROKEN, secret=game.rows[-1].guess)
    if not game.over and (
        guess := computer_guess(game, record.strategy or "auto", record.seed, control)
    ):
        return GameState(record, pending=guess)
    from keypeg.coach.rarer_words import Answers
    from keypeg.coach.repairs import diagnose

    # A person does not know which words are on the list of secrets, and may think of any.
    if (answers := Answers(game.rules, game.rows, control)).stand_in:
        if game.over:
            return state.moved(outcome=Outcome.UNBROKEN)
        guess = rarer_guess(game, answers, record.seed, control)
        is_news = not Answers(game.rules, game.rows[:-1], control).stand_in
        return GameState(record, pending=guess, seeks_rarer=True, doubts_scores=is_news)
    if contradiction := diagnose(game.rules, game.rows, control, is_elsewhere=False):
        return GameState(record, contradiction=contradiction)
    return state.moved(outcome=Outcome.UNBROKEN)


def _give_score(state: GameState, score: ScoreLike) -> GameState:
    assert state.pending
    reading = read_score(state.game.rules, score, state.pending, state.typed_scores)
    game = state.game.play(state.pending, reading.score)
    moved = state.moved(*filter(None, [reading.doubt]), game=game)
    return replace(moved, typed_scores=(*state.typed_scores, score))


def _fix(state: GameState, row: int, score: ScoreLike) -> GameState:
    check_row_number(row, len(state.game.rows))
    guess = state.game.rows[row - 1].guess
    game = state.game.fix(row, read_score(state.game.rules, score, guess, state.typed_scores).score)
    note = say(f"Row {row} now scores {game.rules.as_keys(game.rows[row - 1].score)}.")
    return _reopened(state).moved(note, game=game)


def _reopened(state: GameState) -> GameState:
    return state.moved(outcome=None, secret=None)


def _show_secret(state: GameState, typed: str) -> GameState:
    """Name and correct every wrong score. The secret is not kept, so play goes on fairly."""
    game, notes = corrected(state.game, typed)
    return state.moved(*notes, game=game)
