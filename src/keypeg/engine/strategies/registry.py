"""Every strategy, by name. Commands, settings and stored games know a strategy by its name."""

from keypeg.core.checks import check_choice
from keypeg.engine.strategies import heuristics, perfect
from keypeg.engine.strategies.base import Strategy

STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy
    for strategy in (
        perfect.Auto(),
        heuristics.LowestCandidate(),
        heuristics.KNUTH,
        heuristics.MOST_PARTS,
        heuristics.EXPECTED_SIZE,
        heuristics.ENTROPY,
        perfect.Optimal(),
        heuristics.RandomCandidate(),
    )
}


def strategy_names(*, for_hints: bool = False, for_solve: bool = False) -> tuple[str, ...]:
    """List the strategies, or only those that can give hints or can be solved."""
    return tuple(
        name
        for name, strategy in STRATEGIES.items()
        if (strategy.gives_hints or not for_hints) and (strategy.is_solvable or not for_solve)
    )


def strategy_named(
    name: str | Strategy, *, for_hints: bool = False, for_solve: bool = False
) -> Strategy:
    """Look a strategy up. This never loads code, and one that is no name stands for itself."""
    if isinstance(name, Strategy):
        return name
    check_choice("strategy", name, strategy_names(for_hints=for_hints, for_solve=for_solve))
    return STRATEGIES[name]


GAME_STRATEGIES = strategy_names()
