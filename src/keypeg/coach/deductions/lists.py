"""The arguments on a board whose codes are a list, such as words.

Nobody has the list by heart, so that no word in it has Q in place 4 explains nothing. These
arguments rest on the rows alone, and end on what is left of the word for the player to find.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from keypeg.coach.deductions.counting import plain_count
from keypeg.coach.deductions.evidence import Evidence
from keypeg.coach.deductions.facts import Fact, Step, placed
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.phrases import Words, places_named
from keypeg.coach.deductions.reasoner import Problem, Reasoner
from keypeg.coach.deductions.telling import steps_to
from keypeg.coach.wording import the_list
from keypeg.core.sentences import as_pegs, say
from keypeg.core.spaces import HOLE
from keypeg.core.text import listed


def all_that_rows_show(evidence: Evidence, *, is_thorough: bool = False) -> list[Step]:
    """What the marks show at a glance, then what follows from the rows, and then what is left.

    Mere counts would take a supposition for nearly every letter, which only a solution is worth.
    """
    problem, reasoner = evidence.problem, Reasoner(evidence.problem)
    known = reasoner.known
    may_suppose = is_thorough or known.rules.feedback_rule.gives_marks
    while reasoner.advance_or_suppose(evidence.certainties if may_suppose else ()):
        pass
    argument = reasoner.drawn
    goals = [fact for each in argument for fact in each.facts if is_worth_telling(fact, known)]
    # A solution names a limit on a letter's copies only if it needs that.
    goals = [goal for goal in goals if goal.least or not (goal.most and is_thorough)]
    seen = [fact for each in argument if each.is_read_off for fact in each.facts]
    if not (goals or seen):
        counts = [
            each for clue in problem.clues for each in plain_count(clue, known, problem.words)
        ]
        return steps_to([each.facts[0] for each in counts], [*argument, *counts], problem)
    glance = Knowledge(known.rules, seen)
    steps = steps_to([goal for goal in goals if not glance.knows(goal)], argument, problem)
    if seen:
        rows = sorted({row for each in argument if each.is_read_off for row in each.rows})
        first = Step((*rows,), (), (*seen,), say(f"The rows show {_outline(glance)}."))
        steps = [first, *(replace(s, steps=tuple(n + 1 for n in s.steps)) for s in steps)]
    return _summed_up(steps, problem, glance)


def is_worth_telling(fact: Fact, known: Knowledge) -> bool:
    """A limit on copies is seldom news, and a place matters only for a symbol that needs one."""
    has_marks = known.rules.feedback_rule.gives_marks
    if fact.least or fact.most:
        return bool(fact.least or (has_marks and known.sources[fact][0].inference.is_whole))
    if len(fact.places) > 1:
        return not has_marks  # which have shown their grey letters already
    is_wanted = fact.symbols in known.loose or not known.counts.colors
    return is_wanted and known.simplest(fact) == fact


def _summed_up(steps: Sequence[Step], problem: Problem, glance: Knowledge) -> list[Step]:
    """A last step on what is left, unless it would only say again what one step has said."""
    facts = [fact for step in steps for fact in step.facts]
    known, words = Knowledge(glance.rules, facts), problem.words
    cited = tuple(range(1, len(steps) + 1))
    if len(known.settled) == known.pegs:
        code = "".join(map(known.settled.__getitem__, known.places))
        text = say(f"That makes {words.code} {words.whole(known.rules.spelled(code))}.")
        return [*steps, Step((), cited, _pegs_of(code), text)]
    left = _outline(known, with_absent=not known.rules.feedback_rule.gives_marks)
    if len(steps) < 2 or left == _outline(glance, with_absent=False):
        return [*steps]
    return [*steps, Step((), cited, (*facts,), say(f"That leaves {left}."))]


def solution(evidence: Evidence) -> list[Step]:
    """The way to the only code. Where the rows run out, it says that the list does the rest."""
    problem, code = evidence.problem, evidence.position.codes()[0]
    rules, steps = problem.rules, all_that_rows_show(evidence, is_thorough=True)
    pegs = _pegs_of(rules.as_hidden(code))
    if steps and steps[-1].facts == pegs:
        return steps
    noun, answer = rules.code_noun, problem.words.whole(code)
    text = say(f"Only one {noun} in {the_list(rules)} fits: {answer}.")
    return [*steps, Step(evidence.row_numbers, (), pegs, text, is_search=True)]


def _pegs_of(code: str) -> tuple[Fact, ...]:
    return tuple(placed(symbol, place) for place, symbol in enumerate(code, 1))


def _outline(known: Knowledge, *, with_absent: bool = True) -> str:
    """What is known, as a player would note it: `_ O _ N D, with U somewhere`."""
    words = Words(known.rules)
    absent = known.absent if with_absent else ""
    clauses = [listed(_loose_phrases(known, words)), absent and f"no {words.nouns(absent, 'or')}"]
    having = ", and ".join(filter(None, clauses))
    if not known.settled:
        return f"a {known.rules.code_noun} with {having}" if having else ""
    pegs = "".join(known.settled.get(place, HOLE) for place in known.places)
    pattern = as_pegs(pegs, " ".join(peg if peg == HOLE else say(words.noun(peg)) for peg in pegs))
    return f"{pattern}, with {having}" if having else pattern


def _loose_phrases(known: Knowledge, words: Words) -> Iterator[str]:
    """A symbol with just one place left is only "somewhere", since a step will settle it."""
    anywhere, free = [], [place for place in known.places if place not in known.settled]
    for symbol, count in known.loose.items():
        name = words.copies(count, symbol) if count > 1 else words.noun(symbol)
        if symbol in known.settled.values():
            name = f"another {name}" if count == 1 else name.replace(" ", " more ", 1)
        left = [place for place in free if symbol in known.possible[place]]
        barred = [place for place in free if place not in left]
        if len(left) <= count or not barred:
            anywhere.append(name)
        elif len(left) == 2:
            yield f"{name} (in {places_named(left, 'or')})"
        else:
            yield f"{name} (not in {places_named(barred, 'or')})"
    yield from anywhere[:-1]
    yield from (f"{name} somewhere" if known.counts.exact else name for name in anywhere[-1:])
