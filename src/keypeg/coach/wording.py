"""Phrases that hints, repairs and reviews share."""

from collections.abc import Sequence

from keypeg.core.colors import named_colors
from keypeg.core.rules import Rules
from keypeg.core.sentences import as_pegs
from keypeg.core.spaces import HOLE
from keypeg.core.text import listed

_MOST_ROWS_NAMED = 12
# Less than this rounds to 0.00.
_NEGLIGIBLE = 0.005


def spoken_colors(rules: Rules) -> dict[str, str]:
    """The name of each symbol, on a board of colours' letters such as RGBYOP."""
    return {} if rules.codes else named_colors(rules.symbols_without_hole)


def peg_name(rules: Rules, symbol: str) -> str:
    is_hole = symbol == HOLE and rules.holes != "none"
    return "hole" if is_hole else spoken_colors(rules).get(symbol, symbol)


def color_words(rules: Rules, code: str) -> str:
    return " ".join(peg_name(rules, peg) for peg in code)


def spoken(rules: Rules, code: str) -> str:
    """A code in a sentence. If its colours have names, it is as `RRGK (red red green black)`."""
    if not spoken_colors(rules):
        return code
    return f"{code} ({color_words(rules, code)})"


def spoken_pegs(rules: Rules, code: str) -> str:
    """The same, marked to be drawn."""
    return as_pegs(code, spoken(rules, code))


def repeats_in_guesses(rules: Rules) -> str:
    """A sentence on a guess that repeats a symbol, or nothing if a secret may do so too."""
    noun = rules.symbol_noun
    if rules.guess_repeats == "refuse":
        return f"A guess may not repeat a {noun}."
    if rules.guess_repeats == "blank":
        return f"If a guess repeats a {noun}, only the last copy counts."
    return "" if rules.repeats else f"A guess may repeat a {noun}."


def roughly(number: float) -> str:
    """An estimate with no more digits than it deserves, as `1,300,000`."""
    return f"{max(1, round(float(f'{number:.2g}'))):,}"


def marked(figure: str, proved: bool) -> str:
    """A figure for a table or a chart, where `~` marks an estimate."""
    return figure if proved else f"~{figure}"


def hedged(figure: str, proved: bool) -> str:
    """A figure for a sentence, where `about` marks an estimate."""
    return figure if proved else f"about {figure}"


def probably(proved: bool) -> str:
    """The word, with its space, that marks a judgement as resting on an estimate."""
    return "" if proved else "probably "


def in_guesses(amount: float, proved: bool) -> str:
    if amount < _NEGLIGIBLE and proved:
        return "under 0.01 guesses"
    is_whole = abs(amount - 1) < _NEGLIGIBLE
    return hedged("a whole guess" if is_whole else f"{amount:.2f} guesses", proved)


def broken(rules: Rules) -> str:
    """A code is broken, but a word is found."""
    return "found" if rules.code_noun == "word" else "broken"


def the_only(rules: Rules) -> str:
    """Other words than those of a list may fit some rows, so the list is named."""
    only = f"the only {rules.code_noun}"
    return f"{only} in {the_list(rules)}" if rules.codes else only


def the_list(rules: Rules) -> str:
    """That of the secrets, which may not have every legal guess."""
    return "the list of answers" if rules.extra_guesses else "the list"


def none_listed(rules: Rules, suspect: str = "a score") -> str:
    """That no code of a list fits does not show that anything is wrong."""
    return (
        f"No {rules.code_noun} in the list fits all the rows. "
        f"The answer may be missing from the list, or {suspect} may be wrong."
    )


def codes_left(count: int | None, estimate: int, noun: str) -> str:
    if count is None:
        return f"About {roughly(estimate)} {noun}s are possible (an estimate)."
    return f"Only 1 {noun} is possible." if count == 1 else f"{count:,} {noun}s are possible."


def rows_named(numbers: Sequence[int], conjunction: str = "and") -> str:
    """`row 2`, `rows 2 and 3`, `row 2 or 3`. A long list is cut short."""
    names: list[object] = list(numbers)
    if len(numbers) > _MOST_ROWS_NAMED + 1:
        names[_MOST_ROWS_NAMED:] = [f"{len(numbers) - _MOST_ROWS_NAMED} others"]
    noun = "rows" if len(numbers) > 1 and conjunction == "and" else "row"
    return f"{noun} {listed(names, conjunction)}"


def rows_as_subject(numbers: Sequence[int]) -> str:
    """`Rows 2 and 5`, or for a run of over three, `Rows 2 to 6`. The numbers are in order."""
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"Rows {numbers[0]} to {numbers[-1]}"
    return rows_named(numbers).capitalize()
