"""The width of the kernels' vectors, and arrays that are aligned to it. This loads no Numba."""

import math
import mmap
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

LANES = 64

Element = TypeVar("Element", bound=np.generic)


def aligned_zeros(shape: tuple[int, ...], kind: type[Element]) -> NDArray[Element]:
    """Like `np.zeros`, but starting on a cache line, so that no vector of bytes straddles two."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    space = np.zeros(size + LANES, np.uint8)
    start = -space.ctypes.data % LANES
    return space[start : start + size].view(kind).reshape(shape)


def lazy_zeros(shape: tuple[int, ...], kind: DTypeLike) -> NDArray[Any]:
    """Aligned zeros whose pages are cleared when first used, for room that is mostly left unused.

    Clearing all of a search's stack takes longer than most searches do.
    """
    size = math.prod(shape) * np.dtype(kind).itemsize
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), kind).reshape(shape)
