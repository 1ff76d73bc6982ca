"""A guess in its position, beside the best one: the facts from which a mistake is named."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from keypeg.core.errors import TooLargeError
from keypeg.core.scores import Row
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.limits import MAX_LISTED

if TYPE_CHECKING:
    from keypeg.engine.position import Position


class Decision:
    """`earlier` has the legal rows before the guess, by their numbers in the game.

    `objection` is the reason why the rules forbid the guess, if they do. Unless `proved`, the best
    guess or the cost is an estimate.
    """

    def __init__(
        self,
        position: "Position",
        earlier: Mapping[int, Row],
        guess: str,
        best: str,
        cost: float,
        objection: str | None = None,
        *,
        proved: bool = False,
    ) -> None:
        self.position, self.rules, self.earlier = position, position.rules, earlier
        self.guess, self.best, self.cost, self.objection = guess, best, cost, objection
        self.proved = proved
        # On a small board, the possible codes as text answer most questions quickest.
        self._codes = position.codes() if position.matrix and earlier else None

    def winning_row(self) -> int | None:
        win = self.rules.feedback_rule.win
        for number, row in self.earlier.items():
            if row.score == win:
                return number
        return None

    def repeated_row(self) -> int | None:
        as_scored = self.rules.as_scored
        guess = as_scored(self.guess)
        for number, row in self.earlier.items():
            if as_scored(row.guess) == guess:
                return number
        return None

    def broken_row(self, guess: str) -> int | None:
        """The first row that would have had another score if the guess were the code."""
        score = self.rules.score
        return next((n for n, row in self.earlier.items() if score(guess, row[0]) != row[1]), None)

    def can_win(self, guess: str) -> bool:
        if self._codes:
            return guess in self._codes
        return guess in self.rules.secret_space and not self.broken_row(guess)

    def ruled_out(self, symbols: Iterable[str]) -> list[str]:
        """Those of the symbols that no possible code has, not counting blanks and mere holes."""
        colors = self.rules.secret_symbols
        if self._codes:
            pegs = "".join(self._codes)
            return [symbol for symbol in symbols if symbol not in pegs and symbol in colors]
        if not self.earlier:
            return []
        sample = self.position.candidates.codes
        unseen = [s for s in symbols if s in colors and colors.index(s) not in sample]
        return [symbol for symbol in unseen if rules_out(self.position, symbol)]

    def new_colors(self, guess: str) -> set[str]:
        """The colours of the guess that no earlier row has."""
        played = "".join([row.guess for row in self.earlier.values()])
        return set(guess).intersection(self.rules.secret_symbols).difference(played)


def rules_out(position: "Position", symbol: str) -> bool:
    """Whether no possible code has the symbol. It is false if a quick search cannot tell."""
    from keypeg.engine.candidates.feasibility import FeasibilityCheck

    rules = position.rules
    if rules.secret_count <= MAX_LISTED:
        return rules.symbols.index(symbol) not in position.candidates.codes
    check = FeasibilityCheck(rules, position.rows, position.control, quick=True)
    try:
        return check.find(Pattern.having(rules, symbol)) is None
    except TooLargeError:
        return False
