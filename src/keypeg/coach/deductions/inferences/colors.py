"""Which colours the code has, from how many pegs a row scored in all."""

from collections.abc import Iterator

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Inference, Premise
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.wording import Words, number
from keypeg.core.text import listed


def nothing_scored(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    if not clue.total and (symbols := known.not_ruled_out("".join(clue.places_of))):
        facts = [known.at_most(symbols, 0)]
        text = f"Row {clue.number} scored nothing, so {words.facts(facts)}."
        yield Inference([clue.number], [], facts, text)


def colors_needed(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """A colour must score whatever the rest of the row cannot."""
    fewest, most = clue.fewest_scored(known), clue.most_scored(known)
    spare = sum(most.values()) - clue.total
    needed = {s: most[s] - spare for s in most if most[s] - spare > fewest[s]}
    if not needed:
        return
    # With pegs to spare, each colour has a reason of its own.
    groups = [{s: n} for s, n in needed.items()] if spare else [needed]
    for group in groups:
        facts = [known.at_least(s, 1 if clue.every_copy_scores else n) for s, n in group.items()]
        premises = [known.why_most(s) for s in most if most[s] < clue.copies(s) and {s} != {*group}]
        if spare:
            [(symbol, count)] = group.items()
            own = words.plural(symbol) if clue.copies(symbol) > 1 else words.noun(symbol)
            rest = f"at most {number(clue.total - count)}" if clue.total > count else "nothing"
            why = f". Without its {own} it could score {rest}, so"
        else:
            why = ". So all the rest of the row scored:" if premises else ", so"
        text = f"{_scored(clue, words, premises)}{why} {words.facts(facts)}."
        yield Inference([clue.number], premises, facts, text)


def colors_used_up(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """The colours that the code is known to have leave only so much for the others to score."""
    fewest, most = clue.fewest_scored(known), clue.most_scored(known)
    spare = clue.total - sum(fewest.values())
    limits = {s: fewest[s] + spare for s in most if fewest[s] + spare < most[s]}
    if not (limits and clue.total):
        return
    facts = [known.at_most(s, 0 if clue.every_copy_scores else n) for s, n in limits.items()]
    premises = [clue.why_scores(known, s) for s in fewest if fewest[s] and {s} != {*limits}]
    if premises and not spare:
        why = "That explains the whole score, so"
    else:
        too_many = listed((words.some(fact.most + 1, fact.symbols) for fact in facts), "or")
        too = " as well" if premises else ""
        why = f"If the code had {too_many}{too}, the row would have scored more. So"
    text = f"{_scored(clue, words, premises, 'only ')}. {why} {words.facts(facts)}."
    yield Inference([clue.number], premises, facts, text)


def some_of_the_colors(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """What the known colours do not explain was scored by some of the others."""
    fewest, most = clue.fewest_scored(known), clue.most_scored(known)
    unsure = "".join(symbol for symbol in most if fewest[symbol] < most[symbol])
    scoring = [symbol for symbol in most if symbol not in unsure and most[symbol]]
    count = clue.total - sum(most[symbol] for symbol in scoring)
    if count <= sum(fewest[symbol] for symbol in unsure):
        return
    if clue.every_copy_scores and any(clue.copies(symbol) > 1 for symbol in unsure):
        return
    # A code can have more copies of a colour than score, unless the row has copies to spare.
    is_exact = not known.rules.repeats or all(clue.copies(symbol) > count for symbol in unsure)
    facts = known.only_new([(known.exactly if is_exact else known.at_least)(unsure, count)])
    if not facts:
        return
    premises = [known.why_most(s) for s in most if s not in unsure and most[s] < clue.copies(s)]
    if is_exact:
        premises += [clue.why_scores(known, symbol) for symbol in scoring]
    why = ". So" if premises else ", so"
    if scoring and is_exact:
        why = f". That leaves {words.pegs(count)} to explain, so"
    elif scoring:
        why = f". Its {words.nouns(scoring)} can explain only {number(clue.total - count)}, so"
    text = f"{_scored(clue, words, premises)}{why} {words.facts(facts)}."
    yield Inference([clue.number], premises, facts, text)


def _scored(clue: Clue, words: Words, premises: list[Premise], only: str = "") -> str:
    return f"Row {clue.number} scored {only}{words.pegs(clue.total)}{words.and_known(premises)}"
