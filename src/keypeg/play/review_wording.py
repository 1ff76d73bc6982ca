"""The reasons of a review as they are read out, with their rows and steps."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from keypeg.coach.wording import rows_as_subject
from keypeg.play.wording import numbered_steps

if TYPE_CHECKING:
    from keypeg.coach.deductions import Step
    from keypeg.coach.reviews.review import Review


def reason_paragraphs(review: "Review", row: int | None = None) -> Iterator[str]:
    """Why each costly row cost something, or just that one. A run of rows may share a reason."""
    for reason, run in groupby(enumerate(review.reasons, 1), key=lambda pair: pair[1]):
        numbers = [number for number, _ in run]
        if not reason or row not in (None, *numbers):
            continue
        yield f"{rows_as_subject(numbers)}: {reason}"
        if review.rows[numbers[0] - 1].mistake == "missed-win":
            yield from step_paragraphs(review.steps)


def step_paragraphs(steps: Sequence["Step"]) -> list[str]:
    """The steps that show a certain code, if any were found."""
    return ["These steps show it:", *numbered_steps(steps)] if steps else []
