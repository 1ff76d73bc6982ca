"""The computer as codemaker: choosing the daily secret, and answering without one."""

from datetime import date
from random import Random

from keypeg.core.errors import TooLargeError
from keypeg.core.game import Game
from keypeg.core.presets import STANDARD
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore
from keypeg.engine.control import Control
from keypeg.engine.limits import MAX_LISTED


def daily_secret(day: date) -> str:
    """The day's code. It comes from a hash, which is the same on every platform and version."""
    import hashlib

    digest = hashlib.sha256(f"keypeg daily {day.isoformat()}".encode()).digest()
    return "".join(STANDARD.symbols[byte % STANDARD.colors] for byte in digest[: STANDARD.pegs])


def check_evil_board(rules: Rules) -> None:
    if rules.secret_count > MAX_LISTED:
        raise TooLargeError(
            f"This board is too large for the evil codemaker, who must keep every code in mind: "
            f"it has {rules.secret_count:,} and the limit is {MAX_LISTED:,}."
        )


def evil_score(game: Game, guess: str, control: Control | None) -> AnyScore:
    """The score that leaves the most codes. A tie goes to fewer key pegs, and never to the win."""
    from keypeg.engine.position import Position

    parts = Position(game.rules, game.rows, control).split(guess)
    win = game.rules.feedback_rule.win
    return min(
        parts, key=lambda score: (score == win, -parts[score], score.exact + score.misplaced, score)
    )


def evil_secret(game: Game, rng: Random, control: Control | None) -> str:
    """A code that the evil codemaker could have had all along."""
    from keypeg.engine.position import Position

    return rng.choice(Position(game.rules, game.rows, control).codes(limit=10_000))
