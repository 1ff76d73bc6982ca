"""How the assistant's rows change. They are kept as they were typed, and all are read again."""

from dataclasses import replace

from keypeg.core.errors import IllegalError, MalformedError
from keypeg.core.rules import Rules
from keypeg.game import Game, game_of
from keypeg.play.sessions.assistant_state import AssistantState
from keypeg.play.sessions.commands import (
    Command,
    Fix,
    GiveRows,
    GiveScore,
    GiveSecret,
    Guess,
    Undo,
    Win,
)
from keypeg.play.sessions.corrections import corrected
from keypeg.play.sessions.session import Awaiting
from keypeg.reading.codes import parse_guess
from keypeg.reading.elsewhere import allowing, read_answer
from keypeg.reading.lines import row_advice, unlisted_words
from keypeg.reading.rows import read_as, read_transcript
from keypeg.reading.scores import is_score
from keypeg.reading.transcripts import Transcript, TypedRow, extended


def under(state: AssistantState, rules: Rules) -> AssistantState:
    return replace(state, game=game_of(rules, state.game.rows))


def allowing_typed(state: AssistantState, command: Command) -> AssistantState:
    """The other game may have taken a word that the list lacks, and its score still counts."""
    rules = state.game.rules
    match command:
        case GiveRows(text) | Guess(text) | GiveScore(_, str(text)):
            return under(state, allowing(rules, unlisted_words(rules, text)))
    return state


def allowing_played(state: AssistantState) -> AssistantState:
    """A word outside the list is legal only while it is on the board, as it may be a slip."""
    return under(state, state.rules.with_guesses(state.played))


def rescored(state: AssistantState, feedback: str) -> AssistantState:
    """The rows are read as the contradiction found that they fit, or else as they were typed."""
    rules = state.game.rules.vary(feedback=feedback, guesses=state.game.rules.guesses)
    contradiction = state.findings.contradiction if state.findings else None
    rows = state.transcript.rows
    for other in contradiction.other_scorings if contradiction else ():
        if other.feedback == feedback and not other.repeats:
            rows = tuple(TypedRow(guess, rules.as_typed(s)) for guess, s in other.rows)
    return with_rows(state.on(Game(rules)), *rows)


def change_rows(state: AssistantState, command: Command) -> AssistantState:
    game, scored, winner = state.game, state.transcript.scored, state.winner
    waiting, was_shown = state.played[len(scored) :], bool(state.secret)
    queued = () if isinstance(command, Undo | Win) else state.queued
    state = replace(state, secret=None, queued=queued)
    match command:
        case Win() if winner and game.won:
            return change_rows(state, GiveSecret(winner))
        case Win() if winner:
            words = [*waiting[: waiting.index(winner)], winner] if winner in waiting else [winner]
            rules = game.rules.with_secrets([winner])
            won = (TypedRow(word, rules.as_typed(rules.score(winner, word))) for word in words)
            return with_rows(state, *scored, *won)
        case GiveRows(text):
            return _told(state, text)
        case Guess(code):
            return with_rows(state, *scored, TypedRow(parse_guess(game.rules, code), ""))
        case GiveScore(score, guess):
            guess = guess or state.pending or state.suggestion or ""
            # An empty score is refused, and does not leave the guess waiting.
            return with_rows(state, *scored, TypedRow(guess, " " if score == "" else score))
        case Fix(row_number, score):
            rows = list(scored[: len(game.fix(row_number, score).rows)])
            rows[row_number - 1] = TypedRow(rows[row_number - 1].guess, score)
            return with_rows(state, *rows)
        case GiveSecret(code):
            secret = read_answer(game.rules, code)
            truth, notes = corrected(game_of(game.rules.with_secrets([secret]), game.rows), secret)
            rows = [
                typed if row == before else TypedRow(row.guess, game.rules.as_typed(row.score))
                for typed, before, row in zip(scored, game.rows, truth.rows, strict=False)
            ]
            after = with_rows(state, *rows)
            after = replace(after, secret=secret if after.is_out_of_guesses else None)
            is_over = after.is_open and after.awaiting == Awaiting.NOTHING
            return replace(after, notes=tuple(notes[:-1] if is_over else notes))
        case Undo():
            return with_rows(state, *state.transcript.rows[: None if was_shown else -1])
    raise AssertionError(command)


def _with_transcript(state: AssistantState, transcript: Transcript) -> AssistantState:
    """The state once all the rows have been read again. Findings last until the rows change."""
    rules, scored = state.game.rules, transcript.scored
    reading = read_transcript(rules, Transcript(scored))
    told = read_transcript(rules, Transcript(state.transcript.scored)).notices
    notices = (*transcript.notices, *(notice for notice in reading.notices if notice not in told))
    pending, queued = None, () if game_of(rules, reading.rows).won else state.queued
    if queued and scored == transcript.rows:
        transcript = transcript._replace(rows=(*scored, TypedRow(queued[0], "")))
        queued = queued[1:]
    if scored != transcript.rows:
        pending = parse_guess(rules, transcript.rows[-1].guess)
    after = replace(state, transcript=transcript, notes=notices, codes=())
    after = replace(after, pending=pending, queued=queued)
    if reading.rows == state.game.rows:
        return after
    game = game_of(rules, reading.rows)
    return replace(after, game=game, findings=None, hints=state.hints.moved_to(game))


def with_rows(state: AssistantState, *rows: TypedRow) -> AssistantState:
    return _with_transcript(state, Transcript(rows, state.transcript.header))


def _told(state: AssistantState, text: str) -> AssistantState:
    """In a contradiction, a row is taken only if it shows that an earlier one was misread.

    A game of words goes on, because its answer may just be missing from the list.
    """
    rules, before = state.game.rules, state.game.rows
    try:
        after = _with_transcript(state, extended(rules, state.transcript, text, state.suggestion))
    except MalformedError:
        if state.pending or state.suggestion or not is_score(rules, text.lstrip("= ")):
            raise
        raise MalformedError(
            "Give the guess before its score.", at_a_terminal=row_advice(rules)
        ) from None
    if (earlier := after.game.rows[: len(before)]) != before:
        change = f"That changes an earlier row. {read_as(rules, earlier)}"
        return replace(after, notes=(*after.notes, change))
    if state.awaiting == Awaiting.REPAIR and not rules.codes:
        raise IllegalError("No code fits these rows. Fix a score, or undo, before you go on.")
    return after
