"""The exact search. Each total shows that a speed-up changed no result."""

from functools import partial

from benchmarks.cases import Call, Command
from keypeg.core.notation.rows import parse_row
from keypeg.core.presets import PRESETS
from keypeg.engine.values.lookup import position_value
from keypeg.engine.values.search import MOVE_BUDGET


def _optimal(name: str, board: str, total: int, *, long: bool = False) -> Command:
    return Command(
        f"{name}-optimal",
        f"solve {board} --strategy optimal --json",
        expect={"total": total},
        runs=1 if long else 3,
        cold=name == "4x6",
        long=long,
    )


def _value(preset: str, rows: str, budget: int | None, *, found: bool = True) -> None:
    rules = PRESETS[preset]
    value = position_value(rules, [parse_row(rules, row) for row in rows.split()], budget=budget)
    assert (value is not None) == found


CASES = [
    _optimal("4x6", "--preset original", 5625),
    _optimal("4x7", "--colors 7", 11228),
    _optimal("4x8", "--preset standard", 20471),
    _optimal("4x8-within-6", "--preset standard --guesses 6", 20473),
    _optimal("bulls", "--preset bulls", 26274),
    _optimal("zx", "--preset zx", 3575),
    _optimal("5x5", "--pegs 5 --colors 5", 13496),
    _optimal("6x4", "--pegs 6 --colors 4", 17281),
    _optimal("4x9", "--colors 9", 34666, long=True),
    _optimal("4x10", "--colors 10", 55632, long=True),
    _optimal("5x6", "--pegs 5 --colors 6", 36721, long=True),
    Call("value-4x8-1296-codes", partial(_value, "standard", "1111=00 2222=00", None)),
    Call("value-5x8-whole-budget", partial(_value, "super", "12345=21", MOVE_BUDGET, found=False)),
]
