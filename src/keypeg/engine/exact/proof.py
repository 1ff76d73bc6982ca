"""Solving a board, as one search or in `pieces`. Both give the same tree, and read no book."""

from contextlib import ExitStack, closing

from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.text import counted
from keypeg.core.tree import Node, renamed_code, renamed_tree
from keypeg.engine.codes import secret_array
from keypeg.engine.control import Progress
from keypeg.engine.exact.limits import INFINITE, NO_LIMIT, check_searchable
from keypeg.engine.exact.pieces.checkpoint import Checkpoint
from keypeg.engine.exact.pieces.cluster.workers import ClusterWorkers
from keypeg.engine.exact.pieces.coordinator import complete
from keypeg.engine.exact.pieces.ledger_format import Ledger
from keypeg.engine.exact.pieces.outline import outline_of
from keypeg.engine.exact.pieces.piece import Setup, Workers
from keypeg.engine.exact.pieces.threads import ThreadWorkers
from keypeg.engine.exact.search import ExactSearch, Question, beam_search
from keypeg.engine.exact.tables.memory import board_bytes
from keypeg.engine.exact.tables.score_table import (
    build_table,
    guess_number,
    useful_guesses,
)
from keypeg.engine.exact.tables.transpositions import new_transposition_table
from keypeg.engine.request import SolveRequest

# On a smaller board, handing out pieces costs more than their closer bounds save.
_MOST_GUESSES_AS_A_WHOLE = 12_000
# A lower bound that is 1/20 below the greedy total costs next to nothing, and is there to be shown.
_FIRST_SLACK_DIVISOR = 20


def solve_optimal(rules: Rules, request: SolveRequest) -> Node:
    """Return the tree with the least total, among those with the request's opening and limit."""
    check_searchable(rules)
    is_large = rules.guess_count > _MOST_GUESSES_AS_A_WHOLE and rules.symmetry.colors
    in_pieces = is_large or request.checkpoint is not None or request.cluster is not None
    tree = _solve_in_pieces(rules, request) if in_pieces else _solve_whole(rules, request)
    if tree is None:
        opens = "" if request.opening is None else f" that opens with {request.opening}"
        guesses = counted(request.limit or NO_LIMIT, "guess")
        raise NoAnswerError(f"No strategy{opens} finds every secret in {guesses}.")
    return tree


def _solve_whole(rules: Rules, request: SolveRequest) -> Node | None:
    """Solve the board as one search, in which the threads share the work at every depth."""
    opening, control = request.opening, request.control
    transpositions = new_transposition_table(board_bytes(rules, request.memory))
    secrets = secret_array(rules)
    table = build_table(rules, secrets, useful_guesses(rules, secrets, opening), control)
    search = ExactSearch(rules, table, control, transpositions=transpositions)
    first = None if opening is None else guess_number(rules, table, opening)
    question = Question(search.all_rows, request.limit or NO_LIMIT, first)
    return None if prove(search, question, request.jobs) == INFINITE else search.tree(question)


def _solve_in_pieces(rules: Rules, request: SolveRequest) -> Node | None:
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


def prove(search: ExactSearch, question: Question, jobs: int | None) -> int:
    """Return the total. A greedy strategy's total is the first bound to beat."""
    control = search.control
    greedy = beam_search(search.rules, search.table, 1, len(search.all_rows), control)
    best = greedy.total(question, jobs)
    lower = len(search.table.secrets)

    def report(done: int, total: int, found: int) -> None:
        control.on_progress(
            Progress(done, total, None if found == INFINITE else found, min(lower, found))
        )

    def tick() -> None:
        nonlocal lower
        done, total, better, proved = search.progress
        lower = max(lower, proved or 0)
        report(done, total, min(best, better or INFINITE))

    if best < INFINITE:
        report(0, 1, best)
        lower = search.total(question._replace(bound=best - best // _FIRST_SLACK_DIVISOR), jobs)
        report(0, 1, best)
    return search.total(question._replace(bound=min(best + 1, INFINITE)), jobs, tick)
