"""The quotas of a container, which show neither in the number of cores nor in the total memory."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath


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
