"""Waiting for a kernel. The other process is a stand-in that holds the lock, and works or idles."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from numba.core.compiler_lock import global_compiler_lock

from keypeg.engine.control import Control, StoppedError
from keypeg.engine.jit import turns
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.threads import run_each, run_one
from keypeg.files import cache_folder

OTHER = """
import pathlib, sys, time
from keypeg.engine.jit.turns import turn_to_compile
with turn_to_compile(pathlib.Path(sys.argv[1]), 0, print):
    print(flush=True)
    while True:
        {deed}
"""


def double(number):
    return 2 * number


def doubled(control, jobs=1):
    """Call the kernel as a new process would, and say whether it had to be compiled."""
    fresh = kernel(outermost=True)(double)
    assert run_each(fresh, [4] * jobs, jobs, control) == [8] * jobs
    return "loaded" if fresh.stats.cache_hits else "compiled"


@pytest.fixture(autouse=True)
def _slow_compile(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setattr(turns, "estimate", lambda _: turns.Estimate(cpu=20, wall=6000))
    monkeypatch.setattr(turns, "_announced", set())


@contextmanager
def compiled_elsewhere(deed):
    """Yield what ends the other process, once it has written the kernel."""
    doubled(Control())
    [path] = cache_folder().glob("*.kernel")
    aside = path.rename(path.with_name("aside"))
    command = [sys.executable, "-c", OTHER.format(deed=deed), path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other:
        try:
            other.stdout.readline()
            yield lambda: (aside.rename(path), other.kill())
        finally:
            other.kill()


def test_a_wait_says_how_long_it_is_and_can_be_stopped_or_end_in_the_others_kernel():
    notices, stopping = [], Control(on_notice=lambda _: stopping.stop())
    with compiled_elsewhere("pass") as finish:
        with pytest.raises(StoppedError):
            doubled(stopping)
        control = Control(on_notice=lambda notice: (notices.append(notice), finish()))
        assert doubled(control, jobs=2) == "loaded"
    [notice] = notices
    assert re.fullmatch(r"Compiling .*solver, this once: about \d+ (seconds|minutes)\.", notice)
    assert not control.tasks


def test_nobody_waits_for_a_process_that_gets_nowhere():
    with compiled_elsewhere("time.sleep(60)"):
        assert doubled(Control()) == "compiled"


def test_each_compile_is_announced_once_and_shows_how_far_it_is(tmp_path):
    notices, tasks, ticked = [], set(), threading.Semaphore(0)
    control = Control(on_notice=notices.append)

    def compile_slowly():
        with global_compiler_lock, turns.turn_to_compile(tmp_path / "k", 0, control.check):
            for _ in range(2):
                while not ticked.acquire(blocking=False):
                    pass

    def tick():
        if control.tasks:
            tasks.add(control.tasks[0].name)
            ticked.release()

    run_one(compile_slowly, control, tick)
    run_one(compile_slowly, control, tick)
    assert [notice.partition(",")[0] for notice in notices] == [
        "Compiling the solver",
        "Compiling another part of the solver",
    ]
    assert tasks == {"compiling"}
