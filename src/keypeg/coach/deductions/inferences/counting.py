"""What follows from earlier steps alone, because each place holds exactly one peg."""

from collections.abc import Iterator

from keypeg.coach.deductions.facts import Step, placed
from keypeg.coach.deductions.knowledge import Knowledge, Premise, step_from
from keypeg.coach.deductions.wording import Words, joined, number, places_named


def only_place_left(known: Knowledge, words: Words) -> Iterator[Step]:
    for symbol in known.symbols:
        closed = [place for place in known.places if (symbol, place) in known.excluded]
        left = [place for place in known.places if known.is_open(place, symbol)]
        if not left or known.least(symbol) < len(known.places) - len(closed):
            continue
        premises = [known.excluded[symbol, place] for place in closed]
        facts, has = [placed(symbol, place) for place in left], known.why_least(symbol)
        text = f"We know that {words.known([has])}"
        if closed:
            text += f", and that {words.name(symbol)} cannot be in {places_named(closed, 'or')}"
        yield step_from([], [has, *premises], facts, f"{text}. So {words.facts(facts)}.")


def only_color_left(known: Knowledge, words: Words) -> Iterator[Step]:
    for place in known.places:
        left = [symbol for symbol in known.symbols if known.is_open(place, symbol)]
        if len(left) == 1:
            premises = [known.excluded[s, place] for s in known.symbols if s not in left]
            facts = [placed(left[0], place)]
            text = f"Every other {words.kind} has been ruled out for place {place}, so "
            yield step_from([], premises, facts, f"{text}{words.facts(facts)}.")


def no_room_left(known: Knowledge, words: Words) -> Iterator[Step]:
    """Colours that are known to fill the code leave no room for any other."""
    singles = [known.why_least(symbol) for symbol in known.symbols if known.least(symbol)]
    groups = [
        group._replace(fact=known.at_least(group.fact.symbols, group.fact.least))
        for group in known.groups
    ]
    for premises in _without_overlap(singles, groups):
        inside = "".join(premise.fact.symbols for premise in premises)
        others = known.not_ruled_out("".join(s for s in known.symbols if s not in inside))
        if others and sum(premise.fact.least for premise in premises) == len(known.places):
            facts = [known.at_most(others, 0)]
            text = (
                f"We know that {words.known(premises)}. That fills all "
                f"{number(len(known.places))} places, so {words.facts(facts)}."
            )
            yield step_from([], premises, facts, text)


def the_other_pegs(known: Knowledge, words: Words) -> Iterator[Step]:
    """The pegs that are left over, when some colours are counted, have the other colours."""
    pegs = len(known.places)
    limited = [symbol for symbol in known.symbols if known.why_most(symbol).steps]
    singles = [known.why_most(symbol) for symbol in limited]
    groups = [group for group in known.groups if group.fact.most < pegs]
    for premises in _without_overlap(singles, groups):
        inside = "".join(premise.fact.symbols for premise in premises)
        others = "".join(symbol for symbol in known.symbols if symbol not in inside)
        left = pegs - sum(premise.fact.most for premise in premises)
        is_exact = all(premise.fact.least == premise.fact.most for premise in premises)
        fact = known.exactly(others, left) if is_exact else known.at_least(others, left)
        if 0 < left < pegs and known.is_new(fact):
            said = joined(words.clauses(premise.fact for premise in premises))
            rest = f"the other {words.pegs(left).removeprefix('one ')}"
            so = f"{rest} must be {words.names(others)}" if is_exact else words.facts([fact])
            yield step_from([], premises, [fact], f"We know that {said}. So {so}.")


def _without_overlap(singles: list[Premise], groups: list[Premise]) -> Iterator[list[Premise]]:
    """Choices of counts that share no colour, so that they can be added up.

    Each starts from another group, and then takes whatever still fits, the latest groups first.
    """
    yield singles
    for first in groups:
        chosen, taken = [], set[str]()
        for premise in (first, *reversed(groups), *singles):
            if taken.isdisjoint(premise.fact.symbols):
                chosen.append(premise)
                taken.update(premise.fact.symbols)
        yield sorted(chosen, key=lambda premise: max(premise.steps))
