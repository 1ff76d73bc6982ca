"""The steps of reasoning that a hint or a puzzle gives."""

from functools import cache, partial
from random import Random

import keypeg
from benchmarks.cases import BenchmarkError, Call
from keypeg.core.rules import PRESETS, STANDARD
from keypeg.core.scores import Row
from keypeg.game import Game, game_of
from keypeg.play.sessions.commands import AskHint, AskWhy
from keypeg.play.sessions.hint_ladder import HintLadder

_SOLUTIONS = 30


@cache
def _hard_position(preset: str) -> Game:
    """Of ten hard puzzles, the rows of the one whose solution takes the most steps."""
    puzzles = (keypeg.puzzle(preset, level="hard", seed=seed) for seed in range(10))
    hardest = max(puzzles, key=lambda puzzle: len(puzzle.steps))
    return game_of(hardest.rules, hardest.rows)


def _climb(game: Game) -> None:
    """Every hint up to the guess, and the reasons for a cell. So no one of them takes longer."""
    ladder = HintLadder()
    while not ladder.suggestion:
        ladder = ladder.after(AskHint(), game)
        if ladder.page and (grid := ladder.page.grid) and grid.cells:
            ruled_out = [cell for cell in grid.cells if grid.state(cell) == "ruled out"]
            ladder = ladder.after(AskWhy((ruled_out or grid.cells)[-1].typed), game)


def _step_on(preset: str) -> None:
    _climb(_hard_position(preset))


def _step_on_the_largest_board() -> None:
    rules, rng = STANDARD.vary(pegs=12, colors=16), Random(1)
    secret, *guesses = (rules.secret_space.draw(rng) for _ in range(7))
    _climb(game_of(rules, tuple(Row(g, rules.score(secret, g)) for g in guesses)))


def _solve_puzzles() -> None:
    for seed in range(_SOLUTIONS):
        puzzle = keypeg.puzzle(seed=seed)
        if "".join(fact.symbols for fact in puzzle.steps[-1].facts) != puzzle.answer:
            raise BenchmarkError(f"The steps of puzzle {seed} do not end on its answer.")


CASES = [
    *(Call(f"step-{preset}", partial(_step_on, preset), most_cpu=0.3) for preset in PRESETS),
    Call("step-12x16", _step_on_the_largest_board, most_cpu=1),
    Call("30-worked-solutions", _solve_puzzles, runs=3),
]
