"""The compiler and its cache, on two small modules that are loaded afresh for each call."""

import sys
from types import ModuleType

import pytest
from numba.core.compiler import CompileResult

from keypeg.engine.jit import compiler, kernel_cache
from keypeg.files import cache_folder

SOURCES = {
    "toy_constants": "STEP, UNUSED = 1, 0",
    "toy_callee": """
from typing import NamedTuple
import numpy as np
import toy_constants
from keypeg.engine.jit.compiler import kernel
TABLE = np.zeros(2000, np.int64)
class Pair(NamedTuple):
    first: int; second: int
def plain(): return 5
@kernel(inner=True)
def step(number, more=0):
    "One more."
    return number + more + toy_constants.STEP + TABLE[1000]
""",
    "toy": """
from keypeg.engine.jit.compiler import kernel
from toy_callee import Pair, step
@kernel(outermost=True)
def caller(pair): return step(pair.first)
""",
}
COLD, WARM = ("compiled", 11), ("loaded", 11)


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")

    def call(old="", new=""):
        for name, source in SOURCES.items():
            monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
            exec(source.replace(old, new), vars(module))
        result = module.caller(module.Pair(10, 20))
        return "loaded" if module.caller.stats.cache_hits else "compiled", result

    return call


def test_the_cache_serves_until_a_file_is_damaged(toy, home):
    assert [toy(), toy()] == [COLD, WARM]
    [file] = (home / "kernels").glob("*.kernel")
    file.write_bytes(file.read_bytes()[:-100])
    assert [toy(), toy()] == [COLD, WARM]


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("= 1, 0", "= 2, 0", 12),
        ("number + more", "number * more", 1),
        ("more=0", "more=3", 14),
        ("np.int64)", "np.int64); TABLE[1000] = 4", 15),
        ("first: int; second: int", "second: int; first: int", 21),
        ("inner=True", "inline=True", 11),
    ],
    ids=["constant", "callee", "default", "array", "fields", "option"],
)
def test_a_change_to_what_a_kernel_reaches_is_noticed(toy, old, new, result):
    toy()
    assert toy(old, new) == ("compiled", result)


def test_no_other_change_costs_a_compile(toy):
    toy()
    assert toy("= 1, 0", "= 1, 7") == WARM
    assert toy("return 5", "return 6") == WARM
    assert toy("One more.", "Another docstring.") == WARM
    assert toy("TABLE =", "# A comment.\nimport keypeg.game\nTABLE =") == WARM


def test_a_change_to_the_compiler_is_noticed(toy, monkeypatch, tmp_path):
    monkeypatch.setattr(kernel_cache, "_tools", kernel_cache._tools.__wrapped__)
    monkeypatch.setattr(kernel_cache, "__file__", str(tmp_path / "kernel_cache.py"))
    assert [toy(), toy()] == [COLD, COLD], "With no source, nothing is known to be current."
    for name in ("compiler.py", "kernel_cache.py", "references.py", "vectors.py"):
        (tmp_path / name).touch()
    assert [toy(), toy()] == [COLD, WARM]
    (tmp_path / "vectors.py").write_text("LANES = 32")
    assert toy() == COLD


def test_a_changed_internal_of_numba_costs_only_a_compile(toy, monkeypatch):
    for internal in ("_reduce", "_rebuild"):
        with monkeypatch.context() as changed:
            changed.delattr(CompileResult, internal)
            assert [toy(), toy()] == [COLD, COLD]
    assert toy() == WARM


def test_an_inner_kernel_still_links_if_numba_lacks_an_internal(toy, monkeypatch):
    monkeypatch.setattr(compiler, "_INTERNALS", ("gone",))
    assert toy() == COLD


def test_a_cache_folder_that_cannot_be_written(toy, home):
    home.write_text("a file is in the way, even for the superuser")
    assert [toy(), toy()] == [COLD, COLD]


def test_where_the_cache_lives(monkeypatch, home, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "numba"))
    assert cache_folder().is_relative_to(tmp_path / "numba")
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    assert cache_folder().is_relative_to(home)
    monkeypatch.delenv("KEYPEG_HOME")
    assert "keypeg" in cache_folder().parts
    assert not cache_folder().is_relative_to(tmp_path)
    if sys.platform == "linux":
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        assert cache_folder() == tmp_path / "keypeg" / "kernels"
