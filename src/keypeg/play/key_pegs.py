"""The key pegs of a score, in the order in which they are shown."""

from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Marks


def key_pegs(score: AnyScore | None, pegs: int) -> str:
    """A mark for each keyhole. `Marks` keep their places, and otherwise exact pegs come first."""
    if isinstance(score, Marks):
        return str(score)
    keys = EXACT_MARK * score.exact + MISPLACED_MARK * score.misplaced if score else ""
    return keys.ljust(pegs, ABSENT_MARK)
