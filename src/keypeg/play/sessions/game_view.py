"""A game in progress: its state, what a front end sees of it, and what is said at each stage."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from keypeg.core.roles import Aid, Kind, Outcome, Role
from keypeg.core.rules import Rules
from keypeg.core.sentences import say
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.engine.limits import needs_cpsat
from keypeg.formats.game_id import game_id, has_game_id
from keypeg.formats.texts_file import Page
from keypeg.game import Game
from keypeg.history.records import Daily, GameRecord, SeriesRecord
from keypeg.history.statistics import Streak
from keypeg.play.display.boards import unseen_rules
from keypeg.play.display.help_texts import Texts
from keypeg.play.display.narration import Block, Pages, Paragraph, Table
from keypeg.play.display.vocabulary import reworded
from keypeg.play.player import Player
from keypeg.play.series import Plan, Scoreboard, terms_line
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
from keypeg.play.sessions.endings import Ending, Lesson, ending_of, larger_board
from keypeg.play.sessions.hint_ladder import HintLadder
from keypeg.play.sessions.session import Awaiting, View
from keypeg.play.sharing import challenge_result, daily_result
from keypeg.reading.scores import ScoreLike

if TYPE_CHECKING:
    from keypeg.coach.repairs import Contradiction


# What can be played again, by its name. A daily cannot.
_REPEATABLE = {Kind.SINGLE: "game", Kind.LADDER: "ladder", Kind.MATCH: "match"}
_ASSIST_CAUTION = "Assist is on. If it warns you of a guess, today cannot count for a daily streak."
_LATE_CAUTION = "This day has passed, so it does not count towards your daily streak."
_RARER_CAUTION = "No usual code fits, so I am trying rarer ones. Are all the scores right?"
_SCORE_QUESTION = "What does my guess score?"
_MATCH_RULE = "The fewest guesses win the match."
_LADDER_RULE = "Each win makes the next code longer, and one loss ends the climb."
_EVIL_RULE = "I keep changing the code to dodge you, but every score stays true."
_EXPECTED: dict[Awaiting, tuple[type[Command], ...]] = {
    Awaiting.SECRET: (GiveSecret,),
    Awaiting.HAND_OVER: (TakeOver,),
    Awaiting.GUESS: (Guess, AskHint, AskGuess, Resign),
    Awaiting.SCORE: (GiveScore, Resign),
    Awaiting.REPAIR: (GiveSecret, Resign),
    Awaiting.COMPUTER: (Think,),
    Awaiting.NEXT_GAME: (NextGame,),
}


@dataclass(frozen=True)
class GameState:
    record: GameRecord
    notes: tuple[str, ...] = ()  # what the last command had to say
    pending: str | None = None  # the computer's guess, not yet scored
    seeks_rarer: bool = False  # whether that guess is for a word that is not among the secrets
    doubts_scores: bool = False  # at the first such guess, as a wrong score may be the cause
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
        record = replace(self.record, **changes)
        hints = self.hints.moved_to(record.game)
        return GameState(record, notes, hints=hints, typed_scores=self.typed_scores)

    def undone(self) -> "GameState":
        return self.moved(f"Row {len(self.game.rows)} is taken back.", game=self.game.undo())

    def aided(self, aid: Aid) -> "GameState":
        return replace(self, record=self.record.aided(aid))


class Welcome(NamedTuple):
    """What a player is told before the first move of a game."""

    title_screen: tuple[Page, ...] = ()
    briefing: tuple[Page, ...] = ()
    missing_strategy: str = ""  # the one that the game began with, if it is not loaded
    remark: str = ""

    @property
    def notice(self) -> str:
        name = self.missing_strategy
        return f"I play auto, as {name} is not loaded." if name else self.remark

    @property
    def terminal_notice(self) -> str:
        """The notice with the command that mends it, which is of no use in a browser."""
        if not (name := self.missing_strategy):
            return self.notice
        return f"{self.notice} To load it, use: keypeg resume --strategy {name}"


@dataclass(frozen=True, kw_only=True)
class GameView(View):
    kind: Kind
    day: date | None  # of a daily code
    daily: Daily | None
    role: Role
    welcome: Welcome
    outcome: Outcome | None
    had_help: bool
    game_id: str | None
    ending: Ending | None
    larger: Rules | None  # the board that PlayLarger starts
    earlier: tuple[GameRecord, ...]  # the games of the series before this one
    scoreboard: Scoreboard | None
    mover: int | None  # the side whose turn it is, in a game between two people
    caution: str  # on a daily streak, or on scores that only a rarer word fits

    @property
    def has_lesson(self) -> bool:
        """A ZX game ends with texts of its own, which fill its screen."""
        has_guessed = bool(self.outcome and self.game.rows) and self.role != Role.MAKE
        return has_guessed and self.rules.scoring != "zx" and not needs_cpsat(self.rules)

    def lesson(self, control: Control | None = None) -> Lesson:
        """It may be slow, so a front end adds it when it is ready."""
        from keypeg.coach.review import review

        graded = review(self.rules, self.game.rows, control)
        skill = graded.skill if self.game.over else None
        return Lesson(skill, graded.lesson[0], self.had_help, self._whose_lesson)

    @property
    def _whose_lesson(self) -> str:
        """The codebreaker's name, where two people share the screen."""
        terms = self.scoreboard.terms if self.scoreboard and self.role == Role.DUEL else None
        return terms.names[terms.breaker(len(self.earlier))] if terms else ""

    @property
    def score_tables(self) -> list[Table]:
        """The points of a match, once one of its games has been counted."""
        board = self.scoreboard
        return [board.table] if board and board.rounds_begun else []

    @property
    def palette(self) -> str:
        """The symbols to choose from, while the person is thinking of a code."""
        is_choosing = self.role == Role.MAKE and not (self.game.rows or self.outcome)
        return self.rules.secret_symbols if is_choosing and not self.rules.codes else ""

    @property
    def guesses_left(self) -> str:
        mode = " in hard mode" if self.rules.rows_bind_guesses and self.rules.codes else ""
        return f"{counted(self.game.guesses_left, 'guess')} left{mode}."

    @property
    def to_copy(self) -> tuple[str, ...]:
        """What a terminal prints for a friend, as it has no button to share with."""
        return (f"Game id: {self.game_id}", *self.share) if self.game_id else self.share

    @property
    def terms(self) -> str:
        """What sets a match, a ladder or an evil game apart. Only its first game says so."""
        if self.earlier or self.outcome:
            return ""
        if self.scoreboard:
            return _MATCH_RULE
        evil = reworded(self.rules, _EVIL_RULE) if self.role == Role.EVIL else ""
        return say(_LADDER_RULE if self.kind == Kind.LADDER else "", evil)

    @property
    def full_terms(self) -> str:
        """The same with how a match's points are counted, for a front end that has room."""
        board = self.scoreboard
        return terms_line(board.terms, self.rules) if board and self.terms else self.terms


