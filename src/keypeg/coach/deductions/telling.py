"""From inferences to steps: only those that are needed, in an order that a reader can follow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from keypeg.coach.deductions.facts import ITS_COLORS, Fact, Inference, Link, Step
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.phrases import Words, joined, sentences
from keypeg.coach.deductions.reasoner import Problem
from keypeg.core.sentences import Sentence, say

# Trying to do without each inference takes time that grows as the square of their number.
_LONGEST_TIGHTENED = 30


def steps_to(goals: Sequence[Fact], argument: Sequence[Inference], problem: Problem) -> list[Step]:
    """Each step comes soon after those that it rests on, and states only facts that are used.

    What is read off a word's marks gets no step, unless it is all that there is to say.
    """
    blank = problem.blank
    argument = _tightened(goals, _needed(goals, argument, blank, trim=False), blank)
    # A premise is recalled by what the reader has seen by then, which is known once it is in order.
    argument = _needed(goals, _recalling(_needed(goals, argument, blank, trim=False), blank), blank)
    argument, known, steps = _merged(argument, blank), blank.copy(), []
    told = [each for each in argument if not each.is_read_off] or argument
    for inference in argument:
        if inference in told:
            grounds = {
                each.inference for fact in inference.premises for each in known.sources[fact]
            }
            cited = sorted(told.index(each) + 1 for each in grounds if each in told)
            rows = {row for each in grounds if each not in told for row in each.rows}
            steps.append(_step(inference, known, problem.words, cited, rows))
        known.learn(inference)
    return steps


def _needed(
    goals: Sequence[Fact], argument: Sequence[Inference], blank: Knowledge, *, trim: bool = True
) -> list[Inference]:
    """The inferences that the goals rest on, depth first, each trimmed to the facts in use."""
    known = blank.copy()
    for inference in argument:
        known.learn(inference)
    used: dict[Inference, set[Fact]] = {}

    def need(facts: Sequence[Fact]) -> None:
        sources = [source for fact in facts for source in known.sources[fact]]
        for inference, fact in sorted(sources, key=lambda each: argument.index(each.inference)):
            if inference not in used:
                need(inference.premises)
            used.setdefault(inference, set()).add(fact)

    need(goals)
    if not trim:
        return [*used]
    return [
        each if _is_whole(each) else replace(each, facts=[f for f in each.facts if f in used[each]])
        for each in used
    ]


def _is_whole(inference: Inference) -> bool:
    """All that a score alone rules out is said, or a reader would wonder about the rest."""
    is_plain = not (inference.premises or inference.remark or inference.links)
    rules_out = len(inference.rows) == 1 and not any(f.most for f in inference.facts)
    return inference.is_whole or (is_plain and rules_out)


def _recalling(argument: Sequence[Inference], blank: Knowledge) -> list[Inference]:
    known, recalling = blank.copy(), []
    for inference in argument:
        premises = known.as_shown(map(known.simplest, inference.premises))
        is_worded = inference.links or inference.is_search or inference.says_premises
        recalling.append(inference if is_worded else replace(inference, premises=premises))
        known.learn(inference)
    return recalling


def _merged(argument: Sequence[Inference], blank: Knowledge) -> list[Inference]:
    """Neighbours that read a row in the same way are told as one."""
    merged: list[Inference] = []
    before = blank.copy()
    for each in argument:
        last = merged[-1] if merged else None
        if (
            last
            and each.reading == last.reading != ""
            and each.remark == last.remark
            and all(map(before.knows, each.premises))
        ):
            premises = [*dict.fromkeys([*last.premises, *each.premises])]
            merged[-1] = replace(last, premises=premises, facts=[*last.facts, *each.facts])
        else:
            if last:
                before.learn(last)
            merged.append(each)
    return merged


def _tightened(
    goals: Sequence[Fact], argument: Sequence[Inference], blank: Knowledge
) -> Sequence[Inference]:
    """A fact may have been inferred early, and then have followed from a later one anyway."""

    def holds(inferences: Sequence[Inference]) -> bool:
        known = blank.copy()
        for inference in inferences:
            if not all(map(known.knows, inference.premises)):
                return False
            known.learn(inference)
        return all(map(known.knows, goals))

    if len(argument) <= _LONGEST_TIGHTENED:
        for spare in sorted(argument, key=lambda each: -each.effort):
            if holds(rest := [each for each in argument if each is not spare]):
                argument = rest
    return argument


def _step(
    inference: Inference, known: Knowledge, words: Words, cited: Sequence[int], seen: set[int]
) -> Step:
    """`seen` has the rows off which some of its premises are read."""
    if inference.links:
        links = tuple(_links(inference, known, words, seen))
        text = say(*(link.text for link in links))
    else:
        links, text = (), _said(_text(inference, words), inference, words)
    rows, facts = tuple(sorted({*inference.rows, *seen})), tuple(inference.facts)
    return Step(rows, tuple(cited), facts, text, links, inference.is_search)


def concluded(
    steps: Sequence[Step], sentence: str, facts: Sequence[Fact], grounds: Sequence[Fact]
) -> list[Step]:
    """The last step gets one more sentence, which draws new facts from some that were stated."""
    *earlier, last = steps
    cited = [number for number, step in enumerate(earlier, 1) if {*step.facts} & {*grounds}]
    conclusion = [link._replace(text=say(link.text, sentence)) for link in last.links[-1:]]
    last = replace(
        last,
        steps=tuple(sorted({*last.steps, *cited})),
        facts=tuple(facts),
        text=say(last.text, sentence),
        links=(*last.links[:-1], *conclusion),
    )
    return [*earlier, last]


def _text(inference: Inference, words: Words) -> str:
    reading, remark = inference.reading, inference.remark
    facts = words.facts(inference.facts)
    premises = "" if inference.says_premises else joined(words.recalled(inference.premises))
    known = premises and f"we know that {premises}"
    if inference.is_search:
        return sentences(known, reading, remark and f"{remark}, {facts}")
    if not (premises or remark):
        return sentences(f"{reading or 'the rules leave no choice'}, so {facts}")
    grounds = [*filter(None, [reading, known])]
    # A reading or a premise of several clauses needs a sentence of its own.
    if "," not in reading + premises:
        grounds = [", and ".join(grounds)]
    return sentences(*grounds, f"{remark}, so {facts}" if remark else f"so {facts}")


def _links(
    supposition: Inference, known: Knowledge, words: Words, seen: set[int]
) -> Iterator[Link]:
    """A plain link that rests only on the one just before it does not repeat what that said."""
    before: Sequence[Fact] = [known.opposite(supposition.facts[0])]
    yield Link((), say(f"Suppose {words.facts(before)}."), tuple(before))
    for link in supposition.links:
        said = [*before, *(known.at_least(f.symbols, 1) for f in before if f.settles_a_place)]
        premises = [] if {*link.premises} <= {*said} and not link.strain else link.premises
        premises = [] if link.says_premises else premises
        claim = f"Then {words.facts(link.facts)}" if link.facts else f"But then {link.remark}"
        reasons = [link.reading, *words.recalled(premises), link.remark if link.facts else ""]
        because = joined([*filter(None, reasons)])
        text = f"{claim}, because {because}." if because else f"{claim}."
        yield Link(tuple(sorted({*link.rows, *seen})), _said(text, link, words), tuple(link.facts))
        before = link.facts
    yield Link((), say(f"So {words.facts(supposition.facts)}."), tuple(supposition.facts))


def _said(text: str, inference: Inference, words: Words) -> Sentence:
    return say(text.replace(ITS_COLORS, words.names("".join(f.symbols for f in inference.facts))))
