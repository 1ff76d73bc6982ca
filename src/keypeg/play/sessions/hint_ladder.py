"""The ladder of hints, on which each request gives a little more away.

There are four rungs: where to look, the deduction that helps most, all that is known, and a guess.
A list of words has a rung for what only the list tells, before the guess, in place of the first.
What has been given stays as pages, which can be turned. So do the steps behind a cell of the grid,
and those of a worked solution.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Self

from keypeg.coach.wording import codes_left, rows_named, spoken_pegs
from keypeg.core.colors import symbol_of_color
from keypeg.core.errors import IllegalError, MalformedError
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.core.sentences import say
from keypeg.core.spaces import HOLE
from keypeg.core.text import listed
from keypeg.engine.control import Control
from keypeg.game import Game
from keypeg.play.display.boards import is_list_shown
from keypeg.play.sessions.commands import AskGuess, AskHint, AskWhy, ReadHint
from keypeg.reading.codes import colors_in, find_symbol

if TYPE_CHECKING:
    from keypeg.coach.deductions import Fact, Link, Step
    from keypeg.coach.grid import Cell, Grid
    from keypeg.coach.hints import Hint
    from keypeg.engine.position import Position

# More would not fit under a phone's board, beside the grid.
_MOST_CODES_SHOWN, _MOST_CHARACTERS_A_PAGE = 12, 180
_MOST_COLORS_ASKED_ABOUT = 2


class Rung(IntEnum):
    """The kinds of page, in the order in which they are read."""

    EARLIER = auto()  # a deduction from before the last row
    LOOK = auto()
    DEDUCTION = auto()
    KNOWN = auto()
    STEP = auto()  # of a worked solution
    WHY = auto()  # about the cell that was chosen
    LIST = auto()  # what only a list of words tells
    GUESS = auto()


@dataclass(frozen=True)
class HintPage:
    rung: Rung
    title: str
    lines: tuple[str, ...]
    rows: tuple[int, ...] = ()  # to be lit, by number
    grid: "Grid | None" = None
    cells: "frozenset[Cell]" = frozenset()  # to be lit
    codes: tuple[str, ...] = ()  # all that are possible, if they are few
    guess: str | None = None
    facts: "frozenset[Fact]" = frozenset()  # that it shows, and that are not told again
    runs_on: bool = False  # from the page before, whose supposition is its first line again


@dataclass(frozen=True)
class HintLadder:
    """Some code must fit the game's rows. Whenever they change, the session calls `moved_to`."""

    pages: tuple[HintPage, ...] = ()  # those that have been given, in order
    number: int = 0  # of the one that is open, from 1
    rows: tuple[Row, ...] = ()  # that the pages speak of
    deduction: "tuple[Step, ...] | None" = None  # once it has been looked for

    @classmethod
    def of_solution(cls, rules: Rules, steps: Sequence["Step"]) -> Self:
        return cls(tuple(_solution_pages(rules, steps)), 1)

    @property
    def page(self) -> HintPage | None:
        return self.pages[self.number - 1] if self.number else None

    @property
    def suggestion(self) -> str | None:
        return self.pages[-1].guess if self.pages else None

    def passages(self, rung: Rung) -> list[str]:
        """The text of those pages, for a front end that has room for it all."""
        passages: list[str] = []
        for page in (each for each in self.pages if each.rung == rung):
            passages.append(
                say(passages.pop(), *page.lines[1:]) if page.runs_on else say(*page.lines)
            )
        return passages

    @property
    def next_is_the_code(self) -> bool:
        """Whether one more hint would skip the steps that are being read."""
        return bool(self.pages) and self.pages[-1].rung == Rung.STEP

    def moved_to(self, game: Game) -> "HintLadder":
        """The ladder starts again. Earlier deductions stay, unless their rows have changed."""
        pairs = enumerate(zip(self.rows, game.rows, strict=False), 1)
        unchanged = {number for number, (before, now) in pairs if before == now}
        kept = (page for page in self.pages if page.facts and unchanged.issuperset(page.rows))
        pages = (replace(page, rung=Rung.EARLIER, title="An earlier hint") for page in kept)
        return HintLadder(tuple(pages), rows=game.rows)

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
            return self._with([_guess_page(advice)])
        position, steps = Position(game.rules, game.rows, control), self.deduction
        if Rung.KNOWN in given:
            return self._with([_list_page(game, position)])
        told = frozenset(fact for page in self.pages for fact in page.facts)
        if steps is None:
            from keypeg.coach.deductions import key_deduction

            steps = key_deduction(game.rules, game.rows, told, control)
        if not steps or Rung.DEDUCTION in given:
            pages = [*_known_pages(game, position, told)]
        elif is_list or Rung.LOOK in given or not any(step.rows for step in steps):
            pages = [_deduction_page(steps)]
        else:
            pages = [_look_page(game.rules, steps, is_solvable=position.count == 1)]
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
            return self._with(_cell_pages(game, page.grid, cell, control))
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