def describe(
    player: Player,
    plan: Plan,
    series: SeriesRecord,
    state: GameState,
    welcome: Welcome,
    side: int | None,
) -> GameView:
    """`side` is that of the person who looks, or None if two people share the screen."""
    record, games = state.record, series.games
    awaiting = Awaiting.NEXT_GAME if record.outcome and not series.finished else state.awaiting
    repeats_as = _REPEATABLE.get(plan.kind, "") if awaiting == Awaiting.NOTHING else ""
    rules, secret, day = record.game.rules, record.shown_secret, plan.day
    larger = larger_board(plan, record)
    allowed = [*_moves(state, awaiting)]
    if repeats_as:
        allowed.append(PlayAgain)
    if larger:
        allowed.append(PlayLarger)
    if awaiting == Awaiting.GUESS and _may_turn_hard(plan, record):
        allowed.append(SwitchHardMode)
    view = GameView(
        heading=plan.heading(len(games) - 1),
        awaiting=awaiting,
        allowed=frozenset(each for each in allowed if is_fair(each, record.role)),
        game=record.game,
        row_count=rules.guesses,
        notes=state.notes,
        pending=state.pending,
        contradiction=state.contradiction,
        suspects=state.contradiction.suspects if state.contradiction else (),
        secret=secret,
        repeats_as=repeats_as,
        can_review=record.outcome is not None,
        kind=plan.kind,
        day=day,
        daily=plan.which_daily if day else None,
        role=record.role,
        welcome=welcome,
        outcome=record.outcome,
        had_help=record.had_help,
        # A daily's id would give the code away to those who have yet to play.
        game_id=game_id(rules, secret) if secret and has_game_id(rules) and not day else None,
        ending=ending_of(player, plan, games, side) if record.outcome else None,
        larger=larger,
        earlier=games[:-1],
        scoreboard=Scoreboard.of(plan.terms, games) if plan.kind == Kind.MATCH else None,
        mover=_mover(plan, len(games) - 1, awaiting) if record.role == Role.DUEL else None,
        share=_share(player, plan, series) if record.outcome else (),
        caution=reworded(rules, _RARER_CAUTION) if state.doubts_scores else _caution(plan, record),
    )
    view = view.with_hints(state.hints)
    narration = (*_narrate(view, player.texts),)
    return replace(view, instruction=_instruction(view, plan), narration=narration)


