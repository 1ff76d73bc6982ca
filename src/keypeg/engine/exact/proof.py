"""Solving a board, as one search or in pieces. Both give the same tree, and read no book."""

from keypeg.core.errors import NoAnswerError
from keypeg.core.rules import Rules
from keypeg.core.text import counted
from keypeg.core.tree import Node
from keypeg.engine.codes import secret_array
from keypeg.engine.control import SolveRequest
from keypeg.engine.exact.kernel.score_table import build_table
from keypeg.engine.exact.kernel.transpositions import new_transposition_table
from keypeg.engine.exact.search import ExactSearch, best_tree
from keypeg.engine.limits import INFINITE, NO_LIMIT, check_searchable
from keypeg.engine.resources import board_bytes
from keypeg.engine.symmetry import useful_guesses

# On a smaller board, handing out pieces costs more than their closer bounds save.
_MOST_GUESSES_AS_A_WHOLE = 12_000


def solve_optimal(rules: Rules, request: SolveRequest) -> Node:
    """Return the tree with the least total, among those with the request's opening and limit."""
    check_searchable(rules)
    is_large = rules.guess_count > _MOST_GUESSES_AS_A_WHOLE and rules.symmetry.colors
    if is_large or request.checkpoint is not None or request.cluster is not None:
        from keypeg.engine.exact.ledger.coordinator import solve_in_pieces

        tree = solve_in_pieces(rules, request)
    else:
        tree = _solve_whole(rules, request)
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
    with control.doing("building the score table"):
        table = build_table(rules, secrets, useful_guesses(rules, secrets, opening), control)
    search = ExactSearch(rules, table, control, transpositions=transpositions)
    question = search.question(request.limit or NO_LIMIT, opening)
    if search.prove(question, request.jobs) == INFINITE:
        return None
    return best_tree(search, question, request.jobs)
