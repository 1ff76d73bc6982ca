"""Simple figures that show how well a guess partitions the candidates."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from keypeg.core.game import game_of

if TYPE_CHECKING:
    from keypeg.engine.position import Position


@dataclass(frozen=True)
class Prospect:
    """How many scores a guess can get, and how many codes it leaves at worst and on average.

    A win leaves none. Where the codes are too many to count, the figures come from a sample.
    """

    guess: str
    can_win: bool
    scores: int
    most_left: int
    average_left: float

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def prospect(position: "Position", guess: str) -> Prospect:
    rules = position.rules
    parts = position.weighted_split(guess)
    left = [size for score, size in parts.items() if score != rules.feedback_rule.win]
    # Under a looser rule for guesses than for secrets, a guess can fit every row and never win.
    is_secret = guess in rules.secret_space
    return Prospect(
        guess,
        can_win=is_secret and not game_of(rules, position.rows).broken_rows(guess),
        scores=len(parts),
        most_left=round(max(left, default=0)),
        average_left=sum(size * size for size in left) / sum(parts.values()),
    )
