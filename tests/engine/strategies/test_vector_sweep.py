import numpy as np

from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import load, splat, store
from keypeg.engine.strategies.part_costs import BY_ENTROPY, N_LOG_N
from keypeg.engine.strategies.vector_sweep import estimate_limit, make_costs, with_part

MOST = 1 << 20


@kernel()
def estimate_each(sizes, costs, estimates, ceilings):
    for start in range(0, len(sizes), LANES):
        store(estimates, start, with_part(BY_ENTROPY, splat(np.float32(0)), load(sizes, start)))
    for size in range(len(sizes)):
        ceilings[size] = estimate_limit(costs.unit, costs.by_size[size])


def test_no_entropy_estimate_is_above_its_limit_or_far_below():
    sizes = np.arange(MOST, dtype=np.float32)
    estimates, ceilings = np.empty_like(sizes), np.empty_like(sizes)
    estimate_each(sizes, make_costs(N_LOG_N, 4, MOST), estimates, ceilings)
    assert (estimates <= ceilings).all()
    assert (ceilings - estimates <= 0.01 * sizes).all()


def test_different_splits_of_equal_entropy_tie_exactly():
    cost = make_costs(N_LOG_N, 4, 100).by_size
    assert cost[6] == 3 * cost[2] + 2 * cost[3]
    assert cost[10] == 5 * cost[2] + 2 * cost[5]
    assert cost[9] == 6 * cost[3]
