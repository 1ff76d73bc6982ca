import gc
import os
from importlib.util import find_spec

import pytest
from hypothesis import settings

from keypeg.core.feedback.registry import FEEDBACK_RULES, register
from keypeg.engine import warm_up
from keypeg.engine.jit.patience import Patience
from keypeg.engine.resources import core_count
from tests.toys import TOY_FEEDBACK

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# `make compat` installs no Playwright.
collect_ignore = [] if find_spec("playwright") else ["ui/web/browser"]


def pytest_configure(config):
    """Compiled kernels are shared by all tests, and kept between runs."""
    folder = config.rootpath / config.getini("cache_dir")
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "kernels")
    # Or a command on a pty would start a warm-up, which would outlive the tests.
    warm_up._stamp().parent.mkdir(parents=True, exist_ok=True)
    warm_up._stamp().write_bytes(bytes(warm_up._MOST_TRIES))
    # As in the program itself, these spare idle threads and needless collections.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores uses the time in which a test waits for a process."""
    return core_count() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Compile while the workers collect, or each would do it, and so would each game on a pty."""
    if session.config.pluginmanager.has_plugin("dsession"):
        warm_up.warm_up()


def pytest_collection_finish():
    gc.freeze()  # so that the collector does not go through thousands of tests again and again


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a history of its own, and none sees the developer's terminal settings."""
    monkeypatch.setenv("KEYPEG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHONWARNINGS", "error::DeprecationWarning")  # in child processes too
    for name in ("NO_COLOR", "FORCE_COLOR", "KEYPEG_PLAIN", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(params=["plain", "compiled"])
def plain_or_compiled(request, monkeypatch):
    """Small jobs go to NumPy or to their kernels, whatever the earlier tests have loaded."""
    monkeypatch.setattr(Patience, "lasts", lambda _: request.param == "plain")


@pytest.fixture
def toy_feedback():
    """The one line that adds a feedback rule."""
    for name, feedback in TOY_FEEDBACK.items():
        register(name, feedback)
    yield
    for name in TOY_FEEDBACK:
        del FEEDBACK_RULES[name]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Where OR-Tools cannot be installed, a test that turns out to need it is skipped."""
    try:
        return (yield)
    except Exception as error:
        is_needed = "needs OR-Tools" in str(error) or "No module named 'ortools'" in str(error)
        if is_needed and find_spec("ortools") is None:
            pytest.skip(f"{item.nodeid.partition('[')[0]} needs OR-Tools, which is not installed")
        raise
