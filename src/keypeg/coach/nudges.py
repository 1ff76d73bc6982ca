"""What only a list tells of its word. It follows from no row, so each sentence names the list."""

from collections import Counter
from typing import TYPE_CHECKING

from keypeg.coach.deductions import at_a_glance
from keypeg.coach.deductions.phrases import Words
from keypeg.coach.wording import the_list
from keypeg.core.sentences import say
from keypeg.core.text import listed

if TYPE_CHECKING:
    from keypeg.engine.position import Position

_SYMBOLS_SUGGESTED = 3


def count_in_list(position: "Position") -> str:
    count, noun = position.estimate, position.rules.code_noun
    fitting = f"one {noun} that fits" if count == 1 else f"{count:,} {noun}s that fit"
    return f"{the_list(position.rules).capitalize()} has {fitting}."


def nudge(position: "Position") -> str:
    """One letter that the words which fit agree on, or else the letters that are worth trying."""
    rules, codes = position.rules, [*map(position.rules.as_hidden, position.codes())]
    words, known = Words(rules), at_a_glance(rules, position.rows, position.control)
    subject = {1: "It has", 2: "Both have"}.get(len(codes), "They all have")
    gaps = [place for place in known.places if place not in known.settled]
    for place in gaps:
        if len(pegs := {code[place - 1] for code in codes}) == 1:
            return say(f"{subject} {words.noun(*pegs)} in place {place}.")
    played = {peg for row in position.rows for peg in rules.as_scored(row.guess)}
    holders = Counter(peg for code in codes for peg in dict.fromkeys(code) if peg not in played)
    commonest = holders.most_common(_SYMBOLS_SUGGESTED)
    if not commonest:
        return say(f"They have no {words.color} that is still untried.")
    if commonest[0][1] == len(codes):
        return say(f"{subject} {words.some(1, commonest[0][0])}.")
    names = listed(words.noun(symbol) for symbol, _ in commonest)
    return say(f"It may help to try {names}.")
