"""One proof on two threads, and on two Dask workers of one thread each.

The CPU time of the cluster is that of all four processes from their start: the client, the
scheduler and both workers. The target is at most 1.5 times that of the two threads.
"""

import resource
import shlex
import sys
import tempfile
import time
from dataclasses import dataclass, replace

from benchmarks.cases import Command, Measure
from benchmarks.loopback_cluster import LoopbackCluster

_PROOF = "solve --pegs 5 --colors 6 --strategy optimal --json"
_TOTAL = {"total": 36721}


@dataclass(frozen=True)
class OnTwoThreads(Command):
    """With a checkpoint, the threads answer the same kind of pieces as a cluster does."""

    def measure(self, python: str = sys.executable) -> Measure:
        with tempfile.TemporaryDirectory() as folder:
            more = f"--jobs 2 --checkpoint {shlex.quote(folder)}/ledger"
            return Command.measure(replace(self, arguments=f"{self.arguments} {more}"))


@dataclass(frozen=True)
class OnTwoWorkers(Command):
    def measure(self, python: str = sys.executable) -> Measure:
        began, cpu_before = time.perf_counter(), _children_cpu()
        with LoopbackCluster() as cluster:
            cluster.add_worker()
            cluster.add_worker()
            Command.measure(
                replace(self, arguments=f"{self.arguments} --scheduler {cluster.address}")
            )
        return Measure(time.perf_counter() - began, _children_cpu() - cpu_before)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


CASES = [
    OnTwoThreads("5x6-two-threads", _PROOF, _TOTAL, runs=1, long=True),
    OnTwoWorkers("5x6-two-workers", _PROOF, _TOTAL, runs=1, long=True),
]
