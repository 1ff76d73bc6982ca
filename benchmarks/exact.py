"""The exact search. Each total shows that a speed-up changed no result."""

from functools import partial

from benchmarks.cases import Call, Command
from keypeg.core.rules import Rules
from keypeg.engine.limits import MOVE_BUDGET, NO_LIMIT
from keypeg.engine.values import by_new_search
from keypeg.reading.rows import parse_rows


def _optimal(name: str, board: str, total: int, *, long: bool = False) -> Command:
    return Command(
        f"{name}-optimal",
        f"solve {board} --strategy optimal --json",
        expect={"total": total},
        runs=1 if long else 3,
        long=long,
    )


def _value(colors: int, rows: str, total: int | None, budget: int | None = None) -> None:
    """Search with no book and no cache. The total is None if the budget runs out."""
    # NumPy would count towards the memory of every process that the runner starts.
    from keypeg.engine.position import Position

    rules = Rules(rows.index("="), "12345678"[:colors])
    position = Position(rules, parse_rows(rules, rows.split()))
    value = by_new_search(position, None, NO_LIMIT, budget)
    assert (value and value.total) == total


CASES = [
    _optimal("4x6", "--preset original", 5625),
    _optimal("4x7", "--colors 7", 11228),
    _optimal("4x8", "--preset standard", 20471),
    _optimal("4x8-within-6", "--preset standard --guesses 6", 20473),
    _optimal("bulls", "--preset bulls", 26274),
    _optimal("zx", "--preset zx", 3575),
    _optimal("5x5", "--pegs 5 --colors 5", 13496),
    _optimal("6x4", "--pegs 6 --colors 4", 17281),
    _optimal("5x8-recorded", "--preset super", 178292),
    _optimal("4x9", "--colors 9", 34666, long=True),
    _optimal("4x10", "--colors 10", 55632, long=True),
    _optimal("5x6", "--pegs 5 --colors 6", 36721, long=True),
    _optimal("6-of-6", "--pegs 6 --colors 6 --no-repeats --guess-repeats allow", 3827, long=True),
    Call("value-4x8-1296-codes", partial(_value, 8, "1111=00 2222=00", 5625)),
    Call("value-5x8-whole-budget", partial(_value, 8, "12345=21", None, MOVE_BUDGET)),
    Call("value-5x7-1614-codes", partial(_value, 7, "11223=12", 6604), runs=1, long=True),
    Call("value-5x8-1344-codes", partial(_value, 8, "11223=21", 5521), runs=1, long=True),
]