# What each page says. The coach is slow to import, so it is loaded only when one is written.


def _look_page(rules: Rules, steps: Sequence["Step"], *, is_solvable: bool) -> HintPage:
    from keypeg.coach.deductions.phrases import Words

    rows, facts = _rows_of(steps), steps[-1].facts
    symbols = dict.fromkeys(symbol for fact in facts for symbol in fact.symbols)
    question = f"What {'does it' if len(rows) == 1 else 'do they'}"
    if not any(fact.most for fact in facts):
        question += " rule out?"
    elif len(symbols) <= _MOST_COLORS_ASKED_ABOUT:
        question += f" tell you about {Words(rules).nouns(symbols)}?"
    else:
        question += " tell you?"
    lines: list[str] = [say(f"Look at {rows_named(rows)}.", question)]
    if is_solvable:
        lines.append(f"The rows are already enough to work out the {rules.code_noun}.")
    return HintPage(Rung.LOOK, "Where to look", tuple(lines), rows)


def _deduction_page(steps: Sequence["Step"]) -> HintPage:
    facts = frozenset(fact for step in steps for fact in step.facts)
    lines = tuple(link.text for step in steps for link in _links_of(step))
    return HintPage(Rung.DEDUCTION, "What follows", lines, _rows_of(steps), facts=facts)


def _known_pages(game: Game, position: "Position", told: "frozenset[Fact]") -> Iterator[HintPage]:
    """The grid of the only code left would give it away, so that is filled in step by step."""
    from keypeg.coach.deductions import code_named, deduce
    from keypeg.coach.grid import Grid

    rules, count = game.rules, position.count
    steps = deduce(rules, game.rows, position.control) if count == 1 or rules.codes else ()
    if code_named(rules, steps):
        # The first step on a word says what the marks alone show, and its grid must agree.
        yield from _solution_pages(rules, steps, frozenset() if rules.codes else told)
        return
    if rules.codes:
        grid = Grid.of_facts(rules, [*(fact for step in steps for fact in step.facts), *told])
        yield _pattern_page(grid) or _list_page(game, position)
        return
    codes = tuple(position.codes()) if count and count <= _MOST_CODES_SHOWN else ()
    grid = Grid.of(position)
    lines = [codes_left(count, position.estimate, rules.code_noun)]
    if not grid.decided:
        lines.append("Nothing in the grid is ruled out yet.")
    yield HintPage(Rung.KNOWN, "All we know", tuple(lines), grid=grid, codes=codes)


def _pattern_page(grid: "Grid") -> HintPage | None:
    """What the rows leave of a word, if they show anything. Finding it is left to the player."""
    from keypeg.coach.deductions.phrases import Words
    from keypeg.coach.grid import LetterGrid

    assert isinstance(grid, LetterGrid)
    words, lines = Words(grid.rules), grid.lines
    greys = grid.absent if grid.rules.feedback_rule.gives_marks else ""
    if not (lines or greys):
        return None
    ruling_out = greys and f", and rule out {words.nouns(greys)}"
    said = f"The rows show this much{ruling_out}. What fits?"
    if not lines:
        said = f"So far the rows only rule out {words.nouns(greys)}."
    return HintPage(Rung.KNOWN, "All we know", (say(said),), grid=grid if lines else None)


def _list_page(game: Game, position: "Position") -> HintPage:
    """How many words of the list fit, and a push towards them. A short list is no secret."""
    from keypeg.coach.nudges import count_in_list, nudge

    is_open = is_list_shown(game.rules)
    lines = [count_in_list(position), "" if is_open else nudge(position)]
    codes = tuple(position.codes()) if is_open else ()
    return HintPage(Rung.LIST, "From the list", tuple(filter(None, lines)), codes=codes)


