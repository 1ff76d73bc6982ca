"""The chains of steps for a hint and for a puzzle. NumPy is loaded only when one is asked for."""

import math
from collections.abc import Sequence

from keypeg.coach.deductions.facts import Step
from keypeg.coach.deductions.pruning import leading_to
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control

_HINT_WORK = 600_000


def deduce(rules: Rules, rows: Sequence[Row], control: Control | None = None) -> tuple[Step, ...]:
    """What follows from the rows, or nothing if no code fits them.

    The steps show every colour that is in or out and every place that is settled, as far as that
    can be proved. If just one code fits, the last step names it.
    """
    return _chain(rules, rows, control or Control(), _HINT_WORK)


def worked_solution(
    rules: Rules, rows: Sequence[Row], control: Control | None = None
) -> tuple[Step, ...]:
    """The steps that lead to the only code that fits the rows, however long they take to find."""
    steps = _chain(rules, rows, control or Control(), math.inf)
    return leading_to(steps, steps[-1:])


def _chain(rules: Rules, rows: Sequence[Row], control: Control, work: float) -> tuple[Step, ...]:
    from keypeg.coach.deductions.reasoner import Reasoner
    from keypeg.engine.position import Position

    position = Position(rules, rows, control)
    return Reasoner(position, rows, work).steps() if position.any_code() else ()
