"""The chain of steps: always the easiest one next, until nothing more follows."""

import math
from collections.abc import Sequence
from contextlib import suppress

from keypeg.coach.deductions.budget import Budget, OutOfWorkError
from keypeg.coach.deductions.clues import clues_of
from keypeg.coach.deductions.facts import Step, placed
from keypeg.coach.deductions.inferences import easiest_inference
from keypeg.coach.deductions.knowledge import Knowledge, step_from
from keypeg.coach.deductions.pruning import leading_to
from keypeg.coach.deductions.wording import Words
from keypeg.coach.wording import spoken
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control
from keypeg.engine.limits import MAX_LISTED

_HINT_WORK = 10**10
_WORK_OF_A_PEG = 10**5


def deduce(rules: Rules, rows: Sequence[Row], control: Control | None = None) -> tuple[Step, ...]:
    """All that follows from the rows, or nothing if no code fits them.

    If just one code fits, the last step names it. On a large board the chain may stop short.
    """
    return _chain(rules, rows, control or Control(), _HINT_WORK)


def worked_solution(
    rules: Rules, rows: Sequence[Row], control: Control | None = None
) -> tuple[Step, ...]:
    """The steps that lead to the only code that fits the rows, however long they take to find."""
    steps = _chain(rules, rows, control or Control(), math.inf)
    return leading_to(steps, steps[-1:])


def _chain(rules: Rules, rows: Sequence[Row], control: Control, work: float) -> tuple[Step, ...]:
    from keypeg.coach.deductions.cases import Cases
    from keypeg.engine.position import Position

    position = Position(rules, rows, control)
    if not rows or position.any_code() is None:
        return ()
    clues, known, words = clues_of(rules, rows), Knowledge(rules), Words(rules)
    budget = Budget(work, control)
    cases = None
    if rules.secret_count <= MAX_LISTED:
        cases = Cases(rows, [clue.number for clue in clues], known, words, budget)
    with suppress(OutOfWorkError):
        while not known.code:
            budget.spend(len(clues) * rules.pegs * _WORK_OF_A_PEG)
            step = easiest_inference(clues, known, words) or (cases and cases.easiest())
            if not step:
                break
            known.learn(step)
    if code := known.code:
        facts = [placed(symbol, place) for place, symbol in enumerate(code, 1)]
        text = f"Now every place is known: the code is {spoken(rules, code)}."
        known.learn(step_from([], known.settled.values(), facts, text))
    return tuple(known.steps)
