"""Feedback that judges each guessed peg by itself, as Bagels and many home-made programs do."""

from keypeg.core.feedback.registry import register
from keypeg.core.feedback.rule import EXACT, MISPLACED, Counts, Feedback
from keypeg.core.scores import Score
from keypeg.core.spaces import Symmetry

_ANYWHERE = "how many others are somewhere in the {code}"


class EachFeedback(Feedback):
    """A peg that is not exact is misplaced if its symbol is anywhere in the secret."""

    summary = "every copy counts, as in Bagels"
    parts = (EXACT, MISPLACED._replace(explanation=_ANYWHERE))
    caution = "Every copy in a guess earns a key peg, even if the {code} has just one."
    symmetry = Symmetry(colors=True, places=True)
    counts = Counts(exact=True, colors=True, every_copy=True)

    def score(self, secret: str, guess: str) -> Score:
        exact = sum(map(str.__eq__, secret, guess))
        return Score(exact, sum(peg in secret for peg in guess) - exact)

    @property
    def legend(self) -> str:
        return "exact, then misplaced (every copy counts)"


register("each", EachFeedback)
