"""Checking lines of a ledger again, each alone and from an empty transposition table."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from keypeg.core.errors import MalformedError
from keypeg.engine.codes import decode, secret_array
from keypeg.engine.control import Control
from keypeg.engine.exact.limits import INFINITE, NO_LIMIT
from keypeg.engine.exact.pieces.ledger_format import Ledger, claim
from keypeg.engine.exact.pieces.piece import Answer, Piece, Setup
from keypeg.engine.exact.pieces.solver import PieceSolver
from keypeg.engine.exact.pieces.tree_notation import SMALLEST_LISTED, unflatten
from keypeg.engine.scorers import fitting


class Verdict(NamedTuple):
    """`objection` says why the line is wrong, and is None if it holds."""

    line: int
    claim: str
    objection: str | None
    cpu_seconds: float


def check_lines(
    ledger: Ledger, numbers: Iterable[int], memory: int | None, control: Control
) -> Iterator[Verdict]:
    solver = PieceSolver(Setup(ledger.rules, ledger.limit, memory))
    for number in numbers:
        answer, began = ledger.answers[number], time.process_time()
        objection = _replay_objection(ledger, answer)
        if objection is None and not answer.subject.beam:
            solver.forget()
            objections = (_search_objection(solver, each, control) for each in answer.separated())
            objection = next(filter(None, objections), None)
        yield Verdict(number, claim(answer), objection, time.process_time() - began)


def _replay_objection(ledger: Ledger, answer: Answer) -> str | None:
    """A beam search's line claims only that its tree reaches its total, which a replay settles."""
    rules, (row, guess, beam) = ledger.rules, answer.subject
    candidates = decode(rules, fitting(rules, secret_array(rules), [row]))
    if len(candidates) < SMALLEST_LISTED:
        return f"its row leaves fewer than {SMALLEST_LISTED} codes"
    if not answer.tree:
        return "it has no tree" if beam and answer.total < INFINITE else None
    if guess not in (None, answer.tree[0]):
        return "its tree starts with another guess"
    try:
        _, total = unflatten(rules, candidates, answer.tree, (ledger.limit or NO_LIMIT) - 1)
    except MalformedError as error:
        return str(error)
    return None if total == answer.total else f"its tree totals {total}"


def _search_objection(solver: PieceSolver, answer: Answer, control: Control) -> str | None:
    bound = min(answer.total + answer.is_exact, INFINITE)
    again = solver.answer(Piece(answer.subject, bound, bool(answer.tree)), control)
    if again.total < answer.total or (answer.is_exact and again.total > answer.total):
        return f"the search gives {claim(again)}"
    return None if again.tree == answer.tree else "the tie rule picks another tree"
