"""What a front end sees of a game, and what is said at each stage of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from keypeg.core.roles import Kind, Outcome, Role, person_won
from keypeg.core.text import counted
from keypeg.formats.game_id import game_id, has_game_id
from keypeg.history.records import GameRecord, SeriesRecord
from keypeg.play.narration import Block, Copyable, Pages, Paragraph, Tone
from keypeg.play.player import Player
from keypeg.play.series import share, wording
from keypeg.play.series.match import Scoreboard
from keypeg.play.series.plan import Plan
from keypeg.play.sessions import commands
from keypeg.play.sessions.base import View
from keypeg.play.sessions.commands import Awaiting, Command
from keypeg.play.sessions.game.state import GameState
from keypeg.play.texts import Page, Texts, ending_title
from keypeg.play.wording import code_line, rules_line

# What can be played again, by its name. A daily cannot.
_REPEATABLE = {Kind.SINGLE: "game", Kind.LADDER: "ladder", Kind.MATCH: "match"}
_ASSIST_CAUTION = "Assist is on. If it warns you of a guess, your daily streak ends."
_LATE_CAUTION = "This day has passed, so it does not count towards your daily streak."
_EXPECTED: dict[Awaiting, tuple[type[Command], ...]] = {
    Awaiting.SECRET: (commands.GiveSecret,),
    Awaiting.GUESS: (commands.Guess, commands.AskHint, commands.AskGuess, commands.Resign),
    Awaiting.SCORE: (commands.GiveScore,),
    Awaiting.REPAIR: (commands.GiveSecret,),
    Awaiting.COMPUTER: (commands.Think,),
    Awaiting.NEXT_GAME: (commands.NextGame,),
}


class Welcome(NamedTuple):
    """What a player is told before the first move of a game."""

    title_screen: tuple[Page, ...] = ()
    briefing: tuple[Page, ...] = ()
    warning: str = ""  # says so if the first move will give up an unfinished game
    notice: str = ""  # says so if the strategy that the game began with is not loaded


@dataclass(frozen=True, kw_only=True)
class GameView(View):
    kind: Kind
    role: Role
    welcome: Welcome
    outcome: Outcome | None
    game_id: str | None
    verdict: tuple[str, ...]  # how the game ended, then how the series stands
    cheer: str  # a few words for a banner, if the person has won
    headline: str  # of the game's review
    scoreboard: Scoreboard | None
    caution: str  # says so if assist may end a daily streak, or a daily is outside it

    @property
    def terms(self) -> str:
        """The sentence that says how a match is counted. It is empty once a game has ended."""
        scoreboard = self.scoreboard
        is_new = scoreboard and not any(scoreboard.points)
        return wording.terms_line(scoreboard.terms) if scoreboard and is_new else ""


def describe(
    player: Player, plan: Plan, series: SeriesRecord, state: GameState, welcome: Welcome
) -> GameView:
    record, games = state.record, series.games
    awaiting = Awaiting.NEXT_GAME if record.outcome and not series.finished else state.awaiting
    repeats_as = _REPEATABLE.get(plan.kind, "") if awaiting == Awaiting.NOTHING else ""
    rules, secret, day = record.game.rules, record.shown_secret, plan.day
    # Two people at one screen could not tell whom a cheer for the match was meant for.
    match_cheer = "" if record.role == Role.DUEL else wording.match_cheer(plan, games, 0)
    view = GameView(
        heading=wording.heading(plan, games),
        awaiting=awaiting,
        allowed=frozenset(_allowed(state, awaiting, can_repeat=bool(repeats_as))),
        game=record.game,
        row_count=rules.guesses,
        notes=state.notes,
        pending=state.pending,
        suggestion=state.hints.suggestion,
        contradiction=state.contradiction,
        suspects=state.contradiction.suspects if state.contradiction else state.hints.marked,
        secret=secret,
        repeats_as=repeats_as,
        can_review=record.outcome is not None,
        kind=plan.kind,
        role=record.role,
        welcome=welcome,
        outcome=record.outcome,
        # A daily's id would give the code away to those who have yet to play.
        game_id=game_id(rules, secret) if secret and has_game_id(rules) and not day else None,
        verdict=wording.verdict(plan, games),
        cheer=match_cheer or wording.cheer(record),
        headline=state.headline,
        scoreboard=Scoreboard.of(plan.terms, games) if plan.kind == Kind.MATCH else None,
        share=_share(player, plan, series) if record.outcome else (),
        caution=_caution(plan, record),
    )
    return replace(view, instruction=_instruction(view), narration=(*_narrate(view, player.texts),))


def _caution(plan: Plan, record: GameRecord) -> str:
    if record.late and not record.outcome:
        return _LATE_CAUTION
    return _ASSIST_CAUTION if plan.assist and record.is_streak_at_stake else ""


def _share(player: Player, plan: Plan, series: SeriesRecord) -> tuple[str, ...]:
    first, *later = series.games
    if plan.day:
        return share.daily_result(plan, first, player.history.daily_streak(plan.day), player.site)
    # The later rungs of a ladder have codes of their own.
    return share.challenge_result(first, player.site) if plan.is_challenge and not later else ()


def _allowed(state: GameState, awaiting: Awaiting, *, can_repeat: bool) -> Iterator[type[Command]]:
    yield from _EXPECTED.get(awaiting, ())
    if can_repeat:
        yield commands.PlayAgain
    if state.game.rows and state.record.role == Role.MAKE:
        # A person's score can always be taken back, even the one that ended the game.
        yield from (commands.Fix, commands.Undo)
    elif state.game.rows and awaiting == Awaiting.GUESS:
        yield commands.Undo


def _instruction(view: GameView) -> str:
    if view.awaiting == Awaiting.SECRET:
        return "Codemaker, set a code. It will not be shown."
    if view.pending and view.game.rows:
        return f"I guess {view.pending}. What does it score?"
    if view.pending and not view.welcome.briefing:
        return f"Think of a code. I guess {view.pending}. What does it score?"
    if view.awaiting == Awaiting.GUESS and view.game.rows and not view.notes:
        return f"{counted(view.game.guesses_left, 'guess')} left."
    return ""


def _narrate(view: GameView, texts: Texts) -> Iterator[Block]:
    scores = [wording.score_table(view.scoreboard)] if view.scoreboard else []
    if view.caution:
        yield Paragraph(view.caution, "warning")
    if view.outcome:
        if title := ending_title(view.rules, view.role, view.outcome):
            yield Pages(texts.pages(title), "strong")
        tone: Tone = "praise" if person_won(view.role, view.outcome) else "strong"
        yield Paragraph(view.verdict[0], tone)
        yield from [Copyable([f"Game id: {view.game_id}"])] if view.game_id else []
        yield from [Paragraph(view.headline)] if view.headline else []
        yield from scores
        yield from (Paragraph(standing, tone) for standing in view.verdict[1:])
        yield from [Copyable(view.share)] if view.share else []
    elif view.contradiction:
        yield Pages(texts.pages("Error"), "refusal")
        yield Paragraph(" ".join(view.contradiction.sentences))
    elif view.game.rows or view.notes:
        yield from scores
        yield from [] if view.notes else [Paragraph(rules_line(view.rules), "quiet")]
    else:
        yield from [Paragraph(view.terms)] if view.terms else scores
        # A briefing spells the rules out, except the ZX codebreaker's, which only adds to them.
        if not view.welcome.briefing:
            yield Paragraph(rules_line(view.rules))
        elif view.rules.scoring == "zx" and view.role != Role.MAKE:
            yield Paragraph(code_line(view.rules))
        yield Pages(view.welcome.briefing)
