"""Compiling the kernels before they are needed, so that a first hint or review does not wait.

The work is done in a process of its own, at low priority, which outlives the command that started
it. It fills the cache on disk, and takes turns there with any command that compiles too.

Each installation has a stamp in the cache, whose size counts the times that its warm-up was
started. One that was killed is started again, but not for ever, and one that finishes fills the
stamp. The stamp only spares a process: whether a kernel is current is decided when it is loaded.
"""

import gc
import os
import sys
import threading
import time
import zlib
from contextlib import AbstractContextManager, suppress
from importlib.util import find_spec
from pathlib import Path

from keypeg.files import cache_folder

_MOST_TRIES = 5
_NICENESS = 5
_SECONDS_BETWEEN_LOOKS = 0.5


def warm_up() -> None:
    """Use each kernel on a tiny board, likeliest first. A test fails if one is left out."""
    from keypeg.core.rules import Rules
    from keypeg.engine.codes import guess_array, secret_array
    from keypeg.engine.control import Control
    from keypeg.engine.exact.kernel.joint_sweep import sweep_openings
    from keypeg.engine.exact.kernel.score_table import build_table
    from keypeg.engine.exact.ledger.piece_solver import Exchange
    from keypeg.engine.exact.search import ExactSearch
    from keypeg.engine.exact.wins import most_wins
    from keypeg.engine.limits import NO_LIMIT
    from keypeg.engine.position import Position
    from keypeg.engine.solve import solve
    from keypeg.engine.strategies.registry import choose

    def search(rules: Rules) -> ExactSearch:
        secrets, control = secret_array(rules)[:256], Control()  # the fewest that use anagrams
        table = build_table(rules, secrets, guess_array(rules), control)
        search = ExactSearch(rules, table, control)
        search.total(search.question(guesses_left=1), jobs=1)
        return search

    rules = Rules(4, "1234")  # a smaller one would be left to NumPy
    plain = search(rules)
    choose(rules, (), "knuth")
    most_wins(Position(rules, ()), guesses_left=3)
    search(rules.vary(hard=True))
    search(Rules(5, "123456"))  # with anagrams
    solve(rules, "knuth")
    sweep_openings(plain.table, plain.transpositions, NO_LIMIT, jobs=1, control=plain.control)
    exchange = Exchange(plain.transpositions)
    exchange.receive(b"")
    exchange.absorb()


def warm_up_in_background() -> None:
    """Start the process, unless it is running, has finished, or has failed too often."""
    # If this fails, each kernel is still compiled when it is needed.
    with suppress(OSError, RuntimeError):  # the second is for a home folder that cannot be found
        stamp = _stamp()
        if not (stamp.exists() and stamp.stat().st_size >= _MOST_TRIES) and _count_a_try(stamp):
            _start_process(stamp)


def _stamp() -> Path:
    """Every command asks for this, so it looks only at the files that kernels are made from."""
    files = [
        f"{folder}/{name}"
        for folder, _, names in os.walk(Path(__file__).parent)
        for name in names
        if name.endswith(".py")
    ]
    files += [spec.origin for spec in map(find_spec, ("numba", "numpy")) if spec and spec.origin]
    newest = max(map(os.path.getmtime, files), default=0)
    installation = zlib.crc32(ascii((sys.version, __file__, newest)).encode())
    return cache_folder().absolute() / f"warm-{installation:08x}"


def _sole_turn(stamp: Path) -> AbstractContextManager[None]:
    """The system frees this lock however its holder ends."""
    from locket import lock_file

    lock: AbstractContextManager[None] = lock_file(stamp.with_name("warm-up.lock"), timeout=0)
    return lock


def _count_a_try(stamp: Path) -> bool:
    """Return False if a warm-up is running. A folder that cannot be written fails here."""
    from locket import LockError

    stamp.parent.mkdir(parents=True, exist_ok=True)
    with suppress(LockError), _sole_turn(stamp):
        with stamp.open("ab") as file:
            file.write(b".")
        return True
    return False


def _start_process(stamp: Path) -> None:
    """It holds neither the command's streams nor its folder, and gets none of its signals."""
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    process = subprocess.Popen(
        # With -P, no module is taken from the folder in which it runs.
        [sys.executable, "-P", "-m", __name__, stamp],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=stamp.anchor,
        env=_environment_for_another_folder(),
        start_new_session=True,
        creationflags=flags,
    )
    threading.Thread(target=process.wait, daemon=True).start()  # or it would stay as a zombie


def _environment_for_another_folder() -> dict[str, str]:
    def absolute(path: str) -> str:
        return str(Path(path).expanduser().absolute())

    environment = dict(os.environ)
    for name in filter(environment.get, ("KEYPEG_HOME", "NUMBA_CACHE_DIR")):
        environment[name] = absolute(environment[name])
    if paths := environment.get("PYTHONPATH"):
        environment["PYTHONPATH"] = os.pathsep.join(map(absolute, paths.split(os.pathsep)))
    return environment


def _lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
        with suppress(OSError):  # Linux may share the cores out among sessions first
            Path("/proc/self/autogroup").write_text(str(_NICENESS))


def _end_without(stamp: Path) -> None:
    """Whoever deletes the cache does not want it to be filled again behind their back."""
    while stamp.exists():
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(0)


def _main(stamp: Path) -> None:
    from locket import LockError

    _lower_priority()
    gc.disable()  # collecting would take a tenth of the time
    try:
        with _sole_turn(stamp):
            threading.Thread(target=_end_without, args=[stamp], daemon=True).start()
            warm_up()
            os.truncate(stamp, _MOST_TRIES)
    except LockError:  # several were started at once, so this one does not count as a try
        os.truncate(stamp, stamp.stat().st_size - 1)


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
