"""The full-screen board on a pseudo-terminal. The target for a first screen is 0.6 s."""

import os
import sys
import time
from dataclasses import dataclass

import pexpect

from benchmarks.cases import BenchmarkError, Command, Measure, children_cpu


@dataclass(frozen=True)
class FirstScreen(Command):
    """From launch until the last key of the key bar is drawn. The CPU time includes quitting."""

    def measure(self, python: str = sys.executable) -> Measure:
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "KEYPEG_PLAIN": "0"}
        terminal["NUMBA_CACHE_DIR"] = os.devnull  # or a warm-up would slow the cases that follow
        cpu, start = children_cpu(), time.perf_counter()
        child = pexpect.spawn(
            python,
            ["-m", "keypeg", *self.arguments.split()],
            env={**os.environ, **terminal},
            dimensions=(24, 80),
        )
        try:
            child.expect_exact(["Esc", "ESC"])
            wall = time.perf_counter() - start
            child.sendintr()
            child.expect(pexpect.EOF)
        except (pexpect.EOF, pexpect.TIMEOUT):
            raise BenchmarkError(f"{self.name}: no screen came.") from None
        finally:
            child.close(force=True)
        return Measure(wall, children_cpu() - cpu)


CASES = [
    FirstScreen("first-screen-menu", "", runs=9),
    FirstScreen("first-screen-break", "break", runs=9),
    FirstScreen("first-screen-make", "make", runs=9),
    FirstScreen("first-screen-puzzle", "puzzle", runs=9),
    FirstScreen("first-screen-largest", "break --pegs 12 --colors 16 --guesses 99", runs=9),
]
