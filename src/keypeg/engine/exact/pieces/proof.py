"""Solving a board in pieces, with its checkpoint and its workers."""

from contextlib import ExitStack, closing

from keypeg.core.rules import Rules
from keypeg.core.tree import Node, renamed_code, renamed_tree
from keypeg.engine.exact.limits import INFINITE
from keypeg.engine.exact.pieces.checkpoint import Checkpoint
from keypeg.engine.exact.pieces.cluster.workers import ClusterWorkers
from keypeg.engine.exact.pieces.coordinator import complete
from keypeg.engine.exact.pieces.ledger_format import Ledger
from keypeg.engine.exact.pieces.outline import outline_of
from keypeg.engine.exact.pieces.piece import Setup, Workers
from keypeg.engine.exact.pieces.threads import ThreadWorkers
from keypeg.engine.request import SolveRequest


def solve_in_pieces(rules: Rules, request: SolveRequest) -> Node | None:
    with ExitStack() as stack:
        ledger, saver = Ledger(rules, request.limit, b"", {}), None
        if request.checkpoint is not None:
            saver = Checkpoint(request.checkpoint, rules, request.limit, request.control.on_notice)
            stack.callback(_finish_saving, saver, request)
            ledger = saver.ledger
        # A checkpoint also serves a board with other symbols. The proof goes on in the file's own.
        opening = request.opening and renamed_code(request.opening, rules, ledger.rules)
        outline = outline_of(ledger, opening)
        setup = Setup(ledger.rules, ledger.limit, request.memory, ledger.entries)
        workers = stack.enter_context(closing(_workers(setup, request)))
        complete(outline, workers, request.control, saver.add if saver else lambda _: None)
    found = None if outline.lower == INFINITE else outline.leader.tree()
    return found and renamed_tree(found[0], ledger.rules, rules)


def _workers(setup: Setup, request: SolveRequest) -> Workers:
    if request.cluster is None:
        return ThreadWorkers(setup, request.jobs, request.control)
    return ClusterWorkers(setup, request.cluster, request.control)


def _finish_saving(saver: Checkpoint, request: SolveRequest) -> None:
    saver.compact()
    if saver.failure:
        request.on_write_failure(saver.failure)
