"""What a row says when each of its places has a mark."""

from collections.abc import Iterator

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Inference, not_placed, placed
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words, number, places_named
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK


def marked_exact(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    pegs = _marked(clue, EXACT_MARK).items()
    if facts := known.only_new(placed(symbol, place) for place, symbol in pegs):
        places = places_named([fact.places[0] for fact in facts])
        text = f"Row {clue.number} marks {places} as right, so {words.facts(facts)}."
        yield Inference([clue.number], [], facts, text)


def marked_absent(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    absent = (s for s in known.symbols if s in clue.places_of and not _scored(clue, s))
    if symbols := known.not_ruled_out("".join(absent)):
        facts = [known.at_most(symbols, 0)]
        text = f"Row {clue.number} scored nothing for {words.names(symbols)}, "
        yield Inference([clue.number], [], facts, f"{text}so {words.facts(facts)}.")


def marked_misplaced(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """A colour that the row has only once. For the others there is `marked_copies`."""
    for place, symbol in _marked(clue, MISPLACED_MARK).items():
        facts = [known.at_least(symbol, 1), not_placed(symbol, place)]
        if clue.copies(symbol) == 1 and known.only_new(facts):
            text = (
                f"Row {clue.number} marks {words.name(symbol)} as misplaced, so the code has "
                f"{words.some(1, symbol)}, but not in place {place}."
            )
            yield Inference([clue.number], [], facts, text)


def marked_copies(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """Only as many copies score as the code has."""
    for symbol, places in clue.places_of.items():
        scored, copies = _scored(clue, symbol), len(places)
        wrong = [place for place in places if place not in _marked(clue, EXACT_MARK)]
        if copies == 1 or not scored or not wrong:
            continue
        count = known.exactly if scored < copies else known.at_least
        if facts := known.only_new([count(symbol, scored), not_placed(symbol, *wrong)]):
            which = f"only {number(scored)}" if scored < copies else "each"
            text = (
                f"Row {clue.number} has {words.copies(copies, symbol)}, and {which} of them "
                f"scored. Its marks show that {words.facts(facts)}."
            )
            yield Inference([clue.number], [], facts, text)


def _marked(clue: Clue, mark: str) -> dict[int, str]:
    return {place: peg for place, peg in clue.pegs.items() if str(clue.score)[place - 1] == mark}


def _scored(clue: Clue, symbol: str) -> int:
    return sum(place not in _marked(clue, ABSENT_MARK) for place in clue.places_of[symbol])
