"""What is known of a code, as a grid of places and colours, or of a word's letters."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from keypeg.coach.deductions import Fact, Step, deduce, not_placed, placed
from keypeg.coach.deductions.knowledge import Knowledge
from keypeg.coach.deductions.phrases import Words
from keypeg.core.rules import Rules
from keypeg.core.sentences import say
from keypeg.core.spaces import HOLE

if TYPE_CHECKING:
    from keypeg.engine.position import Position

ANYWHERE = 0


class Cell(NamedTuple):
    """A colour in one place, counted from 1, or else `ANYWHERE` in the code.

    In the pattern of a word, a place that is still to be filled has the hole for its symbol.
    """

    place: int
    symbol: str

    @property
    def typed(self) -> str:
        return f"{self.place} {self.symbol}" if self.place else self.symbol


class Line(NamedTuple):
    label: str
    cells: list[Cell]
    is_settled: bool = False


@dataclass(frozen=True)
class Grid:
    """`required` holds the pegs that the code must have, so a colour may be in it twice."""

    rules: Rules
    symbols: str  # the columns
    possible: tuple[str, ...]  # the symbols that each place may hold
    settled: frozenset[int]
    required: str

    @classmethod
    def of(cls, position: "Position") -> "Grid":
        """All that is known. On a list, or with too many codes, it is what reasoning shows."""
        rules, candidates = position.rules, position.candidates
        if rules.codes or not candidates.complete:
            return cls.of_steps(rules, deduce(rules, position.rows, position.control))
        seen, required = {}, ""
        for symbol in rules.secret_symbols:
            same = candidates.codes == rules.symbols.index(symbol)
            seen[symbol] = same.any(axis=0)
            required += symbol * int(same.sum(axis=1).min())
        possible = tuple("".join(s for s in seen if seen[s][p]) for p in range(rules.pegs))
        settled = frozenset(place for place, each in enumerate(possible, 1) if len(each) == 1)
        return cls(rules, rules.secret_symbols, possible, settled, required)

    @classmethod
    def of_steps(cls, rules: Rules, steps: Iterable[Step]) -> "Grid":
        return cls.of_facts(rules, (fact for step in steps for fact in step.facts))

    @classmethod
    def of_facts(cls, rules: Rules, facts: Iterable[Fact]) -> "Grid":
        known = Knowledge(rules, facts)
        possible = tuple(known.possible.values())
        required = "".join(symbol * count for symbol, count in known.least.items())
        terms = rules, known.symbols, possible, frozenset(known.settled), required
        if rules.codes:
            return LetterGrid(*terms, "".join(known.loose), known.absent)
        return cls(*terms)

    @property
    def places(self) -> range:
        return range(1, len(self.possible) + 1)

    @property
    def lines(self) -> list[Line]:
        """The cells of each place, and then those of the pegs that the code must have, if any."""
        lines = [
            Line(f"Place {p}", [Cell(p, symbol) for symbol in self.symbols], p in self.settled)
            for p in self.places
        ]
        return lines + _line_of("Must have", self.required)

    @property
    def cells(self) -> list[Cell]:
        return [cell for line in self.lines for cell in line.cells]

    def face(self, symbol: str) -> str:
        return symbol

    def state(self, cell: Cell) -> Literal["ruled out", "open", "certain"]:
        place, symbol = cell
        if symbol not in (self.possible[place - 1] if place else "".join(self.possible)):
            return "ruled out"
        is_certain = place in self.settled if place else symbol in self.required
        return "certain" if is_certain else "open"

    def fact(self, cell: Cell) -> Fact | None:
        """What the cell says, unless it is open."""
        (place, symbol), state = cell, self.state(cell)
        if state == "open":
            return None
        if state == "ruled out":
            return not_placed(symbol, *([place] if place else self.places))
        anywhere = Fact(symbol, (*self.places,), self.required.count(symbol), len(self.places))
        return placed(symbol, place) if place else anywhere

    @property
    def decided(self) -> list[Cell]:
        return [cell for cell in self.cells if self.state(cell) != "open"]

    def changes_since(self, earlier: "Grid") -> frozenset[Cell]:
        return frozenset(cell for cell in self.decided if self.fact(cell) != earlier.fact(cell))

    @property
    def summary(self) -> str:
        """A sentence on the colours and the settled places, if anything is known of them."""
        cells = [Cell(ANYWHERE, symbol) for symbol in self.symbols]
        cells += [Cell(place, self.possible[place - 1]) for place in sorted(self.settled)]
        facts = [*filter(None, map(self.fact, cells))]
        return say(f"So far we know that {Words(self.rules).facts(facts)}.") if facts else ""


@dataclass(frozen=True)
class LetterGrid(Grid):
    """A column for each letter would hold little but noise, so here the columns are the places.

    The first line is the pattern of the word. Each `loose` letter, which is in the word but has no
    place yet, has a line that shows where it can go.
    """

    loose: str
    absent: str

    @property
    def lines(self) -> list[Line]:
        rules, lines = self.rules, []
        if self.settled:
            pegs = (self.possible[p - 1] if p in self.settled else HOLE for p in self.places)
            cells = [*map(Cell, self.places, pegs)]
            lines.append(Line(rules.code_noun.title(), cells))
        if rules.feedback_rule.counts.exact:
            lines += [
                Line(f"{self.face(symbol)} fits", [Cell(place, symbol) for place in self.places])
                for symbol in self.loose
            ]
        elif self.loose:
            lines += _line_of("Has", self.required)
        # Grey letters are plain to see on the board.
        return lines + ([] if rules.feedback_rule.gives_marks else _line_of("Lacks", self.absent))

    def face(self, symbol: str) -> str:
        """A letter is a capital, as it is in a sentence."""
        return say(Words(self.rules).noun(symbol)) if symbol in self.symbols else symbol

    def state(self, cell: Cell) -> Literal["ruled out", "open", "certain"]:
        return super().state(cell) if cell.symbol in self.symbols else "open"


def _line_of(label: str, symbols: str) -> list[Line]:
    return [Line(label, [Cell(ANYWHERE, symbol) for symbol in symbols])] if symbols else []


def chances(position: "Position", grid: Grid, cell: Cell) -> str:
    """A sentence on a cell that is open."""
    rules, (place, symbol) = position.rules, cell
    words = Words(rules)
    if symbol not in grid.symbols:
        barred = [each for each in grid.symbols if each not in grid.possible[place - 1]]
        but = f" but {words.nouns(barred, 'or')}" if barred else ""
        return say(f"Place {place} may be any {words.color}{but}.")
    what = f"{words.name(symbol)} in place {place}" if place else words.some(1, symbol)
    if rules.codes or not position.candidates.complete:
        return say(f"I have not ruled out {what}.")
    same = position.candidates.codes == rules.symbols.index(symbol)
    count = int((same[:, place - 1] if place else same.any(axis=1)).sum())
    have = "has" if count == 1 else "have"
    return say(f"Of the {len(same):,} possible {rules.code_noun}s, {count:,} {have} {what}.")
