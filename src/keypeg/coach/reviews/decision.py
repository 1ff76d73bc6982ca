"""A guess in its position, beside the best one: the facts from which a mistake is named."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from keypeg.core.errors import TooLargeError
from keypeg.core.scores import Row
from keypeg.engine.caches.lazy import cached_property
from keypeg.engine.candidates.pattern import Pattern
from keypeg.engine.limits import MAX_LISTED

if TYPE_CHECKING:
    from keypeg.engine.position import Position


class Decision:
    """`earlier` has the legal rows before the guess, by their numbers in the game.

    `objection` is the reason why the rules forbid the guess, if they do.
    """

    def __init__(
        self,
        position: "Position",
        earlier: Mapping[int, Row],
        guess: str,
        best: str,
        cost: float,
        objection: str | None = None,
    ) -> None:
        self.position, self.rules, self.earlier = position, position.rules, earlier
        self.guess, self.best, self.cost, self.objection = guess, best, cost, objection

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
        position = self.position
        if position.matrix:
            return position.scorer.index(self.rules.feedback_rule.win) in position.column(guess)
        return guess in self.rules.secret_space and not self.broken_row(guess)

    def part_sizes(self, guess: str) -> list[int] | None:
        """How many of the possible codes give each score, or None if they cannot be counted."""
        if not (self.position.matrix or self.position.candidates.complete):
            return None
        return sorted(self.position.split(guess).values())

    def ruled_out(self, symbols: Iterable[str]) -> list[str]:
        """Those of the symbols that no possible code has, not counting blanks and mere holes."""
        position, colors, seen = self.position, self.rules.secret_symbols, self._seen
        unseen = [s for s in symbols if s in colors and colors.index(s) not in seen]
        if position.matrix or position.candidates.complete:
            return unseen
        proved = {symbol for symbol in set(unseen) if rules_out(position, symbol)}
        return [symbol for symbol in unseen if symbol in proved]

    @cached_property
    def _seen(self) -> bytes:
        """The pegs of the possible codes, or of a sample of them."""
        position, matrix = self.position, self.position.matrix
        return (matrix.secrets[position.numbers] if matrix else position.candidates.codes).tobytes()

    def new_colors(self, guess: str) -> set[str]:
        """The colours of the guess that no earlier row has."""
        played = "".join([row.guess for row in self.earlier.values()])
        return {peg for peg in guess if peg not in played and peg in self.rules.secret_symbols}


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