def _may_turn_hard(plan: Plan, record: GameRecord) -> bool:
    """The terms of a match or a challenge are not one player's to change."""
    is_own = plan.kind != Kind.MATCH and not plan.is_challenge
    return is_own and not record.game.rows and Daily.on(plan.rules) is Daily.WORD


def _mover(plan: Plan, position: int, awaiting: Awaiting) -> int | None:
    breaker = plan.terms.breaker(position)
    movers = {Awaiting.SECRET: 1 - breaker, Awaiting.HAND_OVER: breaker, Awaiting.GUESS: breaker}
    return movers.get(awaiting)


def _caution(plan: Plan, record: GameRecord) -> str:
    if record.late and not record.outcome:
        return _LATE_CAUTION
    return _ASSIST_CAUTION if plan.assist and record.is_streak_at_stake else ""


def _share(player: Player, plan: Plan, series: SeriesRecord) -> tuple[str, ...]:
    first, *later = series.games
    if plan.day:
        streak = Streak() if first.late else player.history.daily_streak(plan.day, plan.which_daily)
        return daily_result(plan, first, streak, player.site)
    # The later rungs of a ladder have codes of their own.
    if plan.is_challenge and not later:
        return challenge_result(first, player.site, plan.sender)
    return ()


def _moves(state: GameState, awaiting: Awaiting) -> Iterator[type[Command]]:
    yield from _EXPECTED.get(awaiting, ())
    if state.seeks_rarer:  # which may come of a wrong score, as a contradiction does
        yield GiveSecret
    record = state.record
    if not state.game.rows or record.outcome in (Outcome.RESIGNED, Outcome.LEFT):
        return
    if record.role == Role.MAKE:
        # A person's score can always be taken back, even the one that ended the game.
        yield from (Fix, Undo)
    elif awaiting == Awaiting.GUESS:
        yield Undo


def is_fair(command: type[Command], role: Role) -> bool:
    """Between two people nobody has help, at one device or at two."""
    return role != Role.DUEL or not issubclass(command, AskHint | Undo)


def _instruction(view: GameView, plan: Plan) -> str:
    side, names = plan.terms.breaker(len(view.earlier)), plan.terms.names
    own = partial(reworded, view.rules)
    if view.awaiting == Awaiting.SECRET:
        return own("{}, set a code while {} looks away.", names[1 - side], names[side])
    if view.awaiting == Awaiting.HAND_OVER:
        return own("The code is hidden. Hand over to {}.", names[side])
    if view.pending and view.game.rows:
        return _SCORE_QUESTION
    if view.pending and not view.welcome.briefing:
        usual = ", not a plural or past tense" if view.rules.has_packaged_lists else ""
        return say("" if view.palette else own("Think of a code{}.", usual), _SCORE_QUESTION)
    if view.awaiting == Awaiting.GUESS and view.game.rows and not view.notes:
        return view.guesses_left
    return ""


def _narrate(view: GameView, texts: Texts) -> Iterator[Block]:
    scores = view.score_tables
    reminder = unseen_rules(view.rules)
    if view.caution:
        yield Paragraph(view.caution, "warning")
    if view.ending:
        yield from view.ending.details
    elif view.contradiction:
        yield Pages(texts.pages("Error"), "refusal")
        yield Paragraph(say(*view.contradiction.sentences))
    elif view.role == Role.DUEL and view.awaiting != Awaiting.GUESS:
        if view.awaiting == Awaiting.SECRET:
            yield from [Paragraph(view.terms, "quiet")] if view.terms else scores
            yield Paragraph(reminder, "quiet")
    elif view.game.rows or view.notes or view.role == Role.DUEL:
        yield from scores
        if not (view.notes or view.blanking):
            yield Paragraph(reminder, "quiet")
    else:
        # A codemaker has been asked a question, and these would come between it and its answer.
        is_asked = view.role == Role.MAKE
        yield from [Paragraph(view.terms, "quiet" if is_asked else "")] if view.terms else scores
        # A briefing spells the rules out, except the ZX codebreaker's, which only adds to them.
        if not is_asked and (view.rules.scoring == "zx" or not view.welcome.briefing):
            yield Paragraph(say(reminder, f"You have {counted(view.rules.guesses, 'guess')}."))
        yield Pages(view.welcome.briefing)
