"""Mastermind, with an opponent that plays perfectly and a coach that explains.

The names here are the library, and keep working in every later release. All else is internal.
"""

import importlib
from typing import TYPE_CHECKING

from keypeg.core.errors import KeypegError, NoAnswerError, StrategyError
from keypeg.core.rules import PRESETS, Rules
from keypeg.core.scores import Marks, Row, Score
from keypeg.core.tree import Node
from keypeg.engine.control import Progress
from keypeg.game import Game
from keypeg.library import (
    guess_costs,
    hint,
    position_value,
    possible_codes,
    puzzle,
    read_codes,
    review,
    review_games,
    score,
    solve,
    summarize_reviews,
    verify,
)

if TYPE_CHECKING:
    from keypeg.coach.hints import Hint
    from keypeg.coach.many_reviews import ReviewedGame, ReviewSummary
    from keypeg.coach.puzzles import Puzzle
    from keypeg.coach.review import Review
    from keypeg.core.tree import Value
    from keypeg.engine.losses import Loss
    from keypeg.engine.solution import Solution
    from keypeg.engine.strategies.user_position import Position

__version__ = "2.0.0"
__all__ = [
    "PRESETS",
    "Game",
    "Hint",
    "KeypegError",
    "Loss",
    "Marks",
    "NoAnswerError",
    "Node",
    "Position",
    "Progress",
    "Puzzle",
    "Review",
    "ReviewSummary",
    "ReviewedGame",
    "Row",
    "Rules",
    "Score",
    "Solution",
    "StrategyError",
    "Value",
    "guess_costs",
    "hint",
    "position_value",
    "possible_codes",
    "puzzle",
    "read_codes",
    "review",
    "review_games",
    "score",
    "solve",
    "summarize_reviews",
    "verify",
]

# These are imported when they are first used, so that every command starts without them.
_RESULT_MODULES = {
    "Hint": "keypeg.coach.hints",
    "Loss": "keypeg.engine.losses",
    "Position": "keypeg.engine.strategies.user_position",
    "Puzzle": "keypeg.coach.puzzles",
    "Review": "keypeg.coach.review",
    "ReviewSummary": "keypeg.coach.many_reviews",
    "ReviewedGame": "keypeg.coach.many_reviews",
    "Solution": "keypeg.engine.solution",
    "Value": "keypeg.core.tree",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> type:
        if name not in _RESULT_MODULES:
            raise AttributeError(f"module 'keypeg' has no attribute {name!r}")
        return getattr(importlib.import_module(_RESULT_MODULES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_RESULT_MODULES})
