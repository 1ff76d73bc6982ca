"""Where the colours are, from how many pegs a row has in the right place and in the wrong one."""

from collections.abc import Iterator

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Fact, Step, not_placed, placed
from keypeg.coach.deductions.knowledge import Knowledge, Premise, step_from
from keypeg.coach.deductions.wording import Words, places_named
from keypeg.core.text import listed

# Past this many places, a sentence does not go through them one by one.
_MOST_NAMED = 5


def exact_used_up(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """Once a row's exact pegs are all known, its other pegs are in the wrong places."""
    right, _, unsure = _sorted_pegs(clue, known)
    if not unsure or len(right) != clue.score.exact:
        return
    facts = [not_placed(symbol, place) for place, symbol in unsure.items()]
    said = words.facts(facts)
    if len(words.clauses(facts)) > _MOST_NAMED:
        said = f"the code differs from that row in every {'other ' * bool(right)}place"
    text = f"{_has_exact(clue, words)}, so {said}."
    if right:
        only = f"Row {clue.number} has only {words.pegs(len(right))} in the right place"
        text = f"{only}, and we know that {words.known(right)}. So {said}."
    yield step_from([clue.number], right, facts, text)


def exact_needed(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """A row's exact pegs are among those that are not known to be wrong."""
    right, wrong, unsure = _sorted_pegs(clue, known)
    missing, symbols = clue.score.exact - len(right), set(unsure.values())
    if missing and missing == len(unsure):
        facts, premises = [placed(symbol, place) for place, symbol in unsure.items()], wrong
    elif missing and len(symbols) == 1 and len(unsure) < len(known.places):
        facts = known.only_new([Fact(symbols.pop(), tuple(unsure), missing, missing)])
        premises = wrong + right
    else:
        return
    text = f"{_has_exact(clue, words)}, so {words.facts(facts)}."
    if premises:
        text = f"{_has_exact(clue, words)}, and we know that {words.known(premises)}."
        if len(words.clauses(premise.fact for premise in premises)) > _MOST_NAMED:
            text = f"{_has_exact(clue, words)}, and we know about all but "
            text += f"{places_named([*unsure])}."
        text += f" So {words.facts(facts)}."
    if facts:
        yield step_from([clue.number], premises, facts, text)


def present_so_exact(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """With nothing misplaced, a colour that the code has is where the row has it."""
    for symbol, places in {} if clue.score.misplaced else clue.places_of.items():
        count = clue.scored_by(symbol, known.least(symbol))
        if count <= sum(known.holds(place, symbol) for place in places):
            continue
        facts = [placed(symbol, place) for place in places]
        if count < len(places):
            facts = [Fact(symbol, places, count, len(places))]
        if facts := known.only_new(facts):
            premises = [known.why_least(symbol, 1 if clue.every_copy_scores else count)]
            text = f"{_none_misplaced(clue, words)}, and we know that {words.known(premises)}."
            text += f" So it is where that row has it: {words.facts(facts)}."
            yield step_from([clue.number], premises, facts, text)


def not_exact_so_absent(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """With nothing misplaced, a colour that is not where the row has it is nowhere."""
    premises, absent = [], ""
    for symbol, places in {} if clue.score.misplaced else clue.places_of.items():
        if known.most(symbol) and all((symbol, place) in known.excluded for place in places):
            premises += [known.excluded[symbol, place] for place in places]
            absent += symbol
    if absent:
        facts = [known.at_most(symbol, 0) for symbol in absent]
        text = (
            f"{_none_misplaced(clue, words)}. But we know that {words.known(premises)}, so its "
            f"{words.names(absent, 'and')} did not score, and {words.facts(facts)}."
        )
        yield step_from([clue.number], premises, facts, text)


def nowhere_else(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """With nothing misplaced, a colour is in no other place if it would be marked there."""
    facts = []
    for symbol, places in {} if clue.score.misplaced else clue.places_of.items():
        others = [p for p in known.places if p not in places and known.is_open(p, symbol)]
        # Otherwise all the row's copies may be exact, and one more in the code goes unmarked.
        if others and (len(places) > clue.score.exact or not known.rules.repeats):
            facts.append(not_placed(symbol, *others))
    if facts:
        symbols = listed((words.some(1, fact.symbols) for fact in facts), "or")
        text = f"{_none_misplaced(clue, words)}, so {symbols} can only be where that row has it"
        said = words.facts(facts)
        text += f": {said}." if len(facts) <= 2 else "."
        yield step_from([clue.number], [], facts, text)


def _sorted_pegs(
    clue: Clue, known: Knowledge
) -> tuple[list[Premise], list[Premise], dict[int, str]]:
    """Why some of the row's pegs are exact, why some are not, and the pegs that are left."""
    pegs = clue.pegs.items()
    return (
        [known.settled[place] for place, symbol in pegs if known.holds(place, symbol)],
        [known.excluded[s, place] for place, s in pegs if (s, place) in known.excluded],
        {place: symbol for place, symbol in pegs if known.is_open(place, symbol)},
    )


def _has_exact(clue: Clue, words: Words) -> str:
    return f"Row {clue.number} has {words.pegs(clue.score.exact)} in the right place"


def _none_misplaced(clue: Clue, words: Words) -> str:
    return f"Row {clue.number} scored only for {words.peg}s in the right place"
