"""Which colour each symbol has. How a colour is drawn is up to the front end."""

from collections.abc import Sequence
from functools import cache

from keypeg.core.colors import COLOR_OF_LETTER
from keypeg.core.rules import Rules
from keypeg.core.scores import ABSENT_MARK, EXACT_MARK, MISPLACED_MARK, AnyScore, Marks
from keypeg.core.spaces import HOLE

COLOR_NAMES = tuple(COLOR_OF_LETTER.values())
CONFETTI_COLORS = ("red", "yellow", "green", "blue", "orange", "pink")
MARK_COLORS = {EXACT_MARK: "green", MISPLACED_MARK: "yellow", ABSENT_MARK: "black"}
LETTER_COLOR = "grey"


@cache
def color_names(symbols: str) -> dict[str, str]:
    """A different colour for each symbol but the hole. A colour's initial gets that colour."""
    own = {symbol: COLOR_OF_LETTER.get(symbol.upper()) for symbol in symbols if symbol != HOLE}
    spare = (name for name in COLOR_NAMES if name not in own.values())
    return {symbol: name or next(spare) for symbol, name in own.items()}


def peg_colors(
    rules: Rules, code: Sequence[str], score: AnyScore | None = None
) -> list[str | None]:
    """The colour of each peg, if it has one. A word's letters have only those of their marks."""
    if not rules.codes:
        return [*map(color_names(rules.symbols).get, code)]
    if isinstance(score, Marks):
        return [MARK_COLORS[mark] for mark in score]
    return [LETTER_COLOR if peg in rules.symbols or peg.isalpha() else None for peg in code]
