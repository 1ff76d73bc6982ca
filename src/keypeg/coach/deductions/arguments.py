"""The arguments that the coach is asked for: the code, all that is certain, one fact, or a hint."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from keypeg.coach.deductions.counting import plain_count, tallies
from keypeg.coach.deductions.evidence import Evidence
from keypeg.coach.deductions.facts import Fact, Inference, Step, placed
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.lists import is_worth_telling
from keypeg.coach.deductions.reasoner import Problem, Reasoner
from keypeg.coach.deductions.telling import concluded, steps_to

# A key deduction is shown under a phone's board. Beyond the first of these lengths, in characters,
# it counts for only a share of its worth, and beyond the second it is not offered.
_SHORT, _LONGEST, _SHARE_IF_LONG = 200, 320, 0.25
_MOST_KEY_STEPS = 3
# So many rounds of inferences find the short arguments, before suppositions and again after them.
_KEY_ROUNDS, _KEY_DEPTH = 4, 2
# Reading anything at all is as much trouble as this many characters.
_OVERHEAD = 100


def solution(evidence: Evidence) -> list[Step]:
    """The way to the only code."""
    problem, code = evidence.problem, evidence.position.codes()[0]
    goals = [placed(symbol, place) for place, symbol in enumerate(code, 1)]
    steps = _solved(evidence, goals, evidence.truths)
    # The cheapest suppositions may not be the ones that unlock the rest, so others get a try.
    if supposed := [step.facts[0] for step in steps if step.links]:
        others = _solved(evidence, goals, [f for f in evidence.truths if f not in supposed])
        if _length(others) < _length(steps) and not others[-1].is_search:
            steps = others
    return concluded(
        steps, f"That makes {problem.words.code} {problem.words.whole(code)}.", goals, goals
    )


def _solved(evidence: Evidence, goals: Sequence[Fact], lemmas: Sequence[Fact]) -> list[Step]:
    """Settle the easiest place first, and build on the inferences that it took."""
    problem = evidence.problem
    reasoner = Reasoner(problem)
    while left := [*filter(reasoner.known.is_open, goals)]:
        while not any(map(reasoner.known.knows, left)):
            if not reasoner.advance_or_suppose(lemmas):
                # The code is named next, so the search need not say what it found.
                search = replace(evidence.search(left, reasoner.drawn), remark="")
                return steps_to(goals, [*reasoner.drawn, search], problem)
        reasoner = Reasoner(problem, reasoner.argument(filter(reasoner.known.knows, goals)))
    return steps_to(goals, reasoner.drawn, problem)


def all_that_is_certain(evidence: Evidence) -> list[Step]:
    """The colours and the settled places, and then what is plain to see of the others."""
    if evidence.position.count == 1:
        return solution(evidence)
    problem, goals = evidence.problem, evidence.certainties
    reasoner = Reasoner(problem)
    known = reasoner.known
    while reasoner.advance_or_suppose(evidence.truths if any(map(known.is_open, goals)) else ()):
        pass
    argument = reasoner.drawn
    if proved := [*filter(evidence.is_proved, filter(known.is_open, goals))]:
        argument.append(evidence.search(proved, argument))
        known.learn(argument[-1])
    plain = (fact for each in argument if not each.premises for fact in each.facts)
    goals = [*filter(known.knows, goals)]
    goals += [f for f in plain if len(f.places) == 1 and known.simplest(f) == f]
    counts = [
        each for each in _counts(problem, known) if len(each.facts[0].symbols) == 2 or not goals
    ]
    return steps_to(goals + [each.facts[0] for each in counts], argument + counts, problem)


def explanation(evidence: Evidence, fact: Fact) -> list[Step]:
    problem = evidence.problem
    if not problem.blank.is_open(fact):
        return []
    reasoner = Reasoner(problem)
    while problem.rules.codes and reasoner.advance():  # which spares many a supposition
        pass
    while not reasoner.known.knows(fact):
        reasoner.try_to_show([fact])
        if not reasoner.advance_or_suppose(evidence.truths):
            if problem.rules.codes:
                return []
            return steps_to([fact], [evidence.search([fact])], problem)
    steps = steps_to([fact], reasoner.drawn, problem)
    return steps if fact in steps[-1].facts else _ending_on(fact, steps, evidence)


def _ending_on(fact: Fact, steps: list[Step], evidence: Evidence) -> list[Step]:
    """The steps imply the fact without stating it, so the last one goes on to state it."""
    stated = [each for step in steps for each in step.facts]
    shown = Knowledge(evidence.problem.rules, stated)
    sentence = f"That means {evidence.problem.words.facts([fact])}."
    facts = [*steps[-1].facts, fact]
    if not shown.knows(fact):  # it also rests on marks that no step tells of
        last = replace(steps[-1], rows=evidence.row_numbers)
        return concluded([*steps[:-1], last], sentence, facts, stated)
    grounds = [source.fact for source in shown.sources[fact]]
    # That there is no 5 in place 1 need not be said just after that there is no 5 at all.
    is_weaker = [(it.symbols, it.least > 0) for it in grounds] == [(fact.symbols, fact.least > 0)]
    return concluded(steps, "" if is_weaker else sentence, facts, grounds)


class _Rating(NamedTuple):
    """Key deductions are compared by these, in this order."""

    is_insight: bool  # and not what any player reads off a row
    changes_the_grid: bool
    worth: float


def key_deduction(evidence: Evidence, told: frozenset[Fact]) -> list[Step]:
    """The short argument that rules out the most codes for the reading that it takes."""
    problem = evidence.problem
    reasoner = Reasoner(problem)
    for rounds in range(2 * _KEY_ROUNDS):
        if rounds == _KEY_ROUNDS:
            reasoner.try_to_show(evidence.certainties, _KEY_DEPTH)
        reasoner.advance()
    obvious = [fact for each in reasoner.drawn if _is_obvious(problem, each) for fact in each.facts]
    rated = {}
    for inference, steps in _short_arguments(problem, reasoner, Knowledge(problem.rules, told)):
        is_insight, length = not _is_obvious(problem, inference), _length(steps)
        gain = _gain(evidence, [*told, *obvious] if is_insight else [*told], steps)
        if gain and length <= _LONGEST:
            worth = gain / (length + _OVERHEAD) * (1 if length <= _SHORT else _SHARE_IF_LONG)
            rated[_Rating(is_insight, len(inference.facts[0].symbols) == 1, worth)] = steps
    return rated[max(rated)] if rated else []


def _gain(evidence: Evidence, given: Sequence[Fact], steps: Sequence[Step]) -> float:
    """How often the steps halve the codes. On a list, which the player lacks, it counts facts."""
    rules, facts = evidence.problem.rules, [fact for step in steps for fact in step.facts]
    if rules.codes:
        return sum(map(Knowledge(rules, given).is_open, facts))
    before = evidence.sets.fitting(given)
    after = before & evidence.sets.fitting(facts)
    return math.log2((before.bit_count() + 1) / (after.bit_count() + 1))


def _short_arguments(
    problem: Problem, reasoner: Reasoner, told: Knowledge
) -> Iterator[tuple[Inference, list[Step]]]:
    """Each inference with its steps, cut down to its news.

    A mere limit on copies is no news, and a count of a whole row's colours only repeats its score.
    """
    counts = _counts(problem, reasoner.known)
    for inference in reasoner.drawn + [c for c in counts if len(c.facts[0].symbols) < told.pegs]:
        facts = [f for f in inference.facts if told.is_open(f) and _is_news(f, inference, reasoner)]
        argument = [*reasoner.argument(inference.premises), inference]
        if facts and sum(not each.is_read_off for each in argument) <= _MOST_KEY_STEPS:
            yield inference, steps_to(facts, argument, problem)


def _is_news(fact: Fact, inference: Inference, reasoner: Reasoner) -> bool:
    known = reasoner.known
    if not known.rules.codes or len(fact.symbols) > 1:
        return bool(fact.least or not fact.most)
    is_its_own = any(source.inference is inference for source in known.sources.get(fact, ()))
    return is_its_own and not inference.is_read_off and is_worth_telling(fact, known)


def _is_obvious(problem: Problem, inference: Inference) -> bool:
    """Whether it reads off marks, a row with no exact peg or no score, or a row's plain count."""
    if inference.premises or inference.remark or inference.links or len(inference.rows) != 1:
        return False
    fact = inference.facts[0]
    if not fact.most and fact.places == problem.blank.places and inference not in problem.outright:
        # The colours of a row with no score are news until the later rows keep clear of them.
        absent = {each.symbols for each in inference.facts}
        later = [clue for clue in problem.clues if clue.number > inference.rows[0]]
        return bool(later) and all(absent.isdisjoint(clue.places_of) for clue in later)
    return inference in problem.outright or not fact.most or len(fact.symbols) > 1


def _counts(problem: Problem, known: Knowledge) -> list[Inference]:
    plain = [each for clue in problem.clues for each in plain_count(clue, known, problem.words)]
    return plain + tallies(problem.sums, known)


def _length(steps: Sequence[Step]) -> int:
    return sum(len(step.text) for step in steps)
