"""The classic feedback of black and white key pegs, and the ZX81's way of writing it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product

from keypeg.core.feedback.registry import register
from keypeg.core.feedback.rule import BLACK, KEYHOLE, WHITE, Counts, Feedback, ScorePart
from keypeg.core.scores import AnyScore, Score
from keypeg.core.spaces import AllCodes, CodeSpace, DistinctCodes, Symmetry
from keypeg.core.text import counted


class PegFeedback(Feedback):
    """Exact and misplaced pegs, with each peg matched at most once."""

    summary = "exact and misplaced pegs"
    symmetry = Symmetry(colors=True, places=True)
    counts = Counts(exact=True, colors=True)

    def score(self, secret: str, guess: str) -> Score:
        exact = sum(map(str.__eq__, secret, guess))
        unmatched = secret
        for peg in guess:
            unmatched = unmatched.replace(peg, "", 1)
        common = len(secret) - len(unmatched)
        return Score(exact, common - exact)

    @cached_property
    def scores(self) -> Sequence[AnyScore]:
        pairs = product(range(self.pegs + 1), repeat=2)
        return tuple(Score(*pair) for pair in pairs if sum(pair) <= self.pegs)

    def possible_scores(self, guess: str) -> Sequence[AnyScore]:
        """Worked out without listing the secrets, so that it is exact on a board of any size."""
        if not isinstance(self.secrets, AllCodes | DistinctCodes):
            return super().possible_scores(guess)
        copies = tuple(
            sorted(Counter(peg for peg in guess if peg in self.secrets.symbols).values())
        )
        return [
            Score(exact, misplaced)
            for exact in range(self.pegs + 1)
            for misplaced in _misplaced_counts(self.secrets, copies, exact)
        ]

    def why_impossible(self, score: AnyScore) -> str | None:
        if score.misplaced < 0:
            return "right number is never less than right place"
        if score.exact + score.misplaced > self.pegs:
            return f"there are only {counted(self.pegs, self.secrets.peg_noun)}"
        if score == (self.pegs - 1, 1):
            return f"the one {self.secrets.peg_noun} left has no other place to go"
        return None

    def keys(self, score: AnyScore) -> str:
        return (BLACK * score.exact + WHITE * score.misplaced).ljust(self.pegs, KEYHOLE)


class ZxFeedback(PegFeedback):
    """The same scores, written as all the matched pegs and then the exact ones."""

    parts = (
        ScorePart("right number", "how many {peg}s are in the {code}"),
        ScorePart("right place", "how many of those are in the right place"),
    )

    def numbers(self, score: AnyScore) -> tuple[int, int]:
        return score.exact + score.misplaced, score.exact

    def from_numbers(self, *numbers: int) -> Score:
        matched, exact = numbers
        return Score(exact, matched - exact)


@lru_cache(maxsize=1024)
def _misplaced_counts(secrets: CodeSpace, copies: tuple[int, ...], exact: int) -> list[int]:
    """List the numbers of misplaced pegs that can occur together with `exact` exact pegs.

    `copies` says how often the guess has each of its symbols: (1, 1, 2) for 1123. The function
    builds a secret one guessed symbol at a time, and then fills the remaining places with symbols
    that the guess does not have.
    """
    repeats = isinstance(secrets, AllCodes)
    open_places = secrets.pegs - exact
    states = {(0, 0, 0)}  # exact pegs, misplaced pegs, open places filled
    for guessed in copies:
        # A symbol's other pegs need open places where the guess does not have that symbol.
        uses = [
            (hits, min(guessed - hits, others), others)
            for hits in range(guessed + 1)
            for others in range(open_places - (guessed - hits) + 1)
            if repeats or hits + others <= 1
        ]
        states = {
            (hits + more_hits, misplaced + more_misplaced, filled + others)
            for hits, misplaced, filled in states
            for more_hits, more_misplaced, others in uses
            if hits + more_hits <= exact and filled + others <= open_places
        }
    spare = (len(secrets.symbols) - len(copies)) * (secrets.pegs if repeats else 1)
    return sorted(
        {found for hits, found, filled in states if hits == exact and open_places - filled <= spare}
    )


register("pegs", PegFeedback)
