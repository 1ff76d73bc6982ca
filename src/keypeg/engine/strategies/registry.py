"""Every strategy by its name, which is how commands, settings and stored games know it."""

from collections.abc import Sequence
from random import Random

from keypeg.core.checks import check_choice
from keypeg.core.rules import Rules
from keypeg.core.scores import Row
from keypeg.engine.control import Control
from keypeg.engine.limits import check_can_find_codes, check_cpsat_installed
from keypeg.engine.strategies import heuristics, perfect
from keypeg.engine.strategies.strategy import Choice, Strategy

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
    """Look a name up, or pass a strategy through. This never loads a user's code."""
    if isinstance(name, Strategy):
        return name
    check_choice("strategy", name, strategy_names(for_hints=for_hints, for_solve=for_solve))
    return STRATEGIES[name]


GAME_STRATEGIES = strategy_names()


def check_playable(rules: Rules, strategy: str | Strategy, rows: Sequence[Row] = ()) -> None:
    """Raise at once if this strategy cannot play this board.

    After some rows only the position's size counts, which the strategy checks when it picks.
    """
    if not rows:
        strategy_named(strategy).check(rules)
    check_can_find_codes(rules)
    check_cpsat_installed(rules)


def choose(
    rules: Rules,
    rows: Sequence[Row],
    strategy: str = "auto",
    *,
    guesses_left: int | None = None,
    rng: Random | None = None,
    control: Control | None = None,
) -> Choice | None:
    """Return the next guess, or None if no code fits. `guesses_left=None` means no limit.

    A book is tried before the position is worked out, so a book move imports no NumPy.
    """
    check_playable(rules, strategy, rows)
    chooser = strategy_named(strategy)
    if choice := chooser.from_book(rules, rows, guesses_left):
        return choice
    from keypeg.engine.position import Position

    position = Position(rules, rows, control)
    return chooser.choose(position, guesses_left, rng) if position.any_code() else None
