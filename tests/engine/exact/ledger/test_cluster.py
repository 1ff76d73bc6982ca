"""A real Dask scheduler and real worker processes, on loopback."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import pytest

import keypeg
from benchmarks.loopback_cluster import LoopbackCluster
from keypeg.core.errors import KeypegError
from keypeg.core.rules import STANDARD
from keypeg.engine.exact.ledger import cluster, plan
from keypeg.engine.exact.ledger.audit import summarize
from keypeg.engine.exact.ledger.checkpoint import read_ledger
from tests.support import KEYPEG, run, sweep, wait_until, without_signs_of_life

distributed = pytest.importorskip("distributed")

FIVE = STANDARD.vary(colors=5)
OPTIMAL = ["solve", "--strategy", "optimal"]
# On a worker that has run this, a search goes on until it is stopped.
NEVER_ENDING = """
import time
from keypeg.engine.exact.ledger.piece_solver import PieceSolver
def search(solver, piece, control):
    while True:
        control.check()
        time.sleep(0.01)
PieceSolver.real_answer, PieceSolver._answer = PieceSolver._answer, search
"""
ENDING = """
from keypeg.engine.exact.ledger.piece_solver import PieceSolver
PieceSolver._answer = PieceSolver.real_answer
"""


@pytest.fixture(scope="module")
def shared():
    keypeg.solve(STANDARD.vary(colors=3), "optimal")  # so that the workers need not compile
    with LoopbackCluster() as started:
        started.add_worker()
        with distributed.Client(started.address, set_as_default=False) as client:
            client.wait_for_workers(1)
            yield started, client


@pytest.fixture
def dask(shared):
    return shared[0]


@pytest.fixture
def client(shared):
    return shared[1]


@contextmanager
def start(*arguments):
    command = [*KEYPEG, *map(str, arguments)]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_library_takes_a_client_and_leaves_it_open(client, monkeypatch):
    monkeypatch.setattr(plan, "LARGEST_WHOLE", 130)
    on_cluster = keypeg.solve(FIVE, "optimal", scheduler=client)
    assert (on_cluster.total, on_cluster.proved) == (2463, True)
    assert on_cluster.tree == keypeg.solve(FIVE, "optimal").tree
    assert client.submit(abs, -1).result() == 1


@pytest.mark.sweep
def test_workers_may_join_and_die_and_a_killed_client_resumes(dask, client, tmp_path):
    ledger, tree = tmp_path / "ledger", tmp_path / "tree.json"
    board = [*OPTIMAL, "--colors", 7, "--tree", tree]
    command = [*board, "--scheduler", dask.address, "--checkpoint", ledger, "--json"]
    with start(*command) as first:
        wait_until(lambda: ledger.exists() and read_ledger(ledger).answers)
        first.kill()
    before = read_ledger(ledger)
    assert not summarize(before).is_finished

    # The first worker is frozen with a piece in hand, so only the one that joins can finish.
    doomed = dask.workers[0]
    with start(*command) as second:
        wait_until(lambda: len(read_ledger(ledger).answers) > len(before.answers))
        doomed.send_signal(signal.SIGSTOP)
        wait_until(lambda: any(client.processing().values()))
        dask.add_worker()
        client.wait_for_workers(2)
        assert second.poll() is None
        doomed.kill()
        output, errors = second.communicate(timeout=200)
    assert (second.returncode, json.loads(output)["total"]) == (0, 11228), errors
    on_cluster = tree.read_text()
    run(*board)
    assert on_cluster == tree.read_text()


@pytest.mark.parametrize("how", sweep([signal.SIGINT, signal.SIGKILL], 1), ids=["ctrl-c", "kill"])
def test_the_work_ends_with_its_client(dask, client, how):
    def is_searching():
        tasks = client.run(lambda dask_worker: [*dask_worker.active_threads.values()])
        return "answer_piece" in str(tasks)

    client.run(exec, NEVER_ENDING, {})
    try:
        with start(*OPTIMAL, "--scheduler", dask.address) as process:
            wait_until(is_searching)
            process.send_signal(how)
            errors = process.communicate(timeout=60)[1]
        assert "Traceback" not in errors
        assert process.returncode in (130, -how)
        wait_until(lambda: not is_searching())
    finally:
        client.run(exec, ENDING, {})


@pytest.mark.parametrize(
    ("change", "cause"),
    sweep(
        [
            ("import keypeg; keypeg.__version__ = '0.9'", "has keypeg 0.9"),
            ("import sys; sys.modules['keypeg'] = None", "has no keypeg"),
        ],
        1,
    ),
    ids=["another version", "none"],
)
def test_a_worker_without_this_keypeg_is_named(dask, client, change, cause):
    before = set(client.nthreads())
    worker = dask.add_worker("--preload", change)
    try:
        client.wait_for_workers(len(before) + 1)
        [address] = set(client.nthreads()) - before
        with pytest.raises(KeypegError, match=f"The worker {address} {cause}"):
            keypeg.solve(FIVE, "optimal", scheduler=dask.address)
    finally:
        worker.kill()
        wait_until(lambda: set(client.nthreads()) == before)


@pytest.mark.sweep
def test_a_cluster_with_no_workers_is_waited_for_and_its_loss_is_named():
    with LoopbackCluster() as empty, start(*OPTIMAL, "--scheduler", empty.address) as process:
        assert "no workers" in next(filter(without_signs_of_life, process.stderr))
        empty.scheduler.kill()
        errors = without_signs_of_life(process.communicate(timeout=100)[1])
    assert process.returncode == 2
    assert errors.startswith("keypeg: The connection to the Dask scheduler is lost"), errors


@pytest.mark.parametrize("is_connected", [False, True], ids=["at the start", "later"])
def test_a_scheduler_that_hangs_is_named(dask, monkeypatch, is_connected):
    def hang(*_):
        monkeypatch.setattr(cluster, "_ANSWER_SECONDS", 0.5)
        monkeypatch.setattr(cluster, "_CALL_SECONDS", 0.1)
        dask.scheduler.send_signal(signal.SIGSTOP)

    if not is_connected:
        hang()
    try:
        with pytest.raises(KeypegError, match=r"Dask scheduler.*: it has not answered for 0.5 sec"):
            keypeg.solve(FIVE, "optimal", scheduler=dask.address, progress=hang)
    finally:
        dask.scheduler.send_signal(signal.SIGCONT)


@pytest.mark.sweep
@pytest.mark.usefixtures("shared")
def test_a_worker_keeps_its_tables_within_its_memory_limit():
    with LoopbackCluster() as small:
        small.add_worker("--memory-limit", "480MiB")
        done = run(*OPTIMAL, "--colors", 7, "--memory", "256M", "--scheduler", small.address)
        assert "11228 guesses" in done.stdout, done.stderr
        with pytest.raises(KeypegError, match=r"worker .* has room for .* scores take 1,024 MB"):
            keypeg.solve("super", "optimal", scheduler=small.address)


@pytest.mark.sweep
def test_a_worker_that_dask_has_paused_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_PAUSE_SECONDS", 0)
    with LoopbackCluster() as starved:
        starved.add_worker("--memory-limit", "20MiB")
        with distributed.Client(starved.address, set_as_default=False) as client:
            wait_until(lambda: "paused" in str(client.scheduler_info()["workers"]))
            with pytest.raises(KeypegError, match=r"paused the worker tcp:.* limit of 20 MB"):
                keypeg.solve(FIVE, "optimal", scheduler=client)


@pytest.mark.parametrize(
    ("states", "stalling"),
    [
        ([("paused", {"executing": 1})], []),
        ([("paused", {}), ("running", {})], []),
        ([("paused", {"ready": 1}), ("running", {})], [0]),
        ([("paused", {}), ("paused", {"memory": 1})], [0, 1]),
    ],
)
def test_a_pause_counts_only_if_the_proof_cannot_go_on(states, stalling):
    reports = [{"status": status, "metrics": {"task_counts": tasks}} for status, tasks in states]
    assert cluster._stalling(dict(enumerate(reports))) == stalling


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_ANSWER_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(KeypegError, match=f"Cannot reach a Dask scheduler at {address}"):
            keypeg.solve(FIVE, "optimal", scheduler=address)


def test_a_missing_extra_is_named(dask, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(KeypegError, match="make cluster"):
        keypeg.solve(FIVE, "optimal", scheduler=dask.address)


@pytest.mark.parametrize("given", ["", 8786])
def test_only_a_client_or_an_address_is_a_cluster(given):
    with pytest.raises(KeypegError, match="address or a synchronous"):
        keypeg.solve(FIVE, "optimal", scheduler=given)
