"""The kinds of case that a benchmark module can list in its `CASES`."""

import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

WARM_UP = ("-c", "from keypeg.engine.warm_up import warm_up; warm_up()")
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class BenchmarkError(Exception):
    """A run failed or gave a wrong answer, so its time means nothing."""


class MissedTargetError(BenchmarkError):
    """A run was sound, but too slow or too large. The message has its figures."""


class Measure(NamedTuple):
    wall: float
    cpu: float
    megabytes: float | None = None


@dataclass(frozen=True)
class Command:
    """A whole `keypeg` process, given `typed` on its input.

    If `expect` is given, the output must be JSON with those values. A `cold` case starts with
    nothing compiled. A `long` one runs only when it is asked for. One that `needs` an environment
    variable is skipped without it.
    """

    name: str
    arguments: str
    expect: Mapping[str, object] = field(default_factory=dict)
    typed: str = ""
    runs: int = 5
    cold: bool = False
    long: bool = False
    needs: str = ""
    # The targets: in CPU seconds, as a share of those of release 1.1.0, and as a lead over a peer.
    most_cpu: float | None = None
    most_of_release: float | None = None
    least_lead: float | None = None

    def measure(self, python: str = sys.executable) -> Measure:
        command = [python, "-m", "keypeg", *map(os.path.expandvars, shlex.split(self.arguments))]
        with tempfile.TemporaryDirectory() as empty:
            env = {"NUMBA_CACHE_DIR": empty} if self.cold else None
            measure, output = run_process(command, self.typed, env)
        for key, expected in self.expect.items():
            if (found := json.loads(output)[key]) != expected:
                raise BenchmarkError(f"{self.name}: {key} is {found}, not {expected}.")
        return measure


@dataclass(frozen=True)
class Call:
    """A function in this process, for what a player waits for once everything is loaded."""

    name: str
    function: Callable[[], object]
    runs: int = 5
    long: bool = False
    most_cpu: float | None = None  # the target, in seconds, for the median of the runs
    needs: str = ""
    warms_up: bool = True  # with a run that is not counted

    def measure(self) -> Measure:
        wall, cpu = time.perf_counter(), time.process_time()
        self.function()
        return Measure(time.perf_counter() - wall, time.process_time() - cpu)


def run_process(
    command: Sequence[str], typed: str = "", env: Mapping[str, str] | None = None
) -> tuple[Measure, str]:
    """Run a command, and return its wall time, CPU time and peak memory, and its output."""
    with (
        tempfile.TemporaryFile("w+") as given,
        tempfile.TemporaryFile("w+", errors="replace") as output,
        tempfile.TemporaryFile("w+", errors="replace") as errors,
    ):
        given.write(typed)
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=given, stdout=output, stderr=errors, env={**os.environ, **(env or {})}
        )
        cpu, megabytes = wait_for(process)
        wall = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            failure = f"{shlex.join(command)} ended with status {process.returncode}."
            raise BenchmarkError(f"{failure}\n{errors.read()}".strip())
        return Measure(wall, cpu, megabytes), output.read()


def wait_for(process: subprocess.Popen[Any]) -> tuple[float, float]:
    """Wait until a process has ended, and return its CPU time and its peak memory in MB."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _MAXRSS_UNIT / 2**20


def children_cpu() -> float:
    """The CPU time of all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
