"""The width of the kernels' vectors, for code that lays out tables without loading Numba."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

LANES = 64

Element = TypeVar("Element", bound=np.generic)


def aligned_zeros(shape: tuple[int, ...], kind: type[Element]) -> NDArray[Element]:
    """Like `np.zeros`, but starting on a cache line, so that no vector of bytes straddles two."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    space = np.zeros(size + LANES, np.uint8)
    start = -space.ctypes.data % LANES
    return space[start : start + size].view(kind).reshape(shape)
