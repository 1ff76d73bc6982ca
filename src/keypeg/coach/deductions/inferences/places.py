"""Where the colours are, from how many pegs a row has in the right place and in the wrong one."""

from collections.abc import Iterator

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Fact, Inference, not_placed, placed
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words, places_named
from keypeg.core.text import listed

# A sentence goes through no more than this many places one by one.
_MOST_NAMED = 5


def exact_used_up(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """Once a row's exact pegs are all known, its other pegs are in the wrong places."""
    right, _, unsure = clue.sorted_pegs(known)
    if not unsure or len(right) != clue.score.exact:
        return
    facts = [not_placed(symbol, place) for place, symbol in unsure.items()]
    said = words.facts(facts)
    if len(facts) > _MOST_NAMED:
        said = f"the code differs from that row in every {'other place' if right else 'place'}"
    text = f"{_has_exact(clue, words)}, so {said}."
    if right:
        text = f"{_has_exact(clue, words, 'only ')}{words.and_known(right)}. So {said}."
    yield Inference([clue.number], right, facts, text)


def exact_needed(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """A row has as many exact pegs as it has pegs that are not known to be wrong."""
    right, wrong, unsure = clue.sorted_pegs(known)
    if not unsure or len(right) + len(unsure) != clue.score.exact:
        return
    facts = [placed(symbol, place) for place, symbol in unsure.items()]
    reason = words.and_known(wrong)
    if len(wrong) > _MOST_NAMED:
        places = [place for place, peg in clue.pegs.items() if (peg, place) in known.excluded]
        reason = f", and we know that it is wrong in {places_named(places)}"
    if not wrong:
        so = ", so"
    elif right:
        so = ". So the rest of the row is right:"
    else:
        so = f". The row can be right only in {places_named([*unsure])}, so"
    text = f"{_has_exact(clue, words)}{reason}{so} {words.facts(facts)}."
    yield Inference([clue.number], wrong, facts, text)


def exact_among_copies(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """The pegs of a row that may still be exact are all of one colour."""
    right, wrong, unsure = clue.sorted_pegs(known)
    missing, symbols = clue.score.exact - len(right), set(unsure.values())
    if len(symbols) != 1 or not 0 < missing < len(unsure):
        return
    if facts := known.only_new([Fact(symbols.pop(), tuple(unsure), missing, missing)]):
        premises = wrong + right
        so = f"{words.and_known(premises)}. So" if premises else ", so"
        text = f"{_has_exact(clue, words)}{so} {words.facts(facts)}."
        yield Inference([clue.number], premises, facts, text)


def present_so_exact(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """With nothing misplaced, a colour that the code has is where the row has it."""
    if clue.score.misplaced:
        return
    for symbol, count in clue.fewest_scored(known).items():
        places = clue.places_of[symbol]
        if count <= sum(known.holds(place, symbol) for place in places):
            continue
        facts = [placed(symbol, place) for place in places]
        if count < len(places):
            facts = [Fact(symbol, places, count, len(places))]
        if facts := known.only_new(facts):
            premises = [clue.why_scores(known, symbol)]
            text = (
                f"Row {clue.number} scored no misplaced {words.peg}s{words.and_known(premises)}. "
                f"So the row has {'it' if count == 1 else 'them'} in the right place: "
                f"{words.facts(facts)}."
            )
            yield Inference([clue.number], premises, facts, text)


def not_exact_so_absent(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """With nothing misplaced, a colour that is not where the row has it is nowhere."""
    if clue.score.misplaced:
        return
    premises, absent = [], ""
    for symbol, places in clue.places_of.items():
        if known.most(symbol) and all((symbol, place) in known.excluded for place in places):
            premises += [known.excluded[symbol, place] for place in places]
            absent += symbol
    if absent:
        facts = [known.at_most(absent, 0)]
        pegs = listed(f"{words.name(s)} in {places_named(clue.places_of[s])}" for s in absent)
        elsewhere = listed((words.some(1, symbol) for symbol in absent), "or")
        text = (
            f"Row {clue.number} has {pegs}, but we know that {words.known(premises)}. If the code "
            f"had {elsewhere} in another place, the row would have scored a misplaced "
            f"{words.peg}, and it did not. So {words.facts(facts)}."
        )
        yield Inference([clue.number], premises, facts, text)


def nowhere_else(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """With nothing misplaced, a colour is in no other place if it would have scored there."""
    if clue.score.misplaced:
        return
    facts = []
    for symbol, places in clue.places_of.items():
        others = [p for p in known.places if p not in places and known.is_open(p, symbol)]
        # Otherwise all the row's copies may be exact, and one more in the code would not score.
        if others and (len(places) > clue.score.exact or not known.rules.repeats):
            facts.append(not_placed(symbol, *others))
    if not facts:
        return
    text = f"Row {clue.number} scored no misplaced {words.peg}s"
    if len(facts) <= 2:
        wrongly = (f"{words.some(1, f.symbols)} in {places_named(f.places, 'or')}" for f in facts)
        text += (
            f", but it would have if the code had {', or '.join(wrongly)}. So {words.facts(facts)}."
        )
    else:
        symbols = words.names(fact.symbols for fact in facts)
        text += f". So if the code has {symbols}, it can only be just where that row has it."
    yield Inference([clue.number], [], facts, text)


def _has_exact(clue: Clue, words: Words, only: str = "") -> str:
    return f"Row {clue.number} has {only}{words.pegs(clue.score.exact)} in the right place"
