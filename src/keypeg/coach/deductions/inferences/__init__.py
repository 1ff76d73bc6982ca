"""The inferences that a person makes at a glance. They work on a board of any size.

Each is a function that yields whatever it can infer now. It is sound for the feedback rules under
which it is listed here, however the secrets are restricted.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Inference
from keypeg.coach.deductions.inferences import colors, contradictions, counting, marks, places
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words

_FromRow: TypeAlias = Callable[[Clue, Knowledge, Words], Iterator[Inference]]
_FromSteps: TypeAlias = Callable[[Knowledge, Words], Iterator[Inference]]


class InferenceKinds(NamedTuple):
    """The kinds, the easiest first: from a row, by feedback rule, and from steps alone."""

    from_row: dict[str, Sequence[_FromRow]]
    from_steps: Sequence[_FromSteps]

    def drawn(self, clues: Sequence[Clue], known: Knowledge, words: Words) -> list[Inference]:
        """Nothing is drawn from a row under rules that this package does not know."""
        rules = known.rules
        from_row = self.from_row.get(rules.feedback, ()) if rules.has_only_known_fields else ()
        return [
            *(each for infer in from_row for clue in clues for each in infer(clue, known, words)),
            *(each for infer in self.from_steps for each in infer(known, words)),
        ]


_FROM_TWO_COUNTS = (
    colors.nothing_scored,
    places.exact_needed,
    colors.colors_needed,
    colors.some_of_the_colors,
    places.exact_used_up,
    places.exact_among_copies,
    colors.colors_used_up,
    places.present_so_exact,
    places.not_exact_so_absent,
    places.nowhere_else,
)
INFERENCES = InferenceKinds(
    {
        "pegs": _FROM_TWO_COUNTS,
        "each": _FROM_TWO_COUNTS,
        "exact": (places.exact_needed, places.exact_used_up, places.exact_among_copies),
        "marks": (
            marks.marked_absent,
            marks.marked_exact,
            marks.marked_misplaced,
            marks.marked_copies,
        ),
    },
    (
        counting.only_place_left,
        counting.only_color_left,
        counting.nowhere_left,
        counting.last_of_a_group,
        counting.no_room_left,
        counting.the_other_pegs,
    ),
)

_AGAINST_TWO_COUNTS = (
    contradictions.wrong_total,
    contradictions.wrong_exact,
    contradictions.too_many_misplaced,
)
CONTRADICTIONS = InferenceKinds(
    {
        "pegs": _AGAINST_TWO_COUNTS,
        "each": _AGAINST_TWO_COUNTS,
        "exact": (contradictions.wrong_exact,),
    },
    (contradictions.no_place_left, contradictions.no_color_left, contradictions.too_many_pegs),
)
