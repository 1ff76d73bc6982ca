"""The strategies that look one guess ahead. Each total shows that a speed-up changed no result."""

from benchmarks.cases import Call, Command
from keypeg.core.rules import STANDARD


def _solve(board: str, strategy: str, total: int, *, runs: int = 7, long: bool = False) -> Command:
    pegs, colors = board.split("x")
    return Command(
        f"{board}-{strategy}",
        f"solve --pegs {pegs} --colors {colors} --strategy {strategy} --json",
        expect={"total": total},
        runs=runs,
        long=long,
    )


def _rank_every_guess() -> None:
    """The worst case for a move on `standard`: every guess against every code, with no symmetry."""
    from keypeg.engine.codes import guess_array, secret_array
    from keypeg.engine.control import Control
    from keypeg.engine.strategies.part_costs import N_LOG_N
    from keypeg.engine.strategies.shortlist import rank_guesses

    rank_guesses(STANDARD, secret_array(STANDARD), guess_array(STANDARD), N_LOG_N, 5, Control())


CASES = [
    _solve("4x6", "knuth", 5801),
    _solve("5x8", "knuth", 183966),
    _solve("5x8", "most-parts", 181834),
    _solve("5x8", "expected-size", 180287),
    _solve("5x8", "entropy", 179863),
    _solve("6x9", "most-parts", 3418761, runs=3),
    _solve("6x9", "knuth", 3417414, runs=1, long=True),
    _solve("5x16", "most-parts", 8864924, runs=1, long=True),
    _solve("12x3", "most-parts", 3187624, runs=1, long=True),
    Call("4x8-one-move", _rank_every_guess),
]
