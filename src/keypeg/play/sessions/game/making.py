"""The moves of a game in which a person scores the computer. Each returns a new state."""

from dataclasses import replace

from keypeg.core.game import check_row_number, is_truly_won
from keypeg.core.notation.scores import ScoreLike, read_score
from keypeg.core.roles import Outcome
from keypeg.engine.control import Control
from keypeg.play.opponents.codebreaker import computer_guess
from keypeg.play.sessions.corrections import corrected
from keypeg.play.sessions.game.state import GameState


def think(state: GameState, control: Control | None) -> GameState:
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
    from keypeg.coach.repairs import diagnose

    if contradiction := diagnose(game.rules, game.rows, control, is_elsewhere=False):
        return GameState(record, contradiction=contradiction)
    return state.moved(outcome=Outcome.UNBROKEN)


def give_score(state: GameState, score: ScoreLike) -> GameState:
    assert state.pending
    reading = read_score(state.game.rules, score, state.pending, state.typed_scores)
    game = state.game.play(state.pending, reading.score)
    moved = state.moved(*filter(None, [reading.doubt]), game=game)
    return replace(moved, typed_scores=(*state.typed_scores, score))


def fix(state: GameState, row: int, score: ScoreLike) -> GameState:
    check_row_number(row, len(state.game.rows))
    guess = state.game.rows[row - 1].guess
    game = state.game.fix(row, read_score(state.game.rules, score, guess, state.typed_scores).score)
    note = f"Row {row} now scores {game.rules.feedback_rule.write(game.rows[row - 1].score)}."
    return _reopened(state).moved(note, game=game)


def undo(state: GameState) -> GameState:
    return _reopened(state).undone()


def _reopened(state: GameState) -> GameState:
    return state.moved(outcome=None, secret=None)


def show_secret(state: GameState, typed: str) -> GameState:
    """Name and correct every wrong score. The secret is not kept, so play goes on fairly."""
    game, notes = corrected(state.game, typed)
    return state.moved(*notes, game=game)
