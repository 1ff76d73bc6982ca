"""The key pegs of a score, in the order in which they are shown, and what they mean."""

from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Marks


def key_pegs(score: AnyScore | None, pegs: int) -> str:
    """A mark for each keyhole. `Marks` keep their places, and otherwise exact pegs come first."""
    if isinstance(score, Marks):
        return str(score)
    keys = EXACT_MARK * score.exact + MISPLACED_MARK * score.misplaced if score else ""
    return keys.ljust(pegs, ABSENT_MARK)


def key_meanings(rules: Rules) -> dict[str, str]:
    """A few words for each kind of key peg that these rules give, by its mark."""
    feedback = rules.feedback_rule
    noun = rules.secret_space.symbol_noun if rules.codes else "colour"
    meanings = {EXACT_MARK: f"right {noun}, right place"}
    if not feedback.tells_only_exact:
        meanings[MISPLACED_MARK] = f"right {noun}, wrong place"
    if feedback.gives_marks:
        meanings[ABSENT_MARK] = "none to spare in the code"
    return meanings


def key_caution(rules: Rules) -> str:
    """What newcomers get wrong about key pegs, if it holds under these rules."""
    return "" if rules.feedback_rule.gives_marks else "Key pegs do not say which pegs earned them."
