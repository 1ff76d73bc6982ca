"""The ladder of hints, on which each request gives a little more away.

There are four rungs: where to look, the deduction that helps most, all that is known, and a guess.
A list of words has a rung for what only the list tells, before the guess, in place of the first.
What has been given stays as pages, which can be turned. So do the steps behind a cell of the grid,
and those of a worked solution.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Self, TypeVar

from keypeg.core.colors import symbol_of_color
from keypeg.core.errors import IllegalError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.spaces import HOLE
from keypeg.engine.control import Control
from keypeg.game import Game
from keypeg.play.hint_pages import (
    HintPage,
    HintPages,
    Rung,
    cell_pages,
    deduction_page,
    guess_page,
    known_pages,
    list_page,
    look_page,
    solution_pages,
)
from keypeg.play.sessions.session import AskGuess, AskHint, AskWhy, ReadHint, View
from keypeg.reading.codes import colors_in, find_symbol

if TYPE_CHECKING:
    from keypeg.coach.deductions import Step
    from keypeg.coach.grid import Cell
    from keypeg.coach.hints import Hint

AnyView = TypeVar("AnyView", bound=View)


@dataclass(frozen=True)
class HintLadder(HintPages):
    """Some code must fit the game's rows. Whenever they change, the session calls `moved_to`."""

    rows: tuple[Row, ...] = ()  # that the pages speak of
    deduction: "tuple[Step, ...] | None" = None  # once it has been looked for

    @classmethod
    def of_solution(cls, rules: Rules, steps: Sequence["Step"]) -> Self:
        return cls(tuple(solution_pages(rules, steps)), 1)

    def moved_to(self, game: Game) -> "HintLadder":
        """The foot of the ladder. A deduction can still be read, unless its rows have changed."""
        pairs = enumerate(zip(self.rows, game.rows, strict=False), 1)
        unchanged = {number for number, (before, now) in pairs if before == now}
        kept = (page for page in self.pages if page.facts and unchanged.issuperset(page.rows))
        pages = (replace(page, rung=Rung.EARLIER, title="An earlier hint") for page in kept)
        return HintLadder(tuple(pages), rows=game.rows)

    def shown_in(self, view: AnyView) -> AnyView:
        """The page that is open is shown, unless the view has notes on something later."""
        if not (page := self.page):
            return view
        view = replace(view, suggestion=view.suggestion or self.suggestion)
        if view.notes:
            return view
        allowed = view.allowed | ({ReadHint, AskWhy} if page.grid else {ReadHint})
        return replace(view, hints=self, allowed=allowed, notes=page.lines, suspects=page.rows)

    def after(
        self,
        request: AskHint,
        game: Game,
        control: Control | None = None,
        advise: "Callable[[], Hint] | None" = None,
    ) -> "HintLadder":
        """`advise` gives the guess, unless the usual hint for the game will do."""
        from keypeg.coach.hints import hint
        from keypeg.engine.position import Position

        match request:
            case ReadHint(number):
                if not 1 <= number <= len(self.pages):
                    raise IllegalError(f"There is no hint {'after' if number else 'before'} this.")
                return replace(self, number=number)
            case AskWhy(cell):
                return self._explaining(_read_cell(game.rules, cell), game, control)
        given = {page.rung for page in self.pages}
        is_list = bool(game.rules.codes)
        below_the_guess = {Rung.LIST if is_list else Rung.KNOWN, Rung.STEP}
        if not game.rows or isinstance(request, AskGuess) or given & below_the_guess:
            advice = advise() if advise else hint(game.rules, game.rows, control=control)
            return self._with([guess_page(advice)])
        position, steps = Position(game.rules, game.rows, control), self.deduction
        if Rung.KNOWN in given:
            return self._with([list_page(game, position)])
        told = frozenset(fact for page in self.pages for fact in page.facts)
        if steps is None:
            from keypeg.coach.deductions import key_deduction

            steps = key_deduction(game.rules, game.rows, told, control)
        if not steps or Rung.DEDUCTION in given:
            pages = [*known_pages(game, position, told)]
        elif is_list or Rung.LOOK in given or not any(step.rows for step in steps):
            pages = [deduction_page(steps)]
        else:
            pages = [look_page(game.rules, steps, is_solvable=position.count == 1)]
        return replace(self._with(pages), rows=game.rows, deduction=steps)

    def _with(self, new: Sequence[HintPage]) -> "HintLadder":
        """The new pages take the place of any others of their rung, and the first is opened."""
        others = (page for page in self.pages if page.rung != new[0].rung)
        pages = tuple(sorted([*others, *new], key=attrgetter("rung")))
        return replace(self, pages=pages, number=pages.index(new[0]) + 1)

    def _explaining(self, cell: "Cell", game: Game, control: Control | None) -> "HintLadder":
        """In a worked solution, the reason for a cell is the step that decided it."""
        page = self.page
        assert page
        assert page.grid
        if page.rung != Rung.STEP:
            return self._with(cell_pages(game, page.grid, cell, control))
        if not page.grid.fact(cell):  # a later step would give too much away
            raise IllegalError("That is still open at this step.")
        deciding = (n for n in range(self.number, 0, -1) if cell in self.pages[n - 1].cells)
        return replace(self, number=next(deciding, self.number))


def _read_cell(rules: Rules, typed: str) -> "Cell":
    from keypeg.coach.grid import ANYWHERE, Cell

    *first, color = typed.split() or [""]
    named = (symbol_of_color(name, rules.symbols) for name in colors_in(color))
    symbol = find_symbol(rules, color) or next(named, None)
    if rules.codes and color == HOLE and first and first[0] in map(str, range(1, rules.pegs + 1)):
        return Cell(int(first[0]), HOLE)
    places = {"": ANYWHERE, **{str(place): place for place in range(1, rules.pegs + 1)}}
    if not (symbol and symbol in rules.secret_symbols and " ".join(first) in places):
        noun, example = rules.symbol_noun, Cell(1, rules.secret_symbols[-1]).typed
        raise MalformedError(f"Name a place and a {noun}, as {example}, or a {noun} alone.")
    return Cell(places[" ".join(first)], symbol)
