"""The inferences that a person makes without trying cases. They work on a board of any size.

Each is a function that yields the steps it can take now. It is sound for the feedback rules under
which it is listed here, and for any restriction of the secrets.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Step
from keypeg.coach.deductions.inferences import colors, counting, marks, places
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words
from keypeg.core.rules import Rules

RowInference: TypeAlias = Callable[[Clue, Knowledge, Words], Iterator[Step]]

# Each list runs from the easiest inference to the hardest.
_FROM_TWO_COUNTS: Sequence[RowInference] = (
    colors.nothing_scored,
    places.exact_needed,
    colors.colors_needed,
    colors.some_of_the_colors,
    places.exact_used_up,
    colors.colors_used_up,
    places.present_so_exact,
    places.not_exact_so_absent,
    places.nowhere_else,
)
_BY_FEEDBACK: dict[str, Sequence[RowInference]] = {
    "pegs": _FROM_TWO_COUNTS,
    "each": _FROM_TWO_COUNTS,
    "exact": (places.exact_needed, places.exact_used_up),
    "marks": (marks.marked_absent, marks.marked_exact, marks.marked_misplaced, marks.marked_copies),
}
_FROM_STEPS_ALONE = (
    counting.only_place_left,
    counting.only_color_left,
    counting.no_room_left,
    counting.the_other_pegs,
)


def row_inferences(rules: Rules) -> Sequence[RowInference]:
    """There are none for rules that this package does not know."""
    return _BY_FEEDBACK.get(rules.feedback, ()) if rules.has_only_known_fields else ()


def easiest_inference(clues: Sequence[Clue], known: Knowledge, words: Words) -> Step | None:
    """The step that rests on the fewest earlier ones, and among those, is of the easiest kind."""
    from_rows = row_inferences(known.rules)
    steps = [step for infer in from_rows for clue in clues for step in infer(clue, known, words)]
    steps += [step for infer in _FROM_STEPS_ALONE for step in infer(known, words)]
    return min(steps, key=lambda step: len(step.steps), default=None)
