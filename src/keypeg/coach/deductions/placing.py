"""Where the colours go: from a row's exact and misplaced pegs, from marks, or by elimination.

Each function yields whatever it can infer now, or a contradiction. It is sound under every feedback
rule whose scores count what it needs, on a board of any size, and however secrets are restricted.
"""

from collections import defaultdict
from collections.abc import Iterator

from keypeg.coach.deductions.facts import ITS_COLORS, Fact, Inference, not_placed, placed
from keypeg.coach.deductions.knowledge import Clue, Knowledge
from keypeg.coach.deductions.phrases import Words, places_named, spelled_out
from keypeg.coach.wording import rows_named
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK
from keypeg.core.text import listed

_MARK_NAMES = {EXACT_MARK: "green", MISPLACED_MARK: "yellow", ABSENT_MARK: "grey"}


def from_exact_pegs(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """Once the exact pegs are all known the rest are wrong, and the other way round."""
    right, wrong, unsure = (list[tuple[str, int]]() for _ in range(3))
    for place, symbol in clue.pegs.items():
        if symbol not in known.possible[place]:
            wrong.append((symbol, place))
        else:
            (right if place in known.settled else unsure).append((symbol, place))
    exact, rows = clue.score.exact, [clue.number]
    missing = exact - len(right)
    if 0 < missing < len(unsure) or not (unsure or missing):
        return
    row, pegs = f"row {clue.number}", f"{words.pegs(exact)} in the right place"
    hits, misses = [placed(*peg) for peg in right], [not_placed(*peg) for peg in wrong]
    if missing < 0:
        more = f"more than {pegs}" if exact else f"a {words.peg} in the right place"
        yield Inference(rows, hits[: exact + 1], (), remark=f"{row} would have {more}")
    elif not missing:
        reading = f"{row} has only {pegs}" if exact else f"{row} has {pegs}"
        yield Inference(rows, hits, [not_placed(*peg) for peg in unsure], reading)
    elif missing == len(unsure):
        yield Inference(rows, misses, [placed(*peg) for peg in unsure], f"{row} has {pegs}")
    else:
        none = f"would have no {words.peg} in the right place"
        short = f"could not have {pegs}" if exact > 1 else none
        yield Inference(rows, misses[: len(clue.pegs) - exact + 1], (), remark=f"{row} {short}")


def from_misplaced_pegs(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """Once the misplaced pegs are all known, any other colour is where the row has it, or out."""
    premises, misplaced, others = [], "", []
    allowed, rows = clue.score.misplaced, [clue.number]
    for symbol, places in clue.places_of.items():
        wrong = [not_placed(symbol, p) for p in places if symbol not in known.possible[p]]
        scored = clue.scored_by(symbol, known.least[symbol])
        if (count := scored - len(places) + len(wrong)) > 0:
            premises += [_scoring(clue, known, symbol), *wrong]
            misplaced += symbol * count
        elif known.most[symbol]:
            others.append((symbol, wrong))
        if len(misplaced) > allowed:
            pegs = f"a misplaced {words.noun(symbol)}"
            if allowed:
                pegs = f"too many misplaced {words.peg}s ({words.nouns(misplaced)})"
            yield Inference(rows, premises, (), "", f"row {clue.number} would have {pegs}", allowed)
            return
    if len(misplaced) < allowed:
        return
    reading = f"row {clue.number} has no misplaced {words.peg}"
    if allowed:
        pegs = f"{words.peg}s" if allowed > 1 else words.peg
        reading = f"row {clue.number}'s only misplaced {pegs} must be its {words.nouns(misplaced)}"
    for inference in _never_misplaced(clue, known, words, others):
        facts, remark = inference.facts, inference.remark
        yield Inference(rows, [*premises, *inference.premises], facts, reading, remark, 4 * allowed)


def _never_misplaced(
    clue: Clue, known: Knowledge, words: Words, colors: list[tuple[str, list[Fact]]]
) -> Iterator[Inference]:
    """Each colour comes with the row's places for it that are known to be wrong."""
    rows = [clue.number]
    elsewhere: dict[tuple[Fact, ...], list[Fact]] = defaultdict(list)
    for symbol, closed in colors:
        places = clue.places_of[symbol]
        left = [place for place in places if symbol in known.possible[place]]
        right = [placed(symbol, place) for place in left if place not in known.settled]
        if right and clue.scored_by(symbol, known.least[symbol]) == len(left):
            yield Inference(rows, [_scoring(clue, known, symbol), *closed], right)
        if not left or (closed and clue.every_copy_scores):
            its = _its(clue, words, symbol)
            remark = f"{f'one of {its}' if left else its} cannot be in the right place either"
            yield Inference(rows, closed, [known.at_most(symbol, 0)], remark=remark)
        elif known.most_copies == 1 or len(places) > clue.score.exact:
            elsewhere[()] += _other_places(clue, known, symbol)
        elif closed or known.most[symbol] == 1:
            # While all the row's copies may be exact, one more in the code need not score.
            reason = closed[0] if closed else known.at_most(symbol, 1)
            elsewhere[reason,] += _other_places(clue, known, symbol)
    for premises, facts in elsewhere.items():
        if facts:
            more = "another" if clue.score.misplaced else "one"
            remark = f"it would have {more} if {words.code} had {ITS_COLORS} in a different place"
            yield Inference(rows, premises, facts, remark=remark)


def _other_places(clue: Clue, known: Knowledge, symbol: str) -> list[Fact]:
    return [
        not_placed(symbol, place)
        for place, possible in known.possible.items()
        if symbol in possible and clue.pegs.get(place) != symbol and place not in known.settled
    ]


def _its(clue: Clue, words: Words, symbol: str) -> str:
    return f"its {words.plural(symbol) if clue.copies(symbol) > 1 else words.noun(symbol)}"


def _scoring(clue: Clue, known: Knowledge, symbol: str) -> Fact:
    """That the code has the copies of a symbol which are known to score in the row."""
    count = 1 if clue.every_copy_scores else clue.scored_by(symbol, known.least[symbol])
    return known.at_least(symbol, count)


def from_changed_places(
    old: Clue, new: Clue, known: Knowledge, words: Words
) -> Iterator[Inference]:
    """Two rows agree in some places, so the others make the difference in their exact pegs."""
    changed = [place for place in known.places if old.pegs.get(place) != new.pegs.get(place)]
    for gainer, loser in ((old, new), (new, old)):
        best, premises, facts = 0, [], []
        for place in changed:
            gained, lost = gainer.pegs.get(place), loser.pegs.get(place)
            if gained and gained in known.possible[place]:
                best += 1
                facts.append(placed(gained, place))
            elif lost and known.settled.get(place) == lost:
                best -= 1
                premises.append(placed(lost, place))
            else:
                premises += [not_placed(gained, place)] if gained else []
                facts += [not_placed(lost, place)] if lost else []
        spare = best - gainer.score.exact + loser.score.exact
        facts = [] if spare else [*filter(known.is_open, facts)]
        if spare < 0 or facts:
            rows, change = [old.number, new.number], new.score.exact - old.score.exact
            more = f"{spelled_out(abs(change))} {'more' if change > 0 else 'fewer'}"
            reading = (
                f"row {new.number} differs from row {old.number} only in {places_named(changed)}, "
                f"and has {more if change else 'just as many'} in the right place"
            )
            trouble = "" if facts else f"{rows_named(rows)} could not both be right"
            yield Inference(rows, premises, facts, reading, trouble, 3 + len(changed))


def from_the_last_color(known: Knowledge) -> Iterator[Inference]:
    """All colours but one are ruled out for a place."""
    for place, possible in known.possible.items():
        if len(possible) <= 1 and place not in known.settled:
            premises = [not_placed(s, place) for s in known.symbols if s != possible]
            if possible:
                yield Inference((), premises, [placed(possible, place)], "", "nothing else is left")
            else:
                yield Inference((), premises, (), "", f"nothing would be left for place {place}")


def from_the_last_places(known: Knowledge, words: Words) -> Iterator[Inference]:
    """A colour has just enough places left, or so few that they limit its copies."""
    cells = "".join(known.possible.values())
    for symbol in filter(known.most.get, known.symbols):
        room, least = cells.count(symbol), known.least[symbol]
        if room > least and room >= min(2, known.most[symbol]):
            continue
        left = [place for place, possible in known.possible.items() if symbol in possible]
        closed = [not_placed(symbol, place) for place in known.places if place not in left]
        has = [known.at_least(symbol, min(least, room + 1))] if least else []
        if room < least:
            trouble = f"there would be no room for {words.some(room + 1, symbol)}"
            yield Inference((), has + closed, (), "", trouble)
        elif facts := [placed(symbol, p) for p in left if least and p not in known.settled]:
            if known.rules.codes:
                yield _into_the_gaps(symbol, has, facts, known, words)
                continue
            own = f"{words.plural(symbol)} have" if least > 1 else f"{words.noun(symbol)} has"
            remark = f"the {own} nowhere else to go"
            yield Inference((), has + closed, facts, "", remark)
        elif room < known.most[symbol]:
            yield Inference((), closed, [known.at_most(symbol, room)])


def _into_the_gaps(
    symbol: str, has: list[Fact], facts: list[Fact], known: Knowledge, words: Words
) -> Inference:
    """A word's player sees which places are taken, and need not be told by what."""
    taken = sorted(known.settled)
    barred = [p for p in known.places if p not in taken and symbol not in known.possible[p]]
    other = "other " if symbol in known.settled.values() else ""
    own = f"the {other}{words.plural(symbol) if len(facts) > 1 else words.noun(symbol)}"
    reading = f"{own} must go somewhere"
    if barred:
        reading = f"{own} cannot go in {places_named(barred, 'or')}"
    if taken:
        reading += f", and {places_named(taken)} {'are' if len(taken) > 1 else 'is'} taken"
    premises = [*has, *(not_placed(symbol, place) for place in barred)]
    premises += [placed(known.settled[place], place) for place in taken]
    return Inference((), premises, facts, reading, says_premises=True)


def from_a_full_set(known: Knowledge, words: Words) -> Iterator[Inference]:
    """Every letter of a word is known, so each gap takes one of those that have no place yet."""
    loose, gaps = known.loose, [place for place in known.places if place not in known.settled]
    if sum(loose.values()) < len(gaps) or not loose:
        return
    given = [known.at_least(symbol, known.least[symbol]) for symbol in loose]
    given += [placed(symbol, place) for place, symbol in known.settled.items()]
    if sum(loose.values()) > len(gaps):
        trouble = f"there would be no room for {words.nouns(loose)}"
        yield Inference((), given, (), "", trouble, says_premises=True)
        return
    for place in gaps:
        left = [symbol for symbol in loose if symbol in known.possible[place]]
        barred = [symbol for symbol in loose if symbol not in left]
        if len(left) == 1 and barred:
            premises = [*given, *(not_placed(symbol, place) for symbol in barred)]
            reading = (
                f"the gaps take {words.nouns(loose)}, "
                f"and place {place} cannot be {words.nouns(barred, 'or')}"
            )
            yield Inference((), premises, [placed(left[0], place)], reading, says_premises=True)


def from_a_win(clue: Clue, known: Knowledge) -> Iterator[Inference]:
    """A win tells every place, even under a rule whose other scores tell none."""
    if clue.score == known.rules.feedback_rule.win:
        facts = [placed(symbol, place) for place, symbol in clue.pegs.items()]
        yield Inference([clue.number], (), facts, f"row {clue.number} won")


def from_marks(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """Marks say outright all that could be argued from their counts."""
    rows, row, marks = [clue.number], f"row {clue.number}", dict(enumerate(str(clue.score), 1))
    absent = []
    for symbol, places in clue.places_of.items():
        scored = sum(marks[place] != ABSENT_MARK for place in places)
        right = [place for place in places if marks[place] == EXACT_MARK]
        wrong = [not_placed(symbol, place) for place in places if place not in right]
        its = _its(clue, words, symbol)
        if right:
            where = its if len(right) == len(places) else places_named(right)
            facts = [placed(symbol, place) for place in right]
            yield Inference(rows, (), facts, f"{row} marks {where} as right")
        count = [known.at_least(symbol, scored)]
        if not scored:
            absent.append(known.at_most(symbol, 0))
        elif len(places) == 1 and wrong:
            yield Inference(rows, (), count + wrong, f"{row} marks {its} as misplaced")
        elif wrong:
            where = places_named([fact.places[0] for fact in wrong], "or")
            yield Inference(rows, (), wrong, f"{row} does not mark {where} as right")
            which = "both" if scored == 2 else f"all {spelled_out(scored)}"
            if scored < len(places):
                which, count = (
                    f"only {spelled_out(scored)}",
                    [*count, known.at_most(symbol, scored)],
                )
            yield Inference(rows, (), count, f"{row} scored for {which} of {its}")
    if absent:
        which = f" for {ITS_COLORS}" if clue.total else ""
        yield Inference(rows, (), absent, f"{row} scored nothing{which}")


def from_colored_marks(clue: Clue, known: Knowledge, words: Words) -> Iterator[Inference]:
    """The marks of a word. Only those of a doubled letter take any thought."""
    rows, marks = [clue.number], dict(enumerate(str(clue.score), 1))
    for symbol, places in clue.places_of.items():
        marked = [[place for place in places if marks[place] == mark] for mark in _MARK_NAMES]
        green, yellow, grey = marked
        scored, wrong = len(green + yellow), [not_placed(symbol, place) for place in yellow]
        shown = {
            "green": [placed(symbol, place) for place in green],
            "yellow": [known.at_least(symbol, 1), *wrong] if yellow else [],
            "grey": [] if scored else [known.at_most(symbol, 0)],
        }
        for color in filter(shown.get, shown):
            reading = f"row {clue.number} has a {color} {words.noun(symbol)}"
            yield Inference(rows, (), shown[color], reading, is_read_off=True)
        if scored and len(places) > max(1, len(green)):
            copies = listed(
                f"{spelled_out(len(some))} {color} {words.plural(symbol)}"
                if len(some) > 1
                else f"a {color} {words.noun(symbol)}"
                for color, some in zip(_MARK_NAMES.values(), marked, strict=True)
                if some
            )
            reading = f"row {clue.number} has {copies}"
            if barred := [not_placed(symbol, place) for place in grey]:
                yield Inference(rows, (), barred, reading, is_read_off=True)
            limit = [known.at_most(symbol, scored)] if grey else []
            yield Inference(
                rows, (), [known.at_least(symbol, scored), *limit], reading, is_whole=True
            )
