"""What a guess stands to gain, in figures and in one sentence."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from keypeg.coach.wording import roughly, the_only
from keypeg.game import game_of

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
    return Prospect(
        guess,
        can_win=game_of(rules, position.rows).may_be_secret(guess),
        scores=len(parts),
        most_left=round(max(left, default=0)),
        average_left=sum(size * size for size in left) / sum(parts.values()),
    )


def merit(position: "Position", chosen: Prospect) -> str:
    """What is good about a guess, to follow a sentence that names it."""
    count, noun = position.count, position.rules.code_noun
    if chosen.can_win and count == 1:
        return f"It is {the_only(position.rules)} that fits every row."
    if chosen.can_win and count == 2:
        return f"It is one of the last two {noun}s: if it is not right, the other is."
    opening = chance_clause(position, chosen)
    if not position.candidates.complete:
        return f"{opening} it should leave about {share_left(position, chosen)} of the {noun}s."
    if chosen.most_left == 1:
        return f"{opening} whatever it scores, you will know the {noun}."
    return f"{opening} it leaves at most {chosen.most_left:,} of the {count:,} possible {noun}s."


def chance_clause(position: "Position", chosen: Prospect) -> str:
    if chosen.can_win:
        return "It may be right, and"
    if is_rarer(position, chosen):
        return "It is not a likely answer, but"
    return "It cannot be right, but"


def is_rarer(position: "Position", chosen: Prospect) -> bool:
    """Whether only the list of secrets rules the guess out."""
    if chosen.can_win or not position.rules.codes:
        return False
    return not game_of(position.rules, position.rows).broken_rows(chosen.guess)


def share_left(position: "Position", chosen: Prospect) -> str:
    return f"{roughly(100 * chosen.average_left / position.candidates.weights.sum())}%"
