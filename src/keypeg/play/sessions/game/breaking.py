"""The moves of a game in which a person breaks the code. Each returns a new state."""

from dataclasses import replace
from random import Random

from keypeg.core.errors import IllegalError, KeypegError
from keypeg.core.notation.codes import code_form, parse_secret
from keypeg.core.roles import Aid, Kind, Outcome
from keypeg.engine.control import Control
from keypeg.play.opponents.codemaker import evil_score, evil_secret
from keypeg.play.sessions.commands import AskGuess, AskHint, Command, Resign, Undo
from keypeg.play.sessions.game.state import GameState

_STREAK_ENDERS: dict[type[Command], str] = {
    AskHint: "A hint",
    AskGuess: "A hint",
    Undo: "Taking a row back",
    Resign: "Resigning",
}


def ask_first(state: GameState, command: Command) -> GameState | None:
    """What would end a daily or its streak is done only when it is asked for twice in a row."""
    record, name = state.record, _STREAK_ENDERS.get(type(command))
    if name and record.is_streak_at_stake:
        price = f"{name} ends your daily streak."
    elif isinstance(command, Resign) and record.kind == Kind.DAILY:
        price = "A daily code can be tried only once."
    else:
        return None
    if state.to_confirm is type(command):
        return None
    notes = (price, "Choose it again if you want it, or play on.")
    return replace(state, to_confirm=type(command), notes=notes)


def set_secret(state: GameState, typed: str) -> GameState:
    rules = state.game.rules
    try:
        return replace(state.moved(secret=parse_secret(rules, typed)), is_handing_over=True)
    except KeypegError:
        # The usual refusal quotes what was typed, which the codebreaker must not see.
        repeats = "" if rules.repeats else f", with no {rules.secret_space.symbol_noun} twice"
        zero = ", not starting with 0" * rules.no_leading_zero
        raise IllegalError(
            f"That is not a code. A secret is {code_form(rules, 'secret')}{repeats}{zero}."
        ) from None


def guess(state: GameState, typed: str, *, assist: bool, control: Control | None) -> GameState:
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
    game, write = state.game, state.game.rules.feedback_rule.write
    for number, truth in game.broken_rows(code).items():
        given = game.rows[number - 1].score
        return (
            f"{code} contradicts row {number}: if it were the code, that row would have scored "
            f"{write(truth.score)}, not {write(given)}. "
            "Enter it again to play it anyway."
        )
    return None


def undo(state: GameState) -> GameState:
    return state.aided(Aid.UNDO).undone()


def resign(state: GameState, control: Control | None) -> GameState:
    return _end(state, Outcome.RESIGNED, control)


def _end(state: GameState, outcome: Outcome, control: Control | None) -> GameState:
    game = state.game
    secret = state.record.secret or evil_secret(game, Random(state.record.seed), control)
    return state.moved(outcome=outcome, secret=secret)


def give_hint(state: GameState, request: AskHint, control: Control | None) -> GameState:
    climb = state.hints.at_guess if isinstance(request, AskGuess) else state.hints.climbed
    hints = climb(state.game, control)
    return replace(state.aided(Aid.HINT), hints=hints, notes=hints.notes)
