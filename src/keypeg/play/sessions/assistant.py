"""The assistant beside a physical board: it is told each row, and says what to play next."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from keypeg.coach.hints import Hint, hint
from keypeg.core.errors import IllegalError
from keypeg.core.game import Game, game_of, is_truly_won
from keypeg.core.notation.codes import parse_guess
from keypeg.core.notation.rows import TypedRow, read_as, read_typed_rows
from keypeg.core.rules import Rules
from keypeg.core.text import counted
from keypeg.engine.control import Control
from keypeg.engine.moves import check_playable
from keypeg.formats.rows.prompt import Transcript, extended
from keypeg.play.narration import Paragraph
from keypeg.play.sessions import commands
from keypeg.play.sessions.base import Session, View
from keypeg.play.sessions.commands import Awaiting, Command
from keypeg.play.wording import hint_sentences

_MOST_CODES_NARRATED = 500
_EXPECTED: dict[Awaiting, tuple[type[Command], ...]] = {
    Awaiting.COMPUTER: (commands.Think,),
    Awaiting.GUESS: (commands.Guess, commands.GiveScore, commands.GiveRows, commands.ListCodes),
    Awaiting.SCORE: (commands.GiveScore, commands.GiveRows, commands.Undo),
    Awaiting.REPAIR: (commands.GiveRows,),
    Awaiting.NOTHING: (commands.PlayAgain,),
}


@dataclass(frozen=True, kw_only=True)
class AssistantView(View):
    advice: Hint | None
    codes: tuple[str, ...]  # all that are possible, just after ListCodes


@dataclass(frozen=True)
class _State:
    game: Game
    # The rows as typed, because a later row may change how an earlier one is read.
    transcript: Transcript = field(default_factory=Transcript)
    notices: tuple[str, ...] = ()  # about how the latest rows were read
    advice: Hint | None = None  # until the computer has thought about these rows
    pending: str | None = None  # the guess that was played, when its score comes separately
    codes: tuple[str, ...] = ()

    @property
    def awaiting(self) -> Awaiting:
        if is_truly_won(self.game):
            return Awaiting.NOTHING
        if self.advice is None:
            return Awaiting.COMPUTER
        if self.advice.contradiction:
            return Awaiting.REPAIR
        return Awaiting.SCORE if self.pending else Awaiting.GUESS


class AssistantSession(Session[_State, AssistantView]):
    """It follows a game that is played elsewhere, so rows may repeat and pass the guess limit."""

    activity = "assistant"

    def __init__(self, rules: Rules, strategy: str = "auto") -> None:
        check_playable(rules, strategy)
        self._strategy = strategy
        super().__init__(_State(Game(rules)))

    def _apply(self, state: _State, command: Command, control: Control | None) -> _State:
        game, rules = state.game, state.game.rules
        scored = state.transcript.scored
        match command:
            case commands.Think():
                advice = hint(rules, game.rows, self._strategy, control=control)
                return replace(state, advice=advice)
            case commands.GiveRows(text):
                return _told(state, text)
            case commands.Guess(code):
                return _with_rows(state, *scored, TypedRow(parse_guess(rules, code), ""))
            case commands.GiveScore(score, guess):
                assert state.advice
                guess = guess or state.pending or state.advice.guess or ""
                # An empty score is refused, and does not leave the guess waiting.
                return _with_rows(state, *scored, TypedRow(guess, " " if score == "" else score))
            case commands.Fix(row_number, score):
                rows = list(scored[: len(game.fix(row_number, score).rows)])
                rows[row_number - 1] = TypedRow(rows[row_number - 1].guess, score)
                return _with_rows(state, *rows)
            case commands.Undo():
                return _with_rows(state, *state.transcript.rows[:-1])
            case commands.ListCodes():
                from keypeg.engine.position import Position

                return replace(state, codes=tuple(Position(rules, game.rows, control).codes()))
        return _State(Game(rules))

    def _describe(self, state: _State) -> AssistantView:
        game, awaiting, advice = state.game, state.awaiting, state.advice
        contradiction = advice.contradiction if advice else None
        corrections = (commands.Fix, commands.Undo) if game.rows else ()
        is_solved = awaiting == Awaiting.NOTHING
        instructions = {
            Awaiting.GUESS: "Enter the guess that you play: mine, or one of your own.",
            Awaiting.SCORE: f"What did {state.pending} score?",
        }
        return AssistantView(
            heading="Assistant for a game played elsewhere",
            awaiting=awaiting,
            allowed=frozenset((*_EXPECTED[awaiting], *corrections)),
            game=game,
            row_count=max(game.rules.guesses, len(game.rows) + (not is_solved)),
            instruction=instructions.get(awaiting, ""),
            notes=state.notices,
            narration=tuple(_narrate(state)),
            pending=state.pending,
            suggestion=advice.guess if advice and awaiting == Awaiting.GUESS else None,
            contradiction=contradiction,
            suspects=contradiction.suspects if contradiction else (),
            secret=game.rows[-1].guess if is_solved else None,
            repeats_as="game" if is_solved else "",
            can_review=bool(game.rows) and not contradiction,
            advice=advice,
            codes=state.codes,
        )


def _with_transcript(
    state: _State, transcript: Transcript, notices: tuple[str, ...] = ()
) -> _State:
    """The state once all the rows have been read again. Advice lasts until the rows change."""
    rules, before, scored = state.game.rules, state.game.rows, transcript.scored
    reading = read_typed_rows(rules, scored)
    told = read_typed_rows(rules, state.transcript.scored).notices
    notices += tuple(notice for notice in reading.notices if notice not in told)
    pending = None
    if scored != transcript.rows:
        pending = parse_guess(rules, transcript.rows[-1].guess)
    advice = state.advice if reading.rows == before else None
    return _State(game_of(rules, reading.rows), transcript, notices, advice, pending)


def _with_rows(state: _State, *rows: TypedRow) -> _State:
    return _with_transcript(state, state.transcript._replace(rows=rows))


def _told(state: _State, text: str) -> _State:
    """In a contradiction, a row is taken only if it shows that an earlier one was misread."""
    rules, before = state.game.rules, state.game.rows
    suggestion = state.advice.guess if state.advice else None
    after = _with_transcript(state, *extended(rules, state.transcript, text, suggestion))
    if (earlier := after.game.rows[: len(before)]) != before:
        return replace(
            after,
            notices=(*after.notices, f"That changes an earlier row. {read_as(rules, earlier)}"),
        )
    if state.awaiting == Awaiting.REPAIR:
        raise IllegalError("No code fits these rows. Fix a score, or undo, before you go on.")
    return after


def _narrate(state: _State) -> Iterator[Paragraph]:
    advice = state.advice
    if state.awaiting == Awaiting.NOTHING:
        yield Paragraph(f"Solved in {counted(len(state.game.rows), 'guess')}.", "praise")
    elif advice and advice.contradiction:
        yield Paragraph(" ".join(advice.contradiction.sentences), "refusal")
    elif state.codes:
        more = len(state.codes) - _MOST_CODES_NARRATED
        listing = " ".join(state.codes[:_MOST_CODES_NARRATED])
        yield Paragraph(f"{listing} and {more:,} more" if more > 0 else listing)
    elif advice and not state.pending:
        possible, next_guess, *reasons = hint_sentences(advice)
        yield from (Paragraph(possible), Paragraph(next_guess, "strong"))
        yield Paragraph(" ".join(reasons))
