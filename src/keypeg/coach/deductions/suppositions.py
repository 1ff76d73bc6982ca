"""Proving a fact by supposing the opposite, and following that to a contradiction.

Only inferences at a glance are used on the way, so each can be put into words.
"""

from collections.abc import Sequence
from typing import NamedTuple

from keypeg.coach.deductions.budget import Budget
from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Fact, Inference, Premise, not_placed, placed
from keypeg.coach.deductions.inferences import CONTRADICTIONS, INFERENCES
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words

# The most consequences that are drawn from a supposition, and the most that its text may give.
_MOST_DRAWN = 8
_MOST_TOLD = 2


class Refutation(NamedTuple):
    """`effort` is how much a reader must hold in mind: consequences, and things known before."""

    inference: Inference
    effort: int


def refute_opposite(
    fact: Fact, clues: Sequence[Clue], known: Knowledge, words: Words, budget: Budget
) -> Refutation | None:
    """The fact is about one symbol: whether it is in one place, or one bound on its copies."""
    supposed = known.supposing(_opposite(fact, known))
    waiting: list[Inference] = []
    for _ in range(_MOST_DRAWN + 1):
        budget.spend_on_rows(len(clues))
        if failures := CONTRADICTIONS.drawn(clues, supposed, words):
            told = (_told(fact, failure, known, supposed, words) for failure in failures)
            return min(filter(None, told), key=lambda each: each.effort, default=None)
        # All that follows at once is drawn before anything that follows from that in turn.
        waiting = [each for each in waiting if supposed.only_new(each.facts)]
        waiting = waiting or INFERENCES.drawn(clues, supposed, words)
        if not waiting:
            break
        supposed.learn(waiting.pop(0))
    return None


def _opposite(fact: Fact, known: Knowledge) -> Fact:
    symbol, places, least, most = fact
    if places != known.places:
        return not_placed(symbol, *places) if least else placed(symbol, places[0])
    return known.at_most(symbol, least - 1) if least else known.at_least(symbol, most + 1)


def _told(
    fact: Fact, failure: Inference, known: Knowledge, supposed: Knowledge, words: Words
) -> Refutation | None:
    """Work back from the contradiction, so that only the consequences that it needs are told."""
    premises, consequences = [*failure.premises], list[Inference]()
    for number in range(len(supposed.inferences), len(known.inferences) + 1, -1):
        if used := [premise for premise in premises if number in premise.steps]:
            drawn = supposed.inferences[number - 1]
            if all(len(premise.steps) == 1 for premise in used):
                drawn = drawn._replace(facts=_what_was_used(drawn.facts, used))
            consequences.insert(0, drawn)
            premises += drawn.premises
    if len(consequences) > _MOST_TOLD:
        return None
    earlier = [part for premise in premises for part in _known_before(premise, known)]
    rows = sorted({row for each in (failure, *consequences) for row in each.rows})
    then = _in_turn(consequences, words) + failure.text
    text = words.reminder(earlier) + words.supposition(fact, then)
    effort = 2 * len(consequences) + len(words.clauses(premise.fact for premise in earlier))
    return Refutation(Inference(rows, earlier, [fact], text), effort)


def _what_was_used(drawn: Sequence[Fact], used: Sequence[Premise]) -> list[Fact]:
    """If a consequence settles a place, that is told, even if only its colour was used."""
    told = []
    for fact, _ in used:
        settling = [each for each in drawn if each.settles_a_place and each.symbols == fact.symbols]
        told += settling if settling and not fact.settles_a_place else [fact]
    return told


def _known_before(premise: Premise, known: Knowledge) -> list[Premise]:
    """What a premise takes from the steps before the supposition: all, part or nothing."""
    before = [number for number in premise.steps if number <= len(known.inferences)]
    if len(before) == len(premise.steps):
        return [premise] if before else []
    symbol = premise.fact.symbols
    return [
        Premise(fact, frozenset([number]))
        for number in sorted(before)
        for fact in known.inferences[number - 1].facts
        if symbol in fact.symbols
    ]


def _in_turn(consequences: Sequence[Inference], words: Words) -> str:
    """As `row 3 would mean that place 1 is 5. But then `."""
    said = [
        f"row {each.rows[0]} would mean that {words.facts(each.facts)}"
        if each.rows
        else words.consequences(each.facts)
        for each in consequences
    ]
    return f"{'. Next, '.join(said)}. But then " if said else ""
