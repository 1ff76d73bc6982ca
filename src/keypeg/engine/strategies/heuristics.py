"""The strategies that look at most one guess ahead."""

from random import Random
from typing import TYPE_CHECKING

from keypeg.core.rules import Rules
from keypeg.engine.control import SolveRequest
from keypeg.engine.strategies import part_costs
from keypeg.engine.strategies.part_costs import CostRule, has_kernel
from keypeg.engine.strategies.strategy import RUNNERS_UP, Choice, Strategy

if TYPE_CHECKING:
    from keypeg.engine.position import Position
    from keypeg.engine.solution import Solution


class Heuristic(Strategy):
    """Plays the guess whose partition costs least.

    `aim` completes the sentence "No guess ...", with {} for the board's word for a code. `measure`
    is as in `Choice`.
    """

    def __init__(self, name: str, cost: CostRule, aim: str, measure: str | None = None) -> None:
        self.name, self.cost, self._aim, self._measure = name, cost, aim, measure

    def pick(
        self, position: "Position", guesses_left: int | None, work: int | None = None
    ) -> Choice:
        """Pick a guess, from a sample if ranking them all would take more than this work."""
        from keypeg.engine.strategies.shortlist import shortlist

        (guess, *others), estimated = shortlist(position, self.cost, 1 + RUNNERS_UP, work)
        aim = self._aim.format(position.rules.code_noun)
        claim = f"No guess {aim}. That looks one move ahead, so it is not proved best."
        if estimated:
            claim = "It did best in a sample, so it is an estimate, and not proved best."
        return Choice(
            guess,
            self.name,
            estimated=estimated,
            runners_up=tuple(others) or None,
            claim=claim,
            measure=self._measure,
        )

    def solve(self, rules: Rules, request: SolveRequest) -> "Solution":
        return _by_kernel(rules, self.name, self.cost, request) or super().solve(rules, request)


class LowestCandidate(Strategy):
    name = "simple"
    always_plays_a_candidate = True

    def pick(self, position: "Position", guesses_left: int | None) -> Choice:
        guess = position.lowest_code()
        assert guess is not None
        others = position.codes(1 + RUNNERS_UP)[1:] if position.candidates.complete else []
        noun = position.rules.code_noun
        claim = f"It is simply the lowest {noun} that fits, and is not proved best."
        return Choice(guess, self.name, runners_up=tuple(others), claim=claim)

    def solve(self, rules: Rules, request: SolveRequest) -> "Solution":
        solution = _by_kernel(rules, self.name, part_costs.NO_COST, request)
        return solution or super().solve(rules, request)


class RandomCandidate(Strategy):
    """The easy opponent, which plays any code that fits."""

    name = "random"
    gives_hints = is_solvable = False

    def pick(self, position: "Position", guesses_left: int | None) -> Choice:
        return self.choose(position, guesses_left)

    def choose(
        self, position: "Position", guesses_left: int | None, rng: Random | None = None
    ) -> Choice:
        return Choice(position.random_code(rng or Random(repr(position.rows))), self.name)


def _by_kernel(rules: Rules, name: str, cost: CostRule, request: SolveRequest) -> "Solution | None":
    if not has_kernel(rules, cost):
        return None
    from keypeg.engine.strategies.vector_playout import play_out_by_kernel

    return play_out_by_kernel(rules, name, cost, request)


KNUTH = Heuristic("knuth", part_costs.LARGEST_PART, "leaves fewer {}s at worst", "most_left")
MOST_PARTS = Heuristic(
    "most-parts", part_costs.FEWER_PARTS, "can get more different scores", "scores"
)
EXPECTED_SIZE = Heuristic(
    "expected-size", part_costs.SQUARED_SIZES, "leaves fewer {}s on average", "average_left"
)
ENTROPY = Heuristic("entropy", part_costs.N_LOG_N, "spreads the {}s more evenly over its scores")
