"""What the readers of every notation of scores have in common."""

from collections.abc import Mapping
from enum import Flag, auto
from typing import NamedTuple, Self

from keypeg.core.errors import MalformedError
from keypeg.core.scores import AnyScore

UNREADABLE = "has a score that I cannot read"


class UnclearScoreError(MalformedError):
    """The text is a score, but it leaves out something that these rules need."""


class ScoreReading(NamedTuple):
    """`doubt` names another reading that the writer may have meant."""

    score: AnyScore
    doubt: str = ""


class Dialect(Flag):
    """What some scores of a game show about how all of them are written."""

    B_IS_MISPLACED = auto()  # as in `1A2B`
    B_IS_BLACK = auto()  # as in `1B2W`
    B_IS_BAGELS = auto()  # as beside Fermi and Pico
    DASH_IS_MISPLACED = auto()  # as in `+--`
    DASH_IS_EMPTY = auto()  # as in `XO--`
    FOUND_IS_MISPLACED = auto()  # a row has fewer right colours than right places
    BLACK_IS_ABSENT = auto()  # as in `GBYBB`
    GREEN_IS_EXACT = auto()  # as in `🟩⬛🟨`, beside which 🟧 is not Wordle's high contrast
    SIGNS_ARE_KEYPEGS = auto()  # as in `G-Y--`, though the player has named other signs

    @classmethod
    def shown_by(cls, evidence: Mapping[Self, object]) -> Self:
        return cls(sum(flag.value for flag, is_shown in evidence.items() if is_shown))
