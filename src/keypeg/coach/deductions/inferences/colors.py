"""Which colours the code has, from how many pegs a row scored in all."""

from collections.abc import Iterator

from keypeg.coach.deductions.clues import Clue
from keypeg.coach.deductions.facts import Step
from keypeg.coach.deductions.knowledge import Knowledge, Premise, step_from
from keypeg.coach.deductions.wording import Words, number
from keypeg.core.text import listed


def nothing_scored(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    if not clue.total and (symbols := known.not_ruled_out(_symbols(clue, known))):
        facts = [known.at_most(symbols, 0)]
        text = f"Row {clue.number} scored nothing, so {words.facts(facts)}."
        yield step_from([clue.number], [], facts, text)


def colors_needed(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """A colour must score whatever the rest of the row cannot."""
    fewest, most = _scored_by_each(clue, known)
    spare = sum(most.values()) - clue.total
    needed = {s: most[s] - spare for s in most if most[s] - spare > fewest[s]}
    if not needed:
        return
    facts = [known.at_least(s, 1 if clue.every_copy_scores else n) for s, n in needed.items()]
    premises = [
        known.why_most(symbol)
        for symbol in most
        if most[symbol] < clue.copies(symbol) and set(needed) != {symbol}
    ]
    text = _scored(clue, words, premises, "but")
    if spare:
        [(symbol, count), *others] = needed.items()
        rest = number(clue.total - count)
        without = f"Without {words.name(symbol)} it could score only {rest}"
        text += f". {without}{', and likewise for the others' * bool(others)}. So"
    else:
        text += ". That takes all the rest of the row, so" if premises else ", so"
    yield step_from([clue.number], premises, facts, f"{text} {words.facts(facts)}.")


def colors_used_up(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """The colours that the code is known to have leave only so much for the others to score."""
    fewest, most = _scored_by_each(clue, known)
    spare = clue.total - sum(fewest.values())
    limits = {s: fewest[s] + spare for s in most if fewest[s] + spare < most[s]}
    if not (limits and clue.total):
        return
    facts = [known.at_most(s, 0 if clue.every_copy_scores else n) for s, n in limits.items()]
    premises = [_why_scores(clue, known, s) for s in fewest if fewest[s] and set(limits) != {s}]
    text = _scored(clue, words, premises, "and", only=True)
    if premises and not spare and not any(limits.values()):
        text += f". That explains the whole score, so {words.facts(facts)}."
    else:
        too_many = listed((words.some(fact.most + 1, fact.symbols) for fact in facts), "or")
        text += f". With {too_many} in the code{' too' * bool(premises)}, it would have scored"
        text += f" more. So {words.facts(facts)}."
    yield step_from([clue.number], premises, facts, text)


def some_of_the_colors(clue: Clue, known: Knowledge, words: Words) -> Iterator[Step]:
    """What the known colours do not explain is scored by the others, though not by which."""
    fewest, most = _scored_by_each(clue, known)
    unsure = "".join(symbol for symbol in most if fewest[symbol] < most[symbol])
    sure = [symbol for symbol in most if symbol not in unsure]
    count = clue.total - sum(fewest[symbol] for symbol in sure)
    if count <= sum(fewest[symbol] for symbol in unsure):
        return
    if clue.every_copy_scores and any(clue.copies(symbol) > 1 for symbol in unsure):
        return
    # A code can have more copies of a colour than score, unless the row has copies to spare.
    has_spare_copies = all(clue.copies(symbol) > count for symbol in unsure)
    is_exact = has_spare_copies or not known.rules.repeats
    fact = known.exactly(unsure, count) if is_exact else known.at_least(unsure, count)
    if not known.is_new(fact):
        return
    premises = [known.why_most(s) for s in sure if most[s] < clue.copies(s)]
    premises += [_why_scores(clue, known, s) for s in sure if fewest[s] and is_exact]
    text = _scored(clue, words, premises, "and")
    if explained := [words.some(fewest[s], s) for s in sure if fewest[s]]:
        limit = "" if is_exact else "only "
        verb = "account for" if is_exact else "can account for"
        text += f". Its {words.names((s for s in sure if fewest[s]), 'and')} "
        text += f"{verb}{'s' * 0} {limit}{number(clue.total - count)}, so" if explained else ""
    else:
        text += ". So" if premises else ", so"
    yield step_from([clue.number], premises, [fact], f"{text} {words.facts([fact])}.")


def _symbols(clue: Clue, known: Knowledge) -> str:
    return "".join(symbol for symbol in known.symbols if symbol in clue.places_of)


def _scored_by_each(clue: Clue, known: Knowledge) -> tuple[dict[str, int], dict[str, int]]:
    """The fewest and the most pegs that each of the row's colours can have scored."""
    symbols = _symbols(clue, known)
    return (
        {symbol: clue.scored_by(symbol, known.least(symbol)) for symbol in symbols},
        {symbol: clue.scored_by(symbol, known.most(symbol)) for symbol in symbols},
    )


def _why_scores(clue: Clue, known: Knowledge, symbol: str) -> Premise:
    count = 1 if clue.every_copy_scores else clue.scored_by(symbol, known.least(symbol))
    return known.why_least(symbol, count)


def _scored(
    clue: Clue, words: Words, premises: list[Premise], conjunction: str, *, only: bool = False
) -> str:
    text = f"Row {clue.number} scored {'only ' * only}{words.pegs(clue.total)}"
    return f"{text}, {conjunction} we know that {words.known(premises)}" if premises else text
