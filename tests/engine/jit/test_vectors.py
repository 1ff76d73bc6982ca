import json
import platform

import llvmlite.binding as llvm
import numpy as np
import pytest
from numba import njit

from keypeg.engine.jit import vectors
from keypeg.engine.jit.lanes import LANES
from keypeg.engine.jit.vectors import bits, convert, count_where, load, store
from tests.support import run

A, B = np.random.default_rng(1).integers(0, 256, (2, LANES), np.uint8)


@njit
def exercise(a, b, rows, floats):
    x, y = load(a, 0), load(b, 0)
    store(rows[0], 0, x * y + 200 - y)
    store(rows[1], 0, (x >> 3 | y << 1) & 0xF7)
    store(rows[2], 0, vectors.minimum(x, y) + vectors.maximum(x, 130))
    store(rows[3], 0, count_where(x, x < y) + convert(x >= 128, np.uint8))
    store(rows[4], 0, vectors.bit_count(x))
    store(floats, 0, convert(x, np.float32) * 0.5)
    word = bits(x > y)
    return word, vectors.bit_count(word), vectors.lowest_bit(word)


def test_each_operation_agrees_with_numpy():
    rows, floats = np.zeros((5, LANES), np.uint8), np.zeros(LANES, np.float32)
    word, count, lowest = exercise(A, B, rows, floats)
    assert (rows[0] == A * B + 200 - B).all()
    assert (rows[1] == (A >> 3 | B << 1) & 0xF7).all()
    assert (rows[2] == np.minimum(A, B) + np.maximum(A, 130)).all()
    assert (rows[3] == A + (A < B) + (A >= 128)).all()
    assert (rows[4] == np.bitwise_count(A)).all()
    assert (floats == A * 0.5).all()
    above = np.flatnonzero(A > B).tolist()
    assert (word, count, lowest) == (sum(1 << lane for lane in above), len(above), above[0])


def test_the_first_lanes_are_the_lowest_bits():
    first_lanes = njit(lambda count: vectors.first_lanes(count))
    for count in (0, 1, 63, 64, 65, 1000):
        assert first_lanes(count) == (1 << min(count, LANES)) - 1


@pytest.mark.sweep
@pytest.mark.skipif(platform.machine() != "x86_64", reason="These are x86 instruction sets.")
def test_the_totals_are_the_same_with_narrower_vectors():
    """The other tests use the widest vectors that the machine has. This uses the next narrower."""
    processor = "haswell" if llvm.get_host_cpu_features().get("avx512bw") else "x86-64"
    older = {"NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": ""}
    for options, total in {
        "--strategy entropy": 20688,
        "--strategy optimal --colors 6": 5625,
        "--strategy optimal --pegs 5 --colors 4": 3954,
    }.items():
        done = run("solve", *options.split(), "--json", env=older)
        assert json.loads(done.stdout)["total"] == total
