"""Jotto's feedback: how many pegs a guess has in common with the secret."""

import math

from keypeg.core.feedback.registry import register
from keypeg.core.feedback.rule import WHITE, Counts, Feedback, ScorePart
from keypeg.core.scores import AnyScore, Score
from keypeg.core.spaces import ListedCodes, Symmetry


class CommonFeedback(Feedback):
    """Each peg is matched once, wherever it stands. An anagram scores in full and does not win."""

    summary = "only the number in common, as in Jotto"
    parts = (
        ScorePart(
            "in common",
            "how many {peg}s it shares with the {code}, in any place",
            WHITE,
            "right {symbol}, in any place",
        ),
    )
    symmetry = Symmetry(colors=True, places=True)
    counts = Counts(colors=True)

    def score(self, secret: str, guess: str) -> AnyScore:
        if guess == secret:
            return self.win
        return Score(0, sum(min(secret.count(peg), guess.count(peg)) for peg in set(guess)))

    @property
    def more_guesses(self) -> int:
        """No score tells the order of the pegs, so each may have to be tried. A list has few."""
        return 2 * self.pegs if isinstance(self.secrets, ListedCodes) else math.factorial(self.pegs)

    @property
    def legend(self) -> str:
        return "the number in common"


register("common", CommonFeedback)
