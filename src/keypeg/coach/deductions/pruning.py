"""Cutting a chain down to the steps that some conclusions rest on."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from keypeg.coach.deductions.facts import Step


def leading_to(steps: Sequence[Step], goals: Collection[Step]) -> tuple[Step, ...]:
    """The goals and all the steps that they rest on, numbered afresh."""
    needed: set[int] = set()
    for number, step in reversed([*enumerate(steps, 1)]):
        if number in needed or step in goals:
            needed.update([number, *step.steps])
    renumbered = {old: new for new, old in enumerate(sorted(needed), 1)}
    return tuple(
        replace(steps[old - 1], steps=tuple(map(renumbered.__getitem__, steps[old - 1].steps)))
        for old in renumbered
    )
