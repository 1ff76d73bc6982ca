"""One row of a review, and the grades and scores that cost and luck earn."""

import math
from bisect import bisect
from dataclasses import dataclass, field
from typing import Any

from keypeg.coach.wording import in_guesses, marked, roughly
from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row, score_to_json

# A cost gets the first label whose limit it is under, and is otherwise a mistake. The first limit
# only allows for rounding.
LABELS = ("best", "good", "loose", "mistake", "wasted")
_COST_LIMITS = (1e-9, 0.1, 0.3)
_COST_THAT_HALVES_SKILL = 2
_LEAST_LUCK_TOLD = 0.05
# On the solved boards, about one game in ten is a whole guess luckier than par.
_ODDS_OF_A_GUESS_OF_LUCK = 9


@dataclass(frozen=True)
class GradedRow:
    """One row of a review. Cost and luck are measured in guesses.

    `counted` says whether `possible_before` and `possible_after` are exact counts or estimates.
    An `illegal` guess has the reason there, and no score. A guess that cost something has its kind
    in `mistake`, which is a key of `MISTAKES`. `proved` says that all the figures are exact,
    `cost_proved` that the cost is, and `best_proved` that no guess is better than `best`. `board`
    has the secrets among which the row was graded. On a list, `rarer` has the other words that fit
    after it, if few secrets do.
    """

    guess: str
    score: AnyScore | None
    possible_before: int
    possible_after: int
    best: str
    cost: float
    luck: float
    proved: bool
    cost_proved: bool = field(repr=False)
    best_proved: bool
    counted: tuple[bool, bool] = field(repr=False)
    illegal: str | None = field(default=None, repr=False)
    mistake: str | None = None
    rarer: tuple[str, ...] = field(default=(), repr=False)
    board: Rules | None = field(default=None, repr=False, compare=False)

    @property
    def played(self) -> Row:
        """The row of a legal guess."""
        assert self.score is not None
        return Row(self.guess, self.score)

    @property
    def label(self) -> str:
        is_wasted = self.cost >= 1 and self.possible_after >= self.possible_before
        return label_for(self.cost, is_wasted=is_wasted)

    @property
    def written_counts(self) -> list[str]:
        """The numbers of codes before and after the row, as text. `~` marks an estimate."""
        counts = zip((self.possible_before, self.possible_after), self.counted, strict=True)
        return [f"{count:,}" if exact else f"~{roughly(count)}" for count, exact in counts]

    @property
    def written_best(self) -> str:
        return marked(self.best, self.best_proved)

    @property
    def written_luck_and_cost(self) -> tuple[str, str]:
        luck, cost = f"{self.luck:+z.2f}", f"{rounded_cost(self.cost):.2f}"
        return marked(luck, self.proved), marked(cost, self.proved)

    @property
    def figures_in_words(self) -> str:
        said = []
        if self.label != "best":
            cost = in_guesses(rounded_cost(self.cost), self.proved)
            said.append(f"On average, the best guess wins {cost} sooner.")
        if abs(self.luck) >= _LEAST_LUCK_TOLD:
            effect = "lucky, and saved" if self.luck > 0 else "unlucky, and added"
            said.append(f"The score was {effect} {in_guesses(abs(self.luck), self.proved)}.")
        return " ".join(said)

    def to_json(self) -> dict[str, Any]:
        is_before_counted, is_after_counted = self.counted
        return {
            "guess": self.guess,
            "score": None if self.score is None else score_to_json(self.score),
            "possible_before": self.possible_before if is_before_counted else None,
            "possible_after": self.possible_after if is_after_counted else None,
            "best": self.best,
            "cost": self.cost,
            "luck": self.luck,
            "proved": self.proved,
            "best_proved": self.best_proved,
            **({"illegal": self.illegal} if self.illegal else {}),
            "mistake": self.mistake,
            "rarer": list(self.rarer),
            "label": self.label,
        }


def label_for(cost: float, *, is_wasted: bool = False) -> str:
    """A guess is wasted if it tells nothing. Its cost alone does not show that."""
    return "wasted" if is_wasted else LABELS[bisect(_COST_LIMITS, cost)]


def plain_grade(label: str) -> str:
    """The word for people. Tables and JSON keep the label."""
    return "weak" if label == "loose" else label


def rounded_cost(cost: float) -> float:
    """To two places, but never so that the figure would earn another grade."""
    rounded = round(cost, 2)
    if label_for(rounded) == label_for(cost):
        return rounded
    return round(rounded + math.copysign(0.01, cost - rounded), 2)


def is_close_to_best(cost: float) -> bool:
    return label_for(cost) in ("best", "good")


def skill_for(cost: float) -> int:
    """From 0 to 100, for the cost of a whole game. No cost is rounded away to give 100."""
    if label_for(cost) == "best":
        return 100
    return min(99, round(100 * math.pow(0.5, cost / _COST_THAT_HALVES_SKILL)))


def luck_score_for(luck: float) -> int:
    """From 0 to 100, for the luck of a whole game: roughly the percentage of games with less."""
    # This is the logistic curve, in the form that cannot overflow.
    return round(50 + 50 * math.tanh(luck * math.log(_ODDS_OF_A_GUESS_OF_LUCK) / 2))
