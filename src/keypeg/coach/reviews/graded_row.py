"""One row of a review, and the grade that its cost earns."""

from bisect import bisect
from dataclasses import dataclass, field
from typing import Any

from keypeg.coach.wording import roughly
from keypeg.core.scores import AnyScore, Row, score_to_json

# A row gets the first label whose limit its cost is under, and otherwise `wasted`.
_LABELS = ("best", "good", "loose", "mistake", "wasted")
_COST_LIMITS = (1e-9, 0.1, 0.3, 1.0)
_NEGLIGIBLE = 0.005


@dataclass(frozen=True)
class GradedRow:
    """One row of a review. Cost and luck are measured in guesses.

    `counted` says whether `possible_before` and `possible_after` are exact counts or estimates.
    An `illegal` guess has the reason there, and no score. A guess that cost something has its kind
    in `mistake`, which is a key of `MISTAKES`.
    """

    guess: str
    score: AnyScore | None
    possible_before: int
    possible_after: int
    best: str
    cost: float
    luck: float
    proved: bool
    counted: tuple[bool, bool] = field(repr=False)
    illegal: str | None = field(default=None, repr=False)
    mistake: str | None = None

    @property
    def played(self) -> Row:
        """The row of a legal guess."""
        assert self.score is not None
        return Row(self.guess, self.score)

    @property
    def label(self) -> str:
        return label_for(self.cost)

    @property
    def written_counts(self) -> list[str]:
        """The numbers of codes before and after the row, as text. `~` marks an estimate."""
        counts = zip((self.possible_before, self.possible_after), self.counted, strict=True)
        return [f"{count:,}" if exact else f"~{roughly(count)}" for count, exact in counts]

    @property
    def written_luck_and_cost(self) -> tuple[str, str]:
        about = "" if self.proved else "~"
        return f"{about}{self.luck:+z.2f}", f"{about}{self.cost:.2f}"

    def to_json(self) -> dict[str, Any]:
        data = vars(self).copy()
        data |= {"score": self.score and score_to_json(self.score), "label": self.label}
        if not self.illegal:
            del data["illegal"]
        is_before_counted, is_after_counted = data.pop("counted")
        if not is_before_counted:
            data["possible_before"] = None
        if not is_after_counted:
            data["possible_after"] = None
        return data


def label_for(cost: float) -> str:
    return _LABELS[bisect(_COST_LIMITS, cost)]


def is_close_to_best(cost: float) -> bool:
    return label_for(cost) in ("best", "good")


def in_guesses(amount: float) -> str:
    if label_for(amount) == "wasted":
        return "a whole guess"
    return "under 0.01 guesses" if amount < _NEGLIGIBLE else f"{amount:.2f} guesses"
