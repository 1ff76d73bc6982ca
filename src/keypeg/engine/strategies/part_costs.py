"""What each heuristic charges a guess for the partition that it makes of the candidates.

Costs are integers, so that equal partitions tie whatever the order of their parts.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from keypeg.core.rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


Integers: TypeAlias = "NDArray[np.int64]"

# The cost rules that the vector kernels implement, as values of `CostRule.kernel`.
BY_ORDER, BY_LARGEST, BY_COUNT, BY_SQUARES, BY_ENTROPY = range(5)
LOG_SCALE = 2**32


class CostRule(NamedTuple):
    """`by_size` is given the sizes 0, 1, 2, ... and returns what a part of each size costs.

    A guess costs the sum over its parts, or if `takes_worst`, the highest cost of any part.
    """

    by_size: Callable[[Integers], Integers]
    takes_worst: bool = False
    kernel: int | None = None


def _fixed_point_logs(stop: int) -> Integers:
    """Return log2(n) * LOG_SCALE as an integer, for each n below `stop`.

    Each is a sum of rounded logarithms of primes, so that log 6 is exactly log 2 + log 3. Two
    partitions of equal entropy then get exactly equal costs.
    """
    import numpy as np

    logs = np.zeros(stop, np.int64)
    rest = np.maximum(np.arange(stop), 1)
    for prime in range(2, math.isqrt(stop) + 1):
        power = prime if rest[prime] == prime else stop
        while power < stop:
            logs[power::power] += round(math.log2(prime) * LOG_SCALE)
            rest[power::power] //= prime
            power *= prime
    logs += np.rint(np.log2(rest) * LOG_SCALE).astype(np.int64)  # what is left is 1 or a prime
    return logs


LARGEST_PART = CostRule(lambda sizes: sizes, takes_worst=True, kernel=BY_LARGEST)
FEWER_PARTS = CostRule(lambda sizes: -sizes.clip(max=1), kernel=BY_COUNT)
SQUARED_SIZES = CostRule(lambda sizes: sizes * sizes, kernel=BY_SQUARES)
N_LOG_N = CostRule(lambda sizes: sizes * _fixed_point_logs(len(sizes)), kernel=BY_ENTROPY)
# The kernels play the lowest candidate under this rule, and never look at its costs.
NO_COST = CostRule(lambda sizes: sizes, kernel=BY_ORDER)


def has_kernel(rules: Rules, cost: CostRule) -> bool:
    """Whether the vector kernels serve. They count key pegs, and rely on the classic symmetry."""
    return rules.is_classic and cost.kernel is not None
