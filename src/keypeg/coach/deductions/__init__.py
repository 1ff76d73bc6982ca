"""What follows from some rows, one step at a time, each with its reason in plain words."""

from keypeg.coach.deductions.chain import deduce, worked_solution
from keypeg.coach.deductions.facts import Fact, Step
from keypeg.coach.deductions.pruning import leading_to

__all__ = ["Fact", "Step", "deduce", "leading_to", "worked_solution"]
