"""Taking turns to compile a kernel, and telling how long that will be.

A process that lacks a kernel takes the kernel's lock, so any other waits for the file and does not
do the work again. But the first may be the warm-up, which gets little of a busy machine, or it may
be suspended. So whoever waits follows its CPU clock, and goes ahead if that would be sooner.

The time that a compile takes grows with the bytecode that goes into it. To learn how fast this
computer is just now, a fixed small share of as much work is done first, and timed.
"""

import copy
import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from locket import LockError, lock_file

from keypeg.engine.control import Control, Task

# Like most of Numba's work, copying this is many small calls in Python.
_SAMPLE = {name: [(number, [name]) for number in range(4)] for name in "abcdefgh"}
# A byte of bytecode takes as long to compile as so many copies. The benchmark `compile-estimate`
# checks this.
_COPIES_PER_BYTE = 2.3
_SHARE_TIMED = 1 / 200
# Numba's own start costs as much as so many bytes.
_BYTES_TO_START = 1500

_SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_TRIES = 0.6, 0.1
# So much of each look counts, so that a moment's load does not throw away another's work.
_WEIGHT_OF_A_LOOK = 0.25
_SLOWEST_PACE = 0.0001
# Waiting spares a core, so it may take this many times as long as compiling would.
_MOST_WAIT_FACTOR = 1.5
# A compile that has outlasted its estimate is taken to have this share of it left.
_LEAST_LEFT = 0.1
_SECONDS_UNANNOUNCED = 2


class Estimate(NamedTuple):
    """The seconds that a compile would take here. A busy machine makes `wall` the longer."""

    cpu: float
    wall: float


def estimate(code_bytes: int) -> Estimate:
    copies = (_BYTES_TO_START + code_bytes) * _COPIES_PER_BYTE
    times = []
    for _ in range(int(copies * _SHARE_TIMED)):
        began = time.perf_counter()
        copy.deepcopy(_SAMPLE)
        times.append(time.perf_counter() - began)
    # Other work interrupts only a few of them.
    return Estimate(copies * statistics.median(times), copies * statistics.fmean(times))


class _Compile:
    """Follows a compile by the CPU time that has been spent on it, here or in another process."""

    def __init__(self, cpu_seconds: float, spent: Callable[[], float]) -> None:
        self._cpu_seconds, self._spent = cpu_seconds, spent
        self._last_look: tuple[float, float, float | None] = time.monotonic(), spent(), None

    def seconds_left(self) -> float | None:
        """None until its pace is known, which is the share of a core that it gets."""
        (looked, spent, pace), now = self._last_look, time.monotonic()
        if now - looked >= _SECONDS_BETWEEN_LOOKS:
            before, spent = spent, self._spent()
            latest = min(1, max(0, spent - before) / (now - looked))
            pace = latest if pace is None else pace + _WEIGHT_OF_A_LOOK * (latest - pace)
            self._last_look = now, spent, pace
        left = max(self._cpu_seconds - spent, _LEAST_LEFT * self._cpu_seconds)
        return None if pace is None else left / max(pace, _SLOWEST_PACE)


@dataclass(eq=False)
class _Wait:
    """The wait for one kernel. It has `told` these listeners how long it will be."""

    seconds_left: Callable[[], float | None] = lambda: None
    began: float = field(default_factory=time.monotonic)
    told: list[Callable[[str], None]] = field(default_factory=list)


# Numba compiles in one thread at a time. The first wait includes those for the kernels it calls.
_waits: list[_Wait] = []
_announced: set[_Wait] = set()


@contextmanager
def turn_to_compile(path: Path, code_bytes: int, check: Callable[[], None]) -> Iterator[None]:
    """Wait while another process is writing this kernel. `check` may raise, to end the wait."""
    lock, note = lock_file(path.with_suffix(".lock"), timeout=0), path.with_suffix(".compiler")
    with ExitStack() as stack:
        _waits.append(wait := _Wait())
        stack.callback(_waits.remove, wait)
        own, other = estimate(code_bytes), None
        with suppress(OSError):  # where nothing can be kept, each process compiles for itself
            path.parent.mkdir(parents=True, exist_ok=True)
            while True:
                with suppress(LockError):
                    stack.enter_context(lock)
                    note.write_text(f"{os.getpid()} {time.process_time()}")
                    break
                check()
                other = other or _Compile(own.cpu, lambda: _cpu_spent(note))
                if (left := other.seconds_left()) is not None:
                    if left > _MOST_WAIT_FACTOR * own.wall:
                        break
                    wait.seconds_left = partial(float, left)
                time.sleep(_SECONDS_BETWEEN_TRIES)
        at_start = time.process_time()
        wait.seconds_left = _Compile(own.cpu, lambda: time.process_time() - at_start).seconds_left
        yield


def _cpu_spent(note: Path) -> float:
    """A process that cannot be seen, such as one on another machine, seems to do nothing."""
    import psutil

    with suppress(OSError, ValueError, psutil.Error):
        process, at_start = note.read_text().split()
        clock = psutil.Process(int(process)).cpu_times()
        return float(clock.user + clock.system) - float(at_start)
    return 0


class WaitReporter:
    """Tells a control how long the present wait will be, once, and then how far it has come."""

    def __init__(self, control: Control) -> None:
        self._control, self._task = control, Task("compiling", 100)

    def report(self) -> None:
        wait = next(iter(_waits), None)
        if wait is None or (left := wait.seconds_left()) is None:
            return
        if self._task not in self._control.tasks:
            self._control.tasks.append(self._task)
        waited = time.monotonic() - wait.began
        self._task.done = int(100 * waited / (waited + left))
        if left >= _SECONDS_UNANNOUNCED and self._control.on_notice not in wait.told:
            wait.told.append(self._control.on_notice)
            what = "another part of the solver" if _announced - {wait} else "the solver"
            _announced.add(wait)
            self._control.on_notice(f"Compiling {what}, this once: {_roughly(left)}.")

    def end(self) -> None:
        if self._task in self._control.tasks:
            self._control.tasks.remove(self._task)


def _roughly(seconds: float) -> str:
    if seconds >= 90:
        return f"about {round(seconds / 60)} minutes"
    return f"about {round(seconds) if seconds < 10 else 5 * round(seconds / 5)} seconds"
