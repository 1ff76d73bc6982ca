"""Compiling in the background, on a real terminal and with an empty cache."""

import os
import signal
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pexpect
import psutil
import pytest

from keypeg.engine import warm_up
from tests.support import on_a_terminal, run, wait_until

# Prints the kernels that the warm-up cannot load from the disk, those that it does not use, and
# those that some board needs for other types.
MISSED_KERNELS = """
import gc, importlib, pkgutil
import keypeg, keypeg.engine
from keypeg.engine.jit.kernel_cache import KernelCache
from keypeg.engine.warm_up import warm_up
KernelCache.save_overload = lambda self, *_: print("compiled", self._dispatcher.__name__)
warm_up()
for module in pkgutil.walk_packages(keypeg.engine.__path__, "keypeg.engine."):
    if "cluster" not in module.name:  # Dask may be missing
        importlib.import_module(module.name)
for cache in [each for each in gc.get_objects() if type(each) is KernelCache]:
    if not cache._dispatcher.signatures:
        print("unused", cache._dispatcher.__name__)
KernelCache.load_overload = lambda self, *_: print("needed", self._dispatcher.__name__)
keypeg.review(["1112=10", "1344=01", "3526=12"])
keypeg.hint(["1112=10"], strategy="entropy")
keypeg.hint(["1112=10"], keypeg.Rules(guesses=4))
keypeg.hint(["0123=01"], "bulls", strategy="knuth")
keypeg.hint(["112233=11"], keypeg.Rules(6))
small = keypeg.Rules(3, "12345")
for rules in [
    small,
    keypeg.Rules(5, "123"),
    small.vary(hard=True),
    small.vary(pegs=5, colors=3, hard=True),
    small.vary(repeats=False),
    keypeg.Rules(3, "12345", codes=tuple(small.secret_space)[:110]),
    small.vary(feedback="marks"),
    small.vary(feedback="marks", wordle_hard=True),
]:
    keypeg.solve(rules, "optimal")
    keypeg.solve(rules, "entropy")
keypeg.solve(small).losses()
"""


def test_another_process_loads_every_kernel_that_the_warm_up_has_compiled_and_needs_no_other():
    warm_up.warm_up()
    assert subprocess.check_output([sys.executable, "-c", MISSED_KERNELS], text=True) == ""


@pytest.fixture
def warm_ups(tmp_path, monkeypatch):
    """List the processes that are filling this test's empty cache."""

    def running():
        processes = psutil.process_iter(["cmdline"])
        return [
            each
            for each in processes
            if (words := each.info["cmdline"])
            and warm_up.__name__ in words
            and Path(words[-1]).is_relative_to(tmp_path)
        ]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")
    yield running
    for process in running():
        with suppress(psutil.NoSuchProcess):
            process.kill()


def version_on_a_terminal():
    with closing(on_a_terminal("--version")) as command:
        command.expect(pexpect.EOF)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_one_warm_up_outlives_any_command_on_a_terminal_and_holds_nothing_of_it(warm_ups, tmp_path):
    run("--version")
    assert not warm_ups()
    version_on_a_terminal()
    [first] = warm_ups()
    wait_until(lambda: any(file.path.endswith(".lock") for file in first.open_files()))
    version_on_a_terminal()
    assert warm_ups() == [first]
    assert first.nice() > os.nice(0) or first.nice() == 19
    assert (first.terminal(), first.cwd()) == (None, "/")
    assert {Path(f"/proc/{first.pid}/fd/{n}").readlink() for n in range(3)} == {Path(os.devnull)}
    assert first.environ()["NUMBA_CACHE_DIR"] == str(tmp_path / "cache")

    first.send_signal(signal.SIGKILL)
    wait_until(lambda: not warm_ups())
    wait_until(lambda: version_on_a_terminal() or warm_ups())

    warm_up._stamp().unlink()
    wait_until(lambda: not warm_ups())


@pytest.fixture
def starts(tmp_path, monkeypatch):
    """How many of twenty commands start a process. It does nothing, as if it had failed."""

    def count():
        started = []
        monkeypatch.setattr(warm_up, "_start_process", started.append)
        for _ in range(20):
            warm_up.warm_up_in_background()
        return len(started)

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return count


def test_a_warm_up_that_always_fails_is_given_up(starts):
    assert [starts(), starts()] == [5, 0]


def test_none_starts_where_nothing_can_be_kept(starts, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way, even for the superuser")
    assert starts() == 0


def test_none_starts_once_one_has_finished(starts, monkeypatch):
    for name in ("warm_up", "_lower_priority", "_end_without"):
        monkeypatch.setattr(warm_up, name, lambda *_: None)
    monkeypatch.setattr(warm_up, "_start_process", warm_up._main)
    warm_up.warm_up_in_background()
    assert starts() == 0


def test_one_that_finds_another_running_is_no_failed_try(starts, monkeypatch):
    def lose_the_race(stamp):
        with warm_up._sole_turn(stamp):
            warm_up._main(stamp)

    monkeypatch.setattr(warm_up, "_lower_priority", lambda: None)
    monkeypatch.setattr(warm_up, "_start_process", lose_the_race)
    warm_up.warm_up_in_background()
    assert starts() == 5