def _solution_pages(
    rules: Rules, steps: Sequence["Step"], told: "frozenset[Fact]" = frozenset()
) -> list[HintPage]:
    """They carry on from the facts that have been `told`."""
    from keypeg.coach.grid import Grid

    new = [step for step in steps if step is steps[-1] or not told.issuperset(step.facts)]
    facts = accumulate((step.facts for step in new), initial=tuple(told))
    grids = pairwise(Grid.of_facts(rules, each) for each in facts)
    pages = []
    for number, (step, (before, grid)) in enumerate(zip(new, grids, strict=True), 1):
        *first, last = _pages_of([step], Rung.STEP, f"Step {number} of {len(new)}")
        pages += [replace(page, grid=before) for page in first]
        pages.append(replace(last, grid=grid, cells=grid.changes_since(before)))
    return pages


def _cell_pages(game: Game, grid: "Grid", cell: "Cell", control: Control | None) -> list[HintPage]:
    from keypeg.coach.deductions import explanation
    from keypeg.coach.grid import chances
    from keypeg.engine.position import Position

    if not (fact := grid.fact(cell)):
        position = Position(game.rules, game.rows, control)
        pages = [HintPage(Rung.WHY, "Still open", (chances(position, grid, cell),))]
    elif steps := explanation(game.rules, game.rows, fact, control):
        pages = _pages_of(steps, Rung.WHY, "Why")
    else:
        source = "The rows together" if game.rules.codes else "The rules of this board"
        pages = [HintPage(Rung.WHY, "Why", (f"{source} settle that.",))]
    if len(pages) > 1:
        pages = [
            replace(page, title=f"Why, {n} of {len(pages)}") for n, page in enumerate(pages, 1)
        ]
    return [replace(page, grid=grid, cells=frozenset([cell])) for page in pages]


def _guess_page(advice: "Hint") -> HintPage:
    guess = advice.guess or ""
    said = (say(f"Try {spoken_pegs(advice.rules, guess)}."), advice.why)
    lines = (*said, *filter(None, [advice.alternative_sentence, advice.rarer_sentence]))
    # Only now are the last few words of a list named, since finding them is the game.
    is_few = bool(advice.rules.codes) and 1 < len(advice.codes) <= _MOST_CODES_SHOWN
    return HintPage(Rung.GUESS, "A guess", lines, codes=advice.codes if is_few else (), guess=guess)


def _rows_of(steps: Sequence["Step"]) -> tuple[int, ...]:
    return tuple(sorted({row for step in steps for row in step.rows}))


def _links_of(step: "Step") -> "Sequence[Link | Step]":
    return step.links or [step]


def _pages_of(steps: Sequence["Step"], rung: Rung, title: str) -> list[HintPage]:
    """The steps, with as many of their sentences on each page as fit."""
    pages = [HintPage(rung, title, ())]
    for step in steps:
        for number, link in enumerate(links := _links_of(step)):
            # A supposition begins on a new page unless it all fits, and its ends never stand alone.
            if number == 0:
                added, may_turn = step.text, bool(pages[-1].lines)
            else:
                added, may_turn = link.text, 1 < number < len(links) - 1
            if may_turn and sum(map(len, [*pages[-1].lines, added])) > _MOST_CHARACTERS_A_PAGE:
                supposed = (links[0].text,) if number else ()
                pages.append(HintPage(rung, title, supposed, runs_on=bool(number)))
            page = pages[-1]
            rows = tuple(sorted({*page.rows, *link.rows}))
            pages[-1] = replace(page, lines=(*page.lines, link.text), rows=rows)
    return pages


def numbered_steps(steps: Sequence["Step"]) -> list[str]:
    """Each step after its number, and with the numbers of the steps that it rests on."""
    return [say(f"{n}.", step.text, _see_steps(step.steps)) for n, step in enumerate(steps, 1)]


def _see_steps(numbers: Sequence[int]) -> str:
    noun = "steps" if len(numbers) > 1 else "step"
    return f"(See {noun} {listed(numbers)}.)" if numbers else ""
