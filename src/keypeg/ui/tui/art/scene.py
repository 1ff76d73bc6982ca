"""What stands on a board, for whichever painter draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

from keypeg.core.rules import Rules
from keypeg.core.scores import AnyScore, Row

EMPTY = ""
MASK = "?"


@dataclass(frozen=True)
class Line:
    """A row of holes. One with a `cursor` is being filled, and one with `typed` being scored."""

    pegs: Sequence[str] = ()
    score: AnyScore | None = None
    typed: str | None = None
    cursor: int | None = None
    held: frozenset[int] = frozenset()
    current: bool = False
    suspect: bool = False

    @classmethod
    def of(cls, rules: Rules, row: Row, *, current: bool) -> "Line":
        return cls(rules.as_scored(row.guess), row.score, current=current)

    def peg(self, place: int) -> str:
        return self.pegs[place] if self.pegs else EMPTY


@dataclass(frozen=True)
class Scene:
    """`cover` is how far the shield is down over the `secret`, from 0 to 1."""

    rules: Rules
    lines: Sequence[Line]
    secret: Line | None = Line()
    cover: float = 1.0
    crossed: frozenset[str] = frozenset()
    selectable: bool = False  # whether a click chooses a row, and not a peg's colour
