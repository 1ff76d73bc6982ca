"""What each hint says and shows, as a page. The coach is loaded only when one is written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from keypeg.coach.wording import codes_left, rows_named, spoken_pegs
from keypeg.core.rules import Rules
from keypeg.core.sentences import say
from keypeg.engine.control import Control
from keypeg.game import Game
from keypeg.play.wording import is_list_shown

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
class HintPages:
    """Those that have been given, in order."""

    pages: tuple[HintPage, ...] = ()
    number: int = 0  # of the one that is open, from 1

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


def look_page(rules: Rules, steps: Sequence["Step"], *, is_solvable: bool) -> HintPage:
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
    noun = rules.code_noun
    lines += [f"The rows are already enough to work out the {noun}."] * is_solvable
    return HintPage(Rung.LOOK, "Where to look", tuple(lines), rows)


def deduction_page(steps: Sequence["Step"]) -> HintPage:
    facts = frozenset(fact for step in steps for fact in step.facts)
    lines = tuple(link.text for step in steps for link in _links_of(step))
    return HintPage(Rung.DEDUCTION, "What follows", lines, _rows_of(steps), facts=facts)


def known_pages(game: Game, position: "Position", told: "frozenset[Fact]") -> Iterator[HintPage]:
    """The grid of the only code left would give it away, so that is filled in step by step."""
    from keypeg.coach.deductions import code_named, deduce
    from keypeg.coach.grid import Grid

    rules, count = game.rules, position.count
    steps = deduce(rules, game.rows, position.control) if count == 1 or rules.codes else ()
    if code_named(rules, steps):
        # The first step on a word says what the marks alone show, and its grid must agree.
        yield from solution_pages(rules, steps, frozenset() if rules.codes else told)
        return
    if rules.codes:
        grid = Grid.of_facts(rules, [*(fact for step in steps for fact in step.facts), *told])
        yield _pattern_page(grid) or list_page(game, position)
        return
    codes = tuple(position.codes()) if count and count <= _MOST_CODES_SHOWN else ()
    grid = Grid.of(position)
    lines = [codes_left(count, position.estimate, rules.code_noun)]
    lines += [] if grid.decided else ["Nothing in the grid is ruled out yet."]
    yield HintPage(Rung.KNOWN, "All we know", tuple(lines), grid=grid, codes=codes)


def _pattern_page(grid: "Grid") -> HintPage | None:
    """What the rows leave of a word, if they show anything. Finding it is left to the player."""
    from keypeg.coach.deductions.phrases import Words
    from keypeg.coach.grid import LetterGrid

    assert isinstance(grid, LetterGrid)
    words, lines = Words(grid.rules), grid.lines
    greys = grid.absent * grid.rules.feedback_rule.gives_marks
    if not (lines or greys):
        return None
    ruling_out = greys and f", and rule out {words.nouns(greys)}"
    said = f"The rows show this much{ruling_out}. What fits?"
    if not lines:
        said = f"So far the rows only rule out {words.nouns(greys)}."
    return HintPage(Rung.KNOWN, "All we know", (say(said),), grid=grid if lines else None)


def list_page(game: Game, position: "Position") -> HintPage:
    """How many words of the list fit, and a push towards them. A short list is no secret."""
    from keypeg.coach.nudges import count_in_list, nudge

    is_open = is_list_shown(game.rules)
    lines = [count_in_list(position), "" if is_open else nudge(position)]
    codes = tuple(position.codes()) if is_open else ()
    return HintPage(Rung.LIST, "From the list", tuple(filter(None, lines)), codes=codes)


def solution_pages(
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


def cell_pages(game: Game, grid: "Grid", cell: "Cell", control: Control | None) -> list[HintPage]:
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


def guess_page(advice: "Hint") -> HintPage:
    guess = advice.guess or ""
    said = (say(f"Try {spoken_pegs(advice.rules, guess)}."), advice.why)
    lines = (*said, *filter(None, [advice.alternative_sentence, advice.rarer_sentence]))
    # Only now are the last few words of a list named, since finding them is the game.
    is_few = bool(advice.rules.codes) and 1 < len(advice.codes) <= _MOST_CODES_SHOWN
    return HintPage(Rung.GUESS, "A guess", lines, codes=advice.codes * is_few, guess=guess)


def _rows_of(steps: Sequence["Step"]) -> tuple[int, ...]:
    return tuple(sorted({row for step in steps for row in step.rows}))


def _links_of(step: "Step") -> "Sequence[Link | Step]":
    return step.links or [step]


def _pages_of(steps: Sequence["Step"], rung: Rung, title: str) -> list[HintPage]:
    """As much stands on a page as fits."""
    pages = [HintPage(rung, title, ())]
    for step in steps:
        for number, link in enumerate(links := _links_of(step)):
            # A supposition begins on a new page unless it all fits, and its ends never stand alone.
            length = sum(map(len, [*pages[-1].lines, link.text if number else step.text]))
            may_turn = 1 < number < len(links) - 1 if number else pages[-1].lines
            if may_turn and length > _MOST_CHARACTERS_A_PAGE:
                supposed = (links[0].text,) if number else ()
                pages.append(HintPage(rung, title, supposed, runs_on=bool(number)))
            page = pages[-1]
            rows = tuple(sorted({*page.rows, *link.rows}))
            pages[-1] = replace(page, lines=(*page.lines, link.text), rows=rows)
    return pages
