"""Starting with nothing compiled: each compile, the whole warm-up, and a wait's notice."""

import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial

from benchmarks.cases import WARM_UP, BenchmarkError, Call, Command, MissedTargetError, run_process

_MOST_TIMES_OFF = 1.5


def _warm_up() -> None:
    with tempfile.TemporaryDirectory() as empty:
        run_process([sys.executable, *WARM_UP], env={"NUMBA_CACHE_DIR": empty})


def _check_estimate(arguments: str) -> None:
    """Time a command from its notice to its end. The search itself must take no time."""
    with (
        tempfile.TemporaryDirectory() as empty,
        subprocess.Popen(
            [sys.executable, "-m", "keypeg", *arguments.split()],
            env={**os.environ, "NUMBA_CACHE_DIR": empty},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process,
    ):
        assert process.stderr
        figures = (re.search(r"about (\d+) seconds", line) for line in process.stderr)
        figure, told = next(filter(None, figures), None), time.perf_counter()
        process.communicate()
        waited = time.perf_counter() - told
    if figure is None:
        raise BenchmarkError("The wait was not announced in seconds.")
    if not 1 / _MOST_TIMES_OFF < int(figure[1]) / waited < _MOST_TIMES_OFF:
        raise MissedTargetError(f"A wait of {figure[0]} took {waited:.0f}.")


_cold = partial(Call, runs=1, long=True, warms_up=False)
CASES = [
    Command("compile-heuristic", "solve --json", {"total": 21230}, runs=1, cold=True, long=True),
    Command(
        "compile-search",
        "hint 1122=01 1344=01 --json",  # too many codes for NumPy, but next to no search
        {"method": "search"},
        runs=5,
        cold=True,
        long=True,
        most_of_release=0.6,
    ),
    _cold("warm-up", _warm_up),
    _cold("compile-estimate", partial(_check_estimate, "solve --colors 5 --strategy optimal")),
]
