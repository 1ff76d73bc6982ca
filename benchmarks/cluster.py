"""One proof on two threads, and on two Dask workers of one thread each.

The CPU time of the cluster is that of all four processes from their start: the client, the
scheduler and both workers. The target is at most 1.5 times that of the two threads.
"""

import shlex
import sys
import tempfile
import time
from dataclasses import dataclass, replace

from benchmarks.cases import Command, Measure, children_cpu
from benchmarks.loopback_cluster import LoopbackCluster

_PROOF = "solve --pegs 5 --colors 6 --strategy optimal --json"
_TOTAL = {"total": 36721}


@dataclass(frozen=True)
class OnTwoThreads(Command):
    """With a checkpoint, the threads answer the same kind of pieces as a cluster does."""

    def measure(self, python: str = sys.executable) -> Measure:
        with tempfile.TemporaryDirectory() as folder:
            more = f"--jobs 2 --checkpoint {shlex.quote(folder)}/ledger"
            return Command.measure(replace(self, arguments=f"{self.arguments} {more}"), python)


@dataclass(frozen=True)
class OnTwoWorkers(Command):
    def measure(self, python: str = sys.executable) -> Measure:
        began, cpu_before = time.perf_counter(), children_cpu()
        with LoopbackCluster() as cluster:
            cluster.add_worker()
            cluster.add_worker()
            more = f"--scheduler {cluster.address}"
            Command.measure(replace(self, arguments=f"{self.arguments} {more}"), python)
        return Measure(time.perf_counter() - began, children_cpu() - cpu_before)


CASES = [
    OnTwoThreads("5x6-two-threads", _PROOF, _TOTAL, runs=1, long=True),
    OnTwoWorkers("5x6-two-workers", _PROOF, _TOTAL, runs=1, long=True),
]
