"""How many cores and how much memory a search may use.

A container or a service may have less than the machine does, by a quota on its control group.
`loky.cpu_count` would miss a service's quota, since it reads only the topmost group. It also knows
nothing of memory, and is slow to import.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from keypeg.core.errors import TooLargeError
from keypeg.core.rules import Rules
from keypeg.files import MEGABYTE

# These size a transposition table by the score table that it goes with.
_BYTES_PER_SCORE = 4
_MOST_FOR_A_POSITION = 512 * MEGABYTE
# With the largest score table, this keeps a process under 4 GB.
_MOST_FOR_A_BOARD = 2048 * MEGABYTE
_SHARE_OF_MACHINE = 1 / 4
_MOST_SEARCH_THREADS = 64


def core_count() -> int:
    """The cores that the process may run on, but no more than its quota can keep busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, int(min(cores or 1, cpu_quota())))


def search_threads(jobs: int | None) -> int:
    """Each thread of the exact search has a large stack, so there is a limit to them."""
    return min(jobs or core_count(), _MOST_SEARCH_THREADS)


def position_bytes(scores: int, most: int = _MOST_FOR_A_POSITION) -> int:
    """The size of a transposition table that suits a score table of so many entries.

    It does not depend on the machine, because a search with a budget must give one answer on all.
    """
    return min(MEGABYTE + _BYTES_PER_SCORE * scores, most)


def board_bytes(rules: Rules, wanted: int | None) -> int:
    """The size of a whole board's transposition table: as wanted, or else to suit the machine."""
    machine = _machine_bytes()
    if wanted is None:
        fitting = position_bytes(rules.secret_count * rules.guess_count, _MOST_FOR_A_BOARD)
        return min(fitting, int(machine * _SHARE_OF_MACHINE))
    if wanted > machine:
        raise TooLargeError(
            f"The search cannot have {wanted // MEGABYTE:,} MB of memory: "
            f"the machine has {machine // MEGABYTE:,} MB."
        )
    return wanted


def _machine_bytes() -> int:
    import psutil  # the search of a single position, as for a hint, does not need it

    return int(min(psutil.virtual_memory().total, memory_quota()))


@cache
def cpu_quota(root: Path = Path("/")) -> float:
    """The least quota, in cores, of this process's Linux control groups. It may be infinite."""
    quotas = [math.inf]
    for group in _control_groups(root, "cpu"):
        # Version 2 has the quota and its period in one file, and version 1 in two.
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):  # no quota is written as "max" or as -1
                quota, period = map(int, " ".join((group / n).read_text() for n in names).split())
                if quota > 0 and period > 0:
                    quotas.append(quota / period)
    return min(quotas)


def memory_quota(root: Path = Path("/")) -> float:
    """The least limit, in bytes, of this process's Linux control groups. It may be infinite."""
    quotas = [math.inf]
    for group in _control_groups(root, "memory"):
        # Version 2 kills a process at the first, and stalls it at the second. Version 1 has one.
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):  # no limit is written as "max"
                quotas.append(int((group / name).read_text()))
    return min(quotas)


def _control_groups(root: Path, controller: str) -> Iterator[Path]:
    """The process's own groups and all above them, because each of those can set a quota.

    A container may see its own group at the top of the tree, under none of the host's names.
    """
    try:
        lines = (root / "proc/self/cgroup").read_text(errors="replace").splitlines()
    except OSError:
        return
    for line in lines:
        controllers, _, name = line.partition(":")[2].partition(":")
        if not controllers or controller in controllers.split(","):
            top = root / "sys/fs/cgroup" / (controller if controllers else "")
            group = PurePosixPath(name.lstrip("/"))
            yield from (top / each for each in (group, *group.parents))
