"""How a supposition fails. Each way is an inference with no facts, whose text follows "then"."""

from collections.abc import Iterator

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Fact, Inference, Premise
from keypeg.coach.deductions.inferences.counting import absences, lower_bounds
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words, joined, number, places_named


def wrong_total(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    fewest, most = clue.fewest_scored(known), clue.most_scored(known)
    if (total := sum(fewest.values())) > clue.total:
        scoring = [symbol for symbol in fewest if fewest[symbol]]
        premises = [clue.why_scores(known, symbol) for symbol in scoring]
        why = f"it would score {words.pegs(total)} for {words.names(scoring, 'and')} alone"
        yield _broken(clue, known, premises, why)
    if (total := sum(most.values())) < clue.total:
        premises = [known.why_most(s) for s in most if most[s] < clue.copies(s)]
        could = f"only {number(total)}" if total else "none"
        yield _broken(clue, known, premises, f"{could} of its {words.peg}s could score")


def wrong_exact(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    right, wrong, unsure = clue.sorted_pegs(known)
    if len(right) > clue.score.exact:
        why = f"it would have {words.pegs(len(right))} in the right place"
        yield _broken(clue, known, right, why)
    if (most := len(right) + len(unsure)) < clue.score.exact:
        could = f"only {number(most)}" if most else "none"
        yield _broken(
            clue, known, wrong, f"{could} of its {words.peg}s could be in the right place"
        )


def too_many_misplaced(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """A colour that the code has is misplaced if it is not where the row has it."""
    premises, misplaced, count = [], "", 0
    for symbol, scored in clue.fewest_scored(known).items():
        places = clue.places_of[symbol]
        wrong = [known.excluded[symbol, p] for p in places if (symbol, p) in known.excluded]
        if (more := scored - len(places) + len(wrong)) > 0:
            premises += [clue.why_scores(known, symbol), *wrong]
            misplaced, count = misplaced + symbol, count + more
        if count > clue.score.misplaced:
            why = f"its {words.nouns(misplaced)} would count as misplaced"
            yield _broken(clue, known, premises, why)
            return


def no_place_left(known: Knowledge, words: Words) -> Iterator[Inference]:
    for symbol in filter(known.least, known.symbols):
        closed = [known.excluded[symbol, p] for p in known.places if (symbol, p) in known.excluded]
        if known.least(symbol) > len(known.places) - len(closed):
            text = f"there would be no room for {words.some(known.least(symbol), symbol)}"
            yield Inference([], [known.why_least(symbol), *closed], [], text)


def no_color_left(known: Knowledge, words: Words) -> Iterator[Inference]:
    for place in known.places:
        if all((symbol, place) in known.excluded for symbol in known.symbols):
            premises = [known.excluded[symbol, place] for symbol in known.symbols]
            yield Inference([], premises, [], f"nothing could go in {places_named([place])}")


def too_many_pegs(known: Knowledge, words: Words) -> Iterator[Inference]:
    for counts in lower_bounds(known):
        if (count := sum(premise.fact.least for premise in counts)) > len(known.places):
            premises = counts + absences(known, counts, only_shared=True)
            parts = [_pegs_of(premise.fact, known, words) for premise in counts]
            text = f"the code would need {words.pegs(count)}, which is too many: {joined(parts)}"
            yield Inference([], premises, [], text)


def _pegs_of(fact: Fact, known: Knowledge, words: Words) -> str:
    """`two 5s`, or `two that are 5 or 6`."""
    count, symbols = fact.least, known.not_ruled_out(fact.symbols)
    if len(symbols) == 1:
        return words.some(count, symbols)
    return f"{number(count)} that {'are' if count > 1 else 'is'} {words.names(symbols)}"


def _broken(clue: Clue, known: Knowledge, premises: list[Premise], why: str) -> Inference:
    score = known.rules.feedback_rule.write(clue.score)
    return Inference(
        [clue.number], premises, [], f"row {clue.number} could not score {score}, because {why}"
    )
