"""What follows from some rows, one step at a time, each with its reason in plain words.

`counting` and `placing` hold the inferences, the `reasoner` finds the shortest argument for each
fact, `arguments` chooses what to argue for, and `telling` puts it into steps. On a list, such as
of words, `lists` does the choosing. NumPy is loaded only when steps are asked for. There are none
if no code fits the rows.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import TYPE_CHECKING

from keypeg.coach.deductions.facts import Fact, Link, Step, not_placed, placed
from keypeg.coach.deductions.phrases import Words, sentences
from keypeg.coach.wording import rows_as_subject
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.sentences import say
from keypeg.engine.control import Control
from keypeg.engine.limits import is_scored_by_counts

if TYPE_CHECKING:
    from keypeg.coach.deductions.evidence import Evidence
    from keypeg.coach.deductions.knowledge import Knowledge

__all__ = [
    "Fact",
    "Link",
    "Step",
    "at_a_glance",
    "code_named",
    "deduce",
    "disagreement",
    "explanation",
    "key_deduction",
    "not_placed",
    "placed",
    "unheeded_mark",
    "worked_solution",
]

# In the units of a `Problem`, so that a hint comes at once.
_HINT_WORK = 150_000
_SOLUTION_WORK = 1_500_000


def deduce(rules: Rules, rows: Sequence[Row], control: Control | None = None) -> tuple[Step, ...]:
    """Steps that show every colour that is in or out and every place that is settled.

    If just one code fits, they are the way to it, and the last step names it. On a list they show
    only what follows from the rows, and the last says what that leaves of the word.
    """
    from keypeg.coach.deductions import arguments, lists

    evidence = _evidence(rules, rows, control, _HINT_WORK)
    argue = lists.all_that_rows_show if rules.codes else arguments.all_that_is_certain
    return tuple(argue(evidence)) if evidence else ()


def worked_solution(
    rules: Rules, rows: Sequence[Row], control: Control | None = None
) -> tuple[Step, ...]:
    """The steps that lead to the only code that fits, with more time to find reasons for them."""
    from keypeg.coach.deductions import arguments, lists

    evidence = _evidence(rules, rows, control, _SOLUTION_WORK)
    argue = lists.solution if rules.codes else arguments.all_that_is_certain
    return tuple(argue(evidence)) if evidence else ()


def at_a_glance(rules: Rules, rows: Sequence[Row], control: Control) -> "Knowledge":
    """All that follows from the rows with no supposition, whatever codes a list has."""
    from keypeg.coach.deductions.reasoner import Problem, Reasoner

    reasoner = Reasoner(Problem(rules, rows, control, _HINT_WORK))
    while reasoner.advance():
        pass
    return reasoner.known


def key_deduction(
    rules: Rules,
    rows: Sequence[Row],
    told: frozenset[Fact] = frozenset(),
    control: Control | None = None,
) -> tuple[Step, ...]:
    """The one deduction that helps most, after the few steps that it rests on, or else nothing.

    It is never a search, and it goes beyond the facts that were `told`.
    """
    from keypeg.coach.deductions import arguments

    evidence = _evidence(rules, rows, control, _HINT_WORK)
    return tuple(arguments.key_deduction(evidence, told)) if evidence else ()


def explanation(
    rules: Rules, rows: Sequence[Row], fact: Fact, control: Control | None = None
) -> tuple[Step, ...]:
    """The shortest argument that is found for a fact, or nothing if the rules alone say so.

    The fact must hold in every candidate. It says whether one symbol is in one place, or it is one
    bound on that symbol's copies. There is no argument for a fact that only a list gives.
    """
    from keypeg.coach.deductions import arguments

    evidence = _evidence(rules, rows, control, _HINT_WORK)
    return tuple(arguments.explanation(evidence, fact)) if evidence else ()


def unheeded_mark(rules: Rules, number: int, row: Row, word: str) -> str:
    """A sentence on a mark in the row of this number that the word goes against, if there is one.

    It is empty on a board that is not a list with marks.
    """
    from keypeg.coach.deductions.knowledge import Knowledge, clues_of
    from keypeg.coach.deductions.placing import from_colored_marks

    if not _is_list_with_marks(rules):
        return ""
    words, clue = Words(rules), replace(clues_of(rules, [row])[0], number=number)
    for inference in from_colored_marks(clue, Knowledge(rules), words):
        if broken := [fact for fact in inference.facts if not fact.holds_in(rules.as_hidden(word))]:
            facts = words.facts(inference.facts if inference.is_whole else broken)
            return say(sentences(f"{inference.reading}, so {facts}"))
    return ""


def disagreement(rules: Rules, rows: Sequence[Row], control: Control) -> str:
    """A clause on two rows whose marks no word at all could get, if they are plain to see.

    It is empty on a board that is not a list with marks.
    """
    if not _is_list_with_marks(rules):
        return ""
    shown = {number: at_a_glance(rules, [row], control) for number, row in enumerate(rows, 1)}
    for (first, one), (second, other) in permutations(shown.items(), 2):
        symbols = [peg for place, peg in one.settled.items() if peg not in other.possible[place]]
        symbols += [peg for peg, least in one.least.items() if least > other.most[peg]]
        if symbols:
            both = rows_as_subject(sorted([first, second]))
            return f"{both} disagree about {Words(rules).noun(symbols[0])}"
    return ""


def _is_list_with_marks(rules: Rules) -> bool:
    return rules.is_marked_list and is_scored_by_counts(rules)


def _evidence(
    rules: Rules, rows: Sequence[Row], control: Control | None, work: int
) -> "Evidence | None":
    from keypeg.coach.deductions.evidence import Evidence
    from keypeg.engine.position import Position

    position = Position(rules, rows, control)
    return Evidence(position, rows, work) if position.any_code() else None


def code_named(rules: Rules, steps: Sequence[Step]) -> str | None:
    """The code, if the chain ends on it."""
    settled = [fact for fact in steps[-1].facts if fact.settles_a_place] if steps else []
    return "".join(fact.symbols for fact in settled) if len(settled) == rules.pegs else None
